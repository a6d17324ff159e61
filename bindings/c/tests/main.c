#include "check.h"

#include <stdio.h>

static int checks = 0;
static int failures = 0;

void check(bool holds, const char* text, const char* file, int line) {
  ++checks;
  if (holds) return;
  ++failures;
  printf("%s:%d: failed: %s\n", file, line, text);
}

void run(void (*test)(const fixture*)) {
  fixture f = {0};
  OK(sl_scene_create((sl_aabb){{0, 0}, {100, 100}}, &f.scene));
  OK(sl_workspace_create(&f.workspace));
  OK(sl_polygon_create(&f.polygon));
  OK(sl_region_create(&f.region));
  OK(sl_soft_light_create(&f.light));
  OK(sl_faces_create(&f.faces));
  OK(sl_fog_create((sl_grid){{0, 0}, 10, 10, 10}, SL_CELL_CENTER, &f.fog));
  test(&f);
  sl_scene_destroy(f.scene);
  sl_workspace_destroy(f.workspace);
  sl_polygon_destroy(f.polygon);
  sl_region_destroy(f.region);
  sl_soft_light_destroy(f.light);
  sl_faces_destroy(f.faces);
  sl_fog_destroy(f.fog);
}

sl_view view_from(double x, double y) {
  sl_view view = sl_default_view();
  view.origin = (sl_vec2){x, y};
  return view;
}

sl_body_id add_box(const fixture* f, sl_aabb box, const sl_body_options* options) {
  const sl_vec2 corners[] = {box.lower, {box.upper.x, box.lower.y}, box.upper, {box.lower.x, box.upper.y}};
  sl_body_id id;
  OK(sl_add_polygon(f->scene, corners, 4, options, &id));
  return id;
}

sl_body_id add_screen(const fixture* f, double x, const sl_body_options* options) {
  sl_body_id id;
  OK(sl_add_segment(f->scene, (sl_segment){{x, -1}, {x, 101}}, options, &id));
  return id;
}

double seen_area(const fixture* f, sl_view view) {
  double area;
  OK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon));
  OK(sl_polygon_area(f->polygon, &area));
  return area;
}

bool same_id(sl_body_id a, sl_body_id b) { return a.index == b.index && a.generation == b.generation; }

void run_backwards(void* context, size_t count, void (*job)(void* data, size_t i), void* data) {
  *(size_t*)context = count;
  while (count > 0) job(data, --count);
}

int main(void) {
  scene_tests();
  query_tests();
  light_tests();
  cells_tests();
  frame_tests();
  heights_tests();
  sizes_tests();
  refusal_tests();
  printf("%d of %d checks failed\n", failures, checks);
  return failures == 0 ? 0 : 1;
}
