#pragma once

#include <sightline/geometry/detail/big_float.hpp>
#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/compiler.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

// Exact signs of polynomials in the input coordinates. Each is tried in doubles with an error bound, as in
// Shewchuk's adaptive predicates, and settled in integers when that is unsure. The bounds hold for any order
// of summation and with fused multiply-adds, so they survive the user's compiler flags.

namespace sightline::detail {

/// A rounded value, with the size it would have if no terms cancelled. Its error is proportional to that.
struct Estimate {
  double value;
  double size;

  explicit Estimate(double exact) : value(exact), size(std::abs(exact)) {}
  Estimate(double rounded_value, double term_size) : value(rounded_value), size(term_size) {}

  /// No formula here rounds more than 30 times on the way from an input, each time by 2^-53. The constant
  /// covers an underflow (2^-1022) that is then multiplied by four coordinates (2^224).
  double error() const { return unfused(size * 0x1p-48) + 0x1p-780; }
  bool is_sure() const { return std::abs(value) > error(); }

  friend Estimate operator+(Estimate a, Estimate b) { return {a.value + b.value, a.size + b.size}; }
  friend Estimate operator-(Estimate a, Estimate b) { return {a.value - b.value, a.size + b.size}; }
  friend Estimate operator*(Estimate a, Estimate b) { return {unfused(a.value * b.value), unfused(a.size * b.size)}; }
};

/// A vector of `Estimate` or `BigFloat`, so that a formula is written once for both.
template <typename Number>
struct Delta {
  Number x;
  Number y;

  friend Number cross(const Delta& a, const Delta& b) { return a.x * b.y - a.y * b.x; }
  friend Number dot(const Delta& a, const Delta& b) { return a.x * b.x + a.y * b.y; }
};

inline Delta<Estimate> estimated_delta(Real2 from, Real2 to) {
  return {Estimate(to.x - from.x), Estimate(to.y - from.y)};
}

SIGHTLINE_DETAIL_NOINLINE inline Delta<BigFloat> exact_delta(Real2 from, Real2 to) {
  return {BigFloat(to.x) - BigFloat(from.x), BigFloat(to.y) - BigFloat(from.y)};
}

/// The exact sign of `formula(delta)`, where `delta(from, to)` is the vector between two points.
template <typename Formula>
int sign_of(const Formula& formula) {
  const Estimate estimate = formula(estimated_delta);
  return estimate.is_sure() ? sign(estimate.value) : formula(exact_delta).sign();
}

/// Coordinates on a lattice: scaled by a power of two they are integers below 2^30. So the products of their
/// differences fit 64 bits, as does a sum of two.
template <std::size_t Count>
struct Lattice {
  std::array<std::int64_t, Count> numbers{};
  double scale = 0;
  bool holds_all = true;

