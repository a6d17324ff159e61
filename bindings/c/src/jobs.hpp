#pragma once

// Work that is handed to the caller's job system.

#include "boundary.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <new>
#include <vector>

namespace sightline_c {

/// A `run` that hands jobs to C. No exception passes through that.
struct JobSystem {
  const sl_jobs& jobs;

  template <typename Job>
  void operator()(std::size_t count, const Job& job) const {
    struct Shared {
      const Job& job;
      std::atomic<bool> has_failed{false};
    } shared{job};
    const auto run_one = [](void* data, std::size_t i) {
      auto& own = *static_cast<Shared*>(data);
      if (guarded([&] { own.job(i); }) != SL_OK) own.has_failed = true;
    };
    jobs.run(jobs.context, count, run_one, &shared);
    if (shared.has_failed) throw std::bad_alloc();
  }
};

/// Cuts `count` items into stretches, one for each of the first few `workers`, and calls `work(worker, item)` in order
/// within each. Returns the first refusal.
template <typename Worker, typename Work>
sl::Status share_out(const sl_jobs* jobs, std::size_t count, std::vector<Worker>& workers, const Work& work) {
  constexpr std::size_t most = 16;
  const std::size_t shares = jobs ? std::clamp<std::size_t>(count, 1, most) : 1;
  if (workers.size() < shares) workers.resize(shares);
  std::array<sl::Status, most> refusals{};
  const auto job = [&](std::size_t share) {
    for (std::size_t item = count * share / shares; item < count * (share + 1) / shares; ++item) {
      const sl::Status status = work(workers[share], item);
      if (refusals[share] == sl::Status::ok) refusals[share] = status;
    }
  };
  jobs ? JobSystem{*jobs}(shares, job) : job(0);
  const auto first = std::find_if(refusals.begin(), refusals.end(), [](sl::Status s) { return s != sl::Status::ok; });
  return first == refusals.end() ? sl::Status::ok : *first;
}

}  // namespace sightline_c
