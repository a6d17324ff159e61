#pragma once

#include <sightline/geometry/grid.hpp>
#include <sightline/render/detail/rising_edge.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// A window that slides along some rows of a grid. At each stop an outline is drawn into it, edge by edge. Each row is
/// a word, with one bit for each cell.
class CellWindow {
 public:
  static constexpr int height = 64;

  /// It starts at `first`, and keeps short of `past`.
  CellWindow(Cell first, Cell past) : start_(first.x), first_(first), past_(past.x, lesser(past.y, first.y + height)) {}

  /// The true outline is within `margin` of the edge. This is not inlined, so that it rounds alike at every stop.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void draw(Real2 from, Real2 to, double margin) {
    for_each_row(from, to, 0.5 - margin, [&](const RisingEdge& edge, int row, Row& own, Bits touched) {
      own.doubtful |= touched;
      // A centre is inside if an odd number of edges pass on its left. Those of earlier stops have been counted.
      const double middle = row + 0.5;
      const int column = greater(first_touched(edge.x_at(middle), 0.5, past_.x), start_);
      if (edge.bottom.y <= middle && middle < edge.top.y && column >= first_.x) own.inside ^= from_column(column);
    });
  }

  /// Makes the cells that an edge touches count as seen.
  void overlap(Real2 from, Real2 to, double inset) {
    for_each_row(from, to, inset,
                 [](const RisingEdge& /*edge*/, int /*row*/, Row& own, Bits touched) { own.overlapped |= touched; });
  }

  /// Calls `visit(first cell, count)` for each run of seen cells. `sees(cell)` settles the centres on the outline.
  /// Then it moves on, and returns false if it has got to the end.
  template <typename Sees, typename Visit>
  bool read_and_slide(const Sees& sees, const Visit& visit) {
    for (int row = first_.y; row < past_.y; ++row) {
      Row& own = row_at(row);
      const auto first_of = [&](Bits bits) { return Cell{first_.x + std::countr_zero(bits), row}; };
      Bits seen = ((own.inside & ~own.doubtful) | own.overlapped) & ~from_column(past_.x);
      for (Bits bits = own.doubtful & ~own.overlapped; bits != 0; bits &= bits - 1)
        seen |= sees(first_of(bits)) ? lowest_bit(bits) : 0;
      for (; seen != 0; seen &= seen + lowest_bit(seen))
        visit(first_of(seen), static_cast<std::size_t>(std::countr_one(seen >> std::countr_zero(seen))));
      own = {0 - (own.inside >> (width - 1))};
    }
    return (first_.x += width) < past_.x;
  }

 private:
  using Bits = std::uint64_t;
  static constexpr int width = 64;

  struct Row {
    Bits inside = 0;
    Bits doubtful = 0;
    Bits overlapped = 0;
  };

  static Bits lowest_bit(Bits bits) { return bits & (0 - bits); }
  Bits from_column(int column) const {
    return column < first_.x + width ? ~Bits{0} << greater(column - first_.x, 0) : 0;
  }
  Row& row_at(int row) { return rows_[static_cast<std::size_t>(row - first_.y)]; }

  template <typename Visit>
  void for_each_row(Real2 from, Real2 to, double inset, const Visit& visit) {
    if (greater(from.y, to.y) < first_.y + inset || lesser(from.y, to.y) > past_.y - inset) return;
    const RisingEdge edge(from, to);
    // The cells to spare are for rounding, so that no crossing is missed by the stop that it belongs to.
    const Real2 span = edge.span_in(first_.y, past_.y, inset);
    if (span.x > first_.x + width + 1 - inset || (span.y < first_.x - 2 + inset && first_.x > start_)) return;
    const int past = past_touched(edge.top.y, inset, past_.y);
    for (int row = greater(first_touched(edge.bottom.y, inset, past_.y), first_.y); row < past; ++row) {
      const auto [low, high] = edge.span_in(row, row + 1, inset);
      visit(edge, row, row_at(row),
            from_column(first_touched(low, inset, past_.x)) & ~from_column(past_touched(high, inset, past_.x)));
    }
  }

  int start_;
  Cell first_;
  Cell past_;
  std::array<Row, height> rows_{};
};

}  // namespace sightline::detail
