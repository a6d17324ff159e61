#pragma once

// The definitions for `query/raycast.hpp`, which includes this.

#include <sightline/query/detail/cast.hpp>

namespace sightline {

template <typename T>
SIGHTLINE_DETAIL_HOT std::optional<Hit<T>> raycast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter,
                                                   std::type_identity_t<T> max_distance) {
  using namespace detail;
  std::optional<Hit<T>> hit;
  if (validate_cast(scene, ray, max_distance) != Status::ok) [[unlikely]] {
    return hit;
  }

  // Most rays have no limit, no loose walls to look at and no close calls. They are so short that set-up would show.
  const SceneStore<T>& store = SceneAccess::store(scene);
  const WallIndex<T>& walls = store.walls();
  const Vec2<T> origin = flushed(ray.origin);
  if (max_distance >= unlimited<T> && walls.loose().empty() && is_plain(ray.direction)) [[likely]] {
    const Passage<T> passage = walls.first_in_mesh(origin, ray.direction, walls.locate(origin), unlimited<T>,
                                                   store.blocking(filter, origin, false));
    if (passage.wall == none) return hit;
    if (passage.wall != unsure) [[likely]] {
      const ExactRay exact_ray{origin, {0, 0}, ray.direction};
      const Wall<T>& wall = walls[passage.wall];
      describe_hit(store, exact_ray, wall, impact_on(exact_ray, wall), hit.emplace());
      if (keeps_to_passage(walls.mesh(), passage, exact_ray, hit->point)) [[likely]] {
        return hit;
      }
    }
  }
  cast_any_ray(scene, ray, filter, max_distance, hit);
  return hit;
}

template <typename T>
Status raycast_all(const Scene<T>& scene, const Ray<T>& ray, std::vector<Hit<T>>& hits, const Filter& filter,
                   std::type_identity_t<T> max_distance) {
  hits.clear();
  const Status status = detail::validate_cast(scene, ray, max_distance);
  if (status == Status::ok) detail::Cast<T>(scene, ray, filter, max_distance).all(hits);
  return status;
}

SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<float>> raycast<float>(const Scene<float>&, const Ray<float>&,
                                                                   const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(Status raycast_all<float>(const Scene<float>&, const Ray<float>&, std::vector<Hit<float>>&,
                                                    const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<double>> raycast<double>(const Scene<double>&, const Ray<double>&,
                                                                     const Filter&, double));
SIGHTLINE_DETAIL_COMPILED(Status raycast_all<double>(const Scene<double>&, const Ray<double>&,
                                                     std::vector<Hit<double>>&, const Filter&, double));

}  // namespace sightline
