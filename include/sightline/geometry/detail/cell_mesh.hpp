#pragma once

#include <sightline/geometry/detail/half_plane.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <array>
#include <span>
#include <utility>

namespace sightline::detail {

/// As a share of its coordinates, how far a point that was worked out for an output of type `T` may be from its place.
template <typename T>
inline constexpr double relative_error = is_float<T> ? 0x1p-23 : 0x1p-42;

/// Convex cells that share whole edges, as half-edges. A cut that ends on an edge gives the cell beyond that edge a
/// corner too, so there is never a T junction. Its arithmetic is plain, since it only shapes what is drawn.
class CellMesh {
 public:
  /// It has its cell on its left, and keeps its start when it is split.
  struct HalfEdge {
    Index from;
    Index next;
    Index previous;
    Index cell;
    Index twin;
    Index tag;          ///< The owner's. Both parts of a split edge keep it.
    Index is_straight;  ///< 1 if its start was put into a side of its cell, and so is no true corner.
    Index uncut_fan;    ///< What is beyond it, if that is not a cell yet.
  };

  struct Cell {
    Index edge = none;
    Index mark = none;       ///< The owner's.
    bool is_hidden = false;  ///< Both parts of a cut cell keep this.
  };

  /// Triangles about an apex, whose outer points are numbered in a row. Most of a light's arc is never cut, so they
  /// become cells one by one, only when the edge of a neighbour is split.
  struct UncutFan {
    Index apex;
    Index first;
    Index last;
    Index right;  ///< The neighbour's edge from `first` to the apex.
    Index left;   ///< The other neighbour's, from the apex to `last`.
  };

  /// Points count as one if they are closer than a `share` of their size, plus `least_tolerance`.
  void clear(double share, double least_tolerance) {
    points_.clear();
    edges_.clear();
    cells_.clear();
    uncut_fans_.clear();
    relative_error_ = share;
    least_tolerance_ = least_tolerance + least_coordinate;
  }

  double tolerance_at(Real2 point) const { return unfused(relative_error_ * taxicab(point)) + least_tolerance_; }

  Index point_count() const { return static_cast<Index>(points_.size()); }
  Index cell_count() const { return static_cast<Index>(cells_.size()); }
  Index edge_count() const { return static_cast<Index>(edges_.size()); }
  Real2& point(Index index) { return points_[index]; }
  Real2 point(Index index) const { return points_[index]; }
  std::span<const Real2> points() const { return points_.items(); }
  HalfEdge& operator[](Index edge) { return edges_[edge]; }
  const HalfEdge& operator[](Index edge) const { return edges_[edge]; }
  Cell& cell(Index index) { return cells_[index]; }
  const Cell& cell(Index index) const { return cells_[index]; }
  Real2 start(Index edge) const { return points_[edges_[edge].from]; }
  Real2 end(Index edge) const { return start(edges_[edge].next); }

  Index add_point(Real2 point) {
    *points_.extend(1) = point;
    return point_count() - 1;
  }

  /// Returns the first of them, to fill in.
  Real2* add_points(Index count) { return points_.extend(count); }

  /// Returns the first of its edges, which follow one another.
  Index add_cell(std::span<const Index> corners) {
    const Index first = edge_count();
    const auto last = static_cast<Index>(first + corners.size() - 1);
    HalfEdge* added = edges_.extend(corners.size());
    for (Index edge = first; edge <= last; ++edge) {
      *added++ = {corners[edge - first],
                  edge < last ? edge + 1 : first,
                  edge > first ? edge - 1 : last,
                  cell_count(),
                  none,
                  none,
                  0,
                  none};
    }
    *cells_.extend(1) = {first};
    return first;
  }

  /// The same for a triangle with two new corners.
  Index add_triangle(Index apex, Real2 from, Real2 to) {
    const Index point = point_count();
    const Index first = edge_count();
    const Index cell = cell_count();
    Real2* const corners = points_.extend(2);
    HalfEdge* const added = edges_.extend(3);
    *cells_.extend(1) = {first};
    corners[0] = from;
    corners[1] = to;
    added[0] = {apex, first + 1, first + 2, cell, none, none, 0, none};
    added[1] = {point, first + 2, first, cell, none, none, 0, none};
    added[2] = {point + 1, first, first + 1, cell, none, none, 0, none};
    return first;
  }

  /// Fills the angle between two edges at one apex with an uncut fan.
  void fill_with_uncut_fan(Index right, Index left) {
    edges_[right].uncut_fan = edges_[left].uncut_fan = static_cast<Index>(uncut_fans_.size());
    *uncut_fans_.extend(1) = {edges_[left].from, edges_[right].from, edges_[edges_[left].next].from, right, left};
  }

  std::span<const UncutFan> uncut_fans() const { return uncut_fans_.items(); }

  /// `visit` may split edges, and is then shown the new ones too.
  template <typename Visit>
  void for_each_edge(Index cell, const Visit& visit) const {
    for_each_edge_from(cells_[cell].edge, visit);
  }

  template <typename Visit>
  void for_each_edge_from(Index first, const Visit& visit) const {
    Index edge = first;
    do {
      visit(edge);
      edge = edges_[edge].next;
    } while (edge != first);
  }

  void glue(Index edge, Index twin) {
    edges_[edge].twin = twin;
    edges_[twin].twin = edge;
  }

