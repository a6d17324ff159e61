#pragma once

#include <sightline/geometry/detail/grids.hpp>
#include <sightline/geometry/detail/impact.hpp>
#include <sightline/scene/detail/tile_count.hpp>
#include <sightline/scene/detail/wall_homes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A grid of solid cells and the walls that outline them.
///
/// A cell has a face wherever its neighbour has other layers. Faces run counter-clockwise round their cell, so the
/// solid is on their left, and equal faces in a row are one wall, within blocks of `longest_tile_run` cells. Each wall
/// is a chain of its own.
template <typename T>
class TileMap {
 public:
  TileMap() = default;

  /// Faces in a row that make one wall.
  struct FaceRow {
    Cell first{0, 0};
    Cell last{0, 0};
    Cell way{0, 0};
    std::uint32_t layers = 0;

    friend bool operator==(const FaceRow&, const FaceRow&) = default;
  };

  /// Takes all the memory that `make_walls` needs.
  TileMap(const Grid<T>& grid, std::span<const std::uint32_t> layers, std::size_t wall_count)
      : grid_(grid),
        layers_(layers.begin(), layers.end()),
        lines_{std::vector<T>(static_cast<std::size_t>(grid.columns) + 1),
               std::vector<T>(static_cast<std::size_t>(grid.rows) + 1)} {
    walls_.reserve(wall_count);
  }

  /// `model` has the body and traits for every wall.
  void set_model(const Wall<T>& model) { model_ = model; }

  const Grid<T>& grid() const { return grid_; }
  Aabb<T> box() const { return {corner({0, 0}), corner({grid_.columns, grid_.rows})}; }
  Aabb<T> box(Cell cell) const { return {corner(cell), corner(cell + 1)}; }

  std::uint32_t layers(Cell cell) const { return grid_.contains(cell) ? layers_[offset(cell)] : 0; }

  /// The walls, in no order.
  const std::vector<Index>& walls() const { return walls_; }

  /// Stores all walls, with no home yet and the grid's origin at `origin`. There are none before.
  void make_walls(WallIndex<T>& index, Vec2<T> origin) {
    // Every use of a grid line must see the same coordinate, so each is rounded once and kept.
    const Grid<T> shifted{origin, grid_.cell_size, grid_.columns, grid_.rows};
    for (int x = 0; x <= grid_.columns; ++x)
      lines_[0][static_cast<std::size_t>(x)] = flushed(shifted.box({x, 0}).lower).x;
    for (int y = 0; y <= grid_.rows; ++y) lines_[1][static_cast<std::size_t>(y)] = flushed(shifted.box({0, y}).lower).y;
    for_each_face_row([&](const FaceRow& row) { add(index, row); });
  }

  /// The walls have no home.
  void forget_walls(WallIndex<T>& index) {
    while (!walls_.empty()) forget(index, walls_.back());
  }

  /// For the walls made from now on.
  void set(Trait trait, bool holds) { model_.set(trait, holds); }

  /// What changing one cell does to the walls. Each of the eight faces at its edges is next to two more.
  struct Change {
    Cell cell{0, 0};
    std::uint32_t layers = 0;
    std::array<Index, 24> gone{};
    std::size_t gone_count = 0;
    std::array<FaceRow, 24> fresh{};
    std::size_t fresh_count = 0;
  };

  /// Works out a change, and makes room for its walls. The map stays as it is.
  Change plan(WallIndex<T>& index, Cell cell, std::uint32_t value) {
    Change change{cell, value};
    const auto plan_face = [&](Cell owner, Cell way) {
      const std::uint32_t old_layers = face_layers(owner, way);
      std::swap(layers_[offset(cell)], value);
      const bool differs = face_layers(owner, way) != old_layers;
      const std::array<FaceRow, 3> after = differs ? rows_beside(owner, way) : std::array<FaceRow, 3>{};
      std::swap(layers_[offset(cell)], value);
      if (!differs) return;
      const std::array<FaceRow, 3> before = rows_beside(owner, way);
      const auto is_only_in = [](const FaceRow& row, const std::array<FaceRow, 3>& others) {
        return row.layers != 0 && std::find(others.begin(), others.end(), row) == others.end();
      };
      for (std::size_t i = 0; i < 3; ++i) {
        if (is_only_in(before[i], after)) change.gone[change.gone_count++] = wall_of(index, before[i]);
        if (is_only_in(after[i], before)) change.fresh[change.fresh_count++] = after[i];
      }
    };
    for (const Cell way : ways()) {
      plan_face(cell, way);
      plan_face(cell + outward(way), -way);
    }
    index.prepare(change.gone_count, change.fresh_count);
    reserve_more(walls_, change.fresh_count);
    return change;
  }

