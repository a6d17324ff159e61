#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/geometry/detail/pair.hpp>
#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/detail/trigonometry.hpp>

namespace sightline::detail {

/// The wedge behind a corner in which part of a round light is hidden.
///
///       light                        . ` place  1: all of the light is seen
///        ( o ) - - - - - corner .` - - - place  0: half, along the hard shadow's edge
///                          #      ` .
///                          # wall     `  place -1: none
struct Penumbra {
  Real2 corner;         ///< From the light's centre, as all points are.
  Real2 direction;      ///< Of unit length.
  double distance = 0;  ///< From the light's centre.
  double spread = 0;    ///< The sine of half the wedge's angle.
  double lit_side = 1;  ///< 1 if the light passes on the left of the corner, -1 if on the right.

  /// Less than 0.02 of the light gets past this place.
  static constexpr double faintest = 0.9;

  /// Whether a wall that leads away from a corner would lie in its wedge.
  static bool holds_way(Real2 corner, Real2 way, double radius) {
    return dot(corner, way) > 0 && squared(cross(corner, way)) < squared(faintest * radius) * squared(way);
  }

  /// A light that overlaps the corner would spread over a half turn, which no wedge holds.
  static Penumbra behind(Real2 corner, int lit_side, double radius) {
    const double distance = length(corner);
    return {corner, corner / distance, distance, lesser(radius / distance, 0.9), static_cast<double>(lit_side)};
  }

  /// The unit vector from the corner to a place across the wedge.
  Real2 toward(double place) const {
    const double sine = place * spread;
    return turned(direction, {square_root(1 - squared(sine)), lit_side * sine});
  }

  /// From -1 to 1. All that is not behind the corner is fully lit.
  double place_of(Real2 way) const {
    if (dot(way, direction) <= 0) return 1;
    return clamped(lit_side * cross(direction, way) / (length(way) * spread), -1.0, 1.0);
  }

  /// For two points, the share of the light that is on the lit side of the line from there through the corner. The
  /// smaller part of a disc grows as its height to the power 3/2, times a factor that a parabola fits to 0.0001.
  Pair shares_seen(Real2 p, Real2 q) const {
    const Pair x = Pair::of(p.x, q.x) - Pair::all(corner.x);
    const Pair y = Pair::of(p.y, q.y) - Pair::all(corner.y);
    const Pair aside = (y * direction.x - x * direction.y) * lit_side;
    const Pair one = Pair::all(1);
    const Pair half = Pair::all(0.5);
    const Pair place = lowest(absolute(aside) / (root(x * x + y * y) * spread + Pair::all(1e-200)), one);
    const Pair smaller = (one - place) * root(one - place) * (half + place * (Pair::all(0.1118) - place * 0.0116));
    return one - if_above(x * direction.x + y * direction.y, Pair::all(0), half - flipped(half - smaller, aside));
  }
};

/// A corner that hides part of the light from part of a sheet.
struct Occluder {
  Penumbra penumbra;
  double low = -1;  ///< The places across the wedge at which it is this corner that hides the most.
  double high = 1;
  Index at_corner = none;    ///< An edge of the mesh that starts at the corner.
  Index in_wedge = none;     ///< An edge of a cell in the wedge.
  double shadow_length = 0;  ///< Of the hard shadow's edge, or the wall that stands for it.
  double fin_length = 0;     ///< How far its fin reaches.
  bool is_fine = false;      ///< Its light adds up with another's in open ground, where errors would show.
};

}  // namespace sightline::detail
