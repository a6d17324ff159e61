#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/render/detail/faces/vicinity.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// Coverage that runs straight between two places along a band.
struct Ramp {
  double from;
  double to;
  double first;
  double last;

  double at(double place) const {
    return first + unfused((last - first) * clamped((place - from) / (to - from), 0.0, 1.0));
  }
};

/// A mitre that leans less than this stays within a band's slack of square.
template <typename T>
inline constexpr double least_lean = 2 * grain<T>;

/// The sharpest corner of a room that gets its whole mitre is about 14 degrees.
inline constexpr double longest_lean = 8;

/// How far the points of a band may be from their places.
template <typename T>
double slack_for(Pair from, Pair to, double depth) {
  return unfused(2 * grain<T> * (taxicab(absolute(from) + absolute(to)) + depth)) + least_coordinate;
}

/// A seen stretch of a solid's outline, and the strip behind it. It is of one wall, or of a few in a line.
///
///            o viewer
///       to +<---------+ from       A place is (distance along, depth).
///         /  inward |  \     Each end follows its mitre.
///        +          v   +
template <typename T>
struct alignas(Pair) Band {  // so that SSE2 can take its points straight from memory
  Real2 from;
  Real2 to;
  Index body = 0;
  Index wall_number = 0;
  int more_walls = 0;    ///< That it goes on over. It is negative if their numbers fall.
  Index first_ramp = 0;  ///< With none, it is fully lit.
  Index ramp_count = 0;
  Index hub_number = 0;  ///< How many bands before it share one of the `Hubs` with it.

  const Wall<T>* wall = nullptr;  ///< Null for one of the `TileBands`, until it is needed.
  Real2 along{};                  ///< Of unit length, as `inward` is.
  Real2 inward{};
  double length = 0;
  double slack = 0;
  std::array<Real2, 2> mitres{};  ///< Where each end goes for each unit of depth.
  std::array<double, 2> leans{};  ///< How far along that is.
  bool is_mitred_to_next = false;
  /// It needs no trimming: no intruder may end it, and it is not behind a one-way wall, which may have no solid there.
  bool is_clear = true;
  Vicinity vicinity{};
  Index last_intruder = none;  ///< Of the other solid walls that touch it.
  Index last_rival = none;     ///< Of the bands that may overlap it.
  Index first_patch = 0;       ///< If it is not clear.
  Index patch_count = 0;

  /// Gives it a unit direction, and square ends.
  void turn_along(Pair direction, Pair stretch) {
    const Pair right = flipped(swapped(direction), Pair::of(1, -1));
    const Pair terms = stretch * direction;
    direction.store(along);
    right.store(inward);
    right.store(mitres[0]);
    right.store(mitres[1]);
    leans = {0, 0};
    is_mitred_to_next = false;
    length = (terms + swapped(terms)).first();
  }

  void lean(std::size_t end, double by) {
    mitres[end] = inward + along * by;
    leans[end] = by;
  }

  /// The far corner at its start, or at its end.
  Pair tip(std::size_t end, double depth) const {
    return Pair::of(end == 0 ? from : to) + Pair::of(mitres[end]) * depth;
  }

  /// Whether its mitres leave it a quadrilateral.
  bool has_back(double depth) const { return length + unfused((leans[1] - leans[0]) * depth) > slack / 16; }

  /// The ends of a wall of its own ring, in the order that the ring runs along the band.
  std::array<Real2, 2> ends_of(const Wall<T>& other) const {
    const bool is_turned = dot(Real2(wall->b) - wall->a, along) < 0;
    return {is_turned ? other.b : other.a, is_turned ? other.a : other.b};
  }

  /// Whether it goes on over a wall.
  bool goes_over(const Wall<T>& other) const {
    const int steps = static_cast<int>(other.number() - wall_number);
    return other.body == body && steps != 0 && lesser(more_walls, 0) <= steps && steps <= greater(more_walls, 0);
  }

  /// Whether it is well to one side of a wall's line.
  bool is_beside(const Segment<T>& other, double depth) const {
    const std::array corners{from, to, tip(0, depth).real(), tip(1, depth).real()};
    const auto [is_right, is_left] = sides_of(corners, {other.a, Real2(other.b) - other.a}, -slack);
    return is_right || is_left;
  }

  Real2 place_of(Real2 point) const { return {dot(point - from, along), dot(point - from, inward)}; }
};

}  // namespace sightline::detail
