#pragma once

#include <sightline/detail/mesh/constraint_pool.hpp>
#include <sightline/detail/mesh/vertices.hpp>
#include <sightline/geometry/detail/lanes.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace sightline::detail {

/// Where a point is in a mesh.
struct Location {
  enum Kind : std::uint8_t {
    inside,     ///< In the triangle of `corner`.
    on_edge,    ///< On the edge opposite `corner`.
    on_vertex,  ///< At `corner`.
  };
  Index corner = 0;
  Kind kind = inside;
};

/// A cross product in plain `T` is wrong by at most this share of its first term, as in `filtered_cross`...
template <typename T>
inline constexpr T plain_error = 8 * std::numeric_limits<T>::epsilon();

/// ...and by this much where its terms underflow.
template <typename T>
inline constexpr T plain_underflow = 8 * (std::numeric_limits<T>::min)();

/// A triangulation of a square that holds every valid coordinate, so no query starts or ends outside it.
///
/// Triangle i is corners 3i to 3i + 2, counter-clockwise. A corner also names the edge opposite it, and holds all
/// that a ray needs after entering through that edge:
///
///                  point
///                   / \                     Each way onward is a neighbour: the corner that faces
///     onward[left] /   \ onward[right]      that edge from beyond it, or, if walls lie on the
///                 /     \                   edge, a constraint.
///             next ----- previous
///                    ^
template <typename T>
struct Mesh {
  static constexpr Index right = 0;
  static constexpr Index left = 1;
  /// A neighbour with this bit is 2 * constraint + side. `none`, the neighbour out of the square, has it too.
  static constexpr Index constrained = Index{1} << 31;

  static constexpr T edge = T(0x1p51);  ///< Of the square.

  struct Corner {
    Vec2<T> point{0, 0};  ///< See `Vertices`.
    std::array<Index, 2> onward{none, none};
  };

  std::vector<Corner> corners;
  ConstraintPool constraints;
  Vertices<T> vertices;
  std::vector<Index> free_triangles;  ///< First corners. Their points are all the same.
  std::vector<Index> reshaped;        ///< First corners of the triangles that edits have changed, if `tracks_changes`.
  bool tracks_changes = false;

  Mesh() {
    const Index lower = append_triangle({edge, -edge}, {edge, edge}, {-edge, -edge});
    const Index upper = append_triangle({-edge, edge}, {-edge, -edge}, {edge, edge});
    attach(lower, upper);
  }

  static Index next(Index corner) { return corner + 1 - (3 & every_bit_if(corner % 3 == 2)); }
  static Index previous(Index corner) { return corner - 1 + (3 & every_bit_if(corner % 3 == 0)); }
  static bool is_constrained(Index neighbor) { return neighbor >= constrained; }
  static Index constraint_of(Index neighbor) { return (neighbor - constrained) / 2; }

  Vec2<T> point(Index corner) const { return corners[corner].point; }

  /// Whether a corner is at one of the square's own four vertices, which cannot be walked round.
  bool is_outermost(Index corner) const { return std::abs(point(corner).x) == edge; }

  Real2 position(Index corner) const { return vertices.position(point(corner)); }

  /// The orientation of the vertices at three corners.
  double turn_at(Index a, Index b, Index c) const { return vertices.orient(point(a), point(b), point(c)); }
  bool is_counter_clockwise(Index corner) const { return turn_at(corner, next(corner), previous(corner)) > 0; }

  bool is_in_use(Index first) const { return point(first) != point(first + 1); }
  std::size_t vertex_count() const { return (corners.size() / 3 - free_triangles.size()) / 2 + 3; }

  /// The neighbour across the edge opposite a corner.
  Index across(Index corner) const { return corners[previous(corner)].onward[right]; }

  void prefetch_triangle(Index first) const {
    prefetch(corners.data(), first);
    prefetch(corners.data(), first + 2);
  }

  /// Starts loading two cache lines on each side of a corner, where `reorder_by_rooms` puts the triangles that a walk
  /// is likely to come to. That reaches a few steps ahead, and need not wait for the corner to say where they are.
  static void prefetch_onward(const Corner& corner) { prefetch_from<64, -64, 128, -128>(&corner, 0); }

