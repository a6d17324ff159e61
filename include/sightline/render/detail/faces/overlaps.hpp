#pragma once

#include <sightline/geometry/detail/pair.hpp>
#include <sightline/render/detail/faces/band.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

namespace sightline::detail {

/// Finds the patches that overlap. They come in the order of an outline, so a tree over that order has tight boxes.
class Overlaps {
 public:
  using Pairing = std::array<Index, 2>;

  /// Each pair both ways round, sorted. `are_apart(p, q)` may rule out a pair with p before q.
  template <typename AreApart>
  std::span<const Pairing> find(std::span<const Patch> patches, const AreApart& are_apart, double slack) {
    pairs_.clear();
    if (patches.size() < 2) return pairs_;
    const auto first_leaf = static_cast<Index>(std::bit_ceil(patches.size()));
    boxes_.assign(2 * std::size_t{first_leaf}, {Pair::all(unlimited<double>), Pair::all(-unlimited<double>)});
    for (std::size_t i = 0; i < patches.size(); ++i) {
      Box& box = boxes_[first_leaf + i];
      for (const Real2 corner : patches[i].outline())
        box = {lowest(box.lower, Pair::of(corner)), highest(box.upper, Pair::of(corner))};
      box.upper = box.upper - Pair::all(slack);
    }
    for (std::size_t node = first_leaf - 1; node > 0; --node) {
      boxes_[node] = {lowest(boxes_[2 * node].lower, boxes_[2 * node + 1].lower),
                      highest(boxes_[2 * node].upper, boxes_[2 * node + 1].upper)};
    }
    const auto try_leaves = [&](Index a, Index b) {
      const Patch& p = patches[a - first_leaf];
      const Patch& q = patches[b - first_leaf];
      if (are_apart(p, q) || is_beyond_a_side(p, q, slack) || is_beyond_a_side(q, p, slack)) return;
      pairs_.push_back({a - first_leaf, b - first_leaf});
      pairs_.push_back({b - first_leaf, a - first_leaf});
    };
    for (Index node = 1; node < first_leaf; ++node) descend(2 * node, 2 * node + 1, first_leaf, try_leaves);
    std::sort(pairs_.begin(), pairs_.end());
    return pairs_;
  }

 private:
  struct Box {
    Pair lower;
    Pair upper;
  };

  static bool is_beyond_a_side(const Patch& patch, const Patch& other, double slack) {
    for (Index i = 0; i < other.count; ++i) {
      if (is_outside(patch.outline(), other.side(i), slack)) return true;
    }
    return false;
  }

  bool overlap(Index a, Index b) const {
    return above(lowest(boxes_[a].upper, boxes_[b].upper), highest(boxes_[a].lower, boxes_[b].lower)) == 3;
  }

  /// The two nodes are on one level.
  template <typename Visit>
  void descend(Index a, Index b, Index first_leaf, const Visit& visit) const {
    if (!overlap(a, b)) return;
    if (a >= first_leaf) return visit(a, b);
    unsigned children = 0;
    for (Index i = 0; i < 4; ++i) children |= unsigned{overlap(2 * a + i / 2, 2 * b + i % 2)} << i;
    for (; children != 0; children &= children - 1) {
      const auto i = static_cast<Index>(std::countr_zero(children));
      descend(2 * a + i / 2, 2 * b + i % 2, first_leaf, visit);
    }
  }

  std::vector<Box> boxes_;  ///< Node i has the children 2i and 2i + 1.
  std::vector<Pairing> pairs_;
};

}  // namespace sightline::detail
