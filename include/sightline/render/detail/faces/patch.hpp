#pragma once

#include <sightline/render/detail/faces/band.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace sightline::detail {

/// A convex part of a band.
struct Patch {
  static constexpr Index most_corners = 8;

  std::array<Real2, most_corners> corners;
  Index count = 0;
  Index band = 0;

  /// Makes it the whole of a band, which ends early if its mitres meet.
  template <typename T>
  void fill(const Band<T>& whole, Index name, double depth) {
    band = name;
    corners[0] = whole.from;
    whole.tip(0, depth).store(corners[1]);
    whole.tip(1, depth).store(corners[2]);
    corners[3] = whole.to;
    count = 4;
    if (whole.keeps_shape(depth)) return;
    whole.tip(0, whole.length / (whole.leans[0] - whole.leans[1])).store(corners[1]);
    corners[2] = whole.to;
    count = 3;
  }

  std::span<const Real2> outline() const { return {corners.data(), count}; }
  HalfPlane side(Index i) const { return {corners[i], corners[i + 1 < count ? i + 1 : 0] - corners[i]}; }

  /// Clips it to a half plane. That may add a corner, so `count` must be below `most_corners`.
  SIGHTLINE_DETAIL_NOINLINE void keep(const HalfPlane& half) {
    count = static_cast<Index>(keep_inside(Patch(*this).outline(), half, corners));
  }

  /// Joins corners that are no more than `slack` apart. Returns false, with none left, if that leaves no area.
  SIGHTLINE_DETAIL_NOINLINE bool drop_repeats(double slack) {
    const auto is_same = [&](Real2 a, Real2 b) { return taxicab(a - b) <= slack; };
    count = static_cast<Index>(std::unique(corners.begin(), corners.begin() + count, is_same) - corners.begin());
    if (count > 2 && is_same(corners[0], corners[count - 1])) --count;
    if (count < 3) count = 0;
    return count > 0;
  }
};

}  // namespace sightline::detail
