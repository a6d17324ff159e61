#pragma once

#include <sightline/geometry/detail/validate.hpp>
#include <sightline/geometry/grid.hpp>

#include <cstddef>
#include <limits>

namespace sightline::detail {

template <typename T>
std::size_t cell_count(const Grid<T>& grid) {
  return static_cast<std::size_t>(grid.columns) * static_cast<std::size_t>(grid.rows);
}

/// Where a cell is in rows that start `stride` apart.
inline std::size_t offset_of(Cell cell, std::size_t stride) {
  return static_cast<std::size_t>(cell.y) * stride + static_cast<std::size_t>(cell.x);
}

/// Whether a buffer is long enough for so many columns and rows, which start `stride` apart.
inline bool holds_rows(std::size_t length, std::size_t stride, Cell size) {
  const auto columns = static_cast<std::size_t>(size.x);
  return stride >= columns && length >= columns && (length - columns) / stride + 1 >= static_cast<std::size_t>(size.y);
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

}  // namespace sightline::detail