  /// They are not all zero.
  explicit Lattice(const std::array<double, Count>& inputs) {
    std::uint64_t largest = 0;
    for (const double& input : inputs) largest = greater(largest, magnitude_bits(input));
    const std::uint64_t scale_bits = (2 * 1023 + 29 - (largest >> 52)) << 52;
    std::memcpy(&scale, &scale_bits, sizeof scale);
    for (std::size_t i = 0; i < Count; ++i) {
      numbers[i] = static_cast<std::int64_t>(inputs[i] * scale);
      holds_all &= static_cast<double>(numbers[i]) == inputs[i] * scale;
    }
  }
};

/// cross(b - a, d - c), rounded once or twice and so with the exact sign.
SIGHTLINE_DETAIL_NOINLINE inline double exact_cross(Real2 a, Real2 b, Real2 c, Real2 d) {
  // Shared vertices and walls along the axes, the commonest ties.
  if ((a.x == b.x || c.y == d.y) && (a.y == b.y || c.x == d.x)) return 0;
  if (a == c && b == d) return 0;

  if (const Lattice<8> lattice({a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y}); lattice.holds_all) {
    const auto& n = lattice.numbers;
    const std::int64_t area = (n[2] - n[0]) * (n[7] - n[5]) - (n[3] - n[1]) * (n[6] - n[4]);
    return area == 0 ? 0 : static_cast<double>(area) / (lattice.scale * lattice.scale);
  }
  return cross(exact_delta(a, b), exact_delta(c, d)) / BigFloat(1);
}

/// cross(b - a, d - c), falling back on integers if it is at most `error bound` times its first term.
///
/// Each term carries three roundings of u = 2^-53, and the second is at most the first plus the result, so
/// the error is below 6u of the first term plus 4u of the result. The sign is safe from a error bound of 8u up,
/// and the relative error is about 6u / error bound.
inline double filtered_cross(Real2 a, Real2 b, Real2 c, Real2 d, double error_bound) {
  const double first = unfused((b.x - a.x) * (d.y - c.y));
  const double area = first - unfused((b.y - a.y) * (d.x - c.x));
  if (std::abs(area) > error_bound * std::abs(first)) [[likely]] {
    return area;
  }
  return exact_cross(a, b, c, d);
}

/// A number with the exact sign of cross(b - a, d - c).
inline double turn(Real2 a, Real2 b, Real2 c, Real2 d) { return filtered_cross(a, b, c, d, 0x1p-49); }

/// Positive when `p` is to the left of the line from `a` to `b`, negative to its right, zero on it. Exact.
inline double orient(Real2 a, Real2 b, Real2 p) { return turn(p, a, p, b); }

template <typename T>
inline constexpr double accuracy = is_float<T> ? 0x1p-20 : 0x1p-6;

/// cross(b - a, d - c) for use in an output of type `T`: the exact sign, and good to 2^-30 or 2^-44.
template <typename T>
double accurate_cross(Real2 a, Real2 b, Real2 c, Real2 d) {
  return filtered_cross(a, b, c, d, accuracy<T>);
}

template <typename T>
bool lies_on(const Segment<T>& segment, Vec2<T> point) {
  return box_of(segment).contains(point) && orient(segment.a, segment.b, point) == 0;
}

/// Whether `point` is no further than `reach` from `origin`. Exact.
inline bool is_within(Real2 origin, Real2 point, double reach) {
  const auto excess = [=](auto delta) {
    const auto offset = delta(origin, point);
    const auto radius = delta({0, 0}, {reach, 0});
    return dot(offset, offset) - dot(radius, radius);
  };
  if (const Estimate estimate = excess(estimated_delta); estimate.is_sure()) [[likely]] {
    return estimate.value < 0;
  }
  const auto exactly = [=] {
    const Lattice<5> lattice({origin.x, origin.y, point.x, point.y, reach});
    if (!lattice.holds_all) return excess(exact_delta).sign() <= 0;
    const auto& n = lattice.numbers;
    return (n[2] - n[0]) * (n[2] - n[0]) + (n[3] - n[1]) * (n[3] - n[1]) <= n[4] * n[4];
  };
  return origin == point || rarely(exactly);
}

/// Positive when the line through `a` and `b` passes further than `reach` from `origin`, zero when at just that. Exact.
inline int compare_line_distance(Real2 origin, Real2 a, Real2 b, double reach) {
  return sign_of([&](auto delta) {
    const auto along = delta(a, b);
    const auto area = cross(along, delta(a, origin));
    const auto radius = delta({0, 0}, {reach, 0}).x;
    return area * area - radius * radius * dot(along, along);
  });
}

/// The same for the nearest point of the segment from `a` to `b`.
SIGHTLINE_DETAIL_NOINLINE inline int compare_distance(Real2 origin, Real2 a, Real2 b, double reach) {
  const auto is_past = [&](Real2 end, Real2 other) {
    return sign_of([&](auto delta) { return dot(delta(end, origin), delta(end, other)); }) <= 0;
  };
  const bool is_past_a = is_past(a, b);
  if (!is_past_a && !is_past(b, a)) return compare_line_distance(origin, a, b, reach);
  return sign_of([&](auto delta) {
    const auto offset = delta(origin, is_past_a ? a : b);
    const auto radius = delta({0, 0}, {reach, 0});
    return dot(offset, offset) - dot(radius, radius);
  });
}

/// Whether `d` is inside the circle through the counter-clockwise `a`, `b` and `c`. A close call answers no:
/// this only shapes triangles, and a sure yes is all that a flip needs to be valid and to make progress.
inline bool surely_in_circle(Real2 a, Real2 b, Real2 c, Real2 d) {
  const Real2 p = b - a;
  const Real2 q = c - a;
  const Real2 r = d - a;
  const double pp = squared(p);
  const double qq = squared(q);
  const double rr = squared(r);
  const double outside = unfused(pp * cross(q, r)) + unfused(qq * cross(r, p)) + unfused(rr * cross(p, q));
  if (outside >= 0) return false;
  const double size = unfused(pp * taxicab(q) * taxicab(r)) + unfused(qq * taxicab(r) * taxicab(p)) +
                      unfused(rr * taxicab(p) * taxicab(q));
  return -outside > Estimate(outside, size).error();
}

}  // namespace sightline::detail
