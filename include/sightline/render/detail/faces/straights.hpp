#pragma once

#include <sightline/render/detail/faces/band.hpp>

#include <cstdlib>

namespace sightline::detail {

/// Editors split straight walls, as where a texture changes. One band for the pieces has fewer triangles, and more room
/// for its mitres.
template <typename T>
class Straights {
 public:
  /// Stretches a band over the next, if that is of the following wall and in line. Neither has ramps or mitres yet.
  static bool join(Band<T>& band, const Band<T>& next) {
    const Pair turn = absolute(Pair::of(band.along) - Pair::of(next.along));
    const Pair gap = absolute(Pair::of(band.to) - Pair::of(next.from));
    if (above(turn + gap, Pair::all(0)) != 0 || !follows(band, next)) return false;
    band.to = next.to;
    band.more_walls = static_cast<int>(next.wall_number - band.wall_number);
    band.length += next.length;
    band.slack = greater(band.slack, next.slack);
    band.is_held &= next.is_held;
    return true;
  }

 private:
  /// The time to trim a band grows with the square of the walls behind it.
  static constexpr int most_walls = 8;

  static bool follows(const Band<T>& band, const Band<T>& next) {
    if (band.wall == nullptr || next.wall == nullptr || !band.is_clear) return false;
    const int steps = static_cast<int>(next.wall_number - band.wall_number);
    // They must meet at the walls' own ends, since a ring may double back along a line.
    return band.wall->shares_part_with(*next.wall) && steps == band.more_walls + (steps > 0 ? 1 : -1) &&
           std::abs(steps) < most_walls && Real2(steps > 0 ? next.wall->a : next.wall->b) == band.to;
  }
};

}  // namespace sightline::detail
