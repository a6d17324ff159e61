#pragma once

#include "json.hpp"
#include "level.hpp"

#include <cmath>
#include <numbers>
#include <optional>
#include <string_view>

// Where a Foundry VTT scene's picture lies on its canvas. `bindings/js/src/vtt/` does the same in TypeScript.

namespace levels::foundry {

struct Grid {
  double size = 100;    ///< In pixels.
  double distance = 1;  ///< The same in the scene's units, such as feet.
  bool is_hex = false;
  bool has_columns = false;  ///< Its hexes have flat tops.
  /// Before version 10, a hex's size was from corner to corner, and it was padded as a square is.
  bool is_legacy = false;

  explicit Grid(const Json& scene) {
    const Json* grid = scene.find("grid");
    const bool is_new = grid != nullptr && grid->type == Json::Type::object;
    if (const Json* given = is_new ? grid->find("size") : grid) size = given->positive_number();
    if (const Json* given = is_new ? grid->find("distance") : scene.find("griddistance"))
      distance = given->positive_number();
    const int type = (is_new ? *grid : scene).code_of(is_new ? "type" : "gridtype", {1, 0, 2, 3, 4, 5});
    const Json* legacy = scene.find_in({"flags", "core", "legacyhex"});
    is_hex = type >= 2;
    has_columns = type >= 4;
    is_legacy = is_hex && (!is_new || (legacy != nullptr && legacy->boolean()));
  }

  double pixels_per_unit() const { return (is_legacy ? size * (std::numbers::sqrt3 / 2) : size) / distance; }
};

/// The lower corner of the picture, and the size of the canvas.
struct Padding {
  Point margin;
  Point canvas;
};

/// Foundry multiplies by the inverse, which may round otherwise than a division.
inline double steps_in(double length, double step) { return std::ceil(length * (1 / step)); }

/// For rows of hexes. Those interlock, so a row adds three quarters of a hex's height.
inline Padding hex_padding(Point size, double share, double across) {
  const double tall = 2 * across / std::numbers::sqrt3;
  const double row = 0.75 * tall;
  const Point steps{steps_in(share * size.x, across), steps_in(share * size.y, row)};
  // After an odd number of rows, half a hex more brings the picture's corner to the same place in its hex.
  const double stagger = std::fmod(steps.y, 2) * across;
  const auto whole_steps = [](double length, double step) { return std::round(length * (1 / step)) * step; };
  return {{steps.x * across + stagger / 2, steps.y * row},
          {whole_steps(size.x + 2 * std::round(steps.x / (1 / across)) + stagger, across),
           whole_steps(size.y + 2 * std::round(steps.y / (1 / row)), row) + tall / 4}};
}

inline Padding padding_of(Point size, double share, const Grid& grid) {
  if (!grid.is_hex || grid.is_legacy || share == 0) {
    const Point margin = Point{steps_in(share * size.x, grid.size), steps_in(share * size.y, grid.size)} * grid.size;
    return {margin, size + 2.0 * margin};
  }
  const auto turned = [&](Point point) { return grid.has_columns ? Point{point.y, point.x} : point; };
  const Padding rows = hex_padding(turned(size), share, grid.size);
  return {turned(rows.margin), turned(rows.canvas)};
}

/// Gives a level its picture, and returns the canvas. Nothing if the scene has no size.
inline std::optional<Box> read_canvas(const Json& scene, Level& level) {
  if (scene.find("width") == nullptr || scene.find("height") == nullptr) return std::nullopt;
  const Point size{scene.at("width").positive_number(), scene.at("height").positive_number()};
  const Json* padding = scene.find("padding");
  const double share = padding != nullptr ? padding->number() : 0.25;
  if (share < 0 || share > 1) padding->fail_expecting("a number from 0 to 1");

  // Versions 10 to 13 keep the picture's shift with the background.
  const auto shift = [&](std::string_view own, std::string_view of_background) {
    const Json* given = scene.find(own) != nullptr ? scene.find(own) : scene.find_in({"background", of_background});
    return given != nullptr ? given->number() : 0;
  };
  const auto [margin, canvas] = padding_of(size, share, Grid(scene));
  const Point corner = margin - Point{shift("shiftx", "offsetx"), shift("shifty", "offsety")};
  level.picture = Box{corner, corner + size};
  return Box{{0, 0}, canvas};
}

}  // namespace levels::foundry
