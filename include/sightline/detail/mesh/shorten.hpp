#pragma once

#include <sightline/detail/mesh/mesh.hpp>

namespace sightline::detail {

/// Flips, in one pass, the edges whose other diagonal is a twentieth shorter or more. Lines cross an edge in proportion
/// to its length, so rays and beams take fewer steps than among Delaunay triangles. See `Mesh::flip` for the names.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void shorten_edges(Mesh<T>& mesh) {
  using M = Mesh<T>;
  const auto shorten = [&](Index at_p, Index at_a, Index at_b) {
    // An unconstrained edge is tried from its later side. A branch on that would be a coin toss, so all are measured.
    const Index neighbor = mesh.corners[at_b].onward[M::right];
    const auto is_tried = unsigned{neighbor < at_p};
    const Index at_q = choose(is_tried, neighbor, at_a);
    const double own = squared(mesh.position(at_a) - mesh.position(at_b));
    const double other = squared(mesh.position(at_p) - mesh.position(at_q));
    if ((is_tried & unsigned{other < 0.95 * 0.95 * own}) == 0) return;
    if (mesh.turn_at(at_p, at_a, at_q) > 0 && mesh.turn_at(at_p, at_q, at_b) > 0) mesh.flip(at_p);
  };
  for (Index first = 0; first < mesh.corners.size(); first += 3) {
    for (Index i = 0; i < 3; ++i) shorten(first + i, first + (i + 1) % 3, first + (i + 2) % 3);
  }
}

}  // namespace sightline::detail
