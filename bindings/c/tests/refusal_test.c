#include "check.h"

#include <string.h>

/// Makes a call once for each of its `count` pointers, with that one null.
#define EACH_NULL(count, call) \
  for (int null_one = 0; null_one < (count); ++null_one) CHECK((call) == SL_NULL_POINTER)
#define BUT(number, pointer) (null_one == (number) ? NULL : (pointer))

static void a_null_pointer_gets_a_status(const fixture* f) {
  const sl_view view = view_from(10, 50);
  const sl_body_id id = add_screen(f, 40, NULL);
  const sl_vec2 point = {1, 1};
  const sl_ray ray = {{1, 1}, {1, 0}};
  const sl_segment segment = {{1, 1}, {2, 2}};
  const sl_aabb box = {{1, 1}, {2, 2}};
  const sl_circle circle = {{1, 1}, 1};
  const sl_grid grid = {{0, 0}, 1, 1, 1};
  const sl_cell cell = {0, 0};
  const sl_transform transform = {{0, 0}, {1, 0}};
  const sl_part part = sl_default_part();
  uint32_t layers = 1;
  size_t count;
  bool flag;
  double number;
  sl_hit hit;
  sl_mesh mesh;
  sl_scene* scene;
  sl_scene_info scene_info;
  sl_body_info body_info;
  const sl_body_id* ids;
  const sl_segment* segments;
  const sl_hit* hits;
  const uint8_t* bytes;
  const sl_vec2* points;
  const sl_edge* edges;
  const sl_ray_sample* samples;

  CHECK(sl_workspace_create(NULL) == SL_NULL_POINTER);
  EACH_NULL(1, sl_scene_create(box, BUT(0, &scene)));
  EACH_NULL(2, sl_scene_clone(BUT(0, f->scene), BUT(1, &scene)));
  EACH_NULL(1, sl_scene_optimize(BUT(0, f->scene)));
  EACH_NULL(2, sl_scene_get_info(BUT(0, f->scene), BUT(1, &scene_info)));
  EACH_NULL(4, sl_scene_bodies(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &ids), BUT(3, &count)));
  EACH_NULL(1, sl_add_segment(BUT(0, f->scene), segment, NULL, NULL));
  EACH_NULL(2, sl_add_polyline(BUT(0, f->scene), BUT(1, &point), 1, NULL, NULL));
  EACH_NULL(2, sl_add_polygon(BUT(0, f->scene), BUT(1, &point), 1, NULL, NULL));
  EACH_NULL(2, sl_add_room(BUT(0, f->scene), BUT(1, &point), 1, NULL, NULL));
  EACH_NULL(1, sl_add_circle(BUT(0, f->scene), circle, 1, NULL, NULL));
  EACH_NULL(2, sl_add_compound(BUT(0, f->scene), BUT(1, &part), 1, NULL, NULL));
  EACH_NULL(2, sl_add_tiles(BUT(0, f->scene), grid, BUT(1, &layers), 1, NULL, NULL));
  EACH_NULL(1, sl_body_remove(BUT(0, f->scene), id));
  EACH_NULL(1, sl_body_set_transform(BUT(0, f->scene), id, transform));
  EACH_NULL(1, sl_body_set_enabled(BUT(0, f->scene), id, true));
  EACH_NULL(1, sl_body_set_layers(BUT(0, f->scene), id, 1));
  EACH_NULL(1, sl_body_set_moving(BUT(0, f->scene), id, true));
  EACH_NULL(1, sl_body_set_user_data(BUT(0, f->scene), id, 1));
  EACH_NULL(1, sl_body_set_tile(BUT(0, f->scene), id, cell, 1));
  EACH_NULL(2, sl_body_get_tile(BUT(0, f->scene), id, cell, BUT(1, &layers)));
  EACH_NULL(2, sl_body_get_info(BUT(0, f->scene), id, BUT(1, &body_info)));
  EACH_NULL(4, sl_body_walls(BUT(0, f->workspace), BUT(1, f->scene), id, BUT(2, &segments), BUT(3, &count)));
  EACH_NULL(2, sl_raycast(BUT(0, f->scene), ray, 1, NULL, BUT(1, &hit)));
  EACH_NULL(4, sl_raycast_many(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &ray), 1, 1, NULL, BUT(3, &hits)));
  EACH_NULL(4, sl_raycast_all(BUT(0, f->workspace), BUT(1, f->scene), ray, 1, NULL, BUT(2, &hits), BUT(3, &count)));
  EACH_NULL(2, sl_line_of_sight(BUT(0, f->scene), point, point, NULL, BUT(1, &flag)));
  EACH_NULL(4, sl_sight_matrix(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &point), 1, 1, NULL, BUT(3, &bytes)));
  EACH_NULL(3, sl_can_see(BUT(0, f->scene), BUT(1, &view), point, BUT(2, &flag)));
  EACH_NULL(5, sl_seen_bodies(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &view), 1, BUT(3, &ids), BUT(4, &count)));
  EACH_NULL(4, sl_solids_at(BUT(0, f->workspace), BUT(1, f->scene), point, NULL, BUT(2, &ids), BUT(3, &count)));
  EACH_NULL(4, sl_find_gaps(BUT(0, f->workspace), BUT(1, f->scene), 1, NULL, BUT(2, &segments), BUT(3, &count)));
  CHECK(sl_polygon_create(NULL) == SL_NULL_POINTER);
  EACH_NULL(4, sl_polygon_build(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &view), BUT(3, f->polygon)));
  EACH_NULL(4,
            sl_polygon_build_vertex_rays(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &view), 1, BUT(3, f->polygon)));
  EACH_NULL(4, sl_polygon_build_ray_fan(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &view), 1, BUT(3, f->polygon)));
  EACH_NULL(3, sl_polygon_vertices(BUT(0, f->polygon), BUT(1, &points), BUT(2, &count)));
  EACH_NULL(4, sl_polygon_edges(BUT(0, f->workspace), BUT(1, f->polygon), BUT(2, &edges), BUT(3, &count)));
  EACH_NULL(4, sl_polygon_rays(BUT(0, f->workspace), BUT(1, f->polygon), BUT(2, &samples), BUT(3, &count)));
  EACH_NULL(2, sl_polygon_area(BUT(0, f->polygon), BUT(1, &number)));
  EACH_NULL(2, sl_polygon_contains(BUT(0, f->polygon), point, BUT(1, &flag)));
  EACH_NULL(2, sl_polygon_circle_fraction(BUT(0, f->polygon), circle, BUT(1, &number)));
  EACH_NULL(2, sl_polygon_segment_fraction(BUT(0, f->polygon), segment, BUT(1, &number)));
  EACH_NULL(4, sl_polygon_is_current(BUT(0, f->polygon), BUT(1, f->scene), BUT(2, &view), BUT(3, &flag)));
  CHECK(sl_region_create(NULL) == SL_NULL_POINTER);
  EACH_NULL(4, sl_region_build(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &view), BUT(3, f->region)));
  EACH_NULL(2, sl_region_area(BUT(0, f->region), BUT(1, &number)));
  EACH_NULL(2, sl_region_contains(BUT(0, f->region), point, BUT(1, &flag)));
  EACH_NULL(4, sl_region_is_current(BUT(0, f->region), BUT(1, f->scene), BUT(2, &view), BUT(3, &flag)));
  CHECK(sl_soft_light_create(NULL) == SL_NULL_POINTER);
  EACH_NULL(4, sl_soft_light_build_with(BUT(0, f->workspace), BUT(1, f->scene), BUT(2, &view), 1, BUT(3, f->light)));
  EACH_NULL(3, sl_soft_light_build(BUT(0, f->scene), BUT(1, &view), 1, BUT(2, f->light)));
  EACH_NULL(2, sl_soft_light_coverage_at(BUT(0, f->light), point, BUT(1, &number)));
  EACH_NULL(4, sl_soft_light_is_current(BUT(0, f->light), BUT(1, f->scene), BUT(2, &view), 1, BUT(3, &flag)));
  CHECK(sl_faces_create(NULL) == SL_NULL_POINTER);
  EACH_NULL(3, sl_faces_build(BUT(0, f->scene), BUT(1, f->polygon), 1, BUT(2, f->faces)));
  EACH_NULL(3, sl_faces_build_soft(BUT(0, f->scene), BUT(1, f->light), 1, BUT(2, f->faces)));
  EACH_NULL(2, sl_faces_area(BUT(0, f->faces), BUT(1, &number)));
  EACH_NULL(3, sl_polygon_triangles(BUT(0, f->workspace), BUT(1, f->polygon), BUT(2, &mesh)));
  EACH_NULL(3, sl_region_triangles(BUT(0, f->workspace), BUT(1, f->region), BUT(2, &mesh)));
  EACH_NULL(3, sl_soft_light_triangles(BUT(0, f->workspace), BUT(1, f->light), BUT(2, &mesh)));
  EACH_NULL(3, sl_faces_triangles(BUT(0, f->workspace), BUT(1, f->faces), BUT(2, &mesh)));
  CHECK(sl_fog_create(grid, 1, NULL) == SL_NULL_POINTER);
  EACH_NULL(1, sl_fog_begin_frame(BUT(0, f->fog)));
  EACH_NULL(2, sl_fog_reveal_polygon(BUT(0, f->fog), BUT(1, f->polygon)));
  EACH_NULL(2, sl_fog_reveal_region(BUT(0, f->fog), BUT(1, f->region)));
  EACH_NULL(2, sl_fog_reveal_faces(BUT(0, f->fog), BUT(1, f->faces)));
  EACH_NULL(1, sl_fog_explore(BUT(0, f->fog), cell));
  EACH_NULL(3, sl_fog_cells(BUT(0, f->fog), BUT(1, &bytes), BUT(2, &count)));
  sl_scene_destroy(NULL);
}

