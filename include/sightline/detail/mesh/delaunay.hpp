#pragma once

#include <sightline/detail/mesh/constraints.hpp>
#include <sightline/detail/mesh/mesh.hpp>

#include <array>
#include <vector>

namespace sightline::detail {

/// Adds vertices to a mesh, and keeps its triangles well shaped with Lawson's flips. Constrained edges never flip.
template <typename T>
class Delaunay {
 public:
  /// Adds a vertex at a location inside a triangle or on an edge. Returns a corner close to it.
  SIGHTLINE_DETAIL_NOINLINE Index add_vertex(Mesh<T>& mesh, Vec2<T> point, Location location) {
    SIGHTLINE_ASSERT(location.kind != Location::on_vertex);
    walls_.clear();
    if (location.kind == Location::on_edge) take_walls(mesh, location.corner, walls_);

    // One or two triangles give way to a fan of three or four about the new vertex.
    std::array<Vec2<T>, 4> outer_points{};
    std::array<Index, 4> outer_neighbors{};
    std::array<Index, 4> fan{};
    Index count = 0;
    mesh.for_each_surrounding_edge(location, [&](Index corner) {
      outer_points[count] = mesh.point(M::next(corner));
      outer_neighbors[count] = mesh.across(corner);
      fan[count++] = corner - corner % 3;
    });
    fan[1] = mesh.take_triangle();
    fan[count - 1] = mesh.take_triangle();
    for (Index i = 0; i < count; ++i) {
      const Index following = i + 1 == count ? 0 : i + 1;
      mesh.corners[fan[i]].point = point;
      mesh.corners[fan[i] + 1].point = outer_points[i];
      mesh.corners[fan[i] + 2].point = outer_points[following];
      mesh.attach(fan[i], outer_neighbors[i]);
      mesh.attach(fan[i] + 1, fan[following] + 2);
      SIGHTLINE_ASSERT(mesh.is_counter_clockwise(fan[i]));
      mesh.note_reshaped(fan[i]);
      suspects_.push_back(fan[i]);
    }
    for (auto wall = walls_.rbegin(); wall != walls_.rend(); ++wall) {
      add_wall(mesh, fan[0] + 2, *wall);
      add_wall(mesh, fan[2] + 2, *wall);
    }
    flip_suspects(mesh, false, none);
    return fan[0];
  }

  /// Reshapes the given triangles, and any beyond them that need it, in at most so many flips. Returns how many it
  /// took.
  Index improve(Mesh<T>& mesh, const std::vector<Index>& triangles, Index most_flips = none) {
    for (const Index first : triangles) {
      for (Index corner = first; corner < first + 3; ++corner) suspects_.push_back(corner);
    }
    return flip_suspects(mesh, true, most_flips);
  }

 private:
  using M = Mesh<T>;

  /// Whether one side of the two triangles is tiny beside both their diagonals. Either way there is then a sliver and
  /// much the same large triangle. A vertex in the open would take over a whole fan of these from its neighbour, so its
  /// cost would grow with the level.
  static bool only_trades_a_sliver(const M& mesh, Index at_p, Index at_q) {
    const Real2 p = mesh.position(at_p);
    const Real2 a = mesh.position(M::next(at_p));
    const Real2 b = mesh.position(M::previous(at_p));
    const Real2 q = mesh.position(at_q);
    const double shortest = lesser(lesser(taxicab(a - p), taxicab(b - p)), lesser(taxicab(a - q), taxicab(b - q)));
    return 16 * shortest < lesser(taxicab(a - b), taxicab(p - q));
  }

  /// Round a new vertex p, only the two edges at q become suspect after a flip. See `Mesh::flip` for the names.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index flip_suspects(M& mesh, bool all_four_edges, Index most_flips) {
    Index flips = 0;
    while (!suspects_.empty() && flips < most_flips) {
      const Index at_p = suspects_.back();
      suspects_.pop_back();
      const Index at_a = M::next(at_p);
      const Index at_b = M::previous(at_p);
      const Index at_q = mesh.corners[at_b].onward[M::right];
      if (M::is_constrained(at_q)) continue;
      if (!surely_in_circle(mesh.position(at_p), mesh.position(at_a), mesh.position(at_b), mesh.position(at_q)))
        continue;
      // With rounded crossings that no longer shows the flip to be valid. It still shows progress, since it is the
      // change in the volume under the triangles when their rounded corners are lifted onto a paraboloid.
      if (mesh.vertices.has_crossings() && !(mesh.turn_at(at_p, at_a, at_q) > 0 && mesh.turn_at(at_p, at_q, at_b) > 0))
        continue;

      if (mesh.tracks_changes && only_trades_a_sliver(mesh, at_p, at_q)) continue;

      mesh.flip(at_p);
      ++flips;
      suspects_.push_back(at_p);
      suspects_.push_back(M::previous(at_q));
      if (all_four_edges) {
        suspects_.push_back(at_b);
        suspects_.push_back(at_q);
      }
    }
    suspects_.clear();
    return flips;
  }

  std::vector<Index> suspects_;
  std::vector<Index> walls_;
};

}  // namespace sightline::detail
