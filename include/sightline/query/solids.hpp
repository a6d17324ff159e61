#pragma once

#include <sightline/scene/scene.hpp>

#include <vector>

namespace sightline {

/// Lists, by rising index, the bodies with a solid part that holds a point. Outlines count, and so do sensors and
/// terrain. With an elevation, a body's heights must hold the eye. The floor of one room is no solid ground of another,
/// unless either is a sensor.
template <typename T>
Status solids_at(const Scene<T>& scene, Vec2<T> point, std::vector<BodyId>& bodies, const Filter& filter = {});

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/query/detail/solids.ipp>
#endif
