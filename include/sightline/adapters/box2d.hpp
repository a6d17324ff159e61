#pragma once

#include <sightline/scene/scene.hpp>

#include <box2d/box2d.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sightline {

/// Keeps a scene in step with a Box2D 2.4 world. Call `sync` once a frame, after stepping the world.
///
/// Each Box2D body becomes one compound body, with its fixtures' category bits as layers. Sensors are skipped.
/// The scene may hold other bodies too, and must outlive the mirror.
template <typename T>
class Box2dMirror {
 public:
  /// Circles become polygons within `circle_tolerance` radii of them.
  explicit Box2dMirror(Scene<T>& scene, T circle_tolerance = default_circle_tolerance<T>)
      : scene_(&scene), circle_tolerance_(circle_tolerance) {}

  /// Two mirrors would fight over the same bodies.
  Box2dMirror(const Box2dMirror&) = delete;
  Box2dMirror& operator=(const Box2dMirror&) = delete;
  Box2dMirror(Box2dMirror&&) noexcept = default;
  Box2dMirror& operator=(Box2dMirror&&) noexcept = default;
  ~Box2dMirror() = default;

  /// Mirrors whatever was created, destroyed, reshaped, moved, enabled or disabled. It needs no listeners.
  /// A body that the scene refuses is left out, the rest are mirrored, and the first refusal is returned.
  Status sync(const b2World& world) {
    Status status = detail::first_error(scene_->status(), detail::validate_tolerance(circle_tolerance_));
    if (status != Status::ok) return status;
    ++frame_;
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
      status = detail::first_error(status, update(*body, twins_[body]));
    }
    if (twins_.size() != static_cast<std::size_t>(world.GetBodyCount())) remove_destroyed();

