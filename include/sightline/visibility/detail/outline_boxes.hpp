#pragma once

#include <sightline/visibility/detail/polygon_access.hpp>

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A tree of boxes over a polygon's outline, which rules out most hidden segments in O(log n), however long they are.
template <typename T>
class OutlineBoxes {
 public:
  void build(const VisibilityPolygon<T>& polygon) {
    origin_ = flushed(polygon.origin());
    const auto vertices = polygon.vertices();
    leaf_count_ = vertices.size() < 8 * edges_per_leaf ? 0 : vertices.size() / edges_per_leaf + 1;
    if (leaf_count_ == 0) return;
    boxes_.resize(2 * leaf_count_);
    // The region may bulge past the outline by rounding, and past the range's chords.
    const View<T> view = polygon.view();
    const double rounding = 2 * rounding_of(polygon, polygon.bounding_box());
    const double bulge = finite_reach(view.range) * static_cast<double>(view.arc_tolerance);
    for (std::size_t leaf = 0; leaf < leaf_count_; ++leaf) {
      const std::size_t first = leaf * edges_per_leaf % vertices.size();
      Aabb<T> box{vertices[first], vertices[first]};
      bool has_arc = false;
      for (std::size_t i = first; i < first + edges_per_leaf; ++i) {
        box = joined(box, vertices[(i + 1) % vertices.size()]);
        has_arc = has_arc || polygon.edges()[i % vertices.size()].kind == EdgeKind::range;
      }
      boxes_[leaf_count_ + leaf] = padded(box, static_cast<T>(unfused(rounding) + (has_arc ? unfused(bulge) : 0)));
    }
    for (std::size_t node = leaf_count_ - 1; node > 0; --node)
      boxes_[node] = joined(boxes_[2 * node], boxes_[2 * node + 1]);
  }

  /// If any of a segment is in the region, the outline passes through it or through its shadow.
  bool may_reach(Segment<T> target) const {
    const double side = orient(target.a, target.b, origin_);
    if (side == 0 || leaf_count_ == 0) return true;
    if (side < 0) std::swap(target.a, target.b);
    return may_reach({{{target.b, target.a}, {origin_, target.a}, {target.b, origin_}}}, 1);
  }

 private:
  static constexpr std::size_t edges_per_leaf = 8;

  /// The shadow is to the left of all three `sides`.
  bool may_reach(const std::array<Segment<T>, 3>& sides, std::size_t node) const {
    const Aabb<T>& box = boxes_[node];
    for (const auto& [from, to] : sides) {
      const Vec2<T> leftmost{to.y > from.y ? box.lower.x : box.upper.x, to.x > from.x ? box.upper.y : box.lower.y};
      if (orient(from, to, flushed(leftmost)) < 0) return false;
    }
    return node >= leaf_count_ || may_reach(sides, 2 * node) || may_reach(sides, 2 * node + 1);
  }

  Vec2<T> origin_{0, 0};
  std::vector<Aabb<T>> boxes_;  ///< Node i has children 2i and 2i + 1, and the leaves are the second half.
  std::size_t leaf_count_ = 0;  ///< Zero for an outline that is too short to need this.
};

}  // namespace sightline::detail
