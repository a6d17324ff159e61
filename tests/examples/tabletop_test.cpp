#include "examples/error_in.hpp"
#include "support/testing.hpp"
#include "view_map/close_gaps.hpp"
#include "view_map/picture.hpp"

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace {

/// A Foundry scene 100 by 100, with no padding.
levels::Level foundry_scene(const std::string& walls) {
  return levels::parse_level(R"({"width": 100, "height": 100, "padding": 0, "walls": [)" + walls + "]}");
}

/// A wall down that scene, from top to bottom, with further fields.
std::string wall_at(int x, const std::string& fields) {
  return R"({"c": [)" + std::to_string(x) + ", 0, " + std::to_string(x) + ", 100], " + fields + "}";
}

double area_seen(const levels::Level& level, levels::Point from, std::optional<sl::Elevation> elevation = {}) {
  sl::VisibleRegion<double> seen;
  const sl::View<double> view{.origin = from, .filter = {.elevation = elevation}};
  REQUIRE(sl::VisibilityBuilder<double>().exact(levels::optimized_scene<double>(level), view, seen) == sl::Status::ok);
  return seen.area();
}

std::string picture_of(const levels::Level& level) {
  return view_map::Picture(level, sl::VisibilityPolygon<double>()).text();
}

/// A room from (2, 1) to (6, 4), split at x = 3 by a wall with a door, and an object.
std::string uvtt_room(const std::string& closed) {
  return R"({"format": 0.3, "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 4, "y": 3}},
"line_of_sight": [[{"x": 3, "y": 1}, {"x": 3, "y": 2}], [], [{"x": 3, "y": 3}, {"x": 3, "y": 3.5}, {"x": 3, "y": 4}]],
"objects_line_of_sight": [[{"x": 5, "y": 2}, {"x": 5.5, "y": 2}, {"x": 5.5, "y": 3}, {"x": 5, "y": 3}, {"x": 5, "y": 2.01}]],
"portals": [{"bounds": [{"x": 3, "y": 2}, {"x": 3, "y": 3}], "closed": )" +
         closed + R"(}], "image": "AA\/A="})";
}

}  // namespace

TEST_CASE("A Foundry wall blocks as its sight and door say, in old scenes and new", "[tabletop]") {
  // With such walls at x = 40 and x = 70, a viewer on the left stops at the first, the second or neither.
  const std::vector<std::pair<const char*, double>> kinds{{R"("move": 20)", 4000},
                                                          {R"("sight": 20, "light": 0)", 4000},
                                                          {R"("sight": 10)", 7000},
                                                          {R"("sight": 0, "light": 20)", 10000},
                                                          {R"("sight": 30)", 4000},
                                                          {R"("sense": 1)", 4000},
                                                          {R"("sense": 2)", 7000},
                                                          {R"("sense": 0)", 10000},
                                                          {R"("sense": 0, "sight": 20)", 4000},
                                                          {R"("door": 1, "ds": 0)", 4000},
                                                          {R"("door": 1, "ds": 1)", 10000},
                                                          {R"("door": 1, "ds": 2)", 4000},
                                                          {R"("door": 2, "ds": 0)", 4000},
                                                          {R"("door": 2, "ds": 1)", 10000},
                                                          {R"("door": 0, "ds": 1)", 4000},
                                                          {R"("door": 1, "sight": 0)", 10000},
                                                          {R"("door": 1, "sight": 10)", 7000}};
  for (const auto& [fields, area] : kinds) {
    INFO(fields);
    const levels::Level level = foundry_scene(wall_at(40, fields) + "," + wall_at(70, fields));
    CHECK(area_seen(level, {10, 50}) == about(area));
    CHECK(levels::segments_of<double>(level).size() == (area == 10000 ? 0 : 2));
    CHECK(level.notices.empty());
  }
}

TEST_CASE("A one-way Foundry wall blocks the side that its direction names", "[tabletop]") {
  // The wall runs down the screen, so its left is towards greater x.
  const levels::Level left = foundry_scene(wall_at(40, R"("dir": 1)"));
  CHECK(area_seen(left, {90, 50}) == about(6000));
  CHECK(area_seen(left, {10, 50}) == about(10000));
  const levels::Level right = foundry_scene(wall_at(40, R"("dir": 2)"));
  CHECK(area_seen(right, {90, 50}) == about(10000));
  CHECK(area_seen(right, {10, 50}) == about(4000));
  // The picture's tick starts in the wall's middle, and points to that side.
  CHECK(picture_of(left).find("M480.00 600.00l6.00 ") != std::string::npos);
  CHECK(picture_of(right).find("M480.00 600.00l-6.00 ") != std::string::npos);
}

