#pragma once

#include <sightline/geometry/detail/predicates.hpp>

#include <cmath>

namespace sightline::detail {

/// The point (x, y) / scale.
template <typename Number>
struct Homogeneous {
  Number x;
  Number y;
  Number scale;
};

/// Where the lines of two segments cross, from `origin`, by Cramer's rule.
template <typename Number>
Homogeneous<Number> crossing_terms(Real2 origin, const Segment<double>& p, const Segment<double>& q,
                                   Delta<Number> (&delta)(Real2, Real2)) {
  const Delta<Number> along_p = delta(p.a, p.b);
  const Delta<Number> along_q = delta(q.a, q.b);
  const Number area_p = cross(delta(origin, p.a), along_p);
  const Number area_q = cross(delta(origin, q.a), along_q);
  return {area_q * along_p.x - area_p * along_q.x, area_q * along_p.y - area_p * along_q.y, cross(along_p, along_q)};
}

SIGHTLINE_DETAIL_NOINLINE inline Homogeneous<BigFloat> exact_crossing_terms(Real2 origin, const Segment<double>& p,
                                                                            const Segment<double>& q) {
  return crossing_terms(origin, p, q, exact_delta);
}

template <typename T>
Segment<double> widened(const Segment<T>& segment) {
  return {Vec2<double>(segment.a), Vec2<double>(segment.b)};
}

/// A quotient that is exact if a double holds it, and else good to one rounding or to `least_coordinate`.
SIGHTLINE_DETAIL_NOINLINE inline double nearest_quotient(const BigFloat& top, const BigFloat& bottom) {
  const double rough = flushed(top / bottom);
  return rough + (top - BigFloat(rough) * bottom) / bottom;
}

/// The point where two walls cross, kept as the walls so that it is never rounded: an indirect point (Attene, 2020).
template <typename T>
struct Crossing {
  Segment<T> p{};
  Segment<T> q{};
  Real2 position{};  ///< Rounded, for filters and for output.

  SIGHTLINE_DETAIL_NOINLINE static Crossing of(const Segment<T>& p, const Segment<T>& q) {
    const auto [x, y, scale] = exact_crossing_terms({}, widened(p), widened(q));
    return {p, q, {nearest_quotient(x, scale), nearest_quotient(y, scale)}};
  }

  /// How far the `position` from `of` may be out, in each coordinate.
  static double error_at(Real2 position) { return unfused(0x1p-52 * taxicab(position)) + least_coordinate; }

  Homogeneous<BigFloat> exactly_from(Real2 origin) const {
    return exact_crossing_terms(origin, widened(p), widened(q));
  }

  /// Whether `wall` is in line with one of the two, which shows that its line passes through the point.
  SIGHTLINE_DETAIL_NOINLINE bool is_along(const Segment<T>& wall) const {
    if (wall == p || wall == q) return true;
    const auto is_in_line = [&](const Segment<T>& own) {
      return orient(own.a, own.b, wall.a) == 0 && orient(own.a, own.b, wall.b) == 0;
    };
    return is_in_line(p) || is_in_line(q);
  }

  /// The exact sign of cross(tip - tail, crossing - origin).
  SIGHTLINE_DETAIL_COLD int exact_side(Real2 tail, Real2 tip, Real2 origin) const {
    const auto [x, y, scale] = exactly_from(origin);
    return scale.sign() * cross(exact_delta(tail, tip), Delta<BigFloat>{x, y}).sign();
  }
};

}  // namespace sightline::detail
