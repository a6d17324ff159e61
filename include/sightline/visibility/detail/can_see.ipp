#pragma once

// The definitions for `visibility/can_see.hpp`, which includes this.

#include <sightline/query/detail/first_contact.hpp>
#include <sightline/query/detail/sight_line.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/detail/penetration_rule.hpp>

namespace sightline {
namespace detail {

/// The sides of a sight line that are within a view's cone and frame.
template <typename T>
Sides sides_in_view(const CheckedView<T>& checked, const ExactRay& line) {
  Sides sides = 0;
  for (const Sides side : {left_side, right_side}) {
    // A line along a side of the cone counts as just off it.
    const auto is_left_of = [&](Real2 direction) {
      const double offset = turn({}, direction, line.tail, line.tip);
      return offset != 0 ? offset > 0 : (dot(direction, line.direction()) > 0) == (side == left_side);
    };
    bool is_in_cone = true;
    if (checked.is_cone) {
      const bool is_narrow = turn({}, checked.right, {}, checked.left) > 0;
      is_in_cone = is_narrow ? is_left_of(checked.right) && !is_left_of(checked.left)
                             : is_left_of(checked.right) || !is_left_of(checked.left);
    }
    if (is_in_cone && starts_into(checked.frame, line, side)) sides |= side;
  }
  return sides;
}

/// Whether one `side` of a sight line goes into a solid, and reaches its target in there within `depth`.
template <typename T>
bool penetrates(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& line, Location start,
                Sides side, double depth) {
  const auto first_with = [&](const Blocking<T>& blocks) {
    return first_contact(store.walls(), line, start, 1,
                         [&](const Wall<T>& wall) { return blocks(wall) && (line.shut_by(wall) & side) != 0; });
  };
  Contact<T> met = first_with(blocking);
  if (is_terrain(met)) met = first_with(blocking.past(*met.wall));
  const double distance = length(line.direction());
  if (met.wall == nullptr || WayIn<T>::reach(unfused(met.t * distance), depth, distance) < distance) return false;
  const WayIn<T> way_in{store, blocking, Wall<T>::of(met.wall), line, side};
  return way_in.goes_in() && sides_left_open(store.walls(), line, start, side, way_in) != 0;
}

}  // namespace detail

template <typename T>
bool can_see(const Scene<T>& scene, const View<T>& view, Vec2<T> point) {
  using namespace detail;
  if (first_error(sightline::validate(scene, view), detail::validate(point)) != Status::ok) return false;
  point = flushed(point);
  if (!is_within(flushed(view.origin), point, finite_reach(view.range))) return false;
  const CheckedView<T> checked(scene.bounds(), view);
  if (checked.is_blind || !checked.frame.contains(point)) return false;
  if (point == checked.origin) return true;

  const ExactRay line = ExactRay::toward(checked.origin, point);
  Sides open = sides_in_view(checked, line);
  if (open == 0) return false;
  const SceneStore<T>& store = SceneAccess::store(scene);
  const Blocking<T> blocking = store.blocking(view.filter, checked.origin, false);
  const Location start = store.walls().locate(checked.origin);
  if (reaches(store, blocking, start, point, open)) return true;
  if (checked.penetration == 0) return false;

  open &= ~dark_sides(store, blocking, line, start);
  return ((open & left_side) != 0 && penetrates(store, blocking, line, start, left_side, checked.penetration)) ||
         ((open & right_side) != 0 && penetrates(store, blocking, line, start, right_side, checked.penetration));
}

SIGHTLINE_DETAIL_COMPILED(bool can_see<float>(const Scene<float>&, const View<float>&, Vec2<float>));
SIGHTLINE_DETAIL_COMPILED(bool can_see<double>(const Scene<double>&, const View<double>&, Vec2<double>));

}  // namespace sightline
