// The only unit that reads nlohmann-json, which is slow to compile.

#include "read_tabletop.hpp"

#include "parse_json.hpp"
#include "read_foundry.hpp"
#include "read_uvtt.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace levels {
namespace {

/// All that the readers ask of the outermost object. Pictures, tokens and the rest are checked, and not kept.
constexpr std::array<std::string_view, 11> tabletop_members{"walls",
                                                            "width",
                                                            "height",
                                                            "padding",
                                                            "grid",
                                                            "gridtype",
                                                            "lights",
                                                            "resolution",
                                                            "line_of_sight",
                                                            "portals",
                                                            "objects_line_of_sight"};

/// The map's own sheet, and any walls that lie off it.
Box tabletop_bounds(const Json& file, const std::optional<Box>& sheet, const Level& level) {
  if (!sheet && level.outlines.empty()) file.fail("the file has no walls and no size");
  const Box bounds = sheet ? stretched(*sheet, level.outlines) : bounds_round(level.outlines);
  const Point size = bounds.upper - bounds.lower;
  if (std::min(size.x, size.y) < 1e-9) file.fail("the map has no area");
  if (!(bounds.upper.x <= sl::limits::coordinate && bounds.upper.y <= sl::limits::coordinate))
    file.fail("the map's size is past the limit of 1e15");
  return bounds;
}

}  // namespace

Level read_tabletop(const Scanner& text) {
  const Json file = JsonParser::parse(text, tabletop_members);
  const auto has = [&](std::string_view name) { return file.type == Json::Type::object && file.find(name) != nullptr; };
  Level level{.y_is_down = true};
  if (has("line_of_sight") || has("resolution")) {
    uvtt::read_walls(file, level);
    level.bounds = tabletop_bounds(file, uvtt::picture_of(file), level);
  } else if (has("walls")) {
    foundry::read_walls(file, level);
    level.bounds = tabletop_bounds(file, foundry::canvas_of(file, level), level);
  } else {
    file.fail("this JSON is neither a Foundry scene, with 'walls', nor Universal VTT, with 'line_of_sight'");
  }
  if (const std::size_t lights = file.items_of("lights").size(); lights > 0)
    level.notices.push_back(counted(lights, "light") + " left out: sight does not depend on light here");
  return level;
}

}  // namespace levels
