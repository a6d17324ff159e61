#pragma once

#include <sightline/geometry/detail/grids.hpp>
#include <sightline/render/fan.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/region.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

// Scan conversion: which cells of a grid a polygon sees. Places are in cells, from the grid's origin.

namespace sightline::detail {

/// A side of a triangle, from its lower end up.
struct RisingEdge {
  Real2 bottom;
  double top;
  double slope;

  RisingEdge(Real2 a, Real2 b)
      : bottom(a.y < b.y ? a : b), top(greater(a.y, b.y)), slope(a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y)) {}

  double x_at(double y) const { return bottom.x + unfused((clamped(y, bottom.y, top) - bottom.y) * slope); }
};

/// Calls `visit(row, first column, past the last)` for the cells that a triangle touches once they are shrunk by
/// `inset` on all sides. An inset below zero grows them.
template <typename Visit>
void for_each_touched_row(const std::array<Real2, 3>& triangle, Cell size, double inset, const Visit& visit) {
  const auto first_touched = [&](double low, int count) {
    const double place = clamped(low + inset - 1, -0.5, 1.0 * count);
    return static_cast<int>(place) + int{static_cast<int>(place) < place};
  };
  const auto past_touched = [&](double high, int count) {
    return static_cast<int>(clamped(high - inset + 1, 0.0, 1.0 * count));
  };
  const auto [a, b, c] = triangle;
  const std::array<RisingEdge, 3> edges{{{a, b}, {b, c}, {a, c}}};
  const int past_row = past_touched(greater(edges[0].top, edges[1].top), size.y);
  for (int row = first_touched(lesser(edges[0].bottom.y, edges[1].bottom.y), size.y); row < past_row; ++row) {
    const double bottom = row + inset;
    const double top = row + 1 - inset;
    double low = unlimited<double>;
    double high = -low;
    for (const RisingEdge& edge : edges) {
      if (edge.top < bottom || edge.bottom.y > top) continue;
      low = lesser(low, lesser(edge.x_at(bottom), edge.x_at(top)));
      high = greater(high, greater(edge.x_at(bottom), edge.x_at(top)));
    }
    const int first = first_touched(low, size.x);
    const int past = past_touched(high, size.x);
    if (first < past) visit(row, first, past);
  }
}

/// Whether a square of half side `margin` about a point is inside a counter-clockwise triangle.
inline bool is_well_inside(const std::array<Real2, 3>& triangle, Real2 point, double margin) {
  const auto clears = [&](Real2 from, Real2 to) {
    return cross(to - from, point - from) > margin * taxicab(to - from);
  };
  return clears(triangle[0], triangle[1]) && clears(triangle[1], triangle[2]) && clears(triangle[2], triangle[0]);
}

/// Calls `visit(first cell, count)` for runs of seen cells along rows. Runs may overlap.
///
/// The rounded outline decides the centres that are well clear of it, and `contains` the rest. A cell is overlapped if
/// its centre is seen, or if the outline gets further into it than rounding can account for.
template <typename T, typename Visit>
void for_each_seen_run(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, bool with_overlaps,
                       const Visit& visit) {
  const auto cell_size = static_cast<double>(grid.cell_size);
  const Cell size{grid.columns, grid.rows};
  const double rounding = (rounding_of(polygon) +
                           unfused(2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(grid.origin))) /
                          cell_size;
  const double margin = unfused(2 * rounding) + 1e-6;
  const auto visit_run = [&](int row, int first, int past) {
    if (first < past) visit(Cell{first, row}, static_cast<std::size_t>(past - first));
  };
  const auto visit_centers = [&](const std::array<Real2, 3>& inner, const std::array<Real2, 3>& outer) {
    for_each_touched_row(outer, size, 0.5 - margin, [&](int row, int first, int past) {
      const auto is_unsure = [&](int column) { return !is_well_inside(inner, {column + 0.5, row + 0.5}, margin); };
      const auto settle = [&](int column) {
        if (polygon.contains(center_of(grid, {column, row}))) visit_run(row, column, column + 1);
      };
      while (first < past && is_unsure(first)) settle(first++);
      while (first + 1 < past && is_unsure(past - 1)) settle(--past);
      visit_run(row, first, past);
    });
  };

  const auto place = [&](Vec2<T> point) { return (Real2(point) - grid.origin) / cell_size; };
  const Real2 apex = place(polygon.origin());
  if (polygon.empty()) return visit_centers({apex, apex, apex}, {apex, apex, apex});
  // The range's arc bulges past its chords, which span an eighth of a turn at most.
  const double bulge = 1 / (1 - lesser(static_cast<double>(polygon.view().arc_tolerance), 0.08));
  const auto vertices = polygon.vertices();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const std::array<Real2, 3> triangle{apex, place(vertices[i]), place(vertices[i + 1 < vertices.size() ? i + 1 : 0])};
    const bool is_arc = polygon.edges()[i].kind == EdgeKind::range;
    visit_centers(triangle, is_arc
                                ? std::array{apex, between(apex, triangle[1], bulge), between(apex, triangle[2], bulge)}
                                : triangle);
    if (with_overlaps && cross(triangle[1] - apex, triangle[2] - apex) > 0) {
      for_each_touched_row(triangle, size, clamped(rounding, 1e-9, 0.25), visit_run);
    }
  }
}

/// The same for the cells that triangles get further into than rounding can account for. `corner(i)` is a position.
template <typename T, typename Corner, typename Visit>
void for_each_covered_run(std::span<const std::uint32_t> indices, const Corner& corner, const Grid<T>& grid,
                          const Visit& visit) {
  const auto cell_size = static_cast<double>(grid.cell_size);
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    std::array<Real2, 3> triangle;
    double size = taxicab(grid.origin);
    for (std::size_t k = 0; k < 3; ++k) {
      const Real2 position = corner(indices[i + k]);
      triangle[k] = (position - grid.origin) / cell_size;
      size = greater(size, taxicab(position));
    }
    if (cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) <= 0) continue;
    const double rounding = 2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * size / cell_size;
    for_each_touched_row(
        triangle, {grid.columns, grid.rows}, clamped(rounding, 1e-9, 0.25),
        [&](int row, int first, int past) { visit(Cell{first, row}, static_cast<std::size_t>(past - first)); });
  }
}

template <typename T, typename Visit>
void for_each_seen_run(const VisibleRegion<T>& region, const Grid<T>& grid, bool with_overlaps, const Visit& visit) {
  for_each_seen_run(RegionAccess::hull(region), grid, false, [&](Cell cell, std::size_t count) {
    for (; count > 0; --count, ++cell.x) {
      if (region.contains(center_of(grid, cell))) visit(cell, std::size_t{1});
    }
  });
  if (with_overlaps) for_each_covered_run(region.indices(), [&](Index i) { return region.vertices()[i]; }, grid, visit);
}

}  // namespace sightline::detail
