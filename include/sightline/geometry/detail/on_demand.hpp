#pragma once

#include <sightline/geometry/detail/compiler.hpp>

#include <utility>

namespace sightline::detail {

/// Whether a copy needs what an engine holds, or that is only scratch memory.
enum class Holds : bool { scratch, results };

/// An engine behind a public class, made when it is first used. Only the code that uses it needs its definition, so a
/// unit compiles none of the engines that it does not call.
template <typename Engine, Holds Content = Holds::scratch>
class OnDemand {
 public:
  OnDemand() = default;
  OnDemand(const OnDemand& other)
      : engine_(Content == Holds::results && other.engine_ != nullptr ? other.copy_(*other.engine_) : nullptr),
        copy_(other.copy_),
        destroy_(other.destroy_) {}
  OnDemand(OnDemand&& other) noexcept { swap(other); }
  /// Scratch memory stays where it is, and so stays warm.
  OnDemand& operator=(const OnDemand& other) {
    if (Content == Holds::results && this != &other) OnDemand(other).swap(*this);
    return *this;
  }
  OnDemand& operator=(OnDemand&& other) noexcept { return OnDemand(std::move(other)).swap(*this), *this; }
  ~OnDemand() {
    if (engine_ != nullptr) destroy_(engine_);
  }

  Engine& operator*() { return engine_ != nullptr ? *engine_ : make(); }
  Engine* operator->() { return &**this; }

  /// Null if it has not been used.
  const Engine* get() const { return engine_; }

 private:
  SIGHTLINE_DETAIL_COLD Engine& make() {
    if constexpr (Content == Holds::results) copy_ = [](const Engine& engine) { return new Engine(engine); };
    destroy_ = [](Engine* engine) { delete engine; };
    return *(engine_ = new Engine);
  }

  void swap(OnDemand& other) noexcept {
    std::swap(engine_, other.engine_);
    std::swap(copy_, other.copy_);
    std::swap(destroy_, other.destroy_);
  }

  Engine* engine_ = nullptr;
  Engine* (*copy_)(const Engine&) = nullptr;
  void (*destroy_)(Engine*) = nullptr;
};

}  // namespace sightline::detail
