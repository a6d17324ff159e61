#pragma once

#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/geometry/shapes.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// A seen stretch of a wall, and the strip behind it. All its points are measured from the lamp.
///
///                o lamp
///       to +<---------+ from       A place is a distance along from `from`, and a depth.
///         /  inward |  \           Each end has a mitre, which is square unless another band meets it there.
///        +          v   +
struct alignas(Pair) Band {
  Real2 from;
  Real2 to;
  Real2 along;  ///< Of unit length.
  double length = 0;
  double tolerance = 0;  ///< Points as close as this are one. It is far above the error in any of them.
  std::array<double, 2>
      leans{};  ///< How far along the mitre at its start, and at its end, goes for each unit of depth.
  /// The same for its sides. It grows to meet a mitre that leans outward, and starts square where one leans in.
  std::array<double, 2> sides{};
  Index previous = none;
  Index next = none;     ///< The band that starts at its end.
  Index first_ramp = 0;  ///< Its coverage. With no ramp, it is fully lit.
  Index ramp_count = 0;

  // What is left of it once it has been ended at the far side.
  Index first_patch = 0;
  Index patch_count = 0;
  std::array<Index, 2> mitre_patches{};  ///< So many of the first, and of the last, are in a mitre.
  std::array<bool, 2> are_ends_solid{true, true};
  bool is_whole = false;  ///< Nothing ended it, so it is its own outline, and has no patches.

  /// For a wall from a to b that has the lamp on its left, and two points of it.
  void start(Pair a, Pair b, Pair first, Pair last) {
    leans = sides = {0, 0};
    previous = next = none;
    ramp_count = patch_count = 0;
    mitre_patches = {0, 0};
    are_ends_solid = {true, true};
    const Pair way = (b - a) / root((b - a) * (b - a) + swapped((b - a) * (b - a)));
    first.store(from);
    last.store(to);
    way.store(along);
    const Pair measures = sums((last - first) * way,
                               (absolute(first) + absolute(last)) * 0x1p-32 + (absolute(a) + absolute(b)) * 0x1p-40);
    length = measures.first();
    tolerance = measures.second();
  }

  bool is_a_point() const { return length <= 4 * tolerance; }
  bool is_lit() const { return is_whole || patch_count > 0; }

  /// The error in a depth. A wall that is no further from the face lies on it.
  double error() const { return tolerance / 1024; }

  /// A sliver or a crack that is no wider than this would be lost in rounding to `T`, near the origin at least.
  template <typename T>
  double thinnest() const {
    return is_float<T> ? unfused(4096 * tolerance) : tolerance;
  }

  bool leads_to(const Band& other) const {
    return taxicab(Pair::of(to) - Pair::of(other.from)) <= 8 * (tolerance + other.tolerance);
  }

  Real2 inward() const { return {along.y, -along.x}; }
  Real2 place_of(Real2 point) const { return {dot(point - from, along), cross(point - from, along)}; }

  /// The same for two points at once, each as its x and its y.
  std::array<Pair, 2> places_of(Pair x, Pair y) const {
    x = x - Pair::all(from.x);
    y = y - Pair::all(from.y);
    return {x * along.x + y * along.y, x * along.y - y * along.x};
  }

  /// How far either of two places gets within its face and its back, and within its two sides.
  std::array<Pair, 2> reach_within(Pair x, Pair y, double depth) const {
    const auto either = [](Pair p, Pair q) { return highest(firsts(p, q), seconds(p, q)); };
    return {either(y, Pair::all(depth) - y), either(x - y * sides[0], Pair::all(length) - x + y * sides[1])};
  }

  Real2 way_of(double lean) const { return inward() + along * lean; }

  /// The far corner at its start or its end, if nothing ends it early.
  Pair tip(std::size_t end, double depth) const {
    const Pair ahead = Pair::of(along) * depth;
    return Pair::of(end == 0 ? from : to) + flipped(swapped(ahead), Pair::of(1, -1)) + ahead * sides[end];
  }

  /// Counter-clockwise.
  std::array<Real2, 4> outline(double depth) const {
    std::array<Real2, 4> corners{from, {}, {}, to};
    tip(0, depth).store(corners[1]);
    tip(1, depth).store(corners[2]);
    return corners;
  }

  /// Whether its mitres are still apart at the full depth.
  bool has_back(double depth) const { return length + unfused((leans[1] - leans[0]) * depth) > tolerance; }

  bool holds_between_mitres(Real2 point, double depth) const {
    const auto [x, y] = place_of(point);
    return lesser(lesser(y, depth - y), lesser(x - unfused(leans[0] * y), length + unfused(leans[1] * y) - x)) >=
           -tolerance;
  }

  /// The band's own side of a mitre.
  HalfPlane within_mitre(std::size_t end) const {
    return end == 0 ? HalfPlane{from, way_of(leans[0])} : HalfPlane{to, way_of(leans[1]) * -1};
  }
};

/// The mitre of a room's corner gets no longer than this, which it is at about 14 degrees.
inline constexpr double longest_lean = 8;

/// Leans the ends of two bands that meet, so that they halve their corner.
inline void mitre(Band& first, Band& second) {
  const double sine = cross(first.along, second.along);
  const double cosine = dot(first.along, second.along);
  // The two sides of one wall make no corner.
  if (cosine < 0 && std::abs(sine) < 0x1p-20) return;
  // The tangent of half the turn, in the form that loses no digits.
  const double lean = lesser(cosine >= 0 ? sine / (1 + cosine) : (1 - cosine) / sine, longest_lean);
  first.leans[1] = lean;
  second.leans[0] = -lean;
  first.sides[1] = greater(lean, 0.0);
  second.sides[0] = -first.sides[1];
}

/// A convex part of a band that is solid ground. It has the face in front, and three more sides.
struct Patch {
  std::array<Real2, 4> corners;  ///< Counter-clockwise. Neighbours may be one point.
  std::array<HalfPlane, 3> sides;

  static Patch whole(const Band& band, double depth) {
    const std::array<Real2, 4> corners = band.outline(depth);
    return {corners,
            {{{band.from, band.way_of(band.sides[0])},
              {corners[1], band.along},
              {band.to, band.way_of(band.sides[1]) * -1}}}};
  }
};

}  // namespace sightline::detail
