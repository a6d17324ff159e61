#pragma once

#include <sightline/scene/detail/store.hpp>

#include <algorithm>
#include <vector>

namespace sightline::detail {

/// Above this many walls, it is quicker to walk the mesh than to read the whole ring.
inline constexpr Index longest_ring_to_scan = 512;

/// Whether an odd number of the walls that `counts` cross one `side` of a ray, of those in the part of `outline`. None
/// that counts is past `t = reach`.
template <typename T, typename Counts>
bool is_crossed_oddly(const SceneStore<T>& store, const Wall<T>& outline, const ExactRay& ray, Sides side, double reach,
                      const Counts& counts) {
  const WallIndex<T>& walls = store.walls();
  bool is_odd = false;
  const auto count = [&](const Wall<T>& wall) {
    is_odd ^= wall.is_solid() && wall.shares_part_with(outline) && (ray.shut_by(wall) & side) != 0 && counts(wall);
  };
  if (store.tile_map(outline.body) == nullptr && store.part_of(outline).wall_count <= longest_ring_to_scan) {
    for (Index wall = store.part_of(outline).first_wall; wall != none; wall = walls.next(wall)) count(walls[wall]);
    return is_odd;
  }
  const auto on_constraint = [&](Index neighbor) {
    walls.mesh().find_wall(neighbor, [&](Index wall) { return count(walls[wall]), false; });
    return false;
  };
  walk(walls.mesh(), walls.locate(rounded<T>(ray.origin)), ray, side, reach, on_constraint,
       [](Index /*corner*/) { return false; });
  walls.walk_loose(ray, reach, count);
  return is_odd;
}

/// The `t` at which a ray has left every wall behind.
inline double endless_reach(const ExactRay& ray) { return finite_reach(unlimited<double>) / length(ray.direction()); }

/// Whether the solid part that `outline` is a wall of fills the sliver that starts at a ray's origin and lies along one
/// `side` of it. A ring is filled by the even-odd rule, and a tile by `mask`.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool fills(const SceneStore<T>& store, const Wall<T>& outline, std::uint32_t mask,
                                     const ExactRay& ray, Sides side) {
  if (const TileMap<T>* tiles = store.tile_map(outline.body))
    return tiles->fills(rounded<T>(ray.origin), nudge_of(ray, side), mask);
  return (store.part_of(outline).shape == Shape::room) !=
         is_crossed_oddly(store, outline, ray, side, endless_reach(ray), [](const Wall<T>& /*wall*/) { return true; });
}

/// The sides of a ray that are on a wall's solid side, as it sets out from between that wall's ends.
template <typename T>
Sides sides_behind(const Wall<T>& wall, const ExactRay& ray) {
  const double lean = turn(wall.a, wall.b, ray.tail, ray.tip);
  if (lean != 0) return (lean > 0) == wall.has_solid_on_left() ? both_sides : 0;
  return (dot(Real2(wall.b) - wall.a, ray.direction()) > 0) == wall.has_solid_on_left() ? left_side : right_side;
}

/// The sides of a ray that are dark from its start, because it starts on the outline of a solid that fills them.
template <typename T>
Sides dark_sides(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& ray, Location start) {
  Sides dark = 0;
  store.walls().for_each_through(blocking.viewer, start, [&](const Wall<T>& wall) {
    if (!blocking.is_solid(wall)) return;
    // No other wall of a simple ring comes here, so the ring need not be read. Rounding may have folded one that moved.
    if (wall.is_side_trusted() && !wall_ends_at(wall, blocking.viewer) && store.tile_map(wall.body) == nullptr &&
        !store.body(wall.body).motion.has_moved())
      return void(dark |= sides_behind(wall, ray));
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
