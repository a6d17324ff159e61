#pragma once

#include <sightline/render/cell_rule.hpp>
#include <sightline/render/detail/cells/scan_window.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

namespace sightline::detail {

/// How far from an edge a centre may be and yet on its other side, in cells.
struct Margins {
  double line = 0;
  double arc = 0;  ///< It is no less.
};

/// Draws outlines that are given in world units into a window. With `Touches`, it marks the cells that they touch.
template <bool Touches>
class OutlinePen {
 public:
  static constexpr bool touches = Touches;

  /// With `Touches`, the margins are the inset.
  OutlinePen(const ScanWindow& window, Real2 origin, double cells_per_unit, Margins margins, bool is_one_of_many)
      : window_(window), origin_(origin), scale_(cells_per_unit), margins_(margins), is_one_of_many_(is_one_of_many) {}

  Real2 place_of(Real2 point) const { return (point - origin_) * scale_; }

  /// These two take places.
  void line(Real2 from, Real2 to) { edge<RisingLine>(from, to, margins_.line); }
  void arc(Real2 from, Real2 to, Real2 center, double radius) {
    edge<RisingArc>(from, to, margins_.arc, center, unfused(radius * scale_));
  }

  template <typename Points>
  void ring(const Points& points) {
    const Real2 first = place_of(points[0]);
    Real2 to = first;
    for (std::size_t i = std::size(points); i-- > 0;) {
      const Real2 from = i == 0 ? first : place_of(points[i]);
      line(from, to);
      to = from;
    }
  }

 private:
  template <typename Edge, typename... Rest>
  void edge(Real2 from, Real2 to, double margin, Rest... rest) {
    const Pair rise = Pair::all(to.y - from.y);
    const Pair a = Pair::of(from);
    const Pair b = Pair::of(to);
    const Real2 low = (if_above(rise, Pair::all(0), a) + unless_above(rise, Pair::all(0), b)).real();
    const Real2 high = (if_above(rise, Pair::all(0), b) + unless_above(rise, Pair::all(0), a)).real();
    if ((Touches || is_one_of_many_) && !window_.is_near(low.y, high.y, margin)) return;
    const Edge rising(low, high, margin, rest...);
    if constexpr (Touches) {
      window_.touch(rising, margin);
    } else {
      window_.draw(rising, margin);
    }
  }

  ScanWindow window_;
  Real2 origin_;
  double scale_;
  Margins margins_;
  bool is_one_of_many_;  ///< The shape takes several windows, so most of its edges miss this one.
};

/// Turns shapes into the cells of one grid.
template <typename T>
class Scanner {
 public:
  Scanner(const Grid<T>& grid, const ScanMemory& memory)
      : grid_(grid), memory_(memory), scale_(1 / static_cast<double>(grid.cell_size)) {}

  /// Gives a sink the cells that are in a shape by a rule, and perhaps some that it has already.
  template <typename Shape>
  void cells(const Shape& shape, CellRule rule, const BlockSink& sink) const {
    centers(shape, sink);
    if (rule != CellRule::any_overlap) return;
    touched(shape, sink);
    // A shadow that is too thin to have an outline may still cover the centre of a cell.
    if constexpr (requires { shape.as_rings(); }) centers(shape.as_rings(), sink);
  }

  /// The cells whose centres are in it. The rounded outline decides those that are well clear of it, and `contains` the
  /// rest. The shape's `rounding` is four steps of half a unit in the last place. A vertex takes one and a centre two,
  /// in x and in y, and an arc may stray by one more. That is under six, and the margin is eight. A line is
  /// measured in x and in y apart, so for a `float`, whose outline has no other error to speak of, four is enough.
  template <typename Shape>
  SIGHTLINE_DETAIL_NOINLINE void centers(const Shape& shape, const BlockSink& sink) const {
    const auto settle = [&](Cell corner, Word& marks) {
      for (Word rest = marks; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        const Cell cell = corner + Cell{place_in_tile(bit), tile_of(bit)};
        marks ^= Word{!sink.has(cell) && !shape.contains(center_of(grid_, cell))} << bit;
      }
    };
    const double rounding = rounding_in_cells(shape);
    run<false>(shape, {unfused((is_float<T> ? 1 : 2) * rounding) + 1e-6, unfused(2 * rounding) + 1e-6},
               Settle::to(settle), sink);
  }

  /// The same for the cells that its outline gets further into than rounding can account for.
  template <typename Shape>
  SIGHTLINE_DETAIL_NOINLINE void touched(const Shape& shape, const BlockSink& sink) const {
    const double inset = clamped(rounding_in_cells(shape), 1e-9, 0.25);
    run<true>(shape, {inset, inset}, Settle::to(keep_marks), sink);
  }

 private:
  template <typename Shape>
  double rounding_in_cells(const Shape& shape) const {
    return unfused((shape.rounding() + unfused(0x1p-51 * taxicab(grid_.origin))) * scale_);
  }

  template <bool Touches, typename Shape>
  void run(const Shape& shape, Margins margins, Settle settle, const BlockSink& sink) const {
    const auto box = shape.box();
    const Real2 lower = (Real2(box.lower) - grid_.origin) * scale_;
    const Real2 upper = (Real2(box.upper) - grid_.origin) * scale_;
    const double inset = Touches ? 0 : 0.5 - margins.arc;
    const auto draw = [&](const ScanWindow& window) {
      OutlinePen<Touches> pen(window, grid_.origin, scale_, margins, upper.y - lower.y > 256);
      trace(shape, pen);
    };
    scan(memory_, {first_touched(lower.x, inset, grid_.columns), first_touched(lower.y, inset, grid_.rows)},
         {past_touched(upper.x, inset, grid_.columns), past_touched(upper.y, inset, grid_.rows)}, draw, settle, sink);
  }

  template <typename Shape, typename Pen>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT static void trace(const Shape& shape, Pen pen) {
    shape.trace(pen);
  }

  Grid<T> grid_;
  ScanMemory memory_;
  double scale_;
};

}  // namespace sightline::detail
