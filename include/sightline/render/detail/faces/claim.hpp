#pragma once

#include <sightline/render/detail/faces/patch.hpp>

#include <array>
#include <bit>
#include <span>

namespace sightline::detail {

/// The ground that a rival takes from a patch. Where two bands overlap, it goes to the one whose face is nearer.
class Claim {
 public:
  /// Returns false if the rival's face is nowhere nearer.
  template <typename T>
  bool stake(const Band<T>& own, const Band<T>& other, const Patch& rival, bool rival_wins_tie) {
    count_ = 0;
    // How much deeper a point is in its own band than in the other, at `own.from` and for each step from there.
    const double lead = -other.place_of(own.from).y;
    const Real2 slope = own.inward - other.inward;
    if (taxicab(slope) > 1e-5) {
      sides_[count_++] = {own.from - slope * (lead / squared(slope)), left_of(slope) * -1};
    } else if (std::abs(lead) > 2 * greater(own.slack, other.slack) ? lead < 0 : !rival_wins_tie) {
      return false;
    }
    for (Index i = 0; i < rival.count; ++i) sides_[count_++] = rival.side(i);
    return true;
  }

  /// Returns true if the claim misses the patch, empties it or comes off with one straight cut, which it makes. If not,
  /// `sides()` is left with those that cut the patch.
  bool settle(Patch& patch, double slack) {
    const unsigned cutting = lines_through(patch.outline(), sides(), slack);
    if (cutting == left_out) return true;
    if (cutting == 0) return patch.count = 0, true;
    keep_sides(cutting);
    if (patch.count == Patch::most_corners) return false;
    if (count_ > 1) {
      Patch beyond = patch;
      beyond.keep(sides_[0]);
      const unsigned others = lines_through(beyond.outline(), sides().subspan(1), slack);
      if (others == left_out) return true;
      if (others != 0) return keep_sides(others << 1 | 1), false;
    }
    patch.keep(sides_[0].opposite());
    patch.drop_repeats(slack);
    return true;
  }

  std::span<const HalfPlane> sides() const { return {sides_.data(), count_}; }

 private:
  void keep_sides(unsigned bits) {
    for (count_ = 0; bits != 0; bits &= bits - 1)
      sides_[count_++] = sides_[static_cast<std::size_t>(std::countr_zero(bits))];
  }

  std::array<HalfPlane, Patch::most_corners + 1> sides_;
  std::size_t count_ = 0;
};

}  // namespace sightline::detail
