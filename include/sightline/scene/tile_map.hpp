#pragma once

#include <sightline/geometry/grid.hpp>
#include <sightline/scene/wall_index.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// A grid of solid cells and the walls that outline them.
///
/// A cell has a face wherever its neighbour has other layers. Faces run counter-clockwise round their cell, so the
/// solid is on their left, and equal faces in a row are one wall, within blocks of `longest_run` cells. Each wall is a
/// chain of its own.
template <typename T>
class TileMap {
 public:
  TileMap() = default;

  /// `model` has the body, part and flags for every wall.
  TileMap(const Grid<T>& grid, std::span<const std::uint32_t> layers, const Wall<T>& model)
      : grid_(grid), layers_(layers.begin(), layers.end()), model_(model) {}

  const Grid<T>& grid() const { return grid_; }
  Aabb<T> box() const { return {corner({0, 0}), corner({grid_.columns, grid_.rows})}; }
  Aabb<T> box(Cell cell) const { return {corner(cell), corner(cell + 1)}; }

  std::uint32_t layers(Cell cell) const { return grid_.contains(cell) ? layers_[offset(cell)] : 0; }

  /// The walls, in no order.
  const std::vector<Index>& walls() const { return walls_; }

  std::size_t count_walls() const {
    std::size_t count = 0;
    for_each_run([&](Cell /*first*/, Cell /*last*/, Cell /*way*/) { ++count; });
    return count;
  }

  /// Makes all walls afresh, loose, with the grid's origin at `origin`.
  void build(WallIndex<T>& index, Vec2<T> origin) {
    clear(index);
    is_meshed_ = false;
    // Every use of a grid line must see the same coordinate, so each is rounded once and kept.
    const Grid<T> shifted{origin, grid_.cell_size, grid_.columns, grid_.rows};
    for (auto& lines : lines_) lines.clear();
    for (int x = 0; x <= grid_.columns; ++x) lines_[0].push_back(flushed(shifted.box({x, 0}).lower).x);
    for (int y = 0; y <= grid_.rows; ++y) lines_[1].push_back(flushed(shifted.box({0, y}).lower).y);
    for_each_run(
        [&](Cell first, Cell last, Cell way) { add(index, {face(first, way).a, face(last, way).b}, layers(first)); });
  }

  void clear(WallIndex<T>& index) {
    while (!walls_.empty()) remove(index, walls_.back());
  }

  /// From now on, new walls go straight into the mesh.
  void keep_meshed() { is_meshed_ = true; }

  /// Flips a flag for the walls made from now on.
  void toggle(typename Wall<T>::Flag flag) { model_.flags ^= flag; }

  /// Changes one cell, and mends the faces on both sides of its four edges.
  void set(WallIndex<T>& index, Cell cell, std::uint32_t value) {
    std::array<std::uint32_t, 8> before{};
    const auto for_each_face = [&](const auto& visit) {
      for (std::size_t i = 0; i < 4; ++i) {
        visit(before[2 * i], cell, ways()[i]);
        visit(before[2 * i + 1], cell + outward(ways()[i]), -ways()[i]);
      }
    };
    for_each_face([&](std::uint32_t& old, Cell owner, Cell way) { old = face_layers(owner, way); });
    layers_[offset(cell)] = value;
    for_each_face([&](std::uint32_t old, Cell owner, Cell way) {
      if (old == face_layers(owner, way)) return;
      if (old != 0) cut_face(index, face(owner, way));
      if (face_layers(owner, way) != 0) join_face(index, owner, way);
    });
    for (const Cell way : ways()) index.tidy(face(cell, way).a);
  }

  /// The cell that holds `point` once it has moved a hair's breadth by the signs of `nudge`. It may be off the grid.
  Cell cell_at(Vec2<T> point, Cell nudge) const {
    const auto place = [&](int axis) {
      const std::vector<T>& lines = lines_[static_cast<std::size_t>(axis)];
      const auto past = std::partition_point(lines.begin(), lines.end(), [&](T line) {
        return line < point[axis] || (line == point[axis] && nudge[axis] > 0);
      });
      return static_cast<int>(past - lines.begin()) - 1;
    };
    return {place(0), place(1)};
  }

