#pragma once

#include <sightline/scene/scene.hpp>

#include <cstdint>
#include <vector>

/// Levels for the examples, tests and benchmarks: generated, or read from files.
namespace levels {

namespace sl = sightline;
using Point = sl::Vec2<double>;
using Box = sl::Aabb<double>;

struct Outline {
  sl::Shape shape = sl::Shape::polygon;
  std::vector<Point> points{};
};

struct Level {
  Box bounds{};
  std::vector<Outline> outlines{};
  sl::Grid<double> grid{};             ///< Of the tiles, if there are any.
  std::vector<std::uint32_t> tiles{};  ///< Layers, row after row.
  std::vector<Point> viewpoints{};     ///< On the floor.

  std::size_t tile_index(sl::Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(grid.columns) + static_cast<std::size_t>(cell.x);
  }
};

template <typename T>
sl::Aabb<T> converted(const Box& box) {
  return {sl::Vec2<T>(box.lower), sl::Vec2<T>(box.upper)};
}

template <typename T>
sl::Grid<T> converted(const sl::Grid<double>& grid) {
  return {sl::Vec2<T>(grid.origin), static_cast<T>(grid.cell_size), grid.columns, grid.rows};
}

template <typename T>
std::vector<sl::Vec2<T>> converted(const std::vector<Point>& points) {
  std::vector<sl::Vec2<T>> result;
  result.reserve(points.size());
  for (const Point& point : points) result.emplace_back(point);
  return result;
}

/// Every wall of the outlines.
template <typename T>
std::vector<sl::Segment<T>> segments_of(const Level& level) {
  std::vector<sl::Segment<T>> segments;
  for (const Outline& outline : level.outlines) {
    const auto points = converted<T>(outline.points);
    for (std::size_t i = outline.shape == sl::Shape::polyline ? 1 : 0; i < points.size(); ++i) {
      const sl::Segment<T> segment{points[(i == 0 ? points.size() : i) - 1], points[i]};
      if (segment.a != segment.b) segments.push_back(segment);
    }
  }
  return segments;
}

/// Adds a level to a scene, and returns the last body or the first refusal.
template <typename T>
sl::Result<sl::BodyId> add_level(sl::Scene<T>& scene, const Level& level, const sl::BodyOptions& options = {}) {
  sl::Result<sl::BodyId> last = sl::BodyId{};
  for (const Outline& outline : level.outlines) {
    const auto points = converted<T>(outline.points);
    switch (outline.shape) {
      case sl::Shape::polyline: last = scene.add_polyline(points, options); break;
      case sl::Shape::polygon: last = scene.add_polygon(points, options); break;
      case sl::Shape::room: last = scene.add_room(points, options); break;
    }
    if (!last) return last;
  }
  return level.tiles.empty() ? last : scene.add_tiles(converted<T>(level.grid), level.tiles, options);
}

/// A scene of a valid level, optimized.
template <typename T>
sl::Scene<T> optimized_scene(const Level& level) {
  sl::Scene<T> scene(converted<T>(level.bounds));
  add_level(scene, level);
  scene.optimize();
  return scene;
}

}  // namespace levels
