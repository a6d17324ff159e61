#pragma once

// The definitions for `render/rasterize.hpp`, which includes this.

#include <sightline/render/detail/scan.hpp>

#include <algorithm>

namespace sightline {

template <typename T>
Status rasterize(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, std::span<std::uint8_t> cells,
                 std::size_t stride, std::uint8_t value, CellRule rule) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate(grid));
  if (status != Status::ok) return status;
  const auto columns = static_cast<std::size_t>(grid.columns);
  if (stride < columns || cells.size() < columns ||
      (cells.size() - columns) / stride + 1 < static_cast<std::size_t>(grid.rows)) {
    return Status::wrong_buffer_size;
  }
  for_each_seen_run(polygon, grid, rule == CellRule::any_overlap, [&](Cell first, std::size_t count) {
    std::fill_n(&cells[offset_of(first, stride)], count, value);
  });
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(Status rasterize<float>(const VisibilityPolygon<float>&, const Grid<float>&,
                                                  std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));
SIGHTLINE_DETAIL_COMPILED(Status rasterize<double>(const VisibilityPolygon<double>&, const Grid<double>&,
                                                   std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));

}  // namespace sightline
