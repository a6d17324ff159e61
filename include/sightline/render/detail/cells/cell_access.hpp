#pragma once

namespace sightline::detail {

/// The engine's way into a set.
struct CellAccess {
  template <typename Set>
  static auto& tiles(Set& set) {
    return set.tiles_;
  }

  template <typename Set>
  static auto& painter(Set& set) {
    return *set.painter_;
  }
};

}  // namespace sightline::detail
