#pragma once

#include <sightline/adapters/box2d_form.hpp>
#include <sightline/adapters/mirrored_bodies.hpp>
#include <sightline/scene/scene.hpp>

#include <box2d/box2d.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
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
  /// Circles become polygons within `circle_tolerance` radii of them.
  explicit Box2dMirror(Scene<T>& scene, T circle_tolerance = default_circle_tolerance<T>)
      : mirrored_(scene), circle_tolerance_(circle_tolerance) {}

  /// Two mirrors would fight over the same bodies.
  Box2dMirror(const Box2dMirror&) = delete;
  Box2dMirror& operator=(const Box2dMirror&) = delete;
  Box2dMirror(Box2dMirror&&) noexcept = default;
  Box2dMirror& operator=(Box2dMirror&&) noexcept = default;
  ~Box2dMirror() = default;

  /// Mirrors whatever was created, destroyed, reshaped, moved, enabled or disabled. It needs no listeners.
  /// A body that the scene refuses is left out, the rest are mirrored, and the first refusal is returned.
  Status sync(const b2World& world) {
    Status status = detail::first_error(mirrored_.scene().status(), detail::validate_tolerance(circle_tolerance_));
    if (status != Status::ok) return status;
    match_bodies(world);
    mirrored_.begin_frame([&](BodyId id) { return body_of(id) != nullptr; });
    for (Entry& entry : entries_) status = detail::first_error(status, update(entry));
    mirrored_.end_frame();
    return status;
  }

  /// The null id if the body is not mirrored, as when it has only sensors.
  BodyId id_of(const b2Body* body) const {
    const auto found = serials_.find(body);
    const Entry* const entry = found == serials_.end() ? nullptr : entry_of(found->second);
    return entry != nullptr && mirrored_.is_in_scene(entry->twin) ? entry->twin.id : BodyId{};
  }

  /// Null if the id is not that of a mirrored body. A body destroyed since the last `sync` is left dangling.
  b2Body* body_of(BodyId id) const {
    const Entry* const entry = entry_of(mirrored_.serial_of(id));
    // Box2D 2.4.1 gives a body's user data only through a pointer that is not const.
    return entry != nullptr && entry->twin.id == id ? const_cast<b2Body*>(entry->body) : nullptr;
  }

 private:
  struct Entry {
    const b2Body* body = nullptr;
    typename detail::MirroredBodies<T>::Twin twin;
    detail::Box2dForm form{};
  };

  const Entry* entry_of(std::uint64_t serial) const {
    const auto is_older = [&](const Entry& entry) { return entry.twin.serial < serial; };
    const auto found = std::partition_point(entries_.begin(), entries_.end(), is_older);
    return found != entries_.end() && found->twin.serial == serial ? &*found : nullptr;
  }

  /// Leaves one entry for each body of the world. Box2D lists its bodies from the newest to the oldest, so those that
  /// were there before come last, and in their old order.
  void match_bodies(const b2World& world) {
    unmatched_.clear();
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) unmatched_.push_back(body);
    for (Entry& entry : entries_) {
      !unmatched_.empty() && unmatched_.back() == entry.body ? unmatched_.pop_back() : drop(entry);
    }
    // A body that is older than one which stayed has stayed too. The newest have only their shapes to go by.
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
      if (entry->body == nullptr) continue;
      form_.describe(*entry->body);
      if (form_.may_follow(entry->form)) break;
      unmatched_.push_back(entry->body);
      drop(*entry);
    }
    std::erase_if(entries_, [](const Entry& entry) { return entry.body == nullptr; });
    for (auto body = unmatched_.rbegin(); body != unmatched_.rend(); ++body) {
      const auto twin = mirrored_.new_twin();
      serials_[*body] = twin.serial;
      entries_.push_back({*body, twin});
    }
  }

  void drop(Entry& entry) {
    mirrored_.remove(entry.twin);
    serials_.erase(std::exchange(entry.body, nullptr));
  }

  Status update(Entry& entry) {
    const b2Body& body = *entry.body;
    form_.describe(body);
    if (form_ != entry.form) {
      mirrored_.note_new_shape(entry.twin);
      entry.form = detail::Box2dForm(form_);
    }
    if (!form_.blocks_anything()) {
      mirrored_.remove(entry.twin);
      return Status::ok;
    }
    // A sleeping body has not moved unless it was teleported, which does not wake it.
    const b2Transform& pose = body.GetTransform();
    return mirrored_.update(
        entry.twin, [&] { return parts_of(body); }, {point(pose.p), point({pose.q.c, pose.q.s})},
        body.GetType() == b2_staticBody, body.IsEnabled());
  }

  std::vector<Part<T>> parts_of(const b2Body& body) const {
    std::vector<Part<T>> parts;
    detail::for_each_fixture(body, [&](const b2Fixture& fixture, std::span<const b2Vec2> points, bool is_one_sided) {
      if (!detail::blocks_sight(fixture)) return;
      const b2Shape::Type type = fixture.GetType();
      Part<T>& part = parts.emplace_back(
          Part<T>{.shape = type == b2Shape::e_edge || type == b2Shape::e_chain ? Shape::polyline : Shape::polygon,
                  .one_way = is_one_sided,
                  .layers = fixture.GetFilterData().categoryBits});
      for (const b2Vec2& vertex : points) part.points.push_back(point(vertex));
      if (type == b2Shape::e_circle) {
        part.points =
            circle_points<T>({part.points[0], static_cast<T>(fixture.GetShape()->m_radius)}, circle_tolerance_);
      }
    });
    return parts;
  }

  static Vec2<T> point(b2Vec2 v) { return {static_cast<T>(v.x), static_cast<T>(v.y)}; }

  detail::MirroredBodies<T> mirrored_;
  T circle_tolerance_;
  std::vector<Entry> entries_;  ///< From the oldest body to the newest, and so by rising serial.
  std::unordered_map<const b2Body*, std::uint64_t> serials_;
  std::vector<const b2Body*> unmatched_;
  detail::Box2dForm form_;
};

}  // namespace sightline
