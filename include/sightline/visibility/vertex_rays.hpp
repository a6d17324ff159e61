#pragma once

#include <sightline/geometry/intersect.hpp>
#include <sightline/visibility/range_circle.hpp>
#include <sightline/visibility/sampler.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace sightline {

/// The angle between a corner's ray and the two beside it, in radians.
template <typename T>
inline constexpr T default_epsilon = static_cast<T>(1e-4);

/// The classic way to a visibility polygon, one step at a time. Its outline can only bend at a wall's end, so aim a
/// ray at each, and one just to either side to find out what lies behind:
///
///            .  .
///             . .              1. aim     2. cast     3. sort
///     ---------+.
///              ...             Then add the corners where walls cross, and close the polygon.
///               ...
///                 o viewer
///
/// `VisibilityBuilder::vertex_rays` runs all the steps. Between them, `ray(i)` shows the work so far. After `aim`, a
/// step first takes any that were left out. The rays point into the scene, so edit it, or the view's ignore list, or
/// copy this, only once you are done with them.
template <typename T>
class VertexRays {
 public:
  /// Step 1: aims at every unique wall end and corner of the bounds, and `epsilon` radians to each side.
  Status aim(const Scene<T>& scene, const View<T>& view, T epsilon = default_epsilon<T>) {
    return aim_at_corners(sampler_.start(scene, view, validate(epsilon)), epsilon);
  }

  /// The same for thin walls with no scene. The view's filter and penetration play no part.
  Status aim(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
             T epsilon = default_epsilon<T>) {
    return aim_at_corners(sampler_.start(walls, bounds, view, validate(epsilon)), epsilon);
  }

  /// Step 2: finds each ray's closest hit.
  void cast() {
    if (!advance_to(Step::cast)) return;
    for (Shot& shot : shots_) sampler_.cast(shot);
    // From a viewer on the bounds, rounding can tip a ray along them out of the world.
    std::erase_if(shots_, [](const Shot& shot) { return shot.is_dark; });
  }

  /// Step 3: sorts the rays by angle, from just past -pi to pi.
  void sort() {
    cast();
    if (advance_to(Step::sort)) std::sort(shots_.begin(), shots_.end(), by_angle);
  }

  /// Step 4: adds a ray wherever two neighbours hit walls that cross between them. No wall ends there, so the first
  /// three steps cut such a corner off. Only crossings that can be seen are ever looked at.
  void add_crossings() {
    sort();
    if (!advance_to(Step::add_crossings) || shots_.empty()) return;
    // `waiting_` holds the rays still to pass, the next one last. A new ray is checked against both its neighbours.
    waiting_.assign(shots_.rbegin(), shots_.rend());
    Shot before = shots_.back();
    before.key -= detail::last_key;
    shots_.clear();
    while (!waiting_.empty()) {
      if (const auto corner = crossing_between(before, waiting_.back())) {
        waiting_.push_back(*corner);
      } else {
        shots_.push_back(before = waiting_.back());
        waiting_.pop_back();
      }
    }
    // Rays added before the seam belong at the end.
    auto first = shots_.begin();
    for (; first != shots_.end() && first->key < 0; ++first) first->key += detail::last_key;
    std::rotate(shots_.begin(), first, shots_.end());
  }

  /// Step 5: joins the hits. Returns what `aim` did.
  Status close(VisibilityPolygon<T>& polygon) {
    add_crossings();
    return sampler_.close(shots_, 0, polygon);
  }

  std::size_t ray_count() const { return shots_.size(); }

  /// Before `cast`, only its direction means anything. Past `ray_count()` it is a default sample.
  RaySample<T> ray(std::size_t i) const { return i < shots_.size() ? sampler_.sample_of(shots_[i]) : RaySample<T>{}; }

 private:
  using Real2 = detail::Real2;
  using Shot = detail::Shot<T>;

  static constexpr auto by_angle = [](const Shot& a, const Shot& b) {
    if (a.key != b.key) return a.key < b.key;
    return a.is_at_corner != b.is_at_corner ? a.is_at_corner : detail::comes_before(a.tip, b.tip);
  };

  enum class Step : std::uint8_t { aim, cast, sort, add_crossings };

  /// False if the step has been taken already.
  bool advance_to(Step step) { return std::exchange(done_, detail::greater(done_, step)) < step; }

