#pragma once

#include "levels/level.hpp"
#include "pens.hpp"

#include <sightline/visibility/polygon.hpp>
#include <sightline/visibility/region.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iomanip>
#include <iterator>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace view_map {

namespace sl = sightline;

/// An SVG of a level and what is seen in it, with a legend below if it has more than plain walls.
class Picture {
 public:
  /// `seen` is a polygon or a region.
  template <typename Seen>
  Picture(const levels::Level& level, const Seen& seen) : level_(level) {
    const levels::Point extent = level.bounds.upper - level.bounds.lower;
    scale_ = 1200 / std::max(extent.x, extent.y);
    const levels::Point map_size = extent * scale_;
    std::vector<Pen> used;
    std::copy_if(pens.begin(), pens.end(), std::back_inserter(used),
                 [&](const Pen& pen) { return std::any_of(level.outlines.begin(), level.outlines.end(), pen.takes); });
    const bool has_legend = used.size() > 1 || (used.size() == 1 && used[0].takes != is_plain_wall);
    const levels::Point size = has_legend ? size_with_legend(map_size, used.size()) : map_size;
    svg_ << std::fixed << std::setprecision(2) << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << size.x
         << R"(" height=")" << size.y << R"(" viewBox="0 0 )" << size.x << ' ' << size.y
         << R"(" stroke-linejoin="round">)" << '\n';

    ground();
    path("#ffd257", [&] { light(seen); });
    for (const Pen& pen : used) walls(pen);
    const levels::Point viewer = pixel(seen.view().origin);
    svg_ << R"(<circle r="4" fill="#e5484d" stroke="white" cx=")" << viewer.x << R"(" cy=")" << viewer.y << "\"/>\n";
    if (has_legend) legend(used, {size.x, map_size.y});
    svg_ << "</svg>\n";
  }

  std::string text() const { return svg_.str(); }

 private:
  static constexpr const char* solid = "#10131c";
  static constexpr const char* floor = "#2b3347";
  static constexpr double entry_width = 220;
  static constexpr double entry_height = 26;

  levels::Point pixel(levels::Point point) const {
    const double down = level_.y_is_down ? point.y - level_.bounds.lower.y : level_.bounds.upper.y - point.y;
    return levels::Point{point.x - level_.bounds.lower.x, down} * scale_;
  }

  template <typename Draw>
  void path(const char* fill, const Draw& draw) {
    svg_ << R"(<path fill=")" << fill << R"(" d=")";
    draw();
    svg_ << "\"/>\n";
  }

  template <typename Draw>
  void path(const Pen& pen, const Draw& draw) {
    svg_ << R"(<path fill="none" stroke=")" << pen.color << R"(" stroke-width=")" << pen.width
         << R"(" stroke-dasharray=")" << pen.dashes << R"(" d=")";
    draw();
    svg_ << "\"/>\n";
  }

  void step(char command, levels::Point to) { svg_ << command << to.x << ' ' << to.y; }

  void line(std::span<const levels::Point> points, bool is_closed) {
    for (const levels::Point& point : points) step(&point == points.data() ? 'M' : 'L', pixel(point));
    if (is_closed && !points.empty()) svg_ << 'Z';
  }

  void ground() {
    const auto is_room = [](const levels::Outline& outline) { return outline.shape == sl::Shape::room; };
    const bool has_rooms = std::any_of(level_.outlines.begin(), level_.outlines.end(), is_room);
    svg_ << R"(<rect width="100%" height="100%" fill=")" << (has_rooms ? solid : floor) << "\"/>\n";
    for (const levels::Outline& outline : level_.outlines) {
      if (outline.shape != sl::Shape::polyline)
        path(is_room(outline) ? floor : solid, [&] { line(outline.points, true); });
    }
    path(solid, [&] { tiles(); });
  }

  void light(const sl::VisibilityPolygon<double>& seen) { line(seen.vertices(), true); }

  void light(const sl::VisibleRegion<double>& seen) {
    const auto corner = [&](std::size_t i) { return seen.vertices()[seen.indices()[i]]; };
    for (std::size_t i = 0; i < seen.indices().size(); i += 3)
      line(std::array{corner(i), corner(i + 1), corner(i + 2)}, true);
  }

  void walls(const Pen& pen) {
    path(pen, [&] {
      for (const levels::Outline& outline : level_.outlines) {
        if (!pen.takes(outline)) continue;
        line(outline.points, outline.shape != sl::Shape::polyline);
        mark(pen, pixel(outline.points[0]), pixel(outline.points[1]));
      }
    });
  }

  /// What a pen adds to the wall between two pixels: a tick on the side that it blocks, or a ring round it.
  void mark(const Pen& pen, levels::Point a, levels::Point b) {
    const levels::Point middle = (a + b) / 2.0;
    const double length = std::hypot(b.x - a.x, b.y - a.y);
    if (pen.mark == Pen::Mark::tick && length > 1e-6) {
      step('M', middle);
      step('l', levels::Point{a.y - b.y, b.x - a.x} * ((level_.y_is_down ? 6 : -6) / length));
    } else if (pen.mark == Pen::Mark::ring) {
      step('M', middle - levels::Point{8, 0});
      svg_ << "a8 8 0 0 0 16 0a8 8 0 0 0-16 0";
    }
  }

  static std::size_t legend_columns(double width) { return static_cast<std::size_t>(width / entry_width); }

  static levels::Point size_with_legend(levels::Point map_size, std::size_t entries) {
    const double width = std::max(map_size.x, entry_width);
    const std::size_t rows = (entries - 1) / legend_columns(width) + 1;
    return {width, map_size.y + static_cast<double>(rows) * entry_height};
  }

  /// `corner` is its top right.
  void legend(std::span<const Pen> used, levels::Point corner) {
    svg_ << R"(<rect width="100%" height="100%" fill=")" << solid << R"(" y=")" << corner.y << "\"/>\n";
    const std::size_t columns = legend_columns(corner.x);
    for (std::size_t i = 0; i < used.size(); ++i) {
      const levels::Point start = levels::Point{i % columns, i / columns} * levels::Point{entry_width, entry_height} +
                                  levels::Point{10, corner.y + entry_height / 2};
      const levels::Point end = start + levels::Point{24, 0};
      path(used[i], [&] {
        step('M', start);
        step('L', end);
        mark(used[i], start, end);
      });
      svg_ << R"(<text font-family="sans-serif" font-size="13" fill="#dbe2f0" x=")" << end.x + 8 << R"(" y=")"
           << end.y + 4 << "\">" << used[i].name << "</text>\n";
    }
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
