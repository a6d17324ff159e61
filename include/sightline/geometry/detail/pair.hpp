#pragma once

#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/detail/simd.hpp>

#include <cmath>
#include <cstring>

namespace sightline::detail {

/// Two doubles worked on at once, such as the x and y of a point. Every version gives the same bits. Comparisons give
/// one bit for each lane. The scalar twin comes last.
// clang-format off
#if defined(SIGHTLINE_DETAIL_SSE2)

struct Pair {
  __m128d v;

  static Pair of(double a, double b) { return {_mm_setr_pd(a, b)}; }
  static Pair of(const Vec2<float>& point) { return {_mm_cvtps_pd(low_half(point))}; }
  double first() const { return _mm_cvtsd_f64(v); }
  double second() const { return _mm_cvtsd_f64(_mm_unpackhi_pd(v, v)); }
  void store(Vec2<float>& to) const { _mm_storel_epi64(reinterpret_cast<__m128i*>(&to), _mm_castps_si128(_mm_cvtpd_ps(v))); }

  friend Pair operator+(Pair a, Pair b) { return {_mm_add_pd(a.v, b.v)}; }
  friend Pair operator-(Pair a, Pair b) { return {_mm_sub_pd(a.v, b.v)}; }
  friend Pair operator*(Pair a, Pair b) { return {unfused(_mm_mul_pd(a.v, b.v))}; }
  friend Pair operator/(Pair a, Pair b) { return {_mm_div_pd(a.v, b.v)}; }
  friend Pair root(Pair a) { return {_mm_sqrt_pd(a.v)}; }
  friend Pair lowest(Pair a, Pair b) { return {_mm_min_pd(a.v, b.v)}; }
  friend Pair highest(Pair a, Pair b) { return {_mm_max_pd(a.v, b.v)}; }
  friend Pair absolute(Pair a) { return {_mm_castsi128_pd(_mm_and_si128(_mm_castpd_si128(a.v), magnitudes()))}; }
  friend Pair flipped(Pair a, Pair b) { return {_mm_castsi128_pd(_mm_xor_si128(_mm_castpd_si128(a.v), _mm_andnot_si128(magnitudes(), _mm_castpd_si128(b.v))))}; }
  friend Pair firsts(Pair a, Pair b) { return {_mm_unpacklo_pd(a.v, b.v)}; }
  friend Pair seconds(Pair a, Pair b) { return {_mm_unpackhi_pd(a.v, b.v)}; }
  friend Pair swapped(Pair a) { return {_mm_shuffle_pd(a.v, a.v, 1)}; }
  friend Pair as_floats(Pair a) { return {_mm_cvtps_pd(_mm_cvtpd_ps(a.v))}; }
  friend unsigned above(Pair a, Pair b) { return static_cast<unsigned>(_mm_movemask_pd(_mm_cmpgt_pd(a.v, b.v))); }
  friend Pair if_above(Pair a, Pair b, Pair value) { return {_mm_and_pd(_mm_cmpgt_pd(a.v, b.v), value.v)}; }
  friend Pair unless_above(Pair a, Pair b, Pair value) { return {_mm_andnot_pd(_mm_cmpgt_pd(a.v, b.v), value.v)}; }

  /// As a double this would be a NaN, which clang takes for undefined under -ffast-math.
  static __m128i magnitudes() { return _mm_set1_epi64x(0x7fffffffffffffff); }

#elif defined(SIGHTLINE_DETAIL_NEON)

struct Pair {
  float64x2_t v;

  static Pair of(double a, double b) { return {vcombine_f64(vdup_n_f64(a), vdup_n_f64(b))}; }
  static Pair of(const Vec2<float>& point) { return {vcvt_f64_f32(low_half(point))}; }
  double first() const { return vgetq_lane_f64(v, 0); }
  double second() const { return vgetq_lane_f64(v, 1); }
  void store(Vec2<float>& to) const { vst1_f32(&to.x, vcvt_f32_f64(v)); }

