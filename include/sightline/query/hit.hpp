#pragma once

#include <sightline/geometry/grid.hpp>
#include <sightline/scene/body.hpp>

#include <cstdint>
#include <optional>

namespace sightline {

/// Where a ray meets a wall, or the top or the bottom of a solid. For those two, `normal` and `wall` are zero.
template <typename T>
struct Hit {
  /// A rounding step in front of the wall, so a viewer here sees only the side that the ray came from. It may be on the
  /// wall itself if that is the outside of a solid. For a ray's first hit, `line_of_sight` holds from its origin to
  /// here.
  Vec2<T> point{0, 0};
  Vec2<T> normal{0, 0};  ///< Of unit length, facing the ray. At a corner, that of the wall met more squarely.
  T distance = 0;        ///< From the ray's origin, in world units.
  BodyId body{};
  std::optional<Cell> cell{};  ///< The solid cell of the unrounded hit, if the body is a tile map.
  std::uint32_t part = 0;      ///< Which part of a compound body.
  std::uint32_t wall = 0;      ///< Which of the body's `Scene::walls`. 0 for a tile map, which has `cell` instead.
  double height = 0;           ///< Of the ray, if its filter has an elevation.
};

}  // namespace sightline
