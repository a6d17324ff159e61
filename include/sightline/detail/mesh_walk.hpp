#pragma once

#include <sightline/detail/mesh.hpp>
#include <sightline/geometry/heading.hpp>

#include <array>

namespace sightline::detail {

/// Follows a ray through a mesh from `start`, where its origin is, to about `t = reach`.
///
/// The walk keeps just to one `side` of the ray, so it always crosses edges and never stands on a vertex.
/// It calls `on_fence(link)` for each fence that it crosses and `on_vertex(corner)` for each vertex exactly on the
/// ray, in order, until one of them returns true.
template <typename T, typename OnFence, typename OnVertex>
SIGHTLINE_DETAIL_INLINE void walk(const Mesh<T>& mesh, Location start, const Heading& ray, Sides side, double reach,
                                  const OnFence& on_fence, const OnVertex& on_vertex) {
  using M = Mesh<T>;
  const bool ties_are_left = side == right_side;
  const auto is_left = [&](double offset) { return offset > 0 || (offset == 0 && ties_are_left); };

  Index exit = none;
  mesh.for_each_rim_edge(start, [&](Index corner) {
    const bool spans =
        !is_left(ray.side(mesh.point(M::next(corner)))) && is_left(ray.side(mesh.point(M::previous(corner))));
    exit = spans ? corner : exit;
  });
  const Index grazed = ties_are_left ? M::previous(exit) : M::next(exit);
  if (ray.side(mesh.point(grazed)) == 0 && (mesh.is_outermost(grazed) || on_vertex(grazed))) return;

  // The walk is over once both ends of an edge are past the reach. The margin is for rounding.
  const Real2 direction = ray.direction();
  const double limit = reach * squared(direction) * (1 + 0x1p-20);
  const auto is_past = [&](Real2 point) {
    const Real2 offset = point - ray.origin;
    return dot(offset, direction) > limit + 0x1p-48 * std::abs(offset.x * direction.x);
  };

  for (Index link = mesh.across(exit);;) {
    if (M::is_fenced(link)) {
      if (link == none || on_fence(link)) return;
      link = mesh.through(link);
    }
    const auto& corner = mesh.corners[link];
    if (is_past(corner.point) && is_past(mesh.point(M::next(link))) && is_past(mesh.point(M::previous(link)))) return;
    double offset = ray.side(corner.point);
    if (offset == 0) [[unlikely]] {
      if (mesh.is_outermost(link) || on_vertex(link)) return;
      offset = ties_are_left ? 1 : -1;
    }
    link = corner.onward[offset > 0 ? M::right : M::left];
  }
}

}  // namespace sightline::detail
