#pragma once

#include <sightline/detail/tree/box_search.hpp>
#include <sightline/geometry/detail/impact.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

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
  explicit RayBoxTest(const ExactRay& ray) : scale_(length(ray.direction())) {
    const Vec2<T> origin = rounded<T>(ray.origin);
    const Vec2<T> direction = rounded<T>(ray.direction() * (1 / scale_));
    runs_west_ = direction.x < 0;
    runs_south_ = direction.y < 0;
    origin_ = L::of(origin, origin);
    normal_ = L::of(direction.y, -direction.x, direction.y, -direction.x);
    origin_x_ = L::all(origin.x);
    origin_y_ = L::all(origin.y);
    along_x_ = L::all(direction.x);
    along_y_ = L::all(direction.y);
    // Not by sign bits, since under -ffast-math a zero has either.
    across_x_ = absolute(along_y_) * L::all(static_cast<T>(1 - 2 * int{runs_west_}));
    across_y_ = absolute(along_x_) * L::all(static_cast<T>(1 - 2 * int{runs_south_}));
    drift_ = L::all(static_cast<T>(unfused(2 * impact_error<T> * taxicab(ray.origin)) + 1e-29));
  }

  /// The distance at `t = reach`. In a close call it is a term like any other, so `share` covers its rounding.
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
      const L error = size * L::all(share) + drift_;
      const L to_left = across_y_ * y0 - across_x_ * x1;
      const L to_right = across_x_ * x0 - across_y_ * y1;
      (start - error).store(&distances[first]);
      return ~above(highest(highest(to_left, to_right), highest(short_of_end, start - L::all(limit))), error);
    });
  }

  /// Whether both ends of a segment are surely to one side, with the same margin.
  bool passes_by(const Segment<T>& segment) const {
    const L ends = L::load(&segment.a.x) - origin_;
    const L terms = ends * normal_;
    const L offsets = terms + swapped(terms);
    const L error = (absolute(ends) + swapped(absolute(ends))) * L::all(share) + drift_;
    return above(offsets, error) == 15 || above(L::all(0) - offsets, error) == 15;
  }

 private:
  using L = Lanes<T>;

  static constexpr T share = 32 * std::numeric_limits<T>::epsilon() + T(4 * impact_error<T>);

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
  L origin_{};
  L normal_{};
};

/// The leaves that a short ray touches. They are found level by level and in no order, so no node waits for a sort.
template <typename T, typename Item>
class FewLeaves {  // NOLINT(*-member-init): the queue is written before it is read
 public:
  /// Returns false if there turn out to be too many.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool gather(const BoxTree<T, Item>& tree, const RayBoxTest<T>& test,
                                                             T limit) {
    queue_[0] = tree.root();
    std::size_t first = 0;
    std::size_t last = 1;
    for (Index levels = tree.node(tree.root()).height + 1; levels > 0; --levels) {
      if (last - first > most_in_a_level) return false;
      for (const std::size_t level_end = last; first < level_end; ++first) {
        if (last + width > queue_.size()) return false;
        const auto& node = tree.node(queue_[first]);
        std::array<T, width> unused;  // NOLINT(*-member-init): never read
        unsigned bits = test.measure(node, limit, unused);
        // There are seldom more than two, and whether there are so many is a coin toss.
        do {
          for (int i = 0; i < 2; ++i, bits &= bits - 1) {
            queue_[last] = node.children[static_cast<Index>(std::countr_zero(bits | 1U << (width - 1)))];
            last += std::size_t{bits != 0};
          }
        } while (bits != 0);
      }
    }
    leaves_ = std::span(queue_).subspan(first, last - first);
    return leaves_.size() <= most_in_a_level;
  }

  std::span<const Index> leaves() const { return leaves_; }

 private:
  static constexpr Index width = BoxTree<T, Item>::width;
  static constexpr std::size_t most_in_a_level = 8;

  std::array<Index, 64> queue_;
  std::span<const Index> leaves_;
};

/// Visits the leaves that a ray touches up to `t = reach`, or would if it were aimed at the rounded point of a hit.
/// The visitor may lower `reach` as it goes. The tree is not empty.
template <typename T, typename Item, typename Visit>
void search_along(const BoxTree<T, Item>& tree, const RayBoxTest<T>& test, const double& reach, const Visit& visit) {
  FewLeaves<T, Item> few;  // NOLINT(*-member-init): written before it is read
  if (test.limit(reach) < static_cast<T>(limits::coordinate) && few.gather(tree, test, test.limit(reach))) {
    for (const Index leaf : few.leaves()) visit(tree.item(leaf));
  } else {
    search_nearest_first(
        tree, [&](const auto& node, auto& distances) { return test.measure(node, test.limit(reach), distances); },
        [&](const Aabb<T>& /*box*/, T start) { return start <= test.limit(reach); },
        [&](const Item& item, const Aabb<T>& /*box*/) { visit(item); });
  }
}

}  // namespace sightline::detail
