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
