#pragma once

#include <sightline/render/detail/engines.hpp>
#include <sightline/render/soft_light.hpp>
#include <sightline/visibility/detail/engines.hpp>
#include <sightline/visibility/region.hpp>

#include <cstdint>
#include <span>

namespace sightline {

/// The faces of the solids that a light falls on, as triangles. Each seen stretch of a solid's outline lights a band of
/// constant depth behind it. Bands are mitred where they meet, never overlap, and stay inside solid ground, of which
/// solids that touch are one piece. Keep one and rebuild it, to reuse its memory.
template <typename T>
class LitFaces {
 public:
  /// `depth` is in world units, at right angles to the face. The polygon must be current for the scene. If it is not
  /// exact or has penetration, the faces are those of its view's plain, exact polygon.
  Status build(const Scene<T>& scene, const VisibilityPolygon<T>& polygon, T depth);

  /// The same for a view's region or the sun's. The solids are those that stand at the height which is lit.
  Status build(const Scene<T>& scene, const VisibleRegion<T>& region, T depth);

  /// The same for a soft light. The coverage across a band is that of the floor in front of it.
  Status build(const Scene<T>& scene, const SoftLight<T>& light, T depth);

  /// Each has its wall's normal, and a `uv` in the light's own texture.
  std::span<const LightVertex<T>> vertices() const;
  /// Three for each triangle.
  std::span<const std::uint32_t> indices() const;

  /// What the last build returned.
  Status status() const { return status_; }
  T area() const;

 private:
  /// Empties the faces. Returns whether there is anything to build.
  bool begin(const Scene<T>& scene, Status light, bool is_current, const T& depth);

  Status status_ = Status::ok;
  detail::OnDemand<detail::FaceBuilder<T>, detail::Holds::results> builder_;
  detail::OnDemand<detail::ExactBuilder<T>> exact_;
  VisibilityPolygon<T> plain_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/lit_faces.ipp>
#endif
