#pragma once

// Inlining hints. They keep the exact fallbacks out of the hot loops, and the predicates in them.
#if defined(__GNUC__)
#define SIGHTLINE_DETAIL_NOINLINE [[gnu::noinline]]
#define SIGHTLINE_DETAIL_COLD [[gnu::noinline, gnu::cold]]
#define SIGHTLINE_DETAIL_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER)
#define SIGHTLINE_DETAIL_NOINLINE __declspec(noinline)
#define SIGHTLINE_DETAIL_COLD __declspec(noinline)
#define SIGHTLINE_DETAIL_INLINE __forceinline
#else
#define SIGHTLINE_DETAIL_NOINLINE
#define SIGHTLINE_DETAIL_COLD
#define SIGHTLINE_DETAIL_INLINE inline
#endif
