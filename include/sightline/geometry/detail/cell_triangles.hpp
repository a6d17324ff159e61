#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/geometry/detail/scratch.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace sightline::detail {

/// Turns the cells of a mesh that are not hidden into counter-clockwise triangles.
class CellTriangles {
 public:
  /// Afterwards `points()` lists the mesh's points that are in use, and `indices()` counts in that list.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void build(const CellMesh& mesh) {
    places_.clear();
    Index* const places = places_.extend(mesh.point_count());
    std::fill_n(places, mesh.point_count(), 0);
    for (Index edge = 0; edge < mesh.edge_count(); ++edge)
      places[mesh[edge].from] |= Index{!mesh.cell(mesh[edge].cell).is_hidden};
    points_.clear();
    Index* const points = points_.extend(mesh.point_count());
    Index count = 0;
    for (Index point = 0; point < mesh.point_count(); ++point) {
      points[count] = point;
      count += std::exchange(places[point], count);
    }
    points_.retract(mesh.point_count() - count);

    indices_.clear();
    next_ = indices_.extend(3 * std::size_t{mesh.edge_count()});
    for (Index cell = 0; cell < mesh.cell_count(); ++cell) {
      if (!mesh.cell(cell).is_hidden) add_cell(mesh, mesh.cell(cell).edge);
    }
    indices_.retract(3 * std::size_t{mesh.edge_count()} - static_cast<std::size_t>(next_ - indices_.items().data()));
  }

  std::span<const Index> points() const { return points_.items(); }
  std::span<const std::uint32_t> indices() const { return indices_.items(); }
  /// Where a point that is in use is in `points()`.
  Index place_of(Index point) const { return places_[point]; }

 private:
  /// The height of a triangle over its first and last corners, less `slack`, times a length.
  static double room_in(Real2 a, Real2 b, Real2 c, double slack) {
    return cross(b - a, c - b) - unfused(slack * (taxicab(b - a) + taxicab(c - b)));
  }

  void add(const CellMesh& mesh, Index a, Index b, Index c) {
    for (const Index edge : {a, b, c}) *next_++ = places_[mesh[edge].from];
  }

  /// Zips a cell's two sides together from a true corner, by the shorter diagonal each time. Many of its corners lie in
  /// a straight side, so it takes no step that would make a flat triangle, or leave only flat ones.
  void add_cell(const CellMesh& mesh, Index right) {
    if (mesh[mesh[right].next].next != mesh[right].previous) right = a_true_corner(mesh, right);
    const double slack = mesh.slack_at(mesh.start(right));
    for (Index left = mesh[right].previous;;) {
      const Index next_right = mesh[right].next;
      const Index next_left = mesh[left].previous;
      if (next_right == next_left) return add(mesh, left, right, next_right);
      const Real2 r = mesh.start(right);
      const Real2 l = mesh.start(left);
      const Real2 r1 = mesh.start(next_right);
      const Real2 l1 = mesh.start(next_left);
      const double room_right = lesser(room_in(l, r, r1, slack), room_in(l, r1, mesh.end(next_right), slack));
      const double room_left =
          lesser(room_in(l1, l, r, slack), room_in(mesh.start(mesh[next_left].previous), l1, r, slack));
      const Index is_free = every_bit_if(lesser(room_right, room_left) > 0);
      const Index goes_right = (is_free & every_bit_if(squared(r1 - l) < squared(l1 - r))) |
                               (~is_free & every_bit_if(room_right > room_left));
      add(mesh, left, right, (goes_right & next_right) | (~goes_right & next_left));
      right = (goes_right & next_right) | (~goes_right & right);
      left = (goes_right & left) | (~goes_right & next_left);
    }
  }

  /// The one that is farthest from the start of `first`.
  static Index a_true_corner(const CellMesh& mesh, Index first) {
    const Real2 anywhere = mesh.start(first);
    Index corner = first;
    double farthest = 0;
    for (Index edge = mesh[first].next; edge != first; edge = mesh[edge].next) {
      const double distance = squared(mesh.start(edge) - anywhere);
      corner ^= (corner ^ edge) & every_bit_if(distance > farthest);
      farthest = greater(farthest, distance);
    }
    return corner;
  }

  Scratch<Index> places_;
  Scratch<Index> points_;
  Scratch<std::uint32_t> indices_;
  std::uint32_t* next_ = nullptr;
};

}  // namespace sightline::detail
