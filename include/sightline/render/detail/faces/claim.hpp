#pragma once

#include <sightline/render/detail/faces/patch.hpp>

#include <array>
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
    if (!drop_idle_sides(patch, 0, slack)) return true;
    if (count_ == 0) return patch.count = 0, true;
    if (patch.count == Patch::most_corners) return false;
    if (count_ > 1) {
      Patch beyond = patch;
      beyond.keep(sides_[0]);
      if (!drop_idle_sides(beyond, 1, slack)) return true;
      if (count_ > 1) return false;
    }
    patch.keep(sides_[0].opposite());
    patch.drop_repeats(slack);
    return true;
  }

  std::span<const HalfPlane> sides() const { return {sides_.data(), count_}; }

 private:
  /// Keeps the sides from `first` on that cut a patch. Returns false if one leaves out all of it.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool drop_idle_sides(const Patch& patch, std::size_t first,
                                                                      double slack) {
    bool is_left_out = false;
    std::size_t kept = first;
    for (std::size_t i = first; i < count_; ++i) {
      const auto [is_out, is_in] = sides_of(patch.outline(), sides_[i], slack);
      is_left_out |= is_out;
      sides_[kept] = sides_[i];
      kept += std::size_t{!is_in};
    }
    count_ = kept;
    return !is_left_out;
  }

  std::array<HalfPlane, Patch::most_corners + 1> sides_;
  std::size_t count_ = 0;
};

}  // namespace sightline::detail
