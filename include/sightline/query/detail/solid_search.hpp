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
  const auto is_room = [&](const Wall<T>& wall) {
    return store.tile_map(wall.body) == nullptr && store.part_of(wall).shape == Shape::room && !wall.has(Trait::sensor);
  };
  const auto is_on_outline = [&](const Wall<T>& first) {
    bool is_on = false;
    walls.for_each_through(point, location,
                           [&](const Wall<T>& wall) { is_on = is_on || wall.shares_part_with(first); });
    return is_on;
  };
  // `on_part` gets the first wall of each.
  const auto for_each_ring = [&](Index body, const auto& on_part) {
    store.for_each_chain(body, [&](Index first) { is_taken(walls[first]) ? on_part(walls[first]) : void(); });
  };

  bool has_rock = false;
  bool has_floor = false;
  store.for_each_solid_near(point, [&](Index body) {
    if (const TileMap<T>* tiles = store.tile_map(body)) {
      if (is_wanted(body) && tiles->fills(point, nudge_of(east, left_side), mask)) visit(body);
      return;
    }
    for_each_ring(body, [&](const Wall<T>& first) {
      if (!is_room(first)) return fills(store, first, mask, east, left_side) ? void(visit(body)) : void();
      has_rock = true;
      has_floor = has_floor || (!fills(store, first, mask, east, left_side) && !is_on_outline(first));
    });
  });
  walls.for_each_through(point, location, [&](const Wall<T>& wall) {
    if (is_taken(wall) && !is_room(wall)) visit(wall.body);
  });
  if (!has_rock || has_floor) return;
  store.for_each_solid_near(point, [&](Index body) {
    if (store.tile_map(body) != nullptr) return;
    for_each_ring(body, [&](const Wall<T>& first) { is_room(first) ? void(visit(body)) : void(); });
  });
}

}  // namespace sightline::detail
