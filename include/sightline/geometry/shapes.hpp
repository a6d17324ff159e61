#pragma once

#include <sightline/geometry/detail/trigonometry.hpp>
#include <sightline/geometry/vec.hpp>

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

}  // namespace sightline
