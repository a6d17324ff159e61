#pragma once

#include <sightline/geometry/detail/validate.hpp>
#include <sightline/scene/body.hpp>
#include <sightline/status.hpp>

namespace sightline::detail {

inline constexpr double endless_height = 2 * limits::coordinate;

/// A height that may be infinite, as a number that is safe to multiply and lies the same way from every elevation.
inline double finite_height(const double& height) {
  return magnitude_bits(height) < magnitude_bits(endless_height) ? flushed(height)
                                                                 : std::copysign(endless_height, height);
}

inline Heights finite_heights(const Heights& heights) {
  return {finite_height(heights.bottom), finite_height(heights.top)};
}

inline Status validate(const Heights& heights) {
  const auto infinity = magnitude_bits(unlimited<double>) + 1;
  if (greater(magnitude_bits(heights.bottom), magnitude_bits(heights.top)) > infinity) return Status::not_finite;
  return heights.bottom > heights.top ? Status::invalid_heights : Status::ok;
}

inline Status validate(const BodyOptions& options) {
  const auto [least, most] = options.blocks_at;
  const Status order = validate(Heights{least, most});
  if (order == Status::not_finite) return order;
  return order != Status::ok || least < 0 ? Status::invalid_distances : validate(options.heights);
}

inline Status validate(const Filter& filter) {
  if (!filter.elevation) return Status::ok;
  return first_error(validate_coordinate(filter.elevation->eye), validate_coordinate(filter.elevation->target));
}

inline bool slopes(const Filter& filter) {
  return filter.elevation && flushed(filter.elevation->eye) != flushed(filter.elevation->target);
}

/// The same filter for a line that stays at the height of the eye.
inline Filter levelled(Filter filter) {
  if (filter.elevation) filter.elevation->target = filter.elevation->eye;
  return filter;
}

inline bool holds(const Heights& heights, double level) {
  return finite_height(heights.bottom) <= flushed(level) && flushed(level) <= finite_height(heights.top);
}

/// Whether a line that keeps to an elevation gets to some of these heights.
inline bool meets(const Heights& heights, const Elevation& elevation) {
  const double eye = flushed(elevation.eye);
  const double target = flushed(elevation.target);
  return finite_height(heights.bottom) <= greater(eye, target) && lesser(eye, target) <= finite_height(heights.top);
}

}  // namespace sightline::detail
