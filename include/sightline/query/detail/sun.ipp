#pragma once

// The definitions for `query/sun.hpp`, which includes this.

#include <sightline/query/detail/sunward.hpp>
#include <sightline/scene/detail/access.hpp>

namespace sightline {

template <typename T>
Status validate_sun(const Scene<T>& scene, const Sun<T>& sun) {
  using namespace detail;
  return first_error(scene.status(), validate_direction(sun.toward), validate_reach(sun.slope, Status::invalid_slope),
                     validate_coordinate(sun.height));
}

template <typename T>
bool in_sunlight(const Scene<T>& scene, const Sun<T>& sun, Vec2<T> point) {
  using namespace detail;
  if (first_error(validate_sun(scene, sun), detail::validate(point)) != Status::ok) return false;
  const SceneStore<T>& store = SceneAccess::store(scene);
  const WallIndex<T>& walls = store.walls();
  const Blocking<T> blocking = store.blocking(filter_of(sun), flushed(point), false).from(Vantage::afar);
  const SlopingLine line = line_to(sun, blocking.viewer);
  const Location start = walls.locate(blocking.viewer);
  const double reach = reach_below(line, store);

  Sides open = both_sides;
  const auto offer = [&](const Wall<T>& wall) {
    const Sides shut = faces_sun(blocking, wall, line.ray) ? line.ray.shut_by(wall) : 0;
    if (shut != 0 && line.crosses_within(wall, blocking.heights_of(wall))) open &= ~shut;
    return open == 0;
  };
  if (walls.first_in_mesh(line.ray, start, reach, offer).wall == unsure) walls.walk_mesh(line.ray, start, reach, offer);
  if (open != 0) walls.walk_loose(line.ray, reach, offer);
  if (open == 0 || line.way() == 0) return open != 0;
  return (open & ~sides_capped(store, blocking, line, start, reach_below(line, store.highest_level()))) != 0;
}

SIGHTLINE_DETAIL_COMPILED(Status validate_sun<float>(const Scene<float>&, const Sun<float>&));
SIGHTLINE_DETAIL_COMPILED(Status validate_sun<double>(const Scene<double>&, const Sun<double>&));
SIGHTLINE_DETAIL_COMPILED(bool in_sunlight<float>(const Scene<float>&, const Sun<float>&, Vec2<float>));
SIGHTLINE_DETAIL_COMPILED(bool in_sunlight<double>(const Scene<double>&, const Sun<double>&, Vec2<double>));

}  // namespace sightline
