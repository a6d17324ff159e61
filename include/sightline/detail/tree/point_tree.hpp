#pragma once

#include <sightline/geometry/detail/pair.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>

namespace sightline::detail {

/// A k-d tree of points, for one call. It is built in bytes that the caller lends it, so that it allocates nothing.
template <typename T>
class PointTree {
 public:
  /// Each range of these is split by its middle one.
  struct Node {
    Vec2<T> point;
    Index index;
    int axis;
  };

  static constexpr std::size_t bytes_for(std::size_t count) { return count * sizeof(Node) + alignof(Node); }

  PointTree(std::span<const Vec2<T>> points, std::span<std::uint8_t> bytes) {
    void* start = bytes.data();
    std::size_t room = bytes.size();
    auto* const first = static_cast<Node*>(std::align(alignof(Node), points.size() * sizeof(Node), start, room));
    for (Index i = 0; i < points.size(); ++i) new (first + i) Node{points[i], i, 0};
    nodes_ = {first, points.size()};
    split(nodes_);
  }

  /// Neighbours in this order tend to be near each other.
  std::span<const Node> nodes() const { return nodes_; }

  /// Calls `visit(index)` for each point within `radius`, and for a few that rounding leaves in doubt. It skips the
  /// nodes before `first`.
  template <typename Visit>
  void for_each_near(Vec2<T> center, double radius, const Visit& visit, const Node* first = nullptr) const {
    search(nodes_, first == nullptr ? nodes_.data() : first, center, unfused(radius * (1 + 0x1p-40)) + 4 * least<T>,
           visit);
  }

 private:
  static constexpr std::size_t leaf_size = 32;

  static void split(std::span<Node> nodes) {
    if (nodes.size() <= leaf_size) return;
    Aabb<T> box{nodes[0].point, nodes[0].point};
    for (const Node& node : nodes) box = joined(box, node.point);
    const int axis = int{box.upper.y - box.lower.y > box.upper.x - box.lower.x};
    const std::size_t half = nodes.size() / 2;
    std::nth_element(nodes.data(), &nodes[half], nodes.data() + nodes.size(),
                     [&](const Node& a, const Node& b) { return a.point[axis] < b.point[axis]; });
    nodes[half].axis = axis;
    split(nodes.first(half));
    split(nodes.subspan(half + 1));
  }

  template <typename Visit>
  static void search(std::span<const Node> nodes, const Node* first, Real2 center, double radius, const Visit& visit) {
    const auto is_near = [&](const Node& node) {
      const Pair offset = Pair::of(node.point) - Pair::of(center);
      return taxicab(offset * offset) <= radius * radius;
    };
    while (nodes.size() > leaf_size) {
      const std::size_t half = nodes.size() / 2;
      if (&nodes[half] < first) {
        nodes = nodes.subspan(half + 1);
        continue;
      }
      const Real2 offset = Real2(nodes[half].point) - center;
      const double ahead = nodes[half].axis == 0 ? offset.x : offset.y;
      if (std::abs(ahead) <= radius) {
        if (is_near(nodes[half])) visit(nodes[half].index);
        search(ahead > 0 ? nodes.subspan(half + 1) : nodes.first(half), first, center, radius, visit);
      }
      nodes = ahead > 0 ? nodes.first(half) : nodes.subspan(half + 1);
    }
    // Whether a point is near is a coin toss, so they are gathered with no branch.
    std::array<Index, leaf_size> found;  // NOLINT(*-member-init): written before it is read
    std::size_t count = 0;
    for (const Node* node = greater(first, nodes.data()); node < nodes.data() + nodes.size(); ++node)
      found[count] = node->index, count += std::size_t{is_near(*node)};
    for (std::size_t i = 0; i < count; ++i) visit(found[i]);
  }

  std::span<Node> nodes_;
};

}  // namespace sightline::detail
