#pragma once

#include <sightline/scene/scene.hpp>

#include <span>

namespace sightline::detail {

/// The engine's one way into a scene. Queries get its store, to read. The only write is an adapter's, and is checked
/// as any other edit is. `.ci/layers` keeps this name out of all but the engine and its tests.
struct SceneAccess {
  template <typename T>
  static const SceneStore<T>& store(const Scene<T>& scene) {
    return scene.store_;
  }

  /// Gives body `id` other parts, or adds a body and sets `id` if that is null.
  template <typename T>
  static Status mirror(Scene<T>& scene, BodyId& id, std::span<const Part<T>> parts, bool is_moving,
                       const Provenance& provenance) {
    const Status refusal = scene.validate(parts);
    if (refusal != Status::ok) return refusal;
    const BodyOptions options{.moving = is_moving};
    const auto sources = Scene<T>::sources_of(parts, options);
    id ? scene.store_.reshape(id.index, sources, is_moving, provenance)
       : void(id = scene.store_.add_marked(sources, options, provenance));
    return Status::ok;
  }
};

}  // namespace sightline::detail
