#pragma once

// The definitions for `visibility/builder.hpp`, which includes this.

#include <sightline/scene/detail/access.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>

#include <algorithm>
#include <cstddef>

namespace sightline {

template <typename T>
Status VisibilityBuilder<T>::exact(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon) {
  return exact_.build(scene, view, polygon);
}

template <typename T>
Status VisibilityBuilder<T>::exact(const Scene<T>& scene, const View<T>& view, VisibleRegion<T>& region) {
  return region_builder_.build(exact_, scene, view, region);
}

template <typename T>
Status VisibilityBuilder<T>::vertex_rays(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
                                         T epsilon) {
  vertex_rays_.aim(scene, view, epsilon);
  return vertex_rays_.close(polygon);
}

template <typename T>
Status VisibilityBuilder<T>::vertex_rays(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
                                         VisibilityPolygon<T>& polygon, T epsilon) {
  vertex_rays_.aim(walls, bounds, view, epsilon);
  return vertex_rays_.close(polygon);
}

template <typename T>
Status VisibilityBuilder<T>::ray_fan(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
                                     int count) {
  return ray_fan_.build(scene, view, count, polygon);
}

template <typename T>
Status VisibilityBuilder<T>::seen_bodies(const Scene<T>& scene, const View<T>& view, std::vector<BodyId>& bodies,
                                         std::uint32_t also_layers) {
  using namespace detail;
  noticed_.clear();
  const Status status = exact_.build(scene, view, region_, Listed<T>{&noticed_});
  bodies.clear();  // Not sooner, since the view may ignore the bodies that are listed here.
  for (const Edge& edge : region_.edges()) {
    if (edge.kind == EdgeKind::wall && (bodies.empty() || bodies.back() != edge.body)) bodies.push_back(edge.body);
  }
  sort_and_drop_repeats(bodies);

  const SceneStore<T>& store = SceneAccess::store(scene);
  const Blocking<T> blocking = store.blocking(region_.view().filter, flushed(view.origin), false);
  outline_boxes_.build(region_);
  const auto on_edges = static_cast<std::ptrdiff_t>(bodies.size());
  for (const Wall<T>* wall : noticed_) {
    if (wall->a == wall->b || !(blocking(*wall) || blocking.finds(*wall, also_layers))) continue;
    const BodyId body = store.id_of(wall->body);
    const bool is_listed = std::binary_search(bodies.begin(), bodies.begin() + on_edges, body) ||
                           (!bodies.empty() && bodies.back() == body);

    if (!is_listed && outline_boxes_.may_reach(*wall) && PolygonAccess::slices(region_).share_of(*wall, dust) > dust)
      bodies.push_back(body);
  }
  sort_and_drop_repeats(bodies);
  return status;
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityBuilder<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityBuilder<double>);

}  // namespace sightline
