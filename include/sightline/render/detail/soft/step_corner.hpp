#pragma once

#include <sightline/geometry/detail/cell_fan.hpp>
#include <sightline/render/detail/soft/touching.hpp>

namespace sightline::detail {

template <typename T>
struct WallEnd {
  const Wall<T>* wall = nullptr;  ///< Null if there is none.
  Vec2<T> point{0, 0};
};

/// Finds the end of a wall that makes a `Step` in a fan, which knows only its rounded place.
template <typename T>
struct StepCorner {
  Real2 lamp;
  Vec2<T> apex{0, 0};
  Real2 point;           ///< The near end of the step, from the lamp.
  double tolerance = 0;  ///< A rounding step there.
  int lit_side = 0;

  /// The point is on the `nearer` wall, and `fork` is the first in line with it.
  WallEnd<T> find(const Wall<T>& nearer, const Fork<T>& fork, const Blocking<T>& blocking) const {
    const auto end_of = [&](const Wall<T>& wall) { return WallEnd<T>{&wall, nearer_end<T>(wall, lamp + point)}; };
    if (is_corner(end_of(nearer))) return end_of(nearer);
    if (fork.wall != nullptr && is_corner({fork.wall, fork.point})) return {fork.wall, fork.point};
    if (!nearer.has(Trait::terrain)) return {};

    // Terrain that ends on other terrain may show in no horizon.
    const Wall<T>* const other =
        find_wall_near<T>(blocking, rounded<T>(lamp + point), touching_steps * tolerance,
                          [&](const Wall<T>& wall) { return wall.has(Trait::terrain) && is_corner(end_of(wall)); });
    return other != nullptr ? end_of(*other) : WallEnd<T>{};
  }

 private:
  double gap_to(const WallEnd<T>& end) const { return taxicab(point - (end.point - lamp)); }

  bool is_on_dark_side(const WallEnd<T>& end) const {
    return lit_side * rough_side(apex, end.point, other_end<T>(*end.wall, end.point), touching_steps * tolerance) <= 0;
  }

  /// Terrain that pokes through other terrain by a hair has two steps by its end, but only one goes round that.
  bool is_corner(const WallEnd<T>& end) const {
    const bool is_terrain = end.wall->has(Trait::terrain);
    if (gap_to(end) <= (is_terrain ? touching_steps : 1) * tolerance) return !is_terrain || is_on_dark_side(end);
    // Along a wall that is all but edge-on, the step may be many rounding steps from the end.
    return gap_to(end) <= greater(unfused(0x1p-20 * taxicab(point)), 1024 * tolerance) && is_on_dark_side(end) &&
           run_together(point - (apex - lamp), Real2(end.point) - apex, tolerance);
  }
};

}  // namespace sightline::detail
