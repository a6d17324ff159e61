#pragma once

#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/geometry/detail/lanes.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace sightline::detail {

/// The points `p` where `cross(along, p)` is above `level`.
struct Side {
  Pair along;
  Pair level;  ///< In its first lane, and negated in its second.

  static Side through(Pair point, Pair along) {
    const Pair terms = along * swapped(point);
    return {along, terms - swapped(terms)};
  }
  static Side of(const HalfPlane& half) { return through(Pair::of(half.point), Pair::of(half.along)); }
  static Side everywhere() { return {Pair::all(0), Pair::of(-1, 1)}; }

  /// How far inside a point is, and how far outside, in lengths of `along`.
  Pair heights_of(Pair point) const {
    const Pair terms = swapped(along) * point;
    return swapped(terms) - terms - level;
  }
  double height_of(Pair point) const { return heights_of(point).first(); }
};

/// Four half planes, to be tested all at once.
struct FourSides {
  std::array<Side, 4> sides{};

  /// One bit for each of `wanted` that leaves more than `slack` of a polygon out, or `left_out` if one lets no more
  /// than that in.
  unsigned lines_through(std::span<const Real2> polygon, unsigned wanted, double slack) const {
    using L = Lanes<double>;
    const auto& [a, b, c, d] = sides;
    const L xs{firsts(a.along, b.along), firsts(c.along, d.along)};
    const L ys{seconds(a.along, b.along), seconds(c.along, d.along)};
    const auto heights_of = [&](Real2 point) { return xs * L::all(point.y) - ys * L::all(point.x); };
    L least = heights_of(polygon[0]);
    L most = least;
    const auto add = [&](Real2 corner) {
      const L heights = heights_of(corner);
      least = lowest(least, heights);
      most = highest(most, heights);
    };
    // Whether there are three corners or four is a coin toss, so those take no branch.
    add(polygon[1]), add(polygon[2]), add(polygon.back());
    for (std::size_t i = 3; i + 1 < polygon.size(); ++i) add(polygon[i]);
    const L levels{firsts(a.level, b.level), firsts(c.level, d.level)};
    const L margins = (absolute(xs) + absolute(ys)) * L::all(slack);
    return (above(levels - least, margins) & wanted) | every_bit_if((~above(most - levels, margins) & wanted) != 0);
  }
};

}  // namespace sightline::detail
