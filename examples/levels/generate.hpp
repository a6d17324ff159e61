#pragma once

#include "level.hpp"
#include "random.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace levels {

inline constexpr std::size_t viewpoint_count = 2000;

inline Point polar(double radius, double angle) { return {radius * std::cos(angle), radius * std::sin(angle)}; }

template <typename T>
std::vector<sl::Vec2<T>> rectangle(sl::Vec2<T> lower, sl::Vec2<T> upper) {
  return {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
}

inline std::vector<Point> regular_polygon(Point center, double radius, int sides, double first_angle = 0) {
  std::vector<Point> points;
  points.reserve(static_cast<std::size_t>(sides));
  for (int i = 0; i < sides; ++i)
    points.push_back(center + polar(radius, first_angle + sl::full_turn<double> * i / sides));
  return points;
}

/// Thin walls between random points, which cross freely.
inline Level random_walls(int count, const Box& bounds, std::uint64_t seed) {
  Random random(seed);
  Level level{bounds};
  for (int i = 0; i < count; ++i)
    level.outlines.push_back({sl::Shape::polyline, {random.point_in(bounds), random.point_in(bounds)}});
  while (level.viewpoints.size() < viewpoint_count) level.viewpoints.push_back(random.point_in(bounds));
  return level;
}

/// A square room of plots 10 units wide, each holding the solid that `make(random, middle)` gives.
/// Solids stay within 4.9 units of their middles, and viewpoints are on the lines between plots.
template <typename Make>
Level plots(int count, std::uint64_t seed, const Make& make) {
  Random random(seed);
  const int side = std::max(2, static_cast<int>(std::lround(std::sqrt(count))));
  const double size = 10.0 * side;
  Level level{{{-1, -1}, {size + 1, size + 1}}, {{sl::Shape::room, rectangle<double>({0, 0}, {size, size})}}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      level.outlines.push_back({sl::Shape::polygon, make(random, Point{10 * x + 5, 10 * y + 5})});
  }
  while (level.viewpoints.size() < viewpoint_count) {
    const Point point{10.0 * random.whole(1, side - 1) + random.real(-0.05, 0.05), random.real(0.1, size - 0.1)};
    level.viewpoints.push_back(random.chance(0.5) ? point : Point{point.y, point.x});
  }
  return level;
}

/// An open field of square pillars, with about `walls` walls.
inline Level pillars(int walls, std::uint64_t seed) {
  return plots(walls / 4, seed, [](Random& random, Point middle) {
    const Point center = middle + random.point_in(Box{{-3.5, -3.5}, {3.5, 3.5}});
    return regular_polygon(center, 1, 4, random.angle());
  });
}

/// Large, jagged rocks with narrow ways between them, with about `walls` walls.
inline Level boulders(int walls, std::uint64_t seed) {
  constexpr int sides = 16;
  return plots(walls / sides, seed, [](Random& random, Point middle) {
    std::vector<Point> points = regular_polygon({0, 0}, 1, sides, random.angle());
    for (Point& point : points) point = middle + point * random.real(3.2, 4.9);
    return points;
  });
}

/// A square tile map of caves, grown by smoothing noise. Viewpoints are at cell centres.
inline Level tile_caves(int side, std::uint64_t seed) {
  Random random(seed);
  Level level{{{0, 0}, {side, side}}, {}, {{0, 0}, 1, side, side}};
  level.tiles.resize(level.tile_index({0, side}));
  for (std::uint32_t& tile : level.tiles) tile = random.chance(0.46) ? 1 : 0;
  for (int round = 0; round < 3; ++round) {
    const std::vector<std::uint32_t> before = level.tiles;
    for (int i = 0; i < side * side; ++i) {
      const sl::Cell cell{i % side, i / side};
      std::uint32_t solid = 0;
      for (int j = 0; j < 9; ++j) {
        const sl::Cell other = cell + sl::Cell{j % 3 - 1, j / 3 - 1};
        solid += level.grid.contains(other) ? before[level.tile_index(other)] : 1;
      }
      level.tiles[level.tile_index(cell)] = solid >= 5 ? 1 : 0;
    }
  }
  for (std::size_t tries = 0; tries < 20 * viewpoint_count && level.viewpoints.size() < viewpoint_count; ++tries) {
    const sl::Cell cell{random.whole(0, side - 1), random.whole(0, side - 1)};
    if (level.tiles[level.tile_index(cell)] == 0) level.viewpoints.push_back(Point(cell) + 0.5);
  }
  return level;
}

/// A small hall with columns, crates, side rooms and two screens that cross.
inline Level gallery() {
  Level level{{{-10, -10}, {610, 410}}};
  level.viewpoints = {{268, 186}};
  level.outlines = {
      {sl::Shape::room, {{0, 60},    {60, 0},    {400, 0},   {400, 70},  {410, 70},  {410, 0},   {600, 0},   {600, 150},
                         {470, 150}, {470, 160}, {600, 160}, {600, 340}, {540, 400}, {190, 400}, {190, 330}, {180, 330},
                         {180, 400}, {0, 400},   {0, 280},   {110, 280}, {110, 270}, {0, 270}}},
      {sl::Shape::polygon, {{90, 90}, {170, 90}, {170, 110}, {110, 110}, {110, 180}, {90, 180}}},
      {sl::Shape::polygon, regular_polygon({480, 260}, 30, 4, 0.4)},
      {sl::Shape::polygon, regular_polygon({505, 70}, 24, 3, 1)},
      {sl::Shape::polyline, {{250, 330}, {350, 290}}},
      {sl::Shape::polyline, {{280, 280}, {330, 355}}},
  };
  for (const Point center : {Point{220, 120}, Point{300, 100}, Point{370, 150}, Point{380, 225}, Point{195, 235}}) {
    level.outlines.push_back({sl::Shape::polygon, regular_polygon(center, 11, 24)});
  }
  return level;
}

}  // namespace levels
