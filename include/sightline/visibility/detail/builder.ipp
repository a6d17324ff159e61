#pragma once

// The definitions for `visibility/builder.hpp`, which includes this.

#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/region/region_builder.hpp>
#include <sightline/visibility/detail/sampling/ray_fan.hpp>
#include <sightline/visibility/detail/seen_bodies.hpp>

namespace sightline {

template <typename T>
Status VisibilityBuilder<T>::exact(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon) {
  return exact_->build(scene, view, polygon);
}

template <typename T>
Status VisibilityBuilder<T>::exact(const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region) {
  return region_->build(*exact_, scene, view, region);
}

template <typename T>
Status VisibilityBuilder<T>::exact(const Scene<T>& scene, const Sun<T>& sun, const Aabb<T>& box,
                                   VisibleRegion<T>& region) {
  return region_->build(scene, sun, box, region);
}

template <typename T>
Status VisibilityBuilder<T>::vertex_rays(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
                                         T epsilon) {
  vertex_rays_->aim(scene, view, epsilon);
  return vertex_rays_->close(polygon);
}

template <typename T>
Status VisibilityBuilder<T>::vertex_rays(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
                                         VisibilityPolygon<T>& polygon, T epsilon) {
  using namespace detail;
  if (walls.size() > limits::walls)
    return refuse(polygon, first_error(validate_bounds(bounds), validate_view(bounds, view), Status::too_many_walls),
                  view);
  vertex_rays_->aim(walls, bounds, view, epsilon);
  return vertex_rays_->close(polygon);
}

template <typename T>
Status VisibilityBuilder<T>::ray_fan(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
                                     int count) {
  using namespace detail;
  if (count < 1 || count > limits::rays)
    return refuse(polygon, first_error(validate_level(scene, view), Status::invalid_ray_count), view);
  return ray_fan_->build(scene, view, count, polygon);
}

template <typename T>
Status VisibilityBuilder<T>::seen_bodies(const Scene<T>& scene, const View<T>& view, std::vector<BodyId>& bodies,
                                         std::uint32_t also_layers) {
  if (detail::validate(view.filter) == Status::ok && detail::slopes(view.filter))
    return seen_bodies_->list_sloping(*exact_, *region_, scene, view, bodies, also_layers);
  return seen_bodies_->list(*exact_, scene, view, bodies, also_layers);
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityBuilder<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityBuilder<double>);

}  // namespace sightline
