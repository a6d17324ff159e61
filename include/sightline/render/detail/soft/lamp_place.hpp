#pragma once

#include <sightline/query/detail/sight_line.hpp>
#include <sightline/query/detail/stance.hpp>
#include <sightline/query/detail/wall_gap.hpp>
#include <sightline/render/detail/soft/forks.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

namespace sightline::detail {

/// A wall that is edge-on to the centre of a lamp still shades the rest of it. So the centre takes a few rounding steps
/// aside, to a place that it sees, and from which those walls show. This gives that place, if there is need of one.
/// `walls` holds those that are edge-on to the centre, with all that it sees some length of, and is used up.
///
/// A lamp on a thin wall shines to both sides of it, and stays. If it has a side, it steps there.
template <typename T>
std::optional<Vec2<T>> step_aside(const SceneStore<T>& store, const CheckedView<T>& view, const Blocking<T>& blocking,
                                  Location location, const std::optional<Stance<T>>& stance,
                                  std::vector<const Wall<T>*>& walls) {
  const auto is_seen = [&](Vec2<T> point) {
    const bool is_cut_off = stance && point != view.origin;
    const Sides open = is_cut_off ? stance->clear(ExactRay::toward(view.origin, point)) : both_sides;
    return reaches(store, blocking, location, point, open);
  };
  const auto rounding_at = [](Real2 point) {
    return unfused(static_cast<double>(std::numeric_limits<T>::epsilon()) * largest_of(point));
  };
  const auto way_to = [&](const Wall<T>* wall) { return nearer_end(*wall, view.origin) - Real2(view.origin); };
  // The list has other walls too, which differ after `optimize()` and so must not count.
  const auto counts = [&](const Wall<T>* wall) {
    if (lies_on(*wall, view.origin)) return true;
    const Real2 way = way_to(wall);
    // A speck would still be edge-on after any step.
    if (taxicab(Real2(wall->b) - wall->a) < 0x1p-14 * taxicab(way)) return false;
    // Other walls may hide all but its start, and its own rounding may hide one side of that.
    const Real2 start = view.origin + way + unit(way) * (0x1p-8 * length(Real2(wall->b) - wall->a));
    const auto shows_beside = [&](double side) {
      const Vec2<T> point = flushed(rounded<T>(start + left_of(unit(way)) * (side * 8 * rounding_at(start))));
      return is_well_within(view.frame, point) && is_seen(point);
    };
    return length(way) < view.radius &&
           (!view.is_cone || dot(unit(way), view.facing) > at_turn(view.opening / 2).x + 1e-6) &&
           (shows_beside(1) || shows_beside(-1));
  };
  const auto is_stood_on = [&](const Wall<T>* wall) {
    return lies_on(*wall, view.origin) && !blocking.is_solid(*wall) &&
           (!stance || turn(wall->a, wall->b, {}, stance->side()) == 0);
  };
  std::erase_if(walls, [&](const Wall<T>* wall) { return !blocking.stands_at_eye(*wall); });
  // One that counts is enough, and a sight line along a row of walls passes them all. So the nearest is asked first.
  const auto is_nearer = [&](const Wall<T>* p, const Wall<T>* q) { return taxicab(way_to(p)) < taxicab(way_to(q)); };
  if (!walls.empty()) std::iter_swap(walls.begin(), std::min_element(walls.begin(), walls.end(), is_nearer));
  if (std::any_of(walls.begin(), walls.end(), is_stood_on) || std::none_of(walls.begin(), walls.end(), counts))
    return std::nullopt;

  const auto is_clear = [&](Vec2<T> place) {
    bool is_on_wall = false;
    store.walls().for_each_through(place, store.walls().locate(place),
                                   [&](const Wall<T>& /*wall*/) { is_on_wall = true; });
    return !is_on_wall && std::none_of(walls.begin(), walls.end(),
                                       [&](const Wall<T>* wall) { return is_edge_on(*wall, place) && counts(wall); });
  };
  const double step = greater(rounding_at(view.origin), 0x1p-30 * view.radius);
  for (Real2 way : {Real2(2, 1), Real2(1, 3)}) {
    for (int quarter = 0; quarter < 4; ++quarter, way = left_of(way)) {
      const Real2 offset = stance ? unit(stance->side()) * 16 + way : way;
      const Vec2<T> place = flushed(rounded<T>(view.origin + offset * step));
      if (view.frame.contains(place) && is_clear(place) && is_seen(place)) return place;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::detail
