#pragma once

#include "support/testing.hpp"

#include <sightline/adapters/box2d3.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace support {

/// An empty world of Box2D 3, and its mirror.
struct Sandbox {
  b2WorldId world = new_world();
  sl::Scene<float> scene{{{-20, -5}, {20, 40}}};
  sl::Box2d3Mirror<float> mirror;

  explicit Sandbox(const sl::Box2dOptions<float>& options = {.circle_tolerance = 1e-4F, .skin = false})
      : mirror(scene, options) {}
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() { b2DestroyWorld(world); }

  static b2WorldId new_world() {
    const b2WorldDef definition = b2DefaultWorldDef();
    return b2CreateWorld(&definition);
  }

  b2BodyId add_body(b2Vec2 position, b2BodyType type = b2_staticBody) const {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = type;
    definition.position = position;
    return b2CreateBody(world, &definition);
  }

  b2BodyId add_polygon(const b2Polygon& polygon, b2Vec2 position, b2BodyType type = b2_staticBody,
                       const b2ShapeDef& definition = b2DefaultShapeDef()) const {
    const b2BodyId body = add_body(position, type);
    b2CreatePolygonShape(body, &definition, &polygon);
    return body;
  }

  void step() const { b2World_Step(world, 1.0F / 30, 4); }
};

/// A pit of falling bodies of every kind.
class Pit3 : public Sandbox {
 public:
  std::vector<b2BodyId> bodies;
  int hit_count = 0;

  Pit3() {
    const b2BodyId ground = add_body({0, 0});
    add_loop(ground, {{{-15, 0}, {-15, 35}, {15, 35}, {15, 0}}});
    // This one runs the other way, so it is seen from outside.
    add_loop(ground, {{{4, 7}, {12, 8}, {12, 9}, {4, 8}}});
    const b2ShapeDef definition = b2DefaultShapeDef();
    const b2Segment shelf{{-12, 9}, {-4, 7}};
    b2CreateSegmentShape(ground, &definition, &shelf);
    for (int i = 0; i < 20; ++i) drop();
  }

  /// Changes the world as a game might, and returns the bodies that it touched.
  std::vector<b2BodyId> meddle() {
    const std::size_t index = random_.index(bodies.size());
    const b2BodyId body = bodies[index];
    const int kind = random_.whole(0, 5);
    if (kind == 0) b2Body_IsEnabled(body) ? b2Body_Disable(body) : b2Body_Enable(body);
    if (kind == 1) b2Body_SetTransform(body, pick_place(), b2MakeRot(1));
    if (kind == 2 && b2Body_IsEnabled(body))
      b2Body_SetType(body, b2Body_GetType(body) == b2_staticBody ? b2_dynamicBody : b2_staticBody);
    if (kind == 3) {
      b2ShapeId shape{};
      b2Body_GetShapes(body, &shape, 1);
      b2DestroyShape(shape, true);
      attach(body);
    }
    if (kind != 4) return {body};
    b2DestroyBody(body);
    bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(index));
    return {body, drop()};
  }

  /// Whether a random ray ends the same in both. Box2D is blind to shapes that a ray starts in, and lets one that
  /// grazes a rounded shape go either way, so those rays prove nothing.
  bool ray_agrees() {
    const b2Vec2 from = pick_place();
    const auto mask = static_cast<std::uint32_t>(random_.whole(1, 3));
    const auto ray = sl::Ray<float>::from_angle({from.x, from.y}, static_cast<float>(random_.angle()));
    const b2Vec2 way{ray.direction.x, ray.direction.y};
    const Contact contact = cast(from, way, mask);
    for (const float aside : {-0.02F, 0.02F}) {
      const b2Vec2 beside = from + aside * b2LeftPerp(way);
      std::vector<sl::BodyId> solids;
      sl::solids_at(scene, {beside.x, beside.y}, solids);
      const Contact other = cast(beside, way, mask);
      if (!solids.empty() || !is_same(other.body, contact.body) || std::abs(other.distance - contact.distance) > 0.05F)
        return true;
    }
    const auto hit = sl::raycast(scene, ray, {.mask = mask});
    if (!hit) return B2_IS_NULL(contact.body);
    ++hit_count;
    return is_same(mirror.body_of(hit->body), contact.body) && std::abs(hit->distance - contact.distance) < 0.03F;
  }

  static bool is_same(b2BodyId a, b2BodyId b) { return B2_ID_EQUALS(a, b); }

 private:
  static constexpr float reach = 50;

  struct Contact {
    b2BodyId body{};
    float distance = reach;
  };

  /// Box2D's own answer. Each layer of `mask` stands for two categories.
  Contact cast(b2Vec2 from, b2Vec2 way, std::uint64_t mask) const {
    const auto report = [](b2ShapeId shape, b2Vec2 /*point*/, b2Vec2 /*normal*/, float fraction, void* nearest) {
      if (b2Shape_IsSensor(shape)) return -1.0F;
      *static_cast<Contact*>(nearest) = {b2Shape_GetBody(shape), reach * fraction};
      return fraction;
    };
    Contact nearest;
    b2World_CastRay(world, from, reach * way, {1, mask | mask << 32}, report, &nearest);
    return nearest;
  }

  static void add_loop(b2BodyId body, const std::array<b2Vec2, 4>& corners) {
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = corners.data();
    chain.count = 4;
    chain.isLoop = true;
    b2CreateChain(body, &chain);
  }

  b2Vec2 pick_place() { return {static_cast<float>(random_.real(-13, 13)), static_cast<float>(random_.real(1, 33))}; }

  b2BodyId drop() {
    bodies.push_back(add_body(pick_place(), b2_dynamicBody));
    for (int i = random_.whole(1, 3); i > 0; --i) attach(bodies.back());
    return bodies.back();
  }

  void attach(b2BodyId body) {
    const auto size = static_cast<float>(random_.real(0.3, 1));
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.isSensor = random_.chance(0.2);
    definition.filter.categoryBits = std::uint64_t{1} << std::array{0, 1, 32, 33}[random_.index(4)];
    const int kind = random_.whole(0, 3);
    const b2Circle circle{{0, size}, size};
    const b2Capsule capsule{{-size, 0}, {0, -1}, size / 2};
    const b2Polygon box = b2MakeOffsetRoundedBox(size, 0.5F, {size, 0}, b2MakeRot(size), kind == 2 ? 0 : size / 2);
    if (kind == 0) b2CreateCircleShape(body, &definition, &circle);
    if (kind == 1) b2CreateCapsuleShape(body, &definition, &capsule);
    if (kind >= 2) b2CreatePolygonShape(body, &definition, &box);
  }

  levels::Random random_{14};
};

}  // namespace support
