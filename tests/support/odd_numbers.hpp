#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

// Built from bits at run time, so that -ffast-math cannot reason them away before the library sees them.

namespace support {

template <typename T>
T from_bits(std::uint32_t as_float, std::uint64_t as_double) {
  const volatile std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> hidden = [&] {
    if constexpr (sizeof(T) == 4) {
      return as_float;
    } else {
      return as_double;
    }
  }();
  const auto bits = hidden;
  T value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <typename T>
T not_a_number() {
  return from_bits<T>(0x7fc00000, 0x7ff8000000000000);
}

template <typename T>
T endless() {
  return from_bits<T>(0x7f800000, 0x7ff0000000000000);
}

template <typename T>
T denormal() {
  return from_bits<T>(3, 3);
}

}  // namespace support
