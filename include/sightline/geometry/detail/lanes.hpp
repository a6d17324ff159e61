#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/pair.hpp>
#include <sightline/geometry/detail/simd.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sightline::detail {

/// Four numbers worked on at once. This is the scalar twin, and the vector versions are below.
/// Comparisons give one bit for each lane, which is clear if either side is NaN.
template <typename T>
struct Lanes {
  std::array<T, 4> v;

  template <typename Function>
  static Lanes each(Function lane) {
    return {{lane(0U), lane(1U), lane(2U), lane(3U)}};
  }

  static Lanes of(T a, T b, T c, T d) { return {{a, b, c, d}}; }
  static Lanes of(const Vec2<T>& p, const Vec2<T>& q) { return {{p.x, p.y, q.x, q.y}}; }
  static Lanes of(Pair p, Pair q) { return of(rounded<T>(p.real()), rounded<T>(q.real())); }
  static Lanes all(T value) { return {{value, value, value, value}}; }
  static Lanes load(const T* from) { return {{from[0], from[1], from[2], from[3]}}; }
  void store(T* to) const {
    for (std::size_t i = 0; i < 4; ++i) to[i] = v[i];
  }

  /// The a.x, a.y, b.x and b.y of four segments.
  static std::array<Lanes, 4> transposed(const Segment<T>* s) {
    return {each([&](unsigned i) { return s[i].a.x; }), each([&](unsigned i) { return s[i].a.y; }),
            each([&](unsigned i) { return s[i].b.x; }), each([&](unsigned i) { return s[i].b.y; })};
  }

  // clang-format off
  friend Lanes operator+(Lanes a, Lanes b) { return each([&](unsigned i) { return a.v[i] + b.v[i]; }); }
  friend Lanes operator-(Lanes a, Lanes b) { return each([&](unsigned i) { return a.v[i] - b.v[i]; }); }
  friend Lanes operator*(Lanes a, Lanes b) { return each([&](unsigned i) { return unfused(a.v[i] * b.v[i]); }); }
  friend Lanes lowest(Lanes a, Lanes b) { return each([&](unsigned i) { return lesser(a.v[i], b.v[i]); }); }
  friend Lanes highest(Lanes a, Lanes b) { return each([&](unsigned i) { return greater(a.v[i], b.v[i]); }); }
  friend Lanes absolute(Lanes a) { return each([&](unsigned i) { return std::abs(a.v[i]); }); }
  /// The x of three points, with the first again in the last lane, and likewise their y.
  static std::array<Lanes, 2> of_triangle(const Vec2<T>& a, const Vec2<T>& b, const Vec2<T>& c) { return {of(a.x, b.x, c.x, a.x), of(a.y, b.y, c.y, a.y)}; }
  /// For a triangle, each lane gets the next corner's value.
  friend Lanes following(Lanes a) { return of(a.v[1], a.v[2], a.v[0], a.v[1]); }
  /// For two points, x and y change places.
  friend Lanes swapped(Lanes a) { return of(a.v[1], a.v[0], a.v[3], a.v[2]); }
  /// The two points change places.
  friend Lanes reversed(Lanes a) { return of(a.v[2], a.v[3], a.v[0], a.v[1]); }
  /// The first point of `a`, and the second of `b`.
  friend Lanes spliced(Lanes a, Lanes b) { return of(a.v[0], a.v[1], b.v[2], b.v[3]); }
  void store_first(Vec2<T>& to) const { to = {v[0], v[1]}; }
  friend T lowest_lane(Lanes a) { return lesser(lesser(a.v[0], a.v[1]), lesser(a.v[2], a.v[3])); }
  /// `a`, negated in the lanes where `b` has its sign bit set.
  friend Lanes flipped(Lanes a, Lanes b) { return each([&](unsigned i) { return unfused(a.v[i] * std::copysign(T{1}, b.v[i])); }); }
  // clang-format on
  friend unsigned above(Lanes a, Lanes b) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; ++i) bits |= unsigned{a.v[i] > b.v[i]} << i;
    return bits;
  }
};

template <>
struct Lanes<double> {
  Pair low;
  Pair high;

  static Lanes of(double a, double b, double c, double d) { return {Pair::of(a, b), Pair::of(c, d)}; }
  static Lanes of(const Vec2<double>& p, const Vec2<double>& q) { return {Pair::of(p), Pair::of(q)}; }
  static Lanes of(Pair p, Pair q) { return {p, q}; }
  static Lanes all(double value) { return {Pair::all(value), Pair::all(value)}; }
  static Lanes load(const double* from) { return of(from[0], from[1], from[2], from[3]); }
  void store(double* to) const { std::memcpy(to, this, sizeof *this); }
  void store_first(Vec2<double>& to) const { low.store(to); }

  static std::array<Lanes, 2> of_triangle(const Vec2<double>& a, const Vec2<double>& b, const Vec2<double>& c) {
    return {of(a.x, b.x, c.x, a.x), of(a.y, b.y, c.y, a.y)};
  }

