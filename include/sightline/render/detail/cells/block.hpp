#pragma once

#include <sightline/geometry/detail/grids.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// Cells are handled in square tiles. A row of a tile is one word, with its first cell in the lowest bit, and a row of
/// tiles is a band.
using Word = std::uint64_t;
inline constexpr int tile_side = 64;
using Tile = std::array<Word, tile_side>;

inline constexpr Word full_word = ~Word{0};

/// For a row or a column of cells, which is not negative: its tile, and its place in that.
constexpr int tile_of(int cell) { return cell >> 6; }
constexpr std::size_t place_in_tile(int cell) { return static_cast<std::size_t>(cell) % tile_side; }

/// The cells of a word from `from` up to `past`, where the word starts at `start`. They share at least one cell.
constexpr Word bits_between(int from, int past, int start) {
  return full_word << greater(from - start, 0) & full_word >> greater(start + tile_side - past, 0);
}

/// Some rows of the tiles of one band, from `from` up to `past`, which all have the same words. If there are several
/// tiles, each word is empty or full.
struct Block {
  int band = 0;
  int from = 0;
  int past = 0;
  const Tile* words = nullptr;
  std::size_t first_row = 0;
  std::size_t past_row = tile_side;

  /// Calls `visit(from, past)` for each run of cells in one row.
  template <typename Visit>
  void for_each_run(std::size_t row, const Visit& visit) const {
    Word word = (*words)[row];
    if (word == full_word) return visit(from * tile_side, past * tile_side);
    while (word != 0) {
      const int first = std::countr_zero(word);
      // The carry clears the run, and sets the bit after it.
      const Word carried = word + (Word{1} << first);
      visit(from * tile_side + first, from * tile_side + std::countr_zero(carried));
      word &= carried;
    }
  }
};

/// Writes `value` for the cells of a block, into rows that start `stride` apart.
template <typename Byte>
void fill_bytes(const Block block, Byte* cells, std::size_t stride, Byte value) {
  for (std::size_t row = block.first_row; row < block.past_row; ++row) {
    const std::size_t start = offset_of({0, block.band * tile_side}, stride) + row * stride;
    block.for_each_run(row, [&](int from, int past) { std::fill(cells + start + from, cells + start + past, value); });
  }
}

}  // namespace sightline::detail