  /// The corner that a neighbour leads to, through any constraint.
  Index through(Index neighbor) const {
    return is_constrained(neighbor) ? constraints.beyond(constraint_of(neighbor))[neighbor % 2] : neighbor;
  }

  /// The corner at the same vertex in the next triangle counter-clockwise.
  Index around(Index corner) const { return next(through(corners[corner].onward[right])); }

  /// The same clockwise.
  Index back_around(Index corner) const { return previous(through(corners[corner].onward[left])); }

  /// The first wall on a neighbour for which `accept(wall)` holds, or `none`.
  template <typename Accept>
  Index find_wall(Index neighbor, const Accept& accept) const {
    if (!is_constrained(neighbor)) return none;
    Index constraint = constraint_of(neighbor);
    if (ConstraintPool::is_home(constraint)) [[likely]] {
      return accept(constraint) ? constraint : none;
    }
    for (constraint = neighbor == none ? none : constraint; constraint != none;
         constraint = constraints.link(constraint).next) {
      if (accept(constraints.link(constraint).wall)) return constraints.link(constraint).wall;
    }
    return none;
  }

  /// Calls `visit(corner)`, counter-clockwise, for each edge that surrounds a location without touching it.
  /// Seen from the location, such an edge runs from `next(corner)` on the right to `previous(corner)` on the left.
  template <typename Visit>
  void for_each_surrounding_edge(Location location, const Visit& visit) const {
    Index corner = location.corner;
    if (location.kind == Location::on_vertex) {
      do {
        visit(corner);
        corner = around(corner);
      } while (corner != location.corner);
      return;
    }
    visit(next(corner));
    visit(previous(corner));
    if (location.kind == Location::inside) {
      visit(corner);
    } else {
      corner = through(across(corner));
      visit(next(corner));
      visit(previous(corner));
    }
  }

  /// Calls `visit(neighbor)` for each edge that touches a location.
  template <typename Visit>
  void for_each_edge_at(Location location, const Visit& visit) const {
    if (location.kind == Location::on_edge) visit(across(location.corner));
    if (location.kind == Location::on_vertex)
      for_each_surrounding_edge(location, [&](Index c) { visit(corners[c].onward[right]); });
  }

  /// Walks from the triangle of `start` to `target`, and stops short after `most_steps`.
  /// A fixed rule for choosing between two edges can go round in circles, so a coin decides (Devillers et al., 2002).
  SIGHTLINE_DETAIL_NOINLINE Location locate(Vec2<T> target, Index start, Index most_steps = none) const {
    // A hint may be out of date.
    while (!is_in_use(start - start % 3)) start = start + 3 < corners.size() ? start + 3 : 0;
    std::uint32_t coin = start;
    for (Index first = start - start % 3;; --most_steps) {
      const Corner* triangle = &corners[first];
      for (Index i = 0; i < 3; ++i) {
        if (triangle[i].point == target) return {first + i, Location::on_vertex};
      }
      const std::array<double, 3> sides{vertices.orient(triangle[1].point, triangle[2].point, target),
                                        vertices.orient(triangle[2].point, triangle[0].point, target),
                                        vertices.orient(triangle[0].point, triangle[1].point, target)};
      const double lowest_side = lesser(lesser(sides[0], sides[1]), sides[2]);
      if (lowest_side > 0 || most_steps == 0) return {first, Location::inside};
      if (lowest_side == 0) return on_outline(first, sides);

      coin = coin * 747796405U + 2891336453U;
      const unsigned exits = unsigned{sides[0] < 0} | unsigned{sides[1] < 0} << 1 | unsigned{sides[2] < 0} << 2;
      const auto exit = static_cast<Index>(coin >> 31 == 0 ? std::countr_zero(exits) : 31 - std::countl_zero(exits));
      const Index beyond = through(triangle[exit == 0 ? 2 : exit - 1].onward[right]);
      first = beyond - beyond % 3;
    }
  }

  /// Bit i says that a point is surely left of the edge from corner i to the next, given `Lanes::of_triangle`. With x
  /// and y swapped, it says the same of the right.
  static unsigned sides_surely_inside(Lanes<T> xs, Lanes<T> ys, Vec2<T> point) {
    using L = Lanes<T>;
    const L x = xs - L::all(point.x);
    const L y = ys - L::all(point.y);
    const L first = x * following(y);
    return above(first - y * following(x), absolute(first) * L::all(plain_error<T>) + L::all(plain_underflow<T>));
  }

