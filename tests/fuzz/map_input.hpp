#pragma once

#include "levels/read.hpp"
#include "view_map/close_gaps.hpp"
#include "view_map/picture.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace fuzz {

/// Reads bytes as a map, which must be refused in one clear line, or else load and draw.
/// Returns what went wrong, or an empty string.
inline std::string map_fault(std::string_view bytes) {
  levels::Level level;
  try {
    level = levels::parse_level(bytes);
  } catch (const levels::Undecided& error) {
    return std::string_view(error.what()).find_first_of("\r\n\x1b") == std::string_view::npos ? "" : "an unclear list";
  } catch (const std::runtime_error& error) {
    const std::string_view message = error.what();
    const bool is_plain = std::all_of(message.begin(), message.end(), [](char c) { return c >= ' ' && c <= '~'; });
    return is_plain && message.size() < 200 && message.find(": ") != std::string_view::npos ? "" : "an unclear error";
  }
  const double gap_width = (level.bounds.upper.x - level.bounds.lower.x) / 100;
  if (level.outlines.size() < 50 && view_map::close_gaps(level, gap_width, {}) != sightline::Status::ok)
    return "a map was read, but its gaps could not be closed";
  sightline::Scene<double> scene(level.bounds);
  if (!levels::add_level(scene, level)) return "a map was read, but the scene refused it";
  scene.optimize();
  sightline::VisibilityBuilder<double> builder;
  sightline::VisibilityPolygon<double> seen;
  sightline::View<double> view{.origin = (level.bounds.lower + level.bounds.upper) / 2.0};
  if (builder.exact(scene, view, seen) != sightline::Status::ok) return "a view was refused";
  sightline::VisibleRegion<double> ground;
  view.filter.elevation = sightline::Elevation{.eye = 6, .target = 0};
  if (builder.exact(scene, view, ground) != sightline::Status::ok) return "a sloping view was refused";
  const std::string svg = view_map::Picture(level, seen).text() + view_map::Picture(level, ground).text();
  return svg.find("nan") == std::string::npos && svg.find("inf") == std::string::npos ? ""
                                                                                      : "the picture is not finite";
}

}  // namespace fuzz
