#pragma once

#include <sightline/geometry/detail/impact.hpp>

namespace sightline::detail {

/// One wall as a viewer sees it. It finds the impacts of unit rays as `Impacts` does, with all that they share done
/// once.
template <typename T>
class Face {
 public:
  Face() = default;

  Face(Real2 viewer, const Segment<T>& wall)
      : viewer_(Pair::of(viewer)),
        lower_(lowest(Pair::of(wall.a), Pair::of(wall.b))),
        upper_(highest(Pair::of(wall.a), Pair::of(wall.b))) {
    const Pair area = Pair::all(accurate_cross<T>(viewer, wall.a, wall.a, wall.b));
    const Pair zero = Pair::all(0);
    away_ = flipped(swapped(Pair::of(wall.b) - Pair::of(wall.a)), flipped(Pair::of(1, -1), area));
    const Pair size = absolute(away_);
    least_slant_ = sums(size, size) * accuracy<T>;
    lean_ = if_above(size, zero, flipped(Pair::all(-1), away_));
    // Stop short by all that may be wrong with a distance: four roundings of the terms of each cross product, and one
    // of their quotient. On a wall along an axis, its box mends that instead.
    error_ = if_above(lowest(size, swapped(size)), zero, Pair::all(0x1p-51));
    const Pair terms = absolute((Pair::of(wall.a) - viewer_) * away_);
    area_ = absolute(area) - error_ * (absolute(area) + lowest(sums(terms, terms), absolute(area) * (2 / accuracy<T>)));
  }

  /// Returns false for a ray that meets the wall too obliquely.
  bool meet(Pair direction, Vec2<T>& point, double& distance) const {
    const Pair terms = direction * away_;
    const Pair slant = terms + swapped(terms);
    if (above(slant, least_slant_) == 0) [[unlikely]] {
      return false;
    }
    const Pair t = area_ / (slant + error_ * (absolute(terms) + swapped(absolute(terms))));
    const Pair way = direction * t;
    const Pair place = viewer_ + way;
    const Pair lean = if_above(absolute(direction), Pair::all(0), rounding_margin<T>(place, way) * lean_);
    store_within(place + lean, lower_, upper_, point);
    distance = t.first();
    return true;
  }

 private:
  Pair viewer_{};
  Pair lower_{};
  Pair upper_{};
  Pair away_{};  ///< The wall's normal, as long as the wall.
  Pair least_slant_{};
  Pair lean_{};  ///< The signs of the other normal.
  Pair error_{};
  Pair area_{};
};

}  // namespace sightline::detail
