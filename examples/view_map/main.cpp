#include "close_gaps.hpp"
#include "levels/generate.hpp"
#include "levels/read.hpp"
#include "options.hpp"
#include "picture.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <limits>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace view_map {
namespace {

template <typename Work>
double microseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

std::string describe(levels::Point from, levels::Point to) {
  std::ostringstream text;
  text << std::setprecision(std::numeric_limits<double>::digits10) << from.x << ',' << from.y << " to " << to.x << ','
       << to.y;
  return text.str();
}

std::string describe(const levels::Box& box) { return describe(box.lower, box.upper); }

void place_viewer(Options& options, const levels::Level& level) {
  if (options.file && !options.from)
    throw std::runtime_error("--from: say where the viewer stands, from " + describe(level.bounds));
  options.view.origin = options.from ? *options.from : level.viewpoints[0];
  if (!level.bounds.contains(options.view.origin)) {
    throw std::runtime_error("--from: the viewer is outside the map, which runs from " + describe(level.bounds));
  }
  if (level.picture && level.picture->contains(options.view.origin)) options.view.clip = level.picture;
}

void require_ok(sl::Status status, const Options& options) {
  if (status != sl::Status::ok)
    throw std::runtime_error(options.file.value_or("the level") + ": " + sl::to_string(status));
}

void print_notices(const levels::Level& level, const Options& options) {
  std::vector<std::string> notices = level.notices;
  const auto with_heights = std::count_if(level.outlines.begin(), level.outlines.end(), [](const auto& outline) {
    return outline.blocks_sight && outline.has_heights();
  });
  if (with_heights > 0 && !options.view.filter.elevation)
    notices.push_back("the heights of " + levels::counted(with_heights, "wall") + " count only with --eye");
  if (with_heights == 0 && options.view.filter.elevation) notices.emplace_back("no wall has heights for --eye to pass");
  for (const std::string& notice : notices) std::cerr << "view_map: note: " << notice << '\n';
}

/// Saves the picture of what `build(seen)` gives, and prints its figures.
template <typename Seen, typename Build>
void draw(const levels::Level& level, const Options& options, const Build& build) {
  Seen seen;
  require_ok(build(seen), options);
  // The second time, its buffers have grown, as they would have in a game.
  const double time = microseconds_for([&] { build(seen); });
  cli::save(options.output, Picture(level, seen).text());
  std::cout << "area " << std::setprecision(10) << seen.area() << ", " << seen.vertices().size() << " vertices, "
            << std::fixed << std::setprecision(1) << time << " us (" << options.method << ")\n";
}

void show(Options options) {
  levels::Level level = options.file ? levels::read_level(*options.file, options.choice) : levels::gallery();
  place_viewer(options, level);
  std::error_code missing;
  if (options.file && std::filesystem::equivalent(*options.file, options.output, missing)) {
    throw std::runtime_error("-o: the picture would overwrite the map");
  }

  const std::size_t own_outlines = level.outlines.size();
  if (options.gap_width) require_ok(close_gaps(level, *options.gap_width, options.view.filter), options);
  sl::Scene<double> scene(level.bounds);
  const double load_time = microseconds_for([&] {
    require_ok(levels::add_level(scene, level).error(), options);
    scene.optimize();
  });

  sl::VisibilityBuilder<double> builder;
  if (options.slopes()) {
    draw<sl::VisibleRegion<double>>(level, options,
                                    [&](auto& seen) { return builder.exact(scene, options.view, seen); });
  } else {
    draw<sl::VisibilityPolygon<double>>(level, options, [&](auto& seen) {
      if (options.method == "fan") return builder.ray_fan(scene, options.view, seen);
      if (options.method == "vertex-rays") return builder.vertex_rays(scene, options.view, seen);
      return builder.exact(scene, options.view, seen);
    });
  }
  std::cout << scene.wall_count() << " walls, prepared in " << load_time / 1000 << " ms\n";
  if (options.gap_width) std::cout << "closed " << levels::counted(level.outlines.size() - own_outlines, "gap") << '\n';
  for (const levels::Outline& gap : std::span(level.outlines).subspan(own_outlines))
    std::cout << "  " << describe(gap.points[0], gap.points[1]) << '\n';
  std::cout << "wrote " << options.output << '\n';
  print_notices(level, options);
}

}  // namespace
}  // namespace view_map

int main(int argc, char** argv) {
  return cli::run("view_map", [&] {
    const view_map::Options options = view_map::parse_options({argc, argv});
    if (options.wants_help) {
      std::cout << view_map::usage;
    } else {
      view_map::show(options);
    }
    return 0;
  });
}
