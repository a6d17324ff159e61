#pragma once

#include <sightline/detail/tree/box_tree.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// A straight stretch of a way: from the origin or a corner, to any point of a polygon.
template <typename T>
struct Leg {
  Vec2<T> start{0, 0};
  double distance = 0;  ///< Walked before its start.
  Index parent = none;  ///< The leg before it.
  VisibilityPolygon<T> ground;

  double distance_to(Vec2<T> point) const { return distance + length(Real2(point) - start); }
};

/// All that a spread keeps.
template <typename T>
struct Legs {
  std::vector<Leg<T>> items;  ///< Only grows, so that each keeps its memory.
  std::size_t count = 0;      ///< So many are in use, by rising distance. It is 0 until all are there.
  BoxTree<T, Index> index;
  Aabb<T> box;
  Stamp<T> stamp;

  std::span<const Leg<T>> all() const { return {items.data(), items.empty() ? 0 : count}; }

  /// Of the shortest way to a flushed point, or null.
  const Leg<T>* last_leg_to(Vec2<T> point) const {
    const Leg<T>* best = nullptr;
    double shortest = unlimited<double>;
    if (all().empty()) return best;
    index.for_each_overlapping({point, point}, [&](Index i) {
      const double distance = items[i].distance_to(point);
      const bool is_better = distance < shortest || (distance == shortest && &items[i] < best);
      if (is_better && PolygonAccess::slices(items[i].ground).contains(point)) best = &items[i], shortest = distance;
    });
    return best;
  }
};

/// The engine's way to what a spread keeps.
struct SpreadAccess {
  template <typename Spread>
  static const auto& legs(const Spread& spread) {
    return spread.legs_;
  }
};

}  // namespace sightline::detail
