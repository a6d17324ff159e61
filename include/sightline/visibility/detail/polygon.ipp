#pragma once

// The definitions for `visibility/polygon.hpp`, which includes this.

#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <algorithm>

namespace sightline {

template <typename T>
View<T> VisibilityPolygon<T>::view() const {
  View<T> built_for = view_;
  built_for.filter.ignore = ignored_.ids();
  return built_for;
}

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
  Aabb<T> box{origin(), origin()};
  for (const Vec2<T>& vertex : vertices()) box = detail::joined(box, vertex);
  return box;
}

template <typename T>
bool VisibilityPolygon<T>::contains(Vec2<T> point) const {
  return detail::validate(point) == Status::ok && slices_.contains(detail::flushed(point));
}

template <typename T>
bool VisibilityPolygon<T>::is_current(const Scene<T>& scene, const View<T>& view) const {
  using namespace detail;
  if (status_ != Status::ok || sightline::validate(scene, view) != Status::ok || !is_same_view(view, this->view()))
    return false;
  const bool was_moved_from = slices_.count > 0 && !slices_.exists();
  if (was_moved_from) return false;
  const ChangeMap<T>& changes = SceneAccess::store(scene).changes();
  if (changes.now().scene == revision_.scene && changes.now().edits == revision_.edits) return true;

  // Only a wall that touches the region can alter it. But arcs bulge past their chords, and rays are aimed at
  // hidden corners too.
  const CheckedView<T> checked(scene.bounds(), view);
  const Aabb<T> box = bounding_box();
  const double bulge = checked.is_ranged ? unfused(checked.range * checked.tolerance) : 0;
  const double margin = (rays().empty()      ? bulge + checked.penetration
                         : checked.is_ranged ? checked.range
                                             : finite_reach(unlimited<T>)) +
                        unfused(0x1p-20 * magnitude(box));
  return !changes.may_have_changed(padded(box, static_cast<T>(margin)), revision_);
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityPolygon<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityPolygon<double>);

}  // namespace sightline
