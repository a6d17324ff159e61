#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/sides.hpp>

#include <algorithm>
#include <cmath>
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
    for (const Wall<T>* const& wall : walls) {
      if (band.goes_over(*wall)) continue;
      // Two walls that lie on one another cancel out, and the solid goes on past both.
      const auto cancels = [&](const Wall<T>* other) { return lie_together(*wall, *other, 2 * band.slack); };
      if (!wall->shares_part_with(*band.wall) || std::any_of(walls.data(), &wall, cancels)) return false;
      const auto [start, stop] = band.ends_of(*wall);
      const Ray first = ray_to(Pair::of(start), band);
      const Ray last = ray_to(Pair::of(stop), band);
      const bool is_deep = lesser(first.depth, last.depth) > 2 * band.slack;
      const bool hides_nothing = runs_along_rays(first, last, band);
      // The wall that goes on from it would hide the fan, but is too close to the mitre to be an intruder.
      if (hides_nothing && (is_on_mitre(first, band) || is_on_mitre(last, band))) return false;
      if ((is_deep && hides_nothing) || add(band, first, last)) continue;
      // A ray that meets a wall's outer side has left the solid already, or leaves it there if the ring crosses itself.
      if (!is_deep || !add(band, last, first)) return false;
    }
    return true;
  }

  std::span<const FourSides> all() const { return shadows_.items(); }

 private:
  /// The one through a point.
  struct Ray {
    Pair point;
    Pair foot;
    Pair way;
    double place;
    double depth;
    double into_fan;  ///< How far the point is past an end that has one.
  };

  static Ray ray_to(Pair point, const Band<T>& band) {
    const auto [place, depth] = band.place_of(point.real());
    const Pair foot = Pair::of(band.from) + Pair::of(band.along) * clamped(place, 0.0, band.length);
    const double into_fan = greater(band.leans[0] < -least_lean<T> ? -place : -unlimited<double>,
                                    band.leans[1] > least_lean<T> ? place - band.length : -unlimited<double>);
    const Pair way = into_fan > band.slack / 4 ? point - foot : Pair::of(band.inward);
    return {point, foot, way, place, depth, into_fan};
  }

  /// The wall that follows such a point is no intruder, so its shadow must take the rest of the fan.
  static bool is_on_mitre(const Ray& ray, const Band<T>& band) {
    const double spread = std::abs(band.leans[2 * ray.place < band.length ? 0 : 1]);
    return ray.into_fan + unfused(2 * band.slack) > unfused(spread * ray.depth);
  }

  /// Along the straight ones. Such a wall hides nothing.
  static bool runs_along_rays(const Ray& first, const Ray& last, const Band<T>& band) {
    return greater(std::abs(first.place - last.place), greater(first.into_fan, last.into_fan)) <= band.slack / 4;
  }

  /// For more than `slack` of their length, and to within that.
  static bool lie_together(const Segment<T>& p, const Segment<T>& q, double slack) {
    const bool is_p_longer = taxicab(Real2(p.b) - p.a) > taxicab(Real2(q.b) - q.a);
    const Segment<T>& longer = is_p_longer ? p : q;
    const Segment<T>& shorter = is_p_longer ? q : p;
    const Real2 along = Real2(longer.b) - longer.a;
    const Real2 a = Real2(shorter.a) - longer.a;
    const Real2 b = Real2(shorter.b) - longer.a;
    const double margin = unfused(slack * taxicab(along));
    return greater(std::abs(cross(along, a)), std::abs(cross(along, b))) <= margin &&
           greater(dot(along, a), dot(along, b)) > margin &&
           lesser(dot(along, a), dot(along, b)) < squared(along) - margin;
  }

  /// For a wall with the solid on its right.
  SIGHTLINE_DETAIL_NOINLINE bool add(const Band<T>& band, const Ray& first, const Ray& last) {
    const Side beyond = Side::through(first.point, last.point - first.point);
    // No ray gets to a point that is in front of the face.
    const bool is_first_in_front = first.depth < -band.slack / 4;
    const bool is_last_in_front = last.depth < -band.slack / 4;
    const double margin = taxicab(beyond.along) * band.slack / 4;
    // A fan might be on either side of a wall whose line goes through its corner.
    const auto starts_inside = [&](const Ray& ray) {
      return beyond.height_of(ray.foot) <= (ray.into_fan > -band.slack ? -margin : margin);
    };
    if (!starts_inside(first) || !starts_inside(last) || (is_first_in_front && is_last_in_front)) return false;
    const bool is_first_on_line = beyond.height_of(first.foot) >= -margin;
    const bool is_last_on_line = beyond.height_of(last.foot) >= -margin;
    // A wall with both feet on its line runs along the rays, and hides nothing, or lies on the face.
    if (is_first_on_line && is_last_on_line) return std::abs(first.place - last.place) <= band.slack / 4;
    // This one only touches the face from in front.
    if ((is_first_in_front && is_last_on_line) || (is_last_in_front && is_first_on_line)) return false;
    const Side all = Side::everywhere();
    const bool is_first_open = is_first_in_front || is_on_mitre(first, band);
    const bool is_last_open = is_last_in_front || is_on_mitre(last, band);
    *shadows_.extend(1) = {{beyond, is_first_open ? all : Side::through(first.point, Pair::all(0) - first.way),
                            is_last_open ? all : Side::through(last.point, last.way), all}};
    return true;
  }

  Scratch<FourSides> shadows_;
};

}  // namespace sightline::detail
