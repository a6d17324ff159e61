#pragma once

#include <sightline/geometry/detail/real2.hpp>

#include <cmath>

// The edges that scan conversion draws. Places are in cells, from a grid's origin. A cell is touched if it still is
// once it has been shrunk by `inset` on all sides. An inset below zero grows it.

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

/// A straight edge, from its lower end up. The true outline is within `margin` of it.
struct RisingLine {
  Real2 bottom;
  Real2 top;
  double slope;
  double margin_along_row;

  RisingLine(Real2 low, Real2 high, double margin)
      : bottom(low),
        top(high),
        slope((high.x - low.x) / greater(high.y - low.y, 1e-100)),
        margin_along_row(unfused(margin * (1 + std::abs(slope)))) {}

  /// For a y between its ends.
  double x_at(double y) const { return bottom.x + unfused((y - bottom.y) * slope); }

  /// Whether a centre may be within the margin, if it is `gap` along its row from where the edge crosses at `x`.
  bool is_close(double /*x*/, double gap) const { return gap <= margin_along_row; }
};

/// The same for an arc that stays within one quarter of its circle. Its ends are rounded, so it is kept between them.
struct RisingArc {
  Real2 bottom;
  Real2 top;
  Real2 center;
  double squared_radius;
  double side;
  double margin_in_squares;

  /// If a centre is within a margin of the circle, its squared distance from the middle differs from the circle's by
  /// under `margin_in_squares`. That difference is at least `gap` times the edge's offset in x. Where the edge is held
  /// to one of its ends, it and a centre near it may each be three margins from the circle.
  RisingArc(Real2 low, Real2 high, double margin, Real2 middle, double radius)
      : bottom(low),
        top(high),
        center(middle),
        squared_radius(squared(radius)),
        side(std::copysign(1.0, (low.x - middle.x) + (high.x - middle.x))),
        margin_in_squares(2 * margin * (radius + margin)) {}

  double x_at(double y) const {
    const double x = center.x + unfused(side * square_root(greater(squared_radius - squared(y - center.y), 0.0)));
    return clamped(x, lesser(bottom.x, top.x), greater(bottom.x, top.x));
  }

  bool is_close(double x, double gap) const {
    return gap * std::abs(x - center.x) <= (x == bottom.x || x == top.x ? 6 : 1) * margin_in_squares;
  }
};

/// The least and the greatest x of an edge's part in a row that it touches.
template <typename Edge>
Real2 span_in(const Edge& edge, int row, double inset) {
  const auto x_at = [&](double y, double if_level) {
    if (edge.bottom.y == edge.top.y) return if_level;
    return y <= edge.bottom.y ? edge.bottom.x : y >= edge.top.y ? edge.top.x : edge.x_at(y);
  };
  const double below = x_at(row + inset, edge.bottom.x);
  const double above = x_at(row + 1 - inset, edge.top.x);
  return {lesser(below, above), greater(below, above)};
}

}  // namespace sightline::detail