TEST_CASE("Wall Height's flags give a wall its heights, under either name", "[tabletop]") {
  const auto with_flags = [](const std::string& flags) { return foundry_scene(wall_at(40, R"("flags": )" + flags)); };
  for (const char* flags :
       {R"({"wall-height": {"top": 10, "bottom": 5}})", R"({"wall-height": {"top": "10", "bottom": "5"}})",
        R"({"wallHeight": {"wallHeightTop": 10, "wallHeightBottom": 5}})",
        R"({"wall-height": {"top": 10, "bottom": 5}, "wallHeight": {"wallHeightTop": 99}})"}) {
    INFO(flags);
    for (const double eye : {4.0, 5.0, 10.0, 11.0})
      CHECK(area_seen(with_flags(flags), {10, 50}, {{eye, eye}}) == about(eye == 4 || eye == 11 ? 10000 : 4000));
  }
  for (const char* flags : {"null", "{}", R"({"wall-height": {"top": null, "bottom": ""}})",
                            R"({"wall-height": {"top": "Infinity", "bottom": "-Infinity"}})"}) {
    CHECK_FALSE(with_flags(flags).outlines[0].has_heights());
  }
  CHECK(with_flags(R"({"wall-height": {"top": 0}})").outlines[0].heights == sl::Heights{.top = 0});
}

TEST_CASE("A Foundry scene's bounds are its padded canvas, and hold every wall", "[tabletop]") {
  const auto level_of = [](const std::string& fields) {
    return levels::parse_level(R"({"width": 1000, "height": 500, )" + fields + "}");
  };
  // A tenth of 1000 takes two squares of 70, and a tenth of 500 one.
  CHECK(level_of(R"("padding": 0.1, "grid": 70, "walls": [])").bounds.upper == levels::Point{1280, 640});
  CHECK(level_of(R"("padding": 0.1, "grid": {"size": 70}, "walls": [])").bounds.upper == levels::Point{1280, 640});
  const levels::Level beyond = level_of(R"("padding": 0, "walls": [{"c": [-5, 1, 2, 600]}])");
  CHECK(beyond.bounds.lower == levels::Point{-5, 0});
  CHECK(beyond.bounds.upper == levels::Point{1000, 600});
  CHECK(levels::parse_level(R"({"walls": [{"c": [0, 0, 50, 0]}]})").bounds.upper == levels::Point{51, 1});
}

TEST_CASE("Only attenuated walls that have a distance and are shut get a notice", "[tabletop]") {
  const std::string near_by = R"("threshold": {"sight": 5, "attenuation": true}, "sight": )";
  const levels::Level level =
      foundry_scene(wall_at(10, near_by + "30") + "," + wall_at(20, near_by + R"(40, "door": 1)") + "," +
                    wall_at(30, near_by + R"(30, "door": 1, "ds": 1)") + "," + wall_at(40, near_by + "20") + "," +
                    wall_at(50, R"("threshold": {"sight": null, "light": 5}, "sight": 30)"));
  CHECK(level.notices == std::vector<std::string>{"attenuation is not applied to 2 proximity walls"});
}

TEST_CASE("A Universal VTT file gives its walls, portals and objects in its own squares", "[tabletop]") {
  const levels::Level shut = levels::parse_level(uvtt_room("true"));
  CHECK(shut.bounds.lower == levels::Point{2, 1});
  CHECK(shut.bounds.upper == levels::Point{6, 4});
  CHECK(area_seen(shut, {2, 2.5}) == about(3));
  // The object's outline is closed, though it ends short.
  CHECK(area_seen(shut, {5.25, 2.5}) == about(0.5));
  // Through the doorway a wedge widens from 1 to the room's 3 at the object, which hides a trapezoid from 1 to 4 / 3.
  CHECK(area_seen(levels::parse_level(uvtt_room("false")), {2, 2.5}) == about(3 + 4 + 3 - 7.0 / 6));
}

TEST_CASE("A tabletop file reads the same however it was saved", "[tabletop]") {
  const std::string clean = uvtt_room("false");
  const auto with = [&](char from, const std::string& to) {
    std::string text;
    for (const char c : clean) text += c == from ? to : std::string(1, c);
    return text;
  };
  const std::string expected = picture_of(levels::parse_level(clean));
  for (const std::string& text : {"\xEF\xBB\xBF\r\n\r\n" + with('\n', " \r\n\r\n") + "\r\n", with('\n', "\r"),
                                  with(' ', ""), with(' ', "\t"), with('{', "{\n  "), with('x', "X"), with('4', "4e0"),
                                  R"({"name": "Café, LINESTRING (0 0, 1 1).",)" + clean.substr(1)}) {
    INFO(text);
    CHECK(picture_of(levels::parse_level(text)) == expected);
  }
}

