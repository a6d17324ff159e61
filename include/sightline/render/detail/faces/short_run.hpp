#pragma once

#include <sightline/render/detail/faces/band_outline.hpp>
#include <sightline/scene/detail/wall_index.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// A run of up to eight walls in a row of slots, to be tested against many bands. Its walls share their ends, so each
/// end is tested once.
template <typename T>
class ShortRun {
 public:
  /// Some of the walls, as the lowest of four bits for each.
  using Set = std::uint32_t;

  /// One or two walls are sooner tested as they are.
  static bool suits(Run run) { return run.count > 2 && run.count <= Run::longest && run.step != 0; }

  // NOLINTNEXTLINE(*-member-init): the loop fills the array
  ShortRun(const WallIndex<T>& walls, Run run)
      : first_(&walls[run.first]),
        step_(run.step),
        start_(twice(first_->a)),
        all_(0x1111'1111U >> 4 * (Run::longest - run.count)) {
    for (Index i = 0; i < Run::longest; ++i) ends_[i] = twice(wall(lesser<Index>(i, run.count - 1U))->b);
  }

  Set touching(const BandOutline<T>& outline) const {
    Set passed = 0;
    for (Index i = 0; i < Run::longest; ++i) passed |= outline.sides_passed(ends_[i]) << 4 * i;
    const Set by_both_ends = passed & (passed << 4 | outline.sides_passed(start_));
    const Set folded = by_both_ends | by_both_ends >> 2;
    return all_ & ~(folded | folded >> 1);
  }

  /// The set of one wall of the scene. It is empty if that is null or not of the run.
  Set only(const Wall<T>* one) const {
    if (one == nullptr) return 0;
    const auto i = static_cast<std::size_t>((one - first_) * step_);
    return all_ & Set{i < Run::longest} << 4 * (i % Run::longest);
  }

  const Wall<T>* first_of(Set set) const { return wall(static_cast<Index>(std::countr_zero(set)) / 4); }

 private:
  static_assert(Run::longest == 8);

  const Wall<T>* wall(Index i) const { return first_ + step_ * static_cast<std::ptrdiff_t>(i); }

  const Wall<T>* first_;
  std::ptrdiff_t step_;
  std::array<Lanes<T>, Run::longest> ends_;
  Lanes<T> start_;
  Set all_;
};

}  // namespace sightline::detail
