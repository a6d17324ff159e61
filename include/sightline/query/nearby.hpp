#pragma once

#include <sightline/query/hit.hpp>
#include <sightline/scene/scene.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

// The walls near a place. Terrain counts as any wall does, and the bounds are not walls. With an elevation, a wall
// counts if it stands at the height of the eye.

namespace sightline {

/// The nearest wall that would block a viewer at `point`, if it is within `max_distance`. The normal points from the
/// wall to the point. Bad input gives no hit.
template <typename T>
std::optional<Hit<T>> nearest_wall(const Scene<T>& scene, Vec2<T> point, const Filter& filter = {},
                                   std::type_identity_t<T> max_distance = unlimited<T>);

/// A wall as it stands in the world.
template <typename T>
struct PlacedWall {
  Segment<T> segment;
  BodyId body{};
  std::uint32_t part = 0;  ///< Which part of a compound body.
  std::uint32_t wall = 0;  ///< Which of the body's `Scene::walls`. 0 for a tile map.
  bool one_way = false;    ///< It blocks only what is on its left.

  friend bool operator==(const PlacedWall&, const PlacedWall&) = default;
};

/// Lists the walls that touch a box, whole, by body and then in the order of `Scene::walls`. One-way walls are listed
/// whichever way they face.
template <typename T>
Status walls_in(const Scene<T>& scene, const Aabb<T>& box, std::vector<PlacedWall<T>>& walls,
                const Filter& filter = {});

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/nearby.ipp>
#endif
