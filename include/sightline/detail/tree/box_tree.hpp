#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/detail/tree/box_partition.hpp>
#include <sightline/geometry/detail/compiler.hpp>
#include <sightline/geometry/detail/eight_boxes.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

namespace sightline::detail {

/// Boxes that come, go and move: an R-tree (Guttman, 1984) whose nodes are tested four boxes at a time.
/// Every node but the root has three to eight children, and all leaves are equally deep.
template <typename T, typename Item>
class BoxTree {
 public:
  static constexpr Index width = EightBoxes<T>::width;
  static constexpr Index fewest = 3;
  /// 3^20 leaves is more than an `Index` counts, and a depth-first search holds under `width` nodes per level.
  static constexpr std::size_t stack_size = std::size_t{20} * width;

  struct Node : EightBoxes<T> {
    Index height = 0;
    Index parent = none;
    std::array<Index, width> children{};  ///< Leaves at height 0, nodes above.
  };

  bool empty() const { return root_ == none; }
  std::size_t size() const { return leaves_.size(); }
  Index root() const { return root_; }
  const Node& node(Index index) const { return nodes_[index]; }
  const Item& item(Index leaf) const { return leaves_[leaf].item; }
  Item& item(Index leaf) { return leaves_[leaf].item; }

  /// Holds all the leaves. The tree is not empty.
  Aabb<T> cover() const { return nodes_[root_].cover(); }

  /// False only if no leaf overlaps a box. It tests just the root.
  bool may_overlap(const Aabb<T>& box) const { return !empty() && nodes_[root_].overlapping(box) != 0; }

  /// Returns the new leaf.
  Index insert(const Aabb<T>& box, Item item) {
    const Index leaf = leaves_.add({item, none});
    place({box, leaf}, 0);
    return leaf;
  }

  void erase(Index leaf) {
    detach(leaves_[leaf].node, leaf);
    leaves_.release(leaf);
  }

  /// Makes a leaf cover `box`. It gets some room to spare, so that most small moves cost one comparison.
  void move(Index leaf, const Aabb<T>& box) {
    if (++moves_ % moves_per_regrouping == 0) regroup_above(leaf, moves_ / moves_per_regrouping);
    const Index home = leaves_[leaf].node;
    Node& holder = nodes_[home];
    const Index slot = slot_of(holder, leaf);
    if (encloses(holder.box(slot), box)) return;
    const Aabb<T> roomy = padded(box, half_perimeter(box) / 16);
    if (holder.parent == none || encloses(nodes_[holder.parent].box(slot_of(nodes_[holder.parent], home)), roomy)) {
      holder.set_box(slot, roomy);
      return;
    }
    detach(home, leaf);
    place({roomy, leaf}, 0);
    regroup_above(leaf, ++escapes_);
  }

  /// It keeps its memory.
  void clear() {
    nodes_.clear();
    leaves_.clear();
    root_ = none;
  }

  void shrink_to_fit() {
    nodes_.shrink_to_fit();
    leaves_.shrink_to_fit();
  }

  /// Calls `visit(item)` for the leaves whose boxes overlap `box`.
  template <typename Visit>
  void for_each_overlapping(const Aabb<T>& box, const Visit& visit) const {
    std::array<Index, stack_size> stack;  // NOLINT(*-member-init): written before it is read
    std::size_t size = 0;
    if (!empty()) stack[size++] = root_;
    while (size > 0) {
      const Node& current = nodes_[stack[--size]];
      for (unsigned bits = current.overlapping(box); bits != 0; bits &= bits - 1) {
        const Index child = current.children[static_cast<Index>(std::countr_zero(bits))];
        if (current.height == 0) {
          visit(leaves_[child].item);
        } else {
          stack[size++] = child;
        }
      }
    }
  }

 private:
  struct Leaf {
    Item item{};
    Index node = none;
  };

  using Entry = BoxEntry<T>;

  static constexpr Index moves_per_regrouping = 32;

  static Index slot_of(const Node& holder, Index child) {
    Index slot = 0;
    for (Index i = 1; i < holder.count; ++i) slot = holder.children[i] == child ? i : slot;
    SIGHTLINE_ASSERT(holder.children[slot] == child);
    return slot;
  }

  bool is_covered(Index index) const {
    const Node& parent = nodes_[nodes_[index].parent];
    return encloses(parent.box(slot_of(parent, index)), nodes_[index].cover());
  }

  /// The child that `box` enlarges least. Squared perimeters stand in for areas, which are zero for flat boxes.
  static Index best_slot(const Node& holder, const Aabb<T>& box) {
    using L = Lanes<T>;
    std::array<T, width> costs{};
    holder.passing([&](L lower_x, L lower_y, L upper_x, L upper_y, Index first) {
      const L before = (upper_x - lower_x) + (upper_y - lower_y);
      const L after = (highest(upper_x, L::all(box.upper.x)) - lowest(lower_x, L::all(box.lower.x))) +
                      (highest(upper_y, L::all(box.upper.y)) - lowest(lower_y, L::all(box.lower.y)));
      // Slightly favours the smaller of two children that hold the box already.
      (after * after - before * before * L::all(T(0.99))).store(&costs[first]);
      return 0U;
    });
    Index best = 0;
    T least = costs[0];
    for (Index slot = 1; slot < holder.count; ++slot) {
      best = costs[slot] < least ? slot : best;
      least = lesser(costs[slot], least);
    }
    return best;
  }

  Index new_node(Index height) {
    const Index index = nodes_.add({});
    nodes_[index].height = height;
    return index;
  }

