#pragma once

#include <sightline/visibility/polygon.hpp>
#include <sightline/visibility/region.hpp>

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

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/seen_fraction.ipp>
#endif
