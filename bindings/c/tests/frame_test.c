#include "check.h"

#include <string.h>

/// Of the triangles that have a colour, weighted by their coverage.
static double light_of(sl_float_mesh mesh, uint32_t color) {
  double sum = 0;
  for (size_t i = 0; i < mesh.index_count; i += 3) {
    const sl_float_vertex a = mesh.vertices[mesh.indices[i]];
    const sl_float_vertex b = mesh.vertices[mesh.indices[i + 1]];
    const sl_float_vertex c = mesh.vertices[mesh.indices[i + 2]];
    const float twice = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (a.color == color) sum += (double)(twice * (a.coverage + b.coverage + c.coverage)) / 6;
  }
  return sum;
}

static void many_polygons_are_built_in_one_call(const fixture* f) {
  add_screen(f, 40, NULL);
  sl_view views[] = {view_from(10, 50), view_from(200, 50), view_from(90, 50)};
  sl_polygon* polygons[] = {f->polygon, NULL, NULL};
  CHECK(sl_polygon_build_many(f->workspace, f->scene, views, 3, NULL, polygons) == SL_NULL_POINTER);
  OK(sl_polygon_create(&polygons[1]));
  OK(sl_polygon_create(&polygons[2]));
  size_t job_count = 0;
  const sl_jobs jobs = {run_backwards, &job_count};
  CHECK(sl_polygon_build_many(f->workspace, f->scene, views, 3, &jobs, polygons) == SL_OUTSIDE_BOUNDS);
  CHECK(job_count == 3);
  const double expected[] = {4000, 0, 6000};
  double area;
  for (size_t i = 0; i < 3; ++i) {
    OK(sl_polygon_area(polygons[i], &area));
    CLOSE(area, expected[i]);
  }

  memset(&views[1], 0, sizeof views[1]);
  CHECK(sl_polygon_build_many(f->workspace, f->scene, views, 3, NULL, polygons) == SL_NOT_FROM_DEFAULTS);
  OK(sl_polygon_area(polygons[2], &area));
  CHECK(area == 0);
  sl_polygon_destroy(polygons[1]);
  sl_polygon_destroy(polygons[2]);
}

static void a_frame_of_lights_is_one_buffer(const fixture* f) {
  sl_body_options low = sl_default_body_options();
  low.top = 1;
  add_screen(f, 40, &low);
  sl_view views[] = {view_from(10, 50), view_from(90, 50), view_from(30, 50)};
  // From a height of 2, the wall shades as much ground again as lies before it.
  views[2].filter.has_elevation = true;
  views[2].filter.eye = 2;
  const double radii[] = {0, 1, 0};
  const uint32_t colors[] = {7, 8, 9};
  size_t job_count = 0;
  const sl_jobs jobs = {run_backwards, &job_count};
  sl_triangles* frame;
  sl_float_mesh mesh;
  OK(sl_triangles_create(&frame));
  for (int round = 0; round < 2; ++round) {
    OK(sl_triangles_clear(frame));
    OK(sl_triangles_add_lights(frame, f->scene, views, radii, colors, 3, round == 0 ? &jobs : NULL));
    OK(sl_triangles_get(frame, &mesh));
    CHECK(fabs(light_of(mesh, 7) - 4000) < 0.01 && fabs(light_of(mesh, 8) - 6000) < 0.01);
    CHECK(fabs(light_of(mesh, 9) - 9000) < 0.01);
  }

  views[1].range = -1;
  CHECK(sl_triangles_add_lights(frame, f->scene, views, NULL, NULL, 3, NULL) == SL_INVALID_RANGE);
  OK(sl_triangles_add_lights(frame, f->scene, views, NULL, NULL, 1, NULL));
  sl_mesh wide;
  seen_area(f, view_from(90, 50));
  OK(sl_polygon_triangles(f->workspace, f->polygon, &wide));
  OK(sl_triangles_add_mesh(frame, &wide, 5));
  OK(sl_triangles_get(frame, &mesh));
  CHECK(fabs(light_of(mesh, UINT32_MAX) - 4000) < 0.01 && fabs(light_of(mesh, 5) - 6000) < 0.01);
  sl_triangles_destroy(frame);
}

void frame_tests(void) {
  run(many_polygons_are_built_in_one_call);
  run(a_frame_of_lights_is_one_buffer);
}
