#pragma once

#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/render/detail/faces/band.hpp>

namespace sightline::detail {

template <typename T>
Lanes<T> twice(const Vec2<T>& point) {
  return Lanes<T>::of(point, point);
}

/// A band's four sides, to test a point against all at once. A wall with both ends past one side is clear of the band.
template <typename T>
class BandOutline {
 public:
  void set(const Band<T>& band, double depth) {
    const Pair along = Pair::of(band.along);
    const Pair inward = Pair::of(band.inward);
    // The way in through each side. The odd lanes hold a point's y, so their sides are swapped.
    const Pair start = along - inward * band.leans[0];
    const Pair end = inward * band.leans[1] - along;
    const Pair face = swapped(inward);
    const Pair back = Pair::all(0) - face;
    straight_ = L::of(firsts(start, face), firsts(end, back));
    across_ = L::of(seconds(start, face), seconds(end, back));
    // The slack at its ends is so small that a wall at one end is not past the other.
    const Pair slacks = Pair::of(lesser(band.slack, band.length / 2), band.slack);
    levels_ = L::of(flipped(slacks, Pair::of(1, -1)), slacks - Pair::of(band.length, depth));
    from_ = L::of(Pair::of(band.from), Pair::of(band.from));
  }

  /// One bit for each side that a point is past, or all but on. A point on the face is not past that.
  unsigned sides_passed(Lanes<T> point_twice) const {
    const L offset = point_twice - from_;
    return above(levels_, offset * straight_ + swapped(offset) * across_);
  }

  bool touches(const Segment<T>& wall) const {
    return (sides_passed(twice(wall.a)) & sides_passed(twice(wall.b))) == 0;
  }

 private:
  using L = Lanes<T>;

  L from_{};
  L straight_{};
  L across_{};
  L levels_{};
};

}  // namespace sightline::detail
