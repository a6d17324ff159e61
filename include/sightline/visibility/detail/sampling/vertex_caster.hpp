#pragma once

#include <sightline/geometry/intersect.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>
#include <sightline/visibility/detail/sampling/sampler.hpp>
#include <sightline/visibility/polygon.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// The engine of `VertexRays`, which describes the steps: aim, cast, sort, add crossings and close.
template <typename T>
class VertexCaster {
 public:
  Status aim(const Scene<T>& scene, const View<T>& view, T epsilon) {
    return aim_at_corners(sampler_.start(scene, view, validate(epsilon)), epsilon);
  }

  Status aim(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view, T epsilon) {
    return aim_at_corners(sampler_.start(walls, bounds, view, validate(epsilon)), epsilon);
  }

  void cast() {
    if (!advance_to(Step::cast)) return;
    sampler_.cast(rays_);
    // From a viewer on the bounds, rounding can tip a ray along them out of the world.
    std::erase_if(rays_, [](const Aimed& aimed) { return aimed.is_dark; });
  }

  void sort() {
    cast();
    if (advance_to(Step::sort)) sorter_.sort(rays_);
  }

  void add_crossings();

  Status close(VisibilityPolygon<T>& polygon) {
    add_crossings();
    return sampler_.close(rays_, 0, polygon);
  }

  std::size_t ray_count() const { return rays_.size(); }

  RaySample<T> ray(std::size_t i) const {
    Aimed aimed = rays_[i];
    aimed.is_dark = done_ == Step::aim;
    return sampler_.sample_of(aimed);
  }

 private:
  using Aimed = AimedRay<T>;

  enum class Step : std::uint8_t { aim, cast, sort, add_crossings };

  /// False if the step has been taken already.
  bool advance_to(Step step) { return std::exchange(done_, greater(done_, step)) < step; }

  static Status validate(const T& epsilon);

  Status aim_at_corners(Status status, T epsilon);

  /// Leaves the unique wall ends in range in `waiting_`. Sorting them by angle puts repeats side by side.
  void find_corners();

  /// A range adds corners of its own: the ends of its chords, and the points where walls pass out of it.
  void aim_at_range();

  void aim_three(const Aimed& middle);

  /// A ray that passes exactly where two terrain walls cross counts them once, so there it is hemmed in by two more.
  void aim_along(Real2 way) { sampler_.has_terrain() ? aim_three(Aimed::along(way)) : keep_if_lit(Aimed::along(way)); }

  void keep_if_lit(const Aimed& aimed);

  void find_crossings();
  std::optional<Aimed> crossing_between(const Aimed& right, const Aimed& left);

  Step done_ = Step::aim;
  Sampler<T> sampler_;
  RaySorter<T> sorter_;
  RangeCircle<T> range_;
  Real2 nudge_;  ///< The cosine and sine of epsilon.
  std::vector<Aimed> rays_;
  std::vector<Aimed> waiting_;
  std::vector<Aimed> crossings_;
};

template <typename T>
void VertexCaster<T>::add_crossings() {
  sort();
  if (!advance_to(Step::add_crossings) || rays_.empty()) return;
  crossings_.clear();
  // Behind terrain, two walls may take turns without crossing each other.
  sampler_.has_terrain() ? sampler_.aim_at_seen_crossings(crossings_) : find_crossings();
  if (crossings_.empty()) return;
  // Those before the seam belong at the end.
  for (Aimed& aimed : crossings_) aimed.key += aimed.key < 0 ? last_key : 0;
  rays_.insert(rays_.end(), crossings_.begin(), crossings_.end());
  sorter_.sort(rays_);
}

template <typename T>
void VertexCaster<T>::find_crossings() {
  // `waiting_` holds the new rays still to pass, the next one last. Each is checked against both its neighbours.
  waiting_.clear();
  Aimed wrapped = rays_.back();
  wrapped.key -= last_key;
  for (std::size_t i = 0; i < rays_.size(); ++i) {
    const Aimed& before = i == 0 ? wrapped : rays_[i - 1];
    if (before.wall == rays_[i].wall) continue;
    Aimed right = before;
    for (waiting_.push_back(rays_[i]); !waiting_.empty();) {
      if (const auto corner = crossing_between(right, waiting_.back())) {
        waiting_.push_back(*corner);
      } else {
        right = waiting_.back();
        waiting_.pop_back();
        if (!waiting_.empty()) crossings_.push_back(right);
      }
    }
  }
}

