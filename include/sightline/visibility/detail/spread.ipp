#pragma once

// The definitions for `visibility/spread.hpp`, which includes this.

#include <sightline/visibility/detail/spread/spread_builder.hpp>

#include <algorithm>

namespace sightline {

template <typename T>
Status Spread<T>::build(const Scene<T>& scene, const View<T>& view) {
  return builder_->build(scene, view, legs_);
}

template <typename T>
std::optional<T> Spread<T>::distance_to(Vec2<T> point) const {
  using namespace detail;
  const Leg<T>* const leg = validate(point) == Status::ok ? legs_.last_leg_to(flushed(point)) : nullptr;
  if (leg == nullptr) return std::nullopt;
  return static_cast<T>(lesser(leg->distance_to(flushed(point)), finite_reach(legs_.stamp.bare_view().range)));
}

template <typename T>
Status Spread<T>::path_to(Vec2<T> point, std::vector<Vec2<T>>& points) const {
  using namespace detail;
  points.clear();
  const Status refusal = first_error(status(), validate(point));
  const Leg<T>* leg = refusal == Status::ok ? legs_.last_leg_to(flushed(point)) : nullptr;
  if (leg != nullptr) points.push_back(flushed(point));
  for (; leg != nullptr; leg = leg->parent == none ? nullptr : &legs_.items[leg->parent]) {
    if (leg->start == points.back() && leg->parent != none) continue;
    const bool goes_straight_on =
        points.size() > 1 && lies_on(Segment<T>{leg->start, points[points.size() - 2]}, points.back());
    goes_straight_on ? void(points.back() = leg->start) : points.push_back(leg->start);
  }
  std::reverse(points.begin(), points.end());
  return refusal;
}

template <typename T>
bool Spread<T>::is_current(const Scene<T>& scene, const View<T>& view) const {
  return !legs_.all().empty() && legs_.stamp.is_current(scene, view, [&] { return legs_.box; });
}

SIGHTLINE_DETAIL_COMPILED(class Spread<float>);
SIGHTLINE_DETAIL_COMPILED(class Spread<double>);

}  // namespace sightline
