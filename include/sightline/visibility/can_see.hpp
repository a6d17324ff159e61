#pragma once

#include <sightline/query/line_of_sight.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/visibility/polygon.hpp>
#include <sightline/visibility/view.hpp>

namespace sightline {

/// Whether a view sees a point, without building its polygon. It agrees with `exact(...).contains(point)`, except
/// that it does not flatten the outline inside a solid. Bad input gives false, and `validate` says why.
template <typename T>
bool can_see(const Scene<T>& scene, const View<T>& view, Vec2<T> point);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/can_see.ipp>
#endif
