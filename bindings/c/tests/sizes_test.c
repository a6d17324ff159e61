#include "check.h"

static void a_disc_stops_at_a_wall(const fixture* f) {
  const sl_body_id screen = add_screen(f, 50, NULL);
  const sl_circle disc = {{10, 20}, 2};
  sl_hit hit;
  OK(sl_cast_circle(f->scene, disc, (sl_vec2){3, 0}, SL_UNLIMITED, NULL, &hit));
  CHECK(same_id(hit.body, screen) && hit.normal.x == -1);
  CLOSE(hit.distance, 38);
  OK(sl_cast_circle(f->scene, disc, (sl_vec2){3, 0}, 37, NULL, &hit));
  CHECK(hit.body.generation == 0);
  CHECK(sl_cast_circle(f->scene, disc, (sl_vec2){0, 0}, 1, NULL, &hit) == SL_ZERO_DIRECTION);
  CHECK(sl_cast_circle(f->scene, (sl_circle){{10, 20}, -1}, (sl_vec2){1, 0}, 1, NULL, &hit) == SL_INVALID_RADIUS);
  CHECK(sl_cast_circle(f->scene, (sl_circle){{10, 20}, NAN}, (sl_vec2){1, 0}, 1, NULL, &hit) == SL_NOT_FINITE);

  OK(sl_nearest_wall(f->scene, disc.center, 40, NULL, &hit));
  CLOSE(hit.distance, 40);
  CHECK(sl_nearest_wall(f->scene, disc.center, -1, NULL, &hit) == SL_INVALID_RANGE);
  const sl_placed_wall* walls;
  size_t count;
  OK(sl_walls_in(f->workspace, f->scene, (sl_aabb){{40, 40}, {50, 50}}, NULL, &walls, &count));
  CHECK(count == 1 && same_id(walls[0].body, screen) && walls[0].segment.b.y == 101 && !walls[0].one_way);
}

static void a_token_looks_from_its_own_side(const fixture* f) {
  add_screen(f, 30, NULL);
  sl_view view = view_from(30, 50);
  CLOSE(seen_area(f, view), 10000);
  view.has_side = true;
  CHECK(sl_polygon_build(f->workspace, f->scene, &view, f->polygon) == SL_ZERO_DIRECTION);

  const sl_view* views;
  view.has_side = false;
  OK(sl_circle_views(f->workspace, f->scene, (sl_circle){{35, 50}, 10}, &view, 2, &views));
  CHECK(views[0].origin.x == 45 && views[1].origin.x > 30);
  OK(sl_box_views(f->workspace, f->scene, (sl_aabb){{20, 40}, {30, 50}}, &view, 4, &views));
  view = views[2];
  CHECK(view.origin.x == 30 && view.origin.y == 50);
  CLOSE(seen_area(f, view), 3000);

  const sl_aabb box = {{25, 0}, {45, 10}};
  const sl_vec2 ring[] = {{20, 0}, {40, 0}, {20, 20}};
  double share;
  OK(sl_polygon_box_fraction(f->polygon, box, &share));
  CLOSE(share, 0.25);
  OK(sl_polygon_ring_fraction(f->polygon, ring, 3, &share));
  CLOSE(share, 0.75);
  OK(sl_region_build(f->workspace, f->scene, &view, f->region));
  OK(sl_region_box_fraction(f->region, box, &share));
  CLOSE(share, 0.25);
  OK(sl_region_ring_fraction(f->region, ring, 3, &share));
  CLOSE(share, 0.75);
}

static void a_noise_goes_round_a_wall(const fixture* f) {
  OK(sl_add_segment(f->scene, (sl_segment){{50, 0}, {50, 50}}, NULL, NULL));
  sl_spread* spread;
  OK(sl_spread_create(&spread));
  sl_view view = view_from(20, 10);
  view.range = 101;
  OK(sl_spread_build(f->scene, &view, spread));
  double distance;
  OK(sl_spread_distance_to(spread, (sl_vec2){80, 10}, &distance));
  CLOSE(distance, 100);
  OK(sl_spread_distance_to(spread, (sl_vec2){90, 10}, &distance));
  CHECK(isinf(distance));
  const sl_vec2* path;
  size_t count;
  OK(sl_spread_path_to(f->workspace, spread, (sl_vec2){80, 10}, &path, &count));
  CHECK(count == 3 && path[1].x == 50 && path[1].y == 50);
  bool answer;
  OK(sl_spread_is_current(spread, f->scene, &view, &answer));
  CHECK(answer);

  sl_cells* cells;
  OK(sl_cells_create((sl_grid){{75, 5}, 10, 2, 1}, &cells));
  OK(sl_cells_add_spread(cells, spread, SL_CELL_CENTER));
  OK(sl_cells_count(cells, &count));
  CHECK(count == 1);
  sl_cells_destroy(cells);

  view.filter.has_elevation = true;
  view.filter.eye = 1;
  CHECK(sl_spread_build(f->scene, &view, spread) == SL_SLOPING_SIGHT);
  sl_spread_destroy(spread);
}

void sizes_tests(void) {
  run(a_disc_stops_at_a_wall);
  run(a_token_looks_from_its_own_side);
  run(a_noise_goes_round_a_wall);
}