TEST_CASE("A damaged tabletop file gets its place and its cause", "[tabletop]") {
  const std::string neither =
      "1:1: this JSON is neither a Foundry scene, with 'walls', nor Universal VTT, with 'line_of_sight'";
  const std::vector<std::pair<std::string, std::string>> errors{
      {"{\"walls\": [\r\n{\"c\": [0, 0, 1, true]}]}", "2:17: expected a number, found 'true'"},
      {"\xEF\xBB\xBF{\"walls\": [7]}", "1:12: expected an object, found '7'"},
      {R"({"walls": {}})", "1:11: expected a list for 'walls', found an object"},
      {R"({"walls": [{}]})", "1:12: this object has no 'c'"},
      {R"({"walls": [{"c": [0, 0, 1]}]})", "1:18: a wall's 'c' needs 4 numbers, and this has 3"},
      {R"({"walls": [{"c": [0, 0, 1, 1e20]}]})", "1:28: the number is past the limit of 5e14"},
      {R"({"walls": [{"c": [0, 0, 1, 1e999]}]})", "1:32: broken JSON: the number is too large"},
      {R"({"walls": [{"c": [0, 0, 1, 1], "sight": 1}]})",
       "1:41: expected one of 20, 0, 10, 30, 40 for 'sight', found '1'"},
      {R"({"walls": [{"c": [0, 0, 1, 1], "sight": 30, "threshold": {"sight": -1}}]})",
       "1:68: expected a number above 0 for 'sight', found '-1'"},
      {"{}\n{}", "1:1: this file has several JSON values, but no scene with an '_id', as a compendium would"},
      {"{\"_id\": \"a\"}\r\n{\"_id\": ]}", "2:9: broken JSON: unexpected ']'; expected '[', '{', or a literal"},
      {R"({"type": "map", "tilewidth": 16, "width": 2})", std::string("1:1: ") + levels::tiled_advice},
      {R"(<?xml version="1.0"?><map width="2" tilewidth="16">)", std::string("1:1: ") + levels::tiled_advice},
      {R"({"type": "FeatureCollection", "features": []})",
       "1:1: this is GeoJSON: turn it into WKT with ogr2ogr -f CSV -lco GEOMETRY=AS_WKT map.csv FILE"},
      {R"({"walls": [], "width": 0, "height": 1})", "1:24: expected a number above 0 for 'width', found '0'"},
      {R"({"walls": [], "width": 5e14, "height": 1, "padding": 1})", "1:1: the map's size is past the limit of 1e15"},
      {R"({"walls": []})", "1:1: the file has no walls and no size"},
      {R"({"walls": [{"c": [1, 1, 1, 1]}]})", "1:1: the map has no area"},
      {R"({"walls": [],})", "1:14: broken JSON: unexpected '}'; expected string literal"},
      {R"({"walls": []} {})", "1:15: broken JSON: unexpected '{'; expected end of input"},
      {"{walls: []}", "1:2: broken JSON: invalid literal"},
      {"{\"name\": \"caf\xE9\"}", "1:15: broken JSON: invalid string: ill-formed UTF-8 byte (save the file as UTF-8)"},
      {R"({"line_of_sight": [], "image": "AAAA)", "1:37: the JSON is cut short"},
      {R"({"line_of_sight": [[{"x": 1}]]})", "1:21: this object has no 'y'"},
      {R"({"line_of_sight": [], "portals": [{"bounds": []}]})",
       "1:46: a portal's 'bounds' needs 2 points, and this has 0"},
      {R"({"tokens":)" + std::string(63, '[') + std::string(63, ']') + "}", neither},
      {R"({"tokens":)" + std::string(64, '['), "1:74: the JSON is nested past the limit of 64"},
      {"[1, 2]", neither}};
  for (const auto& [text, message] : errors) CHECK(error_in(text) == message);
}

TEST_CASE("Each kind of wall is drawn in a way of its own, and named in the legend", "[tabletop]") {
  const std::vector<std::pair<const char*, const char*>> kinds{
      {R"("door": 1)", ">door<"},
      {R"("door": 2)", ">secret door<"},
      {R"("door": 1, "ds": 1)", ">open door<"},
      {R"("sight": 10)", ">terrain<"},
      {R"("sight": 0)", ">see-through<"},
      {R"("sight": 30, "threshold": {"sight": 1})", ">proximity<"},
      {R"("dir": 1)", ">one-way"},
      {R"("flags": {"wall-height": {"top": 1}})", ">has heights<"}};
  std::set<std::string> maps{picture_of(foundry_scene(wall_at(40, R"("door": 0)")))};
  CHECK(maps.begin()->find("<text") == std::string::npos);
  for (const auto& [fields, name] : kinds) {
    const std::string svg = picture_of(foundry_scene(wall_at(40, fields)));
    for (const auto& other : kinds) CHECK((svg.find(other.second) != std::string::npos) == (other.second == name));
    maps.insert(svg.substr(0, svg.find("<circle")));
  }
  CHECK(maps.size() == kinds.size() + 1);
  CHECK(picture_of(levels::parse_level(uvtt_room("true"))).find(">object<") != std::string::npos);
}

TEST_CASE("A gap in a hedge is closed with terrain, and one in a wall with a wall", "[tabletop]") {
  levels::Level level = foundry_scene(R"({"c": [20, 0, 20, 49], "sight": 10}, {"c": [20, 51, 20, 100], "sight": 10},
                                         {"c": [60, 0, 60, 49]}, {"c": [60, 51, 60, 100]})");
  REQUIRE(view_map::close_gaps(level, 3, {}) == sl::Status::ok);
  CHECK(level.outlines.size() == 6);
  CHECK(area_seen(level, {10, 50}) == about(6000));
  CHECK(area_seen(level, {90, 50}) == about(4000));
  CHECK(picture_of(level).find(">closed gap<") != std::string::npos);
}
