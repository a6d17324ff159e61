#pragma once

#include <sightline/geometry/detail/real2.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace sightline::detail {

/// On a ring that crosses itself, some walls have the solid on their other side. Lit faces check for that on rings of
/// up to so many walls.
inline constexpr std::size_t longest_doubted_ring = 12;

template <typename T>
bool is_clockwise(std::span<const Vec2<T>> ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += cross(Real2(ring[i - 1]) - ring[0], Real2(ring[i]) - ring[0]);
  return area < 0;
}

/// Whether a ring is too long to doubt, or turns one way at every corner and goes round once.
template <typename T>
bool is_long_or_convex(std::span<const Vec2<T>> ring) {
  std::array<Real2, longest_doubted_ring> edges{};
  std::size_t count = 0;
  Real2 from = ring.back();
  for (const Real2 to : ring) {
    if (to == from) continue;
    if (count == edges.size()) return true;
    edges[count++] = to - std::exchange(from, to);
  }
  int turns = 0;
  int reversals = 0;
  for (std::size_t i = 0, before = count - 1; i < count; before = i++) {
    turns += sign(cross(edges[before], edges[i]));
    reversals += int{(edges[before].x < 0) != (edges[i].x < 0)};
  }
  return static_cast<std::size_t>(turns < 0 ? -turns : turns) == count && reversals == 2;
}

}  // namespace sightline::detail
