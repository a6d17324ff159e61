#pragma once

#include <sightline/adapters/detail/body_form.hpp>

#include <box2d/box2d.h>

#include <array>
#include <cstddef>
#include <span>

// Reading the fixtures of Box2D 2.4.

namespace sightline::detail {

template <typename T>
void describe(const b2Body& body, BodyForm<T>& form) {
  form.reset(body.GetType() == b2_staticBody);
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
    const b2Shape* shape = fixture->GetShape();
    ShapeTraits traits{.layers = fixture->GetFilterData().categoryBits, .is_sensor = fixture->IsSensor()};
    if (shape->GetType() == b2Shape::e_circle) {
      traits.radius = shape->m_radius;
      form.add(traits, std::array{static_cast<const b2CircleShape*>(shape)->m_p});
    } else if (shape->GetType() == b2Shape::e_polygon) {
      const auto* polygon = static_cast<const b2PolygonShape*>(shape);
      form.add(traits, std::span(&polygon->m_vertices[0], static_cast<std::size_t>(polygon->m_count)));
    } else if (shape->GetType() == b2Shape::e_chain) {
      // A chain collides on one side only, but stops Box2D's rays from both.
      const auto* chain = static_cast<const b2ChainShape*>(shape);
      traits.kind = ShapeTraits::Kind::line;
      form.add(traits, std::span(chain->m_vertices, static_cast<std::size_t>(chain->m_count)));
    } else {
      // A one-sided edge stops rays from its right, and a one-way wall from its left.
      const auto* edge = static_cast<const b2EdgeShape*>(shape);
      traits.kind = edge->m_oneSided ? ShapeTraits::Kind::one_way_line : ShapeTraits::Kind::line;
      form.add(traits, std::array{edge->m_vertex2, edge->m_vertex1});
    }
  }
}

}  // namespace sightline::detail
