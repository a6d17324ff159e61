#pragma once

#include <sightline/adapters/detail/body_form.hpp>

#include <box2d/box2d.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Reading the shapes of Box2D 3.

namespace sightline::detail {

template <typename T>
void add_shape(b2ShapeId shape, ShapeTraits traits, BodyForm<T>& form) {
  const b2ShapeType type = b2Shape_GetType(shape);
  if (type == b2_circleShape) {
    const b2Circle circle = b2Shape_GetCircle(shape);
    traits.radius = circle.radius;
    form.add(traits, std::array{circle.center});
  } else if (type == b2_capsuleShape) {
    const b2Capsule capsule = b2Shape_GetCapsule(shape);
    traits.radius = capsule.radius;
    form.add(traits, std::array{capsule.center1, capsule.center2});
  } else if (type == b2_polygonShape) {
    const b2Polygon polygon = b2Shape_GetPolygon(shape);
    traits.radius = polygon.radius;
    form.add(traits, std::span(&polygon.vertices[0], static_cast<std::size_t>(polygon.count)));
  } else {
    // A chain's segment stops rays from its right, and a one-way wall from its left.
    const bool is_chain = type == b2_chainSegmentShape;
    const b2Segment segment = is_chain ? b2Shape_GetChainSegment(shape).segment : b2Shape_GetSegment(shape);
    traits.kind = is_chain ? ShapeTraits::Kind::one_way_line : ShapeTraits::Kind::line;
    form.add(traits, std::array{segment.point2, segment.point1});
  }
}

/// `shapes` is scratch memory.
template <typename T, typename LayersOf>
void describe(b2BodyId body, const LayersOf& layers_of, std::vector<b2ShapeId>& shapes, BodyForm<T>& form) {
  form.reset(b2Body_GetType(body) == b2_staticBody);
  shapes.resize(static_cast<std::size_t>(b2Body_GetShapeCount(body)));
  b2Body_GetShapes(body, shapes.data(), static_cast<int>(shapes.size()));
  for (const b2ShapeId shape : shapes) {
    add_shape(shape, {.layers = layers_of(b2Shape_GetFilter(shape).categoryBits), .is_sensor = b2Shape_IsSensor(shape)},
              form);
  }
}

}  // namespace sightline::detail
