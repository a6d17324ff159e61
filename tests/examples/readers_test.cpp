#include "fuzz/map_input.hpp"
#include "fuzz/scene_input.hpp"
#include "support/testing.hpp"

#include <filesystem>
#include <locale>
#include <optional>
#include <string>

namespace {

std::string error_in(std::string_view text) {
  try {
    levels::parse_level(text);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace

TEST_CASE("WKT reads the same however it was saved", "[readers]") {
  for (const char* text :
       {"POLYGON ((0 0, 10 0, 10 10, 0 0), (5 1, 8 1, 8 2.5, 5 1))",
        "polygon((0 0,10 0,10 10,0 0),(5 1,8 1,8 2.5,5 1))\n\n",
        "\xEF\xBB\xBF\r\n Polygon\t(\r\n( 0 0 , 1E1 0 , +10 1e+1 ) ,\r\r(5. 1, 8 1, 8 25e-1) )",
        "MULTIPOLYGON ZM (EMPTY, ((0 0 7 7, 10 0 7 7, 10 10 7 7), (5 1 7 7, 8 1 7 7, 8 2.5 7 7)))"}) {
    const levels::Level level = levels::parse_level(text);
    REQUIRE(level.outlines.size() == 2);
    CHECK(level.outlines[0].shape == sl::Shape::room);
    CHECK(level.outlines[0].points == std::vector<levels::Point>{{0, 0}, {10, 0}, {10, 10}});
    CHECK(level.outlines[1].shape == sl::Shape::polygon);
    CHECK(level.outlines[1].points == std::vector<levels::Point>{{5, 1}, {8, 1}, {8, 2.5}});
  }
  const levels::Level lines =
      levels::parse_level("LINESTRING (0 0, 1 1, 0 0)\nMULTILINESTRING ((1 2, 3 4), (5 6, 7 8))");
  CHECK(levels::segments_of<double>(lines).size() == 4);
}

TEST_CASE("A number reads the same in a locale with decimal commas", "[readers]") {
  struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
  const std::optional<double> number = levels::parse_number("2.5");
  std::locale::global(before);
  CHECK(number == 2.5);
}

TEST_CASE("A grid reads the same however it was saved", "[readers]") {
  for (const char* text : {"type octile\nheight 2\nwidth 3\nmap\n@.T\nGSW\n",
                           "\xEF\xBB\xBFTYPE Octile\r\n\r\nWidth\t3 \r\nHEIGHT 2\r\nMap\r\n  @.t \r\n\r\ngsw"}) {
    const levels::Level level = levels::parse_level(text);
    CHECK(level.grid.columns == 3);
    CHECK(level.tiles == std::vector<std::uint32_t>{1, 0, 1, 0, 0, 1});
  }
}

TEST_CASE("A bad map gets its place and its cause", "[readers]") {
  const std::vector<std::pair<const char*, const char*>> errors{
      {"", "1:1: the file has no walls"},
      {"LINESTRING (0 0,\r\n 1 nan)", "2:4: expected a finite number, found 'nan'"},
      {"LINESTRING (0 0, 1 1", "1:21: expected ',' or ')', found the end of the file"},
      {"LINESTRING (0 0, 1 1e30)", "1:20: the coordinate is past the limit of 5e14"},
      {"POLYGON ((0 0, 1 1, 0 0))", "1:24: a ring needs three corners"},
      {"height 2 width 2 map\n..\n.x", "3:2: expected a cell, one of .GS@OTW, found 'x'"},
      {"height 2 width 2 map\n..\n...", "3:1: the row has 3 cells, but the width is 2"},
      {"height 2 width 2 map\n..\n", "3:1: expected row 2 of 2, found the end of the file"},
      {"height 1 width 2 map\n..\n..", "3:1: there are more rows than the height of 1"},
      {"height 60000 width 60000 map", "1:26: the grid is past the limit of 2^28 cells"}};
  for (const auto& [text, message] : errors) CHECK(error_in(text) == message);
}

TEST_CASE("The fuzzers' kept inputs replay without a fault", "[fuzz]") {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SIGHTLINE_FUZZ_INPUTS)) {
    if (!entry.is_regular_file()) continue;
    INFO(entry.path());
    CHECK(levels::parse_file(entry.path(), entry.path().parent_path().filename() == "map" ? fuzz::map_fault
                                                                                          : fuzz::scene_fault) == "");
    ++count;
  }
  CHECK(count > 3);
}
