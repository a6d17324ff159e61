#pragma once

#include <sightline/geometry/detail/impact.hpp>
#include <sightline/geometry/detail/lanes.hpp>

#include <limits>

namespace sightline::detail {

/// The line to the rounded point of a hit keeps within a corridor about the ray. This is its half width as a share of
/// the sizes of the origin and the way, with room for a test's own roundings in `T`.
template <typename T>
inline constexpr T corridor_share = 32 * std::numeric_limits<T>::epsilon() + T(4 * impact_error<T>);

/// The corridor about the whole line of a ray.
template <typename T>
class Corridor {
 public:
  explicit Corridor(const ExactRay& ray) {
    const Vec2<T> origin = rounded<T>(ray.origin);
    const Vec2<T> direction = rounded<T>(ray.direction());
    origin_ = L::of(origin, origin);
    direction_ = L::of(direction, direction);
    const L size = absolute(direction_) + swapped(absolute(direction_));
    const L drift =
        (absolute(origin_) + swapped(absolute(origin_))) * L::all(T(2 * impact_error<T>)) + L::all(T(1e-29));
    // The direction, an offset, their product and a difference are each rounded once.
    share_ = size * L::all(T(2 * impact_error<T>) + 2 * std::numeric_limits<T>::epsilon());
    floor_ = size * drift + L::all(8 * (std::numeric_limits<T>::min)());
  }

  /// Whether both ends of a segment are surely outside it, on one side. It has no branch.
  bool passes_by(const Segment<T>& segment) const {
    const unsigned sides = sides_of(segment);
    return (sides & sides >> 2) != 0;
  }

  /// The same for opposite sides.
  bool is_spanned_by(const Segment<T>& segment) const { return (1U << sides_of(segment) & (1 << 6 | 1 << 9)) != 0; }

 private:
  using L = Lanes<T>;

  /// Bits 0 and 2 are for the ends that are surely to the left, and the others for the right.
  unsigned sides_of(const Segment<T>& segment) const {
    const L ends = L::load(&segment.a.x) - origin_;
    const L terms = swapped(ends) * direction_;
    return above(terms - swapped(terms), (absolute(ends) + swapped(absolute(ends))) * share_ + floor_);
  }

  L origin_{};
  L direction_{};
  L share_{};
  L floor_{};
};

}  // namespace sightline::detail
