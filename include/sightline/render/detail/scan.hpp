#pragma once

#include <sightline/geometry/detail/grids.hpp>
#include <sightline/render/detail/cell_window.hpp>
#include <sightline/render/light_vertex.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/region.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <span>

// Scan conversion: which cells of a grid a polygon sees. Places are in cells, from the grid's origin.

namespace sightline::detail {

/// Calls `visit(first cell, count)` for the cells of each row that a triangle touches.
template <typename Visit>
void for_each_touched_run(const std::array<Real2, 3>& triangle, Cell size, double inset, const Visit& visit) {
  const auto [a, b, c] = triangle;
  const std::array<RisingEdge, 3> edges{{{a, b}, {b, c}, {a, c}}};
  const int past_row = past_touched(greater(edges[0].top.y, edges[1].top.y), inset, size.y);
  for (int row = first_touched(lesser(edges[0].bottom.y, edges[1].bottom.y), inset, size.y); row < past_row; ++row) {
    double low = unlimited<double>;
    double high = -low;
    for (const RisingEdge& edge : edges) {
      if (edge.top.y < row + inset || edge.bottom.y > row + 1 - inset) continue;
      const Real2 span = edge.span_in(row, row + 1, inset);
      low = lesser(low, span.x);
      high = greater(high, span.y);
    }
    const int first = first_touched(low, inset, size.x);
    const int past = past_touched(high, inset, size.x);
    if (first < past) visit(Cell{first, row}, static_cast<std::size_t>(past - first));
  }
}

/// Both edges at a vertex must find it on the same side of a row's centres. Under -ffast-math, inlined copies may not.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE Real2 place_in(const Grid<T>& grid, Vec2<T> point) {
  return (Real2(point) - grid.origin) / static_cast<double>(grid.cell_size);
}

/// Calls `visit(first cell, count)` for runs of seen cells along rows.
///
/// The rounded outline decides the centres that are well clear of it, and `contains` the rest. A cell is overlapped if
/// its centre is seen, or if the outline gets further into it than rounding can account for.
template <typename T, typename Visit>
void for_each_seen_run(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, bool with_overlaps,
                       const Visit& visit) {
  const auto cell_size = static_cast<double>(grid.cell_size);
  const double rounding = (rounding_of(polygon) +
                           unfused(2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(grid.origin))) /
                          cell_size;
  const double margin = unfused(2 * rounding) + 1e-6;
  const double overlap_inset = clamped(rounding, 1e-9, 0.25);
  const Aabb<T> box = polygon.bounding_box();
  const Real2 lower = place_in(grid, box.lower);
  const Real2 upper = place_in(grid, box.upper);
  // The range's arc bulges past its chords, which span an eighth of a turn at most.
  const double radius = lesser(finite_reach(polygon.view().range) / cell_size, taxicab(upper - lower));
  const double arc_margin = margin + unfused(radius * lesser(static_cast<double>(polygon.view().arc_tolerance), 0.08));

  const Vec2<T> origin = polygon.origin();
  const auto outline = polygon.empty() ? std::span(&origin, 1) : polygon.vertices();
  const std::size_t last = outline.size() - 1;
  const auto has_area = [&](std::size_t edge) {
    return cross(Real2(outline[edge]) - origin, Real2(outline[edge < last ? edge + 1 : 0]) - origin) > 0;
  };
  const auto draw_outline = [&](CellWindow& window) {
    Real2 to = place_in(grid, outline[0]);
    for (std::size_t i = outline.size(); i-- > 0;) {
      const Real2 from = place_in(grid, outline[i]);
      const bool is_arc = !polygon.empty() && polygon.edges()[i].kind == EdgeKind::range;
      window.draw(from, to, is_arc ? arc_margin : margin);
      // One lit ray between dark ones overlaps nothing.
      if (with_overlaps && (has_area(i) || has_area(i > 0 ? i - 1 : last) || has_area(i < last ? i + 1 : 0)))
        window.overlap(from, to, overlap_inset);
      to = from;
    }
  };
  const auto sees = [&](Cell cell) { return polygon.contains(center_of(grid, cell)); };
  const Cell first{first_touched(lower.x, -arc_margin, grid.columns), first_touched(lower.y, -arc_margin, grid.rows)};
  const Cell past{past_touched(upper.x, -arc_margin, grid.columns), past_touched(upper.y, -arc_margin, grid.rows)};
  for (int y = first.y; y < past.y; y += CellWindow::height) {
    CellWindow window({first.x, y}, past);
    do {
      draw_outline(window);
    } while (window.read_and_slide(sees, visit));
  }
}

/// The same for the cells that triangles get further into than rounding can account for. Runs may overlap. `corner(i)`
/// is a position.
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
    for_each_touched_run(triangle, {grid.columns, grid.rows}, clamped(rounding, 1e-9, 0.25), visit);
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
