#pragma once

#include <sightline/query/hit.hpp>
#include <sightline/scene/scene.hpp>

#include <optional>
#include <type_traits>

namespace sightline {

/// The first wall that a disc touches as it moves up to `max_distance` in a direction. `distance` is how far its centre
/// may go, `point` is the contact, and `normal` points from there to the centre. Bad input gives no hit.
///
/// It stops a few rounding steps short, so a disc that is moved by `distance` is never across the wall. One that starts
/// on or across a wall hits it at 0, unless it is moving away. To slide, take the normal's part out of the rest of the
/// move, and cast again.
///
/// Terrain stops it as any wall does, and a one-way wall if its centre starts on the wall's left. With an elevation, it
/// stays at the height of the eye.
template <typename T>
std::optional<Hit<T>> cast_circle(const Scene<T>& scene, const Circle<T>& circle, Vec2<T> direction,
                                  const Filter& filter = {}, std::type_identity_t<T> max_distance = unlimited<T>);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/cast_circle.ipp>
#endif
