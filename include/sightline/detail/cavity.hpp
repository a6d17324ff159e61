#pragma once

#include <sightline/detail/mesh.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Makes room for a new edge by triangulating afresh the triangles that it cuts.
template <typename T>
class Cavity {
 public:
  /// Makes an edge from the vertex at `corner`, through that triangle, to the first vertex on the way to `target`.
  /// Returns the corner opposite the new edge on its left, or `none`, with nothing changed, if a fence is in the way.
  SIGHTLINE_DETAIL_NOINLINE Index carve(Mesh<T>& mesh, Index corner, Vec2<T> target) {
    if (!trace(mesh, corner, target)) return none;

    // The new triangles are built past the end of the mesh while the old still stand, then moved over them.
    const auto end = static_cast<Index>(mesh.corners.size());
    std::reverse(left_bank_.begin(), left_bank_.end());
    const Index on_right = fill(mesh, right_bank_);
    const Index on_left = fill(mesh, left_bank_);
    mesh.attach(on_right, on_left);
    const auto moved = [&](Index built) { return triangles_[(built - end) / 3] + built % 3; };
    for (Index built = end; built < mesh.corners.size(); built += 3) mesh.move_triangle(built, moved(built));
    mesh.corners.resize(end);
    return moved(on_left);
  }

  /// The first corners of the triangles last rebuilt.
  const std::vector<Index>& triangles() const { return triangles_; }

 private:
  using M = Mesh<T>;

  /// An edge with the unfilled part of the cavity on its left.
  struct Shore {
    Vec2<T> from;
    Vec2<T> to;
    Index corner;  ///< Opposite the edge: in an old triangle on its left, or a new one on its right.
    bool is_old;

    /// Read late, because an edge that juts into the cavity has old triangles on both sides.
    Index link(const M& mesh) const { return is_old ? mesh.across(corner) : corner; }
  };

  bool trace(const M& mesh, Index corner, Vec2<T> target) {
    const Vec2<T> start = mesh.point(corner);
    triangles_.assign(1, corner - corner % 3);
    right_bank_.assign(1, M::previous(corner));
    left_bank_.assign(1, M::next(corner));
    for (Index link = mesh.across(corner); !M::is_fenced(link);) {
      triangles_.push_back(link - link % 3);
      const double side = orient(start, target, mesh.point(link));
      if (side <= 0) right_bank_.push_back(M::next(link));
      if (side >= 0) left_bank_.push_back(M::previous(link));
      if (side == 0) return true;
      link = mesh.corners[link].onward[side < 0 ? M::left : M::right];
    }
    return false;
  }

  /// Every vertex of a bank sees the new edge, so cutting off convex corners in one scan triangulates it
  /// (Toussaint and Avis, 1982). Returns the corner opposite the new edge.
  Index fill(M& mesh, const std::vector<Index>& bank) {
    shores_.clear();
    for (const Index corner : bank) {
      Shore shore{mesh.point(M::next(corner)), mesh.point(M::previous(corner)), corner, true};
      while (!shores_.empty() && orient(shores_.back().from, shore.from, shore.to) > 0) {
        const Shore before = shores_.back();
        shores_.pop_back();
        const Index first = mesh.add_triangle(before.from, shore.from, shore.to);
        mesh.attach(first + 2, before.link(mesh));
        mesh.attach(first, shore.link(mesh));
        shore = {before.from, shore.to, first + 1, false};
      }
      shores_.push_back(shore);
    }
    return shores_.back().corner;
  }

  std::vector<Index> triangles_;
  std::vector<Index> right_bank_;
  std::vector<Index> left_bank_;
  std::vector<Shore> shores_;
};

}  // namespace sightline::detail
