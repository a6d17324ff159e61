#pragma once

#include <sightline/query/detail/caps.hpp>

namespace sightline::detail {

template <typename AnySun, typename T>
SlopingLine line_to(const AnySun& sun, Vec2<T> point) {
  return SlopingLine::rising(ExactRay::along(point, sun.toward), sun.height, finite_reach(sun.slope));
}

/// The filter of a sun, with all the heights that its light comes through.
template <typename AnySun>
Filter filter_of(const AnySun& sun) {
  return {sun.filter.mask, sun.filter.ignore,
          Elevation{sun.height, flushed(sun.slope) > 0 ? endless_height : sun.height}};
}

/// Whether a wall can shade a line toward the sun, heights aside.
template <typename T>
bool faces_sun(const Blocking<T>& blocking, const Wall<T>& wall, const ExactRay& ray) {
  return blocking.admits(wall) && (!wall.has(Trait::one_way) || turn(wall.a, wall.b, ray.tail, ray.tip) > 0);
}

/// The `t` at which a line toward the sun is clear of what is no higher than `top`.
inline double reach_below(const SlopingLine& line, double top) {
  const double endless = endless_reach(line.ray);
  if (line.way() == 0 || top >= endless_height) return endless;
  return clamped(line.t_at(top) * (1 + t_error_bound), 0.0, endless);
}

/// Holds the lines from a box toward the sun, up to `top`.
template <typename T>
Aabb<T> swept_box(const Aabb<T>& box, const SlopingLine& line, double top) {
  return joined(shifted(box, {}), shifted(box, line.ray.direction() * reach_below(line, top)));
}

/// The reach for all the walls of a scene.
template <typename T>
double reach_below(const SlopingLine& line, const SceneStore<T>& store) {
  return reach_below(line, store.has_endless_tops() ? endless_height : store.highest_level());
}

}  // namespace sightline::detail
