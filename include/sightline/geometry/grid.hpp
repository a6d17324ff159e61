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

  /// The cell whose `box` holds a point, if any. A point on a line belongs to the higher cell.
  std::optional<Cell> cell_at(Vec2<T> point) const {
    const detail::Real2 place = (detail::Real2(point) - origin) / static_cast<double>(cell_size);
    if (!detail::is_finite(place.x) || !detail::is_finite(place.y)) return std::nullopt;
    if (place.x < 0 || place.x >= columns + 1.0 || place.y < 0 || place.y >= rows + 1.0) return std::nullopt;
    // The lines are rounded to `T`, which may move one past the point.
    Cell cell = detail::rounded<int>({detail::lesser(place.x, columns - 1.0), detail::lesser(place.y, rows - 1.0)});
    const Aabb<T> guess = box(cell);
    cell += Cell{int{point.x >= guess.upper.x} - int{point.x < guess.lower.x},
                 int{point.y >= guess.upper.y} - int{point.y < guess.lower.y}};
    return contains(cell) ? std::optional(cell) : std::nullopt;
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

/// Halfway between the rounded sides of the cell's box.
template <typename T>
Vec2<T> center_of(const Grid<T>& grid, Cell cell) {
  const Aabb<T> box = grid.box(cell);
  return rounded<T>((Real2(box.lower) + box.upper) * 0.5);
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
