#pragma once

#include <sightline/detail/mesh/mesh.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// A grid of places to start walking a mesh from. Crowded cells hold finer grids, so uneven levels stay quick.
/// The triangles that it names are reshaped but never deleted, so an edit to the mesh can make a hint worse but not
/// wrong.
template <typename T>
class Locator {
 public:
  /// Sizes the grids for `points`, of which there is at least one.
  void build(const Mesh<T>& mesh, std::span<const Vec2<T>> points) {
    grids_.clear();
    hints_.clear();
    Index corner = 0;
    add_grid(mesh, points, corner, 0);
    top_ = grids_[0];
    hints_.shrink_to_fit();
  }

  /// Follows triangles that have moved: triangle i now starts at corner `places[i]`.
  void renumber(const std::vector<Index>& places) {
    for (Index& hint : hints_) hint = hint < finer ? places[hint / 3] : hint;
  }

  /// The first corner of a triangle close to `point`.
  Index hint(Vec2<T> point) const {
    Index found = hints_[top_.cell_of(point)];
    while (found >= finer) found = hints_[grids_[found - finer].cell_of(point)];
    return found;
  }

 private:
  static constexpr Index finer = Index{1} << 31;   ///< A hint with this bit is the index of a grid.
  static constexpr double longest_side = 1 << 20;  ///< A float counts this far exactly.
  static constexpr Index crowd = 16;
  static constexpr int deepest = 3;
  /// Keeps the build linear where long, thin triangles lie between one cell and the next.
  static constexpr Index most_steps = 48;

  struct HintGrid {
    Vec2<T> lower;
    Vec2<T> scale;  ///< Cells per world unit.
    Vec2<T> last;   ///< The last column and row.
    Index columns;
    Index first;

    Index cell_of(Vec2<T> point) const {
      const auto column = static_cast<int>(lesser((greater(point.x, lower.x) - lower.x) * scale.x, last.x));
      const auto row = static_cast<int>(lesser((greater(point.y, lower.y) - lower.y) * scale.y, last.y));
      return first + static_cast<Index>(row) * columns + static_cast<Index>(column);
    }
  };

  Index add_grid(const Mesh<T>& mesh, std::span<const Vec2<T>> points, Index& corner, int depth) {
    Aabb<T> box{points[0], points[0]};
    for (const Vec2<T>& point : points) box = joined(box, point);
    const Real2 extent = Real2(box.upper) - box.lower;
    const Real2 size{greater(extent.x, 1e-15), greater(extent.y, 1e-15)};
    // A wrong hint costs a mispredicted branch, so a level that is small enough to stay in the cache gets more cells.
    const auto count = static_cast<double>(points.size());
    const double cells = depth > 0 ? count : greater(3 * count, lesser(12 * count, 50'000.0));
    const auto columns =
        static_cast<Index>(clamped(std::sqrt(cells * size.x / size.y), 1.0, lesser(cells, longest_side)));
    const auto rows = static_cast<Index>(lesser(cells / columns, longest_side));
    const HintGrid grid{box.lower, rounded<T>({columns / size.x, rows / size.y}),
                        rounded<T>({columns - 1.0, rows - 1.0}), columns, static_cast<Index>(hints_.size())};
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
        const Real2 middle = Real2(box.lower) + Real2((column + 0.5) * size.x / columns, (row + 0.5) * size.y / rows);
        corner = mesh.locate({flushed(middle.x), flushed(middle.y)}, corner, most_steps).corner / 3 * 3;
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

  HintGrid top_{};  ///< A copy of the first grid, one load closer.
  std::vector<HintGrid> grids_;
  std::vector<Index> hints_;
};

}  // namespace sightline::detail
