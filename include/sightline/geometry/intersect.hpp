#pragma once

#include <sightline/geometry/shapes.hpp>
#include <sightline/limits.hpp>
#include <sightline/status.hpp>

#include <cstdint>
#include <optional>

// Intersections that need no scene. Whether two shapes meet is decided exactly; bad input meets nothing.

namespace sightline {

/// Where a ray meets a segment.
template <typename T>
struct SegmentHit {
  Vec2<T> point{0, 0};  ///< On the segment, or rounded to the side that the ray comes from.
  T distance = 0;       ///< From the ray's origin, in world units.
  T fraction = 0;       ///< Along the segment: 0 at `a`, 1 at `b`.
};

/// The stretch of a ray inside a shape, as distances in world units. `enter` is 0 if it starts inside.
template <typename T>
struct RayInterval {
  T enter = 0;
  T exit = 0;
};

enum class MeetingKind : std::uint8_t { none, point, overlap };

/// What two segments share.
template <typename T>
struct SegmentMeeting {
  MeetingKind kind = MeetingKind::none;
  Segment<T> shared{};  ///< Both ends are the same for `MeetingKind::point`.
};

/// Where a ray meets a segment at a distance above zero. Its ends count, and a parallel segment does not.
template <typename T>
std::optional<SegmentHit<T>> intersect(const Ray<T>& ray, const Segment<T>& segment);

/// What two closed segments share. Either may have zero length.
template <typename T>
SegmentMeeting<T> intersect(const Segment<T>& first, const Segment<T>& second);

/// Where the endless lines through two segments cross. None if they are parallel, or cross past what `T` holds.
template <typename T>
std::optional<Vec2<T>> intersect_lines(const Segment<T>& first, const Segment<T>& second);

/// The stretch of a ray in a closed box. Touching counts.
template <typename T>
std::optional<RayInterval<T>> intersect(const Ray<T>& ray, const Aabb<T>& box);

/// The stretch of a ray in a closed disc. Touching counts.
///
/// It measures from the ray's closest approach to the centre. The usual quadratic subtracts two squares of the
/// distance to the centre, and so loses all its digits a few thousand radii away.
template <typename T>
std::optional<RayInterval<T>> intersect(const Ray<T>& ray, const Circle<T>& circle);

}  // namespace sightline

#include <sightline/geometry/detail/intersect.ipp>
