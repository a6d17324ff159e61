#pragma once

#include "generate.hpp"

#include <cstdint>
#include <vector>

// Levels with heights, in metres.

namespace levels {

inline constexpr double village_plot = 20;
inline constexpr double crate_top = 1;

/// A house of 9 by 6 with a door on one side, a window on each of the others, and a flat roof.
inline void add_house(Level& level, Point middle, double angle) {
  const Point east = polar(1, angle);
  const auto at = [&](Point local) { return middle + east * local.x + Point{-east.y, east.x} * local.y; };
  const std::vector<Point> corners = rectangle<double>({-4.5, -3}, {4.5, 3});
  Outline roof{.heights = {3, 3.4}};
  for (std::size_t i = 0; i < 4; ++i) {
    const Point from = corners[i];
    const Point to = corners[(i + 1) % 4];
    const Point left = at(from + (to - from) * 0.38);
    const Point right = at(from + (to - from) * 0.62);
    const auto add = [&](Point a, Point b, sl::Heights heights) {
      level.outlines.push_back({.shape = sl::Shape::polyline, .points = {a, b}, .heights = heights});
    };
    add(at(from), left, {0, 3});
    add(right, at(to), {0, 3});
    add(left, right, {2.3, 3});
    if (i > 0) add(left, right, {0, 0.9});
    roof.points.push_back(at(from));
  }
  level.outlines.push_back(roof);
}

/// Square plots, each with a house, a tree, a fence and crates. There is a viewpoint for a lamp on each.
inline Level village(int columns, int rows, std::uint64_t seed) {
  Random random(seed);
  Level level{.bounds = {{0, 0}, Point{columns, rows} * village_plot}};
  for (int plot = 0; plot < columns * rows; ++plot) {
    const Point corner = Point(sl::Cell{plot % columns, plot / columns}) * village_plot;
    const auto spot = [&](double x, double y) { return corner + Point{x, y} + random.point_in(Box{{-1, -1}, {1, 1}}); };
    add_house(level, spot(8, 7), random.real(-0.3, 0.3));
    const Point tree = spot(17, 4);
    level.outlines.push_back({.points = regular_polygon(tree, 0.3, 6), .heights = {0, 3.5}});
    level.outlines.push_back({.points = regular_polygon(tree, 1.8, 12), .heights = {3.5, 5.5}});
    level.outlines.push_back(
        {.shape = sl::Shape::polyline, .points = {spot(2, 14), spot(3, 18), spot(9, 18)}, .heights = {0, 1.2}});
    for (const Point place : {spot(7, 14.5), spot(14, 17), spot(17, 11)})
      level.outlines.push_back({.points = regular_polygon(place, 0.8, 4, random.angle()), .heights = {0, crate_top}});
    level.viewpoints.push_back(corner + Point{12, 13.5});
  }
  return level;
}

/// Round bushes of low terrain, strewn over a field of 100 by 100.
inline Level hedged_field(int bushes, std::uint64_t seed) {
  Random random(seed);
  Level level{.bounds = {{0, 0}, {100, 100}}};
  for (int i = 0; i < bushes; ++i) {
    level.outlines.push_back({.points = regular_polygon(random.point_in(level.bounds), random.real(1, 3), 32),
                              .terrain = true,
                              .heights = {0, 1}});
    level.viewpoints.push_back(random.point_in(level.bounds));
  }
  return level;
}

}  // namespace levels
