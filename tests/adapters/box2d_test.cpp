#include "support/allocations.hpp"
#include "support/testing.hpp"

#include <sightline/adapters/box2d.hpp>

#include <array>
#include <utility>

namespace {

/// A pit of falling bodies of every kind, and its mirror.
struct Pit : b2RayCastCallback {
  b2World world{{0, -10}};
  sl::Scene<float> scene{{{-20, -5}, {20, 40}}};
  sl::Box2dMirror<float> mirror{scene, {.circle_tolerance = 1e-5F, .skin = false}};
  levels::Random random{14};
  b2Body* ground = nullptr;

  Pit() {
    const b2BodyDef definition;
    ground = world.CreateBody(&definition);
    const std::array<b2Vec2, 4> corners{{{-15, 0}, {-15, 35}, {15, 35}, {15, 0}}};
    b2ChainShape chain;
    chain.CreateLoop(corners.data(), 4);
    ground->CreateFixture(&chain, 0);
    b2EdgeShape edge;
    edge.SetTwoSided({-12, 9}, {-4, 7});
    ground->CreateFixture(&edge, 0);
    edge.SetOneSided({13, 9}, {12, 9}, {4, 7}, {3, 7});
    ground->CreateFixture(&edge, 0);
    for (int i = 0; i < 20; ++i) drop();
  }

  b2Vec2 pick_place() { return {static_cast<float>(random.real(-13, 13)), static_cast<float>(random.real(1, 33))}; }

  b2Body* drop() {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = pick_place();
    b2Body* body = world.CreateBody(&definition);
    for (int i = random.whole(1, 3); i > 0; --i) attach(*body);
    return body;
  }

  void attach(b2Body& body) {
    const auto size = static_cast<float>(random.real(0.3, 1));
    b2PolygonShape box;
    box.SetAsBox(size, 0.5F, {size, 0}, size);
    b2CircleShape circle;
    circle.m_radius = size;
    circle.m_p = {0, size};
    b2FixtureDef fixture;
    fixture.shape = random.chance(0.5) ? static_cast<b2Shape*>(&box) : &circle;
    fixture.density = 1;
    fixture.isSensor = random.chance(0.2);
    fixture.filter.categoryBits = random.chance(0.5) ? 1 : 2;
    body.CreateFixture(&fixture);
  }

  void meddle() {
    b2Body* body = world.GetBodyList();
    for (int i = random.whole(0, world.GetBodyCount() - 2); i > 0; --i) body = body->GetNext();
    const int kind = random.whole(0, 5);
    if (kind == 0) body->SetEnabled(!body->IsEnabled());
    if (kind == 1) body->SetTransform(pick_place(), 1);
    if (kind == 2) body->SetType(body->GetType() == b2_staticBody ? b2_dynamicBody : b2_staticBody);
    if (kind == 3) {
      // The new fixture and the new body below take the old ones' addresses.
      body->DestroyFixture(body->GetFixtureList());
      attach(*body);
    }
    if (kind == 4) {
      world.DestroyBody(body);
      if (random.chance(0.8)) drop();
    }
  }

  /// Whether a random ray ends the same in both. Box2D is blind to shapes that a ray starts in.
  bool ray_agrees() {
    const b2Vec2 from = pick_place();
    mask_ = static_cast<std::uint32_t>(random.whole(1, 3));
    std::vector<sl::BodyId> solids;
    sl::solids_at(scene, {from.x, from.y}, solids);
    if (!solids.empty()) return true;
    const auto ray = sl::Ray<float>::from_angle({from.x, from.y}, static_cast<float>(random.angle()));
    nearest_ = nullptr;
    world.RayCast(this, from, from + 50 * b2Vec2(ray.direction.x, ray.direction.y));
    const auto hit = sl::raycast(scene, ray, {.mask = mask_});
    if (!hit) return nearest_ == nullptr;
    return mirror.body_of(hit->body) == nearest_ && std::abs(hit->distance - 50 * fraction_) < 0.01F;
  }

  float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/, float fraction) override {
    if (fixture->IsSensor() || (fixture->GetFilterData().categoryBits & mask_) == 0) return -1;
    nearest_ = fixture->GetBody();
    return fraction_ = fraction;
  }

 private:
  std::uint32_t mask_ = 0;
  const b2Body* nearest_ = nullptr;
  float fraction_ = 1;
};

}  // namespace

TEST_CASE("A mirrored world stops rays where Box2D does, as it runs and changes", "[box2d]") {
  Pit pit;
  for (int frame = 0; frame < 150; ++frame) {
    pit.meddle();
    pit.world.Step(1.0F / 30, 8, 3);
    REQUIRE(pit.mirror.sync(pit.world) == sl::Status::ok);
    for (int i = 0; i < 30; ++i) REQUIRE(pit.ray_agrees());
  }
}

TEST_CASE("Static bodies are meshed, and a world at rest changes nothing and allocates nothing", "[box2d]") {
  Pit pit;
  pit.mirror.sync(pit.world);
  const sl::BodyId ground = pit.mirror.id_of(pit.ground);
  int loose_ground_walls = 0;
  sl::detail::SceneAccess::store(pit.scene).walls().for_each_slot(
      [&](const auto& wall) { loose_ground_walls += int{wall.body == ground.index && !wall.is_meshed()}; });
  CHECK(loose_ground_walls == 0);

  sl::VisibilityPolygon<float> seen;
  sl::VisibilityBuilder<float>().exact(pit.scene, {.origin = {0, 20}}, seen);
  CHECK(support::allocations_once_warm([&] { pit.mirror.sync(pit.world); }) == 0);
  CHECK(seen.is_current(pit.scene, seen.view()));
  CHECK(pit.mirror.body_of({}) == nullptr);
  CHECK(pit.mirror.id_of(nullptr) == sl::BodyId{});
}

