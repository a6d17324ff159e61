#pragma once

#include <sightline/detail/tree/box_search.hpp>
#include <sightline/geometry/detail/corridor.hpp>

namespace sightline::detail {

/// Tests the children of a node against a ray, or the line to the rounded point of a hit on it.
///
/// Think of the world as mirrored so that the ray runs up and to the right. Then each box is projected on the ray and
/// across it by known corners. There is no division, so rays along an axis are no special case.
///
///     left +-----+ end
///          |     |          / ray
///    start +-----+ right
template <typename T>
class RayBoxTest {
 public:
  /// With a `radius`, boxes are that much larger along the ray and across it.
  explicit RayBoxTest(const ExactRay& ray, double radius = 0) : scale_(length(ray.direction())) {
    const Vec2<T> origin = rounded<T>(ray.origin);
    const Vec2<T> direction = rounded<T>(ray.direction() * (1 / scale_));
    runs_west_ = direction.x < 0;
    runs_south_ = direction.y < 0;
    origin_x_ = L::all(origin.x);
    origin_y_ = L::all(origin.y);
    along_x_ = L::all(direction.x);
    along_y_ = L::all(direction.y);
    // Not by sign bits, since under -ffast-math a zero has either.
    across_x_ = absolute(along_y_) * L::all(static_cast<T>(1 - 2 * int{runs_west_}));
    across_y_ = absolute(along_x_) * L::all(static_cast<T>(1 - 2 * int{runs_south_}));
    drift_ =
        L::all(static_cast<T>(unfused(2 * impact_error<T> * taxicab(ray.origin)) + unfused(1.001 * radius) + 1e-29));
  }

  /// The distance at `t = reach`. In a close call it is a term like any other, so the share covers its rounding.
  T limit(double reach) const { return static_cast<T>(clamped(reach * scale_, -1e30, 1e30)); }

  /// One bit for each child that may be touched within `limit`, and a distance at which none has been reached yet.
  template <typename Node, typename Distances>
  unsigned measure(const Node& node, T limit, Distances& distances) const {
    return node.passing_from(runs_west_, runs_south_, [&](L first_x, L first_y, L last_x, L last_y, Index first) {
      const L x0 = first_x - origin_x_;
      const L y0 = first_y - origin_y_;
      const L x1 = last_x - origin_x_;
      const L y1 = last_y - origin_y_;
      const L start = along_x_ * x0 + along_y_ * y0;
      const L short_of_end = L::all(0) - (along_x_ * x1 + along_y_ * y1);
      // If the ray's line touches a box, no term of a close call is over five times the greater of these two.
      const L size = L::all(0) - lowest(start, short_of_end);
      const L error = size * L::all(corridor_share<T>) + drift_;
      const L to_left = across_y_ * y0 - across_x_ * x1;
      const L to_right = across_x_ * x0 - across_y_ * y1;
      (start - error).store(&distances[first]);
      return ~above(highest(highest(to_left, to_right), highest(short_of_end, start - L::all(limit))), error);
    });
  }

 private:
  using L = Lanes<T>;

  double scale_;
  bool runs_west_ = false;
  bool runs_south_ = false;
  L origin_x_{};
  L origin_y_{};
  L along_x_{};
  L along_y_{};
  L across_x_{};
  L across_y_{};
  L drift_{};
};

/// Visits the leaves that a ray touches up to `t = reach`, or would if it were aimed at the rounded point of a hit,
/// roughly from the nearest. The visitor may lower `reach` as it goes. The tree is not empty.
template <typename T, typename Item, typename Visit>
void search_along(const BoxTree<T, Item>& tree, const ExactRay& ray, const double& reach, const Visit& visit) {
  const RayBoxTest<T> test(ray);
  search_nearest_first(
      tree, [&](const auto& node, auto& distances) { return test.measure(node, test.limit(reach), distances); },
      [&](const Aabb<T>& /*box*/, T start) { return start <= test.limit(reach); },
      [&](const Item& item, const Aabb<T>& /*box*/) { visit(item); });
}

}  // namespace sightline::detail
