#pragma once

#include <sightline/detail/mesh/delaunay.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Takes out a vertex that no wall ends at. Left in, every place where a tile has ever been would slow queries down.
template <typename T>
class VertexRemoval {
 public:
  /// The triangles before corner `pinned` are the locator's landmarks, and must stay about where they are. Removal
  /// frees two triangles, so the vertex stays unless two of those round it are later ones.
  SIGHTLINE_DETAIL_NOINLINE void remove(Mesh<T>& mesh, Delaunay<T>& delaunay, Index corner, Index pinned) {
    star_.clear();
    mesh.for_each_surrounding_edge({corner, Location::on_vertex}, [&](Index c) { star_.push_back(c - c % 3); });
    const auto is_free = [&](Index triangle) { return triangle >= pinned; };
    if (std::count_if(star_.begin(), star_.end(), is_free) < 2 || ends_a_wall(mesh, corner)) return;

    std::array<Index, 2> holes = merge_fan(mesh, shed_edges(mesh, corner));
    std::erase_if(star_, [&](Index triangle) { return triangle == holes[0] || triangle == holes[1]; });
    delaunay.improve(mesh, star_);

    // Pinned holes are filled from close by, and the others from the end of the mesh.
    for (Index& hole : holes) {
      if (is_free(hole)) continue;
      const auto spare = std::find_if(star_.begin(), star_.end(), is_free);
      mesh.move_triangle(*spare, hole);
      std::swap(*spare, hole);
    }
    for (const Index hole : {greater(holes[0], holes[1]), lesser(holes[0], holes[1])}) {
      const auto last = static_cast<Index>(mesh.corners.size() - 3);
      if (hole != last) mesh.move_triangle(last, hole);
      mesh.corners.resize(last);
    }
  }

 private:
  using M = Mesh<T>;

  /// A wall that passes through the vertex is on two of its edges, and one that ends there is on one.
  bool ends_a_wall(const M& mesh, Index corner) {
    walls_.clear();
    int constrained_edges = 0;
    mesh.for_each_edge_at({corner, Location::on_vertex}, [&](Index neighbor) {
      constrained_edges += int{M::is_constrained(neighbor)};
      mesh.find_wall(neighbor, [&](Index wall) { return walls_.push_back(wall), false; });
    });
    const auto middle = walls_.begin() + static_cast<std::ptrdiff_t>(walls_.size() / 2);
    return constrained_edges > 2 || !std::equal(walls_.begin(), middle, middle, walls_.end());
  }

  /// Flips edges away from the vertex until it has three, or four of which two are in line. Returns a corner at it.
  static Index shed_edges(M& mesh, Index corner) {
    for (Index last_flip = corner;;) {
      const Index following = mesh.around(corner);
      const Vec2<T> right = mesh.point(M::next(corner));
      const Vec2<T> left = mesh.point(M::previous(following));
      if (!M::is_constrained(mesh.across(M::next(corner))) && orient(mesh.point(corner), right, left) > 0 &&
          orient(right, mesh.point(M::previous(corner)), left) > 0) {
        mesh.flip(M::next(corner));
        last_flip = following;
      } else if (following == last_flip) {
        return following;
      }
      corner = following;
    }
  }

  /// Joins the last three triangles round the vertex into one, or four into two. Returns the two left over.
  std::array<Index, 2> merge_fan(M& mesh, Index corner) {
    const auto is_in_line = [&](Index c) {
      return orient(mesh.point(M::next(c)), mesh.point(M::previous(mesh.around(c))), mesh.point(c)) == 0;
    };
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
