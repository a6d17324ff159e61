#pragma once

#include <sightline/geometry/detail/real2.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

// Sines and arc tangents from the operations that IEEE 754 fixes to the bit. Those of the C library differ in the last
// place from one platform to the next. These are good to 2^-52.

namespace sightline::detail {

inline constexpr double quarter_turn = full_turn<double> / 4;

/// terms[0] + terms[1] x + terms[2] x^2 and so on, by Horner's rule.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms[Count - 1];
  for (std::size_t i = Count - 1; i > 0; --i) sum = terms[i - 1] + unfused(sum * x);
  return sum;
}

/// -1 / n!, 1 / (n + 2)!, -1 / (n + 4)! and so on: the Taylor series of the cosine (n = 2) or the sine (n = 3), after
/// its first term. Within an eighth of a turn, what is left out is under 2^-58.
constexpr std::array<double, 8> taylor_tail(std::int64_t n) {
  std::array<double, 8> terms{};
  std::int64_t factorial = n * (n - 1);
  for (double& term : terms) {
    term = -1 / static_cast<double>(factorial);
    factorial *= -(n + 1) * (n + 2);
    n += 2;
  }
  return terms;
}

/// The unit vector at some quarter turns and then at most an eighth of a turn.
inline Real2 past_axis(std::int64_t quarters, double radians) {
  constexpr auto cosine_tail = taylor_tail(2);
  constexpr auto sine_tail = taylor_tail(3);
  const double square = radians * radians;
  const Real2 way{1 + unfused(square * polynomial(cosine_tail, square)),
                  radians + unfused(radians * square * polynomial(sine_tail, square))};
  const Real2 within_half = (quarters & 1) == 0 ? way : Real2(0 - way.y, way.x);
  return (quarters & 2) == 0 ? within_half : Real2() - within_half;
}

/// The same angle, within two turns of zero. `fmod` is exact, but each turn that it takes off is a little short.
SIGHTLINE_DETAIL_COLD inline double without_whole_turns(double radians) {
  constexpr double shortfall = 0x1.1a62633145c07p-52 / full_turn<double>;
  return std::fmod(radians, full_turn<double>) - std::fmod(radians * shortfall, full_turn<double>);
}

/// (cos, sin) of an angle. Past 10^8 radians it is good to 2^-49, up to 10^16.
SIGHTLINE_DETAIL_NOINLINE inline Real2 at_angle(double radians) {
  if (!is_finite(radians)) return {radians, radians};
  if (std::abs(radians) > 1e8) radians = without_whole_turns(radians);
  // A quarter turn in three parts, of which the first two have so few bits that their multiples are exact
  // (the reduction of Cody and Waite).
  constexpr std::array<double, 3> quarter{0x1.921fb5p0, 0x1.110b46p-26, 0x1.1a62633145c07p-54};
  const auto quarters = static_cast<std::int64_t>(radians / quarter_turn + std::copysign(0.5, radians));
  for (const double part : quarter) radians = unfused(radians - unfused(static_cast<double>(quarters) * part));
  return past_axis(quarters, radians);
}

/// (cos, sin) of a share of a turn. It is exactly along the axes and the diagonals, and symmetric about them.
SIGHTLINE_DETAIL_NOINLINE inline Real2 at_turn(double share) {
  const double place = unfused(4 * share);
  const auto quarters = static_cast<std::int64_t>(place + std::copysign(0.5, place));
  const double rest = place - static_cast<double>(quarters);
  const Real2 way = past_axis(quarters, unfused(rest * quarter_turn));
  if (std::abs(rest) != 0.5) return way;
  return {std::copysign(square_root(0.5), way.x), std::copysign(square_root(0.5), way.y)};
}

/// The angle of a vector from the x axis, from -pi to pi, as `atan2` gives it. That of (0, 0) is 0.
SIGHTLINE_DETAIL_NOINLINE inline double angle_of(Real2 v) {
  const double run = greater(std::abs(v.x), std::abs(v.y));
  if (run == 0) return 0;
  // Turn back by the nearest angle whose tangent is a whole number of eighths. That leaves a tangent of 1/16 at most.
  constexpr std::array<double, 9> at_eighths{0,
                                             0.12435499454676144,
                                             0.24497866312686414,
                                             0.35877067027057225,
                                             0.4636476090008061,
                                             0.5585993153435624,
                                             0.6435011087932844,
                                             0.7188299996216245,
                                             0.7853981633974483};
  constexpr std::array<double, 6> tail{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
  const double slope = lesser(std::abs(v.x), std::abs(v.y)) / run;
  const int eighths = (static_cast<int>(16 * slope) + 1) / 2;
  const double step = unfused(eighths / 8.0);
  const double rest = (slope - step) / (1 + unfused(slope * step));
  const double square = rest * rest;
  double angle =
      at_eighths[static_cast<std::size_t>(eighths)] + (rest + unfused(rest * square * polynomial(tail, square)));
  if (std::abs(v.y) > std::abs(v.x)) angle = quarter_turn - angle;
  return std::copysign(v.x < 0 ? 2 * quarter_turn - angle : angle, v.y);
}

/// The angle from `a` counter-clockwise to `b`, from -pi to pi.
inline double angle_between(Real2 a, Real2 b) { return angle_of({dot(a, b), cross(a, b)}); }

/// How many equal chords keep within `tolerance` radii of a circle. A multiple of four, for symmetry.
inline Index chord_count(double tolerance) {
  const double half_angle = angle_of({1 - tolerance, square_root(tolerance * (2 - tolerance))});
  return 4 * greater(Index{2}, static_cast<Index>(std::ceil(full_turn<double> / 8 / half_angle)));
}

/// A unit vector `step` / `count` of a turn from the x axis, exact on the axes. `count` is a multiple of four.
inline Real2 chord_end(Index step, Index count) {
  const Index quarter = count / 4;
  Real2 direction = at_turn(static_cast<double>(step % quarter) / count);
  for (Index turn = 0; turn < step / quarter; ++turn) direction = left_of(direction);
  return direction;
}

}  // namespace sightline::detail
