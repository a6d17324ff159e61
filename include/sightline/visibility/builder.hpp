#pragma once

#include <sightline/visibility/exact.hpp>
#include <sightline/visibility/ray_fan.hpp>
#include <sightline/visibility/seen_fraction.hpp>
#include <sightline/visibility/vertex_rays.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// Builds visibility polygons. It owns the scratch memory, so keep one for each thread and reuse it.
/// Every method honours the whole view. If it is refused, the polygon is left empty.
template <typename T>
class VisibilityBuilder {
 public:
  /// The visible region, with every decision exact. This is the fastest method, and the one to use.
  Status exact(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon) {
    return exact_.build(scene, view, polygon);
  }

  /// Three rays for each corner, `epsilon` radians apart. See `VertexRays`.
  Status vertex_rays(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon,
                     T epsilon = default_epsilon<T>) {
    vertex_rays_.aim(scene, view, epsilon);
    return vertex_rays_.close(polygon);
  }

  /// The same for thin walls with no scene.
  Status vertex_rays(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
                     VisibilityPolygon<T>& polygon, T epsilon = default_epsilon<T>) {
    vertex_rays_.aim(walls, bounds, view, epsilon);
    return vertex_rays_.close(polygon);
  }

  /// `count` evenly spread rays, which `polygon.rays()` then lists: counter-clockwise from the facing, or in a cone
  /// from its right side to its left.
  Status ray_fan(const Scene<T>& scene, const View<T>& view, VisibilityPolygon<T>& polygon, int count = 360) {
    return ray_fan_.build(scene, view, count, polygon);
  }

  /// Lists, by rising index, the bodies of which a view sees some length of wall. Bodies that do not block it, such
  /// as sensors and glass, are listed if they are on one of `also_layers`. Ignored bodies never are.
  /// A wall counts if it makes an edge of the exact polygon, or if its `seen_fraction` is above zero.
  Status seen_bodies(const Scene<T>& scene, const View<T>& view, std::vector<BodyId>& bodies,
                     std::uint32_t also_layers = 0) {
    using namespace detail;
    noticed_.clear();
    const Status status = exact_.build(scene, view, region_, [&](const Wall<T>& wall) { noticed_.push_back(&wall); });
    bodies.clear();  // Not sooner, since the view may ignore the bodies that are listed here.
    for (const Edge& edge : region_.edges()) {
      if (edge.kind == EdgeKind::wall && (bodies.empty() || bodies.back() != edge.body)) bodies.push_back(edge.body);
    }
    sort_and_drop_repeats(bodies);

    const World<T>& world = world_of(scene);
    const Blocking<T> blocking = world.blocking(region_.view().filter, flushed(view.origin), false);
    const auto on_edges = static_cast<std::ptrdiff_t>(bodies.size());
    for (const Wall<T>* wall : noticed_) {
      if ((wall->flags & (Wall<T>::off | Wall<T>::border)) != 0 || wall->a == wall->b) continue;
      const BodyId body = world.id_of(wall->body);
      const bool is_listed = std::binary_search(bodies.begin(), bodies.begin() + on_edges, body) ||
                             (!bodies.empty() && bodies.back() == body);
      const bool is_wanted = blocking(*wall) || ((wall->layers & also_layers) != 0 && !blocking.ignores(body.index));
      if (!is_listed && is_wanted && slices_of(region_).share_of(*wall, dust) > dust) bodies.push_back(body);
    }
    sort_and_drop_repeats(bodies);
    return status;
  }

 private:
  detail::ExactBuilder<T> exact_;
  VertexRays<T> vertex_rays_;
  detail::RayFan<T> ray_fan_;
  VisibilityPolygon<T> region_;
  std::vector<const detail::Wall<T>*> noticed_;
};

}  // namespace sightline
