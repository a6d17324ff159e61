#pragma once

#include <sightline/geometry/detail/grids.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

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
  int band = 0;
  int from = 0;
  int past = 0;
  Word word = 0;
};

/// For each row of a tile, a byte for each cell that is 0xff if it is in the set.
inline constexpr auto byte_masks = [] {
  std::array<std::array<std::uint8_t, tile_side>, 256> masks{};
  for (std::size_t row = 0; row < masks.size(); ++row) {
    for (std::size_t cell = 0; cell < tile_side; ++cell) masks[row][cell] = (row >> cell & 1) != 0 ? 0xff : 0;
  }
  return masks;
}();

/// Writes `value` for the cells of a block, into a grid of some `size` whose rows start `stride` apart.
template <typename Byte>
void fill_bytes(const Block block, Cell size, Byte* cells, std::size_t stride, Byte value) {
  const Cell first = Cell{block.from, block.band} * tile_side;
  const auto count = static_cast<std::size_t>(block.past - block.from) * tile_side;
  const bool is_within = block.past * tile_side <= size.x;
  const Word values = first_column * static_cast<std::uint8_t>(value);
  for (int y = 0, rows = lesser(size.y - first.y, tile_side); y < rows; ++y) {
    Byte* const row = cells + offset_of({first.x, first.y + y}, stride);
    const auto& mask = byte_masks[block.word >> tile_side * y & full_row];
    if (block.word == full_word) {
      std::fill_n(row, count, value);
    } else if (is_within) {
      for (std::size_t x = 0; x < count; x += tile_side) {
        Word bytes = 0;
        Word taken = 0;
        std::memcpy(&bytes, row + x, tile_side);
        std::memcpy(&taken, mask.data(), tile_side);
        bytes ^= (bytes ^ values) & taken;
        std::memcpy(row + x, &bytes, tile_side);
      }
    } else {
      for (std::size_t x = 0; x < count; ++x) {
        if (mask[x % tile_side] != 0) row[x] = value;
      }
    }
  }
}

}  // namespace sightline::detail
