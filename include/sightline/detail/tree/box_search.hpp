#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/geometry/detail/impact.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

// Searches of a box tree that meet nearer boxes first. Their tests may keep a box needlessly, never drop one.

namespace sightline::detail {

/// How many of eight bits are set. Without an instruction for it, `std::popcount` is a call.
constexpr std::size_t count_of_eight(unsigned bits) {
  constexpr std::uint64_t of_four = 0x4332'3221'3221'2110;
  return static_cast<std::size_t>((of_four >> 4 * (bits & 15) & 15) + (of_four >> 4 * (bits >> 4) & 15));
}

/// A depth-first search that takes each node's children by rising distance.
///
/// `measure(node, distances)` fills in the children's distances and returns a bit for each that is worth keeping.
/// `enter(box, distance)` is asked when a child's turn comes, and `visit(item, box)` gets the leaves.
template <typename T, typename Item, typename Measure, typename Enter, typename Visit>
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void search_nearest_first(const BoxTree<T, Item>& tree,
                                                                         const Measure& measure, const Enter& enter,
                                                                         const Visit& visit) {
  using Tree = BoxTree<T, Item>;
  using L = Lanes<T>;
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
    const unsigned kept = measure(node, distances);
    const L first = L::load(&distances[0]);
    const L second = L::load(&distances[4]);
    // Each child goes above those that are further off. Counting them has none of a sort's branches.
    const std::size_t base = size;
    for (unsigned bits = kept; bits != 0; bits &= bits - 1, ++size) {
      const auto slot = static_cast<Index>(std::countr_zero(bits));
      const L own = L::all(distances[slot]);
      const unsigned further = above(first, own) | above(second, own) << 4;
      const unsigned nearer = above(own, first) | above(own, second) << 4;
      SIGHTLINE_ASSERT(size < stack.size());
      stack[base + count_of_eight(kept & (further | ~(nearer | bits)))] = {&node, slot, distances[slot]};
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

/// The directions from `right` to `left`, which are less than a half turn apart. By default, all directions.
template <typename T>
struct Wedge {
  Vec2<T> right{0, 0};
  Vec2<T> left{0, 0};

  /// One bit for each of four boxes, given as offsets from the apex, that is wholly beyond a side.
  unsigned misses(Lanes<T> west, Lanes<T> south, Lanes<T> east, Lanes<T> north) const {
    const auto is_right_of = [&](Vec2<T> way) {
      const Lanes<T> x = Lanes<T>::all(way.x);
      const Lanes<T> y = Lanes<T>::all(way.y);
      return above(lowest(y * west, y * east), highest(x * south, x * north));
    };
    return is_right_of(right) | is_right_of(-left);
  }
};

/// Visits the leaves within `radius` of `center` and in `wedge`, but for those under a box that `hidden(box)` rules
/// out.
template <typename T, typename Item, typename Hidden, typename Visit>
void search_around(const BoxTree<T, Item>& tree, Vec2<T> center, double radius, const Wedge<T>& wedge,
                   const Hidden& hidden, const Visit& visit) {
  using L = Lanes<T>;
  const L x = L::all(center.x);
  const L y = L::all(center.y);
  const L limit = L::all(static_cast<T>(unfused(radius * radius * (1 + 0x1p-16)) + 1e-30));
  const bool is_narrow = wedge.right != wedge.left;
  const auto measure = [&](const auto& node, auto& distances) {
    return node.passing([&](L lower_x, L lower_y, L upper_x, L upper_y, Index first) {
      const L gap_x = highest(highest(lower_x - x, x - upper_x), L::all(0));
      const L gap_y = highest(highest(lower_y - y, y - upper_y), L::all(0));
      const L gap = gap_x * gap_x + gap_y * gap_y;
      gap.store(&distances[first]);
      return ~(above(gap, limit) | (is_narrow ? wedge.misses(lower_x - x, lower_y - y, upper_x - x, upper_y - y) : 0));
    });
  };
  search_nearest_first(tree, measure, [&](const Aabb<T>& box, T /*distance*/) { return !hidden(box); }, visit);
}

}  // namespace sightline::detail
