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
  /// Adds a vertex if there is none at `point`, walking from `hint`. Returns a corner close to it.
  SIGHTLINE_DETAIL_NOINLINE Index add_vertex(Mesh<T>& mesh, Vec2<T> point, Index hint) {
    const Location location = mesh.locate(point, hint);
    if (location.kind == Location::on_vertex) return location.corner;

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
    fan[1] = mesh.add_triangle(point, point, point);
    fan[count - 1] = mesh.add_triangle(point, point, point);
    for (Index i = 0; i < count; ++i) {
      const Index following = i + 1 == count ? 0 : i + 1;
      mesh.corners[fan[i]].point = point;
      mesh.corners[fan[i] + 1].point = outer_points[i];
      mesh.corners[fan[i] + 2].point = outer_points[following];
      mesh.attach(fan[i], outer_neighbors[i]);
      mesh.attach(fan[i] + 1, fan[following] + 2);
      suspects_.push_back(fan[i]);
    }
    for (auto wall = walls_.rbegin(); wall != walls_.rend(); ++wall) {
      add_wall(mesh, fan[0] + 2, *wall);
      add_wall(mesh, fan[2] + 2, *wall);
    }
    flip_suspects(mesh, false);
    return fan[0];
  }

  /// Reshapes the given triangles, and any beyond them that need it.
  void improve(Mesh<T>& mesh, const std::vector<Index>& triangles) {
    for (const Index first : triangles) {
      for (Index corner = first; corner < first + 3; ++corner) suspects_.push_back(corner);
    }
    flip_suspects(mesh, true);
  }

 private:
  using M = Mesh<T>;

  /// Round a new vertex p, only the two edges at q become suspect after a flip. See `Mesh::flip` for the names.
  SIGHTLINE_DETAIL_NOINLINE void flip_suspects(M& mesh, bool all_four_edges) {
    while (!suspects_.empty()) {
      const Index at_p = suspects_.back();
      suspects_.pop_back();
      const Index at_a = M::next(at_p);
      const Index at_b = M::previous(at_p);
      const Index at_q = mesh.corners[at_b].onward[M::right];
      if (M::is_constrained(at_q)) continue;
      const Vec2<T> p = mesh.point(at_p);
      const Vec2<T> q = mesh.point(at_q);
      if (!surely_in_circle(p, mesh.point(at_a), mesh.point(at_b), q)) continue;

      mesh.flip(at_p);
      suspects_.push_back(at_p);
      suspects_.push_back(M::previous(at_q));
      if (all_four_edges) {
        suspects_.push_back(at_b);
        suspects_.push_back(at_q);
      }
    }
  }

  std::vector<Index> suspects_;
  std::vector<Index> walls_;
};

}  // namespace sightline::detail
