#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>

#include <array>
#include <span>
#include <utility>

namespace sightline::detail {

/// The sharpest corner of a room that gets its whole mitre is about 14 degrees.
inline constexpr double longest_lean = 8;

/// Mitres each band to the next, where that starts at its end.
///
/// At a room's corner both grow to meet. At a solid's, each gives up a triangle to the other. If that would leave some
/// of a triangle unlit, they keep their square ends and overlap for now.
template <typename T>
class Mitres {
 public:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void join(std::span<Band<T>> bands, double depth) {
    cramped_.clear();
    Band<T>* before = &bands.back();
    for (Band<T>& second : bands) {
      Band<T>& first = *std::exchange(before, &second);
      const Corner corner(first, second);
      const double slack = unfused(first.slack / 4);
      const unsigned meets = taxicab(Pair::of(first.to) - Pair::of(second.from)) <= slack;
      const unsigned has_room = corner.room_needed(depth) <= lesser(first.length, second.length) + slack;
      const unsigned is_easy = has_room & unsigned{!corner.is_sharp()};
      corner.mitre(first, second, meets & is_easy);
      if ((meets & ~is_easy) == 0) continue;
      // The two sides of one wall make no corner.
      if (corner.sine > 1e-6) {
        shorten_mitre(first, second);
      } else if (corner.cosine > -1e-6) {
        *cramped_.extend(1) = static_cast<Index>(&first - bands.data());
      }
    }
  }

  /// On stairs a band that is too short for a triangle passes it on, through a room's corner, to the band beyond. So
  /// they can be mitred too, once both are known to be clear.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void join_stairs(std::span<Band<T>> bands, double depth) {
    const auto at = [&](std::size_t i) -> Band<T>& { return bands[i < bands.size() ? i : i - bands.size()]; };
    for (const Index i : cramped_.items()) {
      const Band<T>& before = at(i + bands.size() - 1);
      const Band<T>& after = at(i + 2);
      Band<T>& first = at(i);
      Band<T>& second = at(i + 1);
      const Corner corner(first, second);
      const auto takes = [&](const Band<T>& band, double outward_lean, const Band<T>& beyond, double room_beyond) {
        return corner.room_needed(depth) <= band.length + unfused(band.slack / 4) ||
               (outward_lean > 0 && outward_lean < longest_lean && room_beyond >= 0 && band.is_clear &&
                beyond.is_clear && band.length + unfused((outward_lean + corner.lean) * depth) >= 0);
      };
      if (takes(first, -first.leans[0], before, before.place_of(first.to + second.inward * depth).x) &&
          takes(second, second.leans[1], after, after.length - after.place_of(first.to + first.inward * depth).x))
        corner.mitre(first, second, 1);
    }
  }

 private:
  /// The turn from one band to the next, which is to the left at a room's corner.
  struct Corner {
    Corner(const Band<T>& first, const Band<T>& second) {
      const Pair next = Pair::of(second.along);
      const Pair turn = sums(Pair::of(first.along) * next, Pair::of(first.inward) * (Pair::all(0) - next));
      cosine = turn.first();
      sine = turn.second();
      const Pair scale = Pair::all(1) / highest(Pair::all(1 + cosine), Pair::all(1e-3));
      lean = (turn * scale).second();
      shared = (Pair::of(first.inward) + Pair::of(second.inward)) * scale;
    }

    bool is_sharp() const { return 1 + cosine <= 2 / (1 + longest_lean * longest_lean); }

    /// How far along one band the triangle gets that it takes from the other.
    double room_needed(double depth) const { return -depth * lesser(sine, lean); }

    /// Whether two bands meet is a coin toss, so their ends are written in either case.
    void mitre(Band<T>& first, Band<T>& second, unsigned is_wanted) const {
      const Real2 mitred = shared.real();
      first.mitres[1] = *choose(is_wanted, &mitred, &std::as_const(first.inward));
      second.mitres[0] = *choose(is_wanted, &mitred, &std::as_const(second.inward));
      first.leans[1] = std::array{0.0, lean}[is_wanted];
      second.leans[0] = -first.leans[1];
      first.is_mitred_to_next = is_wanted != 0;
    }

    double cosine;
    double sine;
    double lean;
    Pair shared;
  };

  static void shorten_mitre(Band<T>& first, Band<T>& second) {
    first.mitres[1] = first.inward + first.along * longest_lean;
    second.mitres[0] = second.inward - second.along * longest_lean;
    first.leans[1] = longest_lean;
    second.leans[0] = -longest_lean;
    first.is_mitred_to_next = true;
  }

  Scratch<Index> cramped_;  ///< The first band of each corner that may be on stairs.
};

}  // namespace sightline::detail
