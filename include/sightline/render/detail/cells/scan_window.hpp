#pragma once

#include <sightline/geometry/detail/pair.hpp>
#include <sightline/render/detail/cells/block_sink.hpp>
#include <sightline/render/detail/cells/rising_edge.hpp>
#include <sightline/visibility/detail/jobs.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace sightline::detail {

/// What has been drawn into one tile of a window.
struct ScanTile {
  Word flips = 0;  ///< Each crossing has flipped the rest of its row.
  Word marks = 0;  ///< The cells that the flips do not decide.
};

/// The tiles of a window. They are blank between scans.
struct ScanMemory {
  ScanTile* tiles = nullptr;
  std::uint64_t* drawn = nullptr;  ///< A bit for each tile.
  int count = 0;

  static constexpr std::size_t drawn_size(int count) { return static_cast<std::size_t>(count) / 64 + 1; }
};

/// Takes the first cell of a tile and the marked ones, and leaves those that are inside.
using Settle = Callback<Cell, Word&>;
inline constexpr auto keep_marks = [](Cell /*corner*/, Word& /*marks*/) {};

/// Scan conversion of a box of cells. A centre is inside an outline if an odd number of edges pass on its left, so each
/// edge flips the rest of each row that it crosses. It does so in one tile, and `read` carries that on along the row:
///
///     tile        0        1        2
///     flips    ...#####  (blank)  ..######
///     cells    ...#####  #######  ##......
///
/// So the tiles that no edge passes through are never written or read.
class ScanWindow {
 public:
  /// There is memory for the tiles from `first` to `past`, with the column of `past` included.
  ScanWindow(const ScanMemory& memory, Cell first, Cell past)
      : memory_(memory),
        first_(first),
        past_(past),
        width_(tile_of(past.x) - tile_of(first.x) + 1),
        start_(tile_of(first.y) * width_ + tile_of(first.x)),
        lowest_(Pair::all(first.y)),
        highest_(Pair::all(past.y)) {}

  Cell past() const { return past_; }

  /// Whether anything from one height to another is within `margin` of its rows.
  bool is_near(double low, double high, double margin) const {
    return high >= first_.y - margin && low <= past_.y + margin;
  }

  /// From a column of the window on, or from `past`.
  void flip(int row, int column) {
    tile_to_draw(row, column).flips ^= (full_row << place_in_tile(column) & full_row) << tile_side * place_in_tile(row);
  }

  /// Draws an edge of an outline, and marks the centres that are within `margin` of it.
  template <typename Edge>
  void draw(const Edge& edge, double margin) {
    // Both edges at a vertex round it alike, so it is on the same side of a row for both.
    const Pair ends = lowest(highest(Pair::of(edge.bottom.y, edge.top.y), lowest_), highest_) + Pair::all(0.5);
    const int first_row = static_cast<int>(ends.first());
    const int past_row = static_cast<int>(ends.second());
    const unsigned clear =
        above(Pair::all(0.5 - margin), absolute(ends - Pair::of(first_row, past_row) - Pair::all(0.5)));
    const double least_x = first_.x;
    const double most_x = past_.x;
    double y = first_row + 0.5;
    for (int row = first_row; row < past_row; ++row, ++y) {
      const double x = edge.x_at(y);
      const double within = clamped(x, least_x, most_x);
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and a near tie is marked
      const int column = static_cast<int>(within + 0.5);
      if (edge.is_close(x, 0.5 - std::abs(within - column))) [[unlikely]] {
        mark_row(edge, row, 0.5 - margin);
      }
      flip(row, column);
    }
    if (clear != 3) [[unlikely]] {
      if ((clear & 1) == 0) mark_rows(edge, 0.5 - margin, first_.y, first_row);
      if ((clear & 2) == 0) mark_rows(edge, 0.5 - margin, past_row, past_.y);
    }
  }

  /// Marks the cells that an edge touches.
  template <typename Edge>
  void touch(const Edge& edge, double inset) {
    mark_rows(edge, inset, first_.y, past_.y);
  }

