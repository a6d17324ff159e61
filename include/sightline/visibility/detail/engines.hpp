#pragma once

#include <sightline/geometry/detail/on_demand.hpp>

// The engines that public classes hold `OnDemand`.

namespace sightline::detail {

template <typename T>
class ExactBuilder;
template <typename T>
class RayFan;
template <typename T>
class RegionBuilder;
template <typename T>
class SeenBodies;
template <typename T>
class SpreadBuilder;
template <typename T>
class VertexCaster;

}  // namespace sightline::detail
