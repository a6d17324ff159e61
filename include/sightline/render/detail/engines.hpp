#pragma once

#include <sightline/geometry/detail/on_demand.hpp>

// The engines that public classes hold `OnDemand`.

namespace sightline::detail {

template <typename T>
class CellPainter;
template <typename T>
class FaceBuilder;
template <typename T>
class SoftMeshBuilder;

}  // namespace sightline::detail
