#pragma once

// The definitions for `visibility/seen_fraction.hpp`, which includes this.

#include <sightline/visibility/detail/even_odd_ring.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/detail/region/side_share.hpp>

#include <array>
#include <cmath>

namespace sightline {
namespace detail {

/// The error in twice the area that is seen in a box. Areas are measured from a lamp, so that of a sliver, or of a
/// speck far off, is lost in their rounding. The sun's are measured from the box, but its pieces are not.
template <typename T>
double area_error(const Aabb<T>& box, Real2 origin, bool is_lamp) {
  const double size = taxicab(Real2(box.upper) - box.lower);
  const double distance = taxicab(Real2(box.lower) - origin) + size;
  return unfused(0x1p-46 * distance * (is_lamp ? distance : size));
}

template <typename T>
double area_error(const Aabb<T>& box, const VisibilityPolygon<T>& polygon) {
  return area_error(box, polygon.origin(), true);
}

template <typename T>
double area_error(const Aabb<T>& box, const VisibleRegion<T>& region) {
  const LightFrame& frame = RegionAccess::parts(region).casters.frame;
  return area_error(box, frame.origin(), frame.is_lamp());
}

/// Twice the signed area that is seen of a triangle which has one side given. Summed round an outline, that is twice
/// the area seen inside it, whatever the third corner is. For a polygon, the origin is the quickest.
template <typename T>
double twice_seen_area(const VisibilityPolygon<T>& polygon, const Aabb<T>& /*box*/, const Segment<T>& wall, Span span) {
  return PolygonAccess::slices(polygon).twice_area_before(wall, span);
}

/// For a region, it is a corner of the `box` that holds the outline.
template <typename T>
double twice_seen_area(const VisibleRegion<T>& region, const Aabb<T>& box, const Segment<T>& wall, Span span) {
  const RegionParts<T>& parts = RegionAccess::parts(region);
  if (!parts.is_whole()) return 0;
  const Real2 origin = parts.casters.frame.origin();
  const auto place = [&](double share) { return between(wall.a - origin, wall.b - origin, share); };
  return parts.ground.twice_area_in({box.lower - origin, place(span.from), place(span.to)},
                                    parts.is_sunlit() ? box.lower - origin : Real2(), parts.range());
}

template <typename T, typename Seen>
Result<T> share_of_ring(const Seen& seen, std::span<const Vec2<T>> points) {
  Status status = first_error(seen.status(), points.size() >= 3 ? Status::ok : Status::too_few_points);
  for (const Vec2<T>& point : points) status = first_error(status, validate(point));
  if (status != Status::ok) return status;
  Aabb<T> box{points[0], points[0]};
  for (const Vec2<T>& point : points) box = joined(box, point);

  const EvenOddRing<T> ring(points);
  double whole = 0;
  double part = 0;
  ring.for_each_stretch([&](const Segment<T>& wall, Span span, int way) {
    whole += unfused(way * (span.to - span.from) * cross(Real2(wall.a) - box.lower, Real2(wall.b) - wall.a));
    part += unfused(way * twice_seen_area(seen, box, wall, span));
  });
  const double error = area_error(box, seen);
  if (whole > 256 * error) return without_dust<T>(part / whole, greater(error / whole, dust));

  whole = part = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double side = length(Real2(ring.wall(i).b) - ring.wall(i).a);
    whole += side;
    part += unfused(side * static_cast<double>(*seen_fraction(seen, ring.wall(i))));
  }
  return whole > 0 ? without_dust<T>(part / whole) : seen.contains(points[0]) ? T{1} : T{0};
}

template <typename T, typename Seen>
Result<T> share_of_box(const Seen& seen, const Aabb<T>& box) {
  const Status status = first_error(seen.status(), validate(box, Status::invalid_bounds));
  if (status != Status::ok) return status;
  const auto sides = sides_of(box);
  return share_of_ring<T>(seen, std::array{sides[0].a, sides[1].a, sides[2].a, sides[3].a});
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
  if (parts.is_sunlit() && SideShare<T>::lies_along(parts.box(), {a, b}))
    return without_dust<T>(SideShare<T>(parts.casters, parts.box(), {a, b}).share());
  LitShare lit(parts.ground, parts.casters.frame, a, b, parts.range());
  if (parts.casters.frame.side_of(a, b) == 0)
    return static_cast<T>(lit.share_on_ray([&](const LitGround::Piece& piece) { return parts.shaded_edges(piece); }));
  for (const LitGround::Piece& piece : parts.ground.pieces.items()) lit.add(piece, parts.shaded_edges(piece));
  return static_cast<T>(lit.share());
}

template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Aabb<T>& target) {
  return detail::share_of_box(polygon, target);
}

template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, std::type_identity_t<std::span<const Vec2<T>>> ring) {
  return detail::share_of_ring<T>(polygon, ring);
}

template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, const Aabb<T>& target) {
  return detail::share_of_box(region, target);
}

template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, std::type_identity_t<std::span<const Vec2<T>>> ring) {
  return detail::share_of_ring<T>(region, ring);
}

SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibilityPolygon<float>&, const Aabb<float>&));
SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibilityPolygon<float>&,
                                                             std::span<const Vec2<float>>));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibilityPolygon<double>&, const Aabb<double>&));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibilityPolygon<double>&,
                                                               std::span<const Vec2<double>>));
SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibleRegion<float>&, const Aabb<float>&));
SIGHTLINE_DETAIL_COMPILED(Result<float> seen_fraction<float>(const VisibleRegion<float>&,
                                                             std::span<const Vec2<float>>));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibleRegion<double>&, const Aabb<double>&));
SIGHTLINE_DETAIL_COMPILED(Result<double> seen_fraction<double>(const VisibleRegion<double>&,
                                                               std::span<const Vec2<double>>));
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