    // Static bodies take the fast path once optimized. A rebuild for each one that changes would cost more than it
    // saves.
    if (static_changes_ > (has_optimized_ ? scene_->wall_count() / 8 : 0)) {
      scene_->optimize();
      has_optimized_ = true;
      static_changes_ = 0;
    }
    return status;
  }

  /// The null id if the body is not mirrored, as when it has only sensors.
  BodyId id_of(const b2Body* body) const {
    const auto twin = twins_.find(body);
    return twin == twins_.end() ? BodyId{} : twin->second.id;
  }

  /// Null if the id is not that of a mirrored body. A body destroyed since the last `sync` is left dangling.
  const b2Body* body_of(BodyId id) const {
    const b2Body* const body = id.index < bodies_.size() ? bodies_[id.index] : nullptr;
    return id && id_of(body) == id ? body : nullptr;
  }

 private:
  struct Twin {
    BodyId id;
    std::vector<float> form;  ///< See `describe`.
    std::size_t point_count = 0;
    Transform<T> transform;
    std::uint64_t frame = 0;  ///< The last in which the body was in the world.
    std::uint64_t moved_frame = 0;
  };

  Status update(const b2Body& body, Twin& twin) {
    twin.frame = frame_;
    const bool is_static = body.GetType() == b2_staticBody;
    describe(body);
    const bool is_new = form_ != twin.form || (twin.id && !scene_->contains(twin.id));
    if (is_new) {
      const Status status = rebuild(body, twin);
      if (status != Status::ok) return discard(twin, status);
    }
    if (!twin.id) return Status::ok;

    // A sleeping body has not moved unless it was teleported, which does not wake it.
    const b2Transform& pose = body.GetTransform();
    const Transform<T> transform{point(pose.p), point({pose.q.c, pose.q.s})};
    if (transform != twin.transform) {
      const Status status = scene_->set_transform(twin.id, transform);
      if (status != Status::ok) return discard(twin, status);
      twin.transform = transform;
      twin.moved_frame = is_new ? 0 : frame_;
    }
    // A static body that is moved every frame is better left loose, so a move counts once the body is at rest.
    if (is_static && (is_new || twin.moved_frame + 1 == frame_)) static_changes_ += twin.point_count;
    return scene_->set_enabled(twin.id, body.IsEnabled());
  }

  /// Lists all that shapes a body's walls. Box2D reuses addresses at once, so only content can tell a new body or
  /// fixture from the one it replaced.
  void describe(const b2Body& body) {
    form_.assign(1, body.GetType() == b2_staticBody ? 1.0F : 0.0F);
    for_each_solid_fixture(body, [&](const b2Fixture& fixture, std::span<const b2Vec2> points, bool is_one_sided) {
      const auto kind = static_cast<int>(fixture.GetType()) * 2 + int{is_one_sided};
      for (const int number : {kind, int{fixture.GetFilterData().categoryBits}, static_cast<int>(points.size())}) {
        form_.push_back(static_cast<float>(number));
      }
      form_.push_back(fixture.GetShape()->m_radius);
      for (const b2Vec2& vertex : points) {
        form_.push_back(vertex.x);
        form_.push_back(vertex.y);
      }
    });
  }

  Status rebuild(const b2Body& body, Twin& twin) {
    discard(twin, Status::ok);
    twin.form = form_;
    twin.point_count = 0;
    std::vector<Part<T>> parts;
    for_each_solid_fixture(body, [&](const b2Fixture& fixture, std::span<const b2Vec2> points, bool is_one_sided) {
      const b2Shape::Type type = fixture.GetType();
      Part<T> part{.shape = type == b2Shape::e_edge || type == b2Shape::e_chain ? Shape::polyline : Shape::polygon,
                   .one_way = is_one_sided,
                   .layers = fixture.GetFilterData().categoryBits};
      for (const b2Vec2& vertex : points) part.points.push_back(point(vertex));
      if (type == b2Shape::e_circle) {
        part.points =
            circle_points<T>({part.points[0], static_cast<T>(fixture.GetShape()->m_radius)}, circle_tolerance_);
      }
      twin.point_count += part.points.size();
      if (!part.points.empty()) parts.push_back(std::move(part));
    });
    if (parts.empty()) return Status::ok;

    const Result<BodyId> added = scene_->add_compound(parts, {.moving = body.GetType() != b2_staticBody});
    twin.id = *added;
    if (bodies_.size() <= twin.id.index) bodies_.resize(twin.id.index + 1);
    if (added) bodies_[twin.id.index] = &body;
    return added.error();
  }

  /// Takes a body out of the scene, to be tried again at the next `sync`.
  Status discard(Twin& twin, Status cause) {
    scene_->remove(twin.id);
    twin.id = {};
    twin.form.clear();
    twin.transform = {};
    return cause;
  }

  void remove_destroyed() {
    std::erase_if(twins_, [&](const auto& entry) {
      const bool is_gone = entry.second.frame != frame_;
      if (is_gone) scene_->remove(entry.second.id);
      return is_gone;
    });
  }

  /// Calls `visit(fixture, points, is_one_sided)`. A circle's one point is its centre.
  template <typename Visit>
  static void for_each_solid_fixture(const b2Body& body, const Visit& visit) {
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
      if (fixture->IsSensor()) continue;
      const b2Shape* shape = fixture->GetShape();
      if (shape->GetType() == b2Shape::e_circle) {
        visit(*fixture, {&static_cast<const b2CircleShape*>(shape)->m_p, 1}, false);
      } else if (shape->GetType() == b2Shape::e_polygon) {
        const auto* polygon = static_cast<const b2PolygonShape*>(shape);
        visit(*fixture, {&polygon->m_vertices[0], static_cast<std::size_t>(polygon->m_count)}, false);
      } else if (shape->GetType() == b2Shape::e_chain) {
        // A chain collides on one side only, but stops Box2D's rays from both.
        const auto* chain = static_cast<const b2ChainShape*>(shape);
        visit(*fixture, {chain->m_vertices, static_cast<std::size_t>(chain->m_count)}, false);
      } else {
        // A one-sided edge stops rays from its right, and a one-way wall from its left.
        const auto* edge = static_cast<const b2EdgeShape*>(shape);
        visit(*fixture, std::array{edge->m_vertex2, edge->m_vertex1}, edge->m_oneSided);
      }
    }
  }

  static Vec2<T> point(b2Vec2 v) { return {static_cast<T>(v.x), static_cast<T>(v.y)}; }

  Scene<T>* scene_;
  T circle_tolerance_;
  std::unordered_map<const b2Body*, Twin> twins_;
  std::vector<const b2Body*> bodies_;  ///< By the index of their ids.
  std::vector<float> form_;
  std::uint64_t frame_ = 0;
  bool has_optimized_ = false;
  std::size_t static_changes_ = 0;  ///< Static walls added or moved since the scene was last optimized.
};

}  // namespace sightline
