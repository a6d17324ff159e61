#pragma once

#include <sightline/detail/mesh.hpp>

#include <utility>
#include <vector>

// Edits to the list of walls on one edge of a mesh, the edge opposite `corner`.

namespace sightline::detail {

template <typename T>
void add_wall(Mesh<T>& mesh, Index corner, Index wall) {
  using M = Mesh<T>;
  const Index link = mesh.across(corner);
  if (!M::is_fenced(link)) {
    const Index fence = mesh.fences.add({{link, corner}, wall, none});
    mesh.set_across(corner, M::fenced + 2 * fence);
    mesh.set_across(link, M::fenced + 2 * fence + 1);
    return;
  }
  Index before = M::fence_of(link);
  while (mesh.fences[before].next != none && mesh.fences[mesh.fences[before].next].wall > wall) {
    before = mesh.fences[before].next;
  }
  const Index added = mesh.fences.add({{none, none}, wall, mesh.fences[before].next});
  mesh.fences[before].next = added;
  if (mesh.fences[before].wall < wall) std::swap(mesh.fences[before].wall, mesh.fences[added].wall);
}

/// The wall must be on the edge.
template <typename T>
void remove_wall(Mesh<T>& mesh, Index corner, Index wall) {
  const Index link = mesh.across(corner);
  Index before = Mesh<T>::fence_of(link);
  if (mesh.fences[before].next == none) {
    mesh.attach(corner, mesh.through(link));
    mesh.fences.release(before);
    return;
  }
  // The first fence has to stay, since links point to it.
  if (mesh.fences[before].wall == wall) std::swap(mesh.fences[before].wall, mesh.fences[mesh.fences[before].next].wall);
  while (mesh.fences[mesh.fences[before].next].wall != wall) before = mesh.fences[before].next;
  const Index removed = mesh.fences[before].next;
  mesh.fences[before].next = mesh.fences[removed].next;
  mesh.fences.release(removed);
}

/// Moves all the edge's walls to the end of `walls`, by falling index.
template <typename T>
void take_walls(Mesh<T>& mesh, Index corner, std::vector<Index>& walls) {
  while (Mesh<T>::is_fenced(mesh.across(corner))) {
    walls.push_back(mesh.fences[Mesh<T>::fence_of(mesh.across(corner))].wall);
    remove_wall(mesh, corner, walls.back());
  }
}

}  // namespace sightline::detail
