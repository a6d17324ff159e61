#include "check.h"

#include <string.h>

static const sl_grid tens = {{0, 0}, 10, 10, 10};

static size_t count_of(const sl_cells* cells) {
  size_t count;
  OK(sl_cells_count(cells, &count));
  return count;
}

static void a_team_sees_both_ends_of_a_hall(const fixture* f) {
  add_screen(f, 30, NULL);
  add_screen(f, 80, NULL);
  sl_view views[] = {view_from(10, 50), view_from(90, 50)};
  size_t job_count = 0;
  const sl_jobs jobs = {run_backwards, &job_count};
  sl_cells* seen;
  sl_cells* visible;
  OK(sl_cells_create(tens, &seen));
  OK(sl_cells_clone(seen, &visible));
  OK(sl_cells_add_views(seen, f->scene, views, 2, SL_CELL_CENTER, NULL));
  CHECK(count_of(seen) == 50);
  OK(sl_fog_reveal_views(f->fog, f->scene, views, 2, &jobs));
  OK(sl_fog_get_visible(f->fog, visible));
  bool are_equal;
  OK(sl_cells_equal(seen, visible, &are_equal));
  CHECK(are_equal && job_count == 2);

  const sl_vec2 targets[] = {{20, 5}, {50, 50}, {85, 5}};
  const uint8_t* flags;
  OK(sl_seen_by_any(f->workspace, f->scene, views, 2, targets, 3, &flags));
  CHECK(memcmp(flags, "\1\0\1", 3) == 0);

  views[0].origin.x = 50;
  views[1].range = -1;
  CHECK(sl_cells_add_views(seen, f->scene, views, 2, SL_CELL_CENTER, NULL) == SL_INVALID_RANGE);
  memset(&views[1], 0, sizeof views[1]);
  CHECK(sl_cells_add_views(seen, f->scene, views, 2, SL_CELL_CENTER, NULL) == SL_NOT_FROM_DEFAULTS);
  CHECK(sl_cells_add_views(seen, f->scene, views, 1, 7, NULL) == SL_UNKNOWN_OPTION);
  CHECK(sl_cells_add_views(seen, f->scene, NULL, 1, SL_CELL_CENTER, NULL) == SL_NULL_POINTER);
  CHECK(count_of(seen) == 50);
  sl_cells_destroy(seen);
  sl_cells_destroy(visible);
}

static void sets_are_combined_and_read(const fixture* f) {
  sl_cells* box;
  sl_cells* disc;
  OK(sl_cells_create(tens, &box));
  OK(sl_cells_create(tens, &disc));
  OK(sl_cells_add_box(box, (sl_aabb){{0, 0}, {40, 20}}, SL_CELL_CENTER));
  OK(sl_cells_add_circle(disc, (sl_circle){{40, 20}, 1}, SL_CELL_ANY_OVERLAP));
  OK(sl_cells_subtract(box, disc));
  const sl_cell_run* runs;
  size_t count;
  OK(sl_cells_runs(f->workspace, box, &runs, &count));
  CHECK(count == 2 && runs[0].count == 4 && runs[1].first.y == 1 && runs[1].count == 3);
  sl_mesh mesh;
  OK(sl_cells_triangles(f->workspace, box, &mesh));
  CHECK(mesh.index_count == 12);
  uint8_t texels[3];
  OK(sl_cells_write_texture(box, (sl_texture_window){{0, 0}, 3, 1, 2}, texels, 3, 3));
  CHECK(texels[0] == 255 && texels[1] == 191 && texels[2] == 0);

  OK(sl_cells_unite(box, disc));
  CHECK(count_of(box) == 11);
  OK(sl_cells_add_run(disc, (sl_cell_run){{0, 9}, 10}));
  OK(sl_cells_intersect(box, disc));
  bool contains;
  OK(sl_cells_contains(box, (sl_cell){4, 2}, &contains));
  CHECK(contains && count_of(box) == 4);
  sl_cells_destroy(box);
  sl_cells_destroy(disc);
}

static void fog_is_saved_and_loaded(const fixture* f) {
  sl_cells* cells;
  OK(sl_cells_create(tens, &cells));
  add_screen(f, 30, NULL);
  seen_area(f, view_from(10, 50));
  OK(sl_cells_add_polygon(cells, f->polygon, SL_CELL_CENTER));
  OK(sl_fog_explore_cells(f->fog, cells));
  const uint8_t* bytes;
  size_t size;
  OK(sl_fog_save(f->workspace, f->fog, &bytes, &size));
  OK(sl_fog_forget_cells(f->fog, cells));
  CHECK(sl_fog_load(f->fog, bytes, size - 1) == SL_BYTES_CUT_SHORT);
  CHECK(sl_cells_load(cells, bytes, size) == SL_UNKNOWN_FORMAT);
  OK(sl_fog_get_explored(f->fog, cells));
  CHECK(count_of(cells) == 0);
  OK(sl_fog_load(f->fog, bytes, size));
  OK(sl_fog_get_explored(f->fog, cells));
  OK(sl_cells_save(f->workspace, cells, &bytes, &size));
  OK(sl_cells_clear(cells));
  OK(sl_cells_load(cells, bytes, size));
  OK(sl_fog_reveal_cells(f->fog, cells));
  OK(sl_fog_get_visible(f->fog, cells));
  CHECK(count_of(cells) == 30);
  sl_cells_destroy(cells);
}

void cells_tests(void) {
  run(a_team_sees_both_ends_of_a_hall);
  run(sets_are_combined_and_read);
  run(fog_is_saved_and_loaded);
}
