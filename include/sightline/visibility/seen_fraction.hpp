#pragma once

#include <sightline/visibility/polygon.hpp>
#include <sightline/visibility/region.hpp>

#include <span>
#include <type_traits>

// How much of a target a polygon or a region holds.

namespace sightline {

/// The share of a disc's area that is seen, from 0 to 1. A disc with no radius is a point.
template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Circle<T>& target);
template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, const Circle<T>& target);

/// The share of a segment's length that is seen, from 0 to 1. One that lies on a seen wall counts.
template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Segment<T>& target);
template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, const Segment<T>& target);

/// The share of a box's area that is seen, from 0 to 1. A flat box is a segment.
template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, const Aabb<T>& target);
template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, const Aabb<T>& target);

/// The same for a ring of three or more points. It may wind either way, and its inside follows the even-odd rule. One
/// with no area counts by the length of its sides.
template <typename T>
Result<T> seen_fraction(const VisibilityPolygon<T>& polygon, std::type_identity_t<std::span<const Vec2<T>>> ring);
template <typename T>
Result<T> seen_fraction(const VisibleRegion<T>& region, std::type_identity_t<std::span<const Vec2<T>>> ring);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/seen_fraction.ipp>
#endif
