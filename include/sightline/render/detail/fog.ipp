#pragma once

// The definitions for `render/fog.hpp`, which includes this.

#include <sightline/render/detail/scan.hpp>

namespace sightline {

template <typename T>
Status FogOfWar<T>::status() const {
  return detail::first_error(detail::validate(grid_), cells_.empty() ? Status::invalid_grid : Status::ok);
}

template <typename T>
void FogOfWar<T>::begin_frame() {
  for (const std::uint32_t cell : visible_) cells_[cell] = Fog::explored;
  visible_.clear();
}

template <typename T>
Status FogOfWar<T>::reveal(const VisibilityPolygon<T>& polygon) {
  if (cells_.empty()) return status();
  detail::for_each_seen_run(polygon, grid_, rule_ == CellRule::any_overlap,
                            [&](Cell first, std::size_t count) { show(first, count); });
  return polygon.status();
}

template <typename T>
Status FogOfWar<T>::reveal(const VisibleRegion<T>& region) {
  if (cells_.empty()) return status();
  detail::for_each_seen_run(region, grid_, rule_ == CellRule::any_overlap,
                            [&](Cell first, std::size_t count) { show(first, count); });
  return region.status();
}

template <typename T>
Status FogOfWar<T>::reveal(const LitFaces<T>& faces) {
  if (cells_.empty()) return status();
  detail::for_each_covered_run(
      faces.indices(), [&](std::uint32_t i) { return faces.vertices()[i].position; }, grid_,
      [&](Cell first, std::size_t count) { show(first, count); });
  return faces.status();
}

template <typename T>
void FogOfWar<T>::show(Cell first, std::size_t count) {
  for (std::size_t cell = offset(first); count > 0; ++cell, --count) {
    if (cells_[cell] != Fog::visible) visible_.push_back(static_cast<std::uint32_t>(cell));
    cells_[cell] = Fog::visible;
  }
}

template <typename T>
Status FogOfWar<T>::explore(Cell cell) {
  if (cells_.empty() || !grid_.contains(cell)) return detail::first_error(status(), Status::outside_grid);
  if (at(cell) == Fog::unseen) cells_[offset(cell)] = Fog::explored;
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(class FogOfWar<float>);
SIGHTLINE_DETAIL_COMPILED(class FogOfWar<double>);

}  // namespace sightline
