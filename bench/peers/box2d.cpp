#include "peers.hpp"

#include <box2d/box2d.h>

#include <cmath>

namespace bench {
namespace {

/// Lights as box2dlights makes them: a fan of ray casts against the physics world.
class Box2dLights : b2RayCastCallback {
 public:
  static constexpr int rays_per_light = 128;

  /// Box2D is tuned for bodies about a metre across, so the map is scaled until a crate is.
  explicit Box2dLights(const Map& map) : frame_(map), scale_(1 / frame_.crate_side) {
    b2BodyDef definition;
    b2Body* ground = world_.CreateBody(&definition);
    for (const auto& wall : levels::segments_of<float>(map.level)) {
      b2EdgeShape edge;
      edge.SetTwoSided(scaled(wall.a), scaled(wall.b));
      ground->CreateFixture(&edge, 0);
    }
    definition.type = b2_kinematicBody;
    b2PolygonShape box;
    box.SetAsBox(0.5F, 0.5F);
    for (std::size_t i = 0; i < Frame::crate_count; ++i) {
      definition.position = scaled(frame_.position(i, 0));
      crates_.push_back(world_.CreateBody(&definition));
      crates_.back()->CreateFixture(&box, 1);
    }
    for (int i = 0; i < rays_per_light; ++i) {
      directions_.push_back(
          sl::Ray<float>::from_angle({0, 0}, sl::full_turn<float> * static_cast<float>(i) / rays_per_light).direction);
    }
  }

  const Frame& frame() const { return frame_; }
  const std::vector<Point>& directions() const { return directions_; }

  void move_crates(int frame) {
    for (std::size_t i = 0; i < crates_.size(); ++i)
      crates_[i]->SetTransform(scaled(frame_.position(i, frame)), Frame::angle(i, frame));
  }

  float distance(Point light, Point direction) {
    fraction_ = 1;
    world_.RayCast(this, scaled(light), scaled(light + direction * frame_.range));
    return fraction_ * frame_.range;
  }

 private:
  float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float fraction) override {
    return fraction_ = fraction;
  }

  b2Vec2 scaled(Point point) const { return {point.x * scale_, point.y * scale_}; }

  Frame frame_;
  float scale_;
  b2World world_{{0, 0}};
  std::vector<b2Body*> crates_;
  std::vector<Point> directions_;
  float fraction_ = 1;
};

/// Each of Box2D's rays should end on the outline of Sightline's polygon.
bool agree(Box2dLights& theirs, const Map& map) {
  const Frame& frame = theirs.frame();
  Stage<float> ours(levels::optimized_scene<float>(map.level), map.level, 0);
  frame.move_crates(ours.scene, frame.add_crates(ours.scene), 1);
  theirs.move_crates(1);
  const float slack = frame.range / 200;
  std::size_t differences = 0;
  std::vector<sl::BodyId> solids;
  for (const Point light : frame.lights) {
    // Box2D's rays do not see the crate that they start in.
    sl::solids_at(ours.scene, light, solids);
    if (!solids.empty()) continue;
    ours.build_exact({.origin = light, .range = frame.range});
    for (const Point direction : theirs.directions()) {
      const float distance = theirs.distance(light, direction);
      const bool is_on_outline = ours.seen.contains(light + direction * std::max(distance - slack, 0.0F)) &&
                                 !ours.seen.contains(light + direction * (distance + slack));
      differences += is_on_outline ? 0 : 1;
    }
  }
  return differences * 1000 <= frame.lights.size() * theirs.directions().size();
}

}  // namespace

Pass box2d_frame(Suite& suite, const Map& map) {
  const auto lights = std::make_shared<Box2dLights>(map);
  suite.expect(agree(*lights, map), "Box2D's rays end on the polygons' outlines on " + map.name);
  return [lights, frame = 0]() mutable {
    lights->move_crates(++frame);
    for (const Point light : lights->frame().lights) {
      for (const Point direction : lights->directions()) benchmark::DoNotOptimize(lights->distance(light, direction));
    }
  };
}

}  // namespace bench
