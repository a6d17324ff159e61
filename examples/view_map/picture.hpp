#pragma once

#include "levels/level.hpp"

#include <sightline/visibility/polygon.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <span>
#include <sstream>
#include <string>

namespace view_map {

namespace sl = sightline;

/// An SVG of a level and a visible region. WKT is drawn with y up, and a grid with its first row at the top.
class Picture {
 public:
  Picture(const levels::Level& level, const sl::VisibilityPolygon<double>& seen) : level_(level) {
    const levels::Point extent = level.bounds.upper - level.bounds.lower;
    scale_ = 1200 / std::max(extent.x, extent.y);
    const levels::Point size = extent * scale_;
    svg_ << std::fixed << std::setprecision(2) << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << size.x
         << R"(" height=")" << size.y << R"(" viewBox="0 0 )" << size.x << ' ' << size.y
         << R"(" stroke-linejoin="round">)" << '\n';

    const auto is_room = [](const levels::Outline& outline) { return outline.shape == sl::Shape::room; };
    const bool has_rooms = std::any_of(level.outlines.begin(), level.outlines.end(), is_room);
    svg_ << R"(<rect width="100%" height="100%" fill=")" << (has_rooms ? solid : floor) << "\"/>\n";
    for (const levels::Outline& outline : level.outlines) {
      if (outline.shape != sl::Shape::polyline)
        path(is_room(outline) ? floor : solid, "none", [&] { line(outline.points, true); });
    }
    path(solid, "none", [&] { tiles(); });
    path("#ffd257", "none", [&] { line(seen.vertices(), true); });
    path("none", "#9db0d3", [&] {
      for (const levels::Outline& outline : level.outlines) line(outline.points, outline.shape != sl::Shape::polyline);
    });
    const levels::Point viewer = pixel(seen.origin());
    svg_ << R"(<circle r="4" fill="#e5484d" stroke="white" cx=")" << viewer.x << R"(" cy=")" << viewer.y
         << "\"/>\n</svg>\n";
  }

  std::string text() const { return svg_.str(); }

 private:
  static constexpr const char* solid = "#10131c";
  static constexpr const char* floor = "#2b3347";

  levels::Point pixel(levels::Point point) const {
    const double down = level_.tiles.empty() ? level_.bounds.upper.y - point.y : point.y - level_.bounds.lower.y;
    return levels::Point{point.x - level_.bounds.lower.x, down} * scale_;
  }

  template <typename Draw>
  void path(const char* fill, const char* stroke, const Draw& draw) {
    svg_ << R"(<path fill=")" << fill << R"(" stroke=")" << stroke << R"(" d=")";
    draw();
    svg_ << "\"/>\n";
  }

  void line(std::span<const levels::Point> points, bool is_closed) {
    for (const levels::Point& point : points)
      svg_ << (&point == points.data() ? 'M' : 'L') << pixel(point).x << ' ' << pixel(point).y;
    if (is_closed && !points.empty()) svg_ << 'Z';
  }

  /// One rectangle for each run of solid cells in a row.
  void tiles() {
    const auto is_solid = [&](sl::Cell cell) {
      return level_.grid.contains(cell) && level_.tiles[level_.tile_index(cell)] != 0;
    };
    for (sl::Cell cell{0, 0}; cell.y < level_.grid.rows; ++cell.y) {
      for (cell.x = 0; cell.x < level_.grid.columns; ++cell.x) {
        if (!is_solid(cell)) continue;
        const levels::Point lower = level_.grid.box(cell).lower;
        while (is_solid(cell + sl::Cell{1, 0})) ++cell.x;
        const levels::Point upper = level_.grid.box(cell).upper;
        line(std::array<levels::Point, 4>{lower, {upper.x, lower.y}, upper, {lower.x, upper.y}}, true);
      }
    }
  }

  const levels::Level& level_;
  double scale_ = 1;
  std::ostringstream svg_;
};

}  // namespace view_map
