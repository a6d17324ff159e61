#pragma once

#include "level.hpp"
#include "scanner.hpp"
#include "wkt_syntax.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace levels {

inline constexpr int deepest_collection = 32;

/// Gathers well-known text into a level. A polygon's first ring is a room and its others are solids. Lines are thin
/// walls. Points, Z and M values and the SRID are dropped.
class WktReader {
 public:
  /// Reads all the geometries that `text` has left.
  void read(const Scanner& text) {
    scanner_ = text;
    while (!scanner_.peek().empty()) {
      if (scanner_.accept("srid")) srid();
      geometry(0);
    }
  }

  /// The level, with a margin round its walls.
  Level finish() {
    if (level_.outlines.empty()) scanner_.fail("the file has no walls");
    level_.bounds = bounds_round(level_.outlines);
    if (level_.bounds.lower == level_.bounds.upper) scanner_.fail("all the points are the same");
    return std::move(level_);
  }

 private:
  void srid() {
    scanner_.expect("=", "'='");
    if (!is_decimal(scanner_.peek())) scanner_.fail_expecting("the number of an SRID");
    const std::string_view before = std::exchange(srid_, scanner_.take());
    if (!before.empty() && before != srid_) {
      scanner_.fail("the SRID changes from " + Scanner::quoted(before) + " to " + Scanner::quoted(srid_) +
                    ": transform the map to one");
    }
    scanner_.expect(";", "';'");
  }

  void geometry(int depth) {
    Scanner start = scanner_;
    const std::string name = Scanner::quoted(start.peek());
    const std::optional<WktTag> tag = accept_tag(scanner_);
    if (!tag) scanner_.fail_expecting("a geometry, such as POLYGON or LINESTRING");
    extra_values_ = tag->extra_values;
    switch (tag->type) {
      case WktType::point: return skip_point();
      case WktType::multi_point: return list([&] { is_wkt_value(scanner_.peek()) ? skip_values() : skip_point(); });
      case WktType::line: return outline(sl::Shape::polyline);
      case WktType::multi_line: return list([&] { outline(sl::Shape::polyline); });
      case WktType::polygon: return polygon();
      case WktType::multi_polygon: return list([&] { polygon(); });
      case WktType::collection:
        if (depth == deepest_collection)
          start.fail("collections are nested past the limit of " + std::to_string(deepest_collection));
        return list([&] { geometry(depth + 1); });
      case WktType::curve:
        start.fail(name + " has curves: make them straight first, as with ST_CurveToLine or QGIS's Segmentize");
      case WktType::surface: start.fail(name + " is a 3D surface: export its outline as polygons");
    }
  }

  template <typename Item>
  void list(const Item& item) {
    if (scanner_.accept("empty")) return;
    scanner_.expect("(", "'('");
    item();
    while (scanner_.accept(",")) item();
    scanner_.expect(")", "',' or ')'");
  }

  void skip_point() {
    list([&] { skip_values(); });
  }

  void skip_values() {
    while (is_wkt_value(scanner_.peek())) scanner_.take();
  }

  void polygon() {
    sl::Shape shape = sl::Shape::room;
    list([&] { outline(std::exchange(shape, sl::Shape::polygon)); });
  }

  void outline(sl::Shape shape) {
    Outline outline{shape};
    list([&] { outline.points.push_back(corner()); });
    if (outline.points.empty()) return;
    const bool is_ring = shape != sl::Shape::polyline;
    if (is_ring && outline.points.back() == outline.points.front()) outline.points.pop_back();
    if (outline.points.size() < (is_ring ? 3U : 2U))
      scanner_.fail(is_ring ? "a ring needs three corners" : "a line needs two points");
    level_.outlines.push_back(std::move(outline));
  }

  /// With no tag, the first corner says how many values each has, so that a lost comma is not taken for Z and M.
  Point corner() {
    const double x = scanner_.coordinate();
    const double y = scanner_.coordinate();
    std::size_t count = 0;
    for (; count < extra_values_.value_or(2) && is_wkt_value(scanner_.peek()); ++count) scanner_.take();
    if (count < extra_values_.value_or(0)) scanner_.fail_expecting("a Z or M value");
    extra_values_ = count;
    return {x, y};
  }

  Scanner scanner_{""};
  Level level_;
  std::string_view srid_;
  std::optional<std::size_t> extra_values_;
};

inline Level read_wkt(const Scanner& text) {
  WktReader reader;
  reader.read(text);
  return reader.finish();
}

}  // namespace levels
