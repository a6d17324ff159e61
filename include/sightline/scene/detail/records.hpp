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

/// How a body has been moving, in rounds from one `optimize` to the next.
struct Motion {
  Index last_round = 0;
  std::uint8_t streak = 0;  ///< In how many rounds, with no long rest between. It is 0 until the first move.

  bool has_moved() const { return streak > 0; }
};

template <typename T>
struct BodyRecord {
  Transform<T> transform;
  BodyOptions options;
  T radius = 0;  ///< No local coordinate is larger.
  Index first_part = none;
  Index tile_map = none;
  Index joint_count = 0;  ///< How many times its walls have been split.
  Motion motion{};
  bool is_enabled = true;
  bool has_partial_walls = false;
};

/// Says which adapter made a body, and from what. It is saved and restored with the scene, which the adapter is not.
struct Provenance {
  std::uint64_t maker = 0;
  std::uint64_t source = 0;
  std::uint64_t version = 0;
};

}  // namespace sightline::detail
