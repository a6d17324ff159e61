#pragma once

// The definitions for `visibility/vertex_rays.hpp`, which includes this.

#include <sightline/visibility/detail/sampling/vertex_caster.hpp>

namespace sightline {

template <typename T>
Status VertexRays<T>::aim(const Scene<T>& scene, const View<T>& view, T epsilon) {
  return caster_->aim(scene, view, epsilon);
}

template <typename T>
Status VertexRays<T>::aim(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view, T epsilon) {
  return caster_->aim(walls, bounds, view, epsilon);
}

template <typename T>
void VertexRays<T>::cast() {
  caster_->cast();
}

template <typename T>
void VertexRays<T>::sort() {
  caster_->sort();
}

template <typename T>
void VertexRays<T>::add_crossings() {
  caster_->add_crossings();
}

template <typename T>
Status VertexRays<T>::close(VisibilityPolygon<T>& polygon) {
  return caster_->close(polygon);
}

template <typename T>
std::size_t VertexRays<T>::ray_count() const {
  return caster_.get() == nullptr ? 0 : caster_.get()->ray_count();
}

template <typename T>
RaySample<T> VertexRays<T>::ray(std::size_t i) const {
  return i < ray_count() ? caster_.get()->ray(i) : RaySample<T>{};
}

SIGHTLINE_DETAIL_COMPILED(class VertexRays<float>);
SIGHTLINE_DETAIL_COMPILED(class VertexRays<double>);

}  // namespace sightline
