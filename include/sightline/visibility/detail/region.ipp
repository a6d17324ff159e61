#pragma once

// The definitions for `visibility/region.hpp`, which includes this.

#include <sightline/query/detail/sunward.hpp>

#include <algorithm>

namespace sightline {

template <typename T>
bool VisibleRegion<T>::contains(Vec2<T> point) const {
  using namespace detail;
  if (!parts_.is_whole() || detail::validate(point) != Status::ok) return false;
  point = flushed(point);
  if (parts_.is_sunlit()) {
    const Aabb<T>& box = parts_.sunlight.box;
    return box.lower.x < box.upper.x && box.lower.y < box.upper.y && box.contains(point) &&
           parts_.casters.sides_left_open(point, both_sides) != 0;
  }
  if (point == flushed(parts_.hull.origin())) return parts_.sees_origin && parts_.hull.contains(point);
  const Sides open = PolygonAccess::slices(parts_.hull).sides_reaching(point);
  return open != 0 && parts_.casters.sides_left_open(point, open) != 0;
}

template <typename T>
std::span<const Vec2<T>> VisibleRegion<T>::ring(std::size_t i) const {
  if (i >= ring_count()) return {};
  const std::size_t first = i == 0 ? 0 : parts_.mesh.ring_ends[i - 1];
  return parts_.mesh.ring_points.items().subspan(first, parts_.mesh.ring_ends[i] - first);
}

template <typename T>
bool VisibleRegion<T>::is_current(const Scene<T>& scene, const Sun<T>& sun, const Aabb<T>& box) const {
  using namespace detail;
  if (!parts_.is_whole() || !parts_.is_sunlit() ||
      first_error(validate_sun(scene, sun), detail::validate(box, Status::invalid_bounds)) != Status::ok)
    return false;
  const SunStamp<T>& stamp = parts_.sunlight;
  const auto& [toward, slope, height, filter] = sun;
  const auto ignored = stamp.ignored.ids();
  if (flushed(box) != stamp.box || toward != stamp.sun.toward || slope != stamp.sun.slope ||
      height != stamp.sun.height || filter.mask != stamp.sun.filter.mask ||
      !std::equal(ignored.begin(), ignored.end(), filter.ignore.begin(), filter.ignore.end()))
    return false;
  const SlopingLine line = line_to(sun, box.lower);
  return !SceneAccess::store(scene).changes().may_have_changed(
      [&](const Heights& heights) { return swept_box(box, line, heights.top); }, filter_of(sun), stamp.revision);
}

SIGHTLINE_DETAIL_COMPILED(class VisibleRegion<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibleRegion<double>);

}  // namespace sightline
