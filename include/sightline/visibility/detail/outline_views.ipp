#pragma once

// The definitions for `visibility/outline_views.hpp`, which includes this.

#include <sightline/query/detail/last_in_sight.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

namespace sightline {
namespace detail {

/// `place_at(turns)` gives a point of the outline. `view` is a copy, since it may be one of `views`.
template <typename T, typename PlaceAt>
Status views_about(const Scene<T>& scene, Status shape, Vec2<T> center, View<T> view, std::vector<View<T>>& views,
                   int count, const PlaceAt& place_at) {
  views.clear();
  view.origin = center;
  const Status status = first_error(scene.status(), shape, sightline::validate(scene, view),
                                    count >= 1 && count <= limits::rays ? Status::ok : Status::invalid_ray_count);
  if (status != Status::ok) return status;
  center = flushed(center);
  const LastInSight<T> last_in_sight(SceneAccess::store(scene), levelled(view.filter), center, view.side);
  views.assign(static_cast<std::size_t>(count), view);
  for (int i = 0; i < count; ++i) {
    View<T>& own = views[static_cast<std::size_t>(i)];
    const auto place = last_in_sight.toward(kept_in(scene.bounds(), place_at(static_cast<double>(i) / count)));
    own.origin = place.point;
    own.side = place.side;
  }
  return Status::ok;
}

}  // namespace detail

template <typename T>
Status outline_views(const Scene<T>& scene, const Aabb<T>& box, const View<T>& view, std::vector<View<T>>& views,
                     int count) {
  using namespace detail;
  const auto place_at = [sides = sides_of(box)](double turns) {
    const auto side = static_cast<std::size_t>(4 * turns);
    return between(sides[side].a, sides[side].b, unfused(4 * turns) - static_cast<double>(side));
  };
  return views_about(scene, validate(box, Status::invalid_bounds), rounded<T>(between(box.lower, box.upper, 0.5)), view,
                     views, count, place_at);
}

template <typename T>
Status outline_views(const Scene<T>& scene, const Circle<T>& disc, const View<T>& view, std::vector<View<T>>& views,
                     int count) {
  using namespace detail;
  const auto place_at = [&](double turns) { return disc.center + at_turn(turns) * static_cast<double>(disc.radius); };
  return views_about(scene, validate(disc), disc.center, view, views, count, place_at);
}

SIGHTLINE_DETAIL_COMPILED(Status outline_views<float>(const Scene<float>&, const Aabb<float>&, const View<float>&,
                                                      std::vector<View<float>>&, int));
SIGHTLINE_DETAIL_COMPILED(Status outline_views<float>(const Scene<float>&, const Circle<float>&, const View<float>&,
                                                      std::vector<View<float>>&, int));
SIGHTLINE_DETAIL_COMPILED(Status outline_views<double>(const Scene<double>&, const Aabb<double>&, const View<double>&,
                                                       std::vector<View<double>>&, int));
SIGHTLINE_DETAIL_COMPILED(Status outline_views<double>(const Scene<double>&, const Circle<double>&, const View<double>&,
                                                       std::vector<View<double>>&, int));

}  // namespace sightline
