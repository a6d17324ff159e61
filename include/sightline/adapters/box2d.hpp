#pragma once

#include <box2d/box2d.h>

#ifndef b2_polygonRadius
#error "This <box2d/box2d.h> is not that of Box2D 2.4. For Box2D 3, include <sightline/adapters/box2d3.hpp>."
#endif

#include <sightline/adapters/box2d_options.hpp>
#include <sightline/adapters/detail/box2d_form.hpp>
#include <sightline/adapters/detail/mirrored_bodies.hpp>
#include <sightline/scene/scene.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace sightline {

/// Keeps a scene in step with a Box2D 2.4 world. Call `sync` once a frame, after stepping the world.
///
/// Each Box2D body becomes one compound body, with its fixtures' category bits as layers. Sensors are skipped.
/// The scene may hold other bodies too, and must outlive the mirror. It may be assigned an earlier copy of itself.
///
/// A body keeps its id while its type, filters and fixtures change. Box2D gives a destroyed body's address to the next,
/// and has no other name for it. So the newest body is taken for another if all its fixtures change between two calls
/// of `sync`, and for the same if it is replaced by one with a fixture of the same shape.
template <typename T>
class Box2dMirror {
 public:
  explicit Box2dMirror(Scene<T>& scene, const Box2dOptions<T>& options = {});

  /// Two mirrors would fight over the same bodies.
  Box2dMirror(const Box2dMirror&) = delete;
  Box2dMirror& operator=(const Box2dMirror&) = delete;
  Box2dMirror(Box2dMirror&&) noexcept = default;
  Box2dMirror& operator=(Box2dMirror&&) noexcept = default;
  ~Box2dMirror() = default;

  /// Mirrors whatever was created, destroyed, reshaped, moved, enabled or disabled. It needs no listeners.
  /// A body that the scene refuses is left out, the rest are mirrored, and the first refusal is returned.
  Status sync(const b2World& world);

  /// The null id if the body is not mirrored, as when it has only sensors.
  BodyId id_of(const b2Body* body) const;

  /// Null if the id is not that of a mirrored body. A body destroyed since the last `sync` is left dangling.
  b2Body* body_of(BodyId id) const;

 private:
  struct Mirrored {
    const b2Body* body = nullptr;
    typename detail::MirroredBodies<T>::Twin twin;
  };

  const Mirrored* entry_of(std::uint64_t serial) const;

  /// Leaves one entry for each body of the world. Box2D lists its bodies from the newest to the oldest, so those that
  /// were there before come last, and in their old order.
  void match_bodies(const b2World& world);

  void drop(Mirrored& entry);

  Status update(Mirrored& entry);

  detail::MirroredBodies<T> mirrored_;
  std::vector<Mirrored> entries_;  ///< From the oldest body to the newest, and so by rising serial.
  std::unordered_map<const b2Body*, std::uint64_t> serials_;
  std::vector<const b2Body*> unmatched_;
  detail::BodyForm<T> form_;
};

}  // namespace sightline

#include <sightline/adapters/detail/box2d.ipp>
