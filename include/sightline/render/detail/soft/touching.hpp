#pragma once

#include <sightline/render/detail/soft/forks.hpp>
#include <sightline/scene/detail/store.hpp>

// Walls that were drawn to touch, or to be in line, miss that by a rounding step. A penumbra is wide, and what lies in
// it does not depend on so small a gap. So soft lights take these near ties for ties.

namespace sightline::detail {

/// So many rounding steps count as no gap.
inline constexpr double touching_steps = 16;

/// 1 if a point is on the left of the line from `from` through `to`, -1 if it is on the right, and 0 if moving any of
/// them by about `tolerance` could put it on the line.
inline int rough_side(Real2 from, Real2 to, Real2 point, double tolerance) {
  const double area = cross(to - from, point - to);
  return std::abs(area) <= tolerance * (taxicab(to - from) + taxicab(point - to)) ? 0 : sign(area);
}

/// Whether a point is within `tolerance` of a wall but not on it, and is well away from its ends.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool touches_side(const Wall<T>& wall, Vec2<T> point, double tolerance) {
  return !lies_on(wall, point) &&
         squared_distance_to(wall.a - Real2(point), wall.b - Real2(point)) <= squared(tolerance) &&
         taxicab(nearer_end<T>(wall, point) - Real2(point)) > 4 * tolerance;
}

/// A wall that blocks, is about within `tolerance` of a place, and passes a test. It is null if there is none.
template <typename T, typename Test>
SIGHTLINE_DETAIL_NOINLINE const Wall<T>* find_wall_near(const Blocking<T>& blocking, Vec2<T> place, double tolerance,
                                                        const Test& test) {
  const Wall<T>* found = nullptr;
  const auto offer = [&](const Wall<T>& wall) {
    if (wall.a == wall.b || !blocking(wall) || !test(wall)) return;
    if (found == nullptr || wins_tie(&wall, found)) found = &wall;
  };
  blocking.store->walls().for_each_near(padded<T>({place, place}, static_cast<T>(2 * tolerance)), offer);
  return found;
}

}  // namespace sightline::detail