  void apply(WallHomes<T>& index, const Change& change, bool is_still) {
    const std::span<const Index> gone(change.gone.data(), change.gone_count);
    for (const Index wall : gone) index.evict(wall);
    layers_[offset(change.cell)] = change.layers;
    for (const Index wall : gone) forget(index, wall);
    for (std::size_t i = 0; i < change.fresh_count; ++i) add(index, change.fresh[i]);
    for (const Index wall : std::span(walls_).last(change.fresh_count)) {
      index.place(wall, is_still);
      index.hurry(wall);
    }
  }

  /// The cell that holds `point` once it has moved a hair's breadth by the signs of `nudge`. It may be off the grid.
  Cell cell_at(Vec2<T> point, Cell nudge) const {
    const auto place = [&](int axis) {
      const std::vector<T>& lines = lines_[static_cast<std::size_t>(axis)];
      const auto is_behind = [&](std::size_t line) {
        return lines[line] < point[axis] || (lines[line] == point[axis] && nudge[axis] > 0);
      };
      // The lines were rounded, so a division only comes close.
      const double guess = static_cast<double>(point[axis] - lines[0]) / static_cast<double>(grid_.cell_size) + 1;
      auto past = static_cast<std::size_t>(clamped(guess, 0.0, static_cast<double>(lines.size())));
      while (past < lines.size() && is_behind(past)) ++past;
      while (past > 0 && !is_behind(past - 1)) --past;
      return static_cast<int>(past) - 1;
    };
    return {place(0), place(1)};
  }

  bool fills(Vec2<T> point, Cell nudge, std::uint32_t mask) const {
    return (layers(cell_at(point, nudge)) & mask) != 0;
  }

  /// The cell on a layer of `mask` that is nearest to a point, which is in one or within rounding of it.
  Cell solid_cell_by(Vec2<T> point, std::uint32_t mask) const {
    const Cell own = cell_at(point, {1, 1});
    Cell best = own;
    double least_gap = unlimited<double>;
    for (const int y : {0, -1, 1}) {
      for (const int x : {0, -1, 1}) {
        const Cell cell = own + Cell{x, y};
        if ((layers(cell) & mask) == 0) continue;
        const double gap = taxicab(Real2(kept_in(box(cell), point)) - point);
        if (gap < least_gap) best = cell, least_gap = gap;
      }
    }
    return best;
  }

  /// Calls `visit(segment)` for closed rings about the cells on a layer of `mask` that are in or next to a box. They
  /// have the solid on their left.
  template <typename Visit>
  void outline_within(const Aabb<T>& box, std::uint32_t mask, const Visit& visit) const {
    const Aabb<int> window{cell_at(box.lower, {-1, -1}) - 1, cell_at(box.upper, {1, 1}) + 1};
    const auto is_solid = [&](Cell cell) { return window.contains(cell) && (layers(cell) & mask) != 0; };
    const auto has_face = [&](Cell cell, Cell way) { return is_solid(cell) && !is_solid(cell + outward(way)); };
    for (Cell cell = window.lower; cell.y <= window.upper.y; ++cell.y) {
      for (cell.x = window.lower.x; cell.x <= window.upper.x; ++cell.x) {
        if (!is_solid(cell)) continue;
        for (const Cell way : ways()) {
          if (!has_face(cell, way) || has_face(cell - way, way)) continue;
          Cell last = cell;
          while (has_face(last + way, way)) last += way;
          visit(segment_of({cell, last, way}));
        }
      }
    }
  }

  /// The cell behind the place where a ray meets one of the walls, which is close to `point`. Between two cells it is
  /// the one further along the wall.
  SIGHTLINE_DETAIL_NOINLINE Cell cell_behind(const Wall<T>& wall, ExactRay ray, Vec2<T> point) const {
    const Cell way = way_of(wall);
    const int slant = sign(turn(ray.tail, ray.tip, wall.a, wall.b));
    const auto is_past_hit = [&](Vec2<T> corner) { return sign(ray.side(corner)) == slant; };
    Cell cell = cell_beside(wall, kept_in(box_of(wall), point));
    while (is_past_hit(face(cell, way).a)) cell -= way;
    while (face(cell, way).b != wall.b && !is_past_hit(face(cell, way).b)) cell += way;
    return cell;
  }

