#include "levels/generate.hpp"
#include "levels/read.hpp"
#include "native.hpp"

#include <ctime>

namespace native {
namespace {

/// The centre of one in 13 of the empty cells.
std::vector<levels::Point> floor_cells(const levels::Level& level) {
  std::vector<levels::Point> points;
  for (int i = 0; i < level.grid.columns * level.grid.rows; i += 13) {
    const sl::Cell cell{i % level.grid.columns, i / level.grid.columns};
    if (level.tiles[level.tile_index(cell)] == 0) points.push_back(levels::Point(cell) + 0.5);
  }
  return points;
}

/// A map's viewpoints are in the .points file beside it, which a grid can do without.
levels::Level level_named(const std::string& name) {
  if (name == "pillars_400") return levels::pillars(400, 3);
  if (name == "boulders_1k") return levels::boulders(1000, 1);
  if (name == "boulders_10k") return levels::boulders(10'000, 2);
  if (name == "tile_caves_128") return levels::tile_caves(128, 4);
  levels::Level level = levels::read_level(name);
  const auto points = std::filesystem::path(name).replace_extension(".points");
  if (exists(points)) level.viewpoints = levels::parse_file(points, levels::parse_points);
  std::erase_if(level.viewpoints, [&](levels::Point point) { return !level.bounds.contains(point); });
  if (level.viewpoints.empty()) level.viewpoints = floor_cells(level);
  if (level.viewpoints.empty()) throw std::runtime_error(name + ": has no .points file of viewpoints");
  return level;
}

}  // namespace

Json measure(const std::string& name, double seconds) {
  const levels::Level level = level_named(name);
  const auto scene = levels::optimized_scene<double>(level);
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;

  const auto since = [](std::clock_t then) { return static_cast<double>(std::clock() - then) / CLOCKS_PER_SEC; };
  double best = sl::unlimited<double>;
  const auto start = std::clock();
  do {
    const auto pass = std::clock();
    for (const levels::Point origin : level.viewpoints) builder.exact(scene, {.origin = origin}, seen);
    best = std::min(best, since(pass));
  } while (since(start) < seconds);

  std::vector<double> areas;
  for (const levels::Point origin : level.viewpoints) {
    builder.exact(scene, {.origin = origin}, seen);
    areas.push_back(seen.area());
  }
  return {{"level", json_of(level)},
          {"viewpoints", list_of(level.viewpoints)},
          {"areas", areas},
          {"microseconds", 1e6 * best / static_cast<double>(areas.size())}};
}

}  // namespace native
