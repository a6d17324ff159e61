#pragma once

#include <sightline/geometry/grid.hpp>
#include <sightline/visibility/polygon.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace sightline {

/// When a cell counts as seen.
enum class CellRule : std::uint8_t {
  center,       ///< Its centre is in the region.
  any_overlap,  ///< Some of its area is. Touching its side or corner is not enough, so no cell behind a wall counts.
};

namespace detail {

/// A side of a triangle, from its lower end up.
struct RisingEdge {
  Real2 bottom;
  double top;
  double slope;

  RisingEdge(Real2 a, Real2 b)
      : bottom(a.y < b.y ? a : b), top(greater(a.y, b.y)), slope(a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y)) {}

  double x_at(double y) const { return bottom.x + (clamped(y, bottom.y, top) - bottom.y) * slope; }
};

/// Calls `visit(first cell, count)` for runs of seen cells along rows. Runs may overlap.
///
/// Both rules ask whether the region touches a cell that is shrunk on all sides: by half, to its centre, or by just
/// more than the vertices were rounded.
template <typename T, typename Visit>
void for_each_seen_run(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, CellRule rule, const Visit& visit) {
  const auto size = static_cast<double>(grid.cell_size);
  const double extent = magnitude(polygon.bounding_box()) + taxicab(grid.origin);
  const double rounding = 2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * extent / size;
  const double inset = rule == CellRule::center ? 0.5 - 1e-9 : clamped(rounding, 1e-9, 0.25);
  const auto first_touched = [&](double low, int count) {
    const double place = clamped(low + inset - 1, -0.5, 1.0 * count);
    return static_cast<int>(place) + int{static_cast<int>(place) < place};
  };
  const auto past_touched = [&](double high, int count) {
    return static_cast<int>(clamped(high - inset + 1, 0.0, 1.0 * count));
  };

  const Real2 apex = (Real2(polygon.origin()) - grid.origin) / size;
  for_each_fan_triangle(polygon, [&](Real2 to_right, Real2 to_left) {
    if (cross(to_right, to_left) <= 0) return;
    const Real2 right = apex + to_right / size;
    const Real2 left = apex + to_left / size;
    const std::array<RisingEdge, 3> edges{{{apex, right}, {right, left}, {apex, left}}};
    const int past_row = past_touched(greater(edges[0].top, edges[1].top), grid.rows);
    for (int row = first_touched(lesser(edges[0].bottom.y, edges[1].bottom.y), grid.rows); row < past_row; ++row) {
      const double bottom = row + inset;
      const double top = row + 1 - inset;
      double low = unlimited<double>;
      double high = -low;
      for (const RisingEdge& edge : edges) {
        if (edge.top < bottom || edge.bottom.y > top) continue;
        low = lesser(low, lesser(edge.x_at(bottom), edge.x_at(top)));
        high = greater(high, greater(edge.x_at(bottom), edge.x_at(top)));
      }
      const int first = first_touched(low, grid.columns);
      const int count = past_touched(high, grid.columns) - first;
      if (count > 0) visit(Cell{first, row}, static_cast<std::size_t>(count));
    }
  });
}

}  // namespace detail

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
  for_each_seen_run(polygon, grid, rule, [&](Cell first, std::size_t count) {
    std::fill_n(&cells[offset_of(first, stride)], count, value);
  });
  return Status::ok;
}

}  // namespace sightline