TEST_CASE("A body that the scene refuses is left out until it is valid again", "[box2d]") {
  Pit pit;
  pit.ground->SetTransform({2e15F, 0}, 0);
  CHECK(pit.mirror.sync(pit.world) == sl::Status::coordinate_too_large);
  CHECK_FALSE(pit.mirror.id_of(pit.ground));
  CHECK(pit.scene.body_count() > 10);
  pit.ground->SetTransform({0, 0}, 0);
  CHECK(pit.mirror.sync(pit.world) == sl::Status::ok);
  CHECK(pit.mirror.id_of(pit.ground));
  CHECK(sl::Box2dMirror<float>(pit.scene, {.circle_tolerance = -1}).sync(pit.world) == sl::Status::invalid_tolerance);
}

TEST_CASE("A body keeps its id while it changes, and another at its address gets a new one", "[box2d]") {
  Pit pit;
  const auto synced_id = [&](const b2Body* body) { return pit.mirror.sync(pit.world), pit.mirror.id_of(body); };
  b2PolygonShape shape;
  const auto create = [&](float size) {
    const b2BodyDef definition;
    b2Body* body = pit.world.CreateBody(&definition);
    shape.SetAsBox(size, size);
    body->CreateFixture(&shape, 1);
    return body;
  };
  b2Body* older = create(1);
  b2Body* newest = create(2);
  for (b2Body* body : {older, newest}) {
    const sl::BodyId id = synced_id(body);
    b2Filter filter;
    filter.categoryBits = 4;
    body->GetFixtureList()->SetFilterData(filter);
    CHECK(synced_id(body) == id);
    body->SetType(b2_dynamicBody);
    CHECK(synced_id(body) == id);
    pit.attach(*body);
    CHECK(synced_id(body) == id);
    pit.mirror.body_of(id)->GetUserData().pointer = 7;
    CHECK(body->GetUserData().pointer == 7);
  }
  CHECK(sl::raycast(pit.scene, {{-9, 0.5F}, {1, 0}}, {.mask = 4})->point.x == -2);

  // The newest body is told by its shape, and an older one by its place in Box2D's list.
  for (const auto& [body, size] : {std::pair{newest, 3.0F}, std::pair{older, 1.0F}}) {
    const sl::BodyId id = synced_id(body);
    pit.world.DestroyBody(body);
    REQUIRE(create(size) == body);
    CHECK(synced_id(body) != id);
    CHECK_FALSE(pit.scene.contains(id));
  }
}

TEST_CASE("A scene that is rolled back is brought up to date, and its other bodies are left alone", "[box2d]") {
  Pit pit;
  for (int round = 0; round < 12; ++round) {
    pit.mirror.sync(pit.world);
    const sl::Scene<float> saved = pit.scene;
    for (int i = 0; i < 6; ++i) {
      pit.meddle();
      pit.drop();
      pit.world.Step(1.0F / 30, 8, 3);
      pit.mirror.sync(pit.world);
    }
    pit.scene = saved;
    // This takes an id that the mirror gave out in the meantime.
    const sl::BodyId own = *pit.scene.add_segment({18, 0}, {19, 0}, {.layers = 8});
    REQUIRE(pit.mirror.sync(pit.world) == sl::Status::ok);
    REQUIRE(pit.scene.transform(own)->position == sl::Vec2<float>{0, 0});
    REQUIRE(pit.scene.remove(own) == sl::Status::ok);
    std::size_t mirrored = 0;
    for (const b2Body* body = pit.world.GetBodyList(); body != nullptr; body = body->GetNext())
      mirrored += pit.mirror.id_of(body) ? 1U : 0U;
    REQUIRE(pit.scene.body_count() == mirrored);
    for (int i = 0; i < 100; ++i) REQUIRE(pit.ray_agrees());
  }
}

TEST_CASE("By default, no light passes between crates that rest on each other", "[box2d]") {
  b2World world({0, -10});
  b2BodyDef definition;
  b2EdgeShape floor;
  floor.SetTwoSided({-9, 0}, {9, 0});
  world.CreateBody(&definition)->CreateFixture(&floor, 0);
  b2PolygonShape box;
  box.SetAsBox(1, 1);
  definition.type = b2_dynamicBody;
  for (const float height : {1.1F, 3.2F}) {
    definition.position = {0, height};
    world.CreateBody(&definition)->CreateFixture(&box, 1);
  }
  for (int frame = 0; frame < 120; ++frame) world.Step(1.0F / 60, 8, 3);
  const float upper = world.GetBodyList()->GetPosition().y;
  const float lower = world.GetBodyList()->GetNext()->GetPosition().y;

  for (const bool skin : {false, true}) {
    sl::Scene<float> scene({{-9, -1}, {9, 9}});
    REQUIRE((skin ? sl::Box2dMirror<float>(scene) : sl::Box2dMirror<float>(scene, {.skin = false})).sync(world) ==
            sl::Status::ok);
    CHECK(scene.wall_count() == 9);
    // The middle of the slit above the lower crate, and the very bottom of the one below it.
    for (const float y : {(lower + upper) / 2, 1e-4F}) CHECK(sl::line_of_sight(scene, {-5, y}, {5, y}) == !skin);
    CHECK(sl::raycast(scene, {{-5, lower}, {1, 0}})->distance == about(skin ? 3.98 : 4, 0.005));
  }
}
