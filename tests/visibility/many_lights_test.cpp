#include "support/testing.hpp"

#include <sightline/visibility/thread_pool.hpp>

#include <algorithm>
#include <new>

SIGHTLINE_TEST("A door outdates only the lights near it", "[lights]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId near_door = *yard.scene.add_segment({-6, -1}, {-6, 1});
  const sl::BodyId far_door = *yard.scene.add_segment({6, -1}, {6, 1});
  const sl::View<T> lamp{.origin = {-8, 0}, .range = 4};
  CHECK_FALSE(yard.seen.is_current(yard.scene, lamp));
  yard.look(lamp);
  yard.scene.set_enabled(far_door, false);
  yard.scene.set_transform(near_door, {});
  CHECK(yard.seen.is_current(yard.scene, lamp));
  CHECK_FALSE(yard.seen.is_current(yard.scene, {.origin = {-8, 0}, .range = 5}));
  CHECK_FALSE(yard.seen.is_current(sl::Scene<T>(yard.scene), lamp));
  yard.scene.set_enabled(near_door, false);
  CHECK_FALSE(yard.seen.is_current(yard.scene, lamp));
}

SIGHTLINE_TEST("A batch gives the same polygons on any number of threads", "[lights][threads]") {
  using T = TestType;
  const levels::Level level = levels::random_walls(60, {{0, 0}, {100, 100}}, 9);
  auto scene = levels::optimized_scene<T>(level);
  std::vector<sl::View<T>> views(203, {.range = 10});
  for (std::size_t i = 0; i < views.size(); ++i) views[i].origin = sl::Vec2<T>(level.viewpoints[i]);
  std::vector<sl::VisibilityPolygon<T>> alone(views.size());
  const auto run_backwards = [](std::size_t count, const auto& job) {
    while (count > 0) job(--count);
  };
  REQUIRE(sl::VisibilityBatch<T>(3).exact(scene, views, alone, run_backwards) == sl::Status::ok);

  for (const std::size_t threads : {1U, 2U, 7U}) {
    sl::ThreadPool pool(threads);
    sl::VisibilityBatch<T> batch(pool.thread_count());
    std::vector<sl::VisibilityPolygon<T>> together(views.size());
    REQUIRE(batch.exact(scene, views, together, pool) == sl::Status::ok);
    for (std::size_t i = 0; i < views.size(); ++i) {
      const auto expected = alone[i].vertices();
      REQUIRE(!expected.empty());
      REQUIRE(
          std::equal(expected.begin(), expected.end(), together[i].vertices().begin(), together[i].vertices().end()));
    }
    scene.remove(*scene.add_segment(views[0].origin, views[0].origin + T{1}));
    batch.refresh(scene, views, together, pool);
    CHECK(batch.built_count() >= 1);
    CHECK(batch.built_count() < 30);
  }
}

TEST_CASE("A refresh rebuilds a polygon that was moved from, or that a fan made", "[lights]") {
  Yard<float> yard;
  std::vector<sl::VisibilityPolygon<float>> polygons{yard.look(), {}};
  yard.seen = std::move(polygons[0]);
  yard.builder.ray_fan(yard.scene, {}, polygons[1], 4);
  sl::VisibilityBatch<float>(1).refresh(yard.scene, std::vector<sl::View<float>>(2), polygons, sl::ThreadPool(1));
  CHECK(polygons[0].area() == about(400));
  CHECK(polygons[1].area() == about(400));
}

TEST_CASE("One bad view in a batch spoils no other", "[lights]") {
  Yard<float> yard;
  const std::vector<sl::View<float>> views{{.origin = {99, 0}}, {}};
  std::vector<sl::VisibilityPolygon<float>> polygons(2);
  sl::VisibilityBatch<float> batch(0);
  sl::ThreadPool pool(0);
  CHECK(batch.exact(yard.scene, views, polygons, pool) == sl::Status::outside_bounds);
  CHECK(polygons[0].status() == sl::Status::outside_bounds);
  CHECK(polygons[1].area() == about(400));
  CHECK(batch.exact(yard.scene, {}, polygons, pool) == sl::Status::wrong_buffer_size);
  CHECK(polygons[1].empty());
  CHECK(batch.exact(yard.scene, {}, {}, pool) == sl::Status::ok);
}

#if defined(__cpp_exceptions)
TEST_CASE("A pool passes on a job's exception, and works on", "[lights][threads]") {
  sl::ThreadPool pool(3);
  std::vector<int> runs(50);
  CHECK_THROWS_AS(pool(50, [&](std::size_t i) { ++runs[i], i % 7 == 3 ? throw std::bad_alloc() : void(); }),
                  std::bad_alloc);
  pool(50, [&](std::size_t i) { ++runs[i]; });
  CHECK(runs == std::vector<int>(50, 2));
}
#endif

SIGHTLINE_TEST("A batch gives the soft lights that are built one by one, and refreshes only the stale",
               "[lights][threads]") {
  using T = TestType;
  const levels::Level level = levels::pillars(400, 9);
  auto scene = levels::optimized_scene<T>(level);
  std::vector<sl::View<T>> views(40, {.range = 8});
  for (std::size_t i = 0; i < views.size(); ++i) views[i].origin = sl::Vec2<T>(level.viewpoints[i]);
  std::vector<T> radii(views.size(), T(0.5));
  std::vector<sl::SoftLight<T>> lights(views.size());
  sl::ThreadPool pool(3);
  sl::SoftLightBatch<T> batch(3);
  REQUIRE(batch.refresh(scene, views, radii, lights, pool) == sl::Status::ok);
  sl::SoftLight<T> alone;
  for (std::size_t i = 0; i < views.size(); ++i) {
    alone.build(scene, views[i], radii[i]);
    const auto is_same = [](const auto& a, const auto& b) {
      return a.position == b.position && a.coverage == b.coverage;
    };
    REQUIRE(std::equal(alone.vertices().begin(), alone.vertices().end(), lights[i].vertices().begin(),
                       lights[i].vertices().end(), is_same));
  }
  radii[7] = -1;
  CHECK(batch.refresh(scene, views, radii, lights, pool) == sl::Status::invalid_radius);
  CHECK(batch.built_count() == 1);
  radii.pop_back();
  CHECK(batch.build(scene, views, radii, lights, pool) == sl::Status::wrong_buffer_size);
  CHECK(lights[0].indices().empty());
}

TEST_CASE("A team's cells are the same on any number of threads", "[cells][threads]") {
  const levels::Level level = levels::pillars(400, 9);
  const auto scene = levels::optimized_scene<float>(level);
  std::vector<sl::View<float>> views(70, {.range = 8});
  for (std::size_t i = 0; i < views.size(); ++i) views[i].origin = sl::Vec2<float>(level.viewpoints[i]);
  sl::CellSet<float> alone({{0, 0}, 0.5F, 200, 200});
  sl::CellSet<float> together = alone;
  alone.add(scene, views);
  REQUIRE(alone.count() > 0);
  for (const std::size_t threads : {1U, 2U, 7U}) {
    together.clear();
    CHECK(together.add(scene, views, sl::ThreadPool(threads)) == sl::Status::ok);
    CHECK(together == alone);
  }
}
