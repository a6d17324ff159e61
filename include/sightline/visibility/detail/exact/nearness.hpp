#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/geometry/detail/pair.hpp>

namespace sightline::detail {

/// The side of a wall's line that a point is on, if any. It is `orient` in lanes, with the same bound.
template <typename T>
Sides side_of(const Segment<T>& wall, Pair point) {
  const Pair terms = (Pair::of(wall.a) - point) * swapped(Pair::of(wall.b) - point);
  const Sides side = above(terms - swapped(terms), absolute(terms) * 0x1p-49);
  if (side != 0) [[likely]] {
    return side;
  }
  const double area = exact_cross(point.real(), wall.a, point.real(), wall.b);
  return (area > 0 ? left_side : 0) | (area < 0 ? right_side : 0);
}

/// 1 if a box is surely on the viewer's side of a wall's line, -1 if it is surely behind it, and else 0.
template <typename T>
int side_of_box(const Segment<T>& wall, Real2 viewer, const Aabb<T>& box) {
  const Pair start = Pair::of(wall.a);
  const Pair normal = flipped(swapped(Pair::of(wall.b) - start), Pair::of(-1, 1));
  const Pair lower = (Pair::of(box.lower) - start) * normal;
  const Pair upper = (Pair::of(box.upper) - start) * normal;
  const Pair own = (Pair::of(viewer) - start) * normal;

  // Heights above the line: the box's least, and the negative of its greatest. Each term has three roundings of 2^-53.
  const auto less_error = [](Pair terms) { return terms - absolute(terms) * 0x1p-50; };
  const Pair zero = Pair::all(0);
  const unsigned box_side =
      above(sums(less_error(lowest(lower, upper)), less_error(zero - highest(lower, upper))), zero);
  const unsigned own_side = above(sums(less_error(own), less_error(zero - own)), zero);
  return int{(box_side & own_side) != 0} - int{(box_side ^ own_side) == 3 && box_side * own_side != 0};
}

}  // namespace sightline::detail
