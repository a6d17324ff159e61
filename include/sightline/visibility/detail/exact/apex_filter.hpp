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

  struct Verdict {
    unsigned sides;
    bool is_sure;
  };

  ApexFilter() = default;

  template <typename T>
  ApexFilter(const Viewpoint<T>& viewpoint, double radius)
      : floor_(L::all(static_cast<float>(viewpoint.cross_error_bound()) + plain_underflow<float>)),
        squared_radius_(
            L::all(static_cast<float>(unfused(squared(radius + viewpoint.drift()) * (1 + 0x1p-18)) + 1e-30))) {}

  /// A cross product is good to `plain_error` of either term. The floor is for the positions of crossings.
  Verdict sides(const Vec2<float>& right, const Vec2<float>& left, const Vec2<float>& apex) const {
    const L terms = L::of(right, left) * swapped(L::of(apex, apex));
    const L error = absolute(terms) * L::all(plain_error<float>) + floor_;
    return {above(terms, swapped(terms)), above(absolute(terms - swapped(terms)), error) == 15};
  }

  /// Bit 0 says that the edge from the apex to `edge.a` is surely outside the radius, and bit 2 that to `edge.b`.
  ///
  /// The squared distance of a point between p and q is a weighted mean of p.p, p.q and q.q, so it is at least the
  /// least. Each is wrong by four roundings of its terms. Those of p.q weigh no more than the other two do, so in all
  /// that is eight roundings of the distance, which the radius allows for.
  unsigned beyond(const Segment<float>& edge, const Vec2<float>& apex) const {
    const auto dot = [](L p, L q) {
      const L terms = p * q;
      return terms + swapped(terms);
    };
    const L ends = L::load(&edge.a.x);
    const L tips = L::of(apex, apex);
    return above(lowest(lowest(dot(ends, ends), dot(tips, tips)), dot(ends, tips)), squared_radius_);
  }

  /// In one piece, since `beyond` will load it so.
  static void store(Segment<float>& edge, const Vec2<float>& a, const Vec2<float>& b) { L::of(a, b).store(&edge.a.x); }

 private:
  using L = Lanes<float>;

  L floor_{};
  L squared_radius_{};
};

}  // namespace sightline::detail
