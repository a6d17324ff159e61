#pragma once

#include <sightline/geometry/trigonometry.hpp>
#include <sightline/geometry/vec.hpp>

#include <array>
#include <cmath>

namespace sightline {

/// A closed line segment.
template <typename T>
struct Segment {
  Vec2<T> a{0, 0};
  Vec2<T> b{0, 0};

  friend bool operator==(const Segment&, const Segment&) = default;
};

/// A half line. The direction may have any length but zero.
template <typename T>
struct Ray {
  Vec2<T> origin{0, 0};
  Vec2<T> direction{1, 0};

  /// The angle is in radians, from the x axis towards the y axis.
  static Ray from_angle(Vec2<T> from, T angle) {
    return {from, detail::rounded<T>(detail::at_angle(static_cast<double>(angle)))};
  }

  /// The direction is `target - from`, rounded to `T`.
  static Ray toward(Vec2<T> from, Vec2<T> target) { return {from, target - from}; }
};

/// A closed box with sides along the axes.
template <typename T>
struct Aabb {
  Vec2<T> lower{0, 0};
  Vec2<T> upper{0, 0};

  bool contains(Vec2<T> p) const { return lower.x <= p.x && p.x <= upper.x && lower.y <= p.y && p.y <= upper.y; }

  bool overlaps(const Aabb& other) const {
    return lower.x <= other.upper.x && other.lower.x <= upper.x && lower.y <= other.upper.y && other.lower.y <= upper.y;
  }

  friend bool operator==(const Aabb&, const Aabb&) = default;
};

template <typename T>
struct Circle {
  Vec2<T> center{0, 0};
  T radius = 0;
};

/// A turn about (0, 0), then a shift.
template <typename T>
struct Transform {
  Vec2<T> position{0, 0};
  Vec2<T> rotation{1, 0};  ///< (cos, sin). It is used as given, so a length other than 1 also scales.

  /// The angle is in radians, from the x axis towards the y axis.
  static Transform from_angle(Vec2<T> shift, T angle) {
    return {shift, detail::rounded<T>(detail::at_angle(static_cast<double>(angle)))};
  }

  /// Where a local point lands in the world.
  Vec2<T> apply(Vec2<T> local) const {
    return detail::rounded<T>(detail::turned(local, rotation) + detail::Real2(position));
  }

  friend bool operator==(const Transform&, const Transform&) = default;
};

namespace detail {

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

template <typename T>
bool encloses(const Aabb<T>& outer, const Aabb<T>& inner) {
  return outer.contains(inner.lower) && outer.contains(inner.upper);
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

/// How many equal chords keep within `tolerance` radii of a circle. A multiple of four, for symmetry.
inline Index chord_count(double tolerance) {
  const double half_angle = angle_of({1 - tolerance, std::sqrt(tolerance * (2 - tolerance))});
  return 4 * greater(Index{2}, static_cast<Index>(std::ceil(full_turn<double> / 8 / half_angle)));
}

/// A unit vector `step` / `count` of a turn from the x axis, exact on the axes. `count` is a multiple of four.
inline Real2 chord_end(Index step, Index count) {
  const Index quarter = count / 4;
  Real2 direction = at_turn(static_cast<double>(step % quarter) / count);
  for (Index turn = 0; turn < step / quarter; ++turn) direction = left_of(direction);
  return direction;
}

}  // namespace detail
}  // namespace sightline
