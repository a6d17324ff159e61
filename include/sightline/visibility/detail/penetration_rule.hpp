#pragma once

#include <sightline/query/detail/fill.hpp>

namespace sightline::detail {

/// The rule of `View::penetration`, for one ray that has met `face`. Polygons, sampled rays and `can_see` all go by it.
///
/// As a function, it says which walls stop the ray once it is in: all that block, but for terrain and for other solids'
/// faces in the same place that it also goes in by. So it makes no difference which of several such faces was met.
///
/// A room's solid ends where another room has its floor. So for a room's face, the walls of other rooms stop the ray
/// even if sight passes them. One in front of the face has let the ray onto such a floor, and it does not go in at all.
template <typename T>
struct WayIn {
  const SceneStore<T>& store;
  const Blocking<T>& blocking;
  const Wall<T>& face;
  ExactRay ray;
  Sides side = left_side;

  static bool is_penetrable(const Wall<T>& wall) {
    return wall.is_solid() && !wall.has_any(traits_with<&TraitEffects::keeps_sight_out>);
  }

  /// How far from the viewer sight gets if nothing stops it, having gone in at a distance of `entry`.
  static double reach(double entry, double depth, double range) { return greater(lesser(entry + depth, range), entry); }

  /// Whether the ray goes in at all. It never comes out of a solid that it started in.
  bool goes_in() const { return goes_in_by(face); }

  bool operator()(const Wall<T>& wall) const {
    return &wall != &face && ((!wall.has(Trait::terrain) && blocking(wall)) || is_of_other_room(wall, face)) &&
           !is_another_entry(wall);
  }

 private:
  bool goes_in_by(const Wall<T>& wall) const {
    return is_penetrable(wall) && !fills(store, wall, blocking.filter.mask, ray, side) && !is_on_other_floor(wall);
  }

  bool is_of_other_room(const Wall<T>& wall, const Wall<T>& entry) const {
    return blocking.bounds_floor(wall) && store.is_room(entry) && !wall.shares_part_with(entry);
  }

  /// Whether it is a room's wall that stands in another room, and so has floor behind it.
  bool is_on_other_floor(const Wall<T>& wall) const {
    if (!store.has_many_rooms() || !store.is_room(wall)) return false;
    bool is_on_floor = false;
    store.for_each_room_near({blocking.viewer, blocking.viewer}, [&](const Wall<T>& room) {
      is_on_floor =
          is_on_floor || (is_of_other_room(room, wall) && !fills(store, room, blocking.filter.mask, ray, side));
    });
    return is_on_floor;
  }

  SIGHTLINE_DETAIL_NOINLINE bool is_another_entry(const Wall<T>& wall) const {
    return !wall.shares_part_with(face) && are_in_line<T>(face, wall) && goes_in_by(wall);
  }
};

}  // namespace sightline::detail
