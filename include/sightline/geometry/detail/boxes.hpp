#pragma once

#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/shapes.hpp>

#include <array>

namespace sightline::detail {

template <typename T>
Aabb<T> joined(const Aabb<T>& a, const Aabb<T>& b) {
  return {{lesser(a.lower.x, b.lower.x), lesser(a.lower.y, b.lower.y)},
          {greater(a.upper.x, b.upper.x), greater(a.upper.y, b.upper.y)}};
}

template <typename T>
Aabb<T> joined(const Aabb<T>& box, Vec2<T> point) {
  return joined(box, Aabb<T>{point, point});
}

/// The common part of two boxes that overlap.
template <typename T>
Aabb<T> shared(const Aabb<T>& a, const Aabb<T>& b) {
  return {{greater(a.lower.x, b.lower.x), greater(a.lower.y, b.lower.y)},
          {lesser(a.upper.x, b.upper.x), lesser(a.upper.y, b.upper.y)}};
}

template <typename T>
Aabb<T> padded(const Aabb<T>& box, T margin) {
  return {box.lower - unfused(margin), box.upper + unfused(margin)};
}

/// Holds every valid coordinate, with room to spare.
template <typename T>
Aabb<T> everywhere() {
  return padded(Aabb<T>{}, static_cast<T>(2 * limits::coordinate));
}

template <typename T>
Aabb<T> box_of(const Segment<T>& segment) {
  return joined(Aabb<T>{segment.a, segment.a}, segment.b);
}

/// For flushed points. It has no branch.
template <typename T>
bool wall_ends_at(const Segment<T>& wall, const Vec2<T>& point) {
  return (unsigned{is_equal(point, wall.a)} | unsigned{is_equal(point, wall.b)}) != 0;
}

template <typename T>
bool encloses(const Aabb<T>& outer, const Aabb<T>& inner) {
  return outer.contains(inner.lower) && outer.contains(inner.upper);
}

/// Inside a box, and not on its outline.
template <typename T>
bool is_well_within(const Aabb<T>& box, Vec2<T> point) {
  return box.lower.x < point.x && point.x < box.upper.x && box.lower.y < point.y && point.y < box.upper.y;
}

template <typename T>
T half_perimeter(const Aabb<T>& box) {
  return (box.upper.x - box.lower.x) + (box.upper.y - box.lower.y);
}

/// The largest magnitude of any coordinate in the box.
template <typename T>
double magnitude(const Aabb<T>& box) {
  return static_cast<double>(greater(greater(-box.lower.x, box.upper.x), greater(-box.lower.y, box.upper.y)));
}

/// The four sides, counter-clockwise.
template <typename T>
std::array<Segment<T>, 4> sides_of(const Aabb<T>& box) {
  const Vec2<T> south_east{box.upper.x, box.lower.y};
  const Vec2<T> north_west{box.lower.x, box.upper.y};
  return {{{box.lower, south_east}, {south_east, box.upper}, {box.upper, north_west}, {north_west, box.lower}}};
}

}  // namespace sightline::detail
