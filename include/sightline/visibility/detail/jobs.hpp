#pragma once

#include <sightline/geometry/detail/on_demand.hpp>
#include <sightline/geometry/detail/real2.hpp>

#include <cstddef>
#include <vector>

namespace sightline::detail {

/// A reference to something to call, of any type.
template <typename... Arguments>
class Callback {
 public:
  template <typename Callable>
  static Callback to(const Callable& callable) {
    return {&callable,
            [](const void* target, Arguments... arguments) { (*static_cast<const Callable*>(target))(arguments...); }};
  }

  void operator()(Arguments... arguments) const { call_(target_, arguments...); }

 private:
  using Call = void (*)(const void*, Arguments...);
  Callback(const void* target, Call call) : target_(target), call_(call) {}

  const void* target_;
  Call call_;
};

using Job = Callback<std::size_t>;
/// The user's `run(count, job)`.
using JobRunner = Callback<std::size_t, const Job&>;

/// `run` as an object, even if it is a function.
template <typename Run>
auto calling(Run& run) {
  return [&run](std::size_t count, const Job& job) { run(count, job); };
}

/// Shares out a list of builds among jobs, each with a builder of its own.
template <typename Builder>
class Jobs {
 public:
  explicit Jobs(std::size_t count) : workers_(clamped<std::size_t>(count, 1, 1024)) {}

  /// Calls `build(builder, i)` for each i below `count`. That returns whether it built anything.
  template <typename Build>
  void share(std::size_t count, JobRunner run, const Build& build) {
    if (workers_.empty()) workers_.emplace_back();  // It was moved from.
    forget();
    const auto work = [&](std::size_t job) {
      Worker& worker = workers_[job];
      for (std::size_t first = job * turn_length; first < count; first += workers_.size() * turn_length) {
        for (std::size_t i = first; i < lesser(first + turn_length, count); ++i)
          worker.built += std::size_t{build(*worker.builder, i)};
      }
    };
    run(workers_.size(), Job::to(work));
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
    OnDemand<Builder> builder;
    std::size_t built = 0;
  };

  std::vector<Worker> workers_;
};

}  // namespace sightline::detail
