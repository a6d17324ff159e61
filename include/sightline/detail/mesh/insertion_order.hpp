#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/compiler.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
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

/// Orders points for a Delaunay triangulation, and drops repeats: in random rounds, each eight times the last, and
/// along a Z curve within a round (Amenta, Choi and Rote, 2003). The rounds keep flips few, the curve walks short.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void sort_for_insertion(std::vector<Vec2<T>>& points) {
  struct Keyed {
    std::uint64_t key;
    Vec2<T> point;
  };
  Aabb<T> box{points[0], points[0]};
  for (const Vec2<T>& point : points) box = joined(box, point);
  const double scale = (0x1p30 - 1) / taxicab(Real2(box.upper) - box.lower);

  std::vector<Keyed> keyed(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Real2 place = (Real2(points[i]) - box.lower) * scale;
    const std::uint64_t curve = spread_bits(static_cast<Index>(place.x)) | spread_bits(static_cast<Index>(place.y))
                                                                               << 1;
    std::uint64_t hash = curve * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    const auto round = static_cast<std::uint64_t>(15 - std::countl_zero(hash | 1U << 20) / 3);
    keyed[i] = {round << 60 | curve, points[i]};
  }
  std::sort(keyed.begin(), keyed.end(), [](const Keyed& a, const Keyed& b) {
    return a.key != b.key ? a.key < b.key : comes_before(a.point, b.point);
  });

  points.clear();
  for (const Keyed& item : keyed) {
    if (points.empty() || points.back() != item.point) points.push_back(item.point);
  }
}

}  // namespace sightline::detail
