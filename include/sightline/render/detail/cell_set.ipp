#pragma once

// The definitions for `render/cell_set.hpp`, which includes this.

#include <sightline/render/detail/cells/cell_painter.hpp>
#include <sightline/render/detail/cells/saved_cells.hpp>

#include <bit>
#include <cstdlib>

namespace sightline {

template <typename T>
CellSet<T>::CellSet(const Grid<T>& grid) : grid_(grid) {
  if (detail::validate(grid) == Status::ok) tiles_.reset(grid.rows);
}

template <typename T>
Status CellSet<T>::status() const {
  return tiles_.band_count() > 0 ? Status::ok : detail::first_error(detail::validate(grid_), Status::invalid_grid);
}

template <typename T>
template <typename Shape>
Status CellSet<T>::add_shape(Status validity, const Shape& shape, CellRule rule) {
  const Status refusal = detail::first_error(status(), validity);
  if (refusal == Status::ok) painter_->add(grid_, shape, rule, tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::add(const VisibilityPolygon<T>& polygon, CellRule rule) {
  return add_shape(polygon.status(), detail::PolygonOutline<T>{polygon}, rule);
}

template <typename T>
Status CellSet<T>::add(const VisibleRegion<T>& region, CellRule rule) {
  const Status refusal = detail::first_error(status(), region.status());
  if (refusal == Status::ok) painter_->add_region(grid_, region, rule, tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::add(const Spread<T>& spread, CellRule rule) {
  for (const detail::Leg<T>& leg : detail::SpreadAccess::legs(spread).all()) add(leg.ground, rule);
  return detail::first_error(status(), spread.status());
}

template <typename T>
Status CellSet<T>::add(const Circle<T>& circle, CellRule rule) {
  return add_shape(detail::validate(circle), detail::CircleOutline<T>{circle}, rule);
}

template <typename T>
Status CellSet<T>::add(const Aabb<T>& box, CellRule rule) {
  using namespace detail;
  const Status refusal = first_error(status(), validate(box, Status::invalid_bounds));
  if (refusal != Status::ok || !box.overlaps(box_of(grid_))) return refusal;
  return add_shape(refusal, BoxOutline<T>{shared(box, box_of(grid_))}, rule);
}

template <typename T>
Status CellSet<T>::add(const LitFaces<T>& faces, CellRule rule) {
  const auto corner = [vertices = faces.vertices()](std::uint32_t index) { return vertices[index].position; };
  return add_shape(faces.status(), detail::TriangleOutlines<T, decltype(corner)>{faces.indices(), corner}, rule);
}

template <typename T>
Status CellSet<T>::add(const CellRun& run) {
  using namespace detail;
  const bool fits = grid_.contains(run.first) && run.count >= 0 && run.count <= grid_.columns - run.first.x;
  const Status refusal = first_error(status(), fits ? Status::ok : Status::outside_grid);
  if (refusal == Status::ok && run.count > 0)
    painter_->add_run(run.first.y, run.first.x, run.first.x + run.count, tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::add_views(const Scene<T>& scene, std::span<const View<T>> views, CellRule rule,
                             const detail::JobRunner* run) {
  Status refusal = detail::first_error(status(), scene.status());
  for (const View<T>& view : views) refusal = detail::first_error(refusal, validate(scene, view));
  if (refusal == Status::ok) painter_->add_views(grid_, scene, views, rule, run, tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::validate_other(const CellSet& other) const {
  return detail::first_error(status(), other.status(), grid_ == other.grid_ ? Status::ok : Status::other_grid);
}

template <typename T>
Status CellSet<T>::unite(const CellSet& other) {
  const Status refusal = validate_other(other);
  if (refusal == Status::ok && &other != this) tiles_.unite(other.tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::intersect(const CellSet& other) {
  const Status refusal = validate_other(other);
  if (refusal == Status::ok && &other != this) tiles_.intersect(other.tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::subtract(const CellSet& other) {
  if (&other == this) return clear();
  const Status refusal = validate_other(other);
  if (refusal == Status::ok) tiles_.subtract(other.tiles_);
  return refusal;
}

template <typename T>
Status CellSet<T>::clear() {
  if (status() == Status::ok) tiles_.reset(grid_.rows);
  return status();
}

template <typename T>
std::size_t CellSet<T>::count() const {
  std::size_t total = 0;
  tiles_.for_each_block([&](const detail::Block& block) {
    total += static_cast<std::size_t>(std::popcount(block.word) * (block.past - block.from));
  });
  return total;
}

template <typename T>
Status CellSet<T>::runs(std::vector<CellRun>& list) const {
  list.clear();
  detail::for_each_run(tiles_, [&](int row, int from, int past) { list.push_back({{from, row}, past - from}); });
  return status();
}

template <typename T>
Status CellSet<T>::write_texture(const TextureWindow& window, std::span<std::uint8_t> texels,
                                 std::size_t stride) const {
  using namespace detail;
  const int side = window.cells_per_texel;
  const auto fits = [&](std::int64_t first, std::int64_t count) {
    return count > 0 && std::abs(first) + count * side <= limits::window_cells;
  };
  const bool is_valid = side > 0 && side <= limits::grid_side && fits(window.first.x, window.columns) &&
                        fits(window.first.y, window.rows);
  const Status refusal = first_error(status(), is_valid ? Status::ok : Status::invalid_window);
  if (refusal != Status::ok) return refusal;
  if (!holds_rows(texels.size(), stride, {window.columns, window.rows})) return Status::wrong_buffer_size;
  for (int row = 0; row < window.rows; ++row) {
    write_shares(tiles_, window.first + Cell{0, row * side}, side,
                 texels.subspan(offset_of({0, row}, stride), static_cast<std::size_t>(window.columns)));
  }
  return Status::ok;
}

template <typename T>
Status CellSet<T>::save(std::vector<std::uint8_t>& bytes) const {
  bytes.clear();
  if (status() == Status::ok) detail::save_sets(detail::saved_cells, grid_, {&tiles_}, bytes);
  return status();
}

template <typename T>
Status CellSet<T>::load(std::span<const std::uint8_t> bytes) {
  using namespace detail;
  const Status refusal = status() == Status::ok ? validate_saved(saved_cells, grid_, bytes) : status();
  if (refusal != Status::ok) return refusal;
  SavedRuns saved(bytes, {grid_.columns, grid_.rows});
  clear();
  painter_->paint(grid_, tiles_,
                  [&](const ScanMemory& memory, BandSink& sink) { saved.read_set(memory, BlockSink::to(sink)); });
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(class CellSet<float>);
SIGHTLINE_DETAIL_COMPILED(class CellSet<double>);

}  // namespace sightline
