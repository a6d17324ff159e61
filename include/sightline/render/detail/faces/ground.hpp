#pragma once

#include <sightline/query/detail/fill.hpp>
#include <sightline/scene/detail/rings.hpp>

namespace sightline::detail {

/// Tells which side of a solid's wall its ground is on.
template <typename T>
struct Ground {
  const SceneStore<T>* store = nullptr;
  std::uint32_t mask = 0;

  bool is_tiles(const Wall<T>& wall) const { return store->tile_map(wall.body) != nullptr; }

  /// Whether a wall can end a band of `body`. While the band stays in that body it is in solid ground whatever else it
  /// touches, short of another room's floor.
  bool may_end(const Wall<T>& wall, Index body) const {
    return wall.is_solid() && (wall.body == body || (!is_tiles(wall) && store->part_of(wall).shape == Shape::room));
  }

  /// Whether a point is outside the solid that `wall` outlines. `seems_so` is what the wall's own side says, which may
  /// be wrong on a ring that crosses itself. So the ring is asked, unless a wall that is trusted says yes.
  bool is_outside(const Wall<T>& wall, Real2 point, bool seems_so, Real2 way = {1, 0}) const {
    if (is_tiles(wall)) return seems_so;
    return (seems_so && is_trusted(wall)) || is_outside_ring(wall, point, way);
  }

  bool is_trusted(const Wall<T>& wall) const {
    return !is_tiles(wall) && (store->part_of(wall).is_convex || store->part_of(wall).wall_count > 12);
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE bool is_outside_ring(const Wall<T>& wall, Real2 point, Real2 way) const {
    const PartRecord<T>& ring = store->part_of(wall);
    const bool is_long = ring.wall_count > 12;
    const Vec2<T> start = flushed(rounded<T>(point));
    if (!is_long && !store->walls().box_of_chain(ring.first_wall).contains(start)) return ring.shape != Shape::room;
    return !fills(*store, wall, mask, ExactRay::along(start, way), left_side);
  }
};

}  // namespace sightline::detail
