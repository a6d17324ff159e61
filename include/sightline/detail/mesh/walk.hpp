#pragma once

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/geometry/detail/exact_ray.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace sightline::detail {

/// Follows a ray through a mesh from `start`, where its origin is, to about `t = reach`.
///
/// The walk keeps just to one `side` of the ray, so it always crosses edges and never stands on a vertex.
/// It calls `on_constraint(neighbor)` for each constraint that it crosses and `on_vertex(corner)` for each vertex
/// exactly on the ray, in order, until one of them returns true.
template <typename T, typename OnConstraint, typename OnVertex>
void walk(const Mesh<T>& mesh, Location start, const ExactRay& ray, Sides side, double reach,
          const OnConstraint& on_constraint, const OnVertex& on_vertex) {
  using M = Mesh<T>;
  const bool ties_are_left = side == right_side;
  const auto is_left = [&](double offset) { return offset > 0 || (offset == 0 && ties_are_left); };

  const auto side_at = [&](Index corner) {
    return mesh.vertices.side(ray.tail, ray.tip, ray.origin, mesh.point(corner));
  };

  Index exit = none;
  mesh.for_each_surrounding_edge(start, [&](Index corner) {
    const bool spans = !is_left(side_at(M::next(corner))) && is_left(side_at(M::previous(corner)));
    exit = spans ? corner : exit;
  });
  const Index grazed = ties_are_left ? M::previous(exit) : M::next(exit);
  if (side_at(grazed) == 0 && (mesh.is_outermost(grazed) || on_vertex(grazed))) return;

  // The walk is over once both ends of an edge are past the reach. The margin is for rounding.
  const Real2 direction = ray.direction();
  const double limit = unfused(reach * squared(direction) * (1 + 0x1p-20));
  const auto is_past = [&](Index corner) {
    const Real2 point = mesh.position(corner);
    const Real2 offset = point - ray.origin;
    const double drift =
        Vertices<T>::is_crossing(mesh.point(corner)) ? unfused(Crossing<T>::error_at(point) * taxicab(direction)) : 0;
    return dot(offset, direction) > limit + unfused(0x1p-48 * std::abs(offset.x * direction.x)) + drift;
  };

  for (Index neighbor = mesh.across(exit);;) {
    if (M::is_constrained(neighbor)) {
      if (neighbor == none || on_constraint(neighbor)) return;
      neighbor = mesh.through(neighbor);
    }
    const auto& corner = mesh.corners[neighbor];
    if (is_past(neighbor) && is_past(M::next(neighbor)) && is_past(M::previous(neighbor))) return;
    double offset = side_at(neighbor);
    if (offset == 0) [[unlikely]] {
      if (mesh.is_outermost(neighbor) || on_vertex(neighbor)) return;
      offset = ties_are_left ? 1 : -1;
    }
    neighbor = corner.onward[offset > 0 ? M::right : M::left];
  }
}

}  // namespace sightline::detail
