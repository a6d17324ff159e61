#include "levels/generate.hpp"
#include "levels/read.hpp"
#include "options.hpp"
#include "picture.hpp"

#include <sightline/sightline.hpp>

#include <chrono>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>

namespace view_map {
namespace {

template <typename Work>
double microseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

std::string describe(const levels::Box& box) {
  std::ostringstream text;
  text << std::setprecision(std::numeric_limits<double>::digits10) << box.lower.x << ',' << box.lower.y << " to "
       << box.upper.x << ',' << box.upper.y;
  return text.str();
}

void show(Options options) {
  const levels::Level level = options.file ? levels::read_level(*options.file) : levels::gallery();
  if (options.file && !options.from)
    throw std::runtime_error("--from: say where the viewer stands, from " + describe(level.bounds));
  options.view.origin = options.from ? *options.from : level.viewpoints[0];
  if (!level.bounds.contains(options.view.origin)) {
    throw std::runtime_error("--from: the viewer is outside the map, which runs from " + describe(level.bounds));
  }
  std::error_code missing;
  if (options.file && std::filesystem::equivalent(*options.file, options.output, missing)) {
    throw std::runtime_error("-o: the picture would overwrite the map");
  }

  sl::Scene<double> scene(level.bounds);
  sl::Status status = sl::Status::ok;
  const double load_time = microseconds_for([&] {
    status = levels::add_level(scene, level).error();
    scene.optimize();
  });

  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  const auto build = [&] {
    if (options.method == "fan") return builder.ray_fan(scene, options.view, seen);
    if (options.method == "vertex-rays") return builder.vertex_rays(scene, options.view, seen);
    return builder.exact(scene, options.view, seen);
  };
  if (status == sl::Status::ok) status = build();
  if (status != sl::Status::ok)
    throw std::runtime_error(options.file.value_or("the level") + ": " + sl::to_string(status));
  // The second time, its buffers have grown, as they would have in a game.
  const double build_time = microseconds_for(build);

  cli::save(options.output, Picture(level, seen).text());
  std::cout << "area " << std::setprecision(10) << seen.area() << ", " << seen.vertices().size() << " vertices, "
            << std::fixed << std::setprecision(1) << build_time << " us (" << options.method << ")\n"
            << scene.wall_count() << " walls, prepared in " << load_time / 1000 << " ms\n"
            << "wrote " << options.output << '\n';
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
