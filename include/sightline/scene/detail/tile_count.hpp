#pragma once

#include <sightline/geometry/detail/grids.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// A change to a tile lifts and lays whole walls, so their length must not grow with the map.
inline constexpr int longest_tile_run = 64;

/// One side of a cell, by the layers of that cell and of the cell beyond.
struct TileFace {
  std::uint32_t own;
  std::uint32_t beyond;

  /// Zero if there is no face.
  std::uint32_t layers() const { return own & (0 - std::uint32_t{own != beyond}); }

  /// 1 if it is one wall with the same side of the next cell along it, and else 0. As numbers, rows count in parallel.
  std::uint32_t joins(TileFace next, std::uint32_t shares_its_block) const {
    return std::uint32_t{layers() == next.layers()} & shares_its_block;
  }
};

/// How many walls a `TileMap` of these cells has, or some number above `most`. It takes no memory, and reads no further
/// than it must, so a map past the limit is refused quickly.
inline std::size_t count_tile_walls(std::span<const std::uint32_t> cells, std::size_t columns, std::size_t most) {
  constexpr auto block = static_cast<std::size_t>(longest_tile_run);
  const std::size_t rows = cells.size() / columns;
  // One block of a row, between its two neighbours. All that is off the map is empty.
  using Strip = std::array<std::uint32_t, block + 2>;
  const auto strip_at = [&](std::size_t row, std::size_t first) {
    Strip strip{};
    const std::size_t from = first == 0 ? 0 : first - 1;
    if (row < rows)
      std::copy_n(&cells[row * columns + from], lesser(first + block + 1, columns) - from, &strip[from + 1 - first]);
    return strip;
  };

  std::size_t count = 0;
  for (std::size_t row = 0; row < rows && count <= most; ++row) {
    for (std::size_t first = 0; first < columns; first += block) {
      const Strip here = strip_at(row, first);
      const Strip below = strip_at(row - 1, first);
      const Strip above = strip_at(row + 1, first);
      const std::uint32_t follows_a_row{row % block != 0};
      std::uint32_t starts = 0;
      for (std::uint32_t x = 1; x <= block; ++x) {
        const auto starts_a_wall = [&](std::uint32_t beyond, TileFace before, std::uint32_t shares_its_block) {
          const TileFace face{here[x], beyond};
          return std::uint32_t{face.layers() != 0} & ~face.joins(before, shares_its_block);
        };
        starts += starts_a_wall(below[x], {here[x - 1], below[x - 1]}, std::uint32_t{x > 1}) +
                  starts_a_wall(above[x], {here[x - 1], above[x - 1]}, std::uint32_t{x > 1}) +
                  starts_a_wall(here[x - 1], {below[x], below[x - 1]}, follows_a_row) +
                  starts_a_wall(here[x + 1], {below[x], below[x + 1]}, follows_a_row);
      }
      count += starts;
    }
  }
  return count;
}

}  // namespace sightline::detail
