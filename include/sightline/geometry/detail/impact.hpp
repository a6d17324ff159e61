#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/geometry/detail/pair.hpp>

#include <cmath>
#include <cstring>
#include <limits>

namespace sightline::detail {

/// Where a ray meets a wall.
template <typename T>
struct Impact {
  Vec2<T> point;  ///< On the wall, or just off it on the side that the ray comes from.
  double t;
  double slant;     ///< The cross product of the ray's direction and the wall's.
  bool is_on_wall;  ///< `point` needed no rounding away from it.
};

/// `Impact::point` is no further from the exact hit than this share of the sizes of the origin and the hit, plus
/// `4 * least<T>`. For `float` that is two roundings, and for `double` twice the error in `t`.
template <typename T>
inline constexpr double impact_error = is_float<T> ? 0x1p-22 : 0x1p-40;

template <typename T>
double error_of(const Impact<T>& impact, const ExactRay& ray) {
  const double size = taxicab(absolute(Pair::of(ray.origin)) + absolute(Pair::of(impact.point)));
  return unfused(impact_error<T> * size) + 4 * least<T>;
}

template <typename T>
Vec2<T> kept_in(const Aabb<T>& box, Real2 point) {
  const Vec2<T> stored = flushed(rounded<T>(point));
  return {clamped(stored.x, box.lower.x, box.upper.x), clamped(stored.y, box.lower.y, box.upper.y)};
}

/// All that can round a `place` that is some `way` from a ray's origin: the direction and its multiple, two sums,
/// storing it as `T`, and flushing it to zero.
template <typename T>
Pair rounding_margin(Pair place, Pair way) {
  constexpr double rounding = (is_float<T> ? 0.501 : 1.01) * static_cast<double>(std::numeric_limits<T>::epsilon());
  return absolute(place) * rounding + (absolute(way) * 0x1p-51 + Pair::all(1.01 * least<T>));
}

/// `kept_in` for lanes.
template <typename T>
void store_within(Pair point, Pair lower, Pair upper, Vec2<T>& stored) {
  lowest(highest(if_above(absolute(point), Pair::all(least<T> * (1 + 0x1p-20)), point), lower), upper).store(stored);
}

/// Finds where rays from one origin meet one wall. A point is kept in the wall's box, so it lies exactly on a wall
/// along an axis.
template <typename T>
class Impacts {
 public:
  Impacts(Real2 origin, const Segment<T>& wall)
      : wall_(wall),
        origin_(Pair::of(origin)),
        start_(Pair::of(wall.a)),
        end_(Pair::of(wall.b)),
        across_(swapped(end_ - start_)),
        area_terms_((start_ - origin_) * across_) {}

  /// The wall's cross products with a ray's direction and with the way to its start, as `accurate_cross` gives them.
  Pair slant_and_area(const ExactRay& ray) const {
    const Pair slant_terms = direction_of(ray) * across_;
    const Pair first_terms = firsts(slant_terms, area_terms_);
    const Pair crosses = first_terms - seconds(slant_terms, area_terms_);
    if (above(absolute(crosses), absolute(first_terms) * accuracy<T>) != 3) [[unlikely]] {
      return Pair::of(careful_crosses(ray, wall_));
    }
    return crosses;
  }

  double taxicab_length() const { return taxicab(across_); }

  /// For a ray from the origin that meets the wall.
  Impact<T> of(const ExactRay& ray) const {
    const Pair direction = direction_of(ray);
    const Pair crosses = slant_and_area(ray);
    const Pair slant = firsts(crosses, crosses);
    const Pair t = seconds(crosses, crosses) / slant;
    const Pair zero = Pair::all(0);
    const Pair runs = absolute(across_);
    const Pair breadth = lowest(runs, swapped(runs));  // Zero for a wall along an axis, whose box does all the work.

    // Stop short by the error in t. Then lean each coordinate that is not exact toward the near side.
    const Pair whole_way = direction * t;
    const Pair way =
        whole_way * (Pair::all(1) - if_above(breadth, zero, Pair::all(error_of_t(direction * across_, crosses))));
    const Pair place = origin_ + way;
    const Pair lean = flipped(rounding_margin<T>(place, way), facing(slant));
    Pair point = place + if_above(lowest(absolute(direction), breadth), zero, lean);

    // A round number may be exactly on a slanting wall.
    const Pair estimate = origin_ + whole_way;
    bool is_on_wall = above(breadth, zero) == 0;
    if (above(absolute(as_floats(estimate) - estimate), zero) == 0 && is_on_line(estimate.real(), wall_)) [[unlikely]] {
      point = estimate;
      is_on_wall = true;
    }
    Impact<T> impact{{0, 0}, t.first(), slant.first(), is_on_wall};
    store_within(point, lowest(start_, end_), highest(start_, end_), impact.point);
    return impact;
  }

