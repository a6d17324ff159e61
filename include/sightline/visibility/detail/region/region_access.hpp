#pragma once

namespace sightline::detail {

template <typename T>
class RegionBuilder;

/// The engine's way to the polygon that holds a region, for reading only.
struct RegionAccess {
  template <typename Region>
  static const auto& hull(const Region& region) {
    return region.hull_;
  }
};

}  // namespace sightline::detail