static void a_null_array_inside_a_struct_gets_a_status(const fixture* f) {
  sl_part part = sl_default_part();
  part.point_count = 3;
  CHECK(sl_add_compound(f->scene, &part, 1, NULL, NULL) == SL_NULL_POINTER);
  sl_view view = view_from(10, 50);
  view.filter.ignore_count = 1;
  CHECK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon) == SL_NULL_POINTER);
  CHECK(sl_add_polygon(f->scene, NULL, 0, NULL, NULL) == SL_TOO_FEW_POINTS);
}

static void bad_input_names_its_cause_and_empties_the_output(const fixture* f) {
  sl_scene* scene = f->scene;
  CHECK(sl_scene_create((sl_aabb){{0, 0}, {0, 1}}, &scene) == SL_INVALID_BOUNDS && !scene);
  sl_fog* fog = f->fog;
  CHECK(sl_fog_create((sl_grid){{0, 0}, 1, 0, 1}, SL_CELL_CENTER, &fog) == SL_INVALID_GRID && !fog);
  sl_body_id id = {1, 1};
  CHECK(sl_add_segment(f->scene, (sl_segment){{NAN, 0}, {1, 1}}, NULL, &id) == SL_NOT_FINITE && id.generation == 0);

  sl_hit hit;
  CHECK(sl_raycast(f->scene, (sl_ray){{1, 1}, {0, 0}}, 1, NULL, &hit) == SL_ZERO_DIRECTION);
  CHECK(sl_raycast(f->scene, (sl_ray){{1, 1}, {1, 0}}, -1, NULL, &hit) == SL_INVALID_RANGE);
  CHECK(sl_raycast(f->scene, (sl_ray){{1, 1}, {1, 0}}, NAN, NULL, &hit) == SL_NOT_FINITE);
  bool sees = true;
  CHECK(sl_line_of_sight(f->scene, (sl_vec2){0, 0}, (sl_vec2){1e16, 0}, NULL, &sees) == SL_COORDINATE_TOO_LARGE);
  CHECK(!sees);
  const sl_view outside = view_from(-1, 0);
  CHECK(sl_can_see(f->scene, &outside, (sl_vec2){1, 1}, &sees) == SL_OUTSIDE_BOUNDS);

  CHECK(strcmp(sl_status_name(SL_OUTSIDE_BOUNDS), "outside_bounds") == 0);
  CHECK(strcmp(sl_status_name(256), "unknown_status") == 0);
  CHECK(strstr(sl_status_message(SL_OUTSIDE_BOUNDS), "outside the bounds"));
  CHECK(sl_version() == EXPECTED_VERSION);
}

