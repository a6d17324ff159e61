// Prints one hash of all that the library gives for a broad workload. Every build must print the same.

#include "workload.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
  const std::uint64_t hash = portable::Workload<float>().run() * 3 + portable::Workload<double>().run();
  std::printf("%016" PRIx64 "\n", hash);
}
