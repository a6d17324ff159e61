#pragma once

#include <sightline/visibility/detail/slices.hpp>
#include <sightline/visibility/detail/stamp.hpp>
#include <sightline/visibility/view.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

enum class EdgeKind : std::uint8_t {
  wall,       ///< A body's wall, or the depth to which sight went into it.
  shadow,     ///< A line of sight that grazes a corner, or runs along the solid that the viewer stands on.
  range,      ///< A chord of the range's arc.
  cone_side,  ///< A side of the view's cone.
  bounds,     ///< The scene's bounds.
  clip,       ///< The view's clip rectangle.
};

/// What made an edge of a polygon, or stopped a ray.
struct Edge {
  EdgeKind kind = EdgeKind::shadow;
  BodyId body{};           ///< Null unless it is a wall of a scene.
  std::uint32_t part = 0;  ///< Which part of a compound body.
  std::uint32_t wall = 0;  ///< Which of the body's `Scene::walls`. 0 for a tile map.

  /// Compares the kinds and the bodies alone.
  friend bool operator==(const Edge& a, const Edge& b) { return a.kind == b.kind && a.body == b.body; }
};

/// One ray of `ray_fan` or `vertex_rays`.
template <typename T>
struct RaySample {
  Vec2<T> direction{1, 0};  ///< Of unit length.
  Vec2<T> point{0, 0};      ///< Where it ended.
  T distance = 0;           ///< In world units.
  Edge stopped_by{};        ///< `shadow`, at distance 0, if it points into the solid that the viewer stands on.
};

/// The region that a view sees. It is star-shaped about its origin. Reuse one to keep its memory.
template <typename T>
class VisibilityPolygon {
 public:
  /// The outline by rising angle about the origin, from just past -pi. It includes the origin where the region
  /// pinches to it, and does not repeat its first vertex.
  std::span<const Vec2<T>> vertices() const { return without_opening(vertices_); }

  /// Edge i runs from vertex i to the next.
  std::span<const Edge> edges() const { return without_opening(edges_); }

  /// The rays behind a polygon of `ray_fan` or `vertex_rays`. Empty after `exact`.
  std::span<const RaySample<T>> rays() const { return {rays_.data(), detail::lesser(ray_count_, rays_.size())}; }

  Vec2<T> origin() const { return stamp_.origin(); }

  /// The view that it was built for. Its ignore list points into this polygon.
  View<T> view() const { return stamp_.view(); }

  bool empty() const { return vertices().empty(); }

  /// What the builder last returned for this polygon.
  Status status() const { return stamp_.status(); }

  T area() const;

  /// The least box that holds the outline and the origin.
  Aabb<T> bounding_box() const;

  /// Whether the closed region holds a point, in O(log n). An exact polygon tests the walls and the range's circle
  /// themselves, not the rounded vertices, so it agrees with `can_see` on every point.
  bool contains(Vec2<T> point) const;

  /// False if building it again for this view could give another result. It may say false needlessly, but never
  /// true wrongly. Edits far from the region do not count, nor those of sensors, disabled bodies and bodies that the
  /// filter masks out or ignores.
  bool is_current(const Scene<T>& scene, const View<T>& view) const;

 private:
  friend class detail::PolygonWriter<T>;
  friend struct detail::PolygonAccess;

  /// The first vertex written is on the seam. It is left in place, and written again at the end if it is a corner.
  template <typename Item>
  std::span<const Item> without_opening(const std::vector<Item>& items) const {
    if (vertex_count_ == 0 || items.empty()) return {};
    return {items.data() + 1, vertex_count_ - 1};
  }

  detail::Real2 offset(Vec2<T> point) const { return detail::Real2(point) - detail::flushed(origin()); }

  // These only grow, and the counts say how much of them is in use.
  std::vector<Vec2<T>> vertices_;
  std::vector<Edge> edges_;
  std::vector<RaySample<T>> rays_;
  std::size_t vertex_count_ = 0;
  std::size_t ray_count_ = 0;
  detail::Slices<T> slices_;

  detail::Stamp<T> stamp_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/polygon.ipp>
#endif
