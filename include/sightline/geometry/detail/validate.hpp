#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/compiler.hpp>
#include <sightline/limits.hpp>
#include <sightline/status.hpp>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

// Input checks. They read bit patterns, because -ffast-math deletes every floating-point test for NaN.

namespace sightline::detail {

/// The first of the arguments that is not ok.
template <typename... Rest>
constexpr Status first_error(Status status, Rest... rest) {
  ((status = status == Status::ok ? rest : status), ...);
  return status;
}

template <typename T>
Status validate_coordinate(const T& value) {
  if (magnitude_bits(value) <= magnitude_bits(static_cast<T>(limits::coordinate))) [[likely]] {
    return Status::ok;
  }
  return is_finite(value) ? Status::coordinate_too_large : Status::not_finite;
}

template <typename T>
bool is_valid(const Vec2<T>& point) {
  return greater(magnitude_bits(point.x), magnitude_bits(point.y)) <=
         magnitude_bits(static_cast<T>(limits::coordinate));
}

template <typename T>
Status validate(const Vec2<T>& point) {
  if (is_valid(point)) [[likely]] {
    return Status::ok;
  }
  return first_error(validate_coordinate(point.x), validate_coordinate(point.y));
}

template <typename T>
Status validate_direction(const Vec2<T>& direction) {
  if (!is_finite(direction.x) || !is_finite(direction.y)) return Status::not_finite;
  // Some processors read a denormal as zero.
  const bool is_zero = greater(magnitude_bits(direction.x), magnitude_bits(direction.y)) <
                       magnitude_bits((std::numeric_limits<T>::min)());
  return is_zero ? Status::zero_direction : Status::ok;
}

/// A length that may be infinite. `negative` is the status for one below zero.
template <typename T>
Status validate_reach(const T& reach, Status negative) {
  const auto infinity = magnitude_bits(unlimited<T>) + 1;
  if (magnitude_bits(reach) > infinity) return Status::not_finite;
  return reach < 0 ? negative : Status::ok;
}

/// A finite number from `low` to `high`. `outside` is the status for one that is not in that span.
template <typename T>
Status validate_between(const T& value, double low, double high, Status outside) {
  if (!is_finite(value)) return Status::not_finite;
  return static_cast<T>(low) <= value && value <= static_cast<T>(high) ? Status::ok : outside;
}

template <typename T>
Status validate_tolerance(const T& tolerance) {
  return validate_between(tolerance, limits::tolerance, 1, Status::invalid_tolerance);
}

template <typename T>
Status validate(const Segment<T>& segment) {
  return first_error(validate(segment.a), validate(segment.b));
}

template <typename T>
Status validate(const Ray<T>& ray) {
  return first_error(validate(ray.origin), validate_direction(ray.direction));
}

template <typename T>
Status validate(const Circle<T>& circle) {
  return first_error(validate(circle.center), validate_coordinate(circle.radius),
                     circle.radius < 0 ? Status::invalid_radius : Status::ok);
}

/// A box may be flat. `inverted` is the status for one that is inside out.
template <typename T>
Status validate(const Aabb<T>& box, Status inverted) {
  const bool ordered = box.lower.x <= box.upper.x && box.lower.y <= box.upper.y;
  return first_error(validate(box.lower), validate(box.upper), ordered ? Status::ok : inverted);
}

/// A `double` closer to zero than this counts as zero. No product of four differences can then underflow,
/// so answers do not depend on whether the processor flushes denormals. `flushed` applies that, and turns -0 into 0.
/// For `float` it does the same below 1e-30, which keeps differences from being denormal.
inline constexpr double least_coordinate = 1e-50;

template <typename T>
inline constexpr double least = is_float<T> ? 1e-30 : least_coordinate;

inline double flushed(double value) { return std::abs(value) < least_coordinate ? 0 : value; }
inline float flushed(float value) { return std::abs(value) < static_cast<float>(least<float>) ? 0 : value; }
inline Vec2<float> flushed(Vec2<float> point) { return {flushed(point.x), flushed(point.y)}; }
inline Vec2<double> flushed(Vec2<double> point) { return {flushed(point.x), flushed(point.y)}; }

template <typename T>
Segment<T> flushed(const Segment<T>& segment) {
  return {flushed(segment.a), flushed(segment.b)};
}

template <typename T>
Aabb<T> flushed(const Aabb<T>& box) {
  return {flushed(box.lower), flushed(box.upper)};
}

/// Bounds must have an area.
template <typename T>
Status validate_bounds(const Aabb<T>& bounds) {
  if (validate(bounds, Status::invalid_bounds) != Status::ok) return Status::invalid_bounds;
  const Aabb<T> box = flushed(bounds);
  return box.lower.x < box.upper.x && box.lower.y < box.upper.y ? Status::ok : Status::invalid_bounds;
}

/// A valid reach as a finite double: anything longer than the world is as good as unlimited.
template <typename T>
double finite_reach(const T& reach) {
  constexpr double across_the_world = 8 * limits::coordinate;
  return is_finite(reach) ? lesser(static_cast<double>(reach), across_the_world) : across_the_world;
}

SIGHTLINE_DETAIL_COLD inline double rescaled_component(double component, double size) {
  return flushed(std::scalbn(component, -std::ilogb(size)));
}

/// The same direction, scaled by a power of two if it is too long or too short to multiply safely.
inline Real2 safely_scaled(Real2 direction) {
  const double size = greater(std::abs(direction.x), std::abs(direction.y));
  if (size < 1e-12 || size > 1e12) [[unlikely]] {
    return {rescaled_component(direction.x, size), rescaled_component(direction.y, size)};
  }
  return {flushed(direction.x), flushed(direction.y)};
}

}  // namespace sightline::detail
