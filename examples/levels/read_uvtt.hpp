#pragma once

#include "json.hpp"
#include "level.hpp"

#include <cmath>
#include <optional>
#include <utility>

// Universal VTT files. Coordinates are squares of the grid, with y down.

namespace levels::uvtt {

/// An object's outline that ends within this many squares of its start is meant as a loop.
inline constexpr double loop_slack = 0.1;

inline Point point_of(const Json& point) { return {point.at("x").number(), point.at("y").number()}; }

inline Outline line_of(const Json& points, Role role) {
  Outline line{.shape = sl::Shape::polyline, .role = role};
  for (const Json& point : points.items()) line.points.push_back(point_of(point));
  return line;
}

/// A line of fewer than two points holds no wall.
inline void add_line(Outline line, Level& level) {
  if (line.points.size() < 2) return;
  const Point first = line.points.front();
  const Point miss = line.points.back() - first;
  if (line.role == Role::object && line.points.size() > 2 && miss != Point{0, 0} &&
      std::hypot(miss.x, miss.y) <= loop_slack) {
    line.points.push_back(first);
  }
  level.outlines.push_back(std::move(line));
}

/// The format cannot tell a window from an open door, and sight passes both.
inline Outline portal_of(const Json& portal) {
  const Json* closed = portal.find("closed");
  const bool is_closed = closed == nullptr || closed->boolean();
  Outline door = line_of(portal.at("bounds"), is_closed ? Role::door : Role::open_door);
  if (door.points.size() != 2)
    portal.at("bounds").fail("a portal's 'bounds' needs 2 points, and this has " + std::to_string(door.points.size()));
  door.blocks_sight = is_closed;
  return door;
}

/// Where the picture lies among the walls. Nothing if the file does not say.
inline std::optional<Box> picture_of(const Json& file) {
  const Json* resolution = file.find("resolution");
  if (resolution == nullptr) return std::nullopt;
  const Json* origin = resolution->find("map_origin");
  const Point corner = origin != nullptr ? point_of(*origin) : Point{0, 0};
  const Json& size = resolution->at("map_size");
  return Box{corner, corner + Point{size.at("x").positive_number(), size.at("y").positive_number()}};
}

inline void read_walls(const Json& file, Level& level) {
  for (const Json& line : file.items_of("line_of_sight")) add_line(line_of(line, Role::wall), level);
  for (const Json& line : file.items_of("objects_line_of_sight")) add_line(line_of(line, Role::object), level);
  for (const Json& portal : file.items_of("portals")) level.outlines.push_back(portal_of(portal));
}

}  // namespace levels::uvtt
