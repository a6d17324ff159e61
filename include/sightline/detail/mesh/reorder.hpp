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
  const auto total = static_cast<Index>(mesh.corners.size() / 3);
  std::vector<Index> places(total, none);
  std::vector<Index> order(total + 1);
  std::vector<Index> pending(2 * total + 3);
  Index count = 0;
  // Whether a triangle is new, or an edge open, is a coin toss. So each is written, and then counted or not.
  for (Index seed = 0; seed < total; ++seed) {
    if (places[seed] != none || !mesh.is_in_use(3 * seed)) continue;
    pending[0] = seed;
    for (std::size_t waiting = 1; waiting > 0;) {
      const Index triangle = pending[--waiting];
      const auto is_new = Index{places[triangle] == none};
      places[triangle] = lesser(places[triangle], count);
      order[count] = triangle;
      count += is_new;
      for (Index i = 0; i < 3; ++i) {
        const Index neighbor = mesh.corners[3 * triangle + i].onward[M::right];
        const Index beyond = choose(M::is_constrained(neighbor), triangle, neighbor / 3);
        pending[waiting] = beyond;
        waiting += is_new & Index{places[beyond] == none};
      }
    }
  }

  const auto moved = [&](Index corner) { return corner + 3 * (places[corner / 3] - corner / 3); };
  mesh.constraints.renumber_corners(mesh.corners.size(), moved);
  std::vector<typename M::Corner> corners;
  // A little room, so that the first changed tile does not copy the whole mesh.
  corners.reserve(3 * (std::size_t{count} + count / 64));
  corners.resize(3 * std::size_t{count});
  for (Index place = 0; place < count; ++place) {
    for (Index i = 0; i < 3; ++i) {
      const typename M::Corner& old = mesh.corners[3 * order[place] + i];
      const Index neighbor = old.onward[M::right];
      const Index open = choose(M::is_constrained(neighbor), 3 * order[place], neighbor);
      corners[3 * place + i].point = old.point;
      corners[3 * place + i].onward[M::right] = corners[3 * place + (i + 2) % 3].onward[M::left] =
          choose(M::is_constrained(neighbor), neighbor, moved(open));
    }
  }
  mesh.corners = std::move(corners);
  mesh.free_triangles = std::vector<Index>();
}

}  // namespace sightline::detail
