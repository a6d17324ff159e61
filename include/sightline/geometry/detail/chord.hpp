#pragma once

#include <sightline/geometry/detail/real2.hpp>

namespace sightline::detail {

/// A stretch of a segment, from 0 at its start to 1 at its end.
struct Span {
  double from = 0;
  double to = 0;

  bool empty() const { return from >= to; }
};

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

}  // namespace sightline::detail
