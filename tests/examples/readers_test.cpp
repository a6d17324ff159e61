#include "examples/error_in.hpp"
#include "fuzz/map_input.hpp"
#include "fuzz/scene_input.hpp"
#include "support/testing.hpp"

#include <filesystem>
#include <locale>
#include <optional>
#include <string>

namespace {

/// A triangular room with a triangular solid in it, and nothing else.
void check_is_the_sample(const std::string& text) {
  INFO(text);
  const levels::Level level = levels::parse_level(text);
  REQUIRE(level.outlines.size() == 2);
  CHECK(level.outlines[0].shape == sl::Shape::room);
  CHECK(level.outlines[0].points == std::vector<levels::Point>{{0, 0}, {10, 0}, {10, 10}});
  CHECK(level.outlines[1].shape == sl::Shape::polygon);
  CHECK(level.outlines[1].points == std::vector<levels::Point>{{5, 1}, {8, 1}, {8, 2.5}});
  CHECK(level.bounds.lower == levels::Point{-0.2, -0.2});
}

/// The rings of the sample, with `extra` after each point.
std::string sample_rings(const std::string& extra = "") {
  std::string rings;
  for (const char c : std::string_view("((0 0#,10 0#,10 10#,0 0#),(5 1#,8 1#,8 2.5#,5 1#))"))
    rings += c == '#' ? extra : std::string(1, c);
  return rings;
}

std::string in_collections(std::string geometry, int depth) {
  for (int i = 0; i < depth; ++i) geometry.insert(0, "GEOMETRYCOLLECTION(").push_back(')');
  return geometry;
}

}  // namespace

TEST_CASE("WKT reads the same however it was saved", "[readers]") {
  for (const char* text :
       {"POLYGON ((0 0, 10 0, 10 10, 0 0), (5 1, 8 1, 8 2.5, 5 1))",
        "polygon((0 0,10 0,10 10,0 0),(5 1,8 1,8 2.5,5 1))\n\n",
        "\xEF\xBB\xBF\r\n Polygon\t(\r\n( 0 0 , 1E1 0 , +10 1e+1 ) ,\r\r(5. 1, 8 1, 8 25e-1) )",
        "MULTIPOLYGON ZM (EMPTY, ((0 0 7 7, 10 0 7 7, 10 10 7 7), (5 1 7 7, 8 1 7 7, 8 2.5 7 7)))"}) {
    check_is_the_sample(text);
  }
  const levels::Level lines =
      levels::parse_level("LINESTRING (0 0, 1 1, 0 0)\nMULTILINESTRING ((1 2, 3 4), (5 6, 7 8))");
  CHECK(levels::segments_of<double>(lines).size() == 4);
}

TEST_CASE("Z and M values are dropped, however they are tagged and spelled", "[readers]") {
  for (const char* value : {" 7", " NaN", " -nan", " inf", " -Infinity", " -1.79769313486232e+308"}) {
    for (const char* tag : {"POLYGON", "POLYGONZ", "POLYGONM", "PolygonZ ", "Polygon M "})
      check_is_the_sample(tag + sample_rings(value));
    for (const char* tag : {"POLYGON", "PolygonZM ", "POLYGON ZM "})
      check_is_the_sample(tag + sample_rings(std::string(" 3") + value));
  }
}

TEST_CASE("Collections give their walls, and their points are skipped", "[readers]") {
  const std::string sample = "POLYGON" + sample_rings();
  for (const std::string points :
       {"POINT(-9 99)", "POINT EMPTY", "Point (nan nan)", "POINTM(1 2 3)", "MULTIPOINT(-9 2,3 4)", "MULTIPOINT EMPTY",
        "MULTIPOINT Z ((1 2 3), EMPTY, (3 4 5))", "GEOMETRYCOLLECTION EMPTY"}) {
    check_is_the_sample(std::string("GEOMETRYCOLLECTION (").append(points).append(", ").append(sample).append(")"));
    check_is_the_sample(std::string(points).append("\n").append(sample));
  }
  check_is_the_sample("SRID=25832;GEOMETRYCOLLECTIONM(MULTIPOLYGONM(" + sample_rings(" 1") + "))");
  check_is_the_sample("srid = 3857 ; " + sample + "\nSRID=3857;POINT(1 1)");
  check_is_the_sample(in_collections(sample, 32));
  CHECK(error_in(in_collections(sample, 33)) == "1:609: collections are nested past the limit of 32");

  const levels::Level others = levels::parse_level("LINEARRING (0 0, 4 0, 0 4, 0 0) TRIANGLE((0 0,9 0,0 9,0 0))");
  REQUIRE(others.outlines.size() == 2);
  CHECK(others.outlines[0].shape == sl::Shape::polyline);
  CHECK(others.outlines[1].shape == sl::Shape::room);
  CHECK(levels::segments_of<double>(others).size() == 6);
}

