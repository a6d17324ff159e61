#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/pair.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Finds a triangle to start walking from: for each cell of a grid, the one that holds the cell's centre.
///
/// One grid covers the level as it was last built, and a second, of a single cell, covers the bounds. A cell that gets
/// crowded with vertices is divided into a block of 4 by 4, and joined again when they leave. Edits paint the triangles
/// that they reshape over the cells. A wrong hint only makes for a longer walk.
template <typename T>
class Locator {
 public:
  Locator() = default;

  SIGHTLINE_DETAIL_NOINLINE Locator(const Mesh<T>& mesh, const Aabb<T>& bounds, const Aabb<T>& level) {
    // A wrong hint costs a mispredicted branch, so a level that is small enough to stay in the cache gets more cells.
    const auto count = static_cast<double>(mesh.vertex_count());
    const double wanted = greater(2 * count, lesser(5 * count, 50'000.0));
    // An edit in open ground paints all of it again. So where there is much of that, the cells start larger.
    level_ = add_grid(level, wanted / greater(wanted * largest_share(mesh, level) / most_cells_in_triangle, 1.0));
    level_upper_ = level.upper;
    bounds_ = add_grid(bounds, 1);
    finest_size_ = 1 / lesser(bounds_.scale.x, bounds_.scale.y) / (1 << fraction_bits);
    paint_all(mesh);
    for (Index first = 0; first < mesh.corners.size(); first += 3) {
      if (const Index corner = corner_facing_east(mesh, first); corner != none && !mesh.is_outermost(corner))
        add_vertex(mesh, mesh.position(corner), corner);
    }
    hints_.shrink_to_fit();
    counts_.shrink_to_fit();
  }

  /// The first corner of a triangle close to `point`. It may be out of use.
  template <typename Point>
  Index hint(const Point& point) const {
    const Pair place = (Pair::of(point) - Pair::of(level_.lower)) * Pair::of(level_.scale);
    if (above(lowest(place, Pair::of(level_.size) - place), Pair::all(0)) == 3) [[likely]] {
      const Index hint = hints_[static_cast<Index>(static_cast<int>(place.second())) * level_.columns +
                                static_cast<Index>(static_cast<int>(place.first()))];
      if (hint < finer) [[likely]] {
        return hint;
      }
    }
    return hint_elsewhere(point);
  }

  /// Notes a new vertex. New cells get their hints by walking from a triangle `close_by`.
  SIGHTLINE_DETAIL_NOINLINE void add_vertex(const Mesh<T>& mesh, Real2 point, Index close_by) {
    const Grid& grid = grid_for(point);
    const Real2 place = grid.place_of(point);
    if (!grid.holds(place)) return;
    const Leaf leaf = leaf_at(grid, place);
    if (counts_[leaf.cell] < crowd) return void(++counts_[leaf.cell]);
    if (leaf.shift == 0) return;

    // Where the earlier vertices are is not known, so the new cells count only later ones.
    const Index block = take_block();
    const double size = std::ldexp(1.0, leaf.shift - fraction_bits);
    const Real2 corner = Real2(std::floor(place.x / size), std::floor(place.y / size)) * size;
    for (Index i = 0; i < 16; ++i) {
      const Index row = i / 4;
      const Real2 center = grid.point_at(corner + Real2(i % 4 + 0.5, row + 0.5) * (size / 4));
      hints_[block + i] = mesh.locate(flushed(rounded<T>(center)), close_by, most_steps).corner / 3 * 3;
      counts_[block + i] = 0;
    }
    hints_[leaf.cell] = finer + block;
    counts_[leaf_at(grid, place).cell] = 1;
  }

  SIGHTLINE_DETAIL_NOINLINE void remove_vertex(const Mesh<T>& mesh, Real2 point, Index close_by) {
    const Grid& grid = grid_for(point);
    const Real2 place = grid.place_of(point);
    if (!grid.holds(place)) return;
    Leaf leaf = leaf_at(grid, place);
    if (counts_[leaf.cell] > 0) --counts_[leaf.cell];
    for (; leaf.parent != none; leaf = leaf_at(grid, place)) {
      const Index block = hints_[leaf.parent] - finer;
      int count = 0;
      for (Index cell = block; cell < block + 16; ++cell) count += hints_[cell] >= finer ? crowd : counts_[cell];
      if (count > 1) return;
      free_blocks_.push_back(block);
      const double size = std::ldexp(4.0, leaf.shift - fraction_bits);
      const Real2 center =
          grid.point_at(Real2(std::floor(place.x / size) + 0.5, std::floor(place.y / size) + 0.5) * size);
      hints_[leaf.parent] = mesh.locate(flushed(rounded<T>(center)), close_by, most_steps).corner / 3 * 3;
      counts_[leaf.parent] = static_cast<std::uint8_t>(count);
    }
  }

  /// Makes a triangle the hint of the cells whose centres it holds.
  SIGHTLINE_DETAIL_NOINLINE void paint(const Mesh<T>& mesh, Index first) {
    if (!mesh.is_in_use(first) || mesh.is_outermost(first) || mesh.is_outermost(first + 1) ||
        mesh.is_outermost(first + 2))
      return;
    Triangle points{mesh.position(first), mesh.position(first + 1), mesh.position(first + 2)};
    for (const std::size_t i : {0U, 1U, 0U}) {
      if (points[i + 1].y < points[i].y) std::swap(points[i], points[i + 1]);
    }
    if (!paint(level_, points, first)) paint(bounds_, points, first);
  }

 private:
  static constexpr Index finer = Index{1} << 31;  ///< A hint with this bit is the first cell of a block.
  static constexpr int fraction_bits = 24;        ///< Of a place within a cell, two for each level of blocks.
  static constexpr int crowd = 6;
  static constexpr Index most_steps = 16;
  static constexpr double most_cells_in_triangle = 8192;

  using Triangle = std::array<Real2, 3>;  ///< By rising y.

  /// A place is a point in units of the grid's cells.
  struct Grid {
    Real2 lower;
    Real2 scale;
    Real2 size;
    Index columns = 0;
    Index first = 0;

    Real2 place_of(Real2 point) const {
      return {unfused((point.x - lower.x) * scale.x), unfused((point.y - lower.y) * scale.y)};
    }
    Real2 point_at(Real2 place) const { return lower + Real2(place.x / scale.x, place.y / scale.y); }
    bool holds(Real2 place) const {
      return lesser(place.x, place.y) >= 0 && greater(place.x - size.x, place.y - size.y) < 0;
    }
    Real2 nearest(Real2 place) const {
      return {clamped(place.x, 0.0, size.x - 0x1p-20), clamped(place.y, 0.0, size.y - 0x1p-20)};
    }
  };

  /// An undivided cell, which is 2^shift fractions of a top cell wide.
  struct Leaf {
    Index cell;
    Index parent;
    int shift;
  };

  /// About how much of a box's area any one triangle covers.
  static double largest_share(const Mesh<T>& mesh, const Aabb<T>& box) {
    const auto within = [&](Index corner) {
      return lowest(highest(Pair::of(mesh.position(corner)), Pair::of(box.lower)), Pair::of(box.upper)).real();
    };
    double largest = 0;
    for (Index first = 0; first < mesh.corners.size(); first += 3)
      largest = greater(largest, cross(within(first + 1) - within(first), within(first + 2) - within(first)) / 2);
    const Real2 extent = Real2(box.upper) - box.lower;
    return largest > 0 ? largest / (extent.x * extent.y) : 0;
  }

  /// The corner of a triangle that lies just east of its own vertex, or `none`. Each vertex has one such triangle.
  static Index corner_facing_east(const Mesh<T>& mesh, Index first) {
    const std::array ys{mesh.position(first).y, mesh.position(first + 1).y, mesh.position(first + 2).y};
    Index found = none;
    for (Index i = 0; i < 3; ++i)
      found = choose(unsigned{ys[(i + 2) % 3] > ys[i]} & unsigned{ys[(i + 1) % 3] <= ys[i]}, first + i, found);
    return found;
  }

  /// Paints new grids. Cells that no triangle claims take the hint of the cell before.
  void paint_all(const Mesh<T>& mesh) {
    if (!walk_rows(mesh)) {
      for (Index first = 0; first < mesh.corners.size(); first += 3) paint(mesh, first);
    }
    Index before = 0;
    for (Index& hint : hints_) before = hint = hint == 0 ? before : hint;
  }

  /// Walks east through the centres of each row, and writes each triangle into the first cell past its western edge.
  /// Returns false among long slivers, where that would take more than linear time.
  SIGHTLINE_DETAIL_NOINLINE bool walk_rows(const Mesh<T>& mesh) {
    using M = Mesh<T>;
    std::size_t steps_left = 4 * (mesh.corners.size() + hints_.size());
    Index start = 0;
    for (Index row = 0; row < static_cast<Index>(level_.size.y); ++row) {
      const Vec2<T> west = flushed(rounded<T>(level_.point_at({0.5, row + 0.5})));
      const double y = Real2(west).y;
      Index* const cells = &hints_[std::size_t{row} * level_.columns];
      cells[0] = start = mesh.locate(west, start).corner / 3 * 3;
      Index exit = start;
      const auto is_north = [&](Index corner) { return mesh.position(corner).y > y; };
      while (exit < start + 3 && (is_north(M::next(exit)) || !is_north(M::previous(exit)))) ++exit;
      if (exit == start + 3) return false;

      std::array ends{mesh.position(M::next(exit)), mesh.position(M::previous(exit))};  // South, and north.
      for (Index neighbor = mesh.across(exit); neighbor != none;) {
        const double x = ends[0].x + unfused((ends[1].x - ends[0].x) * ((y - ends[0].y) / (ends[1].y - ends[0].y)));
        const double column = level_.place_of({x, y}).x + 0.5;
        if (column >= level_.size.x) break;
        if (--steps_left == 0) return false;
        const Index apex = mesh.through(neighbor);
        cells[static_cast<int>(greater(column, 0.0))] = apex / 3 * 3;
        const Real2 point = mesh.position(apex);
        ends[point.y > y] = point;
        neighbor = mesh.corners[apex].onward[point.y > y ? M::right : M::left];
      }
    }
    return true;
  }

  SIGHTLINE_DETAIL_COLD Grid add_grid(const Aabb<T>& box, double cells) {
    // With a margin, so that the box's upper sides are inside and a flat box has some height.
    const double margin = unfused(0x1p-20 * taxicab(Real2(box.upper) - box.lower)) + least_coordinate;
    const Real2 extent = Real2(box.upper) - box.lower + Real2(margin, margin);
    const double columns = std::floor(clamped(square_root(cells * extent.x / extent.y), 1.0, lesser(cells, 0x1p20)));
    const double rows = std::floor(lesser(cells / columns, 0x1p20));
    const auto first = static_cast<Index>(hints_.size());
    hints_.resize(first + static_cast<std::size_t>(columns * rows));
    counts_.resize(hints_.size());
    return {box.lower, {columns / extent.x, rows / extent.y}, {columns, rows}, static_cast<Index>(columns), first};
  }

  Index take_block() {
    if (free_blocks_.empty()) {
      free_blocks_.push_back(static_cast<Index>(hints_.size()));
      hints_.resize(hints_.size() + 16);
      counts_.resize(hints_.size());
    }
    const Index block = free_blocks_.back();
    free_blocks_.pop_back();
    return block;
  }

  const Grid& grid_for(Real2 point) const { return level_.holds(level_.place_of(point)) ? level_ : bounds_; }

  Leaf leaf_at(const Grid& grid, Real2 place) const {
    const auto x = static_cast<std::int64_t>(place.x * (1 << fraction_bits));
    const auto y = static_cast<std::int64_t>(place.y * (1 << fraction_bits));
    Leaf leaf{
        grid.first + static_cast<Index>(y >> fraction_bits) * grid.columns + static_cast<Index>(x >> fraction_bits),
        none, fraction_bits};
    while (hints_[leaf.cell] >= finer) {
      const int shift = leaf.shift - 2;
      leaf = {hints_[leaf.cell] - finer + static_cast<Index>((y >> shift & 3) * 4 + (x >> shift & 3)), leaf.cell,
              shift};
    }
    return leaf;
  }

  /// From a divided cell, or from the cell of the bounds' grid, unless that is so large that the level's edge is likely
  /// to be closer.
  SIGHTLINE_DETAIL_NOINLINE Index hint_elsewhere(Real2 point) const {
    if (const Real2 place = level_.place_of(point); level_.holds(place)) return hints_[leaf_at(level_, place).cell];
    const Leaf outer = leaf_at(bounds_, bounds_.nearest(bounds_.place_of(point)));
    const double cell_size = static_cast<double>(1 << outer.shift) * finest_size_;
    const Real2 at_edge{clamped(point.x, level_.lower.x, level_upper_.x),
                        clamped(point.y, level_.lower.y, level_upper_.y)};
    if (cell_size < 2 * taxicab(at_edge - point) || counts_[outer.cell] > 0) return hints_[outer.cell];
    return hints_[leaf_at(level_, level_.nearest(level_.place_of(point))).cell];
  }

  /// Returns whether the grid holds the whole triangle.
  bool paint(const Grid& grid, const Triangle& points, Index hint) {
    const Triangle places{grid.place_of(points[0]), grid.place_of(points[1]), grid.place_of(points[2])};
    if (!paint_block(grid.first, grid.columns, grid.size, places, hint)) {
      for (const Real2 place : places) {
        if (grid.holds(place)) hints_[leaf_at(grid, place).cell] = hint;
      }
    }
    return grid.holds(places[0]) && grid.holds(places[1]) && grid.holds(places[2]);
  }

  /// The least and the greatest y of the part of a triangle whose x is from 0 to `width`.
  static Real2 rise_within(const Triangle& places, double width) {
    Real2 rise{places[2].y, places[0].y};
    const auto take = [&](double y) { rise = {lesser(rise.x, y), greater(rise.y, y)}; };
    for (std::size_t i = 0; i < 3; ++i) {
      const Real2 from = places[i];
      const Real2 to = places[(i + 1) % 3];
      if (from.x >= 0 && from.x <= width) take(from.y);
      for (const double x : {0.0, width}) {
        if ((from.x < x) != (to.x < x)) take(between(from, to, (x - from.x) / (to.x - from.x)).y);
      }
    }
    return rise;
  }

  bool paint_finer(Index divided, Real2 corner, const Triangle& places, Index hint) {
    return paint_block(divided - finer, 4, {4, 4},
                       {(places[0] - corner) * 4, (places[1] - corner) * 4, (places[2] - corner) * 4}, hint);
  }

  /// Returns false, with nothing painted, for a sliver that passes through many cells and holds few centres. A fan of
  /// those would take quadratic time.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool paint_block(Index first, Index columns, Real2 size,
                                                                  const Triangle& places, Index hint) {
    const Real2 low = places[0];
    const Real2 middle = places[1];
    const Real2 high = places[2];
    const double west = greater(lesser(lesser(low.x, middle.x), high.x), 0.0);
    const double east = lesser(greater(greater(low.x, middle.x), high.x), size.x - 0.25);
    if (west >= size.x || east < 0 || low.y >= size.y || high.y < 0 || low.y == high.y) return true;
    const Real2 rise = high.y - low.y > 8 ? rise_within(places, size.x) : Real2(low.y, high.y);
    const double south = greater(rise.x, 0.0);
    const double north = lesser(rise.y, size.y - 0.25);
    if (south >= size.y || north < 0) return true;
    // Most blocks on the way down hold all that there is of the triangle in one cell.
    if (const auto column = static_cast<int>(west), row = static_cast<int>(south);
        column == static_cast<int>(east) && row == static_cast<int>(north)) {
      const Index cell = hints_[first + static_cast<Index>(row) * columns + static_cast<Index>(column)];
      if (cell >= finer) return paint_finer(cell, Real2(column, row), places, hint);
    }
    const double length = (east - west) + (north - south);
    if (length > 48 && std::abs(cross(middle - low, high - low)) < length / 2) return false;

    const auto slope = [](Real2 from, Real2 to) { return to.y == from.y ? 0 : (to.x - from.x) / (to.y - from.y); };
    const std::array<double, 3> slopes{slope(low, high), slope(low, middle), slope(middle, high)};
    const auto span_at = [&](double y) {
      const double along = low.x + unfused((y - low.y) * slopes[0]);
      const double bent = middle.x + unfused((y - middle.y) * slopes[y < middle.y ? 1 : 2]);
      return Real2(lesser(along, bent), greater(along, bent));
    };
    // A narrow triangle is quicker to look for in all of its box.
    const auto reach_in = [&](double row) {
      if (east - west < 4) return Real2(west, east);
      const Real2 below = span_at(greater(row, south));
      const Real2 above = span_at(lesser(row + 1, high.y));
      const Real2 at_bend = span_at(clamped(middle.y, greater(row, low.y), lesser(row + 1, high.y)));
      return Real2(clamped(lesser(lesser(below.x, above.x), at_bend.x), west, size.x),
                   clamped(greater(greater(below.y, above.y), at_bend.y), 0.0, east));
    };
    for (int row = static_cast<int>(south); row <= static_cast<int>(north); ++row) {
      const Real2 reach = reach_in(row);
      const Real2 centers = row + 0.5 < low.y || row + 0.5 > high.y ? Real2(1, 0) : span_at(row + 0.5);
      for (auto column = static_cast<int>(reach.x); column <= static_cast<int>(reach.y); ++column) {
        Index& cell = hints_[first + static_cast<Index>(row) * columns + static_cast<Index>(column)];
        if (cell >= finer) [[unlikely]] {
          paint_finer(cell, Real2(column, row), places, hint);
        } else {
          cell = lesser(column + 0.5 - centers.x, centers.y - (column + 0.5)) >= 0 ? hint : cell;
        }
      }
    }
    return true;
  }

  Grid level_;
  Grid bounds_;
  Real2 level_upper_;
  double finest_size_ = 0;  ///< Of the cells of the bounds' grid.
  std::vector<Index> hints_;
  std::vector<std::uint8_t> counts_;  ///< Of the vertices in each undivided cell, up to `crowd`.
  std::vector<Index> free_blocks_;
};

}  // namespace sightline::detail
