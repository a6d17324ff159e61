#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/geometry/detail/corridor.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace sightline::detail {

/// Tests the children of a node against the corridor of a ray that ends at `t = reach`. The ray is within a box while
/// it is between both pairs of its sides (Kay and Kajiya, 1986).
template <typename T>
class SlabTest {
 public:
  SlabTest(const ExactRay& ray, double reach) {
    // Boxes grow by a margin, which holds the corridor, and the five roundings in each fraction of the way below. A way
    // along an axis is turned a little within that margin. The floor covers flushing to zero, and overflow.
    const Pair origin = Pair::of(ray.origin);
    const Pair way = Pair::of(ray.direction()) * reach;
    const Pair sizes = absolute(origin) + absolute(way);
    const Pair margin = (sizes + swapped(sizes)) * static_cast<double>(corridor_share<T>) + Pair::all(1e-20);
    const Real2 entry = (origin + flipped(margin, way)).real();
    const Real2 exit = (origin - flipped(margin, way)).real();
    const Real2 scale = flipped(Pair::all(1) / highest(absolute(way), margin * 0.125), way).real();
    const auto all = [](double value) { return L::all(static_cast<T>(value)); };
    x_ = {all(entry.x), all(exit.x), all(scale.x), scale.x < 0};
    y_ = {all(entry.y), all(exit.y), all(scale.y), scale.y < 0};
  }

  /// One bit for each child that may be touched.
  template <typename Node>
  unsigned operator()(const Node& node) const {
    return node.passing_from(x_.runs_back, y_.runs_back, [&](L first_x, L first_y, L last_x, L last_y, Index) {
      const L enters = highest(highest((first_x - x_.entry) * x_.scale, L::all(0)), (first_y - y_.entry) * y_.scale);
      const L leaves = lowest(lowest((last_x - x_.exit) * x_.scale, L::all(1)), (last_y - y_.exit) * y_.scale);
      return above(leaves, enters);
    });
  }

 private:
  using L = Lanes<T>;

  struct Axis {
    L entry;  ///< The origin, moved forward by the margin...
    L exit;   ///< ...and back.
    L scale;  ///< From a length to a fraction of the way.
    bool runs_back;
  };

  Axis x_{};
  Axis y_{};
};

}  // namespace sightline::detail