static void options_of_a_later_version_are_refused(const fixture* f) {
  sl_body_options options = sl_default_body_options();
  options.reserved[1] = 1;
  CHECK(sl_add_segment(f->scene, (sl_segment){{0, 0}, {1, 1}}, &options, NULL) == SL_UNKNOWN_OPTION);
  sl_part part = sl_default_part();
  part.shape = 3;
  CHECK(sl_add_compound(f->scene, &part, 1, NULL, NULL) == SL_UNKNOWN_OPTION);
  sl_fog* fog;
  CHECK(sl_fog_create((sl_grid){{0, 0}, 1, 1, 1}, 2, &fog) == SL_UNKNOWN_OPTION);

  sl_view view = view_from(10, 50);
  CLOSE(seen_area(f, view), 10000);
  view.filter.reserved[0] = 1;
  CHECK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon) == SL_UNKNOWN_OPTION);
  double area;
  OK(sl_polygon_area(f->polygon, &area));
  CHECK(area == 0);
}

static void structs_that_did_not_start_from_the_defaults_are_refused(const fixture* f) {
  const sl_body_options options = {.moving = true};
  const sl_filter filter = {0};
  sl_view view = {.origin = {10, 50}, .facing = {1, 0}, .range = 9, .fov = 1, .arc_tolerance = 0.1};
  view.filter = sl_default_filter();
  bool sees;
  sl_hit hit;
  CHECK(sl_add_segment(f->scene, (sl_segment){{0, 0}, {1, 1}}, &options, NULL) == SL_NOT_FROM_DEFAULTS);
  CHECK(sl_line_of_sight(f->scene, view.origin, view.facing, &filter, &sees) == SL_NOT_FROM_DEFAULTS && !sees);
  CHECK(sl_raycast(f->scene, (sl_ray){view.origin, view.facing}, 9, &filter, &hit) == SL_NOT_FROM_DEFAULTS);
  CHECK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon) == SL_NOT_FROM_DEFAULTS);
  view = view_from(10, 50);
  view.filter = filter;
  CHECK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon) == SL_NOT_FROM_DEFAULTS);
  CHECK(strcmp(sl_status_name(SL_NOT_FROM_DEFAULTS), "not_from_defaults") == 0);
  CHECK(strstr(sl_status_message(SL_NOT_FROM_DEFAULTS), "sl_default_filter"));

  // A mask of 0 that was asked for is no mistake, and the options that a body gives back may be used again.
  sl_body_info info;
  OK(sl_body_get_info(f->scene, add_screen(f, 40, NULL), &info));
  add_screen(f, 30, &info.options);
  view.filter = sl_default_filter();
  CLOSE(seen_area(f, view), 3000);
  view.filter.mask = 0;
  CLOSE(seen_area(f, view), 10000);
}

