#pragma once

#include <sightline/scene/scene.hpp>

#include <optional>

namespace sightline {

/// A viewer or a light.
template <typename T>
struct View {
  Vec2<T> origin{0, 0};    ///< Within the scene's bounds.
  T range = unlimited<T>;  ///< In world units.
  Vec2<T> facing{1, 0};    ///< The middle of the cone. Any length but zero.
  T fov = full_turn<T>;    ///< The cone's whole opening, in radians.
  Filter filter{};
  T arc_tolerance = static_cast<T>(1e-3);  ///< How far chords may fall inside the range's arc, as a share of the range.
  T penetration = 0;                       ///< How far sight goes into the solid that it meets, in world units.
  /// Sight ends at this box, such as the camera's. If the origin is outside, the box is stretched to hold it.
  std::optional<Aabb<T>> clip{};
  /// Thin walls through the origin block as they would if it stood a hair in this direction. With none, they do not.
  std::optional<Vec2<T>> side{};
};

/// Why a view would be refused, or `Status::ok`.
template <typename T>
Status validate(const Scene<T>& scene, const View<T>& view);

}  // namespace sightline

#include <sightline/visibility/detail/view.ipp>
