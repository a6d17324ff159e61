#include "adapters/box2d3_pit.hpp"
#include "support/allocations.hpp"
#include "support/testing.hpp"

#include <sightline/adapters/box2d3.hpp>

#include <cstdint>
#include <numbers>

using support::Pit3;
using support::Sandbox;

namespace {

/// From inside a solid, all of it is seen and nothing else.
float area_seen(const sl::Scene<float>& scene, sl::Vec2<float> from) {
  sl::VisibilityPolygon<float> seen;
  REQUIRE(sl::VisibilityBuilder<float>().exact(scene, {.origin = from}, seen) == sl::Status::ok);
  return seen.area();
}

b2ShapeDef in_category(int bit) {
  b2ShapeDef definition = b2DefaultShapeDef();
  definition.filter.categoryBits = std::uint64_t{1} << bit;
  return definition;
}

}  // namespace

TEST_CASE("A mirrored world of Box2D 3 stops rays where Box2D does, as it runs and changes", "[box2d3]") {
  for (const bool by_events : {false, true}) {
    Pit3 pit;
    for (int frame = 0; frame < 150; ++frame) {
      for (const b2BodyId body : pit.meddle()) {
        if (by_events) REQUIRE(pit.mirror.sync_body(body) == sl::Status::ok);
      }
      pit.step();
      REQUIRE((by_events ? pit.mirror.sync_moves(pit.world) : pit.mirror.sync(pit.world)) == sl::Status::ok);
      for (int i = 0; i < 30; ++i) REQUIRE(pit.ray_agrees());
    }
    CHECK(pit.hit_count > 2000);
  }
}

TEST_CASE("Circles, capsules and rounded polygons have their true areas, and a skin adds to each", "[box2d3]") {
  for (const bool skin : {false, true}) {
    Sandbox box({.circle_tolerance = 1e-4F, .skin = skin});
    const b2ShapeDef definition = b2DefaultShapeDef();
    const b2Circle circle{{0, 0}, 1};
    const b2Capsule capsule{{-1.5F, -2}, {1.5F, 2}, 1};
    b2CreateCircleShape(box.add_body({-10, 0}), &definition, &circle);
    b2CreateCapsuleShape(box.add_body({0, 0}), &definition, &capsule);
    box.add_polygon(b2MakeRoundedBox(2, 1, 1), {10, 0});
    box.add_polygon(b2MakeBox(2, 1), {10, 10});
    REQUIRE(box.mirror.sync(box.world) == sl::Status::ok);

    // The core, a strip along each side of it, and a disc in all at its corners.
    const double growth = skin ? 0.005 : 0;
    const double radius = 1 + growth;
    const double disc = std::numbers::pi * radius * radius;
    CHECK(area_seen(box.scene, {-10, 0}) == about(disc, 1e-3));
    CHECK(area_seen(box.scene, {0, 0}) == about(10 * radius + disc, 1e-3));
    CHECK(area_seen(box.scene, {10, 0}) == about(8 + 12 * radius + disc, 1e-3));
    CHECK(area_seen(box.scene, {10, 10}) == about((4 + 2 * growth) * (2 + 2 * growth)));
  }
}

TEST_CASE("By default, no light passes between crates that are within Box2D 3's linear slop", "[box2d3]") {
  for (const bool skin : {false, true}) {
    Sandbox box(skin ? sl::Box2dOptions<float>{} : sl::Box2dOptions<float>{.skin = false});
    box.add_polygon(b2MakeBox(1, 1), {0, 0});
    box.add_polygon(b2MakeBox(1, 1), {0, 2.005F});
    box.mirror.sync(box.world);
    CHECK(sl::line_of_sight(box.scene, {-5, 1.0025F}, {5, 1.0025F}) == !skin);
  }
}

TEST_CASE("Categories above 31 are folded onto the layers, or mapped as the caller says", "[box2d3]") {
  Sandbox box;
  box.add_polygon(b2MakeBox(1, 1), {5, 0}, b2_staticBody, in_category(2));
  box.add_polygon(b2MakeBox(1, 1), {10, 0}, b2_staticBody, in_category(63));
  const auto reach = [](const sl::Scene<float>& scene, std::uint32_t mask) {
    return sl::raycast(scene, {{0, 0}, {1, 0}}, {.mask = mask}).value_or(sl::Hit<float>{}).distance;
  };
  box.mirror.sync(box.world);
  CHECK(reach(box.scene, 4) == 4);
  CHECK(reach(box.scene, 1U << 31) == 9);

  sl::Scene<float> scene(box.scene.bounds());
  sl::Box2d3Mirror<float>(scene, {.skin = false}, [](std::uint64_t bits) {
    return bits >> 32 != 0 ? 1U : 2U;
  }).sync(box.world);
  CHECK(reach(scene, 1) == 9);
  CHECK(reach(scene, 2) == 4);
}

TEST_CASE("A body of Box2D 3 keeps its id while it changes, and loses it when it is destroyed", "[box2d3]") {
  Sandbox box;
  const b2BodyId body = box.add_polygon(b2MakeBox(1, 1), {0, 0});
  const auto synced_id = [&](b2BodyId of) { return box.mirror.sync(box.world), box.mirror.id_of(of); };
  const sl::BodyId id = synced_id(body);
  CHECK(Pit3::is_same(box.mirror.body_of(id), body));
  b2ShapeId shape{};
  b2Body_GetShapes(body, &shape, 1);
  const b2Circle circle{{0, 0}, 2};
  b2Shape_SetCircle(shape, &circle);
  b2Body_SetType(body, b2_dynamicBody);
  CHECK(synced_id(body) == id);
  CHECK(area_seen(box.scene, {0, 0}) == about(4 * std::numbers::pi, 0.01));

  b2DestroyBody(body);
  const b2BodyId heir = box.add_polygon(b2MakeBox(1, 1), {0, 0});
  CHECK(synced_id(heir));
  CHECK_FALSE(box.scene.contains(id));
  CHECK_FALSE(box.mirror.id_of(body));
  CHECK(B2_IS_NULL(box.mirror.body_of(id)));
}

