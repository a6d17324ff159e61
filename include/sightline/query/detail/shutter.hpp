#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/scene/detail/wall.hpp>

#include <array>

namespace sightline::detail {

/// Which sides of a line are still open, as the walls that block it are met in any order, and perhaps twice. It takes
/// one ordinary wall to shut a side, or two of terrain.
template <typename T>
class Shutter {
 public:
  /// The sides `past_terrain` have met some as they started.
  explicit Shutter(Sides open, Sides past_terrain = 0) : open_(open), past_terrain_(past_terrain) {}

  Sides open() const { return open_; }

  void meet(const Wall<T>& wall, Sides shut) {
    for (const Sides side : {left_side, right_side}) {
      if ((shut & side) == 0) continue;
      const Segment<T>*& passed = passed_[side - 1];
      if (passed == nullptr && wall.has(Trait::terrain)) passed = &wall;
      if (!wall.has(Trait::terrain) || (past_terrain_ & side) != 0 || !are_in_line<T>(*passed, wall)) open_ &= ~side;
    }
  }

 private:
  Sides open_;
  Sides past_terrain_;
  std::array<const Segment<T>*, 2> passed_{};
};

}  // namespace sightline::detail
