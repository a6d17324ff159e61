#pragma once

#include "level.hpp"
#include "scanner.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

namespace levels {

/// Reads well-known text: any number of POLYGON, MULTIPOLYGON, LINESTRING and MULTILINESTRING geometries.
/// A polygon's first ring is a room and its others are solids. Lines are thin walls. Z and M values are dropped.
class WktReader {
 public:
  explicit WktReader(Scanner& scanner) : scanner_(scanner) {}

  Level read() {
    while (!scanner_.peek().empty()) geometry();
    if (level_.outlines.empty()) scanner_.fail("the file has no walls");

    Box box{level_.outlines[0].points[0], level_.outlines[0].points[0]};
    for (const Outline& outline : level_.outlines) {
      for (const Point& point : outline.points) {
        box = {{std::min(box.lower.x, point.x), std::min(box.lower.y, point.y)},
               {std::max(box.upper.x, point.x), std::max(box.upper.y, point.y)}};
      }
    }
    const double size = std::max(box.upper.x - box.lower.x, box.upper.y - box.lower.y);
    if (size == 0) scanner_.fail("all the points are the same");
    level_.bounds = {box.lower - size / 50, box.upper + size / 50};
    return std::move(level_);
  }

 private:
  void geometry() {
    const auto line = [&] { outline(sl::Shape::polyline); };
    const auto polygon = [&] {
      sl::Shape shape = sl::Shape::room;
      list([&] { outline(std::exchange(shape, sl::Shape::polygon)); });
    };
    if (tag("polygon")) {
      polygon();
    } else if (tag("multipolygon")) {
      list(polygon);
    } else if (tag("linestring")) {
      line();
    } else if (tag("multilinestring")) {
      list(line);
    } else {
      scanner_.fail_expecting("POLYGON, MULTIPOLYGON, LINESTRING, MULTILINESTRING or a Moving AI header");
    }
  }

  bool tag(std::string_view name) {
    if (!scanner_.accept(name)) return false;
    extra_values_ = scanner_.accept("zm") ? 2 : int{scanner_.accept("z") || scanner_.accept("m")};
    return true;
  }

  template <typename Item>
  void list(const Item& item) {
    if (scanner_.accept("empty")) return;
    scanner_.expect("(", "'('");
    item();
    while (scanner_.accept(",")) item();
    scanner_.expect(")", "',' or ')'");
  }

  void outline(sl::Shape shape) {
    Outline outline{shape};
    list([&] {
      const double x = scanner_.coordinate();
      outline.points.emplace_back(x, scanner_.coordinate());
      for (int i = 0; i < extra_values_; ++i) scanner_.coordinate();
    });
    if (outline.points.empty()) return;
    const bool is_ring = shape != sl::Shape::polyline;
    if (is_ring && outline.points.back() == outline.points.front()) outline.points.pop_back();
    if (outline.points.size() < (is_ring ? 3U : 2U))
      scanner_.fail(is_ring ? "a ring needs three corners" : "a line needs two points");
    level_.outlines.push_back(std::move(outline));
  }

  Scanner& scanner_;
  Level level_;
  int extra_values_ = 0;
};

}  // namespace levels
