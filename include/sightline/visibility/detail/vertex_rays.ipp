#pragma once

// The definitions for `visibility/vertex_rays.hpp`, which includes this.

#include <algorithm>

namespace sightline {

template <typename T>
void VertexRays<T>::add_crossings() {
  sort();
  if (!advance_to(Step::add_crossings) || rays_.empty()) return;
  // `waiting_` holds the rays still to pass, the next one last. A new ray is checked against both its neighbours.
  waiting_.assign(rays_.rbegin(), rays_.rend());
  AimedRay before = rays_.back();
  before.key -= detail::last_key;
  rays_.clear();
  while (!waiting_.empty()) {
    if (const auto corner = crossing_between(before, waiting_.back())) {
      waiting_.push_back(*corner);
    } else {
      rays_.push_back(before = waiting_.back());
      waiting_.pop_back();
    }
  }
  // Rays added before the seam belong at the end.
  auto first = rays_.begin();
  for (; first != rays_.end() && first->key < 0; ++first) first->key += detail::last_key;
  std::rotate(rays_.begin(), first, rays_.end());
}

template <typename T>
Status VertexRays<T>::validate(const T& epsilon) {
  const Status status = detail::validate_between(epsilon, 0, 1, Status::invalid_epsilon);
  return detail::first_error(status, epsilon > 0 ? Status::ok : Status::invalid_epsilon);
}

template <typename T>
Status VertexRays<T>::aim_at_corners(Status status, T epsilon) {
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
  std::sort(waiting_.begin(), waiting_.end(), by_angle);
  const auto is_repeat = [](const AimedRay& a, const AimedRay& b) { return a.tip == b.tip; };
  waiting_.erase(std::unique(waiting_.begin(), waiting_.end(), is_repeat), waiting_.end());
}

template <typename T>
void VertexRays<T>::aim_at_range() {
  range_.reset(sampler_.checked());
  for (const detail::OutlinePoint& point : range_.directions()) keep_if_lit(AimedRay::along(point.point));
  sampler_.for_each_wall([&](const Segment<T>& wall) {
    if (wall.a == wall.b) return;
    const auto chord = range_.disc().chord_of(wall);
    const double a = detail::dot(Real2(wall.a) - sampler_.viewer(), chord.along);
    const double b = detail::dot(Real2(wall.b) - sampler_.viewer(), chord.along);
    for (const double place : {-chord.half_length, chord.half_length}) {
      if (place != 0 && (a - place) * (b - place) <= 0) aim_three(AimedRay::along(chord.at(place)));
    }
  });
}

template <typename T>
void VertexRays<T>::aim_three(const AimedRay& middle) {
  const Real2 direction = middle.exact_ray(sampler_.viewer()).direction();
  keep_if_lit(AimedRay::along(detail::turned(direction, {nudge_.x, -nudge_.y})));
  keep_if_lit(middle);
  keep_if_lit(AimedRay::along(detail::turned(direction, nudge_)));
}

template <typename T>
void VertexRays<T>::keep_if_lit(const AimedRay& aimed) {
  if (sampler_.aperture().is_lit(aimed.key)) rays_.push_back(aimed);
}

template <typename T>
auto VertexRays<T>::crossing_between(const AimedRay& right, const AimedRay& left) const -> std::optional<AimedRay> {
  if (right.wall == left.wall || right.wall == nullptr || left.wall == nullptr) return std::nullopt;
  const auto meeting = intersect(detail::widened(*right.wall), detail::widened(*left.wall));
  const Real2 direction = Real2(meeting.shared.a) - sampler_.viewer();
  if (meeting.kind != MeetingKind::point || direction == Real2()) return std::nullopt;
  AimedRay aimed = AimedRay::along(direction);
  if (aimed.key > left.key) aimed.key -= detail::last_key;
  const bool is_between =
      right.key + detail::key_error_bound < aimed.key && aimed.key + detail::key_error_bound < left.key;
  if (!is_between || sampler_.is_gap(right, right.key, left)) return std::nullopt;
  sampler_.cast(aimed);
  return aimed;
}

SIGHTLINE_DETAIL_COMPILED(class VertexRays<float>);
SIGHTLINE_DETAIL_COMPILED(class VertexRays<double>);

}  // namespace sightline
