#pragma once

#include <sightline/geometry/validate.hpp>

#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>

namespace sightline {

/// A cell of a grid: its column and its row, counted from the grid's origin.
using Cell = Vec2<int>;

/// Square cells in rows. Row 0 and column 0 have the lowest coordinates.
template <typename T>
struct Grid {
  Vec2<T> origin{0, 0};  ///< The lower corner of cell (0, 0), in world units.
  T cell_size = 1;       ///< In world units.
  int columns = 0;
  int rows = 0;

  bool contains(Cell cell) const { return cell.x >= 0 && cell.x < columns && cell.y >= 0 && cell.y < rows; }

  /// The square that a cell covers.
  Aabb<T> box(Cell cell) const {
    const auto corner = [&](detail::Real2 place) {
      return detail::rounded<T>(detail::Real2(origin) + place * static_cast<double>(cell_size));
    };
    return {corner(cell), corner(detail::Real2(cell) + detail::Real2(1, 1))};
  }

  /// The cell that holds a point, if any.
  std::optional<Cell> cell_at(Vec2<T> point) const {
    const detail::Real2 place = (detail::Real2(point) - origin) / static_cast<double>(cell_size);
    if (!detail::is_finite(place.x) || !detail::is_finite(place.y)) return std::nullopt;
    if (place.x < 0 || place.x >= columns || place.y < 0 || place.y >= rows) return std::nullopt;
    return detail::rounded<int>(place);
  }
};

namespace detail {

template <typename T>
std::size_t cell_count(const Grid<T>& grid) {
  return static_cast<std::size_t>(grid.columns) * static_cast<std::size_t>(grid.rows);
}

/// Where a cell is in rows that start `stride` apart.
inline std::size_t offset_of(Cell cell, std::size_t stride) {
  return static_cast<std::size_t>(cell.y) * stride + static_cast<std::size_t>(cell.x);
}

template <typename T>
Aabb<T> box_of(const Grid<T>& grid) {
  return {grid.origin, grid.box({grid.columns - 1, grid.rows - 1}).upper};
}

template <typename T>
Status validate(const Grid<T>& grid) {
  const Status numbers = first_error(validate(grid.origin), validate_coordinate(grid.cell_size));
  if (numbers != Status::ok) return numbers;
  if (lesser(grid.columns, grid.rows) < 1 || greater(grid.columns, grid.rows) > limits::grid_side ||
      static_cast<std::size_t>(grid.columns) > limits::grid_cells / static_cast<std::size_t>(grid.rows)) {
    return Status::invalid_grid;
  }
  // Neighbouring grid lines must round to different coordinates.
  const Aabb<T> box = box_of(grid);
  const double step = magnitude(box) * static_cast<double>(std::numeric_limits<T>::epsilon());
  if (static_cast<double>(grid.cell_size) < greater(4 * step, 1e-30)) return Status::invalid_grid;
  return validate(box.upper);
}

}  // namespace detail
}  // namespace sightline
