#pragma once

#include <sightline/render/detail/engines.hpp>
#include <sightline/render/detail/soft/soft_mesh.hpp>
#include <sightline/render/light_vertex.hpp>
#include <sightline/scene/scene.hpp>
#include <sightline/visibility/view.hpp>

#include <cstdint>
#include <span>

namespace sightline {

/// The mesh of a round light with soft shadows. Draw it with additive blending, scaled by each vertex's coverage.
/// No radius takes light through a wall. The disc is level, at the height of the eye. Where its light slopes over low
/// walls, the mesh has 16 layers that add up. Keep one and rebuild it, to reuse its memory.
template <typename T>
class SoftLight {
 public:
  /// `radius` is that of the glowing disc, in world units. The view's penetration plays no part. The light then keeps
  /// scratch memory of several times its mesh, so build many lights with one `SoftLightBuilder`.
  Status build(const Scene<T>& scene, View<T> view, T radius);

  std::span<const LightVertex<T>> vertices() const { return mesh_.vertices.items(); }
  /// Three for each triangle. Neighbours share whole edges, so no crack opens between them.
  std::span<const std::uint32_t> indices() const { return mesh_.indices.items(); }

  /// What the last build returned.
  Status status() const { return mesh_.stamp.status(); }

  /// The triangles' coverage at a point, from 0 to 1, with no falloff. It takes time by their number.
  T coverage_at(Vec2<T> point) const;

  /// False if building it again like this could give another result, as `VisibilityPolygon::is_current` is.
  bool is_current(const Scene<T>& scene, View<T> view, T radius) const;
  /// The same for the radius that it has.
  bool is_current(const Scene<T>& scene, const View<T>& view) const { return is_current(scene, view, mesh_.radius); }

 private:
  friend struct detail::LightAccess;

  detail::SoftMesh<T> mesh_;
  detail::OnDemand<detail::SoftMeshBuilder<T>> builder_;
};

/// The scratch memory to build soft lights with. Keep one for each thread, and each light holds only its own mesh.
template <typename T>
class SoftLightBuilder {
 public:
  /// Gives just what `light.build` does.
  Status build(const Scene<T>& scene, const View<T>& view, T radius, SoftLight<T>& light);

 private:
  detail::OnDemand<detail::SoftMeshBuilder<T>> builder_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/soft_light.ipp>
#endif
