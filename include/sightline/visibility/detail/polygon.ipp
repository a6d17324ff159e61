#pragma once

// The definitions for `visibility/polygon.hpp`, which includes this.

#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <algorithm>

namespace sightline {

template <typename T>
T VisibilityPolygon<T>::area() const {
  if (empty()) return 0;
  double twice = 0;
  detail::Real2 before = offset(vertices().back());
  for (const Vec2<T>& vertex : vertices()) {
    twice += detail::cross(before, offset(vertex));
    before = offset(vertex);
  }
  return static_cast<T>(detail::greater(twice / 2, 0.0));
}

template <typename T>
Aabb<T> VisibilityPolygon<T>::bounding_box() const {
  using L = detail::Lanes<T>;
  const auto outline = vertices();
  const Vec2<T> last = empty() ? origin() : outline.back();
  L low = L::of(origin(), last);
  L high = low;
  for (std::size_t i = 0; i + 1 < outline.size(); i += 2) {
    low = lowest(low, L::load(&outline[i].x));
    high = highest(high, L::load(&outline[i].x));
  }
  std::array<T, 8> ends{};
  low.store(&ends[0]);
  high.store(&ends[4]);
  return detail::joined<T>({{ends[0], ends[1]}, {ends[4], ends[5]}}, Aabb<T>{{ends[2], ends[3]}, {ends[6], ends[7]}});
}

template <typename T>
bool VisibilityPolygon<T>::contains(Vec2<T> point) const {
  return detail::validate(point) == Status::ok && slices_.contains(detail::flushed(point));
}

template <typename T>
bool VisibilityPolygon<T>::is_current(const Scene<T>& scene, const View<T>& view) const {
  using namespace detail;
  const bool was_moved_from = slices_.count > 0 && !slices_.exists();
  return !was_moved_from && stamp_.is_current(scene, view, [&] {
    // Rays are aimed at hidden corners too.
    return rays().empty()
               ? padded(bounding_box(), stamp_.bulge(scene.bounds()) + static_cast<T>(finite_reach(view.penetration)))
               : everywhere<T>();
  });
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityPolygon<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityPolygon<double>);

}  // namespace sightline
