#pragma once

#include <cstddef>

namespace support {

/// Calls of `operator new` so far, and the bytes that they still hold.
std::size_t allocation_count();
std::size_t allocated_bytes();

/// Makes `operator new` throw from the call that would take `allocation_count` to `number` on. Zero ends that.
void fail_from_allocation(std::size_t number);

/// How often `work` allocates the second time that it runs.
template <typename Work>
std::size_t allocations_once_warm(const Work& work) {
  work();
  const std::size_t before = allocation_count();
  work();
  return allocation_count() - before;
}

}  // namespace support
