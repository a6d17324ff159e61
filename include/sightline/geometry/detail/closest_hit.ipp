#pragma once

// The definitions for `geometry/closest_hit.hpp`, which includes this.

#include <sightline/geometry/detail/closest_contact.hpp>

namespace sightline {

template <typename T>
std::optional<ClosestHit<T>> closest_hit(const Ray<T>& ray,
                                         std::type_identity_t<std::span<const Segment<T>>> segments) {
  using namespace detail;
  if (validate(ray) != Status::ok) return std::nullopt;
  const ExactRay exact_ray = ExactRay::along(flushed(ray.origin), ray.direction);
  const Contact<T> contact = closest_contact(exact_ray, segments);
  if (contact.wall == nullptr) return std::nullopt;
  const auto index = static_cast<std::size_t>(contact.wall - segments.data());
  return ClosestHit<T>{segment_hit(exact_ray, flushed(*contact.wall)), index};
}

}  // namespace sightline
