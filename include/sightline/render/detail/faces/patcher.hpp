#pragma once

#include <sightline/render/detail/faces/far_side.hpp>
#include <sightline/render/detail/faces/intruders.hpp>
#include <sightline/render/detail/faces/remainder.hpp>
#include <sightline/render/detail/faces/shadows.hpp>

#include <array>
#include <span>

namespace sightline::detail {

/// Turns the bands that are not clear into patches of solid ground. Most of them only meet the back of their own solid,
/// and the others are left to `FarSide`.
template <typename T>
class Patcher {
 public:
  SIGHTLINE_DETAIL_NOINLINE void run(const Ground<T>& ground, std::span<Band<T>> bands, Intruders<T>& intruders,
                                     double depth, Patches& patches) {
    trimmed_.clear();
    for (const Index number : intruders.doubted()) {
      Band<T>& band = bands[number];
      if (band.is_clear) continue;
      const Walls walls = intruders.of(band);
      band.is_clear = lean_along(walls, band);
      if (band.is_clear) continue;
      band.first_patch = static_cast<Index>(trimmed_.size());
      // A face of a few rounding steps is too narrow to tell what hides it.
      if (band.wall != nullptr && band.length > 8 * band.slack) add_trimmed(ground, band, walls, depth, patches);
      band.patch_count = static_cast<Index>(trimmed_.size()) - band.first_patch;
    }
  }

  /// For a band that is not clear.
  std::span<const Patch> of(const Band<T>& band) const {
    return trimmed_.items().subspan(band.first_patch, band.patch_count);
  }

  /// Adds all the ground that a band has.
  void add_ground(const Band<T>& band, double depth, Patches& patches, Remainder& to) const {
    if (band.is_clear) return to.add(patches.add(band, depth));
    for (const Patch patch : of(band)) to.add(patch);
  }

  /// Leaves a band only some of that.
  void replace(Band<T>& band, std::span<const Patch> kept) {
    band.is_clear = false;
    band.first_patch = static_cast<Index>(trimmed_.size());
    band.patch_count = static_cast<Index>(kept.size());
    for (const Patch patch : kept) *trimmed_.extend(1) = patch;
  }

 private:
  using Walls = std::span<const Wall<T>* const>;

  /// At a corner of under a right angle, the next wall of the ring cuts off some of a square end. If such walls are all
  /// that intrude, the band's ends lean along them and it is clear.
  static bool lean_along(Walls walls, Band<T>& band) {
    if (band.wall == nullptr || band.wall->has(Trait::one_way)) return false;
    std::array<double, 2> inward_leans{};
    for (const Wall<T>* wall : walls) {
      if (band.goes_over(*wall)) continue;
      if (!wall->shares_part_with(*band.wall)) return false;
      const auto [start, stop] = band.ends_of(*wall);
      const std::size_t end = start == band.to ? 1 : 0;
      if ((end == 0 && stop != band.from) || band.leans[end] != 0 || inward_leans[end] != 0) return false;
      const Real2 way = end == 0 ? start - stop : stop - start;
      const double run = end == 0 ? dot(way, band.along) : -dot(way, band.along);
      const double reach = dot(way, band.inward);
      if (run <= 0 || run > longest_lean * reach) return false;
      inward_leans[end] = run / reach;
    }
    if (inward_leans[0] != 0) band.lean(0, inward_leans[0]);
    if (inward_leans[1] != 0) band.lean(1, -inward_leans[1]);
    return true;
  }

  SIGHTLINE_DETAIL_NOINLINE void add_trimmed(const Ground<T>& ground, const Band<T>& band, Walls walls, double depth,
                                             Patches& patches) {
    if (band.wall->has(Trait::one_way) || !shadows_.cast(band, walls))
      return far_side_.trim(ground, band, walls, depth, patches, trimmed_);
    // A wall within the slack of a side is no intruder, so a sliver that it would have hidden must go too.
    remainder_.start(2 * band.slack);
    remainder_.add(patches.add(band, depth));
    for (const FourSides& shadow : shadows_.all()) remainder_.take({&shadow, 1}, patches);
    for (const Patch patch : remainder_.patches()) *trimmed_.extend(1) = patch;
  }

  FarSide<T> far_side_;
  Shadows<T> shadows_;
  Remainder remainder_;
  Scratch<Patch> trimmed_;
};

}  // namespace sightline::detail
