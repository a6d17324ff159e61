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

/// Cuts a convex polygon in two, and returns how many corners are `inside` a half plane and how many `outside`. Each
/// list has room for twice the polygon's. A corner within `tolerance` of the line is on it, and a part with no other is
/// empty.
inline std::array<Index, 2> split_convex(std::span<const Real2> polygon, const HalfPlane& half, double tolerance,
                                         Real2* inside, Real2* outside) {
  const Pair point = Pair::of(half.point);
  const Pair across = swapped(Pair::of(half.along));
  const Pair margin = Pair::all(tolerance * taxicab(across));
  // How far outside a corner is, and how far inside.
  const auto heights_of = [&](Pair corner) { return (corner - point) * across - swapped((corner - point) * across); };
  Index inner = 0;
  Index outer = 0;
  Pair from = Pair::of(polygon.back());
  Pair before = heights_of(from);
  unsigned last_side = above(before, margin);
  unsigned sides = 0;
  for (const Real2& corner : polygon) {
    const Pair to = Pair::of(corner);
    const Pair after = heights_of(to);
    const unsigned side = above(after, margin);
    if ((side | last_side) == 3) {
      const Pair crossing = from + (to - from) * (before / (before - after));
      crossing.store(inside[inner++]);
      crossing.store(outside[outer++]);
    }
    to.store(inside[inner]);
    to.store(outside[outer]);
    inner += ~side & 1;
    outer += ~side >> 1 & 1;
    sides |= last_side = side;
    from = to;
    before = after;
  }
  return {inner & every_bit_if((sides & 2) != 0), outer & every_bit_if((sides & 1) != 0)};
}

/// Bit 0 says that a corner of a polygon is more than `tolerance` outside a half plane, and bit 1 that one is that far
/// inside it.
inline unsigned sides_reached(std::span<const Real2> polygon, const HalfPlane& half, double tolerance) {
  const Pair point = Pair::of(half.point);
  const Pair across = swapped(Pair::of(half.along));
  const auto heights_of = [&](const Real2& corner) {
    const Pair terms = (Pair::of(corner) - point) * across;
    return terms - swapped(terms);
  };
  // Most have three corners or four, which is a coin toss.
  Pair most = highest(highest(heights_of(polygon[0]), heights_of(polygon[1])),
                      highest(heights_of(polygon[2]), heights_of(polygon.back())));
  for (std::size_t i = 4; i < polygon.size(); ++i) most = highest(heights_of(polygon[i - 1]), most);
  return above(most, (absolute(across) + swapped(absolute(across))) * tolerance);
}

inline constexpr unsigned left_out = ~0U;

/// One bit for each half plane that leaves out some of a polygon, or `left_out` if one leaves out all of it.
inline unsigned lines_through(std::span<const Real2> polygon, std::span<const HalfPlane> halves, double tolerance) {
  SIGHTLINE_ASSERT(polygon.size() >= 3);
  unsigned lines = 0;
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const unsigned sides = sides_reached(polygon, halves[i], tolerance);
    if (sides < 2) return left_out;
    lines |= (sides & 1) << i;
  }
  return lines;
}

}  // namespace sightline::detail
