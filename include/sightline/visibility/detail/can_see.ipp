#pragma once

// The definitions for `visibility/can_see.hpp`, which includes this.

#include <sightline/detail/tree/point_tree.hpp>
#include <sightline/query/detail/first_contact.hpp>
#include <sightline/query/detail/sight_line.hpp>
#include <sightline/query/detail/stance.hpp>
#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/detail/penetration_rule.hpp>

#include <optional>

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
                Sides side, double depth, bool is_past_terrain) {
  const auto first_with = [&](const Blocking<T>& blocks) {
    return first_contact(store.walls(), line, start, 1,
                         [&](const Wall<T>& wall) { return blocks(wall) && (line.shut_by(wall) & side) != 0; });
  };
  Contact<T> met = first_with(blocking);
  if (is_terrain(met) && !is_past_terrain) met = first_with(blocking.past(*met.wall));
  const double distance = length(line.direction());
  if (met.wall == nullptr || WayIn<T>::reach(unfused(met.t * distance), depth, distance) < distance) return false;
  const WayIn<T> way_in{store, blocking, Wall<T>::of(met.wall), line, side};
  return way_in.goes_in() && sides_left_open(store.walls(), line, start, side, way_in) != 0;
}

/// What `can_see` works out once for a view, however many points it is asked about.
template <typename T>
class Sighting {
 public:
  Sighting(const Scene<T>& scene, const View<T>& view)
      : store_(SceneAccess::store(scene)),
        checked_(scene.bounds(), view),
        blocking_(store_.blocking(view.filter, checked_.origin, false)) {}

  /// For a flushed point that is in range.
  bool sees(Vec2<T> point) {
    if (checked_.is_blind || !checked_.frame.contains(point)) return false;
    if (point == checked_.origin) return sees_own_place(store_, blocking_, store_.walls().locate(point));
    const ExactRay line = ExactRay::toward(checked_.origin, point);
    Sides open = sides_in_view(checked_, line);
    if (open == 0) return false;
    if (!start_) find_start();
    if (stance_) open &= ~stance_->dark(line);
    if (open == 0) return false;
    const Sides past_terrain = stance_ ? stance_->past_terrain(line) : 0;
    if (reaches(store_, blocking_, *start_, point, open, past_terrain)) return true;
    if (checked_.penetration == 0) return false;

    open &= ~dark_sides(store_, blocking_, line, *start_);
    const auto penetrates_on = [&](Sides side) {
      return (open & side) != 0 &&
             penetrates(store_, blocking_, line, *start_, side, checked_.penetration, (past_terrain & side) != 0);
    };
    return penetrates_on(left_side) || penetrates_on(right_side);
  }

 private:
  void find_start() {
    start_ = store_.walls().locate(checked_.origin);
    if (checked_.side) stance_ = Stance<T>::of(store_, blocking_, *start_, checked_.frame, *checked_.side);
  }

  const SceneStore<T>& store_;
  CheckedView<T> checked_;
  Blocking<T> blocking_;
  std::optional<Location> start_;
  std::optional<Stance<T>> stance_;
};

template <typename T>
bool is_in_range(const View<T>& view, Vec2<T> point) {
  return is_within(flushed(view.origin), point, finite_reach(view.range));
}

}  // namespace detail

template <typename T>
bool can_see(const Scene<T>& scene, const View<T>& view, Vec2<T> point) {
  using namespace detail;
  return first_error(sightline::validate(scene, view), detail::validate(point)) == Status::ok &&
         is_in_range(view, flushed(point)) && Sighting<T>(scene, view).sees(flushed(point));
}

template <typename T>
Status seen_by_any(const Scene<T>& scene, std::type_identity_t<std::span<const View<T>>> views,
                   std::type_identity_t<std::span<const Vec2<T>>> targets, std::vector<std::uint8_t>& flags) {
  using namespace detail;
  flags.clear();
  Status status = scene.status();
  for (const View<T>& view : views) status = first_error(status, sightline::validate(scene, view));
  for (const Vec2<T>& target : targets) status = first_error(status, detail::validate(target));
  if (status != Status::ok) return status;

  // The tree is built past the end of the flags, where the caller keeps its memory for the next call.
  flags.resize(targets.size() + PointTree<T>::bytes_for(targets.size()));
  const PointTree<T> tree(targets, std::span(flags).subspan(targets.size()));
  std::size_t unseen = targets.size();
  for (std::size_t i = 0; i < views.size() && unseen > 0; ++i) {
    const View<T>& view = views[i];
    std::optional<Sighting<T>> sighting;
    const double radius = view.clip ? CheckedView<T>(scene.bounds(), view).radius : finite_reach(view.range);
    tree.for_each_near(view.origin, radius, [&](Index target) {
      const Vec2<T> point = flushed(targets[target]);
      if (flags[target] != 0 || !is_in_range(view, point)) return;
      if (!sighting) sighting.emplace(scene, view);
      if (sighting->sees(point)) flags[target] = 1, --unseen;
    });
  }
  flags.resize(targets.size());
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(Status seen_by_any<float>(const Scene<float>&, std::span<const View<float>>,
                                                    std::span<const Vec2<float>>, std::vector<std::uint8_t>&));
SIGHTLINE_DETAIL_COMPILED(Status seen_by_any<double>(const Scene<double>&, std::span<const View<double>>,
                                                     std::span<const Vec2<double>>, std::vector<std::uint8_t>&));
SIGHTLINE_DETAIL_COMPILED(bool can_see<float>(const Scene<float>&, const View<float>&, Vec2<float>));
SIGHTLINE_DETAIL_COMPILED(bool can_see<double>(const Scene<double>&, const View<double>&, Vec2<double>));

}  // namespace sightline
