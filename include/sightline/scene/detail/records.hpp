#pragma once

#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/shapes.hpp>
#include <sightline/scene/body.hpp>

#include <cstdint>

namespace sightline::detail {

/// One chain of walls, or one tile map.
template <typename T>
struct PartRecord {
  Vec2<T> local_start{0, 0};  ///< Each wall keeps its own local end.
  Index first_wall = none;
  Index wall_count = 0;
  Index next = none;        ///< Of the same body.
  Index solid_leaf = none;  ///< In the tree of solids, or in that of rooms.
  Shape shape = Shape::polyline;
  bool has_own_layers = false;
};

template <typename T>
struct BodyRecord {
  Transform<T> transform;
  BodyOptions options;
  T radius = 0;  ///< No local coordinate is larger.
  Index first_part = none;
  Index tile_map = none;
  Index joint_count = 0;  ///< How many times its walls have been split.
  bool is_enabled = true;
  bool has_moved = false;
  bool has_one_way_walls = false;
};

/// Says which adapter made a body, and from what. It is saved and restored with the scene, which the adapter is not.
struct Provenance {
  std::uint64_t maker = 0;
  std::uint64_t source = 0;
  std::uint64_t version = 0;
};

}  // namespace sightline::detail
