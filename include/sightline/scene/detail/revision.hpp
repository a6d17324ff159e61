#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace sightline::detail {

/// A moment in the life of one scene.
struct Revision {
  std::uint64_t scene = 0;
  std::uint64_t edits = 0;
};

/// A number that no other scene has. Copies get their own, since their edits go separate ways.
class SceneIdentity {
 public:
  SceneIdentity() = default;
  SceneIdentity(const SceneIdentity& /*other*/) {}
  SceneIdentity(SceneIdentity&& other) noexcept
      : value_(std::exchange(other.value_, fresh())), is_watched_(other.is_watched()) {}
  SceneIdentity& operator=(const SceneIdentity& other) { return *this = SceneIdentity(other); }
  SceneIdentity& operator=(SceneIdentity&& other) noexcept {
    value_ = std::exchange(other.value_, fresh());
    is_watched_ = other.is_watched();
    return *this;
  }
  ~SceneIdentity() = default;

  std::uint64_t value() const { return value_; }

  /// The same for a query that keeps it. Queries may do this at once on several threads.
  std::uint64_t watched_value() const {
    if (!is_watched()) is_watched_.store(true, std::memory_order_relaxed);
    return value_;
  }

  bool is_watched() const { return is_watched_.load(std::memory_order_relaxed); }

 private:
  static std::uint64_t fresh() {
    static std::atomic<std::uint64_t> count{0};
    // Each shared library may have its own counter, so its address tells them apart.
    return (std::uint64_t{reinterpret_cast<std::uintptr_t>(&count)} << 20) + ++count;
  }

  std::uint64_t value_ = fresh();
  mutable std::atomic<bool> is_watched_{false};
};

}  // namespace sightline::detail
