#pragma once

#include "cli/command_line.hpp"
#include "levels/choice.hpp"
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

  FILE                WKT polygons and lines, a CSV file with a column of them, a Moving AI grid,
                      a Foundry VTT scene or compendium (.db), or a Universal VTT file (.dd2vtt, .uvtt,
                      .df2vtt).
                      Without one, a built-in level is shown and --from is optional.
  --from X,Y          where the viewer stands, in the file's own coordinates
  --scene NAME        which scene of a Foundry compendium
  --level NAME        which storey of a Foundry scene (default: its initial one)
  --method NAME       exact (the default), vertex-rays or fan
  --range R           how far the viewer sees
  --facing DEG        the middle of the cone, from the x axis towards the y axis (default 0)
  --fov DEG           the cone's whole opening (default 360)
  --eye HEIGHT        the height of the viewer's eye; without it, walls block whatever their heights
  --target HEIGHT     the height of what is looked at (default: that of the eye)
  --close-gaps WIDTH  join walls that miss each other by at most WIDTH, and mark where
  -o OUT.svg          the picture (default view.svg)
)";

struct Options {
  std::optional<std::string> file;
  levels::Choice choice;
  std::optional<levels::Point> from;
  std::string method = "exact";
  sl::View<double> view;
  std::optional<double> gap_width;
  std::string output = "view.svg";
  bool wants_help = false;

  bool slopes() const { return view.filter.elevation && view.filter.elevation->eye != view.filter.elevation->target; }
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

inline void set_elevation(Options& options, std::optional<double> eye, std::optional<double> target) {
  if (target && !eye) throw std::runtime_error("--target: needs --eye, to say where the sight line starts");
  if (eye) options.view.filter.elevation = sl::Elevation{*eye, target.value_or(*eye)};
  if (options.slopes() && options.method != "exact")
    throw std::runtime_error("--method: only exact takes a target at another height than the eye");
}

inline Options parse_options(cli::Arguments arguments) {
  constexpr double degree = sl::full_turn<double> / 360;
  Options options;
  std::optional<double> eye;
  std::optional<double> target;
  while (arguments.next()) {
    const std::string word = arguments.word();
    if (word == "--from") {
      options.from = parse_point(arguments);
    } else if (word == "--scene" || word == "--level") {
      (word == "--scene" ? options.choice.scene : options.choice.level) = arguments.value();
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
    } else if (word == "--eye" || word == "--target") {
      (word == "--eye" ? eye : target) =
          arguments.number(-sl::limits::coordinate, sl::limits::coordinate, "a height from -1e15 to 1e15");
    } else if (word == "--close-gaps") {
      options.gap_width = arguments.number(0, sl::limits::coordinate, "a width from 0 to 1e15");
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
  if (!options.file && (options.choice.scene || options.choice.level))
    throw std::runtime_error("--scene and --level need a Foundry VTT file");
  set_elevation(options, eye, target);
  return options;
}

}  // namespace view_map