  /// Puts a point into an edge and its twin. Returns the second part.
  Index split(Index edge, Index point) {
    if (edges_[edge].uncut_fan != none) [[unlikely]] {
      make_cell_beyond(edge);
    }
    const Index twin = edges_[edge].twin;
    const Index second = split_one_side(edge, point);
    if (twin == none) return second;
    glue(edge, split_one_side(twin, point));
    glue(second, twin);
    return second;
  }

  /// The same where a quantity that is `before` at its start and `after` at its end is zero.
  Index split(Index edge, double before, double after) {
    return split(edge, add_point(between(start(edge), end(edge), before / (before - after))));
  }

  /// Gives the cell of an edge with no twin one more corner, beyond that edge. Returns the edge that starts there.
  Index bulge(Index edge, Index point) {
    SIGHTLINE_ASSERT(edges_[edge].twin == none);
    const Index second = split_one_side(edge, point);
    edges_[second].is_straight = 0;
    return second;
  }

  /// Adds the next triangle of the uncut fan beyond an edge to that edge's own cell, if there are more and that stays
  /// convex.
  bool take_from_uncut_fan(Index edge) {
    if (edges_[edge].uncut_fan == none) return false;
    UncutFan& rest = uncut_fans_[edges_[edge].uncut_fan];
    const bool is_right = edge == rest.right;
    const Index point = is_right ? rest.first + 1 : rest.last - 1;
    const Index before = edges_[edge].previous;
    const Index after = edges_[edge].next;
    if (rest.last - rest.first < 2 || lesser(cross(start(edge) - start(before), points_[point] - start(edge)),
                                             cross(start(after) - points_[point], end(after) - start(after))) <= 0)
      return false;
    const Index second = bulge(edge, point);
    is_right ? rest.first = point : rest.last = point;
    if (is_right) edges_[rest.right = second].uncut_fan = std::exchange(edges_[edge].uncut_fan, none);
    return true;
  }

  /// Cuts a cell from the start of one of its edges to that of another. The part that holds `from` is a new cell.
  /// Returns the new edge that runs the same way.
  Index connect(Index from, Index to) {
    const auto forward = static_cast<Index>(edges_.size());
    HalfEdge* const added_edges = edges_.extend(2);
    HalfEdge& a = edges_[from];
    HalfEdge& b = edges_[to];
    SIGHTLINE_ASSERT(a.cell == b.cell && from != to);
    const Index cell = a.cell;
    added_edges[0] = {a.from, to, a.previous, cell, forward + 1, none, 0, none};
    added_edges[1] = {b.from, from, b.previous, cell, forward, none, 0, none};
    a.is_straight = b.is_straight = 0;
    edges_[std::exchange(a.previous, forward + 1)].next = forward;
    edges_[std::exchange(b.previous, forward)].next = forward + 1;
    cells_[cell].edge = to;
    const bool is_hidden = cells_[cell].is_hidden;
    *cells_.extend(1) = {from, none, is_hidden};
    const Index added = cell_count() - 1;
    for_each_edge_from(from, [&](Index edge) { edges_[edge].cell = added; });
    return forward;
  }

  /// Returns the part of a cell that is in a half plane, and the part that is not. Either may be `none`.
  SIGHTLINE_DETAIL_NOINLINE std::array<Index, 2> cut(Index cell, const HalfPlane& half) {
    const double scale = taxicab(half.along);
    const auto side_of = [&](Index edge) {
      const double side = half.side(start(edge));
      return std::abs(side) <= scale * tolerance_at(start(edge)) ? 0 : side;
    };
    Index inner = none;
    bool has_outer = false;
    for_each_edge(cell, [&](Index edge) {
      const double side = side_of(edge);
      inner = side > 0 ? edge : inner;
      has_outer = has_outer || side < 0;
    });
    if (inner == none) return {none, cell};
    if (!has_outer) return {cell, none};
    Index out = inner;
    while (side_of(out) > 0) out = edges_[out].next;
    Index in = inner;
    while (side_of(in) > 0) in = edges_[in].previous;
    if (const double after = side_of(out); after < 0)
      out = split(edges_[out].previous, side_of(edges_[out].previous), after);
    if (const double before = side_of(in); before < 0) in = split(in, before, side_of(edges_[in].next));
    connect(in, out);
    return {edges_[in].cell, edges_[out].cell};
  }

 private:
  /// Makes a cell of the triangle beyond an edge.
  SIGHTLINE_DETAIL_NOINLINE void make_cell_beyond(Index edge) {
    const Index name = std::exchange(edges_[edge].uncut_fan, none);
    UncutFan& rest = uncut_fans_[name];
    const bool is_right = edge == rest.right;
    const Index from = is_right ? rest.first++ : --rest.last;
    const Index outward = add_cell(std::array{rest.apex, from, from + 1});
    glue(edge, is_right ? outward : outward + 2);
    is_right ? rest.right = outward + 2 : rest.left = outward;
    edges_[rest.right].uncut_fan = edges_[rest.left].uncut_fan = rest.first < rest.last ? name : none;
    if (rest.first == rest.last) glue(rest.right, rest.left);
  }

  Index split_one_side(Index edge, Index point) {
    const auto added = static_cast<Index>(edges_.size());
    HalfEdge& second = *edges_.extend(1);
    HalfEdge& first = edges_[edge];
    second = {point, first.next, edge, first.cell, none, first.tag, 1, none};
    first.next = edges_[first.next].previous = added;
    return added;
  }

  Scratch<Real2> points_;
  Scratch<HalfEdge> edges_;
  Scratch<Cell> cells_;
  Scratch<UncutFan> uncut_fans_;
  double relative_error_ = 0;
  double least_tolerance_ = 0;
};

}  // namespace sightline::detail
