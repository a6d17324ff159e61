#pragma once

#include <sightline/geometry/intersect.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

namespace sightline {

/// The first of several segments that a ray meets.
template <typename T>
struct ClosestHit : SegmentHit<T> {
  std::size_t index = 0;  ///< Of the segment. The lowest, if several meet the ray at that point.
};

/// The first segment that a ray meets, by the rules of `intersect(ray, segment)`. Exact, and uses SIMD for `float`.
template <typename T>
std::optional<ClosestHit<T>> closest_hit(const Ray<T>& ray, std::type_identity_t<std::span<const Segment<T>>> segments);

}  // namespace sightline

#include <sightline/geometry/detail/closest_hit.ipp>
