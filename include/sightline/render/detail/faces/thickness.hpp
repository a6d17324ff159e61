#pragma once

#include <sightline/render/detail/faces/band_outline.hpp>
#include <sightline/render/detail/faces/ground.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// A wall is thick if nothing can end a band behind any stretch of it, square or mitred to a wall of its own body.
///
/// So each wall that comes near must be past one of its ends, and wholly in front of its line or wholly behind. One in
/// front allows a mitre that leans outward by up to 45 degrees, so at that end none may be behind. One in
/// line lets the band go on, so then no other may be flush with that end.
template <typename T>
class Thickness {
 public:
  /// Whether the wall of a band is thick on that side, and if not, what is near it.
  SIGHTLINE_DETAIL_NOINLINE static Vicinity measure(Ground<T> ground, const Band<T>& band, double depth) {
    Thickness thickness(band, depth);
    bool is_thick = !band.wall->has(Trait::one_way);
    Vicinity listed = Vicinity::empty_list();
    const Aabb<T> reach = padded(box_of(*band.wall), static_cast<T>(unfused(1.5 * thickness.depth_)));
    ground.store->walls().for_each_near(reach, [&](const Wall<T>& wall) {
      if (&wall == band.wall || !thickness.is_near(wall)) return;
      if (wall.is_meshed()) listed.add(*band.wall, wall);
      if (!ground.may_end(wall, band.body)) return;
      is_thick = is_thick && (thickness.allows(wall, 0) || thickness.allows(wall, 1));
      // A list stands in for the `Core`, which takes no notice of other rings.
      if (!wall.shares_part_with(*band.wall)) listed = Vicinity::unlisted();
    });
    return is_thick ? Vicinity::thick() : listed;
  }

 private:
  // Where the walls at an end are.
  static constexpr unsigned in_front = 1;
  static constexpr unsigned behind = 2;
  static constexpr unsigned in_line = 4;
  static constexpr unsigned flush = 8;

  Thickness(const Band<T>& band, double depth) : ends_(band.ends_of(*band.wall)), widest_(band) {
    const Aabb<T> box = box_of(*band.wall);
    const Pair nearest = highest(highest(Pair::of(box.lower), Pair::all(0) - Pair::of(box.upper)), Pair::all(0));
    least_slack_ = slack_for<T>(nearest, nearest, depth);
    const Pair farthest = Pair::all(magnitude(box));
    margin_ = unfused(8 * slack_for<T>(farthest, farthest, depth));
    widest_.from = ends_[0] - (band.along + band.inward) * margin_;
    widest_.to = ends_[1] + (band.along - band.inward) * margin_;
    widest_.length = dot(widest_.to - widest_.from, band.along);
    widest_.slack = 0;
    widest_.lean(0, -Vicinity::widest_lean);
    widest_.lean(1, Vicinity::widest_lean);
    depth_ = depth + unfused(4 * margin_);
    outline_.set(widest_, depth_);
  }

  bool is_near(const Wall<T>& wall) const { return outline_.touches(wall) && !widest_.is_beside(wall, depth_); }

  bool allows(const Wall<T>& wall, std::size_t end) {
    if (!has_sure_mitre(wall, end)) return false;
    const Real2 outward = widest_.along * (end == 0 ? -1 : 1);
    unsigned flanks = in_front | behind;
    bool is_flush = false;
    for (const Real2 point : {wall.a, wall.b}) {
      const Real2 way = point - ends_[end];
      // However a band's own outline rounds this, it must find the point past its side.
      const double error = unfused(2 * grain<T> * taxicab(Pair::of(way) * Pair::of(outward)));
      if (2 * (error - dot(way, outward)) > least_slack_) return false;
      is_flush = is_flush || dot(way, outward) < margin_;
      const double depth = dot(way, widest_.inward);
      flanks &= depth < 0 ? in_front : depth > 0 ? behind : flanks;
    }
    flanks_[end] |= flanks == (in_front | behind) ? in_line : flanks | (is_flush ? flush : 0);
    const auto has_both = [&](unsigned two) { return (flanks_[end] & two) == two; };
    return flanks != 0 && !has_both(in_front | behind) && !has_both(in_line | flush);
  }

  /// A wall that comes close enough to an end to be mitred there must start on it, and have a direction that is sure
  /// to keep the mitre within 45 degrees. One of a few rounding steps can point any way.
  bool has_sure_mitre(const Wall<T>& wall, std::size_t end) const {
    const Real2 a = Real2(wall.a) - ends_[end];
    const Real2 b = Real2(wall.b) - ends_[end];
    if (squared_distance_to(a, b) > squared(margin_)) return true;
    const Real2 way = a + b;
    const double overhang = dot(way, widest_.along) * (end == 0 ? 1 : -1);
    return (a == Real2() || b == Real2()) && taxicab(way) > margin_ && 2 * overhang * depth_ <= taxicab(way) * margin_;
  }

  std::array<Real2, 2> ends_;
  Band<T> widest_;  ///< It holds every band of the wall, with a margin.
  BandOutline<T> outline_;
  double margin_ = 0;
  double depth_ = 0;
  double least_slack_ = 0;  ///< Of any of those bands.
  std::array<unsigned, 2> flanks_{};
};

}  // namespace sightline::detail
