#pragma once

#include <sightline/visibility/detail/polygon_access.hpp>
#include <sightline/visibility/detail/region/low_walls.hpp>
#include <sightline/visibility/detail/region/region_access.hpp>
#include <sightline/visibility/polygon.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// What a view sees when its line may slope. A low wall then casts a shadow that ends, so the region can have holes
/// and islands. `VisibilityBuilder::exact` builds it. Reuse one to keep its memory.
template <typename T>
class VisibleRegion {
 public:
  /// Whether it holds a point. It tests the walls themselves, and agrees with `can_see`.
  bool contains(Vec2<T> point) const;

  T area() const { return empty() ? 0 : area_; }
  bool empty() const { return indices().empty(); }

  /// The corners of its triangles, in no order.
  std::span<const Vec2<T>> vertices() const { return vertices_; }
  /// Three for each triangle. Neighbours share whole edges.
  std::span<const std::uint32_t> indices() const { return indices_; }

  /// The view that it was built for. Its ignore list points into this region.
  View<T> view() const { return hull_.view(); }
  /// What the builder last returned for this region.
  Status status() const { return hull_.status(); }

  /// As for a `VisibilityPolygon`.
  bool is_current(const Scene<T>& scene, const View<T>& view) const {
    return is_whole_ && hull_.is_current(scene, view);
  }

 private:
  friend class detail::RegionBuilder<T>;
  friend struct detail::RegionAccess;

  VisibilityPolygon<T> hull_;  ///< What is seen with the low walls gone.
  detail::LowWalls<T> low_walls_;
  std::vector<Vec2<T>> vertices_;
  std::vector<std::uint32_t> indices_;
  T area_ = 0;
  bool is_whole_ = false;  ///< Memory did not run out while it was built.
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/region.ipp>
#endif