  /// The cell behind a point of one of the walls.
  SIGHTLINE_DETAIL_NOINLINE Cell cell_behind(const Wall<T>& wall, Vec2<T> point) const {
    const Real2 along = Real2(wall.b) - wall.a;
    const Cell way{sign(along.x), sign(along.y)};
    return cell_at(point, (point == wall.b ? -way : way) - outward(way));
  }

 private:
  /// A change lifts and lays whole walls, so their length must not grow with the map.
  static constexpr int longest_run = 64;

  static std::array<Cell, 4> ways() { return {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}; }
  static Cell outward(Cell way) { return {way.y, -way.x}; }

  std::size_t offset(Cell cell) const { return offset_of(cell, static_cast<std::size_t>(grid_.columns)); }

  Vec2<T> corner(Cell cell) const {
    return {lines_[0][static_cast<std::size_t>(cell.x)], lines_[1][static_cast<std::size_t>(cell.y)]};
  }

  /// The side of a cell that runs along `way`.
  Segment<T> face(Cell cell, Cell way) const {
    const Cell start = cell + (Cell{1, 1} + outward(way) - way) / 2;
    return {corner(start), corner(start + way)};
  }

  /// Zero if there is no face.
  std::uint32_t face_layers(Cell cell, Cell way) const {
    return layers(cell) == layers(cell + outward(way)) ? 0 : layers(cell);
  }

  /// Whether the faces of two neighbouring cells, which run along `way`, belong to one wall.
  bool are_joined(Cell cell, Cell other, Cell way) const {
    return face_layers(cell, way) == face_layers(other, way) && cell / longest_run == other / longest_run;
  }

  template <typename Visit>
  void for_each_run(const Visit& visit) const {
    for (Cell cell{0, 0}; cell.y < grid_.rows; ++cell.y) {
      for (cell.x = 0; cell.x < grid_.columns; ++cell.x) {
        if (layers(cell) == 0) continue;
        for (const Cell way : ways()) {
          if (face_layers(cell, way) == 0 || are_joined(cell, cell - way, way)) continue;
          Cell last = cell;
          while (are_joined(last, last + way, way)) last += way;
          visit(cell, last, way);
        }
      }
    }
  }

  void add(WallIndex<T>& index, const Segment<T>& segment, std::uint32_t value) {
    if (segment.a == segment.b) return;
    const Index wall = index.add({segment, value, model_.body, model_.part, model_.flags, true}, none);
    index.note(wall) = static_cast<Index>(walls_.size());
    walls_.push_back(wall);
    is_meshed_ ? index.settle(wall) : index.loosen(wall);
  }

  Wall<T> remove(WallIndex<T>& index, Index wall) {
    const Wall<T> removed = index[wall];
    index.note(walls_.back()) = index.note(wall);
    walls_[index.note(wall)] = walls_.back();
    walls_.pop_back();
    index.remove(wall);
    return removed;
  }

  /// Removes and returns the wall that a face is part of.
  Wall<T> take(WallIndex<T>& index, const Segment<T>& part) {
    Index found = none;
    index.for_each_through(part.a, index.locate(part.a), [&](const Wall<T>& wall) {
      const bool is_ours = wall.part == model_.part && (wall.flags & Wall<T>::border) == 0;
      if (is_ours && box_of(wall).contains(part.b) && dot(Real2(wall.b) - wall.a, Real2(part.b) - part.a) > 0) {
        found = index.index_of(wall);
      }
    });
    return remove(index, found);
  }

  void cut_face(WallIndex<T>& index, const Segment<T>& gone) {
    const Wall<T> wall = take(index, gone);
    add(index, {wall.a, gone.a}, wall.layers);
    add(index, {gone.b, wall.b}, wall.layers);
  }

  void join_face(WallIndex<T>& index, Cell cell, Cell way) {
    Segment<T> run = face(cell, way);
    if (are_joined(cell, cell - way, way)) run.a = take(index, face(cell - way, way)).a;
    if (are_joined(cell, cell + way, way)) run.b = take(index, face(cell + way, way)).b;
    add(index, run, layers(cell));
  }

  Grid<T> grid_;
  std::vector<std::uint32_t> layers_;
  std::array<std::vector<T>, 2> lines_;  ///< The x of each column's edge, and the y of each row's.
  Wall<T> model_;
  std::vector<Index> walls_;  ///< Each wall's note in the index is its place here.
  bool is_meshed_ = false;
};

}  // namespace sightline::detail
