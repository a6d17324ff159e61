#pragma once

#include <sightline/detail/mesh/mesh.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sightline::detail {

/// Makes room for a new edge by triangulating afresh the triangles that it cuts.
template <typename T>
class Cavity {
 public:
  /// How far `trace` got.
  struct Reach {
    enum Kind : std::uint8_t { vertex, constraint, too_far };
    Kind kind;
    Index corner = none;  ///< Opposite the constraint that is in the way, on the near side.
  };

  /// Follows a wall from its vertex at `corner`, through that triangle, as far as its next vertex. Changes nothing.
  SIGHTLINE_DETAIL_NOINLINE Reach trace(const Mesh<T>& mesh, Index corner, const Segment<T>& wall,
                                        std::size_t most_triangles) {
    triangles_.assign(1, corner - corner % 3);
    right_side_.assign(1, M::previous(corner));
    left_side_.assign(1, M::next(corner));
    while (!M::is_constrained(mesh.across(corner))) {
      if (triangles_.size() >= most_triangles) return {Reach::too_far};
      const Index apex = mesh.across(corner);
      triangles_.push_back(apex - apex % 3);
      const double side = mesh.vertices.side(wall, mesh.point(apex));
      if (side <= 0) right_side_.push_back(M::next(apex));
      if (side >= 0) left_side_.push_back(M::previous(apex));
      if (side == 0) return {Reach::vertex};
      corner = side < 0 ? M::previous(apex) : M::next(apex);
    }
    return {Reach::constraint, corner};
  }

  /// Makes the edge that `trace` has followed to a vertex. Returns the corner opposite it on its left.
  SIGHTLINE_DETAIL_NOINLINE Index carve(Mesh<T>& mesh) {
    // The new triangles are built past the end of the mesh while the old still stand, then moved over them.
    const auto end = static_cast<Index>(mesh.corners.size());
    std::reverse(left_side_.begin(), left_side_.end());
    const Index on_right = fill(mesh, right_side_);
    const Index on_left = fill(mesh, left_side_);
    mesh.attach(on_right, on_left);
    const auto moved = [&](Index built) { return triangles_[(built - end) / 3] + built % 3; };
    for (Index built = end; built < mesh.corners.size(); built += 3) mesh.move_triangle(built, moved(built));
    mesh.corners.resize(end);
    return moved(on_left);
  }

  /// The first corners of the triangles last traced, and so rebuilt.
  const std::vector<Index>& triangles() const { return triangles_; }

 private:
  using M = Mesh<T>;

  /// An edge with the unfilled part of the cavity on its left.
  struct BoundaryEdge {
    Vec2<T> from;
    Vec2<T> to;
    Index corner;  ///< Opposite the edge: in an old triangle on its left, or a new one on its right.
    bool is_old;

    /// Read late, because an edge that juts into the cavity has old triangles on both sides.
    Index neighbor(const M& mesh) const { return is_old ? mesh.across(corner) : corner; }
  };

  /// Every vertex of a side sees the new edge, so cutting off convex corners in one scan triangulates it
  /// (Toussaint and Avis, 1982). Returns the corner opposite the new edge.
  SIGHTLINE_DETAIL_NOINLINE Index fill(M& mesh, const std::vector<Index>& side) {
    boundary_.clear();
    for (const Index corner : side) {
      BoundaryEdge edge{mesh.point(M::next(corner)), mesh.point(M::previous(corner)), corner, true};
      while (!boundary_.empty() && mesh.vertices.orient(boundary_.back().from, edge.from, edge.to) > 0) {
        const BoundaryEdge before = boundary_.back();
        boundary_.pop_back();
        const Index first = mesh.append_triangle(before.from, edge.from, edge.to);
        mesh.attach(first + 2, before.neighbor(mesh));
        mesh.attach(first, edge.neighbor(mesh));
        edge = {before.from, edge.to, first + 1, false};
      }
      boundary_.push_back(edge);
    }
    SIGHTLINE_ASSERT(boundary_.size() == 1);
    return boundary_.back().corner;
  }

  std::vector<Index> triangles_;
  std::vector<Index> right_side_;
  std::vector<Index> left_side_;
  std::vector<BoundaryEdge> boundary_;
};

}  // namespace sightline::detail
