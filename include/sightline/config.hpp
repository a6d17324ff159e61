#pragma once

// Macros that you may define, in the same way in every translation unit:
//
//   SIGHTLINE_NO_SIMD               Use scalar code only.
//   SIGHTLINE_ENABLE_ASSERTS        Check the engine's invariants, and abort with a message if one fails.
//   SIGHTLINE_ASSERT(condition)     Check them with your own macro instead.
//   SIGHTLINE_SEPARATE_COMPILATION  Leave the engine out of this unit, which then compiles several times faster. Link
//                                   the CMake target sightline::compiled, which defines this for you.
//   SIGHTLINE_IMPLEMENTATION        Without CMake, define this in just one unit before it includes `sightline.hpp`.
//                                   The engine is compiled there, for `float` and `double`.

// An assertion fails only on a fault in the library. Bad input gets a `Status`.
#if !defined(SIGHTLINE_ASSERT) && defined(SIGHTLINE_ENABLE_ASSERTS)
#include <cstdio>
#include <cstdlib>
#define SIGHTLINE_ASSERT(condition) \
  ((condition)                      \
       ? void()                     \
       : (std::fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition), std::abort()))
#elif !defined(SIGHTLINE_ASSERT)
#define SIGHTLINE_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#endif
