#pragma once

// The definitions for `query/raycast.hpp`, which includes this.

#include <sightline/detail/mesh/walk_together.hpp>
#include <sightline/query/detail/plain_cast.hpp>
#include <sightline/query/detail/sloping_cast.hpp>

namespace sightline {
namespace detail {

/// The scene, the filter and the distance have been checked.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE std::optional<Hit<T>> first_sloping_hit(const Scene<T>& scene, const Ray<T>& ray,
                                                                  const Filter& filter, T max_distance) {
  return validate(ray) == Status::ok ? SlopingCast<T>(scene, ray, filter, max_distance).first() : std::nullopt;
}

/// The first hit for a filter with an elevation.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE std::optional<Hit<T>> first_raised_hit(const Scene<T>& scene, const Ray<T>& ray,
                                                                 const Filter& filter, T max_distance) {
  if (validate(filter) != Status::ok) return std::nullopt;
  if (is_sloping_ray(filter, max_distance)) return first_sloping_hit(scene, ray, filter, max_distance);
  auto hit = max_distance < unlimited<T> ? first_hit<true>(scene, ray, filter, max_distance)
                                         : first_hit<false>(scene, ray, filter, max_distance);
  if (hit) hit->height = filter.elevation->eye;
  return hit;
}

}  // namespace detail

template <typename T>
SIGHTLINE_DETAIL_ALWAYS_INLINE std::optional<Hit<T>> raycast(const Scene<T>& scene, const Ray<T>& ray,
                                                             const Filter& filter,
                                                             std::type_identity_t<T> max_distance) {
  using namespace detail;
  // This much is inlined, so it costs nothing where the arguments are constants.
  if (first_error(scene.status(), validate_reach(max_distance, Status::invalid_range)) != Status::ok)
    return std::nullopt;
  if (filter.elevation) return first_raised_hit(scene, ray, filter, max_distance);
  return max_distance < unlimited<T> ? first_hit<true>(scene, ray, filter, max_distance)
                                     : first_hit<false>(scene, ray, filter, max_distance);
}

template <typename T>
SIGHTLINE_DETAIL_HOT Status raycast_many(const Scene<T>& scene, std::type_identity_t<std::span<const Ray<T>>> rays,
                                         std::type_identity_t<std::span<std::optional<Hit<T>>>> hits,
                                         const Filter& filter, std::type_identity_t<T> max_distance) {
  using namespace detail;
  const Status status =
      first_error(scene.status(), validate_reach(max_distance, Status::invalid_range), validate(filter),
                  hits.size() == rays.size() ? Status::ok : Status::wrong_buffer_size);
  if (status != Status::ok) {
    for (auto& hit : hits) hit.reset();
    return status;
  }
  if (is_sloping_ray(filter, max_distance)) {
    for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = first_sloping_hit(scene, rays[i], filter, max_distance);
    return Status::ok;
  }
  const PlainCaster<T> caster(scene, filter, max_distance);
  const WallIndex<T>& walls = SceneAccess::store(scene).walls();
  std::array<Index, batch_size> hints{};
  std::array<SketchedWalk<T>, batch_size> walks;
  for (std::size_t first = 0; first < rays.size(); first += batch_size) {
    const auto batch = rays.subspan(first, lesser(batch_size, rays.size() - first));
    for (std::size_t i = 0; i < batch.size(); ++i) hints[i] = caster.hint(batch[i]);
    for (std::size_t i = 0; i < batch.size(); ++i)
      walls.mesh().prefetch_triangle(hints[i]), prefetch(walls.sketch().dots(), hints[i]);
    for (std::size_t i = 0; i < batch.size(); ++i) caster.start(batch[i], hints[i], walks[i]);
    // A short ray may end long before its first wall.
    if (max_distance >= unlimited<T>) walk_together(walls.mesh(), std::span(walks.data(), batch.size()));
    for (std::size_t i = 0; i < batch.size(); ++i) walls.prefetch_wall(walks[i].neighbor());
    for (std::size_t i = 0; i < batch.size(); ++i) {
      hits[first + i].reset();
      caster.finish(batch[i], hints[i], walks[i], hits[first + i]);
    }
  }
  for (std::size_t i = 0; filter.elevation && i < hits.size(); ++i) {
    if (hits[i]) hits[i]->height = filter.elevation->eye;
  }
  return Status::ok;
}

template <typename T>
Status raycast_many(const Scene<T>& scene, std::type_identity_t<std::span<const Ray<T>>> rays,
                    std::vector<std::optional<Hit<T>>>& hits, const Filter& filter,
                    std::type_identity_t<T> max_distance) {
  hits.resize(rays.size());
  return raycast_many(scene, rays, std::span(hits), filter, max_distance);
}

template <typename T>
Status raycast_all(const Scene<T>& scene, const Ray<T>& ray, std::vector<Hit<T>>& hits, const Filter& filter,
                   std::type_identity_t<T> max_distance) {
  hits.clear();
  const Status status = detail::first_error(detail::validate_cast(scene, ray, max_distance), detail::validate(filter));
  if (status != Status::ok) return status;
  if (detail::is_sloping_ray(filter, max_distance))
    return detail::SlopingCast<T>(scene, ray, filter, max_distance).all(hits), status;
  detail::Cast<T>(scene, ray, filter, max_distance).all(hits);
  for (Hit<T>& hit : hits) hit.height = filter.elevation.value_or(Elevation{}).eye;
  return status;
}

SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<float>> raycast<float>(const Scene<float>&, const Ray<float>&,
                                                                   const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(Status raycast_many<float>(const Scene<float>&, std::span<const Ray<float>>,
                                                     std::span<std::optional<Hit<float>>>, const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(Status raycast_many<double>(const Scene<double>&, std::span<const Ray<double>>,
                                                      std::span<std::optional<Hit<double>>>, const Filter&, double));
SIGHTLINE_DETAIL_COMPILED(Status raycast_many<float>(const Scene<float>&, std::span<const Ray<float>>,
                                                     std::vector<std::optional<Hit<float>>>&, const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(Status raycast_many<double>(const Scene<double>&, std::span<const Ray<double>>,
                                                      std::vector<std::optional<Hit<double>>>&, const Filter&, double));
SIGHTLINE_DETAIL_COMPILED(Status raycast_all<float>(const Scene<float>&, const Ray<float>&, std::vector<Hit<float>>&,
                                                    const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<double>> raycast<double>(const Scene<double>&, const Ray<double>&,
                                                                     const Filter&, double));
SIGHTLINE_DETAIL_COMPILED(Status raycast_all<double>(const Scene<double>&, const Ray<double>&,
                                                     std::vector<Hit<double>>&, const Filter&, double));

}  // namespace sightline
