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

/// How far the centre of a lamp steps aside. In `float`, a few rounding steps would leave slivers of light that round
/// to nothing. So where no wall is near, it takes many, which are still too few to show in a penumbra.
template <typename T>
double step_length(const WallIndex<T>& walls, const CheckedView<T>& view, double radius) {
  constexpr double rounding = std::numeric_limits<T>::epsilon();
  const double least = greater(unfused(rounding * largest_of(view.origin)), 0x1p-30 * view.radius);
  const double most = lesser(1024 * rounding * (taxicab(view.origin) + view.radius), radius / 512);
  bool has_room = most > least;
  walls.for_each_near(padded<T>({view.origin, view.origin}, static_cast<T>(8 * most)), [&](const Wall<T>& wall) {
    has_room &= squared_distance_to(wall.a - Real2(view.origin), wall.b - Real2(view.origin)) > squared(4 * most);
  });
  return has_room ? most : least;
}

/// A wall that is edge-on to the centre of a lamp still shades the rest of it. So the centre steps aside, to a place
/// that it sees, and from which those walls show. It does so too if its fan `has_sliver` and forks, which rounding may
/// put in the wrong order. This gives that place, if there is need of one. `walls` holds those that are edge-on to the
/// centre, with all that it sees some length of, and is used up.
///
/// A lamp on a thin wall shines to both sides of it, and stays. If it has a side, it steps there.
template <typename T>
std::optional<Vec2<T>> step_aside(const SceneStore<T>& store, const CheckedView<T>& view, double radius,
                                  const Blocking<T>& blocking, Location location,
                                  const std::optional<Stance<T>>& stance, std::vector<const Wall<T>*>& walls,
                                  bool has_sliver) {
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
  if (std::any_of(walls.begin(), walls.end(), is_stood_on) ||
      (!has_sliver && std::none_of(walls.begin(), walls.end(), counts)))
    return std::nullopt;

  const auto is_clear = [&](Vec2<T> place) {
    bool is_on_wall = false;
    store.walls().for_each_through(place, store.walls().locate(place),
                                   [&](const Wall<T>& /*wall*/) { is_on_wall = true; });
    return !is_on_wall && std::none_of(walls.begin(), walls.end(),
                                       [&](const Wall<T>* wall) { return is_edge_on(*wall, place) && counts(wall); });
  };
  const double step = step_length(store.walls(), view, radius);
  // No wall on a small lattice runs in one of these ways.
  for (Real2 way : {Real2(2, 1.236), Real2(1.146, 3)}) {
    for (int quarter = 0; quarter < 4; ++quarter, way = left_of(way)) {
      const Real2 offset = stance ? unit(stance->side()) * 16 + way : way;
      const Vec2<T> place = flushed(rounded<T>(view.origin + offset * step));
      if (view.frame.contains(place) && is_clear(place) && is_seen(place)) return place;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::detail
