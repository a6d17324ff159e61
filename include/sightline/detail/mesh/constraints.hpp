#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/tie.hpp>

#include <utility>
#include <vector>

// Edits to the list of walls on one edge of a mesh, the edge opposite `corner`.

namespace sightline::detail {

/// Points the edges on both sides of a constraint to it.
template <typename T>
void install(Mesh<T>& mesh, Index constraint) {
  const ConstraintPool::Beyond beyond = mesh.constraints.beyond(constraint);
  mesh.set_across(beyond[1], Mesh<T>::constrained + 2 * constraint);
  mesh.set_across(beyond[0], Mesh<T>::constrained + 2 * constraint + 1);
}

template <typename T>
void add_wall(Mesh<T>& mesh, Index corner, Index wall) {
  ConstraintPool& pool = mesh.constraints;
  const Index neighbor = mesh.across(corner);
  if (!Mesh<T>::is_constrained(neighbor)) return install(mesh, pool.add(wall, {neighbor, corner}));
  Index before = Mesh<T>::constraint_of(neighbor);
  if (ConstraintPool::is_home(before)) {
    const Index home = std::exchange(before, pool.add_link({pool.beyond(before), before, none}));
    pool.release(home);
    install(mesh, before);
  }
  while (pool.next(before) != none && wins_tie(pool.wall(pool.next(before)), wall)) before = pool.next(before);
  const Index added = pool.add_link({{none, none}, wall, pool.next(before)});
  pool.link(before).next = added;
  if (wins_tie(wall, pool.wall(before))) std::swap(pool.link(before).wall, pool.link(added).wall);
}

/// The wall must be on the edge.
template <typename T>
void remove_wall(Mesh<T>& mesh, Index corner, Index wall) {
  ConstraintPool& pool = mesh.constraints;
  const Index neighbor = mesh.across(corner);
  const Index first = Mesh<T>::constraint_of(neighbor);
  if (pool.next(first) == none) {
    mesh.attach(corner, mesh.through(neighbor));
    return pool.release(first);
  }
  // The first link has to stay, since neighbours point to it.
  if (pool.wall(first) == wall) std::swap(pool.link(first).wall, pool.link(pool.next(first)).wall);
  Index before = first;
  while (pool.wall(pool.next(before)) != wall) before = pool.next(before);
  const Index removed = pool.next(before);
  pool.link(before).next = pool.next(removed);
  pool.release(removed);
  if (pool.next(first) != none) return;
  const ConstraintPool::Link last = pool.link(first);
  pool.release(first);
  install(mesh, pool.add(last.wall, last.beyond));
}

/// Moves all the edge's walls to the end of `walls`, the winner of their tie first.
template <typename T>
void take_walls(Mesh<T>& mesh, Index corner, std::vector<Index>& walls) {
  while (Mesh<T>::is_constrained(mesh.across(corner))) {
    walls.push_back(mesh.constraints.wall(Mesh<T>::constraint_of(mesh.across(corner))));
    remove_wall(mesh, corner, walls.back());
  }
}

}  // namespace sightline::detail
