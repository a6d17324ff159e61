#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/geometry/detail/impact.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <limits>

// Searches of a box tree that meet nearer boxes first. Their tests may keep a box needlessly, never drop one.

namespace sightline::detail {

/// A depth-first search that takes each node's children by rising distance.
///
/// `measure(node, distances)` fills in the children's distances and returns a bit for each that is worth keeping.
/// `enter(box, distance)` is asked when a child's turn comes, and `visit(item, box)` gets the leaves.
template <typename T, typename Item, typename Measure, typename Enter, typename Visit>
SIGHTLINE_DETAIL_HOT void search_nearest_first(const BoxTree<T, Item>& tree, const Measure& measure, const Enter& enter,
                                               const Visit& visit) {
  using Tree = BoxTree<T, Item>;
  struct Pending {
    const typename Tree::Node* node;
    Index slot;
    T distance;
  };
  std::array<Pending, Tree::stack_size> stack;  // NOLINT(*-member-init): written before it is read
  std::size_t size = 0;
  for (Index next = tree.root(); next != none;) {
    const auto& node = tree.node(next);
    std::array<T, Tree::width> distances{};
    const std::size_t base = size;
    for (unsigned bits = measure(node, distances); bits != 0; bits &= bits - 1) {
      const auto slot = static_cast<Index>(std::countr_zero(bits));
      SIGHTLINE_ASSERT(size < stack.size());
      std::size_t i = size++;
      for (; i > base && stack[i - 1].distance < distances[slot]; --i) stack[i] = stack[i - 1];
      stack[i] = {&node, slot, distances[slot]};
    }
    for (next = none; next == none && size > 0;) {
      const Pending top = stack[--size];
      const Aabb<T> box = top.node->box(top.slot);
      if (!enter(box, top.distance)) continue;
      if (top.node->height == 0) {
        visit(tree.item(top.node->children[top.slot]), box);
      } else {
        next = top.node->children[top.slot];
      }
    }
  }
}

/// Visits the leaves within `radius` of `center`, but for those under a box that `hidden(box)` rules out.
template <typename T, typename Item, typename Hidden, typename Visit>
void search_around(const BoxTree<T, Item>& tree, Vec2<T> center, double radius, const Hidden& hidden,
                   const Visit& visit) {
  using L = Lanes<T>;
  const L x = L::all(center.x);
  const L y = L::all(center.y);
  const L limit = L::all(static_cast<T>(unfused(radius * radius * (1 + 0x1p-16)) + 1e-30));
  const auto measure = [&](const auto& node, auto& distances) {
    return node.passing([&](L lower_x, L lower_y, L upper_x, L upper_y, Index first) {
      const L gap_x = highest(highest(lower_x - x, x - upper_x), L::all(0));
      const L gap_y = highest(highest(lower_y - y, y - upper_y), L::all(0));
      const L gap = gap_x * gap_x + gap_y * gap_y;
      gap.store(&distances[first]);
      return ~above(gap, limit);
    });
  };
  search_nearest_first(tree, measure, [&](const Aabb<T>& box, T /*distance*/) { return !hidden(box); }, visit);
}

/// Visits the leaves that a ray touches up to `t = reach`, or would if it were aimed at the rounded point of a hit.
/// The visitor may lower `reach` as it goes.
template <typename T, typename Item, typename Visit>
void search_along(const BoxTree<T, Item>& tree, const ExactRay& ray, const double& reach, const Visit& visit) {
  using L = Lanes<T>;
  const double scale = length(ray.direction());
  const Vec2<T> origin = rounded<T>(ray.origin);
  const Vec2<T> direction = rounded<T>(ray.direction() / scale);
  const L drift = L::all(static_cast<T>(unfused(2 * impact_error<T> * taxicab(ray.origin)) + 1e-29));
  // Mirror the world so that the ray runs up and to the right. Then each box is projected on the ray and across it by
  // known corners. There is no division, so rays along an axis are no special case.
  //
  //     left +-----+ end
  //          |     |          / ray
  //    start +-----+ right
  const bool runs_west = direction.x < 0;
  const bool runs_south = direction.y < 0;
  const L along_x = L::all(direction.x);
  const L along_y = L::all(direction.y);
  const L across_x = L::all(runs_west ? -std::abs(direction.y) : std::abs(direction.y));
  const L across_y = L::all(runs_south ? -std::abs(direction.x) : std::abs(direction.x));
  const auto limit = [&] { return reach * scale * (1 + 2 * t_error_bound); };
  const auto measure = [&](const auto& node, auto& distances) {
    const L last = L::all(static_cast<T>(clamped(limit() * (1 + 0x1p-20), -1e30, 1e30)));
    return node.passing_from(runs_west, runs_south, [&](L first_x, L first_y, L last_x, L last_y, Index first) {
      const L x0 = first_x - L::all(origin.x);
      const L y0 = first_y - L::all(origin.y);
      const L x1 = last_x - L::all(origin.x);
      const L y1 = last_y - L::all(origin.y);
      const L start = along_x * x0 + along_y * y0;
      const L short_of_end = L::all(0) - (along_x * x1 + along_y * y1);
      // If the ray's line touches a box, no term of a close call is over five times the greater of these two.
      const L size = L::all(0) - lowest(start, short_of_end);
      const L error = size * L::all(32 * std::numeric_limits<T>::epsilon() + T(4 * impact_error<T>)) + drift;
      const L to_left = across_y * y0 - across_x * x1;
      const L to_right = across_x * x0 - across_y * y1;
      (start - error).store(&distances[first]);
      return ~above(highest(highest(to_left, to_right), highest(short_of_end, start - last)), error);
    });
  };
  const auto in_reach = [&](const Aabb<T>& /*box*/, T start) { return static_cast<double>(start) <= limit(); };
  search_nearest_first(tree, measure, in_reach, [&](const Item& item, const Aabb<T>& /*box*/) { visit(item); });
}

}  // namespace sightline::detail