/// Binaries that were built with an earlier header depend on these.
static void structs_keep_their_sizes(const fixture* f) {
  (void)f;
  const size_t pointer = sizeof(void*);
  CHECK(sizeof(sl_body_options) == 64 && sizeof(sl_part) == 32 + 2 * pointer);
  CHECK(sizeof(sl_filter) == 56 + 2 * pointer && sizeof(sl_view) == 192 + 2 * pointer);
  CHECK(sizeof(sl_hit) == 72 && sizeof(sl_edge) == 20 && sizeof(sl_ray_sample) == 64);
  CHECK(sizeof(sl_light_vertex) == 56 && sizeof(sl_body_info) == 104);
}

/// Makes a call with memory for no allocation, then for one, and so on until it succeeds.
#define STARVE(call)                                                                        \
  for (int allowed = 0, status = SL_OUT_OF_MEMORY; status == SL_OUT_OF_MEMORY; ++allowed) { \
    fail_allocations_after(allowed);                                                        \
    status = (call);                                                                        \
    fail_allocations_after(-1);                                                             \
    CHECK(status == SL_OUT_OF_MEMORY || (status == SL_OK && allowed > 0));                  \
  }

static void running_out_of_memory_gets_a_status(const fixture* f) {
  const sl_view view = view_from(10, 50);
  sl_scene* clone;
  STARVE(sl_add_segment(f->scene, (sl_segment){{40, -1}, {40, 101}}, NULL, NULL))
  STARVE(sl_scene_optimize(f->scene))
  STARVE(sl_scene_clone(f->scene, &clone))
  STARVE(sl_polygon_build(f->workspace, clone, &view, f->polygon))
  STARVE(sl_soft_light_build(clone, &view, 1, f->light))
  sl_scene_destroy(clone);
  CLOSE(seen_area(f, view), 4000);
}

void refusal_tests(void) {
  run(a_null_pointer_gets_a_status);
  run(a_null_array_inside_a_struct_gets_a_status);
  run(bad_input_names_its_cause_and_empties_the_output);
  run(options_of_a_later_version_are_refused);
  run(structs_that_did_not_start_from_the_defaults_are_refused);
  run(structs_keep_their_sizes);
  run(running_out_of_memory_gets_a_status);
}