  /// The cell on a layer of `mask` that a ray heads into from a point of one of the walls. If it heads into some other
  /// solid, this is the wall's own cell there.
  Cell cell_entered(const Wall<T>& wall, const ExactRay& ray, std::uint32_t mask) const {
    const Vec2<T> origin = rounded<T>(ray.origin);
    for (const Sides side : {left_side, right_side}) {
      if (fills(origin, nudge_of(ray, side), mask)) return cell_at(origin, nudge_of(ray, side));
    }
    return cell_beside(wall, origin);
  }

 private:
  static std::array<Cell, 4> ways() { return {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}; }
  static Cell outward(Cell way) { return {way.y, -way.x}; }
  static Cell way_of(const Wall<T>& wall) {
    return {sign(Real2(wall.b).x - Real2(wall.a).x), sign(Real2(wall.b).y - Real2(wall.a).y)};
  }

  /// The cell behind a point of one of the walls.
  Cell cell_beside(const Wall<T>& wall, Vec2<T> point) const {
    const Cell way = way_of(wall);
    return cell_at(point, (point == wall.b ? -way : way) - outward(way));
  }

  std::size_t offset(Cell cell) const { return offset_of(cell, static_cast<std::size_t>(grid_.columns)); }

  Vec2<T> corner(Cell cell) const {
    return {lines_[0][static_cast<std::size_t>(cell.x)], lines_[1][static_cast<std::size_t>(cell.y)]};
  }

  /// The side of a cell that runs along `way`.
  Segment<T> face(Cell cell, Cell way) const {
    const Cell start = cell + (Cell{1, 1} + outward(way) - way) / 2;
    return {corner(start), corner(start + way)};
  }

  TileFace face_at(Cell cell, Cell way) const { return {layers(cell), layers(cell + outward(way))}; }
  std::uint32_t face_layers(Cell cell, Cell way) const { return face_at(cell, way).layers(); }

  /// Whether the faces of two neighbouring cells, which run along `way`, belong to one wall.
  bool are_joined(Cell cell, Cell other, Cell way) const {
    const std::uint32_t share_a_block{cell / longest_tile_run == other / longest_tile_run};
    return face_at(cell, way).joins(face_at(other, way), share_a_block) != 0;
  }

  template <typename Visit>
  void for_each_face_row(const Visit& visit) const {
    for (Cell cell{0, 0}; cell.y < grid_.rows; ++cell.y) {
      for (cell.x = 0; cell.x < grid_.columns; ++cell.x) {
        if (layers(cell) == 0) continue;
        for (const Cell way : ways()) {
          if (face_layers(cell, way) == 0 || are_joined(cell, cell - way, way)) continue;
          Cell last = cell;
          while (are_joined(last, last + way, way)) last += way;
          visit(FaceRow{cell, last, way, layers(cell)});
        }
      }
    }
  }

  /// The rows that hold a face and the two beside it, each once. The rest have no layers.
  std::array<FaceRow, 3> rows_beside(Cell middle, Cell way) const {
    std::array<FaceRow, 3> rows{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Cell cell = middle + way * (static_cast<int>(i) - 1);
      if (face_layers(cell, way) == 0 || (i > 0 && are_joined(cell, cell - way, way))) continue;
      FaceRow& row = rows[i] = {cell, cell, way, layers(cell)};
      while (are_joined(row.first, row.first - way, way)) row.first -= way;
      while (are_joined(row.last, row.last + way, way)) row.last += way;
    }
    return rows;
  }

  Segment<T> segment_of(const FaceRow& row) const { return {face(row.first, row.way).a, face(row.last, row.way).b}; }

  Index wall_of(const WallIndex<T>& index, const FaceRow& row) const {
    const Segment<T> segment = segment_of(row);
    Index found = none;
    index.for_each_through(segment.a, index.locate(segment.a), [&](const Wall<T>& wall) {
      if (wall == segment && wall.shares_part_with(model_)) found = index.index_of(wall);
    });
    return found;
  }

  void add(WallIndex<T>& index, const FaceRow& row) {
    Wall<T> made = model_;
    static_cast<Segment<T>&>(made) = segment_of(row);
    made.layers = row.layers;
    const Index wall = index.add(made, none);
    index.note(wall) = static_cast<Index>(walls_.size());
    walls_.push_back(wall);
  }

  void forget(WallIndex<T>& index, Index wall) {
    index.note(walls_.back()) = index.note(wall);
    walls_[index.note(wall)] = walls_.back();
    walls_.pop_back();
    index.forget(wall);
  }

  Grid<T> grid_;
  std::vector<std::uint32_t> layers_;
  std::array<std::vector<T>, 2> lines_;  ///< The x of each column's edge, and the y of each row's.
  Wall<T> model_;
  std::vector<Index> walls_;  ///< Each wall's note in the index is its place here.
};

}  // namespace sightline::detail
