#pragma once

#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <cmath>

namespace sightline::detail {

/// A set of the two sides of a ray: the slivers of space just to its left and just to its right.
using Sides = unsigned;
inline constexpr Sides left_side = 1;
inline constexpr Sides right_side = 2;
inline constexpr Sides both_sides = left_side | right_side;

/// A ray whose direction is the unrounded difference `tip - tail`, so that it can pass exactly through a point.
/// Places on it are given as `t`, in multiples of that direction.
struct ExactRay {
  Real2 origin;
  Real2 tail;
  Real2 tip;

  static ExactRay along(Real2 from, Real2 direction) { return {from, {0, 0}, safely_scaled(direction)}; }
  static ExactRay toward(Real2 from, Real2 target) { return {from, from, target}; }

  Real2 direction() const { return tip - tail; }
  Real2 at(double t) const { return origin + direction() * t; }

  /// Positive when `point` is to the left. The sign is exact.
  double side(Real2 point) const { return turn(tail, tip, origin, point); }

  /// The sides that `wall` shuts, by meeting the ray past its origin. None if it is parallel.
  ///
  ///                  |             |
  ///       o----------+-------------+-------------+------>
  ///                  |                           |
  ///                both          left          right
  template <typename T>
  Sides shut_by(const Segment<T>& wall) const {
    const double a = side(wall.a);
    const double b = side(wall.b);
    if (sign(a) == sign(b)) return 0;
    if (sign(orient(wall.a, wall.b, origin)) != sign(b - a)) return 0;
    return (greater(a, b) > 0 ? left_side : 0) | (lesser(a, b) < 0 ? right_side : 0);
  }

  /// Where the ray meets the line of a wall that is not parallel to it, good to 2^-28 or better.
  template <typename T>
  double reach_of(const Segment<T>& wall) const {
    return accurate_cross<T>(origin, wall.a, wall.a, wall.b) / accurate_cross<T>(tail, tip, wall.a, wall.b);
  }
};

/// A ray's step from its origin, as the signs of x and y, for the sliver on one `side` of it. Neither is zero.
inline Vec2<int> nudge_of(const ExactRay& ray, Sides side) {
  const Real2 way = ray.direction();
  const Real2 aside = left_of(way) * (side == left_side ? 1 : -1);
  return {sign(way.x != 0 ? way.x : aside.x), sign(way.y != 0 ? way.y : aside.y)};
}

/// Whether the sliver on one `side` of a ray starts into a box that holds its origin.
template <typename T>
bool starts_into(const Aabb<T>& box, const ExactRay& ray, Sides side) {
  const Vec2<int> nudge = nudge_of(ray, side);
  const Real2 ahead = Vec2<T>{nudge.x > 0 ? box.upper.x : box.lower.x, nudge.y > 0 ? box.upper.y : box.lower.y};
  return ahead.x != ray.origin.x && ahead.y != ray.origin.y;
}

/// A wall that a ray meets, and where. The default is no wall.
template <typename T>
struct Contact {
  const Segment<T>* wall = nullptr;
  double t = 0;
};

/// Two values of `t` that differ by more than this share of one are in their true order.
inline constexpr double t_error_bound = 0x1p-26;

template <typename T>
SIGHTLINE_DETAIL_COLD int compare_exactly(const ExactRay& ray, const Segment<T>& p, const Segment<T>& q) {
  if (p == q) return 0;
  const int slants = sign(turn(ray.tail, ray.tip, p.a, p.b)) * sign(turn(ray.tail, ray.tip, q.a, q.b));
  return slants * sign_of([&](auto delta) {
           const auto direction = delta(ray.tail, ray.tip);
           const auto along_p = delta(p.a, p.b);
           const auto along_q = delta(q.a, q.b);
           return cross(delta(ray.origin, p.a), along_p) * cross(direction, along_q) -
                  cross(delta(ray.origin, q.a), along_q) * cross(direction, along_p);
         });
}

/// Negative when the ray meets `p` before `q`, zero when at the same point. Exact.
template <typename T>
int compare(const ExactRay& ray, const Contact<T>& p, const Contact<T>& q) {
  if (std::abs(p.t - q.t) > t_error_bound * q.t) return p.t < q.t ? -1 : 1;
  return compare_exactly(ray, *p.wall, *q.wall);
}

/// Positive when a ray meets `p` more squarely than `q`, and zero only if they are parallel. Exact.
template <typename T>
SIGHTLINE_DETAIL_COLD int compare_slants(const ExactRay& ray, const Segment<T>& p, const Segment<T>& q) {
  if (turn(p.a, p.b, q.a, q.b) == 0) return 0;
  const int squarer = sign_of([&](auto delta) {
    const auto along_p = delta(p.a, p.b);
    const auto along_q = delta(q.a, q.b);
    const auto across_p = cross(delta(ray.tail, ray.tip), along_p);
    const auto across_q = cross(delta(ray.tail, ray.tip), along_q);
    return across_p * across_p * dot(along_q, along_q) - across_q * across_q * dot(along_p, along_p);
  });
  if (squarer != 0) return squarer;
  // They are mirror images about the ray, so take the one that leans to its left.
  return sign(turn(ray.tail, ray.tip, p.a, p.b)) *
         sign_of([&](auto delta) { return dot(delta(ray.tail, ray.tip), delta(p.a, p.b)); });
}

template <typename T>
SIGHTLINE_DETAIL_COLD bool is_exactly_within(const ExactRay& ray, const Segment<T>& wall, double distance) {
  return sign_of([&](auto delta) {
           const auto direction = delta(ray.tail, ray.tip);
           const auto along = delta(wall.a, wall.b);
           const auto top = cross(delta(ray.origin, wall.a), along);
           const auto bottom = cross(direction, along) * delta({0, 0}, {distance, 0}).x;
           return top * top * dot(direction, direction) - bottom * bottom;
         }) <= 0;
}

/// Whether a contact is no further than `distance`, which is `t` in the ray's own units. Exact.
template <typename T>
bool is_within(const ExactRay& ray, const Contact<T>& contact, double distance, double t) {
  if (std::abs(contact.t - t) > t_error_bound * t) return contact.t < t;
  return is_exactly_within(ray, *contact.wall, distance);
}

}  // namespace sightline::detail