TEST_CASE("Sensors are left out, and a body that no query finds is mirrored all the same", "[box2d3]") {
  Sandbox box;
  b2ShapeDef sensor = b2DefaultShapeDef();
  sensor.isSensor = true;
  b2ShapeDef ghost = b2DefaultShapeDef();
  ghost.filter.maskBits = 0;
  box.add_polygon(b2MakeBox(1, 1), {0, 0}, b2_staticBody, sensor);
  for (const int uses : {0, 3, 5000}) {
    for (int i = 0; i < uses; ++i) b2DestroyBody(box.add_body({0, 0}));
    const b2BodyId body = box.add_polygon(b2MakeBox(1, 1), {5, 0}, b2_staticBody, ghost);
    box.mirror.sync(box.world);
    CHECK(box.scene.body_count() == 1);
    CHECK(area_seen(box.scene, {5, 0}) == about(4));
    b2DestroyBody(body);
  }
}

TEST_CASE("A static body that was teleported is meshed again once it is at rest", "[box2d3]") {
  Sandbox box;
  const b2BodyId body = box.add_polygon(b2MakeBox(1, 1), {5, 0});
  const auto is_meshed = [&] { return sl::detail::SceneAccess::store(box.scene).walls().loose().empty(); };
  box.mirror.sync_moves(box.world);
  for (int frame = 0; frame < 5; ++frame) {
    if (frame < 3)
      b2Body_SetTransform(body, {6.0F + static_cast<float>(frame), 0}, b2Rot_identity), box.mirror.sync_body(body);
    box.step();
    box.mirror.sync_moves(box.world);
    CHECK(is_meshed() == (frame >= 3));
  }
}

TEST_CASE("A world of Box2D 3 at rest changes nothing and allocates nothing", "[box2d3]") {
  Pit3 pit;
  pit.step();
  pit.mirror.sync(pit.world);
  sl::VisibilityPolygon<float> seen;
  sl::VisibilityBuilder<float>().exact(pit.scene, {.origin = {0, 20}}, seen);
  CHECK(support::allocations_once_warm([&] { pit.mirror.sync(pit.world); }) == 0);
  CHECK(support::allocations_once_warm([&] { pit.mirror.sync_moves(pit.world); }) == 0);
  CHECK(seen.is_current(pit.scene, seen.view()));
}

TEST_CASE("A mirror refuses a dead world, and drops its bodies for those of the next", "[box2d3]") {
  Sandbox box;
  box.add_polygon(b2MakeBox(1, 1), {0, 0});
  box.add_polygon(b2MakeBox(1, 1), {5, 0});
  box.mirror.sync(box.world);
  const sl::BodyId first = sl::raycast(box.scene, {{-9, 0}, {1, 0}})->body;
  b2DestroyWorld(box.world);
  CHECK(box.mirror.sync(box.world) == sl::Status::invalid_body);
  CHECK(box.mirror.sync_moves(b2WorldId{}) == sl::Status::invalid_body);

  box.world = Sandbox::new_world();
  box.add_polygon(b2MakeBox(2, 2), {0, 0});
  CHECK(box.mirror.sync_moves(box.world) == sl::Status::ok);
  CHECK_FALSE(box.scene.contains(first));
  CHECK(box.scene.body_count() == 1);
  CHECK(area_seen(box.scene, {0, 0}) == about(16));
  CHECK(sl::Box2d3Mirror<float>(box.scene, {.circle_tolerance = -1}).sync(box.world) == sl::Status::invalid_tolerance);
}

TEST_CASE("Move events are enough to bring a scene that was rolled back up to date", "[box2d3]") {
  Pit3 pit;
  for (int round = 0; round < 12; ++round) {
    pit.mirror.sync(pit.world);
    const sl::Scene<float> saved = pit.scene;
    for (int i = 0; i < 6; ++i) {
      pit.meddle();
      pit.step();
      pit.mirror.sync(pit.world);
    }
    const std::size_t count = pit.scene.body_count();
    pit.scene = saved;
    const sl::BodyId own = *pit.scene.add_segment({18, 0}, {19, 0}, {.layers = 8});
    REQUIRE(pit.mirror.sync_moves(pit.world) == sl::Status::ok);
    REQUIRE(pit.scene.remove(own) == sl::Status::ok);
    REQUIRE(pit.scene.body_count() == count);
    for (int i = 0; i < 100; ++i) REQUIRE(pit.ray_agrees());
  }
}

TEST_CASE("A scene in double follows Box2D 3 too", "[box2d3]") {
  const Sandbox box;
  box.add_polygon(b2MakeBox(1, 1), {5, 0});
  sl::Scene<double> scene({{-9, -9}, {9, 9}});
  CHECK(sl::Box2d3Mirror<double>(scene, {.skin = false}).sync(box.world) == sl::Status::ok);
  CHECK(sl::raycast(scene, {{0, 0}, {1, 0}}).value_or(sl::Hit<double>{}).distance == 4);
}
