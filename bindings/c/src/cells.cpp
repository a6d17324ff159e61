// Sets of cells, and fog.

#include "boundary.hpp"
#include "convert.hpp"
#include "jobs.hpp"

using namespace sightline_c;

namespace {

using Cells = sl::CellSet<double>;

template <typename Shape>
sl_status add_shape(sl_cells* cells, const Shape* shape, Rule rule) {
  return guarded([&] { return cells->add(*shape, rule.known()); }, cells, shape, rule);
}

template <typename Seen>
sl_status reveal(sl_fog* fog, const Seen* seen) {
  return guarded([&] { return fog->reveal(*seen); }, fog, seen);
}

template <typename Source>
sl_status save(sl_workspace* workspace, const Source* source, const uint8_t** bytes, size_t* size) {
  const auto body = [&] {
    source->save(workspace->saved);
    *bytes = workspace->saved.data();
    *size = workspace->saved.size();
  };
  return guarded(body, workspace, source, Out(bytes), Out(size));
}

template <typename Target>
sl_status load(Target* target, const uint8_t* bytes, size_t size) {
  return guarded([&] { return target->load({bytes, size}); }, target, Array{bytes, size});
}

sl::Status copy_cells(const Cells& from, Cells& to) {
  if (from.grid() != to.grid()) return sl::Status::other_grid;
  to.clear();
  return to.unite(from);
}

}  // namespace

sl_status sl_cells_create(sl_grid grid, sl_cells** cells) { return create(cells, from_c(grid)); }

sl_status sl_cells_clone(const sl_cells* cells, sl_cells** clone) {
  return guarded([&] { return create(clone, *cells); }, cells, Out(clone));
}

void sl_cells_destroy(sl_cells* cells) { delete cells; }

sl_status sl_cells_clear(sl_cells* cells) {
  return guarded([&] { return cells->clear(); }, cells);
}

sl_status sl_cells_add_views(sl_cells* cells, const sl_scene* scene, const sl_view* views, size_t count,
                             int32_t cell_rule, const sl_jobs* jobs) {
  const Rule rule{cell_rule};
  const auto body = [&] {
    const auto team = from_c({views, count}, cells->views);
    return jobs ? cells->add(*scene, team, JobSystem{*jobs}, rule.known()) : cells->add(*scene, team, rule.known());
  };
  return guarded(body, cells, scene, Views{views, count}, rule, Optional(jobs));
}

sl_status sl_cells_add_polygon(sl_cells* cells, const sl_polygon* polygon, int32_t cell_rule) {
  return add_shape(cells, polygon, {cell_rule});
}

sl_status sl_cells_add_region(sl_cells* cells, const sl_region* region, int32_t cell_rule) {
  return add_shape(cells, region, {cell_rule});
}

sl_status sl_cells_add_faces(sl_cells* cells, const sl_faces* faces, int32_t cell_rule) {
  return add_shape(cells, faces, {cell_rule});
}

sl_status sl_cells_add_spread(sl_cells* cells, const sl_spread* spread, int32_t cell_rule) {
  return add_shape(cells, spread, {cell_rule});
}

sl_status sl_cells_add_circle(sl_cells* cells, sl_circle circle, int32_t cell_rule) {
  const sl::Circle<double> shape = from_c(circle);
  return add_shape(cells, &shape, {cell_rule});
}

sl_status sl_cells_add_box(sl_cells* cells, sl_aabb box, int32_t cell_rule) {
  const sl::Aabb<double> shape = from_c(box);
  return add_shape(cells, &shape, {cell_rule});
}

sl_status sl_cells_add_run(sl_cells* cells, sl_cell_run run) {
  return guarded([&] { return cells->add(sl::CellRun{from_c(run.first), run.count}); }, cells);
}

sl_status sl_cells_unite(sl_cells* cells, const sl_cells* other) {
  return guarded([&] { return cells->unite(*other); }, cells, other);
}

sl_status sl_cells_intersect(sl_cells* cells, const sl_cells* other) {
  return guarded([&] { return cells->intersect(*other); }, cells, other);
}

sl_status sl_cells_subtract(sl_cells* cells, const sl_cells* other) {
  return guarded([&] { return cells->subtract(*other); }, cells, other);
}

sl_status sl_cells_equal(const sl_cells* cells, const sl_cells* other, bool* are_equal) {
  return guarded([&] { *are_equal = *cells == *other; }, cells, other, Out(are_equal));
}

