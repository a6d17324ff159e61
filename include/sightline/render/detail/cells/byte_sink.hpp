#pragma once

#include <sightline/render/detail/cells/block.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace sightline::detail {

/// Writes one value for each cell into a grid of bytes.
class ByteSink {
 public:
  /// The grid has some `size`, and its rows start `stride` apart.
  ByteSink(std::uint8_t* cells, Cell size, std::size_t stride, std::uint8_t value)
      : cells_(cells), size_(size), stride_(stride), value_(value) {}

  void add(std::span<const Block> blocks) const {
    // A byte may alias any member, but not a copy.
    const ByteSink own = *this;
    for (const Block& block : blocks) own.fill(block);
  }

  void fill(const Block block) const {
    const Cell first = Cell{block.from, block.band} * tile_side;
    const auto count = static_cast<std::size_t>(block.past - block.from) * tile_side;
    const bool is_within = block.past * tile_side <= size_.x;
    const Word values = first_column * value_;
    for (int y = 0, rows = lesser(size_.y - first.y, tile_side); y < rows; ++y) {
      std::uint8_t* const row = cells_ + offset_of({first.x, first.y + y}, stride_);
      const auto& mask = masks[block.word >> tile_side * y & full_row];
      if (block.word == full_word) {
        std::fill_n(row, count, value_);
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
          if (mask[x % tile_side] != 0) row[x] = value_;
        }
      }
    }
  }

 private:
  /// For each row of a tile, a byte for each cell that is 0xff if it is in the set.
  static constexpr auto masks = [] {
    std::array<std::array<std::uint8_t, tile_side>, 256> all{};
    for (std::size_t row = 0; row < all.size(); ++row) {
      for (std::size_t cell = 0; cell < tile_side; ++cell) all[row][cell] = (row >> cell & 1) != 0 ? 0xff : 0;
    }
    return all;
  }();

  std::uint8_t* cells_;
  Cell size_;
  std::size_t stride_;
  std::uint8_t value_;
};

}  // namespace sightline::detail
