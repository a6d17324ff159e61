#pragma once

#include <sightline/query/solids.hpp>
#include <sightline/scene/scene.hpp>

#include <cstdint>
#include <span>
#include <type_traits>

namespace sightline {

/// Whether `to` can be seen from `from`. The line may graze walls on its left or on its right, but not on both.
/// The bounds play no part. Bad input gives false.
template <typename T>
bool line_of_sight(const Scene<T>& scene, Vec2<T> from, Vec2<T> to, const Filter& filter = {});

/// Which of n points see which. `sees` has n * n entries, and `sees[i * n + j]` becomes 1 if point j is within
/// `range` of point i and in its line of sight, else 0. On bad input all are 0.
template <typename T>
Status sight_matrix(const Scene<T>& scene, std::type_identity_t<std::span<const Vec2<T>>> points,
                    std::span<std::uint8_t> sees, const Filter& filter = {},
                    std::type_identity_t<T> range = unlimited<T>);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/line_of_sight.ipp>
#endif
