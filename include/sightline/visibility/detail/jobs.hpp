#pragma once

#include <sightline/geometry/detail/real2.hpp>

#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Shares out a list of builds among jobs, each with a builder of its own.
template <typename Builder>
class Jobs {
 public:
  explicit Jobs(std::size_t count) : workers_(clamped<std::size_t>(count, 1, 1024)) {}

  /// Calls `build(builder, i)` for each i below `count`. That returns whether it built anything.
  template <typename Run, typename Build>
  void share(std::size_t count, Run& run, const Build& build) {
    if (workers_.empty()) workers_.emplace_back();  // It was moved from.
    forget();
    run(workers_.size(), [&](std::size_t job) {
      Worker& worker = workers_[job];
      for (std::size_t first = job * turn_length; first < count; first += workers_.size() * turn_length) {
        for (std::size_t i = first; i < lesser(first + turn_length, count); ++i)
          worker.built += std::size_t{build(worker.builder, i)};
      }
    });
  }

  void forget() {
    for (Worker& worker : workers_) worker.built = 0;
  }

  std::size_t built_count() const {
    std::size_t count = 0;
    for (const Worker& worker : workers_) count += worker.built;
    return count;
  }

 private:
  /// Jobs take turns at this many builds. That spreads a costly stretch of the list over all of them, and gives a job
  /// the same ones each frame, so its buffers stay warm.
  static constexpr std::size_t turn_length = 8;

  struct alignas(64) Worker {
    Builder builder;
    std::size_t built = 0;
  };

  std::vector<Worker> workers_;
};

}  // namespace sightline::detail
