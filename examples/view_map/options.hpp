#pragma once

#include "cli/command_line.hpp"
#include "levels/level.hpp"

#include <sightline/visibility/view.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>

namespace view_map {

namespace sl = sightline;

inline constexpr const char* usage = R"(Draws what a viewer sees on a map, and prints its area, vertex count and time.

usage: view_map [FILE] --from X,Y [options] -o OUT.svg

  FILE            WKT polygons and lines, a CSV file with a column of them, or a Moving AI grid.
                  Without one, a built-in level is shown and --from is optional.
  --from X,Y      where the viewer stands
  --method NAME   exact (the default), vertex-rays or fan
  --range R       how far the viewer sees
  --facing DEG    the middle of the cone, from the x axis towards the y axis (default 0)
  --fov DEG       the cone's whole opening (default 360)
  -o OUT.svg      the picture (default view.svg)
)";

struct Options {
  std::optional<std::string> file;
  std::optional<levels::Point> from;
  std::string method = "exact";
  sl::View<double> view;
  std::string output = "view.svg";
  bool wants_help = false;
};

inline levels::Point parse_point(cli::Arguments& arguments) {
  const std::string text = arguments.value();
  levels::Scanner scanner(text);
  const auto x = levels::parse_number(scanner.take());
  const bool has_comma = scanner.accept(",");
  const auto y = levels::parse_number(scanner.take());
  if (!x || !has_comma || !y || !scanner.peek().empty()) arguments.reject("two numbers as X,Y");
  return {*x, *y};
}

inline Options parse_options(cli::Arguments arguments) {
  constexpr double degree = sl::full_turn<double> / 360;
  Options options;
  while (arguments.next()) {
    const std::string word = arguments.word();
    if (word == "--from") {
      options.from = parse_point(arguments);
    } else if (word == "--method") {
      options.method = arguments.value();
      if (options.method != "exact" && options.method != "vertex-rays" && options.method != "fan") {
        arguments.reject("exact, vertex-rays or fan");
      }
    } else if (word == "--range") {
      options.view.range = arguments.number(0, sl::unlimited<double>, "a distance of 0 or more");
    } else if (word == "--facing") {
      const double angle = arguments.number(-1e6, 1e6, "an angle in degrees") * degree;
      options.view.facing = {std::cos(angle), std::sin(angle)};
    } else if (word == "--fov") {
      options.view.fov = arguments.number(0, 360, "an angle from 0 to 360 degrees") * degree;
    } else if (word == "-o") {
      options.output = arguments.value();
      if (options.output.empty()) arguments.reject("a file name");
    } else if (word == "--help" || word == "-h") {
      options.wants_help = true;
    } else if (word.starts_with('-')) {
      throw std::runtime_error(word + ": unknown option (try --help)");
    } else if (options.file) {
      throw std::runtime_error(word + ": only one map can be shown, and " + *options.file + " came first");
    } else {
      options.file = word;
    }
  }
  return options;
}

}  // namespace view_map
