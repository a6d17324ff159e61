#pragma once

// The definitions for `geometry/intersect.hpp`, which includes this.

#include <sightline/geometry/detail/impact.hpp>

#include <cmath>
#include <utility>

namespace sightline {
namespace detail {

template <typename T>
SegmentHit<T> segment_hit(const ExactRay& ray, const Segment<T>& wall) {
  const double a = accurate_cross<T>(ray.tail, ray.tip, ray.origin, wall.a);
  const double b = accurate_cross<T>(ray.tail, ray.tip, ray.origin, wall.b);
  const Impact<T> impact = careful_impact_on(ray, wall);
  return {impact.point, static_cast<T>(impact.t * length(ray.direction())), static_cast<T>(a / (a - b))};
}

/// What two segments on one line share, running the same way as `p`.
template <typename T>
SegmentMeeting<T> collinear_meeting(Segment<T> p, Segment<T> q) {
  const bool reversed = comes_before(p.b, p.a);
  if (reversed) std::swap(p.a, p.b);
  if (comes_before(q.b, q.a)) std::swap(q.a, q.b);
  Segment<T> both{comes_before(p.a, q.a) ? q.a : p.a, comes_before(p.b, q.b) ? p.b : q.b};
  if (comes_before(both.b, both.a)) return {};
  if (reversed) std::swap(both.a, both.b);
  return {both.a == both.b ? MeetingKind::point : MeetingKind::overlap, both};
}

}  // namespace detail

template <typename T>
std::optional<SegmentHit<T>> intersect(const Ray<T>& ray, const Segment<T>& segment) {
  using namespace detail;
  if (first_error(validate(ray), validate(segment)) != Status::ok) return std::nullopt;
  const ExactRay exact_ray = ExactRay::along(flushed(ray.origin), ray.direction);
  const Segment<T> wall = flushed(segment);
  if (exact_ray.shut_by(wall) == 0) return std::nullopt;
  return segment_hit(exact_ray, wall);
}

template <typename T>
SegmentMeeting<T> intersect(const Segment<T>& first, const Segment<T>& second) {
  using namespace detail;
  if (first_error(validate(first), validate(second)) != Status::ok) return {};
  const Segment<T> p = flushed(first);
  const Segment<T> q = flushed(second);
  const int pa = sign(orient(q.a, q.b, p.a));
  const int pb = sign(orient(q.a, q.b, p.b));
  const int qa = sign(orient(p.a, p.b, q.a));
  const int qb = sign(orient(p.a, p.b, q.b));
  if (pa == 0 && pb == 0 && qa == 0 && qb == 0) return collinear_meeting(p, q);
  if (pa == pb || qa == qb) return {};
  const ExactRay along_p = ExactRay::toward(p.a, p.b);
  Vec2<T> point = kept_in(shared(box_of(p), box_of(q)), along_p.at(along_p.reach_of(q)));
  if (pb == 0) point = p.b;
  if (qa == 0 || qb == 0) point = qa == 0 ? q.a : q.b;
  return {MeetingKind::point, {point, point}};
}

template <typename T>
std::optional<Vec2<T>> intersect_lines(const Segment<T>& first, const Segment<T>& second) {
  using namespace detail;
  if (first_error(validate(first), validate(second)) != Status::ok) return std::nullopt;
  const Segment<T> p = flushed(first);
  const Segment<T> q = flushed(second);
  if (turn(p.a, p.b, q.a, q.b) == 0) return std::nullopt;
  const ExactRay along_p = ExactRay::toward(p.a, p.b);
  const Real2 point = along_p.at(along_p.reach_of(q));
  if (taxicab(point) > static_cast<double>(unlimited<T>)) return std::nullopt;
  return rounded<T>(point);
}

template <typename T>
std::optional<RayInterval<T>> intersect(const Ray<T>& ray, const Aabb<T>& box) {
  using namespace detail;
  if (first_error(validate(ray), validate(box, Status::invalid_bounds)) != Status::ok) return std::nullopt;
  const ExactRay exact_ray = ExactRay::along(flushed(ray.origin), ray.direction);

  // The ray misses if all corners are to one side of it, or if it points away from the box along an axis.
  int corners_left = 0;
  for (const Segment<T>& side : sides_of(flushed(box))) corners_left += sign(exact_ray.side(side.a));
  if (std::abs(corners_left) == 4) return std::nullopt;
  const Real2 direction = unit(exact_ray.direction());
  const Real2 lower = Real2(box.lower) - exact_ray.origin;
  const Real2 upper = Real2(box.upper) - exact_ray.origin;
  double enter = 0;
  double exit = unlimited<double>;
  const auto clip_to_slab = [&](double low, double high, double speed) {
    if ((low > 0 && speed <= 0) || (high < 0 && speed >= 0)) return false;
    if (speed == 0) return true;
    // In this order a negative zero gives way, on every processor.
    enter = greater(lesser(low / speed, high / speed), enter);
    exit = lesser(exit, greater(low / speed, high / speed));
    return true;
  };
  if (!clip_to_slab(lower.x, upper.x, direction.x) || !clip_to_slab(lower.y, upper.y, direction.y)) return std::nullopt;
  return RayInterval<T>{static_cast<T>(enter), static_cast<T>(greater(exit, enter))};
}

template <typename T>
std::optional<RayInterval<T>> intersect(const Ray<T>& ray, const Circle<T>& circle) {
  using namespace detail;
  if (first_error(validate(ray), validate(circle)) != Status::ok) return std::nullopt;
  const ExactRay exact_ray = ExactRay::along(flushed(ray.origin), ray.direction);
  const Real2 center = flushed(circle.center);
  const auto radius = static_cast<double>(circle.radius);
  const bool starts_inside = is_within(center, exact_ray.origin, radius);
  const int approaching =
      sign_of([&](auto delta) { return dot(delta({}, exact_ray.tip), delta(exact_ray.origin, center)); });
  const int passing_wide = sign_of([&](auto delta) {
    const auto direction = delta({}, exact_ray.tip);
    const auto miss = cross(direction, delta(exact_ray.origin, center));
    const auto reach = delta({}, {radius, 0}).x;
    return miss * miss - reach * reach * dot(direction, direction);
  });
  if (!starts_inside && (approaching <= 0 || passing_wide > 0)) return std::nullopt;

  const double scale = length(exact_ray.tip);
  const double closest = dot(exact_ray.tip, center - exact_ray.origin) / scale;
  const double miss = accurate_cross<T>({}, exact_ray.tip, exact_ray.origin, center) / scale;
  const double half_chord = square_root(greater((radius - miss) * (radius + miss), 0.0));
  return RayInterval<T>{static_cast<T>(starts_inside ? 0 : greater(closest - half_chord, 0.0)),
                        static_cast<T>(greater(closest + half_chord, 0.0))};
}

}  // namespace sightline
