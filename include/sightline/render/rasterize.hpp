#pragma once

#include <sightline/render/scan.hpp>

#include <algorithm>

#include <cstddef>
#include <cstdint>

#include <span>

namespace sightline {

/// When a cell counts as seen.
enum class CellRule : std::uint8_t {
  center,       ///< `contains` holds for its centre.
  any_overlap,  ///< Some of its area is. Touching its side or corner is not enough, so no cell behind a wall counts.
};

/// Writes `value` into the cells that a polygon sees, and leaves the others alone. Cell (x, y) is
/// `cells[y * stride + x]`. The time follows the area seen, not the size of the grid.
template <typename T>
Status rasterize(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, std::span<std::uint8_t> cells,
                 std::size_t stride, std::uint8_t value = 255, CellRule rule = CellRule::center) {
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

}  // namespace sightline
