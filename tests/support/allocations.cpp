#include "allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

/// Each block starts with its size.
constexpr std::size_t header = alignof(std::max_align_t);

std::atomic<std::size_t> count{0};
std::atomic<std::size_t> bytes{0};
std::atomic<std::size_t> doomed{0};

}  // namespace

std::size_t support::allocation_count() { return count; }
std::size_t support::allocated_bytes() { return bytes; }
void support::fail_from_allocation(std::size_t number) { doomed = number; }

void* operator new(std::size_t size) {
#if defined(__cpp_exceptions)
  if (doomed != 0 && count + 1 >= doomed) throw std::bad_alloc();
#endif
  auto* block = static_cast<char*>(std::malloc(header + size));
  if (block == nullptr) std::abort();
  std::memcpy(block, &size, sizeof size);
  ++count;
  bytes += size;
  return block + header;
}

void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  char* block = static_cast<char*>(memory) - header;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  bytes -= size;
  std::free(block);
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
