#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/geometry/detail/validate.hpp>
#include <sightline/scene/detail/rings.hpp>

#include <cstddef>
#include <span>

namespace sightline::detail {

/// The outline of what a ring holds by the even-odd rule, with no scratch memory.
///
/// A wall of the ring changes which side it has the inside on only where another meets it. So it is taken in stretches
/// between such places, and each counts the other walls on its left. That is quadratic, unless the ring is convex.
template <typename T>
class EvenOddRing {
 public:
  explicit EvenOddRing(std::span<const Vec2<T>> points) : points_(points) {}

  Segment<T> wall(std::size_t i) const {
    return flushed(Segment<T>{points_[i], points_[i + 1 < points_.size() ? i + 1 : 0]});
  }

  /// Calls `visit(wall, span, 1 or -1)` for stretches of its walls. With 1, the inside is on the left.
  template <typename Visit>
  void for_each_stretch(const Visit& visit) const {
    const int convex_way = !is_convex(points_) ? 0 : is_clockwise(points_) ? -1 : 1;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      for (double from = 0; from < 1 && wall(i).a != wall(i).b;) {
        const Span span{from, convex_way != 0 ? 1 : next_meeting(i, from)};
        visit(wall(i), span, convex_way != 0 ? convex_way : is_inside_on_left(i, (span.from + span.to) / 2) ? 1 : -1);
        from = span.to;
      }
    }
  }

 private:
  double next_meeting(std::size_t i, double after) const {
    const auto [a, b] = wall(i);
    double next = 1;
    for (std::size_t j = 0; j < points_.size(); ++j) {
      const auto [c, d] = wall(j);
      if (!box_of(wall(j)).overlaps(box_of(wall(i)))) continue;
      const int first = sign(orient(a, b, c));
      if (first != 0 && first * sign(orient(a, b, d)) >= 0) continue;
      const double place = first == 0 ? dot(Real2(c) - a, Real2(b) - a) / squared(Real2(b) - a)
                                      : accurate_cross<double>(a, c, c, d) / accurate_cross<double>(a, b, c, d);
      if (place > after) next = lesser(place, next);
    }
    return next;
  }

  /// Of walls that lie on one another, the later counts as being a hair to the left of the way that x and y rise.
  bool is_inside_on_left(std::size_t i, double place) const {
    const auto [a, b] = wall(i);
    const Real2 along = Real2(b) - a;
    bool is_odd = false;
    for (std::size_t j = 0; j < points_.size(); ++j) {
      const auto [c, d] = wall(j);
      const double before = dot(Real2(c) - a, along) - unfused(place * squared(along));
      const double after = dot(Real2(d) - a, along) - unfused(place * squared(along));
      if (j == i || (before > 0) == (after > 0)) continue;
      const double height = unfused(accurate_cross<double>(a, b, a, c) * std::abs(after)) +
                            unfused(accurate_cross<double>(a, b, a, d) * std::abs(before));
      is_odd ^= height != 0 ? height > 0 : (j > i) == comes_before(a, b);
    }
    return is_odd;
  }

  std::span<const Vec2<T>> points_;
};

}  // namespace sightline::detail
