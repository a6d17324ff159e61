#pragma once

#include <sightline/visibility/polygon.hpp>

#include <cmath>
#include <limits>
#include <utility>

// How much of a target a polygon holds. Both sum over the fan of triangles about its origin, in O(n).

namespace sightline {
namespace detail {

/// Twice the signed area that the triangle (0, a, b) shares with the unit disc.
inline double twice_area_in_unit_disc(Real2 a, Real2 b) {
  const auto sector = [](Real2 from, Real2 to) { return std::atan2(cross(from, to), dot(from, to)); };
  if (taxicab(b - a) < least_coordinate) return 0;
  const Real2 along = unit(b - a);
  const double half_chord = std::sqrt(greater(1 - cross(a, along) * cross(a, along), 0.0));
  const double start = dot(a, along);
  const double end = dot(b, along);
  const Real2 enter = start >= -half_chord ? a : a + along * (lesser(-half_chord, end) - start);
  const Real2 exit = end <= half_chord ? b : a + along * (greater(half_chord, start) - start);
  return sector(a, enter) + cross(enter, exit) + sector(exit, b);
}

/// The share of a segment that a polygon holds, if it is in line with the origin and `start` is its nearer end.
template <typename T>
double radial_share(const VisibilityPolygon<T>& polygon, Vec2<T> start, Vec2<T> end) {
  if (polygon.contains(end)) return 1;
  double seen = 0;
  double unseen = 1;
  for (int halving = 0; halving < std::numeric_limits<T>::digits; ++halving) {
    const double middle = (seen + unseen) / 2;
    (polygon.contains(rounded<T>(between(start, end, middle))) ? seen : unseen) = middle;
  }
  return seen;
}

/// Long sums leave dust behind, which would make a hidden target count as glimpsed.
template <typename T>
T without_dust(double share) {
  if (share < 1e-9) return 0;
  return share > 1 - 1e-9 ? 1 : static_cast<T>(share);
}

}  // namespace detail

/// The share of a disc's area that is seen, from 0 to 1. A disc with no radius is a point.
template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Circle<T>& target) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate(target));
  if (status != Status::ok) return status;
  const auto radius = static_cast<double>(target.radius);
  const Real2 center = Real2(target.center) - polygon.origin();
  if (radius <= 1e-12 * taxicab(center) + least_coordinate) return polygon.contains(target.center) ? T{1} : T{0};

  double twice_area = 0;
  for_each_fan_triangle(polygon, [&](Real2 right, Real2 left) {
    // Most triangles pass wholly to one side of the disc.
    const auto is_clear = [&](Real2 side, double outside) {
      return outside > 0 && outside * outside > radius * radius * squared(side);
    };
    if (cross(right, left) > 0 && (is_clear(right, cross(center, right)) || is_clear(left, cross(left, center))))
      return;
    const Real2 o = center / -radius;
    const Real2 a = (right - center) / radius;
    const Real2 b = (left - center) / radius;
    twice_area += twice_area_in_unit_disc(o, a) + twice_area_in_unit_disc(a, b) + twice_area_in_unit_disc(b, o);
  });
  return without_dust<T>(twice_area / full_turn<double>);
}

/// The share of a segment's length that is seen, from 0 to 1. One that lies on a seen wall counts.
template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Segment<T>& target) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate(target));
  if (status != Status::ok) return status;
  Segment<T> segment = flushed(target);
  const Vec2<T> origin = flushed(polygon.origin());
  const double side = orient(segment.a, segment.b, origin);
  if (side < 0 || (side == 0 && squared(Real2(segment.a) - origin) > squared(Real2(segment.b) - origin))) {
    std::swap(segment.a, segment.b);
  }
  const Real2 a = Real2(segment.a) - origin;
  const Real2 b = Real2(segment.b) - origin;
  if (side == 0) {
    if (dot(a, b) >= 0) return static_cast<T>(radial_share(polygon, segment.a, segment.b));
    const double sum =
        length(a) * radial_share(polygon, origin, segment.a) + length(b) * radial_share(polygon, origin, segment.b);
    return static_cast<T>(sum / (length(a) + length(b)));
  }

  double share = 0;
  for_each_fan_triangle(polygon, [&](Real2 right, Real2 left) {
    // Keeps the stretch where a linear measure, given at the segment's two ends, is not negative.
    double from = 0;
    double to = 1;
    const auto keep = [&](double at_a, double at_b) {
      if (at_a < 0) from = greater(from, at_b < 0 ? 1 : at_a / (at_a - at_b));
      if (at_b < 0) to = lesser(to, at_a < 0 ? 0 : at_a / (at_a - at_b));
    };
    keep(cross(right, a), cross(right, b));
    keep(cross(a, left), cross(b, left));
    if (from >= to || cross(right, left) <= 0) return;
    // Vertices are rounded, so they may fall just short of a target that lies on a wall.
    const Real2 edge = left - right;
    const double slack = static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(edge) *
                         (taxicab(origin) + greater(taxicab(right), taxicab(left)));
    const double before = cross(edge, between(a, b, from) - right);
    const double after = cross(edge, between(a, b, to) - right);
    if (lesser(before, after) < -slack) keep(cross(edge, a - right), cross(edge, b - right));
    share += greater(to - from, 0.0);
  });
  return without_dust<T>(share);
}

}  // namespace sightline
