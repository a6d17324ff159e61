#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/tie.hpp>

#include <utility>
#include <vector>

// Edits to the list of walls on one edge of a mesh, the edge opposite `corner`.

namespace sightline::detail {

template <typename T>
void add_wall(Mesh<T>& mesh, Index corner, Index wall) {
  using M = Mesh<T>;
  const Index neighbor = mesh.across(corner);
  if (!M::is_constrained(neighbor)) {
    const Index constraint = mesh.constraints.add({{neighbor, corner}, wall, none});
    mesh.set_across(corner, M::constrained + 2 * constraint);
    mesh.set_across(neighbor, M::constrained + 2 * constraint + 1);
    return;
  }
  Index before = M::constraint_of(neighbor);
  while (mesh.constraints[before].next != none &&
         wins_tie(mesh.constraints[mesh.constraints[before].next].wall, wall)) {
    before = mesh.constraints[before].next;
  }
  const Index added = mesh.constraints.add({{none, none}, wall, mesh.constraints[before].next});
  mesh.constraints[before].next = added;
  if (wins_tie(wall, mesh.constraints[before].wall))
    std::swap(mesh.constraints[before].wall, mesh.constraints[added].wall);
}

/// The wall must be on the edge.
template <typename T>
void remove_wall(Mesh<T>& mesh, Index corner, Index wall) {
  const Index neighbor = mesh.across(corner);
  Index before = Mesh<T>::constraint_of(neighbor);
  if (mesh.constraints[before].next == none) {
    mesh.attach(corner, mesh.through(neighbor));
    mesh.constraints.release(before);
    return;
  }
  // The first constraint has to stay, since neighbours point to it.
  if (mesh.constraints[before].wall == wall)
    std::swap(mesh.constraints[before].wall, mesh.constraints[mesh.constraints[before].next].wall);
  while (mesh.constraints[mesh.constraints[before].next].wall != wall) before = mesh.constraints[before].next;
  const Index removed = mesh.constraints[before].next;
  mesh.constraints[before].next = mesh.constraints[removed].next;
  mesh.constraints.release(removed);
}

/// Moves all the edge's walls to the end of `walls`, the winner of their tie first.
template <typename T>
void take_walls(Mesh<T>& mesh, Index corner, std::vector<Index>& walls) {
  while (Mesh<T>::is_constrained(mesh.across(corner))) {
    walls.push_back(mesh.constraints[Mesh<T>::constraint_of(mesh.across(corner))].wall);
    remove_wall(mesh, corner, walls.back());
  }
}

}  // namespace sightline::detail
