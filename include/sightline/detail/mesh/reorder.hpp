#pragma once

#include <sightline/detail/mesh/mesh.hpp>

#include <utility>
#include <vector>

namespace sightline::detail {

/// Renumbers triangles in the order of a depth-first flood that stops at walls. What a ray visits one
/// after another then tends to share cache lines, and the floor is kept apart from the insides of solids.
/// Free triangles are dropped.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void reorder_by_rooms(Mesh<T>& mesh) {
  using M = Mesh<T>;
  std::vector<Index> places(mesh.corners.size() / 3, none);
  std::vector<Index> order;
  order.reserve(places.size());
  std::vector<Index> pending;
  for (Index seed = 0; seed < places.size(); ++seed) {
    if (!mesh.is_in_use(3 * seed)) continue;
    for (pending.push_back(seed); !pending.empty();) {
      const Index triangle = pending.back();
      pending.pop_back();
      if (places[triangle] != none) continue;
      places[triangle] = static_cast<Index>(3 * order.size());
      order.push_back(triangle);
      for (Index corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
        const Index neighbor = mesh.corners[corner].onward[M::right];
        if (!M::is_constrained(neighbor) && places[neighbor / 3] == none) pending.push_back(neighbor / 3);
      }
    }
  }

  const auto moved = [&](Index corner) { return places[corner / 3] + corner % 3; };
  std::vector<typename M::Corner> corners;
  // A little room, so that the first changed tile does not copy the whole mesh.
  corners.reserve(3 * (order.size() + order.size() / 64));
  for (const Index triangle : order) {
    for (Index old = 3 * triangle; old < 3 * triangle + 3; ++old) {
      typename M::Corner corner = mesh.corners[old];
      const Index constraint = corner.onward[M::right];
      if (M::is_constrained(constraint) && constraint != none)
        mesh.constraints.beyond(M::constraint_of(constraint))[1 - constraint % 2] = moved(M::next(old));
      for (Index& neighbor : corner.onward) neighbor = M::is_constrained(neighbor) ? neighbor : moved(neighbor);
      corners.push_back(corner);
    }
  }
  mesh.corners = std::move(corners);
  mesh.free_triangles = std::vector<Index>();
}

}  // namespace sightline::detail
