#pragma once

#include <cstddef>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {

/// The bytes in use, or 0 where the C library cannot tell.
inline std::size_t heap_bytes() {
#ifdef __GLIBC__
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
  return 0;
#endif
}

}  // namespace bench
