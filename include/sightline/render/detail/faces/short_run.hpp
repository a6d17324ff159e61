#pragma once

#include <sightline/render/detail/faces/band_outline.hpp>
#include <sightline/scene/detail/wall_index.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace sightline::detail {

/// A run of up to eight walls, to be tested against many bands. Its walls share their ends, so each end is tested once.
template <typename T>
class ShortRun {
 public:
  /// Some of the walls, as the lowest of four bits for each.
  using Set = std::uint32_t;

  /// One or two walls are sooner tested as they are.
  static bool suits(Run run) { return run.count > 2 && run.count <= Run::longest; }

  // NOLINTNEXTLINE(*-member-init): the loop fills both arrays
  ShortRun(const WallIndex<T>& walls, Run run)
      : start_(twice(walls[run.first].a)), all_(0x1111'1111U >> 4 * (Run::longest - run.count)) {
    for (Index i = 0, wall = run.first; i < Run::longest; ++i) {
      walls_[i] = &walls[wall];
      ends_[i] = twice(walls[wall].b);
      if (i + 1 < run.count) wall = walls.next(wall);
    }
  }

  Set touching(const BandOutline<T>& outline) const {
    Set passed = 0;
    for (Index i = 0; i < Run::longest; ++i) passed |= outline.sides_passed(ends_[i]) << 4 * i;
    const Set by_both_ends = passed & (passed << 4 | outline.sides_passed(start_));
    const Set folded = by_both_ends | by_both_ends >> 2;
    return all_ & ~(folded | folded >> 1);
  }

  /// For an empty set, any wall.
  const Wall<T>* first_of(Set set) const { return walls_[static_cast<Index>(std::countr_zero(set | 1U << 31)) / 4]; }

 private:
  static_assert(Run::longest == 8);

  std::array<const Wall<T>*, Run::longest> walls_;
  std::array<Lanes<T>, Run::longest> ends_;
  Lanes<T> start_;
  Set all_;
};

}  // namespace sightline::detail
