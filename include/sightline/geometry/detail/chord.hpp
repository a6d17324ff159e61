#pragma once

#include <sightline/geometry/detail/trigonometry.hpp>
#include <sightline/geometry/detail/validate.hpp>

namespace sightline::detail {

/// A stretch of a segment, from 0 at its start to 1 at its end.
struct Span {
  double from = 0;
  double to = 0;

  bool empty() const { return from >= to; }
};

inline Span shared(Span a, Span b) { return {greater(a.from, b.from), lesser(a.to, b.to)}; }

/// Where a line crosses a circle about (0, 0), as dot products with its direction: at plus and minus this. It is 0 if
/// the line only touches the circle, or misses it. `area` is the cross product of a point on the line and the
/// direction.
inline double half_chord(double radius, Real2 direction, double area) {
  return square_root(greater(unfused(squared(radius) * squared(direction)) - squared(area), 0.0));
}

/// The stretch of a segment that is within a circle about (0, 0). `area` is as above.
inline Span span_within(double radius, Real2 start, Real2 along, double area) {
  const double half = half_chord(radius, along, area);
  const double closest = -dot(start, along);
  const double size = squared(along);
  return half == 0 ? Span{} : Span{greater((closest - half) / size, 0.0), lesser((closest + half) / size, 1.0)};
}

/// The same from its two ends. One that is in the circle is kept exactly.
inline Span span_within(double radius, Real2 from, Real2 to) {
  const bool holds_from = squared(from) <= squared(radius);
  const bool holds_to = squared(to) <= squared(radius);
  if (holds_from && holds_to) return {0, 1};
  const Span span = span_within(radius, from, to - from, cross(from, to - from));
  return span.empty() ? span : Span{holds_from ? 0 : span.from, holds_to ? 1 : span.to};
}

/// Twice the signed area that the triangle (0, a, b) shares with the unit disc.
inline double twice_area_in_unit_disc(Real2 a, Real2 b) {
  if (taxicab(b - a) < least_coordinate) return 0;
  const Real2 along = unit(b - a);
  const double half = half_chord(1, along, cross(a, along));
  const double start = dot(a, along);
  const double end = dot(b, along);
  const Real2 enter = start >= -half ? a : a + along * (lesser(-half, end) - start);
  const Real2 exit = end <= half ? b : a + along * (greater(half, start) - start);
  return angle_between(a, enter) + cross(enter, exit) + angle_between(exit, b);
}

/// The same for a disc of any radius.
inline double twice_area_within(double radius, Real2 a, Real2 b) {
  if (greater(squared(a), squared(b)) <= squared(radius)) return cross(a, b);
  return radius < least_coordinate ? 0 : unfused(twice_area_in_unit_disc(a / radius, b / radius) * squared(radius));
}

}  // namespace sightline::detail
