#pragma once

#include <sightline/geometry/shapes.hpp>
#include <sightline/scene/scene.hpp>
#include <sightline/status.hpp>

#include <type_traits>
#include <vector>

namespace sightline {

/// Lists segments that close each near miss between the walls that `filter` admits: from a wall's end to another end or
/// to a wall, at most `width` away. Add them to the scene, and no sight passes there. One that ends on a slanting wall
/// may poke through it by a rounding step.
///
/// Walls that are already joined close by, such as those of a finely drawn curve, are left alone. It allocates, so call
/// it when a level is loaded.
template <typename T>
Status find_gaps(const Scene<T>& scene, std::type_identity_t<T> width, std::vector<Segment<T>>& segments,
                 const Filter& filter = {});

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/gaps.ipp>
#endif