TEST_CASE("A table gives the WKT of its geometry column", "[readers]") {
  // In each layout, @ stands for the geometry and ~ for the delimiter.
  for (const std::string_view layout : {
           "WKT~id\n\"@\"~\"1\"\n",
           "\xEF\xBB\xBFid~name~geom\r\n1~\"a \"\"big\"\", tall;\r\nhall\"~\"@\"\r\n\r\n",
           "type~height~shape\rPolygon~3~@\rPoint~2~POINT (4 4)",
           "polygon~note\nSRID=4326;@~Point (north)\n",
           "Rooms (2 floors)\n\nid ~ geom\n1 ~ \n2 ~  \"SRID=4326;@\"  \n3 ~ NULL\n4 ~ \\N\n5 ~ \"\"\n~\n",
           "@~1~5\" pipe\n",
           "1~\"Old\" caf\xE9~@\n",
           "name~wkt\n\"a\nPOINT (1 1)\"~\"@\"\nnone~POLYGON EMPTY~\n",
           "centre~WKT~box\nPOINT (1 1)~@~\"LINESTRING (0 0, 1 1)\"\n",
           "\"@\"\n",
           " id ~ st_astext\n----+----\n  1 ~ @\n(1 row)\n",
           " st_astext\n-----\n @\n POINT(1 1)\n(2 rows)\n",
       }) {
    for (const char delimiter : {',', ';', '\t', '|'}) {
      std::string text;
      for (const char c : layout)
        text += c == '@' ? "POLYGON " + sample_rings() : std::string(1, c == '~' ? delimiter : c);
      check_is_the_sample(text);
    }
  }
  check_is_the_sample("id name WKT n\n1 \"great hall\" \"POLYGON " + sample_rings() + "\" 2\n");
  const levels::Level rows = levels::parse_level("a;b\n1;LINESTRING (0 0, 1 1)\n2;LINESTRING (2 2, 3 3, 4 5)");
  CHECK(levels::segments_of<double>(rows).size() == 3);
}

TEST_CASE("What cannot be read as walls is refused, and never passed over", "[readers]") {
  const std::string expected = "expected a geometry, such as POLYGON or LINESTRING, found ";
  const std::string curves = " has curves: make them straight first, as with ST_CurveToLine or QGIS's Segmentize";
  const std::string wkb = "this is binary WKB: export it as WKT, as with ST_AsText";
  const std::vector<std::pair<const char*, std::string>> errors{
      {"CIRCULARSTRING (0 0, 1 1, 2 0)", "1:1: 'CIRCULARSTRING'" + curves},
      {"id,geom\n1,\"CurvePolygonZ (CompoundCurveZ ((0 0 0, 1 1 0)))\"", "2:4: 'CurvePolygonZ'" + curves},
      {"TIN (((0 0, 1 0, 0 1, 0 0)))", "1:1: 'TIN' is a 3D surface: export its outline as polygons"},
      {"id,geom\n1,0101000000000000000000F03F000000000000F03F", "2:3: " + wkb},
      {"POINT (1 2)", "1:12: the file has no walls"},
      {"LINESTRING (0 0, 1 1 2 2)", "1:22: expected ',' or ')', found '2'"},
      {"LINESTRING (0 0 1 1, 2 2)", "1:25: expected a Z or M value, found ')'"},
      {"LINESTRING Z (0 0, 1 1)", "1:18: expected a Z or M value, found ','"},
      {"SRID=x;POINT(1 1)", "1:6: expected the number of an SRID, found 'x'"},
      {"SRID=1;POINT(1 1)\nSRID=2;POINT(1 1)", "2:6: the SRID changes from '1' to '2': transform the map to one"},
      {"POLYGN ((0 0, 1 0, 1 1))\nLINESTRING (0 0, 1 1)", "1:1: " + expected + "'POLYGN'"},
      {"a,b\n1,LINESTRNG (0 0, 1 1)\n2,LINESTRING (0 0, 1 1)", "2:3: " + expected + "'LINESTRNG'"},
      {"a,b\n1,LINESTRING (0 0, 1 1)\n2,lost", "3:3: " + expected + "'lost'"},
      {"a,b\n1,LINESTRING (0 0, 1 1)\nLINESTRNG (0 0 1 1)", "3:1: " + expected + "'LINESTRNG'"},
      {"a,b\n\"LINESTRING (0 0, 1 1\",2", "2:22: expected ',' or ')', found the end of the field"},
      {"a,b\n\"LINESTRING (0 0, 1 1)\",\"x\n\"LINESTRING (0 0, 2 1)\",y", "2:25: the quote is not closed"},
      {"a,b\nPOINT (1 1),LINESTRING (0 0, 1 1)",
       "2:13: columns 1 and 2 both hold geometry: name the one to read WKT, or remove the other"},
      {"x,y\n1,2", "1:1: expected WKT, a table with a column of WKT, a Moving AI header or JSON, found 'x'"}};
  for (const auto& [text, message] : errors) CHECK(error_in(text) == message);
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
