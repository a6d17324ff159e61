#pragma once

#include <sightline/render/detail/cells/cell_tiles.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

// The ways to read a set of cells, which all go by its runs.

namespace sightline::detail {

/// Calls `visit(row, from, past)` for each run within a box, in the order of rows and then of columns. No two touch.
template <typename Visit>
void for_each_run(const CellTiles& tiles, Cell first, Cell past, const Visit& visit) {
  first = {greater(first.x, 0), greater(first.y, 0)};
  for (int row = first.y; row < lesser(past.y, tiles.band_count() * tile_side);) {
    const int band = tile_of(row);
    const int past_band = lesser((band + 1) * tile_side, past.y);
    const auto onsets = tiles.onsets(band, first.x == 0 ? -1 : tile_of(first.x));
    for (row = onsets.empty() ? past_band : row; row < past_band; ++row) {
      int from = 0;
      Word is_in_run = 0;
      const auto switch_at = [&](int column) {
        if (is_in_run != 0 && greater(from, first.x) < lesser(column, past.x))
          visit(row, greater(from, first.x), lesser(column, past.x));
        from = column;
        is_in_run ^= 1;
      };
      for (const CellTiles::Onset& onset : onsets) {
        if (onset.from * tile_side >= past.x) break;
        const Word bits = onset.word >> tile_side * place_in_tile(row) & full_row;
        // A row that is neither full nor empty has ends in every tile, and is not of the last onset.
        for (int column = onset.from;
             bits != is_in_run * full_row && (column == onset.from || column < (&onset)[1].from); ++column) {
          for (Word ends = (bits ^ (bits << 1 | is_in_run)) & full_row; ends != 0; ends &= ends - 1)
            switch_at(column * tile_side + std::countr_zero(ends));
        }
      }
      if (is_in_run != 0) switch_at(past.x);
    }
  }
}

template <typename Visit>
void for_each_run(const CellTiles& tiles, const Visit& visit) {
  for_each_run(tiles, {0, 0}, Cell(limits::grid_side), visit);
}

/// Calls `visit(first cell, past cell)` for rectangles that cover the set once. A run goes on with the rectangle below
/// it if that has the same ends, and has kept its place in a small table.
template <typename Visit>
void for_each_rectangle(const CellTiles& tiles, const Visit& visit) {
  struct Rectangle {
    Cell first{0, 0};
    Cell past{0, 0};
  };
  std::array<Rectangle, 251> open{};
  const auto close = [&](const Rectangle& rectangle) {
    if (rectangle.past.x > 0) visit(rectangle.first, rectangle.past);
  };
  for_each_run(tiles, [&](int row, int from, int past) {
    Rectangle& own = open[static_cast<std::size_t>(from) % open.size()];
    if (own.first.x != from || own.past != Cell{past, row}) close(own), own.first = {from, row};
    own.past = {past, row + 1};
  });
  for (const Rectangle& rectangle : open) close(rectangle);
}

/// Gives each of a row of texels its share of the set, from 0 to 255. They start at a cell, and have `side` cells each
/// way.
inline void write_shares(const CellTiles& tiles, Cell first, int side, std::span<std::uint8_t> texels) {
  constexpr std::size_t most = 512;
  const std::int64_t area = std::int64_t{side} * side;
  for (std::size_t done = 0; done < texels.size(); done += most, first.x += static_cast<int>(most) * side) {
    const std::size_t count = lesser(texels.size() - done, most);
    // How many more cells each texel has than the one before. Each end of a run changes that for two texels.
    std::array<std::int64_t, most + 2> steps{};
    const auto step_at = [&](int column, std::int64_t sign) {
      const auto texel = static_cast<std::size_t>((column - first.x) / side);
      const int before = (column - first.x) % side;
      steps[texel] += sign * (side - before);
      steps[texel + 1] += sign * before;
    };
    for_each_run(tiles, first, first + Cell{static_cast<int>(count) * side, side},
                 [&](int /*row*/, int from, int past) { step_at(from, 1), step_at(past, -1); });
    std::int64_t cells = 0;
    std::uint8_t share = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (steps[i] != 0) share = static_cast<std::uint8_t>((255 * (cells += steps[i]) + area / 2) / area);
      texels[done + i] = share;
    }
  }
}

}  // namespace sightline::detail
