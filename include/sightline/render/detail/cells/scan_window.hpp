#pragma once

#include <sightline/geometry/detail/pair.hpp>
#include <sightline/render/detail/cells/block.hpp>
#include <sightline/render/detail/cells/rising_edge.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// What has been drawn into one tile of a window.
struct ScanTile {
  Tile flips{};  ///< Each crossing has flipped the rest of its word.
  Tile marks{};  ///< The cells that the flips do not decide.
  Word marked_rows = 0;
};

enum class Drawn : bool { no, yes };

/// The tiles of a window. They are blank between scans.
struct ScanMemory {
  ScanTile* tiles = nullptr;
  Drawn* drawn = nullptr;
  int count = 0;
};

/// Scan conversion of a box of cells. A centre is inside an outline if an odd number of edges pass on its left, so each
/// edge flips the rest of each row that it crosses. It flips one word, and `read` carries that on along the row:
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
    const int tile = index_of(row, column);
    memory_.tiles[tile].flips[place_in_tile(row)] ^= full_word << place_in_tile(column);
    memory_.drawn[tile] = Drawn::yes;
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

  /// Calls `visit(block)` for the cells inside what was drawn, and leaves the memory blank. A marked cell is inside if
  /// `settle(cell)` says so.
  template <typename Settle, typename Visit>
  void read(const Settle& settle, const Visit& visit) {
    for (int band = tile_of(first_.y); band * tile_side < past_.y; ++band) {
      const auto first_row = static_cast<std::size_t>(greater(first_.y - band * tile_side, 0));
      const auto past_row = static_cast<std::size_t>(lesser(past_.y - band * tile_side, tile_side));
      Drawn* const first = memory_.drawn + index_of(band * tile_side, first_.x);
      Drawn* const last = first + width_;
      Tile carried;  // NOLINT(cppcoreguidelines-pro-type-member-init): only these rows are read
      Tile words;    // NOLINT(cppcoreguidelines-pro-type-member-init)
      std::fill(&carried[first_row], carried.data() + past_row, 0);
      Word any_carried = 0;
      int reached = 0;
      for (Drawn* drawn = first; (drawn = std::find(drawn, last, Drawn::yes)) != last; *drawn = Drawn::no) {
        const int column = tile_of(first_.x) + static_cast<int>(drawn - first);
        if (any_carried != 0 && reached < column) visit(Block{band, reached, column, &carried, first_row, past_row});
        reached = column + 1;
        ScanTile& tile = memory_.tiles[drawn - memory_.drawn];
        // An outline that is not closed must not lead past the grid.
        const Word inside = column < tile_of(past_.x) ? full_word : (Word{1} << place_in_tile(past_.x)) - 1;
        Word any = 0;
        for (std::size_t row = first_row; row < past_row; ++row) {
          any |= words[row] = (std::exchange(tile.flips[row], 0) ^ carried[row]) & inside;
          carried[row] = 0 - (words[row] >> (tile_side - 1));
        }
        any_carried = any >> (tile_side - 1);
        if (tile.marked_rows != 0) any |= settle_marks(tile, Cell{column, band} * tile_side, settle, words);
        if (any != 0) visit(Block{band, column, reached, &words, first_row, past_row});
      }
    }
  }

 private:
  int index_of(int row, int column) const { return tile_of(row) * width_ + tile_of(column) - start_; }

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
      const int tile = index_of(row, from);
      memory_.tiles[tile].marks[place_in_tile(row)] |= bits_between(from, past, start);
      memory_.tiles[tile].marked_rows |= Word{1} << place_in_tile(row);
      memory_.drawn[tile] = Drawn::yes;
      from = start + tile_side;
    }
  }

  /// Returns the union of the words that it changes.
  template <typename Settle>
  SIGHTLINE_DETAIL_NOINLINE static Word settle_marks(ScanTile& tile, Cell corner, const Settle& settle, Tile& words) {
    Word any = 0;
    for (; tile.marked_rows != 0; tile.marked_rows &= tile.marked_rows - 1) {
      const auto row = static_cast<std::size_t>(std::countr_zero(tile.marked_rows));
      Word marks = std::exchange(tile.marks[row], 0);
      for (words[row] &= ~marks; marks != 0; marks &= marks - 1) {
        const int column = std::countr_zero(marks);
        words[row] |= Word{settle(corner + Cell{column, row})} << column;
      }
      any |= words[row];
    }
    return any;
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
template <typename Draw, typename Settle, typename Visit>
void scan(const ScanMemory& memory, Cell first, Cell past, const Draw& draw, const Settle& settle, const Visit& visit) {
  const int width = tile_of(past.x) - tile_of(first.x) + 1;
  const bool is_wide = width > memory.count;
  const int bands = is_wide ? 1 : memory.count / greater(width, 1);
  for (Cell corner = first; corner.y < past.y && corner.x < past.x;) {
    const Cell end{is_wide ? lesser((tile_of(corner.x) + memory.count - 1) * tile_side, past.x) : past.x,
                   lesser((tile_of(corner.y) + bands) * tile_side, past.y)};
    ScanWindow window(memory, corner, end);
    draw(window);
    window.read(settle, visit);
    corner = end.x < past.x ? Cell{end.x, corner.y} : Cell{first.x, end.y};
  }
}

}  // namespace sightline::detail
