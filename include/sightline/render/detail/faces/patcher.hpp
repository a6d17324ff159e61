#pragma once

#include <sightline/render/detail/faces/far_side.hpp>
#include <sightline/render/detail/faces/intruders.hpp>
#include <sightline/render/detail/faces/remainder.hpp>
#include <sightline/render/detail/faces/shadows.hpp>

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
    for (Band<T>& band : bands) {
      if (band.is_clear) continue;
      band.first_patch = static_cast<Index>(trimmed_.size());
      if (band.wall != nullptr) add_trimmed(ground, band, intruders.of(band), depth, patches);
      band.patch_count = static_cast<Index>(trimmed_.size()) - band.first_patch;
    }
  }

  /// For a band that is not clear.
  std::span<const Patch> of(const Band<T>& band) const {
    return trimmed_.items().subspan(band.first_patch, band.patch_count);
  }

 private:
  using Walls = std::span<const Wall<T>* const>;

  SIGHTLINE_DETAIL_NOINLINE void add_trimmed(const Ground<T>& ground, const Band<T>& band, Walls walls, double depth,
                                             Patches& patches) {
    if (band.wall->has(Trait::one_way) || !shadows_.cast(band, walls))
      return far_side_.trim(ground, band, walls, depth, patches, trimmed_);
    remainder_.start(band.slack / 4);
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
