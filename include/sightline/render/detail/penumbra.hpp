#pragma once

#include <sightline/geometry/detail/trigonometry.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// The wedge behind a corner in which part of a round light is hidden.
///
///       light                        . ` place  1: all of the light is seen
///        ( o ) - - - - - corner .` - - - place  0: half, along the hard shadow's edge
///                          #      ` .
///                          # wall     `  place -1: none
struct Penumbra {
  Real2 corner;
  Real2 direction;      ///< Of unit length, from the light's centre.
  double spread = 0;    ///< The sine of half the wedge's angle.
  double lit_side = 1;  ///< 1 if the light passes on the left of the corner, -1 if on the right.
  Real2 seen_from;      ///< The apex of the region that the corner was found in.
  Real2 lit_edge{};     ///< `toward(1)`, which is asked for often.

  /// A light that overlaps the corner would spread over a half turn, which no wedge holds.
  static Penumbra behind(Real2 corner, int lit_side, Real2 light, double radius, Real2 seen_from) {
    const double distance = length(corner - light);
    Penumbra penumbra{corner, (corner - light) / distance, lesser(radius / distance, 0.9),
                      static_cast<double>(lit_side), seen_from};
    penumbra.lit_edge = penumbra.toward(1);
    return penumbra;
  }

  /// The unit vector from the corner to a place across the wedge.
  Real2 toward(double place) const {
    const double sine = place * spread;
    return turned(direction, {std::sqrt(1 - squared(sine)), lit_side * sine});
  }

  /// Whether `way` is on the lit side of `other`.
  bool is_lighter(Real2 way, Real2 other) const { return lit_side * cross(other, way) > 0; }

  /// The share of a disc that is on one side of a chord, here the line from `point` through the corner.
  double share_seen(Real2 point) const {
    const Real2 way = point - corner;
    if (dot(way, direction) <= 0) return 1;
    const double place = lit_side * cross(direction, way) / (length(way) * spread);
    if (std::abs(place) >= 1) return place > 0 ? 1 : 0;
    const double half_chord = std::sqrt(1 - squared(place));
    return 0.5 + unfused((unfused(place * half_chord) + angle_of({half_chord, place})) * (2 / full_turn<double>));
  }
};

/// Cuts a triangle along lines into convex cells.
class TriangleCutter {
 public:
  void reset(const std::array<Real2, 3>& triangle) {
    points_.assign(triangle.begin(), triangle.end());
    ends_.assign(1, 3);
  }

  std::size_t count() const { return ends_.size(); }

  std::span<const Real2> operator[](std::size_t cell) const {
    const std::size_t begin = cell == 0 ? 0 : ends_[cell - 1];
    return {points_.data() + begin, ends_[cell] - begin};
  }

  /// Splits every cell by the line through `pivot`. Of the parts, `sides` keeps the left (1), the right (-1) or both.
  void cut(Real2 pivot, Real2 direction, std::span<const double> sides) {
    next_points_.clear();
    next_ends_.clear();
    for (std::size_t cell = 0; cell < count(); ++cell) {
      for (const double side : sides) keep_left((*this)[cell], pivot, direction * side);
    }
    // Copied and not swapped, so that each buffer keeps the size that it has grown to.
    points_ = next_points_;
    ends_ = next_ends_;
  }

 private:
  void keep_left(std::span<const Real2> cell, Real2 pivot, Real2 direction) {
    const std::size_t begin = next_points_.size();
    bool has_area = false;
    Real2 from = cell.back();
    for (const Real2 to : cell) {
      const double before = cross(direction, from - pivot);
      const double after = cross(direction, to - pivot);
      if (sign(before) * sign(after) < 0) next_points_.push_back(between(from, to, before / (before - after)));
      if (after >= 0) next_points_.push_back(to);
      has_area = has_area || after > 0;
      from = to;
    }
    has_area ? next_ends_.push_back(next_points_.size()) : next_points_.resize(begin);
  }

  std::vector<Real2> points_;
  std::vector<std::size_t> ends_;
  std::vector<Real2> next_points_;
  std::vector<std::size_t> next_ends_;
};

}  // namespace sightline::detail
