#pragma once

#include <sightline/geometry/detail/compiler.hpp>
#include <sightline/geometry/vec.hpp>
#include <sightline/limits.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace sightline::detail {

/// A float's outputs need less care than a double's, since the arithmetic behind both is in doubles.
template <typename T>
inline constexpr bool is_float = sizeof(T) == sizeof(float);

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

// By value, so that they compile to one instruction, and under names that windows.h leaves alone.
template <typename N>
constexpr N lesser(N a, N b) {
  return a < b ? a : b;
}
template <typename N>
constexpr N greater(N a, N b) {
  return a > b ? a : b;
}
template <typename N>
constexpr N clamped(N value, N low, N high) {
  return lesser(greater(value, low), high);
}

/// For a condition that is a coin toss, where a branch would cost more than the arithmetic.
constexpr Index every_bit_if(bool condition) { return Index{0} - Index{condition}; }

/// The bits without the sign. They order as magnitudes do, with infinity and then NaN on top.
template <typename T>
auto magnitude_bits(const T& value) {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "Sightline works in float or double");
  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits << 1 >> 1;
}

template <typename T>
bool is_finite(const T& value) {
  return magnitude_bits(value) <= magnitude_bits(unlimited<T>);
}

constexpr int sign(double value) { return int{value > 0} - int{value < 0}; }

/// The vector that all inner arithmetic uses. Either kind of `Vec2` widens to it without loss.
struct Real2 {
  double x = 0;
  double y = 0;

  constexpr Real2() = default;
  constexpr Real2(double east, double north) : x(east), y(north) {}
  template <typename T>
  constexpr Real2(Vec2<T> v) : x(static_cast<double>(v.x)), y(static_cast<double>(v.y)) {}

  friend constexpr Real2 operator+(Real2 a, Real2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Real2 operator-(Real2 a, Real2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Real2 operator*(Real2 a, double scale) { return {unfused(a.x * scale), unfused(a.y * scale)}; }
  friend constexpr Real2 operator/(Real2 a, double scale) { return {a.x / scale, a.y / scale}; }
  friend constexpr bool operator==(Real2 a, Real2 b) { return a.x == b.x && a.y == b.y; }
};

/// Without the barrier, g++ 12 may vectorize a pair of roundings to `float` and back, and then drop both.
template <typename T>
Vec2<T> rounded(Real2 v) {
  return {unfused(static_cast<T>(v.x)), unfused(static_cast<T>(v.y))};
}

/// `a == b` by bits, which is one comparison for `float`. It tells 0 from -0, which `flushed` has done away with.
template <typename T>
SIGHTLINE_DETAIL_INLINE bool is_equal(const Vec2<T>& a, const Vec2<T>& b) {
  std::array<std::uint64_t, 2> p{};
  std::array<std::uint64_t, 2> q{};
  std::memcpy(p.data(), &a, sizeof a);
  std::memcpy(q.data(), &b, sizeof b);
  return ((p[0] ^ q[0]) | (p[1] ^ q[1])) == 0;
}

/// The greatest that is no more than a positive, normal number.
inline double power_of_two_in(double value) {
  const std::uint64_t bits = magnitude_bits(value) >> 52 << 52;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

/// By x, and then by y. Sorts end with this, since standard libraries differ in where they leave equal items.
constexpr bool comes_before(Real2 p, Real2 q) { return p.x < q.x || (p.x == q.x && p.y < q.y); }

/// Positive when `b` points to the left of `a`. "Left" and "counter-clockwise" assume that y is up.
inline double cross(Real2 a, Real2 b) { return unfused(a.x * b.y) - unfused(a.y * b.x); }
inline double dot(Real2 a, Real2 b) { return unfused(a.x * b.x) + unfused(a.y * b.y); }
inline double squared(double x) { return unfused(x * x); }
inline double squared(Real2 v) { return dot(v, v); }
constexpr Real2 left_of(Real2 v) { return {-v.y, v.x}; }
inline Real2 between(Real2 a, Real2 b, double fraction) { return a + (b - a) * fraction; }

/// `v` turned by a (cos, sin) pair.
inline Real2 turned(Real2 v, Real2 turn) { return v * turn.x + left_of(v) * turn.y; }

inline double length(Real2 v) { return square_root(squared(v)); }
inline double taxicab(Real2 v) { return std::abs(v.x) + std::abs(v.y); }
inline Real2 unit(Real2 v) { return v / length(v); }

/// A stand-in for the angle of `v` that costs one division. It rises with the angle:
///
///            3
///      4     |
///     -------+------- 2        The seam is due west, and belongs to 0.
///      0     |
///            1
inline double angle_key(Real2 v) {
  const double eastness = v.x / taxicab(v);
  static constexpr std::array<double, 2> halves{-1, 1};  // A table, so that there is no branch.
  return 2 + unfused((1 - eastness) * halves[std::size_t{v.y > 0}]);
}
inline constexpr double last_key = 4;

/// The inverse of `angle_key`. The key may be up to 1 past either end.
inline Real2 vector_of_key(double key) {
  const double northness = key < 1 ? -key : key < 3 ? key - 2 : last_key - key;
  return {std::copysign(1 - std::abs(northness), 1 - std::abs(key - 2)), northness};
}

/// The squared distance from (0, 0) to the segment from `a` to `b`.
inline double squared_distance_to(Real2 a, Real2 b) {
  const Real2 edge = b - a;
  if (dot(a, edge) >= 0) return squared(a);
  if (dot(b, edge) <= 0) return squared(b);
  const double area = cross(a, b);
  return area / squared(edge) * area;
}

}  // namespace sightline::detail
