// The libFuzzer entry point. The build names the input's header and function.

#include SIGHTLINE_FUZZ_HEADER

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string fault = fuzz::SIGHTLINE_FUZZ_FUNCTION({reinterpret_cast<const char*>(data), size});
  if (fault.empty()) return 0;
  std::cerr << "Fault: " << fault << '\n';
  std::abort();
}
