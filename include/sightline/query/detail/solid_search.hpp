#pragma once

#include <sightline/query/detail/fill.hpp>

#include <cstdint>

namespace sightline::detail {

/// Calls `visit(body)`, perhaps several times, for each body that `is_wanted` and has a solid part on a layer of `mask`
/// that holds a point. Outlines count. Rooms share their ground: all are solid where none has its floor. A sensor has
/// no floor to offer, and stands alone.
template <typename T, typename IsWanted, typename Visit>
void for_each_solid_at(const SceneStore<T>& store, Vec2<T> point, std::uint32_t mask, const IsWanted& is_wanted,
                       const Visit& visit) {
  const WallIndex<T>& walls = store.walls();
  const ExactRay east = ExactRay::along(point, {1, 0});
  const Location location = walls.locate(point);
  const auto is_taken = [&](const Wall<T>& wall) {
    return wall.is_solid() && (wall.layers & mask) != 0 && is_wanted(wall.body);
  };
  const auto is_filled = [&](const Wall<T>& wall) { return fills(store, wall, mask, east, left_side); };

  store.for_each_solid_near(point, [&](Index body) {
    if (const TileMap<T>* tiles = store.tile_map(body)) {
      if (is_wanted(body) && tiles->fills(point, nudge_of(east, left_side), mask)) visit(body);
      return;
    }
    store.for_each_chain(body, [&](Index first) {
      if (is_taken(walls[first]) && !store.is_room(walls[first]) && is_filled(walls[first])) visit(body);
    });
  });
  walls.for_each_through(point, location, [&](const Wall<T>& wall) {
    if (is_taken(wall) && !store.is_room(wall)) visit(wall.body);
  });

  bool is_floor = false;
  store.for_each_room_near({point, point}, [&](const Wall<T>& room) {
    if (is_floor || !is_taken(room) || is_filled(room)) return;
    is_floor = true;
    walls.for_each_through(point, location,
                           [&](const Wall<T>& wall) { is_floor = is_floor && !wall.shares_part_with(room); });
  });
  if (is_floor) return;
  store.for_each_room_near(everywhere<T>(), [&](const Wall<T>& room) {
    if (is_taken(room)) visit(room.body);
  });
}

}  // namespace sightline::detail
