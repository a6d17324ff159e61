#pragma once

#include <sightline/detail/mesh.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// A grid of places to start walking a mesh from. Crowded cells hold finer grids, so uneven levels stay quick.
/// Triangles are reshaped but never deleted, so an edit to the mesh can make a hint worse but not wrong.
template <typename T>
class Locator {
 public:
  /// Sizes the grids for `points`, of which there is at least one.
  void build(const Mesh<T>& mesh, std::span<const Vec2<T>> points) {
    grids_.clear();
    hints_.clear();
    Index corner = 0;
    add_grid(mesh, points, corner, 0);
    hints_.shrink_to_fit();
  }

  /// A corner close to `point`.
  SIGHTLINE_DETAIL_INLINE Index hint(Real2 point) const {
    Index found = hints_[grids_[0].cell_of(point)];
    while (found >= finer) found = hints_[grids_[found - finer].cell_of(point)];
    return found;
  }

 private:
  static constexpr Index finer = Index{1} << 31;  ///< A hint with this bit is the index of a grid.
  static constexpr double cells_per_point = 3;
  static constexpr Index crowd = 16;
  static constexpr int deepest = 3;
  /// Keeps the build linear where long, thin triangles lie between one cell and the next.
  static constexpr Index most_steps = 48;

  struct HintGrid {
    Real2 lower;
    Real2 scale;  ///< Cells per world unit.
    Real2 last;   ///< The last column and row.
    Index columns;
    Index first;

    Index cell_of(Real2 point) const {
      const auto column = static_cast<int>(clamped((point.x - lower.x) * scale.x, 0.0, last.x));
      const auto row = static_cast<int>(clamped((point.y - lower.y) * scale.y, 0.0, last.y));
      return first + static_cast<Index>(row) * columns + static_cast<Index>(column);
    }
  };

  Index add_grid(const Mesh<T>& mesh, std::span<const Vec2<T>> points, Index& corner, int depth) {
    Aabb<T> box{points[0], points[0]};
    for (const Vec2<T>& point : points) box = joined(box, point);
    const Real2 extent = Real2(box.upper) - box.lower;
    const Real2 size{greater(extent.x, least_coordinate), greater(extent.y, least_coordinate)};
    const double cells = static_cast<double>(points.size()) * (depth == 0 ? cells_per_point : 1);
    const auto columns = static_cast<Index>(clamped(std::sqrt(cells * size.x / size.y), 1.0, cells));
    const auto rows = static_cast<Index>(cells / columns);
    const HintGrid grid{box.lower,
                        {columns / size.x, rows / size.y},
                        {columns - 1.0, rows - 1.0},
                        columns,
                        static_cast<Index>(hints_.size())};
    const auto index = static_cast<Index>(grids_.size());
    grids_.push_back(grid);
    hints_.resize(hints_.size() + std::size_t{columns} * rows);

    // Until they are filled in, the hints count the points in their cells.
    for (const Vec2<T>& point : points) ++hints_[grid.cell_of(point)];
    std::vector<std::uint64_t> crowded;
    for (std::size_t i = 0; i < points.size() && depth < deepest; ++i) {
      const Index cell = grid.cell_of(points[i]);
      if (hints_[cell] > crowd) crowded.push_back(std::uint64_t{cell} << 32 | i);
    }

    for (Index row = 0; row < rows; ++row) {
      for (Index step = 0; step < columns; ++step) {
        const Index column = row % 2 == 0 ? step : columns - 1 - step;
        const Real2 middle = grid.lower + Real2((column + 0.5) / grid.scale.x, (row + 0.5) / grid.scale.y);
        corner = mesh.locate({flushed(middle.x), flushed(middle.y)}, corner, most_steps).corner;
        hints_[grid.first + row * columns + column] = corner;
      }
    }

    std::sort(crowded.begin(), crowded.end());
    std::vector<Vec2<T>> members;
    for (std::size_t i = 0; i < crowded.size(); ++i) {
      members.push_back(points[static_cast<Index>(crowded[i])]);
      const auto cell = static_cast<Index>(crowded[i] >> 32);
      if (i + 1 < crowded.size() && crowded[i + 1] >> 32 == cell) continue;
      Index start = hints_[cell];
      const Index child = add_grid(mesh, members, start, depth + 1);
      hints_[cell] = finer + child;
      members.clear();
    }
    return index;
  }

  std::vector<HintGrid> grids_;
  std::vector<Index> hints_;
};

}  // namespace sightline::detail
