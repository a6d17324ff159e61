#pragma once

#include <sightline/scene/ignore_list.hpp>
#include <sightline/scene/scene.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace sightline {
namespace detail {

/// Above this many walls, it is quicker to walk the mesh than to read the whole ring.
inline constexpr Index longest_ring_to_scan = 512;

/// Whether a solid part fills the sliver that starts at a ray's origin and lies along one `side` of it.
/// A ring is filled by the even-odd rule, and a tile by `mask`.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool fills(const World<T>& world, Index body, Index part, std::uint32_t mask,
                                     const Heading& ray, Sides side) {
  const Vec2<T> origin = rounded<T>(ray.origin);
  if (const TileMap<T>* tiles = world.tile_map(body)) {
    return (tiles->layers(tiles->cell_at(origin, nudge_of(ray, side))) & mask) != 0;
  }

  const WallIndex<T>& walls = world.walls();
  const PartRecord<T>& record = world.part(part);
  bool is_filled = record.shape == Shape::room;
  const auto count = [&](const Wall<T>& wall) {
    is_filled ^= wall.is_solid && wall.part == part && (ray.shut_by(wall) & side) != 0;
  };
  if (record.wall_count <= longest_ring_to_scan) {
    for (Index wall = record.first_wall; wall != none; wall = walls.next(wall)) count(walls[wall]);
    return is_filled;
  }
  const double reach = finite_reach(unlimited<T>) / length(ray.direction());
  const auto on_fence = [&](Index link) {
    walls.mesh().find_wall(link, [&](Index wall) { return count(walls[wall]), false; });
    return false;
  };
  walk(walls.mesh(), walls.locate(origin), ray, side, reach, on_fence, [](Index /*corner*/) { return false; });
  walls.walk_loose(ray, reach, count);
  return is_filled;
}

/// The sides of a ray that are dark from its start, because it starts on the outline of a solid that fills them.
template <typename T>
Sides dark_sides(const World<T>& world, const Blocking<T>& blocking, const Heading& ray, Location start) {
  Sides dark = 0;
  world.walls().for_each_through(blocking.viewer, start, [&](const Wall<T>& wall) {
    if (!wall.is_solid || !blocking.admits(wall)) return;
    for (const Sides side : {left_side, right_side}) {
      if ((dark & side) == 0 && fills(world, wall.body, wall.part, blocking.filter.mask, ray, side)) dark |= side;
    }
  });
  return dark;
}

/// Whether a solid part of a body, on a layer of `mask`, fills the space just east of a point.
template <typename T>
bool fills_east_of(const World<T>& world, Index body, std::uint32_t mask, Vec2<T> point) {
  const bool is_tiled = world.tile_map(body) != nullptr;
  for (Index part = world.body(body).first_part; part != none; part = world.part(part).next) {
    const Index wall = world.part(part).first_wall;
    const bool counts =
        is_tiled || (wall != none && world.walls()[wall].is_solid && (world.walls()[wall].layers & mask) != 0);
    if (counts && fills(world, body, part, mask, Heading::along(point, {1, 0}), left_side)) return true;
  }
  return false;
}

inline void sort_and_drop_repeats(std::vector<BodyId>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace detail

/// Lists, by rising index, the bodies with a solid part that holds a point. Outlines count, and so do sensors.
template <typename T>
Status solids_at(const Scene<T>& scene, Vec2<T> point, std::vector<BodyId>& bodies, const Filter& filter = {}) {
  using namespace detail;
  const Status status = first_error(scene.status(), validate(point));
  // The filter may ignore bodies that are listed in the output. They stay at its front until the end.
  const bool holds_ignored = status == Status::ok && is_part_of(filter.ignore, bodies);
  if (!holds_ignored) bodies.clear();
  if (status != Status::ok) return status;
  const std::ptrdiff_t first_ignored = holds_ignored ? filter.ignore.data() - bodies.data() : 0;
  const auto old_count = static_cast<std::ptrdiff_t>(bodies.size());
  point = flushed(point);
  const World<T>& world = world_of(scene);
  const auto is_wanted = [&](Index body) {
    const BodyId* const ignored = holds_ignored ? bodies.data() + first_ignored : filter.ignore.data();
    return world.body(body).is_enabled && std::count(ignored, ignored + filter.ignore.size(), world.id_of(body)) == 0;
  };
  const auto try_inside = [&](Index body) {
    if (is_wanted(body) && fills_east_of(world, body, filter.mask, point)) bodies.push_back(world.id_of(body));
  };

  world.for_each_solid_near(point, try_inside);
  world.walls().for_each_through(point, world.walls().locate(point), [&](const Wall<T>& wall) {
    if (wall.is_solid && (wall.layers & filter.mask) != 0 && is_wanted(wall.body))
      bodies.push_back(world.id_of(wall.body));
  });
  bodies.erase(bodies.begin(), bodies.begin() + old_count);
  sort_and_drop_repeats(bodies);
  return Status::ok;
}

}  // namespace sightline