  static std::array<Lanes, 4> transposed(const Segment<double>* s) {
    return {of(s[0].a.x, s[1].a.x, s[2].a.x, s[3].a.x), of(s[0].a.y, s[1].a.y, s[2].a.y, s[3].a.y),
            of(s[0].b.x, s[1].b.x, s[2].b.x, s[3].b.x), of(s[0].b.y, s[1].b.y, s[2].b.y, s[3].b.y)};
  }

  friend Lanes following(Lanes a) { return {firsts(swapped(a.low), a.high), a.low}; }
  friend Lanes swapped(Lanes a) { return {swapped(a.low), swapped(a.high)}; }
  friend Lanes reversed(Lanes a) { return {a.high, a.low}; }
  friend Lanes spliced(Lanes a, Lanes b) { return {a.low, b.high}; }
  friend double lowest_lane(Lanes a) { return lesser(lowest(a.low, a.high).first(), lowest(a.low, a.high).second()); }
  friend Lanes operator+(Lanes a, Lanes b) { return {a.low + b.low, a.high + b.high}; }
  friend Lanes operator-(Lanes a, Lanes b) { return {a.low - b.low, a.high - b.high}; }
  friend Lanes operator*(Lanes a, Lanes b) { return {a.low * b.low, a.high * b.high}; }
  friend Lanes lowest(Lanes a, Lanes b) { return {lowest(a.low, b.low), lowest(a.high, b.high)}; }
  friend Lanes highest(Lanes a, Lanes b) { return {highest(a.low, b.low), highest(a.high, b.high)}; }
  friend Lanes absolute(Lanes a) { return {absolute(a.low), absolute(a.high)}; }
  friend Lanes flipped(Lanes a, Lanes b) { return {flipped(a.low, b.low), flipped(a.high, b.high)}; }
  friend unsigned above(Lanes a, Lanes b) { return above(a.low, b.low) | above(a.high, b.high) << 2; }
};

#if defined(SIGHTLINE_DETAIL_SSE2)

template <>
struct Lanes<float> {
  __m128 v;

  static Lanes of(float a, float b, float c, float d) { return {_mm_setr_ps(a, b, c, d)}; }
  static Lanes of(const Vec2<float>& p, const Vec2<float>& q) { return {_mm_movelh_ps(low_half(p), low_half(q))}; }
  static Lanes of(Pair p, Pair q) { return {_mm_movelh_ps(_mm_cvtpd_ps(p.v), _mm_cvtpd_ps(q.v))}; }
  static Lanes all(float value) { return {_mm_set1_ps(value)}; }
  static std::array<Lanes, 2> of_triangle(const Vec2<float>& a, const Vec2<float>& b, const Vec2<float>& c) {
    const __m128 ab = of(a, b).v;
    const __m128 ca = of(c, a).v;
    return {{{_mm_shuffle_ps(ab, ca, _MM_SHUFFLE(2, 0, 2, 0))}, {_mm_shuffle_ps(ab, ca, _MM_SHUFFLE(3, 1, 3, 1))}}};
  }
  static Lanes load(const float* from) { return {_mm_loadu_ps(from)}; }
  void store(float* to) const { _mm_storeu_ps(to, v); }

  static std::array<Lanes, 4> transposed(const Segment<float>* s) {
    static_assert(sizeof(Segment<float>) == sizeof(__m128));
    std::array<Lanes, 4> rows{load(&s[0].a.x), load(&s[1].a.x), load(&s[2].a.x), load(&s[3].a.x)};
    _MM_TRANSPOSE4_PS(rows[0].v, rows[1].v, rows[2].v, rows[3].v);
    return rows;
  }

