#pragma once

#include <sightline/visibility/polygon.hpp>

namespace sightline::detail {

/// The engine's way to a polygon's unrounded region, for reading only.
struct PolygonAccess {
  template <typename T>
  static const Slices<T>& slices(const VisibilityPolygon<T>& polygon) {
    return polygon.slices_;
  }
};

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
