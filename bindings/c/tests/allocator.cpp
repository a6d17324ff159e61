// Gives the C tests control of the C++ library's memory.

#include "support/allocations.hpp"

extern "C" void fail_allocations_after(int count) {
  support::fail_from_allocation(count < 0 ? 0 : support::allocation_count() + static_cast<std::size_t>(count) + 1);
}

extern "C" std::size_t allocation_count() { return support::allocation_count(); }
