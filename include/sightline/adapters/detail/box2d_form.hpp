#pragma once

#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

// Reading the fixtures of Box2D 2.4.

namespace sightline::detail {

/// Calls `visit(fixture, points, is_one_sided)`. A circle's one point is its centre.
template <typename Visit>
void for_each_fixture(const b2Body& body, const Visit& visit) {
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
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

inline bool blocks_sight(const b2Fixture& fixture) {
  return !fixture.IsSensor() && (fixture.GetType() != b2Shape::e_circle || fixture.GetShape()->m_radius > 0);
}

/// All that shapes a body's walls. Box2D reuses addresses at once, so only content can tell a new fixture from the one
/// that it replaced.
class Box2dForm {
 public:
  void describe(const b2Body& body) {
    is_static_ = body.GetType() == b2_staticBody;
    fixtures_.clear();
    numbers_.clear();
    for_each_fixture(body, [&](const b2Fixture& fixture, std::span<const b2Vec2> points, bool is_one_sided) {
      const std::size_t first = numbers_.size();
      numbers_.push_back(static_cast<float>(static_cast<int>(fixture.GetType()) * 2 + int{is_one_sided}));
      numbers_.push_back(fixture.GetShape()->m_radius);
      for (const b2Vec2& vertex : points) {
        numbers_.push_back(vertex.x);
        numbers_.push_back(vertex.y);
      }
      fixtures_.push_back(
          {first, numbers_.size() - first, fixture.GetFilterData().categoryBits, blocks_sight(fixture)});
    });
  }

  bool blocks_anything() const {
    return std::any_of(fixtures_.begin(), fixtures_.end(), [](const Fixture& fixture) { return fixture.blocks; });
  }

  /// Whether this could be the body that had an `earlier` form: it had no fixture, or still has one of their shapes.
  bool may_follow(const Box2dForm& earlier) const {
    const auto is_alike = [&](const Fixture& own, const Fixture& old) {
      const float* const first = &numbers_[own.first];
      return own.count == old.count && std::equal(first, first + own.count, &earlier.numbers_[old.first]);
    };
    return earlier.fixtures_.empty() ||
           std::find_first_of(fixtures_.begin(), fixtures_.end(), earlier.fixtures_.begin(), earlier.fixtures_.end(),
                              is_alike) != fixtures_.end();
  }

  friend bool operator==(const Box2dForm&, const Box2dForm&) = default;

 private:
  struct Fixture {
    std::size_t first;  ///< Its shape, in `numbers_`.
    std::size_t count;
    uint16 categories;
    bool blocks;

    friend bool operator==(const Fixture&, const Fixture&) = default;
  };

  bool is_static_ = false;
  std::vector<Fixture> fixtures_;
  std::vector<float> numbers_;
};

}  // namespace sightline::detail
