#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/sides.hpp>

#include <span>

namespace sightline::detail {

/// A band's rays run straight back from its face, and fan out from each end whose mitre leans outward. A wall by which
/// they leave the band's own solid hides the ground behind it, and that shadow is convex.
template <typename T>
class Shadows {
 public:
  /// Returns false if one of the walls may be of any other kind.
  SIGHTLINE_DETAIL_HOT bool cast(const Band<T>& band, std::span<const Wall<T>* const> walls) {
    shadows_.clear();
    const bool is_on_left = dot(Real2(band.wall->b) - band.wall->a, band.along) < 0;
    for (const Wall<T>* wall : walls) {
      const Pair a = Pair::of(wall->a);
      const Pair b = Pair::of(wall->b);
      if (!wall->shares_part_with(*band.wall) || !add(band, is_on_left ? b : a, is_on_left ? a : b)) return false;
    }
    return true;
  }

  std::span<const FourSides> all() const { return shadows_.items(); }

 private:
  struct Ray {
    Pair foot;
    Pair way;
    double place;
    bool is_at_fan;
    bool is_in_front;  ///< The point is, and so no ray gets there.
  };

  static Ray ray_to(Pair point, const Band<T>& band) {
    const auto [place, depth] = band.place_of(point.real());
    const Pair foot = Pair::of(band.from) + Pair::of(band.along) * clamped(place, 0.0, band.length);
    const double into_fan = greater(band.leans[0] < -least_lean ? -place : -unlimited<double>,
                                    band.leans[1] > least_lean ? place - band.length : -unlimited<double>);
    const Pair way = into_fan > band.slack / 4 ? point - foot : Pair::of(band.inward);
    return {foot, way, place, into_fan > -band.slack, depth < -band.slack / 4};
  }

  /// The solid is on the wall's right.
  bool add(const Band<T>& band, Pair start, Pair end) {
    const Side beyond = Side::through(start, end - start);
    const Ray first = ray_to(start, band);
    const Ray last = ray_to(end, band);
    const double margin = taxicab(beyond.along) * band.slack / 4;
    // A fan might be on either side of a wall whose line goes through its corner.
    const auto starts_inside = [&](const Ray& ray) {
      return beyond.height_of(ray.foot) <= (ray.is_at_fan ? -margin : margin);
    };
    if (!starts_inside(first) || !starts_inside(last) || (first.is_in_front && last.is_in_front)) return false;
    const bool is_first_on_line = beyond.height_of(first.foot) >= -margin;
    const bool is_last_on_line = beyond.height_of(last.foot) >= -margin;
    // A wall with both feet on its line runs along the rays, and hides nothing, or lies on the face.
    if (is_first_on_line && is_last_on_line) return std::abs(first.place - last.place) <= band.slack / 4;
    // This one only touches the face from in front.
    if ((first.is_in_front && is_last_on_line) || (last.is_in_front && is_first_on_line)) return false;
    const Side all = Side::everywhere();
    *shadows_.extend(1) = {{beyond, first.is_in_front ? all : Side::through(start, Pair::all(0) - first.way),
                            last.is_in_front ? all : Side::through(end, last.way), all}};
    return true;
  }

  Scratch<FourSides> shadows_;
};

}  // namespace sightline::detail
