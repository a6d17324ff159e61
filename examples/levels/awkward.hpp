#pragma once

// Levels whose shapes are hard on a mesh or a tree. All are sheared, so that no wall runs along an axis by luck.

#include "generate.hpp"

#include <vector>

namespace levels {

inline Point sheared(double x, double y) { return {x, y + 0.375 * x}; }

/// Thin walls `make(0)` to `make(count - 1)`, all within `count` times 8 of the origin.
template <typename Make>
Level thin_walls(int count, Point viewpoint, const Make& make) {
  Level level{.bounds = {Point(-8.0 * count), Point(8.0 * count)}, .viewpoints = {viewpoint}};
  for (int i = 0; i < count; ++i) level.outlines.push_back({sl::Shape::polyline, make(i)});
  return level;
}

/// A row of dashes, seen from in front.
inline Level fence(int count) {
  return thin_walls(count, sheared(0.25, 0.5 * count),
                    [=](int i) { return std::vector{sheared(2 * i - count, 0), sheared(2 * i - count + 1, 0)}; });
}

/// Long walls on one line, each of which overlaps all the others.
inline Level overlapping_walls(int count) {
  return thin_walls(count, sheared(0, count), [=](int i) { return std::vector{sheared(i - count, 0), sheared(i, 0)}; });
}

/// The spokes of a wheel, seen from outside it.
inline Level spokes(int count) {
  return thin_walls(count, sheared(2 * count, 0.3 * count),
                    [=](int i) { return std::vector{Point(0), polar(count, sl::full_turn<double> * i / count)}; });
}

/// Long parallel walls whose boxes all overlap.
inline Level diagonals(int count) {
  return thin_walls(count, sheared(0.5 * count, -2 * count),
                    [=](int i) { return std::vector{sheared(i - count, -count), sheared(i + count, count)}; });
}

/// Long walls that touch a circle of radius 1.1 times `count`, seen from inside it.
inline Level tangents(int count) {
  return thin_walls(count, {1, 2}, [=](int i) {
    const Point touch = polar(1.1 * count, sl::full_turn<double> * i / count);
    const Point along{-touch.y, touch.x};
    return std::vector{touch - along, touch + along};
  });
}

/// `side` by `side` rooms 100 wide, as drawn by hand: each wall is drawn alone and runs `overshoot` past its junctions.
/// With an overshoot below zero, each corner leaks.
inline Level drawn_rooms(int side, double overshoot) {
  Level level{{Point(-100), sheared(100 * side + 100, 100 * side + 100)}};
  for (int line = 0; line <= side; ++line) {
    for (int room = 0; room < side; ++room) {
      const double from = 100 * room - overshoot;
      const double to = 100 * room + 100 + overshoot;
      level.outlines.push_back({sl::Shape::polyline, {sheared(100 * line, from), sheared(100 * line, to)}});
      level.outlines.push_back({sl::Shape::polyline, {sheared(from, 100 * line), sheared(to, 100 * line)}});
    }
  }
  Random random(1);
  while (level.viewpoints.size() < viewpoint_count) {
    const Point point = random.point_in(Box{Point(0), Point(100.0 * side)});
    level.viewpoints.push_back(sheared(point.x, point.y));
  }
  return level;
}

}  // namespace levels
