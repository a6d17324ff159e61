#pragma once

#include "choice.hpp"
#include "foundry_canvas.hpp"
#include "json.hpp"
#include "level.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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
inline sl::Distances distances_of(const Json& wall, int sight, const Grid& grid) {
  const Json* threshold = sight > normal ? wall.find_in({"threshold", "sight"}) : nullptr;
  if (threshold == nullptr || threshold->number() == 0) return {};
  const double pixels = std::min(threshold->positive_number() * grid.pixels_per_unit(), sl::limits::coordinate);
  return sight == proximity ? sl::Distances{.least = pixels} : sl::Distances{.most = pixels};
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
  return {end(range == current ? "bottom" : "wallheightbottom", R"("-Infinity")", sl::Heights{}.bottom),
          end(range == current ? "top" : "wallheighttop", R"("Infinity")", sl::Heights{}.top)};
}

inline Role role_of(const Json& wall, bool has_distances) {
  const int door = wall.code_of("door", {0, 1, 2});
  if (door == 0) return has_distances ? Role::proximity : Role::wall;
  const bool is_open = wall.code_of("ds", {0, 1, 2}) == 1;
  return is_open ? Role::open_door : door == 1 ? Role::door : Role::secret_door;
}

inline Outline read_wall(const Json& wall, const Grid& grid, bool has_heights) {
  const Json& ends = wall.at("c");
  const std::vector<Json>& c = ends.items();
  if (c.size() != 4) ends.fail("a wall's 'c' needs 4 numbers, and this has " + std::to_string(c.size()));
  Point a{c[0].number(), c[1].number()};
  Point b{c[2].number(), c[3].number()};
  // Direction 2 blocks the side that a one-way wall from a to b does, and direction 1 the other.
  const int direction = wall.code_of("dir", {0, 1, 2});
  if (direction == 1) std::swap(a, b);
  const int sight = sight_of(wall);
  const sl::Distances distances = distances_of(wall, sight, grid);
  const Role role = role_of(wall, distances != sl::Distances{});
  const sl::Heights heights = has_heights ? heights_of(wall) : sl::Heights{};
  // No height is between these, so the Wall Height module lets all sight pass.
  const bool is_upside_down = heights.bottom > heights.top;
  return {.shape = sl::Shape::polyline,
          .points = {a, b},
          .role = role,
          .blocks_sight = sight != none && role != Role::open_door && !is_upside_down,
          .terrain = sight == limited,
          .one_way = direction != 0,
          .heights = is_upside_down ? sl::Heights{} : heights,
          .blocks_at = distances};
}

/// The id of the storey to open. Nothing before version 14, which has none.
inline std::optional<std::string> choose_storey(const Json& scene, std::optional<std::string> wanted, Level& level) {
  std::vector<Named> storeys;
  for (const Json& storey : scene.items_of("levels"))
    storeys.push_back({storey.string_of("_id"), storey.string_of("name")});
  if (storeys.empty() && !wanted) return std::nullopt;
  if (wanted) return storeys[choose(storeys, wanted, "level")].id;

  const std::string initial = scene.string_of("initiallevel");
  const auto found = std::find_if(storeys.begin(), storeys.end(), [&](const Named& own) { return own.id == initial; });
  const Named& first = found == storeys.end() ? storeys[0] : *found;
  if (storeys.size() > 1)
    level.notices.push_back("this is level " + list_of({first}) + ": --level takes " + list_of(storeys));
  return first.id;
}

/// A wall or a light that lists no storey is on all.
inline bool is_on(const Json& document, const std::optional<std::string>& storey) {
  const std::vector<Json>& own = document.items_of("levels");
  return !storey || own.empty() ||
         std::any_of(own.begin(), own.end(), [&](const Json& id) { return id.string() == *storey; });
}

inline void read_walls(const Json& scene, const std::optional<std::string>& storey, Level& level) {
  const Grid grid(scene);
  const Json* advanced = scene.find_in({"flags", "wall-height", "advancedvision"});
  std::size_t attenuated = 0;
  for (const Json& wall : scene.items_of("walls")) {
    if (!is_on(wall, storey)) continue;
    const Outline& outline =
        level.outlines.emplace_back(read_wall(wall, grid, advanced == nullptr || advanced->boolean()));
    const Json* fades = outline.blocks_at != sl::Distances{} ? wall.find_in({"threshold", "attenuation"}) : nullptr;
    if (outline.blocks_sight && fades != nullptr && fades->boolean()) ++attenuated;
  }
  if (attenuated > 0) level.notices.push_back("attenuation is not applied to " + counted(attenuated, "proximity wall"));
}

}  // namespace levels::foundry
