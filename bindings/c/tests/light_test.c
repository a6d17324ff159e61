#include "check.h"

static double area_of(sl_mesh mesh) {
  double twice = 0;
  for (size_t i = 0; i < mesh.index_count; i += 3) {
    const sl_vec2 a = mesh.vertices[mesh.indices[i]].position;
    const sl_vec2 b = mesh.vertices[mesh.indices[i + 1]].position;
    const sl_vec2 c = mesh.vertices[mesh.indices[i + 2]].position;
    twice += (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }
  return twice / 2;
}

static int cells_that_are(const fixture* f, uint8_t state) {
  const uint8_t* cells;
  size_t count;
  int found = 0;
  OK(sl_fog_cells(f->fog, &cells, &count));
  for (size_t i = 0; i < count; ++i) found += cells[i] == state;
  return found;
}

static void a_polygon_tells_what_it_holds(const fixture* f) {
  const sl_body_id screen = add_screen(f, 40, NULL);
  const sl_view view = view_from(10, 50);
  CLOSE(seen_area(f, view), 4000);
  const sl_vec2* vertices;
  const sl_edge* edges;
  size_t count;
  OK(sl_polygon_vertices(f->polygon, &vertices, &count));
  CHECK(count == 4 && vertices[1].x == 40 && vertices[1].y == 0);
  OK(sl_polygon_edges(f->workspace, f->polygon, &edges, &count));
  CHECK(count == 4 && edges[0].kind == SL_EDGE_BOUNDS && edges[1].kind == SL_EDGE_WALL);
  CHECK(same_id(edges[1].body, screen));

  bool yes;
  OK(sl_polygon_contains(f->polygon, (sl_vec2){40, 1}, &yes));
  CHECK(yes);
  double share;
  OK(sl_polygon_circle_fraction(f->polygon, (sl_circle){{40, 50}, 5}, &share));
  CLOSE(share, 0.5);
  OK(sl_polygon_segment_fraction(f->polygon, (sl_segment){{30, 20}, {70, 20}}, &share));
  CLOSE(share, 0.25);
  sl_mesh mesh;
  OK(sl_polygon_triangles(f->workspace, f->polygon, &mesh));
  CLOSE(area_of(mesh), 4000);

  OK(sl_polygon_is_current(f->polygon, f->scene, &view, &yes));
  CHECK(yes);
  OK(sl_body_remove(f->scene, screen));
  OK(sl_polygon_is_current(f->polygon, f->scene, &view, &yes));
  CHECK(!yes);
}

static void a_view_ends_at_its_clip_and_its_range(const fixture* f) {
  sl_view view = view_from(50, 50);
  view.has_clip = true;
  view.clip = (sl_aabb){{40, 30}, {70, 80}};
  CLOSE(seen_area(f, view), 30 * 50);
  view.range = 10;
  view.arc_tolerance = 1e-6;
  CHECK(fabs(seen_area(f, view) - 50 * SL_FULL_TURN) < 1e-3);
}

static void approximations_list_their_rays(const fixture* f) {
  add_screen(f, 40, NULL);
  const sl_view view = view_from(10, 50);
  const sl_ray_sample* rays;
  size_t count;
  OK(sl_polygon_build_ray_fan(f->workspace, f->scene, &view, 4, f->polygon));
  OK(sl_polygon_rays(f->workspace, f->polygon, &rays, &count));
  CHECK(count == 4 && rays[0].distance == 30 && rays[0].point.x == 40 && rays[0].stopped_by.kind == SL_EDGE_WALL);
  CHECK(rays[1].direction.y == 1 && rays[1].stopped_by.kind == SL_EDGE_BOUNDS);
  double area;
  OK(sl_polygon_build_vertex_rays(f->workspace, f->scene, &view, SL_DEFAULT_EPSILON, f->polygon));
  OK(sl_polygon_area(f->polygon, &area));
  CLOSE(area, 4000);
}

/// From a height of 2, a wall of height 1 that is 20 away hides the ground up to 40 away.
static void a_low_wall_casts_a_shadow_that_ends(const fixture* f) {
  sl_body_options low = sl_default_body_options();
  low.top = 1;
  add_screen(f, 30, &low);
  sl_view view = view_from(10, 50);
  view.filter.has_elevation = true;
  view.filter.eye = 2;
  CHECK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon) == SL_SLOPING_SIGHT);
  OK(sl_region_build(f->workspace, f->scene, &view, f->region));
  double area;
  OK(sl_region_area(f->region, &area));
  CLOSE(area, 8000);
  bool yes;
  OK(sl_region_contains(f->region, (sl_vec2){55, 50}, &yes));
  CHECK(yes);
  OK(sl_region_is_current(f->region, f->scene, &view, &yes));
  CHECK(yes);
  sl_mesh mesh;
  OK(sl_region_triangles(f->workspace, f->region, &mesh));
  CLOSE(area_of(mesh), 8000);
  OK(sl_fog_reveal_region(f->fog, f->region));
  CHECK(cells_that_are(f, SL_FOG_VISIBLE) == 80);
}

