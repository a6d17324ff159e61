#pragma once

#include <sightline/geometry/shapes.hpp>
#include <sightline/limits.hpp>
#include <sightline/status.hpp>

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

  friend bool operator==(const Grid&, const Grid&) = default;
};

}  // namespace sightline
