#pragma once

#include "json.hpp"
#include "level.hpp"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

// Foundry VTT scenes. Coordinates are pixels of the padded canvas, with y down.

namespace levels::foundry {

/// The codes of `sight`, from version 9.
enum Sight : int { none = 0, limited = 10, normal = 20, proximity = 30, distance = 40 };

/// Up to version 0.8, the field is `sense` and has other codes.
inline int sight_of(const Json& wall) {
  if (wall.find("sight") != nullptr) return wall.code_of("sight", {normal, none, limited, proximity, distance});
  const int sense = wall.code_of("sense", {1, 0, 2});
  return sense == 0 ? none : sense == 1 ? normal : limited;
}

/// Without a distance, a proximity wall is an ordinary one.
inline bool has_threshold(const Json& wall) {
  const Json* threshold = wall.find("threshold");
  return threshold != nullptr && threshold->find("sight") != nullptr;
}

/// From the flags of the Wall Height module, under its new names or else its old ones.
inline sl::Heights heights_of(const Json& wall) {
  const Json* flags = wall.find("flags");
  if (flags == nullptr) return {};
  const Json* current = flags->find("wall-height");
  const Json* range = current != nullptr ? current : flags->find("wallheight");
  if (range == nullptr) return {};

  const auto end = [&](std::string_view name, std::string_view infinity, double unbounded) {
    const Json* height = range->find(name);
    return height == nullptr || height->source == R"("")" || height->source == infinity ? unbounded : height->number();
  };
  const sl::Heights heights{
      end(range == current ? "bottom" : "wallheightbottom", R"("-Infinity")", sl::Heights{}.bottom),
      end(range == current ? "top" : "wallheighttop", R"("Infinity")", sl::Heights{}.top)};
  if (heights.bottom > heights.top) range->fail("the wall's bottom is above its top");
  return heights;
}

inline Role role_of(const Json& wall, int sight) {
  const int door = wall.code_of("door", {0, 1, 2});
  if (door == 0) return sight > normal && has_threshold(wall) ? Role::proximity : Role::wall;
  const bool is_open = wall.code_of("ds", {0, 1, 2}) == 1;
  return is_open ? Role::open_door : door == 1 ? Role::door : Role::secret_door;
}

inline Outline read_wall(const Json& wall) {
  const Json& ends = wall.at("c");
  const std::vector<Json>& c = ends.items();
  if (c.size() != 4) ends.fail("a wall's 'c' needs 4 numbers, and this has " + std::to_string(c.size()));
  Point a{c[0].number(), c[1].number()};
  Point b{c[2].number(), c[3].number()};
  // Direction 2 blocks the side that a one-way wall from a to b does, and direction 1 the other.
  const int direction = wall.code_of("dir", {0, 1, 2});
  if (direction == 1) std::swap(a, b);
  const int sight = sight_of(wall);
  const Role role = role_of(wall, sight);
  return {.shape = sl::Shape::polyline,
          .points = {a, b},
          .role = role,
          .blocks_sight = sight != none && role != Role::open_door,
          .terrain = sight == limited,
          .one_way = direction != 0,
          .heights = heights_of(wall)};
}

/// The picture, and its padding in whole squares of the grid. Nothing if the scene has no size.
inline std::optional<Box> canvas_of(const Json& scene, Level& level) {
  if (scene.find("width") == nullptr || scene.find("height") == nullptr) return std::nullopt;
  const Point size{scene.at("width").positive_number(), scene.at("height").positive_number()};
  const Json* padding = scene.find("padding");
  const double share = padding != nullptr ? padding->number() : 0.25;
  if (share < 0 || share > 1) padding->fail_expecting("a number from 0 to 1");

  const Json* grid = scene.find("grid");
  const bool is_new = grid != nullptr && grid->type == Json::Type::object;
  const Json* square = is_new ? grid->find("size") : grid;
  const double side = square != nullptr ? square->positive_number() : 100;
  const Json* type = is_new ? grid->find("type") : scene.find("gridtype");
  if (share > 0 && type != nullptr && type->number() > 1)
    level.notices.emplace_back(
        "the hex grid is padded as a square one is, so the map's edge may differ from Foundry's");
  const auto margin = [&](double length) { return std::ceil(share * length * (1 / side)) * side; };
  return Box{{0, 0}, size + 2.0 * Point{margin(size.x), margin(size.y)}};
}

inline void read_walls(const Json& scene, Level& level) {
  std::size_t thresholds = 0;
  for (const Json& wall : scene.items_of("walls")) {
    const Outline& outline = level.outlines.emplace_back(read_wall(wall));
    if (outline.blocks_sight && sight_of(wall) > normal && has_threshold(wall)) ++thresholds;
  }
  if (thresholds > 0)
    level.notices.push_back(counted(thresholds, "proximity wall") + " will block sight from any distance");
}

}  // namespace levels::foundry
