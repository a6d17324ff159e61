#pragma once

#include <sightline/geometry/vec.hpp>

// Define SIGHTLINE_NO_SIMD in every translation unit to use the scalar twin everywhere.
// ARM64EC defines _M_X64 too, but is ARM code and refuses <emmintrin.h>, so it takes the scalar twin.
#if !defined(SIGHTLINE_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define SIGHTLINE_DETAIL_SSE2
#include <emmintrin.h>
#elif !defined(SIGHTLINE_NO_SIMD) && defined(__aarch64__) && defined(__ARM_NEON)
#define SIGHTLINE_DETAIL_NEON
#include <arm_neon.h>
#endif

namespace sightline::detail {

#if defined(SIGHTLINE_DETAIL_SSE2)
/// A point in the low half of a register.
inline __m128 low_half(const Vec2<float>& point) {
  return _mm_castsi128_ps(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&point)));
}
#elif defined(SIGHTLINE_DETAIL_NEON)
inline float32x2_t low_half(const Vec2<float>& point) { return vld1_f32(&point.x); }
#endif

}  // namespace sightline::detail
