#include "cli/command_line.hpp"
#include "levels/generate.hpp"
#include "levels/read.hpp"
#include "suite.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>

namespace bench {
namespace {

namespace fs = std::filesystem;

/// Points outside every solid, for a map that comes with none.
std::vector<levels::Point> floor_points(const levels::Level& level) {
  const auto scene = levels::optimized_scene<double>(level);
  levels::Random random(1);
  std::vector<levels::Point> points;
  std::vector<sl::BodyId> solids;
  for (std::size_t tries = 0; tries < 100 * levels::viewpoint_count && points.size() < levels::viewpoint_count;
       ++tries) {
    const levels::Point point = random.point_in(level.bounds);
    sl::solids_at(scene, point, solids);
    if (solids.empty()) points.push_back(point);
  }
  // Separate rooms each count the others' floors as solid.
  while (points.size() < 10) points.push_back(random.point_in(level.bounds));
  return points;
}

std::vector<Map> read_maps(const fs::path& folder) {
  std::vector<Map> maps;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string extension = entry.path().extension().string();
    levels::Scanner kind(extension);
    if (!kind.accept(".wkt") && !kind.accept(".map") && !kind.accept(".json")) continue;
    Map map{entry.path().stem().string(), levels::read_level(entry.path())};
    const fs::path points = fs::path(entry.path()).replace_extension(".points");
    if (fs::exists(points)) map.level.viewpoints = levels::parse_file(points, levels::parse_points);
    if (map.level.viewpoints.empty()) map.level.viewpoints = floor_points(map.level);
    maps.push_back(std::move(map));
  }
  if (maps.empty()) throw std::runtime_error(folder.string() + ": has no .wkt, .map or .json file");
  std::sort(maps.begin(), maps.end(), [](const Map& a, const Map& b) { return a.name < b.name; });
  return maps;
}

std::vector<Map> generated_maps() {
  return {{"boulders_1k", levels::boulders(1000, 1)},
          {"boulders_10k", levels::boulders(10'000, 2)},
          {"pillars_400", levels::pillars(400, 3)},
          {"tile_caves_128", levels::tile_caves(128, 4)}};
}

void print_help() {
  std::cout << "usage: sightline_bench [--maps FOLDER] [Google Benchmark's options]\n\n"
               "FOLDER holds .wkt, .map and Foundry's .json files,\n"
               "each with an optional .points file of viewpoints (x y on each line).\n\n";
  benchmark::PrintDefaultHelp();
}

int run(int argc, char** argv) {
  // Short, shuffled repeats spread a noisy spell over both sides of each ratio. Options given later win.
  std::array<std::string, 3> defaults{"--benchmark_min_time=0.05", "--benchmark_repetitions=5",
                                      "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> words(argv, argv + argc);
  for (std::string& option : defaults) words.insert(words.begin() + 1, option.data());
  auto count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data(), print_help);

  std::vector<Map> maps;
  for (cli::Arguments arguments(count, words.data()); arguments.next();) {
    if (arguments.word() != "--maps") throw std::runtime_error(arguments.word() + ": unknown option (try --help)");
    maps = read_maps(arguments.value());
  }
  if (maps.empty()) maps = generated_maps();

  Suite suite;
  for (const Map& map : maps) {
    add_builders(suite, map);
    add_rays(suite, map);
    add_frame(suite, map);
    add_history(suite, map);
    add_wall_kinds(suite, map);
    add_lamps(suite, map);
    add_team(suite, map);
    add_sizes(suite, map);
  }
  add_closest_hit(suite);
  add_scaling(suite);
  add_hard_shapes(suite);
  add_growth(suite);
  add_wall_kinds_growth(suite);
  add_team_growth(suite);
  add_sizes_growth(suite);
  add_editing(suite);
  add_features(suite);
  return suite.run();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return cli::run("sightline_bench", [&] { return bench::run(argc, argv); });
}
