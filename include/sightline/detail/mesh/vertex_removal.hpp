#pragma once

#include <sightline/detail/mesh/delaunay.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Takes out a vertex that no wall needs. Left in, it would split every beam that reached it.
template <typename T>
class VertexRemoval {
 public:
  /// Removes the vertex at `corner` if no wall ends or crosses another there. Either way, it reshapes the triangles
  /// round it, since walls there have gone. Returns whether it was removed, and leaves `corner` in use and close by.
  SIGHTLINE_DETAIL_NOINLINE bool remove(Mesh<T>& mesh, Delaunay<T>& delaunay, Index& corner) {
    const bool is_removable = !is_needed(mesh, corner);
    if (is_removable) {
      const std::array<Index, 2> holes = merge_fan(mesh, shed_edges(mesh, corner, star_.size()));
      std::erase_if(star_, [&](Index triangle) { return triangle == holes[0] || triangle == holes[1]; });
      for (const Index hole : holes) mesh.free_triangle(hole);
      corner = star_.front();
    }
    delaunay.improve(mesh, star_);
    return is_removable;
  }

 private:
  using M = Mesh<T>;

  /// A wall that passes through the vertex is on two of its edges, and one that ends there is on one. This lists the
  /// triangles round the vertex too: all of them if it is not needed.
  bool is_needed(const M& mesh, Index corner) {
    star_.clear();
    std::array<Index, 2> constrained{none, none};
    Index at = corner;
    do {
      star_.push_back(at - at % 3);
      const Index neighbor = mesh.across(M::next(at));
      if (M::is_constrained(neighbor)) {
        if (constrained[1] != none) return true;
        constrained[constrained[0] == none ? 0 : 1] = M::constraint_of(neighbor);
      }
      at = mesh.around(at);
    } while (at != corner);

    auto& [one, other] = constrained;
    while (one != none && other != none && mesh.constraints.wall(one) == mesh.constraints.wall(other)) {
      one = mesh.constraints.next(one);
      other = mesh.constraints.next(other);
    }
    return one != other;
  }

  /// Flips edges away from the vertex until it has three, or four of which two are in line. Returns a corner at it.
  /// At first each round takes every other edge, which leaves a balanced triangulation that needs few flips to improve.
  /// Where each flip only frees the one beside it that would take quadratic time, so it then steps back after each.
  static Index shed_edges(M& mesh, Index corner, std::size_t degree) {
    std::size_t forward_steps = 3 * degree;
    for (std::size_t failures = 0; degree > 3 && failures < degree;
         forward_steps -= lesser<std::size_t>(forward_steps, 1)) {
      const Index following = mesh.around(corner);
      const Index right = M::next(corner);
      const Index left = M::previous(following);
      const bool flips = !M::is_constrained(mesh.across(right)) && mesh.turn_at(corner, right, left) > 0 &&
                         mesh.turn_at(right, M::previous(corner), left) > 0;
      if (flips) mesh.flip(right);
      degree -= std::size_t{flips};
      failures = flips ? 0 : failures + 1;
      corner = !flips ? following : (forward_steps > 0 ? mesh.around(following) : mesh.back_around(following));
    }
    SIGHTLINE_ASSERT(degree <= 4);
    return corner;
  }

  /// Joins the last three triangles round the vertex into one, or four into two. Returns the two left over.
  std::array<Index, 2> merge_fan(M& mesh, Index corner) {
    const auto is_in_line = [&](Index c) { return mesh.turn_at(M::next(c), M::previous(mesh.around(c)), c) == 0; };
    if (M::is_constrained(mesh.across(M::next(corner))) || !is_in_line(corner)) corner = mesh.around(corner);
    std::array<Index, 4> fan{};
    std::array<Vec2<T>, 5> outer_points{};
    std::array<Index, 4> outer_neighbors{};
    Index count = 0;
    mesh.for_each_surrounding_edge({corner, Location::on_vertex}, [&](Index c) {
      walls_.clear();
      if (count % 2 == 0) take_walls(mesh, M::previous(c), walls_);
      if (count == 0) through_ = walls_;
      fan[count] = c - c % 3;
      outer_points[count] = mesh.point(M::next(c));
      outer_neighbors[count++] = mesh.across(c);
    });
    outer_points[count] = outer_points[0];

    for (Index i = 0; i + 2 <= count; i += 2) {
      for (Index k = 0; k < 3; ++k) mesh.corners[fan[i] + k].point = outer_points[i + k];
      mesh.attach(fan[i] + 2, outer_neighbors[i]);
      mesh.attach(fan[i], outer_neighbors[i + 1]);
      SIGHTLINE_ASSERT(mesh.is_counter_clockwise(fan[i]));
      mesh.note_reshaped(fan[i]);
    }
    mesh.attach(fan[0] + 1, count == 3 ? outer_neighbors[2] : fan[2] + 1);
    for (auto wall = through_.rbegin(); wall != through_.rend(); ++wall) add_wall(mesh, fan[0] + 1, *wall);
    return {fan[1], fan[count - 1]};
  }

  std::vector<Index> star_;
  std::vector<Index> walls_;
  std::vector<Index> through_;  ///< The walls that pass through the vertex.
};

}  // namespace sightline::detail
