#pragma once

#include <sightline/geometry/detail/pair.hpp>

#include <array>
#include <span>

namespace sightline::detail {

/// All that is on the left of a line.
struct HalfPlane {
  Real2 point;
  Real2 along;

  /// How far inside a point is, in lengths of `along`.
  double side(Real2 other) const { return cross(along, other - point); }
  HalfPlane opposite() const { return {point, along * -1}; }
};

/// Writes the part of a convex polygon that is in a half plane, and returns the number of its corners. `kept` has room
/// for one more than it had.
inline std::size_t keep_inside(std::span<const Real2> polygon, const HalfPlane& half, std::span<Real2> kept) {
  std::size_t count = 0;
  const auto keep = [&](Real2 point) {
    if (count < kept.size()) kept[count++] = point;
  };
  if (polygon.empty()) return count;
  Real2 from = polygon.back();
  double before = half.side(from);
  for (const Real2 to : polygon) {
    const double after = half.side(to);
    if (lesser(before, after) < 0 && greater(before, after) > 0) keep(between(from, to, before / (before - after)));
    if (after >= 0) keep(to);
    from = to;
    before = after;
  }
  return count;
}

/// Whether no corner of a polygon is more than `slack` inside a half plane, and whether none is that far outside it.
inline std::array<bool, 2> sides_of(std::span<const Real2> polygon, const HalfPlane& half, double slack) {
  const Pair point = Pair::of(half.point);
  const Pair across = swapped(Pair::of(half.along));
  // How far outside the corners get, and how far inside.
  Pair most = Pair::all(-unlimited<double>);
  for (const Real2& corner : polygon) {
    const Pair terms = (Pair::of(corner) - point) * across;
    most = highest(terms - swapped(terms), most);
  }
  const unsigned exceeds = above(most, Pair::all(slack * taxicab(across)));
  return {(exceeds & 2) == 0, (exceeds & 1) == 0};
}

inline bool is_outside(std::span<const Real2> polygon, const HalfPlane& half, double slack) {
  return sides_of(polygon, half, slack)[0];
}

inline constexpr unsigned left_out = ~0U;

/// One bit for each half plane that leaves out some of a polygon, or `left_out` if one leaves out all of it.
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT inline unsigned lines_through(std::span<const Real2> polygon,
                                                                             std::span<const HalfPlane> halves,
                                                                             double slack) {
  unsigned lines = 0;
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const auto [is_out, is_in] = sides_of(polygon, halves[i], slack);
    lines |= unsigned{!is_in} << i | every_bit_if(is_out);
  }
  return lines;
}

}  // namespace sightline::detail
