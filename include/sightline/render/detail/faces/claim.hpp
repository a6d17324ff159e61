#pragma once

#include <sightline/render/detail/faces/patches.hpp>

#include <span>

namespace sightline::detail {

/// The ground that a rival takes from a band. Where two bands overlap, it goes to the one whose face is nearer.
class Claim {
 public:
  /// Returns false if the rival's face is nowhere nearer.
  template <typename T>
  bool stake(const Band<T>& own, const Band<T>& rival, bool rival_wins_tie) {
    const Side own_front = Side::through(Pair::of(own.from), Pair::of(own.along));
    const Side rival_front = Side::through(Pair::of(rival.from), Pair::of(rival.along));
    nearer_ = {rival_front.along - own_front.along, rival_front.level - own_front.level};
    if (taxicab(nearer_.along) > 1e-5) return true;
    nearer_ = Side::everywhere();
    const double lead = rival_front.height_of(Pair::of(own.from));
    return std::abs(lead) > 2 * greater(own.slack, rival.slack) ? lead > 0 : rival_wins_tie;
  }

  /// For a rival that is whole. What is nearer to its face than to the band's own is within its depth too.
  template <typename T>
  FourSides in(const Band<T>& rival) const {
    const Side behind_face = Side::through(Pair::of(rival.to), Pair::all(0) - Pair::of(rival.along));
    return {{nearer_, within_end(rival, 0), within_end(rival, 1), behind_face}};
  }

  /// For one patch of a rival. It is good until the next call.
  std::span<const FourSides> in(std::span<const Real2> patch) {
    sides_.clear();
    FourSides* const fours = sides_.extend(patch.size() / 4 + 1);
    fours[patch.size() / 4].sides.fill(Side::everywhere());
    fours[0].sides[0] = nearer_;
    Pair from = Pair::of(patch.back());
    for (std::size_t i = 1; i <= patch.size(); ++i) {
      const Pair to = Pair::of(patch[i - 1]);
      fours[i / 4].sides[i % 4] = Side::through(from, to - from);
      from = to;
    }
    return sides_.items();
  }

 private:
  Side nearer_{};
  Scratch<FourSides> sides_;
};

}  // namespace sightline::detail
