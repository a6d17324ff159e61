#pragma once

#include <sightline/query/detail/cast.hpp>

#include <cmath>
#include <limits>

namespace sightline::detail {

/// No less than a rounding step of `T` in coordinates that are up to `size`, nor than the error of the `double`
/// arithmetic that measures a gap there.
template <typename T>
double rounding_step(double size) {
  return unfused((is_float<T> ? 0x1p-23 : 0x1p-50) * size) + 4 * least<T>;
}

inline double largest_of(Real2 point) { return greater(std::abs(point.x), std::abs(point.y)); }

/// From a point to the nearest point of a wall that has some length.
struct WallGap {
  double distance = 0;
  Real2 normal;  ///< Of unit length, from the wall to the point. If that is on the wall, it is to the wall's left.

  template <typename T>
  static WallGap of(const Segment<T>& wall, Real2 point) {
    const Real2 edge = Real2(wall.b) - wall.a;
    for (const Real2 past_end : {dot(point - wall.a, edge) < 0 ? point - wall.a : Real2(),
                                 dot(point - wall.b, edge) > 0 ? point - wall.b : Real2()}) {
      if (past_end != Real2()) return {length(past_end), unit(past_end)};
    }
    const double height = accurate_cross<T>(wall.a, wall.b, wall.a, point) / length(edge);
    return {std::abs(height), left_of(unit(edge)) * (height < 0 ? -1 : 1)};
  }
};

/// The hit on the point of a wall that is nearest to `place`, but for its distance. As a ray's is, the point is a
/// rounding step in front of the wall, unless it is right on the outside of a solid.
template <typename T>
Hit<T> hit_nearest_to(const SceneStore<T>& store, const Filter& filter, const Wall<T>& wall, Real2 place) {
  auto [distance, normal] = WallGap::of(wall, place);
  if (distance == 0 && wall.is_solid() && wall.has_solid_on_left()) normal = normal * -1;
  const Real2 contact = place - normal * distance;
  Hit<T> hit{.point = kept_in(box_of(wall), contact), .normal = flushed(rounded<T>(normal))};
  name_wall(store, wall, hit);
  if (const TileMap<T>* tiles = store.tile_map(wall.body))
    hit.cell = tiles->cell_behind(wall, ExactRay::along(hit.point, left_of(Real2(wall.b) - wall.a)), hit.point);
  if (filter.elevation) hit.height = filter.elevation->eye;

  const double side = orient(wall.a, wall.b, place);
  if (distance > 0 && (side == 0 || !wall.has_solid_behind(side) || !lies_on(wall, hit.point))) {
    const double step = rounding_step<T>(largest_of(contact) + (is_float<T> ? 0 : unfused(256 * distance)));
    hit.point = flushed(rounded<T>(step < distance ? contact + normal * step : place));
  }
  return hit;
}

}  // namespace sightline::detail
