#pragma once

#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/render/light_vertex.hpp>
#include <sightline/visibility/region.hpp>

#include <cstddef>
#include <utility>

namespace sightline::detail {

/// Makes the vertices of one light.
template <typename T>
class LightTexture {
 public:
  LightTexture() = default;

  /// `farthest` stands in for a range that is unlimited.
  LightTexture(const View<T>& view, double farthest) : origin_(Pair::of(view.origin)) {
    const double radius = has_range(view) ? finite_reach(view.range) : farthest;
    const Real2 facing = safely_scaled(view.facing);
    const Real2 axis = facing / (length(facing) * (2 * greater(radius, least_radius)));
    straight_ = Pair::all(axis.x);
    across_ = Pair::of(axis.y, -axis.y);
  }

  static LightTexture of(const VisibilityPolygon<T>& polygon) {
    const View<T>& view = PolygonAccess::stamp(polygon).bare_view();
    double farthest = 0;
    if (!has_range(view)) {
      for (const Vec2<T>& vertex : polygon.vertices())
        farthest = greater(farthest, squared(Real2(vertex) - view.origin));
    }
    return {view, square_root(farthest)};
  }

  /// In the sun, the texture covers the box.
  static LightTexture of(const VisibleRegion<T>& region) {
    const RegionParts<T>& parts = RegionAccess::parts(region);
    if (!parts.is_sunlit()) return of(parts.hull);
    const Real2 size = Real2(parts.sunlight.box.upper) - parts.sunlight.box.lower;
    LightTexture texture;
    texture.origin_ = Pair::of(parts.sunlight.box.lower);
    texture.straight_ = Pair::of(1 / greater(size.x, least_radius), 1 / greater(size.y, least_radius));
    texture.across_ = texture.uv_of_origin_ = Pair::all(0);
    return texture;
  }

  /// For a point that is measured from the light.
  void write_offset(Pair offset, double coverage, LightVertex<T>& vertex) const {
    (origin_ + offset).store(vertex.position);
    (uv_of_origin_ + (offset * straight_ + swapped(offset) * across_)).store(vertex.uv);
    vertex.coverage = static_cast<T>(coverage);
    vertex.normal = {0, 0};
  }

  LightVertex<T> vertex(Vec2<T> position) const {
    LightVertex<T> made;
    write_offset(Pair::of(position) - origin_, 1, made);
    made.position = position;
    return made;
  }

 private:
  /// A lit face may go far past a tiny range, and its `uv` must still fit in a `T`.
  static constexpr double least_radius = is_float<T> ? 1e-20 : least_coordinate;

  static bool has_range(const View<T>& view) { return finite_reach(view.range) < finite_reach(unlimited<T>); }

  Pair origin_{};
  Pair uv_of_origin_ = Pair::all(0.5);
  Pair straight_{};  ///< The diagonal of the matrix that turns an offset to the facing, and its other two.
  Pair across_{};
};

/// For an edge along a shadow, 1 if it leads away from the origin and -1 if back. It is 0 if it touches the origin.
inline int shadow_step(Real2 origin, Real2 from, Real2 to) {
  const double start = squared(from - origin);
  const double end = squared(to - origin);
  if (lesser(start, end) == 0) return 0;
  return start < end ? 1 : -1;
}

/// Calls `visit(a, b, c)` for each counter-clockwise triangle of a polygon. Index n, past its vertices, is the origin.
///
/// A plain fan would run a long edge past each corner that casts a shadow, and such a T junction shows as a crack.
/// So the corners are made vertices of the triangles beside them too:
///
///        to +-----------+ from
///            \  ` .    /
///        left +-----`-+ right
///              \     /
///               origin
template <typename T, typename Visit>
void for_each_triangle(const VisibilityPolygon<T>& polygon, const Visit& visit) {
  const auto vertices = polygon.vertices();
  const std::size_t n = vertices.size();
  if (n == 0) return;
  const Vec2<T> origin = polygon.origin();
  const auto edges = polygon.edges();
  const bool is_exact = polygon.rays().empty();
  const auto after = [n](std::size_t i) { return i + 1 < n ? i + 1 : 0; };
  const auto step_of = [&](std::size_t i) {
    return edges[i].kind == EdgeKind::shadow && is_exact ? shadow_step(origin, vertices[i], vertices[after(i)]) : 0;
  };
  int last_step = step_of(n - 1);
  int step = step_of(0);
  for (std::size_t last = n - 1, from = 0; from < n; last = from++) {
    const std::size_t to = after(from);
    const int next_step = step_of(to);
    if (step == 0 && vertices[from] != origin && vertices[to] != origin) {
      const std::size_t right = last_step > 0 ? last : from;
      const std::size_t left = next_step < 0 ? after(to) : to;
      visit(n, right, left);
      if (right != from) visit(right, from, to);
      if (left != to) visit(right, to, left);
    }
    last_step = std::exchange(step, next_step);
  }
}

}  // namespace sightline::detail
