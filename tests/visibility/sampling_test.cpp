#include "support/testing.hpp"

SIGHTLINE_TEST("vertex_rays finds the corners where walls cross, with a scene or a plain span", "[vertex_rays]") {
  using T = TestType;
  Yard<T> yard;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const levels::Level level = levels::random_walls(seed % 2 == 0 ? 5 : 20, {{0, 0}, {600, 400}}, seed);
    const auto scene = levels::optimized_scene<T>(level);
    const sl::View<T> view{.origin = sl::Vec2<T>(level.viewpoints[0])};
    yard.builder.exact(scene, view, yard.seen);
    const double exact = yard.seen.area();
    REQUIRE(yard.builder.vertex_rays(scene, view, yard.seen, T(1e-6)) == sl::Status::ok);
    REQUIRE(yard.seen.area() == about(exact, 1e-4 * exact + 0.5));
    REQUIRE(yard.builder.vertex_rays(levels::segments_of<T>(level), scene.bounds(), view, yard.seen, T(1e-6)) ==
            sl::Status::ok);
    REQUIRE(yard.seen.area() == about(exact, 1e-4 * exact + 0.5));
  }
}

SIGHTLINE_TEST("vertex_rays finds a crossing that is due west, behind terrain", "[vertex_rays]") {
  using T = TestType;
  sl::Scene<T> scene({{0, 0}, {12, 12}});
  scene.add_segment({3, 1}, {3, 8}, {.terrain = true});
  scene.add_segment({-1, 4}, {1, 6});
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  REQUIRE(builder.vertex_rays(scene, {.origin = {5, 5}}, seen) == sl::Status::ok);
  // The plain wall hides the triangle (0, 5), (1, 6), (0, 6.25).
  CHECK(seen.area() == about(144 - 0.625, 0.01));
}

SIGHTLINE_TEST("The steps of vertex_rays can be taken one at a time, across the wrap at pi", "[vertex_rays]") {
  using T = TestType;
  const std::vector<sl::Segment<T>> walls{{{-4, 0}, {-4, 2}}, {{-4, 2}, {0, 2}}};
  sl::VertexRays<T> rays;
  REQUIRE(rays.aim(walls, {{-10, -10}, {10, 10}}, {}) == sl::Status::ok);
  // Three unique wall ends and four corners of the bounds.
  REQUIRE(rays.ray_count() == 21);
  rays.cast();
  rays.sort();
  const auto angle = [&](std::size_t i) { return std::atan2(rays.ray(i).direction.y, rays.ray(i).direction.x); };
  for (std::size_t i = 1; i < 20; ++i) REQUIRE(angle(i - 1) < angle(i));
  CHECK(angle(0) == about(1e-4 - sl::full_turn<double> / 2, 1e-6));
  CHECK(rays.ray(0).stopped_by.kind == sl::EdgeKind::bounds);
  CHECK(rays.ray(20).point == sl::Vec2<T>{-4, 0});
  rays.add_crossings();
  sl::VisibilityPolygon<T> seen;
  REQUIRE(rays.close(seen) == sl::Status::ok);
  CHECK(seen.area() == about(308, 0.02));
  CHECK(seen.contains({-3, 1}));
  CHECK_FALSE(seen.contains({-5, 1}));

  // Steps that are left out are made up for, also after a move.
  rays.aim(walls, {{-10, -10}, {10, 10}}, {});
  rays.cast();
  sl::VertexRays<T> moved = std::move(rays);
  REQUIRE(moved.close(seen) == sl::Status::ok);
  CHECK(seen.area() == about(308, 0.02));
}

SIGHTLINE_TEST("A fan says what each ray hit and how far away", "[ray_fan]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId wall = *yard.scene.add_segment({-5, 3}, {5, 3});
  REQUIRE(yard.builder.ray_fan(yard.scene, {.origin = {4, 0}, .range = 8}, yard.seen, 4) == sl::Status::ok);
  const auto rays = yard.seen.rays();
  REQUIRE(rays.size() == 4);
  CHECK(rays[0].stopped_by == sl::Edge{sl::EdgeKind::bounds});
  CHECK(rays[0].distance == about(6));
  CHECK(rays[1].stopped_by == sl::Edge{sl::EdgeKind::wall, wall});
  CHECK(rays[1].distance == about(3));
  CHECK(rays[2].stopped_by == sl::Edge{sl::EdgeKind::range});
  CHECK(rays[3].point.y == about(-8));
  CHECK(yard.seen.area() == about(14.0 * 11 / 2));
  yard.builder.ray_fan(yard.scene, {}, yard.seen);
  CHECK(yard.seen.vertices().size() == 360);
}

SIGHTLINE_TEST("A fan of two opposite rays holds nothing beside them", "[ray_fan]") {
  Yard<TestType> yard;
  yard.builder.ray_fan(yard.scene, {}, yard.seen, 2);
  CHECK(yard.seen.area() == 0);
  CHECK_FALSE(yard.seen.contains({1, 1}));
  CHECK_FALSE(yard.seen.contains({1, -1}));
}

SIGHTLINE_TEST("A fan spans a cone from side to side, and honours the filter", "[ray_fan]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({-3, -1}, {-2, 1}, {.layers = 2});
  yard.builder.ray_fan(yard.scene, {.facing = {-1, 0}, .fov = sl::full_turn<T> / 4, .filter = {.mask = 1}}, yard.seen,
                       3);
  CHECK(yard.seen.rays()[0].point.y == about(10));
  CHECK(yard.seen.rays()[1].distance == about(10));
  CHECK(yard.seen.vertices().size() == 4);
  CHECK(yard.seen.area() == about(100, 1e-3));
  CHECK_FALSE(yard.seen.contains({1, 0}));
}

SIGHTLINE_TEST("A fan from a solid's outline does not go into it", "[ray_fan]") {
  Yard<TestType> yard;
  yard.add_box({-4, -4}, {0, 4});
  yard.builder.ray_fan(yard.scene, {.range = 2}, yard.seen);
  CHECK(yard.seen.rays()[180].distance == 0);
  CHECK(yard.seen.area() == about(sl::full_turn<double>, 0.01));
}

SIGHTLINE_TEST("A fan that is read off the horizon meets the walls that single rays do", "[sampling]") {
  using T = TestType;
  const levels::Level level = levels::tile_caves(32, 3);
  Yard<T> yard{levels::optimized_scene<T>(level), {}, {}};
  levels::Random random(8);
  for (int i = 0; i < 30; ++i)
    yard.scene.add_circle({random.point_in(yard.scene.bounds()), T(0.4)}, {.moving = true, .terrain = i % 2 == 0});
  for (std::size_t i = 0; i < 30; ++i) {
    const auto origin = sl::Vec2<T>(level.viewpoints[i]);
    yard.builder.ray_fan(yard.scene, {.origin = origin}, yard.seen, 40);
    for (const sl::RaySample<T>& ray : yard.seen.rays()) {
      const auto hit = sl::raycast(yard.scene, {origin, ray.direction});
      REQUIRE(ray.stopped_by.body == (hit ? hit->body : sl::BodyId{}));
      if (hit) REQUIRE(ray.distance == about(hit->distance));
    }
  }
}
