// The only unit that reads nlohmann-json, which is slow to compile.

#include "read_tabletop.hpp"

#include "parse_json.hpp"
#include "read_foundry.hpp"
#include "read_uvtt.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace levels {
namespace {

/// All that the readers ask of the outermost object. Pictures, tokens and the rest are checked, and not kept.
// clang-format off
constexpr auto tabletop_members = std::to_array<std::string_view>({
    "_id", "name", "walls", "lights", "levels", "initiallevel", "flags",
    "width", "height", "padding", "shiftx", "shifty", "background", "grid", "gridtype", "griddistance",
    "resolution", "line_of_sight", "objects_line_of_sight", "portals",
    "type", "tilewidth"});
// clang-format on

constexpr std::size_t most_documents = 100'000;

bool has(const Json& file, std::string_view name) {
  return file.type == Json::Type::object && file.find(name) != nullptr;
}

void refuse_other_formats(const Json& file) {
  if (has(file, "walls")) return;
  if (has(file, "tilewidth")) file.fail(tiled_advice);
  for (const std::string_view type : {"featurecollection", "feature", "geometrycollection", "polygon", "multipolygon",
                                      "linestring", "multilinestring", "point", "multipoint"}) {
    if (has(file, "type") && is_word(file.at("type").text, type))
      file.fail("this is GeoJSON: turn it into WKT with ogr2ogr -f CSV -lco GEOMETRY=AS_WKT map.csv FILE");
  }
}

/// The text from one scene of a compendium on. A line takes the place of any earlier one with its `_id`, or deletes it.
std::string_view find_scene(const Scanner& text, const Choice& choice) {
  constexpr auto members = std::to_array<std::string_view>({"_id", "name", "$$deleted"});
  std::map<std::string, std::pair<std::string, std::string_view>> live;
  std::size_t count = 0;
  for (std::string_view rest = text.rest(); !rest.empty();) {
    const std::string_view start = rest;
    const Json document = JsonParser::parse(text, rest, members);
    if (++count > most_documents) document.fail("the compendium is past the limit of 100,000 lines");
    if (has(document, "$$deleted")) {
      live.erase(document.string_of("_id"));
    } else if (document.find("_id") != nullptr) {
      live[document.string_of("_id")] = {document.string_of("name"), start};
    }
  }
  if (live.empty()) text.fail("this file has several JSON values, but no scene with an '_id', as a compendium would");
  std::vector<Named> scenes;
  scenes.reserve(live.size());
  for (const auto& [id, scene] : live) scenes.push_back({id, scene.first});
  std::sort(scenes.begin(), scenes.end(),
            [](const Named& a, const Named& b) { return std::tie(a.name, a.id) < std::tie(b.name, b.id); });
  return live[scenes[choose(scenes, choice.scene, "scene")].id].second;
}

Json read_document(const Scanner& text, const Choice& choice) {
  std::string_view rest = text.rest();
  Json first = JsonParser::parse(text, rest, tabletop_members);
  refuse_other_formats(first);
  if (!rest.empty()) return JsonParser::parse(text, rest = find_scene(text, choice), tabletop_members);
  if (choice.scene) choose({{first.string_of("_id"), first.string_of("name")}}, choice.scene, "scene");
  return first;
}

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

Level read_tabletop(const Scanner& text, const Choice& choice) {
  const Json file = read_document(text, choice);
  Level level{.y_is_down = true};
  const auto storey =
      file.type == Json::Type::object ? foundry::choose_storey(file, choice.level, level) : std::nullopt;
  if (has(file, "line_of_sight") || has(file, "resolution")) {
    uvtt::read_walls(file, level);
    level.bounds = tabletop_bounds(file, uvtt::picture_of(file), level);
  } else if (has(file, "walls")) {
    foundry::read_walls(file, storey, level);
    level.bounds = tabletop_bounds(file, foundry::read_canvas(file, level), level);
  } else {
    file.fail("this JSON is neither a Foundry scene, with 'walls', nor Universal VTT, with 'line_of_sight'");
  }
  const std::vector<Json>& all = file.items_of("lights");
  const auto is_here = [&](const Json& light) { return !storey || foundry::is_on(light, storey); };
  if (const auto lights = std::count_if(all.begin(), all.end(), is_here); lights > 0)
    level.notices.push_back(counted(lights, "light") + " left out: sight does not depend on light here");
  return level;
}

}  // namespace levels
