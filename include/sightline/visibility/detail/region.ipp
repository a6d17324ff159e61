#pragma once

// The definitions for `visibility/region.hpp`, which includes this.

namespace sightline {

template <typename T>
bool VisibleRegion<T>::contains(Vec2<T> point) const {
  using namespace detail;
  if (!is_whole_ || validate(point) != Status::ok) return false;
  point = flushed(point);
  if (low_walls_.empty() || point == flushed(hull_.origin())) return hull_.contains(point);
  const Sides open = PolygonAccess::slices(hull_).sides_reaching(point);
  return open != 0 && low_walls_.sides_left_open(point, open) != 0;
}

SIGHTLINE_DETAIL_COMPILED(class VisibleRegion<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibleRegion<double>);

}  // namespace sightline
