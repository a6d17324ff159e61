#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/geometry/detail/impact.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

// Searches of a box tree. Their tests may keep a box needlessly, but never drop one.

namespace sightline::detail {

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

/// Visits the leaves that a small shape touches, given the bits of `test(node)`. They are found level by level and in
/// no order, so no node waits for a sort. Returns false if there turn out to be many, or once `visit(item, box)` does.
/// The tree is not empty.
template <typename T, typename Item, typename Test, typename Visit>
bool search_few(const BoxTree<T, Item>& tree, const Test& test, const Visit& visit) {
  using Tree = BoxTree<T, Item>;
  // The nodes that are touched in one level, and a bit for each of their children that is.
  using Level = std::array<const typename Tree::Node*, 64 / Tree::width>;
  std::array<Level, 2> levels;  // NOLINT(*-member-init): written before it is read
  const auto* const root = &tree.node(tree.root());
  levels[root->height % 2][0] = root;
  std::uint64_t touched = test(*root);
  const auto take_first = [&](Index height, std::uint64_t& bits) {
    const auto bit = static_cast<Index>(std::countr_zero(std::exchange(bits, bits & (bits - 1))));
    return std::pair{levels[height % 2][bit / Tree::width], bit % Tree::width};
  };
  for (Index height = root->height; height > 0; --height) {
    Level& below = levels[(height - 1) % 2];
    std::size_t count = 0;
    for (std::uint64_t parents = std::exchange(touched, 0); parents != 0; ++count) {
      if (count == below.size()) return false;
      const auto [parent, slot] = take_first(height, parents);
      below[count] = &tree.node(parent->children[slot]);
      touched |= std::uint64_t{test(*below[count])} << Tree::width * count;
    }
  }
  while (touched != 0) {
    const auto [parent, slot] = take_first(0, touched);
    if (!visit(tree.item(parent->children[slot]), parent->box(slot))) return false;
  }
  return true;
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

/// The squared radius that a squared distance is held against, with room for its rounding.
inline double roomy_square(double radius) { return unfused(radius * radius * (1 + 0x1p-16)) + 1e-30; }

/// Tests the children of a node against what is within a radius of a centre, and in a wedge.
template <typename T>
class DiscTest {
 public:
  DiscTest(Vec2<T> center, double radius, const Wedge<T>& wedge)
      : x_(L::all(center.x)),
        y_(L::all(center.y)),
        limit_(L::all(static_cast<T>(roomy_square(radius)))),
        wedge_(wedge),
        is_narrow_(wedge.right != wedge.left) {}

  /// One bit for each child that may be touched, and their squared distances.
  template <typename Node, typename Distances>
  unsigned operator()(const Node& node, Distances& distances) const {
    return node.passing([&](L lower_x, L lower_y, L upper_x, L upper_y, Index first) {
      const L gap_x = highest(highest(lower_x - x_, x_ - upper_x), L::all(0));
      const L gap_y = highest(highest(lower_y - y_, y_ - upper_y), L::all(0));
      const L gap = gap_x * gap_x + gap_y * gap_y;
      gap.store(&distances[first]);
      return ~(above(gap, limit_) |
               (is_narrow_ ? wedge_.misses(lower_x - x_, lower_y - y_, upper_x - x_, upper_y - y_) : 0));
    });
  }

  template <typename Node>
  unsigned operator()(const Node& node) const {
    std::array<T, 8> unused;  // NOLINT(*-member-init): never read
    return (*this)(node, unused);
  }

 private:
  using L = Lanes<T>;

  L x_;
  L y_;
  L limit_;
  Wedge<T> wedge_;
  bool is_narrow_;
};

}  // namespace sightline::detail