static void half_a_soft_light_passes_a_corner(const fixture* f) {
  OK(sl_add_segment(f->scene, (sl_segment){{40, 50}, {40, 110}}, NULL, NULL));
  const sl_view view = view_from(10, 50);
  OK(sl_soft_light_build(f->scene, &view, 3, f->light));
  double coverage;
  OK(sl_soft_light_coverage_at(f->light, (sl_vec2){80, 50}, &coverage));
  CHECK(fabs(coverage - 0.5) < 0.05);
  bool is_current;
  OK(sl_soft_light_is_current(f->light, f->scene, &view, 3, &is_current));
  CHECK(is_current);
  OK(sl_soft_light_is_current(f->light, f->scene, &view, 4, &is_current));
  CHECK(!is_current);
  sl_mesh mesh;
  OK(sl_soft_light_triangles(f->workspace, f->light, &mesh));
  CHECK(area_of(mesh) > 7000 && area_of(mesh) < 7500);

  const sl_view lower = view_from(10, 30);
  OK(sl_soft_light_build_with(f->workspace, f->scene, &lower, 3, f->light));
  OK(sl_soft_light_coverage_at(f->light, (sl_vec2){70, 70}, &coverage));
  CHECK(fabs(coverage - 0.5) < 0.05);
}

static void a_face_is_lit_to_its_depth(const fixture* f) {
  add_box(f, (sl_aabb){{40, 30}, {50, 60}}, NULL);
  const sl_view view = view_from(10, 45);
  seen_area(f, view);
  OK(sl_faces_build(f->scene, f->polygon, 3, f->faces));
  sl_mesh mesh;
  OK(sl_faces_triangles(f->workspace, f->faces, &mesh));
  CLOSE(area_of(mesh), 90);
  CHECK(mesh.vertices[0].normal.x == -1 && mesh.vertices[0].coverage == 1);
  OK(sl_fog_reveal_faces(f->fog, f->faces));
  CHECK(cells_that_are(f, SL_FOG_VISIBLE) == 3);

  double area;
  OK(sl_soft_light_build(f->scene, &view, 1, f->light));
  OK(sl_faces_build_soft(f->scene, f->light, 2, f->faces));
  OK(sl_faces_area(f->faces, &area));
  CLOSE(area, 60);
}

static void fog_remembers(const fixture* f) {
  add_screen(f, 40, NULL);
  seen_area(f, view_from(10, 50));
  OK(sl_fog_reveal_polygon(f->fog, f->polygon));
  CHECK(cells_that_are(f, SL_FOG_VISIBLE) == 40);
  OK(sl_fog_begin_frame(f->fog));
  OK(sl_fog_explore(f->fog, (sl_cell){9, 9}));
  CHECK(cells_that_are(f, SL_FOG_EXPLORED) == 41 && cells_that_are(f, SL_FOG_UNSEEN) == 59);
}

static void a_warm_frame_allocates_nothing(const fixture* f) {
  add_box(f, (sl_aabb){{40, 30}, {50, 60}}, NULL);
  size_t before = 0;
  for (int frame = 0; frame < 2; ++frame) {
    before = allocation_count();
    sl_mesh mesh;
    sl_hit hit;
    seen_area(f, view_from(10, 45));
    OK(sl_polygon_triangles(f->workspace, f->polygon, &mesh));
    OK(sl_raycast(f->scene, (sl_ray){{10, 45}, {-1, 0}}, SL_UNLIMITED, NULL, &hit));
  }
  CHECK(allocation_count() == before);
}

void light_tests(void) {
  run(a_polygon_tells_what_it_holds);
  run(a_view_ends_at_its_clip_and_its_range);
  run(approximations_list_their_rays);
  run(a_low_wall_casts_a_shadow_that_ends);
  run(half_a_soft_light_passes_a_corner);
  run(a_face_is_lit_to_its_depth);
  run(fog_remembers);
  run(a_warm_frame_allocates_nothing);
}
