#pragma once

#include "level.hpp"
#include "scanner.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace levels {

inline int read_grid_side(Scanner& scanner) {
  const std::optional<double> side = parse_number(scanner.peek());
  if (!side || *side < 1 || *side > sl::limits::grid_side || *side != std::floor(*side)) {
    scanner.fail_expecting("a whole number from 1 to " + std::to_string(sl::limits::grid_side));
  }
  scanner.take();
  return static_cast<int>(*side);
}

/// Reads a Moving AI grid, whose first row is at y = 0. `.`, `G` and `S` are floor, and `@`, `O`, `T` and `W` solid.
inline Level read_grid(Scanner& scanner) {
  Level level{.y_is_down = true};
  sl::Grid<double>& grid = level.grid;
  while (!scanner.accept("map")) {
    if (scanner.accept("type")) {
      scanner.take();
    } else if (scanner.accept("height")) {
      grid.rows = read_grid_side(scanner);
    } else {
      scanner.expect("width", "'type', 'height', 'width' or 'map'");
      grid.columns = read_grid_side(scanner);
    }
  }
  if (grid.rows == 0 || grid.columns == 0) scanner.fail("the header needs a height and a width");
  if (level.tile_index({0, grid.rows}) > sl::limits::grid_cells)
    scanner.fail("the grid is past the limit of 2^28 cells");
  level.bounds = {{0, 0}, {grid.columns, grid.rows}};

  for (int row = 0; row < grid.rows; ++row) {
    if (scanner.peek().empty())
      scanner.fail_expecting("row " + std::to_string(row + 1) + " of " + std::to_string(grid.rows));
    const std::string_view cells = scanner.take();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t kind = std::string_view(".GSgs@OTWotw").find(cells[i]);
      if (kind == std::string_view::npos)
        scanner.fail("expected a cell, one of .GS@OTW, found " + Scanner::quoted(cells.substr(i, 1)), i);
      level.tiles.push_back(kind < 5 ? 0 : 1);
    }
    if (cells.size() != static_cast<std::size_t>(grid.columns)) {
      scanner.fail("the row has " + std::to_string(cells.size()) + " cells, but the width is " +
                   std::to_string(grid.columns));
    }
  }
  if (!scanner.peek().empty()) scanner.fail("there are more rows than the height of " + std::to_string(grid.rows));
  return level;
}

}  // namespace levels
