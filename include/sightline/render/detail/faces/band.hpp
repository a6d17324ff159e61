#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/scene/detail/wall.hpp>
#include <sightline/visibility/polygon.hpp>

#include <array>
#include <span>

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

/// A seen stretch of a solid's outline, and the strip behind it.
///
///            o viewer
///       to +<---------+ from       A place is (distance along, depth).
///         /  inward |  \     Each end follows its mitre.
///        +          v   +
template <typename T>
struct Band {
  Real2 from;
  Real2 to;
  Edge edge;
  Index first_ramp = 0;  ///< With none, it is fully lit.
  Index ramp_count = 0;

  const Wall<T>* wall = nullptr;  ///< Null for one of the `TileBands`, until it is needed.
  Index first_nearby = 0;         ///< The solid walls about it.
  Index nearby_count = 0;
  Real2 along{};  ///< Of unit length, as `inward` is.
  Real2 inward{};
  double length = 0;
  std::array<Real2, 2> mitres{};  ///< Where each end goes for each unit of depth.
  bool is_mitred_to_next = false;

  /// Sets what is known before its wall is found.
  void start(Real2 own_from, Real2 own_to, const Edge& own_edge, Index own_first_ramp, Index own_ramp_count) {
    from = own_from;
    to = own_to;
    edge = own_edge;
    first_ramp = own_first_ramp;
    ramp_count = own_ramp_count;
    wall = nullptr;
    is_mitred_to_next = false;
  }

  /// Gives it a unit direction, and square ends.
  void turn_along(Real2 direction) {
    along = direction;
    inward = left_of(along) * -1;
    mitres = {inward, inward};
    length = dot(to - from, along);
  }

  /// Whether its mitres leave it a quadrilateral.
  bool keeps_shape(double depth) const { return length + unfused((lean(1) - lean(0)) * depth) >= 0; }

  Real2 place_of(Real2 point) const { return {dot(point - from, along), dot(point - from, inward)}; }
  /// How far along an end moves for each unit of depth.
  double lean(std::size_t end) const { return dot(mitres[end], along); }
};

/// A convex part of a band.
struct Patch {
  std::array<Real2, 6> corners;
  Index count = 0;
  Index band = 0;

  /// Makes it the whole of a band.
  template <typename T>
  void fill(const Band<T>& whole, Index name, double depth) {
    corners[0] = whole.from;
    corners[1] = whole.from + whole.mitres[0] * depth;
    corners[2] = whole.to + whole.mitres[1] * depth;
    corners[3] = whole.to;
    count = 4;
    band = name;
  }

  std::span<const Real2> outline() const { return {corners.data(), count}; }
  HalfPlane side(Index i) const { return {corners[i], corners[i + 1 < count ? i + 1 : 0] - corners[i]}; }
};

/// The sharpest corner of a room that gets its whole mitre is about 14 degrees.
inline constexpr double longest_lean = 8;

/// Mitres two bands if the second starts where the first ends.
template <typename T>
void mitre(Band<T>& first, Band<T>& second, double depth, double slack) {
  if (taxicab(first.to - second.from) > slack) return;
  const double cosine = dot(first.along, second.along);
  const double sine = cross(first.along, second.along);
  const bool is_sharp = std::abs(sine) >= longest_lean * (1 + cosine);
  // At a solid's corner, each gives up a triangle to the other. If one is too short for that, they overlap for now.
  if (sine < 0 &&
      (is_sharp || depth * greater(-sine, -sine / (1 + cosine)) > lesser(first.length, second.length) + slack))
    return;
  const Real2 shared = is_sharp ? Real2() : (first.inward + second.inward) / (1 + cosine);
  first.mitres[1] = is_sharp ? first.inward + first.along * longest_lean : shared;
  second.mitres[0] = is_sharp ? second.inward - second.along * longest_lean : shared;
  first.is_mitred_to_next = true;
}

}  // namespace sightline::detail
