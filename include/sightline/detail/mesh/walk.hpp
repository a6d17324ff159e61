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

/// The answer of `first_crossed` for a ray that it cannot follow.
inline constexpr Index unsure = none - 1;

/// Whether `first_crossed` can take a direction: no product with it overflows, and it survives rounding to `T`.
inline bool is_plain(Real2 direction) {
  const double x = std::abs(direction.x);
  const double y = std::abs(direction.y);
  return greater(x, y) < 1e16 && (lesser(x, y) > 1e-30 || (lesser(x, y) == 0 && greater(x, y) > 1e-30));
}

/// Whether a ray tends to take the same turns as the one before it. If so a branch is free, and else it is a coin toss.
enum class Rays : std::uint8_t { scattered, in_order };

/// What `first_crossed` found, and how much room the ray had.
template <typename T>
struct Passage {
  Index wall = unsure;
  T clearance = 0;   ///< No vertex on the way has a smaller cross product with the direction.
  Index behind = 0;  ///< The edge behind the origin runs from this corner to the next.
};

/// The walk for the common case, in plain `T`: the ray starts inside a triangle and passes well clear of every vertex.
/// Returns the first wall that `stopper(neighbor)` names at a constraint, `none` if there is none before the dot
/// product with the direction passes `limit`, or `unsure`. The direction may have been rounded once.
template <Rays Kind, typename T, typename Stopper>
Passage<T> first_crossed(const Mesh<T>& mesh, Location start, Vec2<T> origin, Vec2<T> direction, T limit,
                         const Stopper& stopper) {
  using M = Mesh<T>;
  if (start.kind != Location::inside) return {};
  T certainty = 1;
  // A crossing is rounded to `T` here, which moves it along the ray and across it by at most `drift`.
  const auto placed = [&](Vec2<T> vertex, T& drift) {
    if (!Vertices<T>::is_crossing(vertex)) [[likely]] {
      return vertex;
    }
    const Real2 position = mesh.vertices.crossing(vertex).position;
    drift = static_cast<T>((unfused(2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * taxicab(position)) +
                            least<T>)*taxicab(direction));
    return rounded<T>(position);
  };
  const auto is_left = [&](Vec2<T> vertex) {
    T drift = 0;
    const Vec2<T> point = placed(vertex, drift);
    const T first = unfused(direction.x * (point.y - origin.y));
    const T second = unfused(direction.y * (point.x - origin.x));
    certainty = lesser(certainty, std::abs(first - second) - plain_error_bound(std::abs(first)) - drift);
    return first > second;
  };
  const auto is_past = [&](Vec2<T> vertex) {
    T drift = 0;
    const Vec2<T> point = placed(vertex, drift);
    const T first = unfused(direction.x * (point.x - origin.x));
    const T ahead = first + unfused(direction.y * (point.y - origin.y));
    return limit < unlimited<T> && ahead > limit &&
           unfused(ahead * T(0.999)) - plain_error_bound(std::abs(first)) - drift > limit;
  };

  // The way out is the edge from a corner on the right to the next one, on the left. There are two bits in
  // `right_ends` for each set of corners on the left.
  const auto* corners = mesh.corners.data();
  const auto* triangle = corners + start.corner;
  const Index lefts = Index{is_left(triangle[0].point)} | Index{is_left(triangle[1].point)} << 1 |
                      Index{is_left(triangle[2].point)} << 2;
  constexpr Index right_ends = 0b00'00'01'01'10'00'10'00;
  const Index behind = start.corner + (right_ends >> 2 * (7 - lefts) & 3);
  for (Index neighbor = triangle[right_ends >> 2 * lefts & 3].onward[M::left]; certainty > 0;) {
    if (M::is_constrained(neighbor)) {
      const Index wall = stopper(neighbor);
      if (wall != none || neighbor == none) return {wall, certainty, behind};
      neighbor = mesh.through(neighbor);
    }
    const auto& corner = corners[neighbor];
    if constexpr (Kind == Rays::scattered) mesh.prefetch_onward(corner);
    if (is_past(corner.point) && is_past(mesh.point(M::next(neighbor))) && is_past(mesh.point(M::previous(neighbor)))) {
      return {none, certainty, behind};
    }
    if constexpr (Kind == Rays::scattered) {
      const auto [to_right, to_left] = corner.onward;
      neighbor = is_left(corner.point) ? to_right : to_left;
    } else if (is_left(corner.point)) {
      neighbor = corner.onward[M::right];
      keep_branch();
    } else {
      neighbor = corner.onward[M::left];
    }
  }
  return {};
}

}  // namespace sightline::detail
