#include "check.h"

static void edits_change_what_is_seen(const fixture* f) {
  sl_view view = view_from(10, 50);
  const sl_body_id door = add_screen(f, 40, NULL);
  OK(sl_scene_optimize(f->scene));
  CLOSE(seen_area(f, view), 4000);
  OK(sl_body_set_transform(f->scene, door, (sl_transform){{20, 0}, sl_direction(0)}));
  CLOSE(seen_area(f, view), 6000);
  OK(sl_body_set_enabled(f->scene, door, false));
  CLOSE(seen_area(f, view), 10000);
  OK(sl_body_set_enabled(f->scene, door, true));
  view.filter.mask = 2;
  CLOSE(seen_area(f, view), 10000);
  OK(sl_body_set_layers(f->scene, door, 2));
  CLOSE(seen_area(f, view), 6000);
  view.filter.ignore = &door;
  view.filter.ignore_count = 1;
  CLOSE(seen_area(f, view), 10000);
  OK(sl_body_remove(f->scene, door));
  CLOSE(seen_area(f, view_from(10, 50)), 10000);
  CHECK(sl_body_remove(f->scene, door) == SL_INVALID_BODY);
}

static void a_body_is_read_back_as_it_was_left(const fixture* f) {
  sl_body_options options = sl_default_body_options();
  options.layers = 6;
  options.terrain = true;
  options.top = 3;
  const sl_body_id id = add_screen(f, 40, &options);
  OK(sl_body_set_user_data(f->scene, id, UINT64_MAX));
  OK(sl_body_set_moving(f->scene, id, true));
  OK(sl_body_set_transform(f->scene, id, (sl_transform){{1, 2}, {0, 1}}));

  sl_body_info body;
  OK(sl_body_get_info(f->scene, id, &body));
  CHECK(body.enabled && body.options.user == UINT64_MAX && body.options.layers == 6);
  CHECK(body.options.moving && body.options.terrain && !body.options.sensor && !body.options.one_way);
  CHECK(body.options.top == 3 && body.options.bottom == -SL_UNLIMITED);
  CHECK(body.transform.position.y == 2 && body.transform.rotation.y == 1);

  const sl_segment* walls;
  size_t count;
  OK(sl_body_walls(f->workspace, f->scene, id, &walls, &count));
  CHECK(count == 1 && walls[0].a.x == 2 && walls[0].a.y == 42 && walls[0].b.x == -100);
  const sl_body_id* ids;
  OK(sl_scene_bodies(f->workspace, f->scene, &ids, &count));
  CHECK(count == 1 && same_id(ids[0], id));
}

static void a_clone_keeps_its_ids_and_goes_its_own_way(const fixture* f) {
  const sl_body_id id = add_screen(f, 40, NULL);
  sl_scene* clone;
  OK(sl_scene_clone(f->scene, &clone));
  OK(sl_body_remove(clone, id));
  sl_scene_info info;
  OK(sl_scene_get_info(clone, &info));
  CHECK(info.body_count == 0 && info.bounds.upper.x == 100);
  sl_scene_destroy(clone);
  CLOSE(seen_area(f, view_from(10, 50)), 4000);
}

static void each_shape_makes_its_walls(const fixture* f) {
  const sl_vec2 triangle[] = {{10, 10}, {50, 10}, {10, 50}};
  OK(sl_add_room(f->scene, triangle, 3, NULL, NULL));
  CLOSE(seen_area(f, view_from(20, 20)), 800);
  OK(sl_add_polyline(f->scene, triangle, 3, NULL, NULL));
  OK(sl_add_circle(f->scene, (sl_circle){{70, 70}, 5}, SL_DEFAULT_CIRCLE_TOLERANCE, NULL, NULL));
  sl_scene_info info;
  OK(sl_scene_get_info(f->scene, &info));
  CHECK(info.body_count == 3 && info.wall_count == 3 + 2 + 32);
}