  friend Pair operator+(Pair a, Pair b) { return {vaddq_f64(a.v, b.v)}; }
  friend Pair operator-(Pair a, Pair b) { return {vsubq_f64(a.v, b.v)}; }
  friend Pair operator*(Pair a, Pair b) { return {unfused(vmulq_f64(a.v, b.v))}; }
  friend Pair operator/(Pair a, Pair b) { return {vdivq_f64(a.v, b.v)}; }
  friend Pair root(Pair a) { return {vsqrtq_f64(a.v)}; }
  friend Pair lowest(Pair a, Pair b) { return {vbslq_f64(vcltq_f64(a.v, b.v), a.v, b.v)}; }
  friend Pair highest(Pair a, Pair b) { return {vbslq_f64(vcgtq_f64(a.v, b.v), a.v, b.v)}; }
  friend Pair absolute(Pair a) { return {vabsq_f64(a.v)}; }
  friend Pair flipped(Pair a, Pair b) { return from_bits(veorq_u64(a.bits(), vshlq_n_u64(vshrq_n_u64(b.bits(), 63), 63))); }
  friend Pair firsts(Pair a, Pair b) { return {vzip1q_f64(a.v, b.v)}; }
  friend Pair seconds(Pair a, Pair b) { return {vzip2q_f64(a.v, b.v)}; }
  friend Pair swapped(Pair a) { return {vextq_f64(a.v, a.v, 1)}; }
  friend Pair as_floats(Pair a) { return {vcvt_f64_f32(vcvt_f32_f64(a.v))}; }
  friend unsigned above(Pair a, Pair b) { return static_cast<unsigned>(vaddvq_u64(vandq_u64(vcgtq_f64(a.v, b.v), vcombine_u64(vdup_n_u64(1), vdup_n_u64(2))))); }
  friend Pair if_above(Pair a, Pair b, Pair value) { return from_bits(vandq_u64(value.bits(), vcgtq_f64(a.v, b.v))); }
  friend Pair unless_above(Pair a, Pair b, Pair value) { return from_bits(vbicq_u64(value.bits(), vcgtq_f64(a.v, b.v))); }

  uint64x2_t bits() const { return vreinterpretq_u64_f64(v); }
  static Pair from_bits(uint64x2_t both) { return {vreinterpretq_f64_u64(both)}; }

#else

struct Pair {
  double x;
  double y;

  static Pair of(double a, double b) { return {a, b}; }
  static Pair of(const Vec2<float>& point) { return of(Real2(point)); }
  double first() const { return x; }
  double second() const { return y; }
  void store(Vec2<float>& to) const { to = rounded<float>({x, y}); }

  friend Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
  friend Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
  friend Pair operator*(Pair a, Pair b) { return {unfused(a.x * b.x), unfused(a.y * b.y)}; }
  friend Pair operator/(Pair a, Pair b) { return {a.x / b.x, a.y / b.y}; }
  friend Pair root(Pair a) { return {square_root(a.x), square_root(a.y)}; }
  friend Pair lowest(Pair a, Pair b) { return {lesser(a.x, b.x), lesser(a.y, b.y)}; }
  friend Pair highest(Pair a, Pair b) { return {greater(a.x, b.x), greater(a.y, b.y)}; }
  friend Pair absolute(Pair a) { return {std::abs(a.x), std::abs(a.y)}; }
  /// `a`, negated in the lanes where `b` has its sign bit set.
  friend Pair flipped(Pair a, Pair b) { return a * Pair{std::copysign(1.0, b.x), std::copysign(1.0, b.y)}; }
  friend Pair firsts(Pair a, Pair b) { return {a.x, b.x}; }
  friend Pair seconds(Pair a, Pair b) { return {a.y, b.y}; }
  friend Pair swapped(Pair a) { return {a.y, a.x}; }
  friend Pair as_floats(Pair a) { return of(rounded<float>({a.x, a.y})); }
  friend unsigned above(Pair a, Pair b) { return unsigned{a.x > b.x} | unsigned{a.y > b.y} << 1; }
  /// These give zero in the other lanes.
  friend Pair if_above(Pair a, Pair b, Pair value) { return {a.x > b.x ? value.x : 0, a.y > b.y ? value.y : 0}; }
  friend Pair unless_above(Pair a, Pair b, Pair value) { return {a.x > b.x ? 0 : value.x, a.y > b.y ? 0 : value.y}; }

#endif
  // clang-format on

  static Pair of(Pair point) { return point; }
  static Pair of(Real2 point) { return of(point.x, point.y); }
  static Pair of(const Vec2<double>& point) { return of(point.x, point.y); }
  static Pair all(double value) { return of(value, value); }
  void store(Vec2<double>& to) const { to = {first(), second()}; }
  void store(Real2& to) const { std::memcpy(static_cast<void*>(&to), this, sizeof to); }
  Real2 real() const { return {first(), second()}; }
  friend Pair operator*(Pair a, double scale) { return a * all(scale); }
  friend double taxicab(Pair a) { return (absolute(a) + swapped(absolute(a))).first(); }
  /// The sum of the lanes of `a`, and that of `b`.
  friend Pair sums(Pair a, Pair b) { return firsts(a, b) + seconds(a, b); }
};

}  // namespace sightline::detail
