#pragma once

#include <sightline/scene/scene.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Levels for the examples, tests and benchmarks: generated, or read from files.
namespace levels {

namespace sl = sightline;
using Point = sl::Vec2<double>;
using Box = sl::Aabb<double>;

/// What an outline stands for on its map. It changes the picture, and not what is seen.
enum class Role : std::uint8_t { wall, door, secret_door, open_door, object, proximity, closed_gap };

struct Outline {
  sl::Shape shape = sl::Shape::polygon;
  std::vector<Point> points{};
  Role role = Role::wall;
  bool blocks_sight = true;  ///< If not, as with a window or an open door, it is left out of a scene.
  bool terrain = false;      ///< This and the rest are as in `sl::BodyOptions`.
  bool one_way = false;
  sl::Heights heights{};
  sl::Distances blocks_at{};

  bool has_heights() const { return heights != sl::Heights{}; }
};

struct Level {
  Box bounds{};
  std::vector<Outline> outlines{};
  sl::Grid<double> grid{};             ///< Of the tiles, if there are any.
  std::vector<std::uint32_t> tiles{};  ///< Layers, row after row.
  std::vector<Point> viewpoints{};     ///< On the floor.
  bool y_is_down = false;
  std::vector<std::string> notices{};  ///< What its file holds and the level does not honour.
  std::optional<Box> picture{};        ///< From inside this, sight ends at its edge.

  std::size_t tile_index(sl::Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(grid.columns) + static_cast<std::size_t>(cell.x);
  }
};

/// A box stretched to hold some outlines.
inline Box stretched(Box box, const std::vector<Outline>& outlines) {
  for (const Outline& outline : outlines) {
    for (const Point& point : outline.points) {
      box = {{std::min(box.lower.x, point.x), std::min(box.lower.y, point.y)},
             {std::max(box.upper.x, point.x), std::max(box.upper.y, point.y)}};
    }
  }
  return box;
}

/// The box of one outline or more, with a margin.
inline Box bounds_round(const std::vector<Outline>& outlines) {
  const Box box = stretched({outlines[0].points[0], outlines[0].points[0]}, outlines);
  const double margin = std::max(box.upper.x - box.lower.x, box.upper.y - box.lower.y) / 50;
  return {box.lower - margin, box.upper + margin};
}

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

/// Every wall of the outlines that block sight, whatever its kind.
template <typename T>
std::vector<sl::Segment<T>> segments_of(const Level& level) {
  std::vector<sl::Segment<T>> segments;
  for (const Outline& outline : level.outlines) {
    if (!outline.blocks_sight) continue;
    const auto points = converted<T>(outline.points);
    for (std::size_t i = outline.shape == sl::Shape::polyline ? 1 : 0; i < points.size(); ++i) {
      const sl::Segment<T> segment{points[(i == 0 ? points.size() : i) - 1], points[i]};
      if (segment.a != segment.b) segments.push_back(segment);
    }
  }
  return segments;
}

/// Adds a level to a scene, and returns the last body or the first refusal. An outline's kind adds to `options`.
template <typename T>
sl::Result<sl::BodyId> add_level(sl::Scene<T>& scene, const Level& level, const sl::BodyOptions& options = {}) {
  sl::Result<sl::BodyId> last = sl::BodyId{};
  for (const Outline& outline : level.outlines) {
    if (!outline.blocks_sight) continue;
    sl::BodyOptions own = options;
    own.terrain = options.terrain || outline.terrain;
    own.one_way = options.one_way || outline.one_way;
    if (outline.has_heights()) own.heights = outline.heights;
    if (outline.blocks_at != sl::Distances{}) own.blocks_at = outline.blocks_at;
    const auto points = converted<T>(outline.points);
    switch (outline.shape) {
      case sl::Shape::polyline: last = scene.add_polyline(points, own); break;
      case sl::Shape::polygon: last = scene.add_polygon(points, own); break;
      case sl::Shape::room: last = scene.add_room(points, own); break;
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
