#include "check.h"

#include <string.h>

static const sl_aabb crate = {{40, 40}, {60, 60}};

static void rays_meet_the_crate_or_miss(const fixture* f) {
  const sl_body_id id = add_box(f, crate, NULL);
  const sl_ray rays[] = {{{10, 50}, {2, 0}}, {{10, 50}, {-1, 0}}, {{10, 50}, {0, 0}}};
  sl_hit hit;
  OK(sl_raycast(f->scene, rays[0], SL_UNLIMITED, NULL, &hit));
  CHECK(same_id(hit.body, id) && hit.point.x == 40 && hit.point.y == 50 && hit.normal.x == -1);
  CHECK(hit.distance == 30 && hit.wall == 3 && !hit.has_cell);
  OK(sl_raycast(f->scene, rays[0], 29, NULL, &hit));
  CHECK(hit.body.generation == 0);

  const sl_hit* hits;
  size_t count;
  OK(sl_raycast_all(f->workspace, f->scene, rays[0], SL_UNLIMITED, NULL, &hits, &count));
  CHECK(count == 2 && hits[0].distance == 30 && hits[1].distance == 50);
  OK(sl_raycast_many(f->workspace, f->scene, rays, 3, SL_UNLIMITED, NULL, &hits));
  CHECK(hits[0].distance == 30 && hits[1].body.generation == 0 && hits[2].body.generation == 0);
}

static void the_crate_hides_what_is_behind_it(const fixture* f) {
  add_box(f, crate, NULL);
  const sl_vec2 points[] = {{10, 50}, {90, 50}, {10, 90}};
  bool sees;
  OK(sl_line_of_sight(f->scene, points[0], points[1], NULL, &sees));
  CHECK(!sees);
  OK(sl_line_of_sight(f->scene, points[0], points[2], NULL, &sees));
  CHECK(sees);
  const uint8_t* matrix;
  const uint8_t within_50[] = {1, 0, 1, 0, 1, 0, 1, 0, 1};
  OK(sl_sight_matrix(f->workspace, f->scene, points, 3, 50, NULL, &matrix));
  CHECK(memcmp(matrix, within_50, 9) == 0);

  sl_view view = view_from(10, 50);
  view.fov = 1;
  OK(sl_can_see(f->scene, &view, points[2], &sees));
  CHECK(!sees);
  view.facing = (sl_vec2){0, 1};
  OK(sl_can_see(f->scene, &view, points[2], &sees));
  CHECK(sees);
}

static void a_filter_chooses_what_blocks(const fixture* f) {
  sl_body_options options = sl_default_body_options();
  options.layers = 2;
  options.top = 1;
  add_screen(f, 40, &options);
  add_screen(f, 70, NULL);
  const sl_ray ray = {{10, 50}, {1, 0}};
  sl_filter filter = sl_default_filter();
  sl_hit hit;
  OK(sl_raycast(f->scene, ray, SL_UNLIMITED, &filter, &hit));
  CHECK(hit.distance == 30);
  filter.mask = 1;
  OK(sl_raycast(f->scene, ray, SL_UNLIMITED, &filter, &hit));
  CHECK(hit.distance == 60);

  filter = sl_default_filter();
  filter.has_elevation = true;
  filter.eye = filter.target = 2;
  OK(sl_raycast(f->scene, ray, SL_UNLIMITED, &filter, &hit));
  CHECK(hit.distance == 60);
}

static void one_list_of_bodies_can_filter_the_next(const fixture* f) {
  const sl_body_id viewer = add_box(f, crate, NULL);
  const sl_body_id screen = add_screen(f, 70, NULL);
  add_screen(f, 80, NULL);
  sl_view view = view_from(50, 50);
  OK(sl_solids_at(f->workspace, f->scene, view.origin, NULL, &view.filter.ignore, &view.filter.ignore_count));
  CHECK(view.filter.ignore_count == 1 && same_id(view.filter.ignore[0], viewer));
  const sl_body_id* ids;
  size_t count;
  OK(sl_seen_bodies(f->workspace, f->scene, &view, 0, &ids, &count));
  CHECK(count == 1 && same_id(ids[0], screen));
}

static void a_closed_gap_lets_no_sight_through(const fixture* f) {
  OK(sl_add_segment(f->scene, (sl_segment){{40, -10}, {40, 49}}, NULL, NULL));
  OK(sl_add_segment(f->scene, (sl_segment){{40, 50}, {40, 110}}, NULL, NULL));
  CHECK(seen_area(f, view_from(10, 50)) > 4100);
  const sl_segment* gaps;
  size_t count;
  OK(sl_find_gaps(f->workspace, f->scene, 2, NULL, &gaps, &count));
  CHECK(count == 1);
  OK(sl_add_segment(f->scene, gaps[0], NULL, NULL));
  CLOSE(seen_area(f, view_from(10, 50)), 4000);
}

void query_tests(void) {
  run(rays_meet_the_crate_or_miss);
  run(the_crate_hides_what_is_behind_it);
  run(a_filter_chooses_what_blocks);
  run(one_list_of_bodies_can_filter_the_next);
  run(a_closed_gap_lets_no_sight_through);
}
