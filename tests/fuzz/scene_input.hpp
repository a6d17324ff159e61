#pragma once

#include "support/run_trials.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace fuzz {

/// Plays bytes as the choices of a trial, with `check(trial)` between its edits.
template <typename Check>
std::string play_trial(std::string_view bytes, const Check& check) {
  const bool with_kinds = bytes.size() % 2 == 1;
  const auto choose = [&](int low, int high) {
    if (bytes.empty()) return low;
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return low + byte % (high - low + 1);
  };
  const auto play = [&](auto trial) {
    for (int step = 0; step < 64 && !bytes.empty() && trial.fault().empty(); ++step) {
      trial.edit();
      if (choose(0, 2) == 0) check(trial);
    }
    return trial.fault();
  };
  const int kind = choose(0, 3);
  if (kind == 0) return play(support::WildTrial<float>(choose));
  if (kind == 1) return play(support::WildTrial<double>(choose));
  const double step = support::lattice_steps[static_cast<std::size_t>(choose(0, 4))];
  return kind == 2 ? play(support::Trial<float>(choose, step, with_kinds))
                   : play(support::Trial<double>(choose, step, with_kinds));
}

/// Returns what went wrong, or an empty string.
inline std::string scene_fault(std::string_view bytes) {
  const std::string fault = play_trial(bytes, [](auto& trial) { trial.check_all(); });
  return !fault.empty() ? fault : play_trial(bytes, [](auto& trial) {
    if constexpr (requires { trial.pick_viewer(); }) trial.pick_viewer();
    trial.check_sizes();
  });
}

}  // namespace fuzz