  /// The shuffle for integers leaves its operand whole, which saves a copy.
  template <int Order>
  Lanes shuffled() const {
    return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(v), Order))};
  }

  friend Lanes following(Lanes a) { return a.shuffled<_MM_SHUFFLE(1, 0, 2, 1)>(); }
  friend Lanes swapped(Lanes a) { return a.shuffled<_MM_SHUFFLE(2, 3, 0, 1)>(); }
  friend Lanes reversed(Lanes a) { return a.shuffled<_MM_SHUFFLE(1, 0, 3, 2)>(); }
  friend Lanes spliced(Lanes a, Lanes b) { return {_mm_shuffle_ps(a.v, b.v, _MM_SHUFFLE(3, 2, 1, 0))}; }
  void store_first(Vec2<float>& to) const { _mm_storel_epi64(reinterpret_cast<__m128i*>(&to), _mm_castps_si128(v)); }
  friend float lowest_lane(Lanes a) {
    const __m128 halves = _mm_min_ps(a.v, swapped(a).v);
    return _mm_cvtss_f32(_mm_min_ss(halves, _mm_movehl_ps(halves, halves)));
  }
  friend Lanes operator+(Lanes a, Lanes b) { return {_mm_add_ps(a.v, b.v)}; }
  friend Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_ps(a.v, b.v)}; }
  friend Lanes operator*(Lanes a, Lanes b) { return {unfused(_mm_mul_ps(a.v, b.v))}; }
  friend Lanes lowest(Lanes a, Lanes b) { return {_mm_min_ps(a.v, b.v)}; }
  friend Lanes highest(Lanes a, Lanes b) { return {_mm_max_ps(a.v, b.v)}; }
  friend Lanes absolute(Lanes a) {
    return {_mm_castsi128_ps(_mm_and_si128(_mm_castps_si128(a.v), _mm_set1_epi32(0x7fffffff)))};
  }
  friend Lanes flipped(Lanes a, Lanes b) {
    const __m128i signs = _mm_andnot_si128(_mm_set1_epi32(0x7fffffff), _mm_castps_si128(b.v));
    return {_mm_xor_ps(a.v, _mm_castsi128_ps(signs))};
  }
  friend unsigned above(Lanes a, Lanes b) { return static_cast<unsigned>(_mm_movemask_ps(_mm_cmpgt_ps(a.v, b.v))); }
};

#elif defined(SIGHTLINE_DETAIL_NEON)

template <>
struct Lanes<float> {
  float32x4_t v;

  static Lanes of(float a, float b, float c, float d) { return of(Vec2<float>{a, b}, Vec2<float>{c, d}); }
  static Lanes of(const Vec2<float>& p, const Vec2<float>& q) { return {vcombine_f32(low_half(p), low_half(q))}; }
  static Lanes of(Pair p, Pair q) { return {vcvt_high_f32_f64(vcvt_f32_f64(p.v), q.v)}; }
  static Lanes all(float value) { return {vdupq_n_f32(value)}; }
  static std::array<Lanes, 2> of_triangle(const Vec2<float>& a, const Vec2<float>& b, const Vec2<float>& c) {
    return {{{vuzp1q_f32(of(a, b).v, of(c, a).v)}, {vuzp2q_f32(of(a, b).v, of(c, a).v)}}};
  }
  static Lanes load(const float* from) { return {vld1q_f32(from)}; }
  void store(float* to) const { vst1q_f32(to, v); }

  static std::array<Lanes, 4> transposed(const Segment<float>* s) {
    static_assert(sizeof(Segment<float>) == sizeof(float32x4_t));
    const float32x4x4_t rows = vld4q_f32(&s->a.x);
    return {{{rows.val[0]}, {rows.val[1]}, {rows.val[2]}, {rows.val[3]}}};
  }

  friend Lanes following(Lanes a) { return {vcopyq_laneq_f32(vextq_f32(a.v, a.v, 1), 3, a.v, 1)}; }
  friend Lanes swapped(Lanes a) { return {vrev64q_f32(a.v)}; }
  friend Lanes reversed(Lanes a) { return {vextq_f32(a.v, a.v, 2)}; }
  friend Lanes spliced(Lanes a, Lanes b) { return {vcombine_f32(vget_low_f32(a.v), vget_high_f32(b.v))}; }
  void store_first(Vec2<float>& to) const { vst1_f32(&to.x, vget_low_f32(v)); }
  friend float lowest_lane(Lanes a) { return vminvq_f32(a.v); }
  friend Lanes operator+(Lanes a, Lanes b) { return {vaddq_f32(a.v, b.v)}; }
  friend Lanes operator-(Lanes a, Lanes b) { return {vsubq_f32(a.v, b.v)}; }
  friend Lanes operator*(Lanes a, Lanes b) { return {unfused(vmulq_f32(a.v, b.v))}; }
  friend Lanes lowest(Lanes a, Lanes b) { return {vminq_f32(a.v, b.v)}; }
  friend Lanes highest(Lanes a, Lanes b) { return {vmaxq_f32(a.v, b.v)}; }
  friend Lanes absolute(Lanes a) { return {vabsq_f32(a.v)}; }
  friend Lanes flipped(Lanes a, Lanes b) {
    const uint32x4_t signs = vandq_u32(vreinterpretq_u32_f32(b.v), vdupq_n_u32(0x80000000U));
    return {vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a.v), signs))};
  }
  friend unsigned above(Lanes a, Lanes b) {
    constexpr std::array<std::uint32_t, 4> bits{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcgtq_f32(a.v, b.v), vld1q_u32(bits.data())));
  }
};

#endif

/// How many of eight bits are set. Without an instruction for it, `std::popcount` is a call.
constexpr std::size_t count_of_eight(unsigned bits) {
  constexpr std::uint64_t of_four = 0x4332'3221'3221'2110;
  return static_cast<std::size_t>((of_four >> 4 * (bits & 15) & 15) + (of_four >> 4 * (bits >> 4) & 15));
}

}  // namespace sightline::detail