static void each_part_of_a_compound_has_its_own_kind(const fixture* f) {
  const sl_vec2 points[] = {{20, -1}, {20, 101}, {30, 101}, {30, -1}, {40, -1}, {40, 101}, {50, -1}, {50, 101}};
  sl_part parts[4];
  for (size_t i = 0; i < 4; ++i) {
    parts[i] = sl_default_part();
    parts[i].shape = SL_SHAPE_POLYLINE;
    parts[i].points = points + 2 * i;
    parts[i].point_count = 2;
  }
  parts[0].sensor = true;
  parts[1].one_way = true;
  parts[2].has_layers = true;
  parts[2].layers = 2;
  OK(sl_add_compound(f->scene, parts, 4, NULL, NULL));
  sl_view view = view_from(10, 50);
  CLOSE(seen_area(f, view), 4000);
  view.filter.mask = 1;
  CLOSE(seen_area(f, view), 5000);
}

static void tiles_can_be_dug(const fixture* f) {
  const uint32_t layers[] = {0, 1, 4};
  const sl_ray ray = {{5, 5}, {1, 0}};
  sl_body_id map;
  OK(sl_add_tiles(f->scene, (sl_grid){{0, 0}, 10, 3, 1}, layers, 3, NULL, &map));
  OK(sl_body_set_tile(f->scene, map, (sl_cell){1, 0}, 0));
  sl_hit hit;
  OK(sl_raycast(f->scene, ray, SL_UNLIMITED, NULL, &hit));
  CHECK(hit.distance == 15 && hit.has_cell && hit.cell.x == 2 && hit.cell.y == 0);
  uint32_t found;
  OK(sl_body_get_tile(f->scene, map, hit.cell, &found));
  CHECK(found == 4);
}

static void each_kind_of_wall_blocks_as_it_should(const fixture* f) {
  sl_body_options sensor = sl_default_body_options(), one_way = sensor, terrain = sensor, low = sensor;
  sensor.sensor = one_way.one_way = terrain.terrain = true;
  low.top = 1;
  add_screen(f, 20, &sensor);
  add_screen(f, 30, &terrain);
  add_screen(f, 40, &low);
  add_screen(f, 50, &terrain);
  add_screen(f, 80, &one_way);
  sl_view view = view_from(10, 50);
  CLOSE(seen_area(f, view), 4000);
  view.filter.has_elevation = true;
  view.filter.eye = view.filter.target = 2;
  CLOSE(seen_area(f, view), 5000);
  CLOSE(seen_area(f, view_from(70, 50)), 4000);
  CLOSE(seen_area(f, view_from(90, 50)), 6000);
}

static void a_body_with_other_parts_keeps_its_id(const fixture* f) {
  const sl_body_id id = add_screen(f, 40, NULL);
  const sl_vec2 ends[] = {{70, -1}, {70, 101}};
  sl_part part = sl_default_part();
  part.points = ends;
  part.point_count = 2;
  CHECK(sl_body_set_parts(f->scene, id, &part, 1) == SL_TOO_FEW_POINTS);
  part.shape = SL_SHAPE_POLYLINE;
  OK(sl_body_set_parts(f->scene, id, &part, 1));
  CLOSE(seen_area(f, view_from(10, 50)), 7000);
  OK(sl_body_remove(f->scene, id));
}

static void a_point_has_a_cell(const fixture* f) {
  (void)f;
  const sl_grid grid = {{-10, 0}, 5, 4, 4};
  sl_cell cell;
  OK(sl_grid_cell_at(grid, (sl_vec2){0, 7}, &cell));
  CHECK(cell.x == 2 && cell.y == 1);
  CHECK(sl_grid_cell_at(grid, (sl_vec2){10, 7}, &cell) == SL_OUTSIDE_GRID);
}

void scene_tests(void) {
  run(a_body_with_other_parts_keeps_its_id);
  run(a_point_has_a_cell);
  run(edits_change_what_is_seen);
  run(a_body_is_read_back_as_it_was_left);
  run(a_clone_keeps_its_ids_and_goes_its_own_way);
  run(each_shape_makes_its_walls);
  run(each_part_of_a_compound_has_its_own_kind);
  run(tiles_can_be_dug);
  run(each_kind_of_wall_blocks_as_it_should);
}