  /// Gives a sink the cells inside what was drawn, and leaves the memory blank. Whether a block is empty is a coin
  /// toss, so it is written in any case, and then counted or not.
  SIGHTLINE_DETAIL_NOINLINE void read(Settle settle, const BlockSink& sink) const {
    std::array<Block, 256> blocks;  // NOLINT(cppcoreguidelines-pro-type-member-init): each is written before it is read
    Block* next = blocks.data();
    // An outline that is not closed must not lead past the grid.
    const Word last_inside = ((Word{1} << place_in_tile(past_.x)) - 1) * first_column;
    int band = tile_of(first_.y);
    int past_band = width_;
    int reached = 0;
    Word carried = 0;
    std::uint64_t* const last = memory_.drawn + index_of(past_.y - 1, past_.x) / 64 + 1;
    const auto has_any = [](std::uint64_t bits) { return bits != 0; };
    for (std::uint64_t* bits = memory_.drawn; (bits = std::find_if(bits, last, has_any)) != last; ++bits) {
      if (next > &blocks[blocks.size() - 128]) sink.add({blocks.data(), std::exchange(next, blocks.data())});
      const int first = 64 * static_cast<int>(bits - memory_.drawn);
      for (std::uint64_t drawn = std::exchange(*bits, 0); drawn != 0; drawn &= drawn - 1) {
        const int index = first + std::countr_zero(drawn);
        for (; index >= past_band; past_band += width_) ++band, carried = 0;
        const int column = tile_of(past_.x) + 1 - (past_band - index);
        *next = {band, reached, column, carried};
        next += unsigned{carried != 0} & unsigned{reached < column};
        reached = column + 1;
        ScanTile tile = std::exchange(memory_.tiles[index], {});
        Word word = (tile.flips ^ carried) & (reached > tile_of(past_.x) ? last_inside : full_word);
        carried = (word >> (tile_side - 1) & first_column) * full_row;
        word &= ~tile.marks;
        if (tile.marks != 0) settle(Cell{column, band} * tile_side, tile.marks);
        *next = {band, column, reached, word | tile.marks};
        next += unsigned{next->word != 0};
      }
    }
    sink.add({blocks.data(), next});
  }

 private:
  int index_of(int row, int column) const { return tile_of(row) * width_ + tile_of(column) - start_; }

  ScanTile& tile_to_draw(int row, int column) const {
    const auto index = static_cast<unsigned>(index_of(row, column));
    memory_.drawn[index / 64] |= std::uint64_t{1} << index % 64;
    return memory_.tiles[index];
  }

  template <typename Edge>
  SIGHTLINE_DETAIL_NOINLINE void mark_rows(const Edge& edge, double inset, int first, int past) {
    past = past_touched(edge.top.y, inset, past);
    for (int row = greater(first_touched(edge.bottom.y, inset, past), first); row < past; ++row)
      mark_row(edge, row, inset);
  }

  template <typename Edge>
  SIGHTLINE_DETAIL_NOINLINE void mark_row(const Edge& edge, int row, double inset) {
    const auto [low, high] = span_in(edge, row, inset);
    const int past = past_touched(high, inset, past_.x);
    for (int from = greater(first_touched(low, inset, past), first_.x); from < past;) {
      const int start = tile_of(from) * tile_side;
      tile_to_draw(row, from).marks |= bits_between(row, from, past, start);
      from = start + tile_side;
    }
  }

  ScanMemory memory_;
  Cell first_;
  Cell past_;
  int width_;
  int start_;
  Pair lowest_;
  Pair highest_;
};

/// Scans the cells from `first` up to `past`, in windows as large as the memory allows: from left to right, and then
/// from the first row up. `draw(window)` draws closed outlines. For the rest, see `ScanWindow::read`.
template <typename Draw>
void scan(const ScanMemory& memory, Cell first, Cell past, const Draw& draw, Settle settle, const BlockSink& sink) {
  const int width = tile_of(past.x) - tile_of(first.x) + 1;
  const bool is_wide = width > memory.count;
  const int bands = is_wide ? 1 : memory.count / greater(width, 1);
  for (Cell corner = first; corner.y < past.y && corner.x < past.x;) {
    const Cell end{is_wide ? lesser((tile_of(corner.x) + memory.count - 1) * tile_side, past.x) : past.x,
                   lesser((tile_of(corner.y) + bands) * tile_side, past.y)};
    ScanWindow window(memory, corner, end);
    draw(window);
    window.read(settle, sink);
    corner = end.x < past.x ? Cell{end.x, corner.y} : Cell{first.x, end.y};
  }
}

}  // namespace sightline::detail