  /// The unit normal that faces a ray, and the ray's distance to its impact.
  void describe(const ExactRay& ray, const Impact<T>& impact, Vec2<T>& normal, T& distance) const {
    const Pair direction = direction_of(ray);
    const Pair lengths = root(sums(across_ * across_, direction * direction));
    (facing(Pair::all(impact.slant)) / firsts(lengths, lengths)).store(normal);
    distance = static_cast<T>(impact.t * lengths.second());
  }

 private:
  static Pair direction_of(const ExactRay& ray) { return Pair::of(ray.tip) - Pair::of(ray.tail); }

  /// The normal toward the ray, as long as the wall.
  Pair facing(Pair slant) const { return flipped(flipped(across_, Pair::of(-1, 1)), slant); }

  SIGHTLINE_DETAIL_COLD static Real2 careful_crosses(ExactRay ray, const Segment<T>& wall) {
    return {accurate_cross<T>(ray.tail, ray.tip, wall.a, wall.b),
            accurate_cross<T>(ray.origin, wall.a, wall.a, wall.b)};
  }

  SIGHTLINE_DETAIL_NOINLINE static bool is_on_line(Real2 point, const Segment<T>& wall) {
    return Real2(flushed(rounded<float>(point))) == point && orient(wall.a, wall.b, point) == 0;
  }

  /// As a share of itself. A cross product is out by at most four roundings of its terms, and `accurate_cross` caps
  /// that.
  double error_of_t([[maybe_unused]] Pair slant_terms, [[maybe_unused]] Pair crosses) const {
    if constexpr (is_float<T>) return 0x1p-28;
    const Pair ratios = sums(absolute(slant_terms), absolute(area_terms_)) / absolute(crosses);
    return unfused(lesser((ratios.first() + ratios.second() + 1) * 0x1p-51, 0x1p-42));
  }

  const Segment<T>& wall_;
  Pair origin_;
  Pair start_;
  Pair end_;
  Pair across_;  ///< The wall's run in y, and in x.
  Pair area_terms_;
};

template <typename T>
Impact<T> impact_on(const ExactRay& ray, const Segment<T>& wall) {
  return Impacts<T>(ray.origin, wall).of(ray);
}

/// The same, but a ray through an end of the wall gets just that point.
template <typename T>
Impact<T> careful_impact_on(const ExactRay& ray, const Segment<T>& wall) {
  Impact<T> impact = impact_on(ray, wall);
  if (ray.side(wall.a) == 0) impact.point = wall.a;
  if (ray.side(wall.b) == 0) impact.point = wall.b;
  impact.is_on_wall = impact.is_on_wall || wall_ends_at(wall, impact.point);
  return impact;
}

/// The next coordinate that can be stored, on the side that the sign of `way` gives. For zero, it is `value` itself.
template <typename T>
T next_toward(T value, double way) {
  if (way == 0) return value;
  if (value == 0) return static_cast<T>(std::copysign(least<T>, way));
  auto bits = magnitude_bits(value);
  bits = (value < 0) == (way < 0) ? bits + 1 : bits - 1;
  T size = 0;
  std::memcpy(&size, &bits, sizeof size);
  return flushed(value < 0 ? -size : size);
}

/// The point one step in front of an impact that is on its wall.
template <typename T>
Vec2<T> stepped_off(const Segment<T>& wall, const Impact<T>& impact) {
  const Real2 along = impact.slant > 0 ? Real2(wall.b) - wall.a : Real2(wall.a) - wall.b;
  return {next_toward(impact.point.x, -along.y), next_toward(impact.point.y, along.x)};
}

}  // namespace sightline::detail
