#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/geometry/detail/lanes.hpp>

#include <bit>
#include <cstddef>
#include <limits>
#include <span>

namespace sightline::detail {

/// Rules out, four at a time, segments that surely miss a ray or meet it too late.
template <typename T>
class SegmentFilter {
 public:
  explicit SegmentFilter(const ExactRay& ray) : scale_(taxicab(ray.direction())) {
    const Vec2<T> origin = rounded<T>(ray.origin);
    const Vec2<T> direction = rounded<T>(ray.direction() / scale_);
    origin_x_ = L::all(origin.x);
    origin_y_ = L::all(origin.y);
    direction_x_ = L::all(direction.x);
    direction_y_ = L::all(direction.y);
  }

  void stop_at(double t) { reach_ = L::all(static_cast<T>(t * scale_ * 1.002)); }

  /// One bit for each of the four segments that needs the exact test.
  unsigned suspects(const Segment<T>* four) const {
    const auto ends = L::transposed(four);
    const L ax = ends[0] - origin_x_;
    const L ay = ends[1] - origin_y_;
    const L bx = ends[2] - origin_x_;
    const L by = ends[3] - origin_y_;

    // The direction's components sum to 1, so `size` bounds the square of a side, and the terms of the area. Each has
    // under six roundings of half an epsilon. The floor keeps their errors from underflowing.
    const L size = (ax * ax + ay * ay) + (bx * bx + by * by);
    const L error_bound = size * L::all(16 * std::numeric_limits<T>::epsilon()) + L::all(T(1e-30));
    const L side_a = direction_x_ * ay - direction_y_ * ax;
    const L side_b = direction_x_ * by - direction_y_ * bx;
    const L aside = side_a * side_b;

    // The segment's line is met at area / |slant|. If slant^2 is above the error bound, the slant is good to 1 in
    // 1,000.
    const L slant = side_b - side_a;
    const L area = flipped(ax * by - ay * bx, slant);
    const L behind_or_late = highest(L::all(0) - area, area - reach_ * absolute(slant));
    return above(highest(aside, lowest(behind_or_late, slant * slant)), error_bound) ^ 15U;
  }

 private:
  using L = Lanes<T>;

  double scale_;
  L origin_x_;
  L origin_y_;
  L direction_x_;
  L direction_y_;
  L reach_ = L::all(T(1e17));
};

/// The first of `walls` that the ray meets. Invalid segments are passed over.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Contact<T> closest_contact(const ExactRay& ray,
                                                                          std::span<const Segment<T>> walls) {
  SegmentFilter<T> filter(ray);
  Contact<T> best;
  const auto try_exactly = [&](const Segment<T>& given) {
    if (validate(given) != Status::ok) return;
    const Segment<T> wall = flushed(given);
    if (ray.shut_by(wall) == 0) return;
    const double t = ray.reach_of(wall);
    if (best.wall != nullptr) {
      const Segment<T> rival = flushed(*best.wall);
      if (compare<T>(ray, {&wall, t}, {&rival, best.t}) >= 0) return;
    }
    best = {&given, t};
    filter.stop_at(t);
  };

  std::size_t i = 0;
  for (; i + 4 <= walls.size(); i += 4) {
    for (unsigned bits = filter.suspects(&walls[i]); bits != 0; bits &= bits - 1) {
      try_exactly(walls[i + static_cast<std::size_t>(std::countr_zero(bits))]);
    }
  }
  for (; i < walls.size(); ++i) try_exactly(walls[i]);
  return best;
}

}  // namespace sightline::detail
