#pragma once

#include <sightline/geometry/detail/real2.hpp>

// Places are in cells, from a grid's origin. A cell is touched if it still is once it has been shrunk by `inset` on all
// sides. An inset below zero grows it.

namespace sightline::detail {

/// Of `count` rows or columns, the first that is touched from `low` up.
inline int first_touched(double low, double inset, int count) {
  const double place = clamped(low + inset - 1, -0.5, 1.0 * count);
  return static_cast<int>(place) + int{static_cast<int>(place) < place};
}

/// One past the last that is touched from `high` down.
inline int past_touched(double high, double inset, int count) {
  return static_cast<int>(clamped(high - inset + 1, 0.0, 1.0 * count));
}

/// An edge, from its lower end up.
struct RisingEdge {
  Real2 bottom;
  Real2 top;
  double slope;

  RisingEdge(Real2 a, Real2 b)
      : bottom(a.y < b.y ? a : b), top(a.y < b.y ? b : a), slope(a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y)) {}

  double x_at(double y) const { return bottom.x + unfused((clamped(y, bottom.y, top.y) - bottom.y) * slope); }

  /// The least and the greatest x of its part in the rows from `first` up to `past`, if it touches them.
  Real2 span_in(int first, int past, double inset) const {
    const double below = x_at(first + inset);
    const double above = bottom.y == top.y ? top.x : x_at(past - inset);
    return {lesser(below, above), greater(below, above)};
  }
};

}  // namespace sightline::detail
