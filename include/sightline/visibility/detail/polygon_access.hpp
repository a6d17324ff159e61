#pragma once

#include <sightline/visibility/polygon.hpp>

#include <limits>

namespace sightline::detail {

/// The engine's way into a polygon, for reading only.
struct PolygonAccess {
  template <typename T>
  static const Slices<T>& slices(const VisibilityPolygon<T>& polygon) {
    return polygon.slices_;
  }

  template <typename T>
  static const Stamp<T>& stamp(const VisibilityPolygon<T>& polygon) {
    return polygon.stamp_;
  }

  /// `is_current` for the polygon's own view, which need not be checked again in a scene with no edits.
  template <typename T>
  static bool is_current(const VisibilityPolygon<T>& polygon, const Scene<T>& scene) {
    return (polygon.slices_.exists() && polygon.stamp_.is_fresh(scene)) || polygon.is_current(scene, polygon.view());
  }
};

/// The most by which a polygon's vertices are rounded, in world units. `box` is its bounding box.
template <typename T>
double rounding_of(const VisibilityPolygon<T>& polygon, const Aabb<T>& box) {
  // A vertex on a wall is measured from the wall's end, which may be as far off as the wall is long.
  Pair longest = Pair::all(0);
  for (const Slice<T>& slice : PolygonAccess::slices(polygon).in_use())
    longest = highest(absolute(Pair::of(slice.limit.b) - Pair::of(slice.limit.a)), longest);
  return unfused(2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * magnitude(box)) +
         unfused(0x1p-49 * (magnitude(box) + taxicab(longest)));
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

}  // namespace sightline::detail
