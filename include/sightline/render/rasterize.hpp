#pragma once

#include <sightline/geometry/grid.hpp>
#include <sightline/render/cell_rule.hpp>
#include <sightline/visibility/region.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace sightline {

/// Writes `value` into the cells that a polygon or a region sees, and leaves the others alone. Cell (x, y) is
/// `cells[y * stride + x]`. The time follows the area seen, not the size of the grid.
template <typename T>
Status rasterize(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, std::span<std::uint8_t> cells,
                 std::size_t stride, std::uint8_t value = 255, CellRule rule = CellRule::center);
template <typename T>
Status rasterize(const VisibleRegion<T>& region, const Grid<T>& grid, std::span<std::uint8_t> cells, std::size_t stride,
                 std::uint8_t value = 255, CellRule rule = CellRule::center);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/rasterize.ipp>
#endif
