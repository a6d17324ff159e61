#pragma once

#include <sightline/query/detail/fill.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

// A *cap* is the top or the bottom of a prism. A sloping line is shut on each side where the solid fills it at that
// level.

namespace sightline::detail {

/// The last few things that were dealt with. A walk comes across one part many times.
template <typename Item>
class Recent {
 public:
  /// Whether it is new.
  bool add(const Item& item) {
    const auto past = items_.begin() + static_cast<std::ptrdiff_t>(lesser(count_, items_.size()));
    if (std::find(items_.begin(), past, item) != past) return false;
    items_[count_++ % items_.size()] = item;
    return true;
  }

 private:
  std::array<Item, 8> items_{};
  std::size_t count_ = 0;
};

/// A number that is the same for the walls of one part.
template <typename T>
std::uint64_t part_key(const Wall<T>& wall) {
  return std::uint64_t{wall.body} << 32 | wall.part();
}

/// Calls `visit(wall)` with one wall of each of a body's prisms, rooms aside.
template <typename T, typename Visit>
void for_each_prism_of(const SceneStore<T>& store, Blocking<T> blocking, Index body, const Visit& visit) {
  const auto offer = [&](Index first) {
    if (blocking.is_prism(store.walls()[first]) && !store.is_room(store.walls()[first])) visit(store.walls()[first]);
  };
  const TileMap<T>* const tiles = store.tile_map(body);
  if (tiles == nullptr) return store.for_each_chain(body, offer);
  // Each tile has layers of its own.
  blocking.filter.mask = all_layers;
  if (!tiles->walls().empty()) offer(tiles->walls()[0]);
}

/// Calls `visit(room, level)`, perhaps twice, for each cap of the rock about the rooms whose level a line passes.
template <typename T, typename Visit>
void for_each_rock_cap(const SceneStore<T>& store, const Blocking<T>& blocking, const SlopingLine& line,
                       const Visit& visit) {
  if (!store.has_low_rooms()) return;
  Recent<Heights> recent;
  store.for_each_room_near(everywhere<T>(), [&](const Wall<T>& room) {
    if (!blocking.is_prism(room) || !recent.add(blocking.heights_of(room))) return;
    line.for_each_level_passed(blocking.heights_of(room), [&](double level) { visit(room, level); });
  });
}

/// Calls `visit(floor)` for each room near a box that opens a hole in a cap of the rock about `room`. Those are the
/// rooms that stand just inside the cap, so the storey above makes no hole in the one below.
template <typename T, typename Visit>
void for_each_floor(const SceneStore<T>& store, const Blocking<T>& blocking, const Wall<T>& room, double level,
                    const Aabb<T>& box, const Visit& visit) {
  const Heights own = finite_heights(blocking.heights_of(room));
  store.for_each_room_near(box, [&](const Wall<T>& floor) {
    const Heights other = finite_heights(blocking.heights_of(floor));
    if (blocking.admits(floor) && holds(other, level) && (own.bottom == level || other.bottom < level) &&
        (own.top == level || other.top > level))
      visit(floor);
  });
}

/// A box moved by an offset that may have been rounded, and kept within the world.
template <typename T>
Aabb<T> shifted(const Aabb<T>& box, Real2 offset) {
  const double margin = unfused(0x1p-20 * (magnitude(box) + taxicab(offset))) + least<T>;
  const auto corner = [&](Real2 point, double outward) {
    const Real2 moved = point + offset + Real2(outward, outward);
    return rounded<T>(
        {clamped(moved.x, -endless_height, endless_height), clamped(moved.y, -endless_height, endless_height)});
  };
  return {corner(box.lower, -margin), corner(box.upper, margin)};
}

/// The sides of a line that the solid part of `outline` fills at a level.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE Sides sides_filled(const SceneStore<T>& store, const Wall<T>& outline, std::uint32_t mask,
                                             const SlopingLine& line, double level,
                                             Instant instant = Instant::just_after) {
  const auto is_passed = [&](const Wall<T>& wall) {
    return (wall.layers & mask) != 0 && line.has_passed(wall, level, instant);
  };
  const double reach = lesser(line.t_at(level) * (1 + t_error_bound), endless_reach(line.ray));
  Sides filled = 0;
  for (const Sides side : {left_side, right_side}) {
    if (fills(store, outline, mask, line.ray, side) !=
        is_crossed_oddly(store, outline, line.ray, side, reach, is_passed))
      filled |= side;
  }
  return filled;
}

/// Calls `visit(wall of its prism, level, sides)`, perhaps twice and in no order, for each cap that shuts a side of a
/// line. The line starts at the viewer, and gets to no cap past `t = reach`.
template <typename T, typename Visit>
void for_each_cap(const SceneStore<T>& store, const Blocking<T>& blocking, const SlopingLine& line, Location start,
                  double reach, const Visit& visit) {
  const std::uint32_t mask = blocking.filter.mask;
  // A prism whose cap is on the line either holds the viewer, or has a wall on the way.
  Recent<std::uint64_t> recent;
  const auto try_prism = [&](const Wall<T>& wall) {
    if (!recent.add(part_key(wall))) return;
    line.for_each_level_passed(blocking.heights_of(wall), [&](double level) {
      if (const Sides shut = sides_filled(store, wall, mask, line, level); shut != 0) visit(wall, level, shut);
    });
  };
  store.for_each_solid_near(blocking.viewer, [&](Index body) { for_each_prism_of(store, blocking, body, try_prism); });
  const auto offer = [&](const Wall<T>& wall) {
    if (blocking.is_prism(wall) && !store.is_room(wall)) try_prism(wall);
    return false;
  };
  if (store.walls().first_in_mesh(line.ray, start, reach, offer).wall == unsure)
    store.walls().walk_mesh(line.ray, start, reach, offer);
  store.walls().walk_loose(line.ray, reach, offer);

  for_each_rock_cap(store, blocking, line, [&](const Wall<T>& room, double level) {
    // The rock holds its rim. A prism's own wall sees to that, but a room of terrain may be passed there.
    Sides before = both_sides;
    Sides after = both_sides;
    const Aabb<T> place = shifted<T>({blocking.viewer, blocking.viewer}, line.ray.direction() * line.t_at(level));
    for_each_floor(store, blocking, room, level, place, [&](const Wall<T>& floor) {
      const Sides filled = sides_filled(store, floor, mask, line, level);
      after &= filled;
      before &= blocking.is_prism(floor) ? filled : sides_filled(store, floor, mask, line, level, Instant::just_before);
    });
    if ((before | after) != 0) visit(room, level, before | after);
  });
}

template <typename T>
SIGHTLINE_DETAIL_NOINLINE Sides sides_capped(const SceneStore<T>& store, const Blocking<T>& blocking,
                                             const SlopingLine& line, Location start, double reach) {
  Sides capped = 0;
  for_each_cap(store, blocking, line, start, reach,
               [&](const Wall<T>& /*wall*/, double /*level*/, Sides shut) { capped |= shut; });
  return capped;
}

/// Whether a viewer sees the target's height straight below or above it. It does unless there are caps all round.
template <typename T>
SIGHTLINE_DETAIL_COLD bool sees_own_place(const SceneStore<T>& store, const Blocking<T>& blocking, Location start) {
  if (!slopes(blocking.filter)) return true;
  const auto is_open = [&](Real2 way) {
    const auto line = SlopingLine::over(ExactRay::along(blocking.viewer, way), *blocking.filter.elevation, 0);
    return sides_capped(store, blocking, line, start, 0) != both_sides;
  };
  return is_open({1, 0}) || is_open({-1, 0});
}

}  // namespace sightline::detail
