#pragma once

#include <sightline/render/detail/faces/band_boxes.hpp>
#include <sightline/scene/detail/wall_index.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Finds the runs of walls whose boxes touch those of a block of bands. It goes down a tree level by level, so that the
/// nodes of one level load together.
template <typename T>
class RunSearch {
 public:
  struct Found {
    Run run;
    std::uint64_t bands = 0;  ///< A bit for each that its box touches.
  };

  /// The tree is not empty.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::span<const Found> find(const BoxTree<T, Run>& tree,
                                                                             const BoxBlock<T>& boxes) {
    found_.clear();
    for (const auto& [node, rows] : lowest_nodes(tree, boxes)) add_runs(tree, tree.node(node), boxes, rows);
    return found_.items();
  }

 private:
  using Tree = BoxTree<T, Run>;

  struct Reached {
    Index node;
    unsigned rows;  ///< A bit for each that its box may touch.
  };

  std::span<const Reached> lowest_nodes(const Tree& tree, const BoxBlock<T>& boxes) {
    const unsigned all_rows = boxes.covers.in_use;
    reached_.clear();
    *reached_.extend(1) = {tree.root(), all_rows};
    std::size_t done = 0;
    for (Index height = tree.node(tree.root()).height; height > 0; --height) {
      for (const std::size_t end = reached_.size(); done < end; ++done) {
        const typename Tree::Node& node = tree.node(reached_[done].node);
        Reached* next = reached_.room_for(Tree::width);
        for (unsigned bits = node.overlapping(boxes.covers.whole); bits != 0; bits &= bits - 1) {
          const auto slot = static_cast<Index>(std::countr_zero(bits));
          prefetch_from<0, 64, 128>(&tree.node(0), node.children[slot]);
          // Higher up, a box is seldom small enough to pass between the rows.
          const unsigned rows = height > 1 ? all_rows : boxes.covers.touching(node.box(slot));
          *next++ = {node.children[slot], rows};
        }
        reached_.end_at(next);
      }
    }
    return reached_.items().subspan(done);
  }

  void add_runs(const Tree& tree, const typename Tree::Node& node, const BoxBlock<T>& boxes, unsigned rows) {
    std::array<std::uint64_t, Tree::width> bands{};
    unsigned children = 0;
    for (; rows != 0; rows &= rows - 1) {
      const auto number = static_cast<Index>(std::countr_zero(rows));
      for (unsigned bits = node.overlapping(boxes.rows[number].whole); bits != 0; bits &= bits - 1) {
        const auto slot = static_cast<Index>(std::countr_zero(bits));
        const std::uint64_t touched = boxes.touching_in(number, node.box(slot));
        bands[slot] |= touched;
        children |= unsigned{touched != 0} << slot;
      }
    }
    for (; children != 0; children &= children - 1) {
      const auto slot = static_cast<Index>(std::countr_zero(children));
      *found_.extend(1) = {tree.item(node.children[slot]), bands[slot]};
    }
  }

  Scratch<Reached> reached_;
  Scratch<Found> found_;
};

}  // namespace sightline::detail
