#pragma once

// The definitions for `scene/body.hpp`, which includes this.

#include <sightline/geometry/detail/validate.hpp>

namespace sightline {
namespace detail {

template <typename T>
Status validate(const Circle<T>& circle, const T& tolerance) {
  return first_error(validate(circle), circle.radius > 0 ? Status::ok : Status::invalid_radius,
                     validate_tolerance(tolerance));
}

}  // namespace detail

template <typename T>
std::vector<Vec2<T>> circle_points(const Circle<T>& circle, std::type_identity_t<T> tolerance) {
  using namespace detail;
  if (validate(circle, tolerance) != Status::ok) return {};
  const Index count = chord_count(static_cast<double>(tolerance));
  std::vector<Vec2<T>> points(count);
  for (Index i = 0; i < count; ++i) {
    points[i] = rounded<T>(Real2(circle.center) + chord_end(i, count) * static_cast<double>(circle.radius));
  }
  return points;
}

}  // namespace sightline
