#pragma once

#include "support/near_ties_layouts.hpp"
#include "support/near_ties_reference.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace near_ties {

/// A layout with its reference, and as two scenes: as it was added, and optimized. A check may ask for one in place of
/// the bare layout.
template <typename T>
struct Trial : Layout<T> {
  Sight sight;
  std::array<sl::Scene<T>, 2> scenes;
  std::vector<sl::BodyId> bodies;  ///< One for each wall.

  Trial(const Layout<T>& layout)
      : Layout<T>(layout),
        sight(layout.walls, layout.viewer),
        scenes{sl::Scene<T>(layout.bounds), sl::Scene<T>(layout.bounds)} {
    for (const sl::Segment<T>& wall : layout.walls) {
      bodies.push_back(*scenes[0].add_segment(wall.a, wall.b));
      REQUIRE(bodies.back());
    }
    scenes[1] = scenes[0];
    scenes[1].optimize();
  }

  std::size_t wall_of(sl::BodyId body) const {
    return static_cast<std::size_t>(std::find(bodies.begin(), bodies.end(), body) - bodies.begin());
  }
};

/// One at each target, as nearly as `T` allows.
template <typename T>
std::vector<sl::Ray<T>> rays_of(const Layout<T>& layout) {
  std::vector<sl::Ray<T>> rays;
  for (const sl::Vec2<T> target : layout.targets) {
    const sl::Vec2<T> direction = stored<T>(Point(target) - Point(layout.viewer));
    if (direction != sl::Vec2<T>(0, 0)) rays.push_back({layout.viewer, direction});
  }
  return rays;
}

/// A scale at which the product of two `float` lengths is barely denormal. For `double` it is merely tiny.
template <typename T>
inline constexpr double underflow_scale = is_float<T> ? 0x1p-67 : 0x1p-90;

/// A scale at which a length of 1 is just too large to count as zero.
template <typename T>
inline constexpr double least_scale = is_float<T> ? 0x1p-99 : 0x1p-166;

template <typename T>
double any_scale(levels::Random& random) {
  switch (random.whole(0, 7)) {
    case 0: return std::ldexp(1.0, random.whole(20, 45));
    case 1: return std::ldexp(underflow_scale<T>, random.whole(-3, 2));
    case 2: return std::ldexp(least_scale<T>, random.whole(0, 8));
    default: return 1;
  }
}

/// Calls `check(layout)` for `count` layouts of all families, scales and shifts.
template <typename T, typename Check>
void for_each_layout(std::size_t count, const Check& check) {
  for (std::size_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    levels::Random random(seed);
    const double scale = any_scale<T>(random);
    // Far from the origin, a rounding step is large beside the distances within a layout.
    const double shift = scale == 1 && random.chance(0.2) ? std::ldexp(1.0, random.whole(6, digits<T> - 6)) : 0;
    Drawing<T> drawing(random, scale, toward(random.angle()) * shift);
    check(drawing.draw(families<T>[seed % families<T>.size()]));
  }
}

/// The same for one family at one scale, where a rare kind of tie is common.
template <typename T, typename Check>
void for_each_layout(std::size_t count, typename Drawing<T>::Family family, double scale, const Check& check) {
  levels::Random random(count);
  for (std::size_t round = 0; round < count; ++round) {
    CAPTURE(count, scale, round);
    check(Drawing<T>(random, scale, {0, 0}).draw(family));
  }
}

/// A scene from -16 to 16 both ways.
template <typename T>
sl::Scene<T> empty_scene() {
  return sl::Scene<T>({{-16, -16}, {16, 16}});
}

template <typename T>
sl::Vec2<T> point_within(levels::Random& random, T size) {
  return random.point_in<T>({{-size, -size}, {size, size}});
}

template <typename T>
std::ptrdiff_t count_edges(const sl::VisibilityPolygon<T>& polygon, sl::EdgeKind kind) {
  return std::count_if(polygon.edges().begin(), polygon.edges().end(), [&](sl::Edge e) { return e.kind == kind; });
}

}  // namespace near_ties
