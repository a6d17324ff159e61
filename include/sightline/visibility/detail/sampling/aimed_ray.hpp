#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// One ray of a sampling builder, and then what it met.
template <typename T>
struct AimedRay {
  double key = 0;  ///< Its `angle_key`, with the seam last.
  Real2 tip;       ///< A direction, or the corner that it passes exactly through.
  Real2 unit;
  bool is_at_corner = false;
  bool is_dark = false;              ///< It goes straight into a solid, or out of the frame.
  const Segment<T>* wall = nullptr;  ///< Null if it ran out of range, or is dark.

  static AimedRay along(Real2 direction) {
    const Real2 scaled = safely_scaled(direction);
    return {key_of(scaled), scaled, detail::unit(scaled)};
  }

  /// For a direction that is of unit length already.
  static AimedRay along_unit(Real2 direction) {
    const Real2 way{flushed(direction.x), flushed(direction.y)};
    return {key_of(way), way, way};
  }

  static AimedRay at_corner(Real2 viewer, Real2 corner) {
    return {key_of(corner - viewer), corner, detail::unit(corner - viewer), true};
  }

  ExactRay exact_ray(Real2 viewer) const { return {viewer, is_at_corner ? viewer : Real2(), tip}; }

 private:
  static double key_of(Real2 direction) {
    return direction.y == 0 && direction.x < 0 ? last_key : angle_key(direction);
  }
};

/// Puts rays in order of key. It deals them into as many buckets, and so takes linear time unless they crowd together.
template <typename T>
class RaySorter {
 public:
  SIGHTLINE_DETAIL_NOINLINE void sort(std::vector<AimedRay<T>>& rays) {
    if (rays.empty()) return;
    const double scale = static_cast<double>(rays.size()) / last_key;
    const auto bucket_of = [scale](const AimedRay<T>& ray) {
      return static_cast<std::size_t>(static_cast<int>(ray.key * scale));
    };
    ends_.assign(rays.size() + 2, 0);
    for (const AimedRay<T>& ray : rays) ++ends_[bucket_of(ray) + 1];
    for (std::size_t i = 1; i < ends_.size(); ++i) ends_[i] += ends_[i - 1];
    dealt_.assign(rays.begin(), rays.end());
    for (const AimedRay<T>& ray : dealt_) rays[ends_[bucket_of(ray)]++] = ray;

    // Most buckets are tiny, and one pass of insertion sorts them all.
    for (std::size_t i = 0, start = 0; i < ends_.size(); start = ends_[i++]) {
      if (ends_[i] - start > 32) std::sort(rays.data() + start, rays.data() + ends_[i], precedes);
    }
    for (std::size_t i = 1; i < rays.size(); ++i) {
      if (rays[i - 1].key < rays[i].key) continue;
      const AimedRay<T> ray = rays[i];
      std::size_t place = i;
      for (; place > 0 && precedes(ray, rays[place - 1]); --place) rays[place] = rays[place - 1];
      rays[place] = ray;
    }
  }

 private:
  static constexpr auto precedes = [](const AimedRay<T>& a, const AimedRay<T>& b) {
    if (a.key != b.key) return a.key < b.key;
    return a.is_at_corner != b.is_at_corner ? a.is_at_corner : comes_before(a.tip, b.tip);
  };

  std::vector<AimedRay<T>> dealt_;
  std::vector<Index> ends_;
};

}  // namespace sightline::detail
