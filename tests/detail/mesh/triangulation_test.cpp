#include "support/mesh_check.hpp"
#include "support/testing.hpp"

SIGHTLINE_TEST("The mesh of a level with no crossings takes every wall", "[mesh]") {
  for (const auto& level : {levels::boulders(3000, 1), levels::pillars(3000, 1), levels::tile_caves(64, 1)}) {
    const auto scene = levels::optimized_scene<TestType>(level);
    CHECK(support::mesh_fault(scene) == "");
    CHECK(sl::detail::SceneAccess::store(scene).walls().loose().empty());
  }
}

SIGHTLINE_TEST("Long walls carve their way through a cloud of points", "[mesh]") {
  using T = TestType;
  levels::Level level = levels::random_walls(40, {{0, 0}, {100, 100}}, 4);
  for (const levels::Point& point : level.viewpoints)
    level.outlines.push_back({sl::Shape::polyline, {point, point + 0.01}});
  const auto scene = levels::optimized_scene<T>(level);
  CHECK(support::mesh_fault(scene) == "");
}

TEST_CASE("A kite is cut along its shorter diagonal, though the longer one is Delaunay", "[mesh]") {
  Yard<double> yard;
  // The ends of the short diagonal are outside the circle that has the long one as its diameter.
  yard.scene.add_room({{-5, 0}, {4, -4}, {5, 0}, {4, 4}});
  yard.scene.optimize();
  const auto& walls = sl::detail::SceneAccess::store(yard.scene).walls();
  CHECK(walls.locate({4, 1}).kind == sl::detail::Location::on_edge);
  CHECK(walls.locate({1, 0}).kind == sl::detail::Location::inside);
}

TEST_CASE("Walls that overlap in a staircase take linear memory and still block", "[mesh]") {
  sl::Scene<float> scene({{-1, -1}, {4001, 1}});
  for (int i = 0; i < 2000; ++i) scene.add_segment(at<float>(i, 0), at<float>(i + 2000, 0));
  scene.optimize();
  CHECK(support::mesh_fault(scene) == "");
  CHECK(sl::detail::SceneAccess::store(scene).walls().mesh().constraints.link_count() < 20'000);
  for (int x = 0; x < 4000; x += 97)
    REQUIRE_FALSE(sl::line_of_sight(scene, at<float>(x + 0.5, -1), at<float>(x + 0.5, 1)));
}

TEST_CASE("A 20,000-gon is seen whole from its centre, before and after optimize()", "[mesh]") {
  Yard<double> yard;
  yard.scene.add_room(levels::regular_polygon({0, 0}, 5, 20'000));
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    CHECK(yard.look().vertices().size() == 20'000);
    CHECK(yard.seen.area() == about(25 * 10'000 * std::sin(sl::full_turn<double> / 20'000), 1e-9));
    // From a corner, so that the walk for large rings decides which side is solid.
    CHECK(yard.look({.origin = {5, 0}}).area() == about(25 * 10'000 * std::sin(sl::full_turn<double> / 20'000), 1e-9));
  }
}

SIGHTLINE_TEST("Walls through one point, or through points that round to one, stay in the mesh and leave it cleanly",
               "[mesh]") {
  using T = TestType;
  levels::Random random(7);
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    // They all pass (1/3, 1/3), unless an end is nudged.
    const std::array<sl::Segment<T>, 4> walls{
        {{{-1, -1}, {1, 1}}, {{1, 0}, {-1, 1}}, {{0, 1}, {1, -1}}, {{-1, 0}, {3, 1}}}};
    Yard<T> yard;
    std::vector<sl::BodyId> ids;
    for (sl::Segment<T> wall : walls) {
      if (round % 2 == 1 && random.chance(0.5)) wall.b.x = std::nextafter(wall.b.x, random.chance(0.5) ? T{9} : T{-9});
      ids.push_back(*yard.scene.add_segment(wall.a, wall.b));
    }
    Yard<T> loose{yard.scene, {}, {}};
    yard.scene.optimize();
    REQUIRE(sl::detail::SceneAccess::store(yard.scene).walls().loose().empty());
    random.shuffle(ids);
    for (const sl::BodyId id : ids) {
      const sl::View<T> view{.origin = random.point_in(sl::Aabb<T>{{-2, -2}, {2, 2}})};
      REQUIRE(yard.look(view).area() == about(loose.look(view).area(), 1e-3));
      yard.scene.remove(id);
      loose.scene.remove(id);
      REQUIRE(support::mesh_fault(yard.scene) == "");
    }
    CHECK(sl::detail::SceneAccess::store(yard.scene).walls().mesh().vertex_count() == 8);
  }
}

TEST_CASE("Still bodies that are added after optimize() join the mesh with no further call", "[mesh]") {
  sl::Scene<float> scene({{0, 0}, {1000, 1000}});
  scene.optimize();
  levels::add_level(scene, levels::pillars(2000, 1));
  const auto& walls = sl::detail::SceneAccess::store(scene).walls();
  CHECK(walls.loose().size() <= 5);
  scene.optimize();
  CHECK(walls.loose().empty());
  CHECK(support::mesh_fault(scene) == "");
}

TEST_CASE("A body that moves in every frame is left loose by optimize(), until it comes to rest", "[mesh]") {
  auto scene = levels::optimized_scene<float>(levels::pillars(400, 1));
  const auto& walls = sl::detail::SceneAccess::store(scene).walls();
  const sl::BodyId crate = *scene.add_polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}});
  for (int frame = 1; frame <= 10; ++frame) {
    scene.set_transform(crate, {at<float>(frame, 3)});
    scene.optimize();
    CHECK(walls.loose().size() == (frame < 3 ? 0U : 1U));
  }
  // This many new walls make it start afresh.
  levels::add_level(scene, levels::pillars(400, 2));
  scene.optimize();
  CHECK(walls.loose().size() == 1);
  CHECK(support::mesh_fault(scene) == "");
  for (int frame = 0; frame < 32; ++frame) scene.optimize();
  CHECK(walls.loose().empty());
}

TEST_CASE("A level that is shifted again and again goes back into the mesh each time", "[mesh]") {
  Yard<float> yard;
  const sl::BodyId room = *yard.scene.add_room({{-3, -3}, {3, -3}, {3, 3}, {-3, 3}});
  for (int shift = 1; shift <= 6; ++shift) {
    yard.scene.set_transform(room, {at<float>(shift, 0)});
    yard.scene.optimize();
    CHECK(sl::detail::SceneAccess::store(yard.scene).walls().loose().empty());
  }
}

TEST_CASE("A walk from the locator's hint is short, in a town and in the open ground beside it", "[mesh]") {
  sl::Scene<float> scene({{-10, -10}, {4000, 4000}});
  levels::Level town = levels::pillars(12'000, 1);
  town.outlines.erase(town.outlines.begin());
  levels::add_level(scene, town);
  scene.add_segment({3000, 3000}, {3001, 3000});
  scene.optimize();
  const auto& walls = sl::detail::SceneAccess::store(scene).walls();
  levels::Random random(1);
  int close = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto point = random.point_in(i % 2 == 0 ? levels::converted<float>(town.bounds) : scene.bounds());
    close += int{walls.mesh().locate(point, walls.hint(point), 6).corner / 3 == walls.locate(point).corner / 3};
  }
  CHECK(close > 950);
}
