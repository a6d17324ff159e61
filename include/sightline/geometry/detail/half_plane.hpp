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

/// Whether no corner of a polygon is more than `tolerance` inside a half plane, and whether none is that far outside
/// it.
inline std::array<bool, 2> sides_of(std::span<const Real2> polygon, const HalfPlane& half, double tolerance) {
  const Pair point = Pair::of(half.point);
  const Pair across = swapped(Pair::of(half.along));
  // How far outside the corners get, and how far inside.
  Pair most = Pair::all(-unlimited<double>);
  for (const Real2& corner : polygon) {
    const Pair terms = (Pair::of(corner) - point) * across;
    most = highest(terms - swapped(terms), most);
  }
  const unsigned exceeds = above(most, Pair::all(tolerance * taxicab(across)));
  return {(exceeds & 2) == 0, (exceeds & 1) == 0};
}

inline bool is_outside(std::span<const Real2> polygon, const HalfPlane& half, double tolerance) {
  return sides_of(polygon, half, tolerance)[0];
}

inline constexpr unsigned left_out = ~0U;

/// One bit for each half plane that leaves out some of a polygon, or `left_out` if one leaves out all of it.
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT inline unsigned lines_through(std::span<const Real2> polygon,
                                                                             std::span<const HalfPlane> halves,
                                                                             double tolerance) {
  unsigned lines = 0;
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const auto [is_out, is_in] = sides_of(polygon, halves[i], tolerance);
    lines |= unsigned{!is_in} << i | every_bit_if(is_out);
  }
  return lines;
}

}  // namespace sightline::detail
