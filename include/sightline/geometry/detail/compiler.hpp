#pragma once

#include <sightline/config.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>

// clang-cl has GCC's attributes, builtins and assembly too, but does not define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define SIGHTLINE_DETAIL_GNU
#endif

// Inlining hints. They keep the exact fallbacks out of the hot loops, and the predicates and lambdas in them,
// however much of its inlining budget the compiler has spent on the rest of a program.
#if defined(SIGHTLINE_DETAIL_GNU)
#define SIGHTLINE_DETAIL_NOINLINE [[gnu::noinline]]
#define SIGHTLINE_DETAIL_COLD [[gnu::noinline, gnu::cold]]
#define SIGHTLINE_DETAIL_ALWAYS_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER)
#define SIGHTLINE_DETAIL_NOINLINE __declspec(noinline)
#define SIGHTLINE_DETAIL_COLD __declspec(noinline)
#define SIGHTLINE_DETAIL_ALWAYS_INLINE __forceinline
#else
#define SIGHTLINE_DETAIL_NOINLINE
#define SIGHTLINE_DETAIL_COLD
#define SIGHTLINE_DETAIL_ALWAYS_INLINE inline
#endif

// A build that checks the invariants is slow anyway, and compiles sooner without this.
#if defined(SIGHTLINE_DETAIL_GNU) && !defined(SIGHTLINE_ENABLE_ASSERTS)
#define SIGHTLINE_DETAIL_HOT [[gnu::flatten]]
#else
#define SIGHTLINE_DETAIL_HOT
#endif

// Clang flattens only the calls in the hot function itself. In a build for size, those below them need this.
#if defined(__clang__) && defined(__OPTIMIZE_SIZE__)
#define SIGHTLINE_DETAIL_INLINE [[gnu::always_inline]]
#else
#define SIGHTLINE_DETAIL_INLINE
#endif

// Under SIGHTLINE_SEPARATE_COMPILATION one unit alone has the definitions in the .ipp files, and it compiles each
// instance that they mark.
#if defined(SIGHTLINE_IMPLEMENTATION) || !defined(SIGHTLINE_SEPARATE_COMPILATION)
#define SIGHTLINE_DETAIL_HAS_ENGINE
#endif
#if defined(SIGHTLINE_IMPLEMENTATION)
#define SIGHTLINE_DETAIL_COMPILED(...) template __VA_ARGS__
#else
#define SIGHTLINE_DETAIL_COMPILED(...) static_assert(true)
#endif

namespace sightline::detail {

/// Returns `value`, rounded here and now. Compilers may fuse a product into the sum that it feeds, which rounds once
/// where others round twice, so every such product in the library goes through this. Mostly, it costs no instruction.
template <typename Value>
Value unfused(Value value) {
#if defined(SIGHTLINE_DETAIL_GNU) && defined(__SSE2_MATH__)
  __asm__("" : "+x"(value));
#elif defined(SIGHTLINE_DETAIL_GNU) && defined(__aarch64__)
  __asm__("" : "+w"(value));
#elif defined(__FP_FAST_FMA) || defined(__FP_FAST_FMAF) || (defined(__clang__) && !defined(__wasm__))
  __asm__("" : "+m"(value));
#elif defined(_MSC_VER) && (_MSC_VER < 1930 || defined(_M_FP_CONTRACT) || defined(_M_FP_FAST))
  // MSVC has no inline assembly, and a pragma would reach into the user's code. So the value goes through memory. From
  // Visual Studio 2022 on it fuses only when asked to, and the default pays nothing.
  Value* volatile address = &value;
  value = *address;
#endif
  return value;
}

/// Correctly rounded. MinGW's own, which an unoptimized build calls, rounds to 64 bits first and then again.
inline double square_root(double value) {
#if defined(__MINGW32__) && defined(__SSE2_MATH__)
  __asm__("sqrtsd %0, %0" : "+x"(value));
  return value;
#else
  return std::sqrt(value);
#endif
}

/// Calls `work()` from a loop that is to keep its values in registers, as if the call were never made.
template <typename Work>
SIGHTLINE_DETAIL_COLD auto rarely(Work work) {
  return work();
}

/// Keeps the branch that leads here a branch, so that what follows need not wait for its condition.
inline std::uint32_t predicted(std::uint32_t value) {
#if defined(SIGHTLINE_DETAIL_GNU) && !defined(__wasm__)
  __asm__ volatile("" : "+r"(value));
#endif
  return value;
}

/// `condition ? a : b` for a coin toss, in a form that no compiler makes a branch of.
template <std::unsigned_integral Bits>
Bits choose(unsigned condition, Bits a, Bits b) {
#if defined(SIGHTLINE_DETAIL_GNU) && defined(__x86_64__)
  __asm__("test %2, %2\n\tcmovnz {%1, %0|%0, %1}" : "+r"(b) : "r"(a), "r"(condition) : "cc");
  return b;
#else
  return b ^ ((a ^ b) & (Bits{0} - Bits{condition != 0}));
#endif
}

/// `choose(p > q, a, b)`, a little sooner.
inline std::uint32_t choose_if_above(std::int64_t p, std::int64_t q, std::uint32_t a, std::uint32_t b) {
#if defined(SIGHTLINE_DETAIL_GNU) && defined(__x86_64__)
  __asm__("cmp {%3, %2|%2, %3}\n\tcmovg {%1, %0|%0, %1}" : "+r"(b) : "r"(a), "r"(p), "r"(q) : "cc");
  return b;
#else
  return choose(p > q, a, b);
#endif
}

template <typename Item>
Item* choose(unsigned condition, Item* a, Item* b) {
  const auto chosen = choose(condition, reinterpret_cast<std::uintptr_t>(a), reinterpret_cast<std::uintptr_t>(b));
  return reinterpret_cast<Item*>(chosen);  // NOLINT(performance-no-int-to-ptr)
}

/// Starts loading what is so many `Bytes` on from `items[index]`. The index need not be valid. Its offset wraps round
/// at 32 bits, so a flag in the top bit does not lead to an unmapped page, which is slow to look up.
template <int... Bytes, typename Item>
void prefetch_from([[maybe_unused]] const Item* items, [[maybe_unused]] std::uint32_t index) {
#if defined(SIGHTLINE_DETAIL_GNU) && !defined(__wasm__)
  const std::uint32_t offset = index * std::uint32_t{sizeof(Item)};
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(items) + offset;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  (__builtin_prefetch(reinterpret_cast<const void*>(address + static_cast<std::uintptr_t>(Bytes))), ...);
  // GCC deletes a call that does nothing but prefetch.
  __asm__ volatile("");
#endif
}

template <typename Item>
void prefetch(const Item* items, std::uint32_t index) {
  prefetch_from<0>(items, index);
}

}  // namespace sightline::detail
