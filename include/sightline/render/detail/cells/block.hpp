#pragma once

#include <sightline/geometry/detail/grids.hpp>

#include <cstdint>

namespace sightline::detail {

/// Cells are handled in tiles of 8 x 8, and a row of tiles is a band. A tile is one word. Its first row is the lowest
/// byte, and the first cell of that is the lowest bit. Tiles are small so that few hold two stretches of an outline:
/// their number then goes by its length, on a coarse grid as on a fine one.
using Word = std::uint64_t;
inline constexpr int tile_side = 8;

inline constexpr Word full_word = ~Word{0};
inline constexpr Word full_row = 0xff;
inline constexpr Word first_column = full_word / full_row;

/// For a row or a column of cells, which is not negative: its tile, and its place in that.
constexpr int tile_of(int cell) { return cell >> 3; }
constexpr int place_in_tile(int cell) { return cell & 7; }

/// Of a row of cells, those from `from` up to `past` that are in the tile that starts at `start`. There is at least
/// one.
constexpr Word bits_between(int row, int from, int past, int start) {
  return (full_row << greater(from - start, 0) & full_row >> greater(start + tile_side - past, 0))
         << tile_side * place_in_tile(row);
}

constexpr bool has_cell(Word word, Cell cell) {
  return (word >> (tile_side * place_in_tile(cell.y) + place_in_tile(cell.x)) & 1) != 0;
}

/// The tiles of one band from `from` up to `past`, which all have the same word.
struct Block {
  int band;
  int from;
  int past;
  Word word;
};

}  // namespace sightline::detail
