#pragma once

#include <sightline/query/detail/first_contact.hpp>
#include <sightline/query/detail/hit_point.hpp>
#include <sightline/query/detail/stance.hpp>

#include <optional>

namespace sightline::detail {

/// Moves points back toward a viewer until no wall is in between, terrain included. The filter is level.
template <typename T>
class LastInSight {
 public:
  LastInSight(const SceneStore<T>& store, const Filter& filter, Vec2<T> viewer, const std::optional<Real2>& side)
      : store_(store),
        blocking_(store.blocking(filter, viewer, false)),
        start_(store.walls().locate(viewer)),
        stance_(side ? Stance<T>::of(store, blocking_, start_, store.bounds(), *side) : std::nullopt) {}

  /// The flushed point itself, even if it is on a wall. Else a point just in front of the first wall, or the viewer.
  Vec2<T> toward(Vec2<T> point) const {
    if (point == blocking_.viewer) return point;
    const Sides open = sides_open_at_start(point);
    if (open == 0) return blocking_.viewer;
    const ExactRay line = ExactRay::toward(blocking_.viewer, point);
    if (sides_left_open(store_.walls(), line, start_, open, blocking_) != 0) return point;
    const Wall<T>& wall = Wall<T>::of(first_contact(store_.walls(), line, start_, 1, blocking_).wall);
    point = HitPointSearch<T>(store_, blocking_, line, start_, wall).find();
    return point != blocking_.viewer && sides_open_at_start(point) != 0 ? point : blocking_.viewer;
  }

 private:
  Sides sides_open_at_start(Vec2<T> point) const {
    const ExactRay line = ExactRay::toward(blocking_.viewer, point);
    return (stance_ ? stance_->clear(line) : both_sides) & ~dark_sides(store_, blocking_, line, start_);
  }

  const SceneStore<T>& store_;
  Blocking<T> blocking_;
  Location start_;
  std::optional<Stance<T>> stance_;
};

}  // namespace sightline::detail
