#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/geometry/detail/corridor.hpp>

namespace sightline::detail {

/// Tests the children of a node against the corridor of a ray that ends at `t = reach`. The ray is within a box while
/// it is between both pairs of its sides (Kay and Kajiya, 1986).
template <typename T>
class SlabTest {
 public:
  SlabTest(const ExactRay& ray, double reach) {
    // Lengths along the ray are taxicab ones, so that the divisions need not wait for `reach`. Boxes grow by a margin,
    // which holds the corridor, and the six roundings in each length below. A ray along an axis is turned a little
    // within that margin. The floor covers flushing to zero.
    constexpr auto share = static_cast<double>(corridor_share<T>);
    const Pair origin = Pair::of(ray.origin);
    const Pair direction = Pair::of(ray.direction());
    const Pair size = Pair::all(taxicab(direction));
    const Real2 scale = flipped(size / highest(absolute(direction), size * (share / 8)), direction).real();
    const Pair length = size * reach;
    const Pair margin = length * share + Pair::all(unfused(taxicab(origin) * share) + 1e-20);
    const Real2 entry = (origin + flipped(margin, direction)).real();
    const Real2 exit = (origin - flipped(margin, direction)).real();
    const auto all = [](double value) { return L::all(static_cast<T>(value)); };
    x_ = {all(entry.x), all(exit.x), all(scale.x), scale.x < 0};
    y_ = {all(entry.y), all(exit.y), all(scale.y), scale.y < 0};
    length_ = all((length + margin).first());
  }

  /// One bit for each child that may be touched.
  template <typename Node>
  unsigned operator()(const Node& node) const {
    return node.passing_from(x_.runs_back, y_.runs_back, [&](L first_x, L first_y, L last_x, L last_y, Index) {
      const L enters = highest(highest((first_x - x_.entry) * x_.scale, L::all(0)), (first_y - y_.entry) * y_.scale);
      const L leaves = lowest(lowest((last_x - x_.exit) * x_.scale, length_), (last_y - y_.exit) * y_.scale);
      return above(leaves, enters);
    });
  }

 private:
  using L = Lanes<T>;

  struct Axis {
    L entry;  ///< The origin, moved forward by the margin...
    L exit;   ///< ...and back.
    L scale;  ///< From a length on this axis to one along the ray.
    bool runs_back;
  };

  Axis x_{};
  Axis y_{};
  L length_{};
};

}  // namespace sightline::detail
