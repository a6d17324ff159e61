#pragma once

#include <sightline/query/sun.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/detail/region/region_parts.hpp>
#include <sightline/visibility/polygon.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace sightline {

/// What a view sees when its line may slope, or what the sun lights of a box. A low wall casts a shadow that ends, so
/// the region can have holes and islands. `VisibilityBuilder::exact` builds it. Reuse one to keep its memory.
template <typename T>
class VisibleRegion {
 public:
  /// Whether it holds a point. It tests the walls themselves, and agrees with `can_see` or with `in_sunlight`.
  bool contains(Vec2<T> point) const;

  T area() const { return empty() ? 0 : parts_.mesh.area; }
  bool empty() const { return indices().empty(); }

  /// The corners of its triangles, in no order.
  std::span<const Vec2<T>> vertices() const { return if_whole(parts_.mesh.vertices.items()); }
  /// Three for each triangle. Neighbours share whole edges.
  std::span<const std::uint32_t> indices() const { return if_whole(parts_.mesh.indices.items()); }

  /// Its outline, as rings that have the region on their left. So holes run clockwise, and both the even-odd and the
  /// non-zero rule fill it. Rings may touch, and do not repeat their first point.
  std::size_t ring_count() const { return if_whole(parts_.mesh.ring_ends.items()).size(); }
  /// Empty past the last.
  std::span<const Vec2<T>> ring(std::size_t i) const;

  /// The view that it was built for, or a default one in the sun. Its ignore list points into this region.
  View<T> view() const { return parts_.hull.view(); }
  /// What the builder last returned for this region.
  Status status() const { return parts_.hull.status(); }

  /// As for a `VisibilityPolygon`.
  bool is_current(const Scene<T>& scene, const View<T>& view) const {
    return parts_.is_whole() && parts_.hull.is_current(scene, view);
  }

  /// The same for sunlight. Edits do not count if they are too far off or too low to shade the box.
  bool is_current(const Scene<T>& scene, const Sun<T>& sun, const Aabb<T>& box) const;

 private:
  friend struct detail::RegionAccess;

  template <typename Item>
  std::span<const Item> if_whole(std::span<const Item> items) const {
    return parts_.is_whole() ? items : std::span<const Item>();
  }

  detail::RegionParts<T> parts_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/region.ipp>
#endif
