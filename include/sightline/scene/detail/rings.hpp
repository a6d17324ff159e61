#pragma once

#include <sightline/geometry/detail/real2.hpp>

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

/// Whether a ring is too long to doubt. A repeated corner makes no wall.
template <typename T>
bool is_long(std::span<const Vec2<T>> ring) {
  std::size_t walls = 0;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size() && walls <= longest_doubted_ring; before = i++)
    walls += std::size_t{ring[i] != ring[before]};
  return walls > longest_doubted_ring;
}

/// Whether a ring turns one way at every corner and goes round once.
template <typename T>
bool is_convex(std::span<const Vec2<T>> ring) {
  std::size_t corner = ring.size() - 1;
  while (corner > 0 && ring[corner - 1] == ring.back()) --corner;
  if (corner == 0) return false;
  Real2 from = ring.back();
  Real2 before = from - ring[corner - 1];
  int way = 0;
  int reversals = 0;
  for (const Real2 to : ring) {
    if (to == from) continue;
    const Real2 edge = to - std::exchange(from, to);
    const int turn = sign(cross(before, edge));
    if (turn == 0 || turn == -std::exchange(way, turn)) return false;
    reversals += int{(std::exchange(before, edge).x < 0) != (edge.x < 0)};
  }
  return reversals == 2;
}

}  // namespace sightline::detail
