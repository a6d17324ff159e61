#pragma once

#include <sightline/query/line_of_sight.hpp>
#include <sightline/render/detail/soft_mesh_builder.hpp>
#include <sightline/render/fan.hpp>

#include <cstdint>
#include <span>

namespace sightline {

/// The mesh of a round light with soft shadows. Draw it with additive blending, scaled by each vertex's coverage.
/// No radius takes light through a wall. Keep one and rebuild it, to reuse its memory.
template <typename T>
class SoftLight {
 public:
  /// `radius` is that of the glowing disc, in world units. The view's penetration plays no part.
  Status build(const Scene<T>& scene, View<T> view, T radius);

  std::span<const LightVertex<T>> vertices() const { return mesh_.vertices(); }

  /// Three for each triangle.
  std::span<const std::uint32_t> indices() const { return mesh_.indices(); }

 private:
  detail::SoftMeshBuilder<T> mesh_;
};

}  // namespace sightline

#include <sightline/render/detail/soft_light.ipp>
