#pragma once

#include <sightline/query/line_of_sight.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/visibility/polygon.hpp>
#include <sightline/visibility/view.hpp>

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace sightline {

/// Whether a view sees a point, without building its polygon. It agrees with `exact(...).contains(point)`, except
/// that it does not flatten the outline inside a solid. Bad input gives false, and `validate` says why.
template <typename T>
bool can_see(const Scene<T>& scene, const View<T>& view, Vec2<T> point);

/// Which targets a team sees. `flags` gets a byte for each: 1 if `can_see` holds for any of the views, and else 0. The
/// cost follows the pairs that are in range. Reuse the vector, whose spare capacity is the call's scratch memory.
template <typename T>
Status seen_by_any(const Scene<T>& scene, std::type_identity_t<std::span<const View<T>>> views,
                   std::type_identity_t<std::span<const Vec2<T>>> targets, std::vector<std::uint8_t>& flags);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/can_see.ipp>
#endif
