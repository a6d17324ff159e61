#include "check.h"

#include <string.h>

static sl_body_id add_crate(const fixture* f, double top) {
  sl_body_options options = sl_default_body_options();
  options.bottom = 0;
  options.top = top;
  return add_box(f, (sl_aabb){{40, 40}, {60, 60}}, &options);
}

static void a_shot_lands_on_a_top(const fixture* f) {
  const sl_body_id crate = add_crate(f, 0.7);
  sl_filter falling = sl_default_filter();
  falling.has_elevation = true;
  falling.eye = 1.4;
  sl_hit hit;
  OK(sl_raycast(f->scene, (sl_ray){{10, 50}, {1, 0}}, 80, &falling, &hit));
  CHECK(same_id(hit.body, crate) && hit.normal.x == 0 && hit.normal.y == 0);
  CLOSE(hit.distance, 40);
  // The nearest float to 0.7 is below it.
  CHECK((double)hit.height > 0.7 && (double)hit.height < 0.7000001);
}

static void the_sun_casts_a_shadow_that_ends(const fixture* f) {
  add_crate(f, 10);
  sl_sun sun = sl_default_sun();
  const sl_aabb box = {{0, 0}, {100, 100}};
  bool answer;
  OK(sl_in_sunlight(f->scene, &sun, (sl_vec2){31, 50}, &answer));
  CHECK(!answer);
  OK(sl_in_sunlight(f->scene, &sun, (sl_vec2){29, 50}, &answer));
  CHECK(answer);

  double number;
  OK(sl_region_build_sunlit(f->workspace, f->scene, &sun, box, f->region));
  OK(sl_region_area(f->region, &number));
  CLOSE(number, 10000 - 30 * 20);
  OK(sl_region_segment_fraction(f->region, (sl_segment){{20, 50}, {60, 50}}, &number));
  CLOSE(number, 0.25);
  OK(sl_region_circle_fraction(f->region, (sl_circle){{30, 50}, 5}, &number));
  CLOSE(number, 0.5);
  size_t count;
  const sl_vec2* points;
  OK(sl_region_ring_count(f->region, &count));
  CHECK(count == 2);
  OK(sl_region_ring(f->region, 1, &points, &count));
  CHECK(count == 4);
  OK(sl_faces_build_region(f->scene, f->region, 2, f->faces));
  OK(sl_faces_area(f->faces, &number));
  CLOSE(number, 2 * 20);

  sl_cells* cells;
  OK(sl_cells_create((sl_grid){{0, 0}, 10, 10, 10}, &cells));
  OK(sl_cells_add_region(cells, f->region, SL_CELL_CENTER));
  OK(sl_cells_count(cells, &count));
  CHECK(count == 100 - 6);
  OK(sl_cells_add_faces(cells, f->faces, SL_CELL_ANY_OVERLAP));
  OK(sl_cells_count(cells, &count));
  CHECK(count == 100 - 4);
  sl_cells_destroy(cells);

  OK(sl_region_is_current_sunlit(f->region, f->scene, &sun, box, &answer));
  CHECK(answer);
  sun.slope = -1;
  CHECK(sl_in_sunlight(f->scene, &sun, (sl_vec2){29, 50}, &answer) == SL_INVALID_SLOPE);
  memset(&sun, 0, sizeof sun);
  CHECK(sl_region_build_sunlit(f->workspace, f->scene, &sun, box, f->region) == SL_NOT_FROM_DEFAULTS);
  OK(sl_region_ring_count(f->region, &count));
  CHECK(count == 0);
}

void heights_tests(void) {
  run(a_shot_lands_on_a_top);
  run(the_sun_casts_a_shadow_that_ends);
}
