#pragma once

#include <sightline/query/detail/first_contact.hpp>
#include <sightline/query/detail/hit_point.hpp>
#include <sightline/query/detail/stance.hpp>
#include <sightline/query/detail/wall_gap.hpp>

#include <optional>

namespace sightline::detail {

/// Finds places for a viewer to look from that have no wall between them and itself, terrain included. The filter is
/// level.
template <typename T>
class LastInSight {
 public:
  struct Place {
    Vec2<T> point;
    std::optional<Vec2<T>> side;
  };

  LastInSight(const SceneStore<T>& store, const Filter& filter, Vec2<T> viewer, const std::optional<Vec2<T>>& side)
      : store_(store),
        blocking_(store.blocking(filter, viewer, false)),
        start_(store.walls().locate(viewer)),
        side_(side),
        stance_(side ? Stance<T>::of(store, blocking_, start_, store.bounds(), *side) : std::nullopt) {}

  /// The flushed point itself, even if it is on a wall. Else a point just in front of the first wall, or the viewer.
  /// Its side keeps it to the ground that the viewer is on.
  Place toward(Vec2<T> point) const {
    const Vec2<T> viewer = blocking_.viewer;
    for (int tries = 0; tries < 3 && point != viewer; ++tries) {
      const ExactRay line = ExactRay::toward(viewer, point);
      const Sides at_start =
          (stance_ ? stance_->clear(line) : both_sides) & ~dark_sides(store_, blocking_, line, start_);
      if (at_start == 0) break;
      const Sides open = sides_left_open(store_.walls(), line, start_, at_start, blocking_);
      if (open == 0) {
        const Wall<T>& wall = Wall<T>::of(first_contact(store_.walls(), line, start_, 1, blocking_).wall);
        point = HitPointSearch<T>(store_, blocking_, line, start_, wall).find();
      } else if (const auto side = side_at(point, open)) {
        return {point, side};
      } else {
        const double steps = rounding_step<T>(4 * greater(largest_of(point), largest_of(viewer)));
        point = flushed(rounded<T>(between(point, viewer, lesser(steps / largest_of(line.direction()), 1.0))));
      }
    }
    return {viewer, side_};
  }

 private:
  /// The way back from a point that is reached on the `open` sides of the line to it. A wall along a side blocks
  /// nothing, so it leans away from one that the line has run along. Null on the inner side of a solid's outline, from
  /// where a viewer sees outward whatever its side.
  std::optional<Vec2<T>> side_at(Vec2<T> point, Sides open) const {
    const ExactRay back = ExactRay::toward(point, blocking_.viewer);
    Blocking<T> there = blocking_;
    there.viewer = point;
    const Sides dark = dark_sides(store_, there, back, store_.walls().locate(point));
    const bool has_left = (open & right_side) != 0 && (dark & left_side) == 0;
    const bool has_right = (open & left_side) != 0 && (dark & right_side) == 0;
    if (!has_left && !has_right) return std::nullopt;
    const Real2 way = safely_scaled(back.direction());
    return rounded<T>(way + left_of(way) * (0x1p-18 * (int{has_left} - int{has_right})));
  }

  const SceneStore<T>& store_;
  Blocking<T> blocking_;
  Location start_;
  std::optional<Vec2<T>> side_;
  std::optional<Stance<T>> stance_;
};

}  // namespace sightline::detail
