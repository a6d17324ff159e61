#pragma once

// The definitions for `render/rasterize.hpp`, which includes this.

#include <sightline/render/detail/cells/byte_sink.hpp>
#include <sightline/render/detail/cells/region_outline.hpp>

#include <array>

namespace sightline {
namespace detail {

template <typename T>
Status validate_raster(const Grid<T>& grid, std::span<std::uint8_t> cells, std::size_t stride) {
  if (const Status status = validate(grid); status != Status::ok) return status;
  return holds_rows(cells.size(), stride, {grid.columns, grid.rows}) ? Status::ok : Status::wrong_buffer_size;
}

template <typename T, typename Shape>
void fill_raster(const Shape& shape, const Grid<T>& grid, std::uint8_t* cells, std::size_t stride, std::uint8_t value,
                 CellRule rule) {
  constexpr int tile_count = 1056;
  std::array<ScanTile, tile_count> tiles{};
  std::array<std::uint64_t, ScanMemory::drawn_size(tile_count)> drawn{};
  const Scanner<T> scanner(grid, {tiles.data(), drawn.data(), tile_count});
  ByteSink sink(cells, {grid.columns, grid.rows}, stride, value);
  scanner.cells(shape, rule, BlockSink::to(sink));
}

}  // namespace detail

template <typename T>
Status rasterize(const VisibilityPolygon<T>& polygon, const Grid<T>& grid, std::span<std::uint8_t> cells,
                 std::size_t stride, std::uint8_t value, CellRule rule) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate_raster(grid, cells, stride));
  if (status == Status::ok) fill_raster(PolygonOutline<T>{polygon}, grid, cells.data(), stride, value, rule);
  return status;
}

template <typename T>
Status rasterize(const VisibleRegion<T>& region, const Grid<T>& grid, std::span<std::uint8_t> cells, std::size_t stride,
                 std::uint8_t value, CellRule rule) {
  using namespace detail;
  const Status status = first_error(region.status(), validate_raster(grid, cells, stride));
  if (status == Status::ok)
    visit_outline(region, [&](const auto& shape) { fill_raster(shape, grid, cells.data(), stride, value, rule); });
  return status;
}

SIGHTLINE_DETAIL_COMPILED(Status rasterize<float>(const VisibleRegion<float>&, const Grid<float>&,
                                                  std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));
SIGHTLINE_DETAIL_COMPILED(Status rasterize<double>(const VisibleRegion<double>&, const Grid<double>&,
                                                   std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));
SIGHTLINE_DETAIL_COMPILED(Status rasterize<float>(const VisibilityPolygon<float>&, const Grid<float>&,
                                                  std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));
SIGHTLINE_DETAIL_COMPILED(Status rasterize<double>(const VisibilityPolygon<double>&, const Grid<double>&,
                                                   std::span<std::uint8_t>, std::size_t, std::uint8_t, CellRule));

}  // namespace sightline