sl_status sl_cells_contains(const sl_cells* cells, sl_cell cell, bool* contains) {
  return guarded([&] { *contains = cells->contains(from_c(cell)); }, cells, Out(contains));
}

sl_status sl_cells_count(const sl_cells* cells, size_t* count) {
  return guarded([&] { *count = cells->count(); }, cells, Out(count));
}

sl_status sl_cells_runs(sl_workspace* workspace, const sl_cells* cells, const sl_cell_run** runs, size_t* count) {
  const auto body = [&] {
    cells->runs(workspace->runs);
    lend(workspace->runs, runs, count);
  };
  return guarded(body, workspace, cells, Out(runs), Out(count));
}

sl_status sl_cells_write_texture(const sl_cells* cells, sl_texture_window window, uint8_t* texels, size_t size,
                                 size_t stride) {
  const sl::TextureWindow own{from_c(window.first), window.columns, window.rows, window.cells_per_texel};
  return guarded([&] { return cells->write_texture(own, {texels, size}, stride); }, cells, Array{texels, size});
}

sl_status sl_cells_save(sl_workspace* workspace, const sl_cells* cells, const uint8_t** bytes, size_t* size) {
  return save(workspace, cells, bytes, size);
}

sl_status sl_cells_load(sl_cells* cells, const uint8_t* bytes, size_t size) { return load(cells, bytes, size); }

sl_status sl_fog_create(sl_grid grid, int32_t cell_rule, sl_fog** fog) {
  const Rule rule{cell_rule};
  return guarded([&] { return create(fog, from_c(grid), rule.known()); }, Out(fog), rule);
}

void sl_fog_destroy(sl_fog* fog) { delete fog; }

sl_status sl_fog_begin_frame(sl_fog* fog) {
  return guarded([&] { fog->begin_frame(); }, fog);
}

sl_status sl_fog_reveal_polygon(sl_fog* fog, const sl_polygon* polygon) { return reveal(fog, polygon); }
sl_status sl_fog_reveal_region(sl_fog* fog, const sl_region* region) { return reveal(fog, region); }
sl_status sl_fog_reveal_faces(sl_fog* fog, const sl_faces* faces) { return reveal(fog, faces); }

sl_status sl_fog_explore(sl_fog* fog, sl_cell cell) {
  return guarded([&] { return fog->explore(from_c(cell)); }, fog);
}

sl_status sl_fog_cells(const sl_fog* fog, const uint8_t** cells, size_t* count) {
  const auto body = [&] {
    *cells = reinterpret_cast<const uint8_t*>(fog->cells().data());
    *count = fog->cells().size();
  };
  return guarded(body, fog, Out(cells), Out(count));
}

sl_status sl_fog_reveal_views(sl_fog* fog, const sl_scene* scene, const sl_view* views, size_t count,
                              const sl_jobs* jobs) {
  const auto body = [&] {
    const auto team = from_c({views, count}, fog->views);
    return jobs ? fog->reveal(*scene, team, JobSystem{*jobs}) : fog->reveal(*scene, team);
  };
  return guarded(body, fog, scene, Views{views, count}, Optional(jobs));
}

sl_status sl_fog_reveal_cells(sl_fog* fog, const sl_cells* cells) { return reveal(fog, cells); }

sl_status sl_fog_explore_cells(sl_fog* fog, const sl_cells* cells) {
  return guarded([&] { return fog->explore(*cells); }, fog, cells);
}

sl_status sl_fog_forget_cells(sl_fog* fog, const sl_cells* cells) {
  return guarded([&] { return fog->forget(*cells); }, fog, cells);
}

sl_status sl_fog_get_visible(const sl_fog* fog, sl_cells* cells) {
  return guarded([&] { return copy_cells(fog->visible(), *cells); }, fog, cells);
}

sl_status sl_fog_get_explored(const sl_fog* fog, sl_cells* cells) {
  return guarded([&] { return copy_cells(fog->explored(), *cells); }, fog, cells);
}

sl_status sl_fog_save(sl_workspace* workspace, const sl_fog* fog, const uint8_t** bytes, size_t* size) {
  return save(workspace, fog, bytes, size);
}

sl_status sl_fog_load(sl_fog* fog, const uint8_t* bytes, size_t size) { return load(fog, bytes, size); }