  static Status validate(const T& epsilon) {
    const Status status = detail::validate_between(epsilon, 0, 1, Status::invalid_epsilon);
    return detail::first_error(status, epsilon > 0 ? Status::ok : Status::invalid_epsilon);
  }

  Status aim_at_corners(Status status, T epsilon) {
    done_ = Step::aim;
    shots_.clear();
    if (!sampler_.is_ready()) return status;
    find_corners();
    nudge_ = detail::at_angle(static_cast<double>(epsilon));
    for (const Shot& corner : waiting_) aim_three(corner);
    for (const auto& side : sampler_.aperture().cuts()) keep_if_lit(Shot::along(side.heading.direction()));
    if (sampler_.outlook().is_ranged) aim_at_range();
    return status;
  }

  /// Leaves the unique wall ends in range in `waiting_`. Sorting them by angle puts repeats side by side.
  void find_corners() {
    waiting_.clear();
    const Real2 viewer = sampler_.viewer();
    const double range = sampler_.outlook().is_ranged ? sampler_.outlook().range : detail::finite_reach(unlimited<T>);
    sampler_.for_each_wall([&](const Segment<T>& wall) {
      for (const Real2 end : {Real2(wall.a), Real2(wall.b)}) {
        const bool is_known = end == viewer || (!waiting_.empty() && end == waiting_.back().tip);
        if (wall.a != wall.b && !is_known && detail::squared(end - viewer) <= range * range) {
          waiting_.push_back(Shot::at_corner(viewer, end));
        }
      }
    });
    std::sort(waiting_.begin(), waiting_.end(), by_angle);
    const auto is_repeat = [](const Shot& a, const Shot& b) { return a.tip == b.tip; };
    waiting_.erase(std::unique(waiting_.begin(), waiting_.end(), is_repeat), waiting_.end());
  }

  /// A range adds corners of its own: the ends of its chords, and the points where walls pass out of it.
  void aim_at_range() {
    range_.reset(sampler_.outlook());
    for (const detail::Mark& mark : range_.directions()) keep_if_lit(Shot::along(mark.point));
    sampler_.for_each_wall([&](const Segment<T>& wall) {
      if (wall.a == wall.b) return;
      const auto chord = range_.disc().chord_of(wall);
      const double a = detail::dot(Real2(wall.a) - sampler_.viewer(), chord.along);
      const double b = detail::dot(Real2(wall.b) - sampler_.viewer(), chord.along);
      for (const double place : {-chord.half_length, chord.half_length}) {
        if (place != 0 && (a - place) * (b - place) <= 0) aim_three(Shot::along(chord.at(place)));
      }
    });
  }

  void aim_three(const Shot& middle) {
    const Real2 direction = middle.heading(sampler_.viewer()).direction();
    keep_if_lit(Shot::along(detail::turned(direction, {nudge_.x, -nudge_.y})));
    keep_if_lit(middle);
    keep_if_lit(Shot::along(detail::turned(direction, nudge_)));
  }

  void keep_if_lit(const Shot& shot) {
    if (sampler_.aperture().is_lit(shot.key)) shots_.push_back(shot);
  }

  std::optional<Shot> crossing_between(const Shot& right, const Shot& left) const {
    if (right.wall == left.wall || right.wall == nullptr || left.wall == nullptr) return std::nullopt;
    const auto meeting = intersect(widened(*right.wall), widened(*left.wall));
    const Real2 direction = Real2(meeting.shared.a) - sampler_.viewer();
    if (meeting.kind != MeetingKind::point || direction == Real2()) return std::nullopt;
    Shot shot = Shot::along(direction);
    if (shot.key > left.key) shot.key -= detail::last_key;
    const bool is_between = right.key + detail::key_doubt < shot.key && shot.key + detail::key_doubt < left.key;
    if (!is_between || sampler_.is_gap(right, right.key, left)) return std::nullopt;
    sampler_.cast(shot);
    return shot;
  }

  static Segment<double> widened(const Segment<T>& wall) { return {Vec2<double>(wall.a), Vec2<double>(wall.b)}; }

  Step done_ = Step::aim;
  detail::Sampler<T> sampler_;
  detail::RangeCircle<T> range_;
  Real2 nudge_;  ///< The cosine and sine of epsilon.
  std::vector<Shot> shots_;
  std::vector<Shot> waiting_;
};

}  // namespace sightline
