#pragma once

#include <box2d/box2d.h>

#ifndef B2_DEFAULT_CATEGORY_BITS
#error "This <box2d/box2d.h> is not that of Box2D 3.1 or later. For Box2D 2.4, include <sightline/adapters/box2d.hpp>."
#endif

#include <sightline/adapters/box2d_options.hpp>
#include <sightline/adapters/detail/box2d3_form.hpp>
#include <sightline/adapters/detail/box2d3_search.hpp>
#include <sightline/adapters/detail/mirrored_bodies.hpp>
#include <sightline/scene/scene.hpp>

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace sightline {

/// Puts categories i and 32 + i on layer i, since a scene has half as many layers as Box2D 3 has categories.
constexpr std::uint32_t folded_categories(std::uint64_t categories) {
  return static_cast<std::uint32_t>(categories | categories >> 32);
}

/// Keeps a scene in step with a world of Box2D 3.1 or later. Call `sync` or `sync_moves` after stepping the world.
///
/// Each Box2D body becomes one compound body, which keeps its id while its type, filters and shapes change. Sensors
/// are skipped. The scene may hold other bodies too, and must outlive the mirror. It may be assigned an earlier copy
/// of itself. A mirror follows one world: given another, it removes the bodies of the first.
template <typename T>
class Box2d3Mirror {
 public:
  /// Gives a shape's layers from its category bits.
  using LayersOf = std::uint32_t (*)(std::uint64_t categories);

  /// A null `layers_of` is the default one.
  explicit Box2d3Mirror(Scene<T>& scene, const Box2dOptions<T>& options = {}, LayersOf layers_of = folded_categories);

  /// Two mirrors would fight over the same bodies.
  Box2d3Mirror(const Box2d3Mirror&) = delete;
  Box2d3Mirror& operator=(const Box2d3Mirror&) = delete;
  Box2d3Mirror(Box2d3Mirror&&) noexcept = default;
  Box2d3Mirror& operator=(Box2d3Mirror&&) noexcept = default;
  ~Box2d3Mirror() = default;

  /// Mirrors whatever was created, destroyed, reshaped, moved, enabled or disabled. It reads every shape.
  /// A body that the scene refuses is left out, the rest are mirrored, and the first refusal is returned.
  /// A null or destroyed world gets `Status::invalid_body`.
  Status sync(b2WorldId world);

  /// Mirrors only the bodies in the last step's move events, so a body at rest costs nothing. Call it after every step.
  /// Box2D has no events for what you change yourself: follow that with `sync_body` or `sync`.
  /// For a new world, or a scene that was replaced, it does all that `sync` does.
  Status sync_moves(b2WorldId world);

  /// Mirrors one body that you have created, destroyed or changed.
  Status sync_body(b2BodyId body);

  /// The null id if the body is not mirrored, as when it has only sensors.
  BodyId id_of(b2BodyId body) const;

  /// The null id if the id is not that of a mirrored body.
  b2BodyId body_of(BodyId id) const;

 private:
  struct Mirrored {
    b2BodyId body{};
    typename detail::MirroredBodies<T>::Twin twin;
  };

  bool is_world(b2WorldId world) const {
    return world.index1 == world_.index1 && world.generation == world_.generation;
  }
  /// Whether the last `sync` was of this world, and of the scene that is there now.
  bool follows(b2WorldId world) const { return is_world(world) && !mirrored_.is_scene_replaced(); }

  /// Adds one if there is none.
  Mirrored& entry_of(b2BodyId body);
  void drop(b2BodyId body);

  /// Reads a body's shapes, and then places it.
  Status update(Mirrored& entry);
  Status place(Mirrored& entry);

  detail::MirroredBodies<T> mirrored_;
  LayersOf layers_of_;
  b2WorldId world_{};
  std::map<std::uint64_t, Mirrored> entries_;  ///< By serial, so that the scene's ids do not depend on a hash.
  std::unordered_map<std::uint64_t, Mirrored*> by_body_;
  detail::BodySearch search_;
  std::vector<b2ShapeId> shapes_;
  detail::BodyForm<T> form_;
};

}  // namespace sightline

#include <sightline/adapters/detail/box2d3.ipp>
