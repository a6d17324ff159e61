#pragma once

#include <sightline/render/detail/faces/mitres.hpp>
#include <sightline/render/detail/faces/patcher.hpp>
#include <sightline/render/detail/faces/remainder.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace sightline::detail {

/// Bands that are deeper than the radius of a round solid all cross at its centre, and cutting each pair would leave
/// a mass of slivers. So their mitres run on through that hub, and each keeps the two wedges between its own.
///
///        +-----+   back
///         \   /    far wedge
///           +      hub
///         /   \    near wedge
///        +-----+   face
template <typename T>
class Hubs {
 public:
  /// An outline may start halfway along such an arc. This moves that half to the end of the list, beside the other,
  /// and returns whether it did. The bends are then out of date.
  static bool make_arc_whole(std::span<const Meeting<T>> bends, std::span<Band<T>> bands) {
    std::size_t count = 0;
    while (count < bends.size() && bends[count].second == &bands[count]) ++count;
    if (count == 0 || count == bands.size()) return false;
    std::rotate(bands.begin(), bands.begin() + static_cast<std::ptrdiff_t>(count), bands.end());
    return true;
  }

  /// Finds the arcs among a list of tight bends, and cuts their bands down to their wedges.
  SIGHTLINE_DETAIL_NOINLINE void share_out(std::span<const Meeting<T>> bends, double depth, Patcher<T>& patcher,
                                           Patches& patches) {
    for (std::size_t i = 0; i < bends.size();) {
      Band<T>* const first = bends[i].first;
      std::size_t count = 1;
      for (; i < bends.size() && bends[i].first == first + count - 1 && goes_on(*first, bends[i]); ++i) ++count;
      if (count == 1) ++i;
      if (count < fewest || !find_hub({first, count})) continue;
      for (std::size_t k = 0; k < count; ++k) share(k, depth, patcher, patches);
    }
  }

 private:
  static constexpr std::size_t fewest = 4;

  /// Whether the second band of a bend is on the same arc: its wall is as long, and within half a circle.
  static bool goes_on(const Band<T>& start, const Meeting<T>& bend) {
    const auto& [last, next] = bend;
    const auto is_plain = [](const Band<T>& band) {
      return band.leans[0] == 0 && band.leans[1] == 0 && band.more_walls == 0;
    };
    if (next != last + 1 || start.wall == nullptr || next->wall == nullptr) return false;
    const double span = squared(Real2(start.wall->b) - start.wall->a);
    return is_plain(*last) && is_plain(*next) &&
           8 * std::abs(squared(Real2(next->wall->b) - next->wall->a) - span) < span &&
           4 * dot(start.inward, next->along) > 3 * dot(last->inward, next->along);
  }

  /// Returns false unless one point is about as far behind the middle of each wall. It is never in front of the chord.
  bool find_hub(std::span<Band<T>> bands) {
    const Band<T>& first = bands.front();
    const auto [start, second] = first.ends_of(*first.wall);
    const Real2 chord = bands.back().ends_of(*bands.back().wall)[1] - start;
    const Real2 across{chord.y, -chord.x};
    const double reach = dot(second - start - chord, first.along) / (2 * dot(across, first.along));
    bands_ = bands;
    hub_ = start + chord * 0.5 + across * greater(reach, 0.0);
    const double radius = first.place_of(hub_).y;
    error_ = 0;
    for (const Band<T>& band : bands)
      error_ = greater(error_, taxicab(hub_ - between(band.wall->a, band.wall->b, 0.5) - band.inward * radius));
    return 8 * error_ < dot(second - start, first.along);
  }

  /// The line through the hub at a band's start, with the band on its left. The arc's two ends share one.
  Side spoke(std::size_t number, double side) const {
    const Real2 chord = bands_.back().to - bands_.front().from;
    const Real2 way = number == 0 ? chord : number == bands_.size() ? chord * -1 : hub_ - bands_[number].from;
    return Side::through(Pair::of(hub_), Pair::of(way) * side);
  }

  /// No far wedge gets past the backs of the last two bands at an end of the arc.
  Side past_back_of(const Band<T>& band, double depth) const {
    return Side::of({band.from + band.inward * (depth + unfused(2 * error_)), band.along * -1});
  }

  /// A band at an end of the arc also keeps its outer flank, where no far wedge is. Some of its wall may be out of
  /// sight, so the band beside it fills the rest of its wedges.
  void share(std::size_t number, double depth, Patcher<T>& patcher, Patches& patches) {
    Band<T>& band = bands_[number];
    const std::size_t last = bands_.size() - 1;
    const Side start = spoke(number == 1 ? 0 : number, 1);
    const Side end = spoke(number == last - 1 ? last + 1 : number + 1, -1);
    whole_.start(band.slack / 8);
    patcher.add_ground(band, depth, patches, whole_);
    kept_.start(band.slack / 8);
    const auto split = [&](Patch patch, const Side& side) { return patches.split(patch, side, band.slack / 8); };
    for (const Patch patch : whole_.patches()) {
      const auto [after, before] = split(patch, start);
      const auto [near_wedge, after_end] = split(after, end);
      const auto [before_start, far_wedge] = split(before, end);
      Patch flank = number == 0 ? before_start : number == last ? after_end : Patch{};
      for (std::size_t i = 0; i < 2 && flank.count >= 3; ++i)
        flank = split(flank, past_back_of(bands_[number == 0 ? last - i : i], depth))[0];
      for (const Patch kept : {near_wedge, far_wedge, flank}) {
        if (kept.count >= 3) kept_.add(kept);
      }
    }
    if (number == 1) yield_to(0, patches);
    if (number == last - 1) yield_to(last, patches);
    patcher.replace(band, kept_.patches());
    band.hub_number = static_cast<Index>(number);
  }

  /// Gives up what a band at an end has of its own wedges.
  void yield_to(std::size_t number, Patches& patches) {
    const Band<T>& band = bands_[number];
    for (const double side : {1, -1}) {
      const FourSides wedge{{spoke(number, side), spoke(number + 1, -side), within_end(band, 0), within_end(band, 1)}};
      kept_.take({&wedge, 1}, patches);
    }
  }

  std::span<Band<T>> bands_;
  Real2 hub_{};
  double error_ = 0;  ///< How far the hub is from where each band would have it.
  Remainder whole_;
  Remainder kept_;
};

}  // namespace sightline::detail
