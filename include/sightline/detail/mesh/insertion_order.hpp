#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/compiler.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Puts a zero above each of the low 32 bits.
constexpr std::uint64_t spread_bits(std::uint64_t bits) {
  bits = (bits | bits << 16) & 0x0000ffff0000ffffU;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
  bits = (bits | bits << 2) & 0x3333333333333333U;
  return (bits | bits << 1) & 0x5555555555555555U;
}

/// Gives points in a box their places along a Z curve, in 60 bits.
template <typename T>
class ZCurve {
 public:
  explicit ZCurve(const Aabb<T>& box)
      : lower_(box.lower), scale_((0x1p30 - 1) / taxicab(Real2(box.upper) - box.lower)) {}

  std::uint64_t operator()(Real2 point) const {
    const Real2 place = (point - lower_) * scale_;
    return spread_bits(static_cast<Index>(greater(place.x, 0.0))) |
           spread_bits(static_cast<Index>(greater(place.y, 0.0))) << 1;
  }

 private:
  Real2 lower_;
  double scale_;
};

/// An item's place in an order, and the item.
using Ranked = std::pair<std::uint64_t, Index>;

SIGHTLINE_DETAIL_NOINLINE inline void sort_ranked(std::vector<Ranked>& items) { std::sort(items.begin(), items.end()); }

/// Orders points for a Delaunay triangulation: in random rounds, each eight times the last, and
/// along a Z curve within a round (Amenta, Choi and Rote, 2003). The rounds keep flips few, the curve walks short.
template <typename T>
std::vector<Ranked> insertion_order(const std::vector<Vec2<T>>& points, const ZCurve<T>& curve) {
  std::vector<Ranked> order(points.size());
  for (Index i = 0; i < points.size(); ++i) {
    const std::uint64_t place = curve(points[i]);
    std::uint64_t hash = place * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    const auto round = static_cast<std::uint64_t>(15 - std::countl_zero(hash | 1U << 20) / 3);
    order[i] = {round << 60 | place, i};
  }
  sort_ranked(order);
  return order;
}

}  // namespace sightline::detail
