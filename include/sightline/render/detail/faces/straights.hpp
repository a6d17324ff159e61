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
    if (!runs_into(band, next) || !follows(band, next)) return false;
    band.to = next.to;
    band.more_walls = static_cast<int>(next.wall_number - band.wall_number);
    band.length += next.length;
    band.slack = greater(band.slack, next.slack);
    if (!band.vicinity.is_thick() || !next.vicinity.is_thick()) band.vicinity = {};
    return true;
  }

 private:
  /// The time to trim a band grows with the square of the walls behind it.
  static constexpr int most_walls = 8;

  /// The ends rule out most pairs, and are known long before the unit directions.
  static bool runs_into(const Band<T>& band, const Band<T>& next) {
    const Pair joint = Pair::of(band.to);
    const Pair terms = (joint - Pair::of(band.from)) * swapped(Pair::of(next.to) - joint);
    return terms.first() == terms.second() && band.to == next.from && band.along == next.along;
  }

  static bool follows(const Band<T>& band, const Band<T>& next) {
    if (band.wall == nullptr || next.wall == nullptr || !band.is_clear) return false;
    const int steps = static_cast<int>(next.wall_number - band.wall_number);
    // They must meet at the walls' own ends, since a ring may double back along a line.
    return band.wall->shares_part_with(*next.wall) && steps == band.more_walls + (steps > 0 ? 1 : -1) &&
           std::abs(steps) < most_walls && Real2(steps > 0 ? next.wall->a : next.wall->b) == band.to;
  }
};

}  // namespace sightline::detail
