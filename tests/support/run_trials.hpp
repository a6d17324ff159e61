#pragma once

#include "levels/random.hpp"
#include "trial.hpp"
#include "wild_trial.hpp"

#include <array>
#include <cstdint>
#include <string>

namespace support {

/// Lattice steps to try: exact ones at three scales, and two that round.
inline constexpr std::array<double, 5> lattice_steps{1, 0x1p-20, 0x1p20, 0.1, 7.3e4 / 3};

/// For each seed, runs `check(trial)` after each of 30 edits to `make(choose, seed)`.
/// Returns the first fault with its seed, or an empty string.
template <typename Make, typename Check>
std::string run_seeds(std::uint64_t first_seed, std::uint64_t count, const Make& make, const Check& check) {
  for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    levels::Random random(seed);
    auto trial = make([&](int low, int high) { return random.whole(low, high); }, seed);
    for (int step = 0; step < 30 && trial.fault().empty(); ++step) {
      trial.edit();
      check(trial);
    }
    if (!trial.fault().empty()) return trial.fault() + ", with seed " + std::to_string(seed);
  }
  return {};
}

template <typename T>
std::string run_trials(std::uint64_t first_seed, std::uint64_t count, void (Trial<T>::*check)(),
                       bool with_kinds = false) {
  const auto make = [=](const Choose& choose, std::uint64_t seed) {
    return Trial<T>(choose, lattice_steps[static_cast<std::size_t>(seed % lattice_steps.size())], with_kinds);
  };
  return run_seeds(first_seed, count, make, [&](Trial<T>& trial) {
    trial.pick_viewer();
    (trial.*check)();
  });
}

template <typename T>
std::string run_wild_trials(std::uint64_t first_seed, std::uint64_t count,
                            void (WildTrial<T>::*check)() = &WildTrial<T>::check_all) {
  const auto make = [](const Choose& choose, std::uint64_t /*seed*/) { return WildTrial<T>(choose); };
  return run_seeds(first_seed, count, make, [&](WildTrial<T>& trial) { (trial.*check)(); });
}

}  // namespace support
