#pragma once

#include "canvas.hpp"
#include "levels/random.hpp"

#include <box2d/box2d.h>

#include <array>
#include <vector>

namespace playground {

/// The Box2D side of the physics scene, in metres with y down. It knows nothing of visibility.
class ToyBox : b2QueryCallback {
 public:
  static constexpr float width = 30;
  static constexpr float height = 20;

  ToyBox() : ground_(add_body(b2_staticBody, {0, 0})) {
    const std::array<b2Vec2, 4> corners{{{0, 0}, {0, height}, {width, height}, {width, 0}}};
    b2ChainShape border;
    border.CreateLoop(corners.data(), 4);
    ground_->CreateFixture(&border, 0);
    add_box(*ground_, {3.2F, 0.25F}, {5.5F, 8}, 0.1F);
    add_box(*ground_, {3.2F, 0.25F}, {24.5F, 12}, -0.1F);
    add_ball(*ground_, 2.2F, {23, 5})->SetSensor(true);

    b2Body* paddle = add_body(b2_kinematicBody, {12, 15.5F});
    add_box(*paddle, {3.2F, 0.2F}, {0, 0});
    add_box(*paddle, {0.2F, 3.2F}, {0, 0});
    paddle->SetAngularVelocity(0.7F);
    for (int i = 0; i < 30; ++i) drop(random_.point_in(Box{{2, 1}, {28, 7}}));
  }

  const b2World& world() const { return world_; }
  const b2Body* held() const { return grip_ == nullptr ? nullptr : grip_->GetBodyB(); }
  void step(float seconds) { world_.Step(seconds, 8, 3); }

  /// A box, a ball or a dumbbell.
  void drop(Point place) {
    b2Body* body = add_body(b2_dynamicBody, {place.x, place.y});
    const auto size = static_cast<float>(random_.real(0.4, 0.8));
    const int kind = random_.whole(0, 4);
    if (kind < 2) add_box(*body, {size, size}, {0, 0}, size);
    if (kind == 2 || kind == 3) add_ball(*body, size, {0, 0});
    if (kind == 4) {
      add_box(*body, {1, 0.15F}, {0, 0});
      for (const float end : {-1.0F, 1.0F}) add_ball(*body, 0.45F, {end, 0});
    }
  }

  /// Pulls the body that was under the mouse when its button went down.
  void drag(Point mouse, bool is_button_down) {
    pointer_ = {mouse.x, mouse.y};
    if (is_button_down && grip_ == nullptr) world_.QueryAABB(this, {pointer_, pointer_});
    if (grip_ == nullptr) return;
    grip_->SetTarget(pointer_);
    if (is_button_down) return;
    world_.DestroyJoint(grip_);
    grip_ = nullptr;
  }

  /// A polygon's or circle's outline in the world. Empty for other shapes.
  static std::vector<Point> outline_of(const b2Fixture& fixture) {
    const auto placed = [&](b2Vec2 local) {
      const b2Vec2 point = fixture.GetBody()->GetWorldPoint(local);
      return Point{point.x, point.y};
    };
    std::vector<Point> points;
    if (fixture.GetType() == b2Shape::e_circle) {
      const auto* circle = static_cast<const b2CircleShape*>(fixture.GetShape());
      points = sl::circle_points<float>({placed(circle->m_p), circle->m_radius});
    } else if (fixture.GetType() == b2Shape::e_polygon) {
      const auto* polygon = static_cast<const b2PolygonShape*>(fixture.GetShape());
      for (int i = 0; i < polygon->m_count; ++i) points.push_back(placed(polygon->m_vertices[i]));
    }
    return points;
  }

 private:
  bool ReportFixture(b2Fixture* fixture) override {
    b2Body* body = fixture->GetBody();
    if (body->GetType() != b2_dynamicBody || !fixture->TestPoint(pointer_)) return true;
    b2MouseJointDef joint;
    joint.bodyA = ground_;
    joint.bodyB = body;
    joint.collideConnected = true;
    joint.target = pointer_;
    joint.maxForce = 1000 * body->GetMass();
    b2LinearStiffness(joint.stiffness, joint.damping, 5, 0.7F, ground_, body);
    grip_ = static_cast<b2MouseJoint*>(world_.CreateJoint(&joint));
    body->SetAwake(true);
    return false;
  }

  b2Body* add_body(b2BodyType type, b2Vec2 position) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = position;
    return world_.CreateBody(&definition);
  }

  static void add_box(b2Body& body, b2Vec2 half_size, b2Vec2 center, float angle = 0) {
    b2PolygonShape shape;
    shape.SetAsBox(half_size.x, half_size.y, center, angle);
    body.CreateFixture(&shape, 1);
  }

  static b2Fixture* add_ball(b2Body& body, float radius, b2Vec2 center) {
    b2CircleShape shape;
    shape.m_radius = radius;
    shape.m_p = center;
    b2Fixture* fixture = body.CreateFixture(&shape, 1);
    fixture->SetRestitution(0.5F);
    return fixture;
  }

  b2World world_{{0, 10}};
  b2Body* ground_;
  b2MouseJoint* grip_ = nullptr;
  b2Vec2 pointer_{0, 0};
  levels::Random random_{1};
};

}  // namespace playground
