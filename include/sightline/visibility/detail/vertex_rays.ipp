#pragma once

// The definitions for `visibility/vertex_rays.hpp`, which includes this.

#include <algorithm>

namespace sightline {

template <typename T>
void VertexRays<T>::add_crossings() {
  sort();
  if (!advance_to(Step::add_crossings) || rays_.empty()) return;
  crossings_.clear();
  // Behind terrain, two walls may take turns without crossing each other.
  sampler_.has_terrain() ? sampler_.aim_at_seen_crossings(crossings_) : find_crossings();
  if (crossings_.empty()) return;
  // Those before the seam belong at the end.
  for (AimedRay& aimed : crossings_) aimed.key += aimed.key < 0 ? detail::last_key : 0;
  rays_.insert(rays_.end(), crossings_.begin(), crossings_.end());
  sorter_.sort(rays_);
}

template <typename T>
void VertexRays<T>::find_crossings() {
  // `waiting_` holds the new rays still to pass, the next one last. Each is checked against both its neighbours.
  waiting_.clear();
  AimedRay wrapped = rays_.back();
  wrapped.key -= detail::last_key;
  for (std::size_t i = 0; i < rays_.size(); ++i) {
    const AimedRay& before = i == 0 ? wrapped : rays_[i - 1];
    if (before.wall == rays_[i].wall) continue;
    AimedRay right = before;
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
Status VertexRays<T>::validate(const T& epsilon) {
  const Status status = detail::validate_between(epsilon, 0, 1, Status::invalid_epsilon);
  return detail::first_error(status, epsilon > 0 ? Status::ok : Status::invalid_epsilon);
}

template <typename T>
SIGHTLINE_DETAIL_HOT Status VertexRays<T>::aim_at_corners(Status status, T epsilon) {
  done_ = Step::aim;
  rays_.clear();
  if (!sampler_.is_ready()) return status;
  find_corners();
  nudge_ = detail::at_angle(static_cast<double>(epsilon));
  for (const AimedRay& corner : waiting_) aim_three(corner);
  for (const auto& side : sampler_.aperture().cuts()) keep_if_lit(AimedRay::along(side.ray.direction()));
  if (sampler_.checked().is_ranged) aim_at_range();
  return status;
}

template <typename T>
void VertexRays<T>::find_corners() {
  waiting_.clear();
  const Real2 viewer = sampler_.viewer();
  const double range = sampler_.checked().is_ranged ? sampler_.checked().range : detail::finite_reach(unlimited<T>);
  sampler_.for_each_wall([&](const Segment<T>& wall) {
    for (const Real2 end : {Real2(wall.a), Real2(wall.b)}) {
      const bool is_known = end == viewer || (!waiting_.empty() && end == waiting_.back().tip);
      if (wall.a != wall.b && !is_known && detail::squared(end - viewer) <= range * range) {
        waiting_.push_back(AimedRay::at_corner(viewer, end));
      }
    }
  });
  sorter_.sort(waiting_);
  const auto is_repeat = [](const AimedRay& a, const AimedRay& b) { return a.tip == b.tip; };
  waiting_.erase(std::unique(waiting_.begin(), waiting_.end(), is_repeat), waiting_.end());
}

template <typename T>
SIGHTLINE_DETAIL_NOINLINE void VertexRays<T>::aim_at_range() {
  range_.reset(sampler_.checked());
  for (const detail::OutlinePoint& point : range_.directions()) keep_if_lit(AimedRay::along(point.point));
  sampler_.for_each_wall([&](const Segment<T>& wall) {
    if (wall.a == wall.b) return;
    const auto chord = range_.disc().chord_of(wall);
    const double a = detail::dot(Real2(wall.a) - sampler_.viewer(), chord.along);
    const double b = detail::dot(Real2(wall.b) - sampler_.viewer(), chord.along);
    for (const double place : {-chord.reach, chord.reach}) {
      if (place != 0 && (a - place) * (b - place) <= 0) aim_three(AimedRay::along(chord.at(place)));
    }
  });
}

template <typename T>
void VertexRays<T>::aim_three(const AimedRay& middle) {
  keep_if_lit(AimedRay::along_unit(detail::turned(middle.unit, {nudge_.x, -nudge_.y})));
  keep_if_lit(middle);
  keep_if_lit(AimedRay::along_unit(detail::turned(middle.unit, nudge_)));
}

template <typename T>
void VertexRays<T>::keep_if_lit(const AimedRay& aimed) {
  if (sampler_.aperture().is_lit(aimed.key)) rays_.push_back(aimed);
}

template <typename T>
auto VertexRays<T>::crossing_between(const AimedRay& right, const AimedRay& left) -> std::optional<AimedRay> {
  if (right.wall == left.wall || right.wall == nullptr || left.wall == nullptr) return std::nullopt;
  if (!detail::box_of(*right.wall).overlaps(detail::box_of(*left.wall))) return std::nullopt;
  const auto meeting = intersect(detail::widened(*right.wall), detail::widened(*left.wall));
  const Real2 direction = Real2(meeting.shared.a) - sampler_.viewer();
  if (meeting.kind != MeetingKind::point || direction == Real2()) return std::nullopt;
  AimedRay aimed = AimedRay::along(direction);
  if (aimed.key > left.key) aimed.key -= detail::last_key;
  const bool is_between =
      right.key + detail::key_error_bound < aimed.key && aimed.key + detail::key_error_bound < left.key;
  if (!is_between || sampler_.is_gap(right, right.key, left)) return std::nullopt;
  sampler_.cast({&aimed, 1});
  return aimed;
}

SIGHTLINE_DETAIL_COMPILED(class VertexRays<float>);
SIGHTLINE_DETAIL_COMPILED(class VertexRays<double>);

}  // namespace sightline