  void append(Index home, const Entry& entry) {
    Node& holder = nodes_[home];
    SIGHTLINE_ASSERT(holder.count < width);
    SIGHTLINE_ASSERT(holder.height == 0 || nodes_[entry.child].height + 1 == holder.height);
    holder.set_box(holder.count, entry.box);
    holder.children[holder.count++] = entry.child;
    (holder.height == 0 ? leaves_[entry.child].node : nodes_[entry.child].parent) = home;
  }

  /// Puts an entry into a node of the given height.
  SIGHTLINE_DETAIL_NOINLINE void place(Entry entry, Index height) {
    if (empty()) root_ = new_node(0);
    Index home = root_;
    while (nodes_[home].height > height) {
      Node& holder = nodes_[home];
      const Index slot = best_slot(holder, entry.box);
      holder.set_box(slot, joined(holder.box(slot), entry.box));
      home = holder.children[slot];
    }
    while (nodes_[home].count == width) {
      const Index sibling = split(home, entry);
      if (home == root_) {
        root_ = new_node(nodes_[home].height + 1);
        append(root_, {{}, home});
      }
      Node& parent = nodes_[nodes_[home].parent];
      parent.set_box(slot_of(parent, home), nodes_[home].cover());
      entry = {nodes_[sibling].cover(), sibling};
      home = nodes_[home].parent;
    }
    append(home, entry);
  }

  /// Shares a full node's entries and one more with a new node, along the axis where they spread most.
  Index split(Index home, const Entry& extra) {
    const auto middle = [](const Entry& entry) { return entry.box.lower + entry.box.upper; };
    std::array<Entry, width + 1> entries{};
    entries[width] = extra;
    Aabb<T> spread{middle(extra), middle(extra)};
    for (Index slot = 0; slot < width; ++slot) {
      entries[slot] = {nodes_[home].box(slot), nodes_[home].children[slot]};
      spread = joined(spread, middle(entries[slot]));
    }
    const int axis = spread.upper.x - spread.lower.x >= spread.upper.y - spread.lower.y ? 0 : 1;
    std::array<T, width + 1> places{};
    for (Index i = 0; i <= width; ++i) places[i] = middle(entries[i])[axis];

    const Index sibling = new_node(nodes_[home].height);
    nodes_[home].count = 0;
    for (Index i = 0; i <= width; ++i) {
      Index rank = 0;
      for (Index j = 0; j <= width; ++j) rank += Index{j < i ? places[j] <= places[i] : places[j] < places[i]};
      append(rank <= width / 2 ? home : sibling, entries[i]);
    }
    return sibling;
  }

  /// Moves leave nodes overlapping. So now and then one of a leaf's ancestors, the higher the more seldom, shares out
  /// its children afresh with the sibling that is most in its way.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void regroup_above(Index leaf, Index turn) {
    Index own = leaves_[leaf].node;
    for (; own != root_ && turn % 2 == 0; turn /= 2) own = nodes_[own].parent;
    if (own == root_) return;
    const Index parent = nodes_[own].parent;
    Node& above = nodes_[parent];
    const Index own_slot = slot_of(above, own);
    Index other_slot = own_slot;
    T least = 0;
    for (Index slot = 0; slot < above.count; ++slot) {
      const T waste = half_perimeter(joined(above.box(slot), above.box(own_slot))) - half_perimeter(above.box(slot));
      if (slot != own_slot && (other_slot == own_slot || waste < least)) other_slot = slot, least = waste;
    }

    const Index other = above.children[other_slot];
    BoxPartition<T, 2 * width> partition;
    for (const Index index : {own, other}) {
      for (Index slot = 0; slot < nodes_[index].count; ++slot)
        partition.add({nodes_[index].box(slot), nodes_[index].children[slot]});
      nodes_[index].count = 0;
    }
    const bool merges = partition.size() <= width && (above.count > fewest || parent == root_);
    const Index kept = merges ? partition.size()
                              : partition.arrange(greater(fewest, partition.size() - lesser(width, partition.size())));
    for (Index i = 0; i < partition.size(); ++i) append(i < kept ? own : other, partition[i]);
    above.set_box(own_slot, nodes_[own].cover());
    if (merges) {
      detach(parent, other);
      nodes_.release(other);
    } else {
      above.set_box(other_slot, nodes_[other].cover());
      tighten(parent);
    }
  }

  /// Takes a child out of a node. A node left with too few is dissolved, and its children placed afresh.
  SIGHTLINE_DETAIL_NOINLINE void detach(Index home, Index child) {
    Node& holder = nodes_[home];
    const Index slot = slot_of(holder, child);
    SIGHTLINE_ASSERT(home == root_ || (holder.count >= fewest && is_covered(home)));
    --holder.count;
    holder.set_box(slot, holder.box(holder.count));
    holder.children[slot] = holder.children[holder.count];

    if (home == root_) {
      if (holder.count > lesser(holder.height, Index{1})) return;
      root_ = holder.height == 0 ? none : holder.children[0];
      if (root_ != none) nodes_[root_].parent = none;
      nodes_.release(home);
    } else if (holder.count < fewest) {
      const Node orphans = holder;
      nodes_.release(home);
      detach(orphans.parent, home);
      for (Index i = 0; i < orphans.count; ++i) place({orphans.box(i), orphans.children[i]}, orphans.height);
    } else {
      tighten(home);
    }
  }

  void tighten(Index index) {
    for (; index != root_; index = nodes_[index].parent) {
      Node& parent = nodes_[nodes_[index].parent];
      const Index slot = slot_of(parent, index);
      const Aabb<T> box = nodes_[index].cover();
      if (box == parent.box(slot)) return;
      parent.set_box(slot, box);
    }
  }

  Pool<Node> nodes_;
  Pool<Leaf> leaves_;
  Index root_ = none;
  Index moves_ = 0;
  Index escapes_ = 0;
};

}  // namespace sightline::detail
