#pragma once

#include "levels/level.hpp"

#include <sightline/query/gaps.hpp>

#include <algorithm>
#include <vector>

namespace view_map {

namespace sl = sightline;

/// Adds an outline to the end of a level for each gap of at most `width` between its walls.
inline sl::Status close_gaps(levels::Level& level, double width, const sl::Filter& filter) {
  const auto is_terrain = [](const levels::Outline& outline) { return outline.terrain; };
  // Ordinary walls are sealed first, on their own. What then remains involves terrain, and is closed with terrain, so
  // that a mended hedge is still seen past.
  for (const bool terrain : {false, true}) {
    if (terrain && std::none_of(level.outlines.begin(), level.outlines.end(), is_terrain)) break;
    levels::Level walls = level;
    if (!terrain) std::erase_if(walls.outlines, is_terrain);
    sl::Scene<double> scene(level.bounds);
    std::vector<sl::Segment<double>> gaps;
    sl::Status status = levels::add_level(scene, walls).error();
    if (status == sl::Status::ok) status = sl::find_gaps(scene, width, gaps, filter);
    if (status != sl::Status::ok) return status;
    for (const sl::Segment<double>& gap : gaps) {
      level.outlines.push_back({.shape = sl::Shape::polyline,
                                .points = {gap.a, gap.b},
                                .role = levels::Role::closed_gap,
                                .terrain = terrain});
    }
  }
  return sl::Status::ok;
}

}  // namespace view_map
