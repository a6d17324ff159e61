#pragma once

#include <sightline/query/line_of_sight.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/visibility/penetration.hpp>

namespace sightline {
namespace detail {

/// The sides of a sight line that are within a view's cone and frame.
template <typename T>
Sides sides_in_view(const Outlook<T>& outlook, const Heading& line) {
  Sides sides = 0;
  for (const Sides side : {left_side, right_side}) {
    // A line along a side of the cone counts as just off it.
    const auto is_left_of = [&](Real2 direction) {
      const double offset = turn({}, direction, line.tail, line.tip);
      return offset != 0 ? offset > 0 : (dot(direction, line.direction()) > 0) == (side == left_side);
    };
    bool is_in_cone = true;
    if (outlook.is_cone) {
      const bool is_narrow = turn({}, outlook.right, {}, outlook.left) > 0;
      is_in_cone = is_narrow ? is_left_of(outlook.right) && !is_left_of(outlook.left)
                             : is_left_of(outlook.right) || !is_left_of(outlook.left);
    }
    if (is_in_cone && starts_into(outlook.frame, line, side)) sides |= side;
  }
  return sides;
}

/// Whether one `side` of a sight line goes into a solid, and reaches its target in there within `depth`.
template <typename T>
bool penetrates(const World<T>& world, const Blocking<T>& blocking, const Heading& line, Location start, Sides side,
                double depth) {
  const auto shuts_side = [&](const Wall<T>& wall) { return blocking(wall) && (line.shut_by(wall) & side) != 0; };
  const Contact<T> entry = first_contact(world.walls(), line, start, 1, shuts_side);
  if (entry.wall == nullptr || (1 - entry.t) * length(line.direction()) > depth) return false;
  const Wall<T>& face = Wall<T>::of(entry.wall);
  return is_penetrable(face) && !fills(world, face.body, face.part, blocking.filter.mask, line, side) &&
         still_open(world.walls(), line, start, side, BlockingBehind<T>{world, blocking, face, line}) != 0;
}

}  // namespace detail

/// Whether a view sees a point, without building its polygon. It agrees with `exact(...).contains(point)`, except
/// that it does not flatten the outline inside a solid. Bad input gives false, and `validate` says why.
template <typename T>
bool can_see(const Scene<T>& scene, const View<T>& view, Vec2<T> point) {
  using namespace detail;
  if (first_error(sightline::validate(scene, view), detail::validate(point)) != Status::ok) return false;
  point = flushed(point);
  if (!is_within(flushed(view.origin), point, finite_reach(view.range))) return false;
  const Outlook<T> outlook(scene.bounds(), view);
  if (outlook.is_blind || !outlook.frame.contains(point)) return false;
  if (point == outlook.origin) return true;

  const Heading line = Heading::toward(outlook.origin, point);
  Sides open = sides_in_view(outlook, line);
  if (open == 0) return false;
  const World<T>& world = world_of(scene);
  const Blocking<T> blocking = world.blocking(view.filter, outlook.origin, false);
  const Location start = world.walls().locate(outlook.origin);
  if (reaches(world, blocking, start, point, open)) return true;
  if (outlook.penetration == 0) return false;

  open &= ~dark_sides(world, blocking, line, start);
  return ((open & left_side) != 0 && penetrates(world, blocking, line, start, left_side, outlook.penetration)) ||
         ((open & right_side) != 0 && penetrates(world, blocking, line, start, right_side, outlook.penetration));
}

}  // namespace sightline
