#pragma once

// The definitions for `visibility/seen_fraction.hpp`, which includes this.

#include <sightline/visibility/detail/polygon_access.hpp>

#include <cmath>

namespace sightline {
namespace detail {

/// Twice the signed area that the triangle (0, a, b) shares with the unit disc.
inline double twice_area_in_unit_disc(Real2 a, Real2 b) {
  if (taxicab(b - a) < least_coordinate) return 0;
  const Real2 along = unit(b - a);
  const double half = half_chord(1, along, cross(a, along));
  const double start = dot(a, along);
  const double end = dot(b, along);
  const Real2 enter = start >= -half ? a : a + along * (lesser(-half, end) - start);
  const Real2 exit = end <= half ? b : a + along * (greater(half, start) - start);
  return angle_between(a, enter) + cross(enter, exit) + angle_between(exit, b);
}

template <typename T>
T without_dust(double share) {
  if (share <= dust) return 0;
  return share >= 1 - dust ? 1 : static_cast<T>(share);
}

}  // namespace detail

template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Circle<T>& target) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate(target));
  if (status != Status::ok) return status;
  const auto radius = static_cast<double>(target.radius);
  const Real2 center = Real2(target.center) - polygon.origin();
  if (radius <= unfused(1e-12 * taxicab(center)) + least_coordinate)
    return polygon.contains(target.center) ? T{1} : T{0};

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

template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Segment<T>& target) {
  using namespace detail;
  const Status status = first_error(polygon.status(), validate(target));
  if (status != Status::ok) return status;
  return without_dust<T>(PolygonAccess::slices(polygon).share_of(flushed(target)));
}

template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, const Circle<T>& target) {
  using namespace detail;
  const Status status = first_error(region.status(), validate(target));
  if (status != Status::ok) return status;
  const auto radius = static_cast<double>(target.radius);
  if (radius <= unfused(1e-12 * taxicab(target.center)) + least_coordinate)
    return region.contains(target.center) ? T{1} : T{0};

  const Aabb<T> box = padded(Aabb<T>{target.center, target.center}, target.radius);
  const auto indices = region.indices();
  double twice_area = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return region.vertices()[indices[i + k % 3]]; };
    if (!joined(box_of(Segment<T>{corner(0), corner(1)}), corner(2)).overlaps(box)) continue;
    const auto offset = [&](std::size_t k) { return (Real2(corner(k)) - target.center) / radius; };
    for (std::size_t k = 0; k < 3; ++k) twice_area += twice_area_in_unit_disc(offset(k), offset(k + 1));
  }
  return without_dust<T>(twice_area / full_turn<double>);
}

template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, const Segment<T>& target) {
  using namespace detail;
  const Status status = first_error(region.status(), validate(target));
  if (status != Status::ok) return status;
  const RegionParts<T>& parts = RegionAccess::parts(region);
  const auto [a, b] = flushed(target);
  if (!parts.is_whole() || a == b) return region.contains(a) ? T{1} : T{0};
  LitShare lit(parts.ground, parts.casters.frame, a, b, parts.range());
  for (const LitGround::Piece& piece : parts.ground.pieces.items()) lit.add(piece);
  return static_cast<T>(lit.share());
}

SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibleRegion<float>&, const Circle<float>&));
SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibleRegion<float>&, const Segment<float>&));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibleRegion<double>&, const Circle<double>&));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibleRegion<double>&, const Segment<double>&));
SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibilityPolygon<float>&, const Circle<float>&));
SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibilityPolygon<float>&, const Segment<float>&));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibilityPolygon<double>&,
                                                               const Circle<double>&));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibilityPolygon<double>&,
                                                               const Segment<double>&));

}  // namespace sightline
