#pragma once

#include <sightline/query/hit.hpp>
#include <sightline/scene/scene.hpp>

#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace sightline {

/// The first wall that a ray meets at a distance above zero and at most `max_distance`. Wall ends count, parallel
/// walls do not, and the bounds are not walls. It passes the first point where it meets terrain. A ray that starts on a
/// solid's outline and heads into solid ground hits at distance 0. Bad input gives no hit.
///
/// With an elevation, its height runs from `eye` at its origin to `target` at `max_distance`, and tops and bottoms stop
/// it too. With no `max_distance` it is level, and with one of 0 it goes straight up or down.
template <typename T>
std::optional<Hit<T>> raycast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter = {},
                              std::type_identity_t<T> max_distance = unlimited<T>);

/// Gives `hits[i]` just what `raycast` gives for `rays[i]`, in less time. A bad ray gets no hit, and does not spoil the
/// others. A vector is resized to fit, and a span must fit already.
template <typename T>
Status raycast_many(const Scene<T>& scene, std::type_identity_t<std::span<const Ray<T>>> rays,
                    std::vector<std::optional<Hit<T>>>& hits, const Filter& filter = {},
                    std::type_identity_t<T> max_distance = unlimited<T>);

template <typename T>
Status raycast_many(const Scene<T>& scene, std::type_identity_t<std::span<const Ray<T>>> rays,
                    std::type_identity_t<std::span<std::optional<Hit<T>>>> hits, const Filter& filter = {},
                    std::type_identity_t<T> max_distance = unlimited<T>);

/// Every hit along a ray, nearest first. A body is hit once at any one point, even where two of its walls meet. Terrain
/// is listed as any wall is.
template <typename T>
Status raycast_all(const Scene<T>& scene, const Ray<T>& ray, std::vector<Hit<T>>& hits, const Filter& filter = {},
                   std::type_identity_t<T> max_distance = unlimited<T>);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/raycast.ipp>
#endif
