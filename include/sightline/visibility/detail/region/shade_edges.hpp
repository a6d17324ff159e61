#pragma once

#include <sightline/visibility/detail/region/shade_sweep.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// A line with the light on its left, and a stretch of it.
struct Stretch {
  std::array<Real2, 2> line;  ///< If its points are one, the stretch keeps to one depth.
  std::array<Place, 2> ends;
  std::array<Index, 2> corners{none, none};
};

/// A list of edges for a sweep. It takes lines, and keeps them straight and within the frame.
class ShadeEdges {
 public:
  void start(const LightFrame& frame) {
    frame_ = frame;
    edges_.clear();
  }

  std::span<const ShadeEdge> items() const { return edges_.items(); }

  /// Adds the shadow that a stretch casts from `t`.
  void add(const Stretch& stretch, double t, std::int64_t weight, int lean, Index source) {
    Place from = stretch.ends[0];
    Place to = stretch.ends[1];
    to.key = frame_.keys_between(from.key, to.key)[1];
    std::array<Index, 2> corners = stretch.corners;
    const auto add_part = [&](Place end, Index corner) {
      const auto cast = [&](double depth) { return LightFrame::is_apex(depth) ? depth : frame_.cast(depth, t); };
      *edges_.extend(1) = {{from.key, end.key}, {cast(from.depth), cast(end.depth)}, weight, lean, source,
                           {corners[0], corner}};
    };
    if (!frame_.is_lamp()) return clip(from, to, corners) ? add_part(to, corners[1]) : void();
    for (double axis = static_cast<int>(from.key) + 1;; ++axis) {
      if (from.key >= last_key) from.key -= last_key, to.key -= last_key, axis = 1;
      if (to.key <= axis) return add_part(to, corners[1]);
      const auto& [a, b] = stretch.line;
      const Place bend{axis, a == b ? from.depth : frame_.depth_on_axis(a, b, axis)};
      add_part(bend, none);
      from = bend;
      corners[0] = none;
    }
  }

  /// The same for an edge that keeps to one depth.
  void add_level(const std::array<double, 2>& keys, double depth, std::int64_t weight, Index source) {
    add({{}, {{{keys[0], depth}, {keys[1], depth}}}}, frame_.t_of_ground(), weight, 0, source);
  }

  /// Adds a side of a ring, so that a whole ring adds `weight` to the count inside it if it runs counter-clockwise.
  /// It may be about a lamp, so each side adds the triangle that it makes with that.
  void add_rim(Real2 a, Real2 b, double t, std::int64_t weight, Index source) {
    const double side = frame_.side_of(a, b);
    if (side == 0) return;
    if (side < 0) std::swap(a, b), weight = -weight;
    const Stretch stretch{{a, b}, {frame_.place_of(a), frame_.place_of(b)}};
    add(stretch, t, -weight, 0, source);
    if (frame_.is_lamp()) add_level({stretch.ends[0].key, stretch.ends[1].key}, LightFrame::apex, weight, source);
  }

  /// Adds `weight` to the count in what another sweep has kept.
  void add(const Trapezoid& shadow, std::int64_t weight, int near_lean) {
    const auto& [keys, depths, sources] = shadow;
    *edges_.extend(1) = {keys, {depths[0][0], depths[1][0]}, weight, near_lean, sources[0]};
    *edges_.extend(1) = {keys, {depths[0][1], depths[1][1]}, -weight, lean::end, sources[1]};
  }

 private:
  /// Returns false if nothing is left.
  bool clip(Place& from, Place& to, std::array<Index, 2>& corners) const {
    const auto [first, last] = frame_.keys();
    if (to.key < first || from.key > last) return false;
    const auto at = [a = from, b = to](double key) {
      return Place{key, a.depth + unfused((b.depth - a.depth) * ((key - a.key) / (b.key - a.key)))};
    };
    if (from.key < first) from = at(first), corners[0] = none;
    if (to.key > last) to = at(last), corners[1] = none;
    return true;
  }

  LightFrame frame_;
  Scratch<ShadeEdge> edges_;
};

}  // namespace sightline::detail