  /// `locate` for the common case, in plain arithmetic: `target` is well inside a triangle a few steps from the one
  /// whose first corner is `start`.
  Location locate_quickly(Vec2<T> target, Index start, Index most_steps = none) const {
    using L = Lanes<T>;
    for (int step = 0; step < 8; ++step) {
      const Corner* triangle = &corners[start];
      const auto [xs, ys] = L::of_triangle(triangle[0].point, triangle[1].point, triangle[2].point);
      if (Vertices<T>::crossings_among(xs) != 0) [[unlikely]] {
        break;
      }
      if (sides_surely_inside(xs, ys, target) == 15) return {start, Location::inside};
      const unsigned outer = sides_surely_inside(ys, xs, {target.y, target.x});
      const Index neighbor = triangle[std::countr_zero(outer | 4U)].onward[left];
      if (outer == 0 || neighbor == none) break;
      start = through(neighbor) / 3 * 3;
    }
    return locate(target, start, most_steps);
  }

  /// Returns the first corner of a triangle to fill in.
  Index take_triangle() {
    if (free_triangles.empty()) return append_triangle({0, 0}, {0, 0}, {0, 0});
    const Index first = free_triangles.back();
    free_triangles.pop_back();
    return first;
  }

  void free_triangle(Index first) {
    free_triangles.push_back(first);
    for (Index i = 0; i < 3; ++i) corners[first + i] = {};
  }

  void note_reshaped(Index corner) {
    if (tracks_changes) reshaped.push_back(corner - corner % 3);
  }

  /// Returns the new triangle's first corner.
  Index append_triangle(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
    corners.push_back({a});
    corners.push_back({b});
    corners.push_back({c});
    return static_cast<Index>(corners.size() - 3);
  }

  void set_across(Index corner, Index neighbor) {
    corners[previous(corner)].onward[right] = neighbor;
    corners[next(corner)].onward[left] = neighbor;
  }

  /// Joins the edge opposite `corner` to what `neighbor` leads to, in both directions.
  void attach(Index corner, Index neighbor) {
    set_across(corner, neighbor);
    if (!is_constrained(neighbor)) {
      set_across(neighbor, corner);
    } else if (neighbor != none) {
      constraints.beyond(constraint_of(neighbor))[1 - neighbor % 2] = corner;
    }
  }

  /// Turns the unconstrained edge opposite the corner at p to join p and q. The corners at p and q stay as they are.
  ///
  ///        b              b
  ///      / | \          /   \.
  ///     p  |  q   ->   p --- q
  ///      \ | /          \   /
  ///        a              a
  void flip(Index at_p) {
    const Index at_q = across(at_p);
    SIGHTLINE_ASSERT(!is_constrained(at_q) && across(at_q) == at_p);
    const Index past_aq = corners[at_q].onward[right];
    const Index past_bp = corners[at_p].onward[right];
    corners[previous(at_p)].point = point(at_q);
    corners[previous(at_q)].point = point(at_p);
    attach(at_p, past_aq);
    attach(at_q, past_bp);
    attach(next(at_p), next(at_q));
    note_reshaped(at_p);
    note_reshaped(at_q);
    SIGHTLINE_ASSERT(is_counter_clockwise(at_p) && is_counter_clockwise(at_q));
  }

  /// Copies a triangle over one that is out of use, and links its neighbours to the copy.
  void move_triangle(Index from, Index to) {
    for (Index i = 0; i < 3; ++i) {
      corners[to + i].point = point(from + i);
      attach(to + i, across(from + i));
    }
    note_reshaped(to);
  }

 private:
  static Location on_outline(Index first, const std::array<double, 3>& sides) {
    const bool on_two_edges = int{sides[0] == 0} + int{sides[1] == 0} + int{sides[2] == 0} == 2;
    Index odd_one = 0;
    while ((sides[odd_one] == 0) == on_two_edges) ++odd_one;
    return {first + odd_one, on_two_edges ? Location::on_vertex : Location::on_edge};
  }
};

}  // namespace sightline::detail
