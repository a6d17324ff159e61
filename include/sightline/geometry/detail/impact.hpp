#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>

#include <cmath>
#include <limits>

namespace sightline::detail {

/// Where a ray meets a wall.
template <typename T>
struct Impact {
  Vec2<T> point;  ///< On the wall, or just off it on the side that the ray comes from.
  double t;
  double slant;  ///< The cross product of the ray's direction and the wall's.
};

/// `Impact::point` is no further from the exact hit than this share of the sizes of the origin and the hit, plus
/// `4 * least<T>`. For `float` that is two roundings, and for `double` twice the error in `t`.
template <typename T>
inline constexpr double impact_error = is_float<T> ? 0x1p-22 : 0x1p-40;

/// The most by which `area / slant` is too large, as a share of itself.
template <typename T>
double excess_of_t(Real2 to_wall, Real2 direction, Real2 along, double area, double slant) {
  if constexpr (is_float<T>) return 0x1p-28;
  // A cross product is out by at most four roundings of its terms, and `accurate_cross` caps that.
  const auto terms = [&](Real2 v) { return std::abs(unfused(v.x * along.y)) + std::abs(unfused(v.y * along.x)); };
  return lesser((terms(to_wall) / std::abs(area) + terms(direction) / std::abs(slant) + 1) * 0x1p-51, 0x1p-42);
}

template <typename T>
Vec2<T> kept_in(const Aabb<T>& box, Real2 point) {
  const Vec2<T> stored = flushed(rounded<T>(point));
  return {clamped(stored.x, box.lower.x, box.upper.x), clamped(stored.y, box.lower.y, box.upper.y)};
}

/// For a ray that meets the wall. The point is kept in the wall's box, so it lies exactly on a wall along an axis.
template <typename T>
Impact<T> impact_on(const ExactRay& ray, const Segment<T>& wall) {
  const double slant = accurate_cross<T>(ray.tail, ray.tip, wall.a, wall.b);
  const double area = accurate_cross<T>(ray.origin, wall.a, wall.a, wall.b);
  const double t = area / slant;
  const Real2 estimate = ray.at(t);
  const Aabb<T> box = box_of(wall);
  const Real2 along = Real2(wall.b) - wall.a;
  const bool is_round_number = Real2(flushed(rounded<float>(estimate))) == estimate;
  if (along.x == 0 || along.y == 0 || (is_round_number && orient(wall.a, wall.b, estimate) == 0)) {
    return {kept_in(box, estimate), t, slant};
  }

  // Stop short by the error in t. Then lean each coordinate toward the near side by all that can still round it: the
  // direction and its multiple, the two sums, storing it as `T`, and flushing it to zero.
  const Real2 direction = ray.direction();
  const double excess = excess_of_t<T>(Real2(wall.a) - ray.origin, direction, along, area, slant);
  const Real2 way = direction * (t - unfused(t * excess));
  const Real2 place = ray.origin + way;
  const Real2 near_side = left_of(along) * std::copysign(1.0, slant);
  const auto leaned = [](double coordinate, double step, double side) {
    constexpr double rounding = (is_float<T> ? 0.501 : 1.01) * static_cast<double>(std::numeric_limits<T>::epsilon());
    const double margin =
        unfused(rounding * std::abs(coordinate)) + unfused(0x1p-51 * std::abs(step)) + 1.01 * least<T>;
    return step == 0 ? coordinate : coordinate + std::copysign(margin, side);
  };
  return {kept_in(box, {leaned(place.x, way.x, near_side.x), leaned(place.y, way.y, near_side.y)}), t, slant};
}

/// The same, but a ray through an end of the wall gets just that point.
template <typename T>
Impact<T> careful_impact_on(const ExactRay& ray, const Segment<T>& wall) {
  Impact<T> impact = impact_on(ray, wall);
  if (ray.side(wall.a) == 0) impact.point = wall.a;
  if (ray.side(wall.b) == 0) impact.point = wall.b;
  return impact;
}

}  // namespace sightline::detail
