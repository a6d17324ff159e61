#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/visibility/detail/viewpoint.hpp>

namespace sightline::detail {

/// What a beam asks of the triangle ahead, in `float`. Points are offsets from the viewer that were rounded once, so
/// this serves `double` too.
class ApexFilter {
 public:
  /// Where an apex is, from each side of a beam.
  static constexpr unsigned left_of_right = 1;
  static constexpr unsigned right_of_right = 2;
  static constexpr unsigned left_of_left = 4;
  static constexpr unsigned right_of_left = 8;
  static constexpr unsigned inside = left_of_right | right_of_left;

  /// Whether there is an answer for each side.
  static bool is_sure(unsigned sides) { return (0b0110'0110'0000U >> sides & 1) != 0; }

  ApexFilter() = default;

  template <typename T>
  ApexFilter(const Viewpoint<T>& viewpoint, double radius)
      : origin_(Pair::of(viewpoint.origin())),
        viewer_(L::of(rounded<float>(viewpoint.origin()), rounded<float>(viewpoint.origin()))),
        floor_(L::all(static_cast<float>(viewpoint.cross_error_bound()) + plain_underflow<float>)),
        squared_radius_(
            L::all(static_cast<float>(unfused(squared(radius + viewpoint.drift()) * (1 + 0x1p-18)) + 1e-30))) {}

  /// An apex is given twice, in four lanes.
  template <typename T>
  SIGHTLINE_DETAIL_INLINE Lanes<float> offset_of(const Vec2<T>& point) const {
    if constexpr (is_float<T>) {
      return L::of(point, point) - viewer_;
    } else {
      Vec2<float> offset{0, 0};
      (Pair::of(point) - origin_).store(offset);
      return L::of(offset, offset);
    }
  }

  /// A cross product is good to `plain_error` of either term. The floor is for the positions of crossings.
  SIGHTLINE_DETAIL_INLINE unsigned sides(Lanes<float> right_and_left, Lanes<float> apex) const {
    const L terms = right_and_left * swapped(apex);
    const L error = absolute(terms) * L::all(plain_error<float>) + floor_;
    return above(terms - swapped(terms), error);
  }

  /// The same sooner, wherever that `is_sure`.
  SIGHTLINE_DETAIL_INLINE static unsigned sides_if_sure(Lanes<float> right_and_left, Lanes<float> apex) {
    const L terms = right_and_left * swapped(apex);
    return above(terms, swapped(terms));
  }

  /// Bit 0 says that the edge from the apex to the first end is surely outside the radius, and bit 2 that to the other.
  ///
  /// The squared distance of a point between p and q is a weighted mean of p.p, p.q and q.q, so it is at least the
  /// least. Each is wrong by four roundings of its terms. Those of p.q weigh no more than the other two do, so in all
  /// that is eight roundings of the distance, which the radius allows for.
  SIGHTLINE_DETAIL_INLINE unsigned beyond(Lanes<float> ends, Lanes<float> tips) const {
    const auto dot = [](L p, L q) {
      const L terms = p * q;
      return terms + swapped(terms);
    };

    return above(lowest(lowest(dot(ends, ends), dot(tips, tips)), dot(ends, tips)), squared_radius_);
  }

 private:
  using L = Lanes<float>;

  Pair origin_{};
  L viewer_{};  ///< Twice, for `float`.
  L floor_{};
  L squared_radius_{};
};

}  // namespace sightline::detail
