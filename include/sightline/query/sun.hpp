#pragma once

#include <sightline/scene/scene.hpp>

namespace sightline {

/// A light so far off that its rays are parallel.
template <typename T>
struct Sun {
  Vec2<T> toward{1, 0};  ///< From the ground to the sun. Any length but zero.
  T slope = 1;           ///< How far a ray toward the sun rises in each world unit. It may be infinite.
  double height = 0;     ///< Of the ground that is lit.
  Filter filter{};       ///< Its elevation plays no part.
};

/// Why a sun would be refused, or `Status::ok`.
template <typename T>
Status validate_sun(const Scene<T>& scene, const Sun<T>& sun);

/// Whether the half line from a point toward the sun meets nothing. It may graze walls on its left or on its right, but
/// not on both. Terrain blocks as a plain wall does, and the sun is the viewer of a one-way wall. Bad input gives
/// false.
template <typename T>
bool in_sunlight(const Scene<T>& scene, const Sun<T>& sun, Vec2<T> point);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/sun.ipp>
#endif
