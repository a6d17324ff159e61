#pragma once

// The definitions for `render/rasterize.hpp`, which includes this.

#include <sightline/render/detail/cells/outlines.hpp>

#include <array>

namespace sightline {

template <typename T>
Status rasterize(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, std::span<std::uint8_t> cells,
                 std::size_t stride, std::uint8_t value, CellRule rule) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate(grid));
  if (status != Status::ok) return status;
  if (!holds_rows(cells.size(), stride, {grid.columns, grid.rows})) return Status::wrong_buffer_size;
  constexpr int tile_count = 17;
  std::array<ScanTile, tile_count> tiles{};
  std::array<Drawn, tile_count> drawn{};
  const Scanner<T> scanner(grid, {tiles.data(), drawn.data(), tile_count});
  const PolygonOutline<T> outline{polygon};
  const auto fill = [&](const Block& block) { fill_bytes(block, cells.data(), stride, value); };
  scanner.centers(outline, [](Cell /*cell*/) { return false; }, fill);
  if (rule == CellRule::any_overlap) scanner.touched(outline, fill);
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(Status rasterize<float>(const VisibilityPolygon<float>&, const Grid<float>&,
                                                  std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));
SIGHTLINE_DETAIL_COMPILED(Status rasterize<double>(const VisibilityPolygon<double>&, const Grid<double>&,
                                                   std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));

}  // namespace sightline
