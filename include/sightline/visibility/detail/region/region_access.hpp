#pragma once

namespace sightline::detail {

template <typename T>
class RegionBuilder;

/// The engine's way to the polygon that holds a region and the walls that shade it, for reading only.
struct RegionAccess {
  template <typename Region>
  static const auto& hull(const Region& region) {
    return region.hull_;
  }

  template <typename Region>
  static const auto& low_walls(const Region& region) {
    return region.low_walls_;
  }

  template <typename Region>
  static bool is_whole(const Region& region) {
    return region.is_whole_;
  }
};

}  // namespace sightline::detail
