#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/geometry/detail/validate.hpp>
#include <sightline/scene/body.hpp>
#include <sightline/status.hpp>

namespace sightline::detail {

/// A height that may be infinite, as a number that is safe to multiply and lies the same way from every elevation.
inline double finite_height(const double& height) {
  constexpr double beyond = 2 * limits::coordinate;
  return magnitude_bits(height) < magnitude_bits(beyond) ? flushed(height) : std::copysign(beyond, height);
}

inline Heights finite_heights(const Heights& heights) {
  return {finite_height(heights.bottom), finite_height(heights.top)};
}

inline Status validate(const Heights& heights) {
  const auto infinity = magnitude_bits(unlimited<double>) + 1;
  if (greater(magnitude_bits(heights.bottom), magnitude_bits(heights.top)) > infinity) return Status::not_finite;
  return heights.bottom > heights.top ? Status::invalid_heights : Status::ok;
}

inline Status validate(const Filter& filter) {
  if (!filter.elevation) return Status::ok;
  return first_error(validate_coordinate(filter.elevation->eye), validate_coordinate(filter.elevation->target));
}

inline bool slopes(const Filter& filter) {
  return filter.elevation && flushed(filter.elevation->eye) != flushed(filter.elevation->target);
}

/// The filter for a ray.
inline Filter levelled(Filter filter) {
  if (filter.elevation) filter.elevation->target = filter.elevation->eye;
  return filter;
}

inline bool holds(const Heights& heights, double level) {
  return finite_height(heights.bottom) <= flushed(level) && flushed(level) <= finite_height(heights.top);
}

/// Whether a sight line is within `heights` where it crosses a wall's line, which has its ends on either side. Exact.
///
/// With the viewer at a signed distance v from that line and the target at t, its height there is
/// (v target - t eye) / (v - t).
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool crosses_within(const ExactRay& line, const Elevation& elevation, const Segment<T>& wall,
                                              const Heights& heights) {
  const int viewer_side = sign(orient(wall.a, wall.b, line.origin));
  const auto height_over = [&](double level) {
    return viewer_side * sign_of([&](auto delta) {
             const auto along = delta(wall.a, wall.b);
             const auto rises = delta({level, level}, {flushed(elevation.eye), flushed(elevation.target)});
             return cross(along, delta(wall.a, line.origin)) * rises.y -
                    cross(along, delta(wall.a, line.tip)) * rises.x;
           });
  };
  return height_over(finite_height(heights.bottom)) >= 0 && height_over(finite_height(heights.top)) <= 0;
}

}  // namespace sightline::detail
