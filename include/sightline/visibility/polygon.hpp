#pragma once

#include <sightline/scene/ignore_list.hpp>
#include <sightline/visibility/slices.hpp>
#include <sightline/visibility/view.hpp>

#include <algorithm>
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
  BodyId body{};  ///< Null unless it is a wall of a scene.

  friend bool operator==(const Edge&, const Edge&) = default;
};

/// One ray of `ray_fan` or `vertex_rays`.
template <typename T>
struct RaySample {
  Vec2<T> direction{1, 0};  ///< Of unit length.
  Vec2<T> point{0, 0};      ///< Where it ended.
  T distance = 0;           ///< In world units.
  Edge stopped_by{};        ///< `shadow`, at distance 0, if it points into the solid that the viewer stands on.
};

template <typename T>
class VisibilityPolygon;

namespace detail {

template <typename T>
class PolygonWriter;

template <typename T>
const Slices<T>& slices_of(const VisibilityPolygon<T>& polygon);

}  // namespace detail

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
  std::span<const RaySample<T>> rays() const { return rays_; }

  Vec2<T> origin() const { return view_.origin; }

  /// The view that it was built for. Its ignore list points into this polygon.
  View<T> view() const {
    View<T> built_for = view_;
    built_for.filter.ignore = ignored_.ids();
    return built_for;
  }

  bool empty() const { return vertices().empty(); }

  /// What the builder last returned for this polygon.
  Status status() const { return status_; }

  T area() const {
    if (empty()) return 0;
    double twice = 0;
    detail::Real2 before = offset(vertices().back());
    for (const Vec2<T>& vertex : vertices()) {
      twice += detail::cross(before, offset(vertex));
      before = offset(vertex);
    }
    return static_cast<T>(detail::greater(twice / 2, 0.0));
  }

  /// The least box that holds the outline and the origin.
  Aabb<T> bounding_box() const {
    Aabb<T> box{origin(), origin()};
    for (const Vec2<T>& vertex : vertices()) box = detail::joined(box, vertex);
    return box;
  }

  /// Whether the closed region holds a point, in O(log n). An exact polygon tests the walls and the range's circle
  /// themselves, not the rounded vertices, so it agrees with `can_see` on every point.
  bool contains(Vec2<T> point) const {
    return detail::validate(point) == Status::ok && slices_.contains(detail::flushed(point));
  }

  /// False if building it again for this view could give another result. It may say false needlessly, but never
  /// true wrongly. Edits far from the region do not count.
  bool is_current(const Scene<T>& scene, const View<T>& view) const {
    using namespace detail;
    if (status_ != Status::ok || sightline::validate(scene, view) != Status::ok || !was_built_for(view)) return false;
    const bool was_moved_from = slices_.count > 0 && !slices_.exists();
    if (was_moved_from) return false;
    const ChangeMap<T>& changes = world_of(scene).changes();
    if (changes.now().scene == revision_.scene && changes.now().edits == revision_.edits) return true;

    // Only a wall that touches the region can alter it. But arcs bulge past their chords, and rays are aimed at
    // hidden corners too.
    const Outlook<T> outlook(scene.bounds(), view);
    const Aabb<T> box = bounding_box();
    const double bulge = outlook.is_ranged ? unfused(outlook.range * outlook.tolerance) : 0;
    const double margin = (rays_.empty()       ? bulge + outlook.penetration
                           : outlook.is_ranged ? outlook.range
                                               : finite_reach(unlimited<T>)) +
                          unfused(0x1p-20 * magnitude(box));
    return !changes.may_have_changed(padded(box, static_cast<T>(margin)), revision_);
  }

 private:
  friend class detail::PolygonWriter<T>;
  friend const detail::Slices<T>& detail::slices_of<T>(const VisibilityPolygon&);

  /// The first vertex written is on the seam. It is left in place, and written again at the end if it is a corner.
  template <typename Item>
  std::span<const Item> without_opening(const std::vector<Item>& items) const {
    if (vertex_count_ == 0 || items.empty()) return {};
    return {items.data() + 1, vertex_count_ - 1};
  }

  detail::Real2 offset(Vec2<T> point) const { return detail::Real2(point) - detail::flushed(origin()); }

  bool was_built_for(const View<T>& view) const {
    return view.origin == view_.origin && view.range == view_.range && view.facing == view_.facing &&
           view.fov == view_.fov && view.arc_tolerance == view_.arc_tolerance &&
           view.penetration == view_.penetration && view.clip == view_.clip && view.filter.mask == view_.filter.mask &&
           ignored_.equals(view.filter.ignore);
  }

  // These two only grow, and the count says how much of them is in use.
  std::vector<Vec2<T>> vertices_;
  std::vector<Edge> edges_;
  std::size_t vertex_count_ = 0;
  detail::Slices<T> slices_;
  std::vector<RaySample<T>> rays_;
  View<T> view_;  ///< Its ignore list is copied to `ignored_`.
  detail::IgnoreList ignored_;
  detail::Revision revision_;
  Status status_ = Status::ok;
};

namespace detail {

template <typename T>
const Slices<T>& slices_of(const VisibilityPolygon<T>& polygon) {
  return polygon.slices_;
}

/// Calls `visit(right, left)` for each triangle of the fan, with both corners relative to the origin.
template <typename T, typename Visit>
void for_each_fan_triangle(const VisibilityPolygon<T>& polygon, const Visit& visit) {
  if (polygon.empty()) return;
  Real2 right = Real2(polygon.vertices().back()) - polygon.origin();
  for (const Vec2<T>& vertex : polygon.vertices()) {
    const Real2 left = Real2(vertex) - polygon.origin();
    visit(right, left);
    right = left;
  }
}

}  // namespace detail
}  // namespace sightline