template <typename T>
Status VertexCaster<T>::validate(const T& epsilon) {
  const Status status = validate_between(epsilon, 0, 1, Status::invalid_epsilon);
  return first_error(status, epsilon > 0 ? Status::ok : Status::invalid_epsilon);
}

template <typename T>
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Status VertexCaster<T>::aim_at_corners(Status status, T epsilon) {
  done_ = Step::aim;
  rays_.clear();
  if (!sampler_.is_ready()) return status;
  find_corners();
  nudge_ = at_angle(static_cast<double>(epsilon));
  for (const Aimed& corner : waiting_) aim_three(corner);
  for (const auto& side : sampler_.aperture().cuts()) aim_along(side.ray.direction());
  if (sampler_.checked().is_ranged) aim_at_range();
  return status;
}

template <typename T>
void VertexCaster<T>::find_corners() {
  waiting_.clear();
  const Real2 viewer = sampler_.viewer();
  const double range = sampler_.checked().is_ranged ? sampler_.checked().range : finite_reach(unlimited<T>);
  sampler_.for_each_wall([&](const Segment<T>& wall) {
    for (const Real2 end : {Real2(wall.a), Real2(wall.b)}) {
      const bool is_known = end == viewer || (!waiting_.empty() && end == waiting_.back().tip);
      if (wall.a != wall.b && !is_known && squared(end - viewer) <= range * range) {
        waiting_.push_back(Aimed::at_corner(viewer, end));
      }
    }
  });
  sorter_.sort(waiting_);
  const auto is_repeat = [](const Aimed& a, const Aimed& b) { return a.tip == b.tip; };
  waiting_.erase(std::unique(waiting_.begin(), waiting_.end(), is_repeat), waiting_.end());
}

template <typename T>
SIGHTLINE_DETAIL_NOINLINE void VertexCaster<T>::aim_at_range() {
  range_.reset(sampler_.checked());
  for (const OutlinePoint& point : range_.directions()) aim_along(point.point);
  sampler_.for_each_wall([&](const Segment<T>& wall) {
    if (wall.a == wall.b) return;
    const auto chord = range_.disc().chord_of(wall);
    const double a = dot(Real2(wall.a) - sampler_.viewer(), chord.along);
    const double b = dot(Real2(wall.b) - sampler_.viewer(), chord.along);
    for (const double place : {-chord.reach, chord.reach}) {
      if (place != 0 && (a - place) * (b - place) <= 0) aim_three(Aimed::along(chord.at(place)));
    }
  });
}

template <typename T>
void VertexCaster<T>::aim_three(const Aimed& middle) {
  keep_if_lit(Aimed::along_unit(turned(middle.unit, {nudge_.x, -nudge_.y})));
  keep_if_lit(middle);
  keep_if_lit(Aimed::along_unit(turned(middle.unit, nudge_)));
}

template <typename T>
void VertexCaster<T>::keep_if_lit(const Aimed& aimed) {
  if (sampler_.aperture().is_lit(aimed.key)) rays_.push_back(aimed);
}

template <typename T>
auto VertexCaster<T>::crossing_between(const Aimed& right, const Aimed& left) -> std::optional<Aimed> {
  if (right.wall == left.wall || right.wall == nullptr || left.wall == nullptr) return std::nullopt;
  if (!box_of(*right.wall).overlaps(box_of(*left.wall))) return std::nullopt;
  const auto meeting = intersect(widened(*right.wall), widened(*left.wall));
  const Real2 direction = Real2(meeting.shared.a) - sampler_.viewer();
  if (meeting.kind != MeetingKind::point || direction == Real2()) return std::nullopt;
  Aimed aimed = Aimed::along(direction);
  if (aimed.key > left.key) aimed.key -= last_key;
  const bool is_between = right.key + key_error_bound < aimed.key && aimed.key + key_error_bound < left.key;
  if (!is_between || sampler_.is_gap(right, right.key, left)) return std::nullopt;
  sampler_.cast({&aimed, 1});
  return aimed;
}

}  // namespace sightline::detail
