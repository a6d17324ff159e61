#pragma once

#include <sightline/visibility/view.hpp>

#include <vector>

// The views of a viewer that has a size, such as a large token. Give them to `CellSet::add` or `seen_by_any`.

namespace sightline {

/// Lists `count` copies of `view`, counter-clockwise round a box from its lower corner. Each side gets a quarter of
/// them, so 4 are its corners and 8 add the middles of its sides.
///
/// Each has the way to the box's centre as its `side`, turned a hair if that runs along a wall. One that would be
/// beyond a wall from the centre, or out of bounds, is moved back to just in front of that. The centre stands in for
/// `view.origin`, and must be within the bounds.
template <typename T>
Status outline_views(const Scene<T>& scene, const Aabb<T>& box, const View<T>& view, std::vector<View<T>>& views,
                     int count = 8);

/// The same round a disc, evenly, from the x axis.
template <typename T>
Status outline_views(const Scene<T>& scene, const Circle<T>& disc, const View<T>& view, std::vector<View<T>>& views,
                     int count = 8);

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/outline_views.ipp>
#endif
