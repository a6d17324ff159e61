#pragma once

#include <sightline/visibility/detail/engines.hpp>
#include <sightline/visibility/region.hpp>
#include <sightline/visibility/seen_fraction.hpp>
#include <sightline/visibility/vertex_rays.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// Builds visibility polygons. It owns the scratch memory, so keep one for each thread and reuse it.
/// Every method honours the whole view. If it is refused, the polygon is left empty.
template <typename T>
class VisibilityBuilder {
 public:
  /// The visible region, with every decision exact. This is the fastest method, and the one to use.
  Status exact(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon);

  /// The same for a view whose eye and target may be at different heights, which gives no polygon. Its
  /// penetration then plays no part.
  Status exact(const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region);

  /// The part of a box, such as the camera's, that is `in_sunlight`. The scene's bounds play no part.
  Status exact(const Scene<T>& scene, const Sun<T>& sun, const Aabb<T>& box, VisibleRegion<T>& region);

  /// Three rays for each corner, `epsilon` radians apart. See `VertexRays`.
  Status vertex_rays(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
                     T epsilon = default_epsilon<T>);

  /// The same for thin walls with no scene.
  Status vertex_rays(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
                     VisibilityPolygon<T>& polygon, T epsilon = default_epsilon<T>);

  /// `count` evenly spread rays, which `polygon.rays()` then lists: counter-clockwise from the facing, or in a cone
  /// from its right side to its left.
  Status ray_fan(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon, int count = 360);

  /// Lists, by rising index, the bodies of which a view sees some length of wall. Bodies that do not block it, such
  /// as sensors and glass, are listed if they are on one of `also_layers`. Ignored bodies never are.
  /// A wall counts if it makes an edge of the exact polygon, or if its `seen_fraction` is above zero. For a view
  /// that slopes, a wall blocks if it stands at any height of the line.
  Status seen_bodies(const Scene<T>& scene, const View<T>& view, std::vector<BodyId>& bodies,
                     std::uint32_t also_layers = 0);

 private:
  detail::OnDemand<detail::ExactBuilder<T>> exact_;
  detail::OnDemand<detail::RegionBuilder<T>> region_;
  detail::OnDemand<detail::VertexCaster<T>> vertex_rays_;
  detail::OnDemand<detail::RayFan<T>> ray_fan_;
  detail::OnDemand<detail::SeenBodies<T>> seen_bodies_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/builder.ipp>
#endif
