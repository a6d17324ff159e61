#pragma once

#include <sightline/scene/detail/store.hpp>

#include <algorithm>
#include <vector>

namespace sightline::detail {

/// Above this many walls, it is quicker to walk the mesh than to read the whole ring.
inline constexpr Index longest_ring_to_scan = 512;

/// Whether the solid part that `outline` is a wall of fills the sliver that starts at a ray's origin and lies along one
/// `side` of it. A ring is filled by the even-odd rule, and a tile by `mask`.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool fills(const SceneStore<T>& store, const Wall<T>& outline, std::uint32_t mask,
                                     const ExactRay& ray, Sides side) {
  const Vec2<T> origin = rounded<T>(ray.origin);
  if (const TileMap<T>* tiles = store.tile_map(outline.body)) return tiles->fills(origin, nudge_of(ray, side), mask);

  const WallIndex<T>& walls = store.walls();
  const PartRecord<T>& record = store.part_of(outline);
  bool is_filled = record.shape == Shape::room;
  const auto count = [&](const Wall<T>& wall) {
    is_filled ^= wall.is_solid() && wall.shares_part_with(outline) && (ray.shut_by(wall) & side) != 0;
  };
  if (record.wall_count <= longest_ring_to_scan) {
    for (Index wall = record.first_wall; wall != none; wall = walls.next(wall)) count(walls[wall]);
    return is_filled;
  }
  const double reach = finite_reach(unlimited<T>) / length(ray.direction());
  const auto on_constraint = [&](Index neighbor) {
    walls.mesh().find_wall(neighbor, [&](Index wall) { return count(walls[wall]), false; });
    return false;
  };
  walk(walls.mesh(), walls.locate(origin), ray, side, reach, on_constraint, [](Index /*corner*/) { return false; });
  walls.walk_loose(ray, reach, count);
  return is_filled;
}

/// The sides of a ray that are dark from its start, because it starts on the outline of a solid that fills them.
template <typename T>
Sides dark_sides(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& ray, Location start) {
  Sides dark = 0;
  store.walls().for_each_through(blocking.viewer, start, [&](const Wall<T>& wall) {
    if (!blocking.is_solid(wall)) return;
    for (const Sides side : {left_side, right_side}) {
      if ((dark & side) == 0 && fills(store, wall, blocking.filter.mask, ray, side)) dark |= side;
    }
  });
  return dark;
}

inline void sort_and_drop_repeats(std::vector<BodyId>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace sightline::detail
