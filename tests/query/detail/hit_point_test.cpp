#include "support/testing.hpp"

#include <cmath>
#include <limits>

namespace {

/// How many of some lasers get out of a closed room within ten bounces, or hit a point that is out of sight.
template <typename T>
int stray_lasers(const sl::Scene<T>& scene, sl::Vec2<T> start, int count) {
  int strays = 0;
  for (int i = 0; i < count; ++i) {
    auto ray = sl::Ray<T>::from_angle(start, sl::full_turn<T> * static_cast<T>(i) / static_cast<T>(count));
    if (i * 8 == count) ray.direction = {1, 1};
    for (int bounce = 0; bounce < 10; ++bounce) {
      const auto hit = sl::raycast(scene, ray);
      if (!hit || !sl::line_of_sight(scene, ray.origin, hit->point) || !sl::line_of_sight(scene, start, hit->point)) {
        ++strays;
        break;
      }
      ray = {hit->point,
             ray.direction - 2 * (ray.direction.x * hit->normal.x + ray.direction.y * hit->normal.y) * hit->normal};
    }
  }
  return strays;
}

}  // namespace

SIGHTLINE_TEST("A laser that bounces from each hit stays in a closed, convex room", "[hit_point]") {
  using T = TestType;
  const std::vector<std::vector<sl::Vec2<T>>> rooms{{{-28, -17}, {27, -19}, {29, 17}, {-26, 19}, {-28, -17}},
                                                    {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}, {-9, -9}},
                                                    {{-40, -1}, {60, 0}, {-40, 2}, {-40, -1}}};
  for (const T shift : {T{0}, T(30000.25)}) {
    for (const auto& room : rooms) {
      for (const sl::Shape shape : {sl::Shape::room, sl::Shape::polyline}) {
        sl::Scene<T> scene({{shift - 99, shift - 99}, {shift + 99, shift + 99}});
        scene.set_transform(*scene.add_compound({{shape, room}}), {{shift, shift}});
        for (int round = 0; round < 2; ++round, scene.optimize()) CHECK(stray_lasers(scene, {shift, shift}, 80) == 0);
      }
    }
  }
}

SIGHTLINE_TEST("The hit of a ray that grazes a corner is in sight, close to the ray, and the same once optimized",
               "[hit_point]") {
  using T = TestType;
  const levels::Level level = levels::boulders(200, 3);
  const auto meshed = levels::optimized_scene<T>(level);
  sl::Scene<T> loose(meshed.bounds());
  levels::add_level(loose, level);
  const double rounding = 40 * 32 * double{std::numeric_limits<T>::epsilon()};
  std::vector<sl::Hit<T>> hits;
  for (std::size_t i = 0; i < 12; ++i) {
    const sl::Vec2<T> origin(level.viewpoints[i]);
    for (const auto& wall : levels::segments_of<T>(level)) {
      const auto ray = sl::Ray<T>::toward(origin, wall.a);
      const auto hit = sl::raycast(meshed, ray);
      REQUIRE(sl::line_of_sight(meshed, origin, hit->point));
      REQUIRE(std::hypot(double{hit->point.x - origin.x}, double{hit->point.y - origin.y}) ==
              about(hit->distance, 8 * rounding));
      REQUIRE(sl::raycast(loose, ray)->point == hit->point);
      sl::raycast_all(meshed, ray, hits);
      REQUIRE(hits[0].point == hit->point);
    }
  }
}

SIGHTLINE_TEST("Hits on plain segments, later hits and a fan's rays are on the near side too", "[hit_point]") {
  using T = TestType;
  Yard<T> yard;
  const sl::Segment<T> wall{at<T>(3.1, -9), at<T>(7.7, 9)};
  yard.scene.add_segment(wall.a, wall.b);
  sl::Scene<T> with_screen = yard.scene;
  with_screen.add_segment({1, -9}, {1, 9});
  yard.builder.ray_fan(yard.scene, {.fov = 1}, yard.seen, 100);
  std::vector<sl::Hit<T>> hits;
  for (const sl::RaySample<T>& sample : yard.seen.rays()) {
    const sl::Ray<T> ray{{0, 0}, sample.direction};
    sl::raycast_all(with_screen, ray, hits);
    for (const auto point :
         {sample.point, sl::intersect(ray, wall)->point, sl::closest_hit(ray, {&wall, 1})->point, hits.at(1).point}) {
      REQUIRE(sl::line_of_sight(yard.scene, {0, 0}, point));
    }
  }
}

SIGHTLINE_TEST("A hit that needs no rounding gets none", "[hit_point]") {
  Yard<TestType> yard;
  yard.scene.add_polygon({{6, 0}, {6, 6}, {0, 6}});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    CHECK(sl::raycast(yard.scene, {{0, 0}, {1, 2}})->point == sl::Vec2<TestType>{2, 4});
    CHECK(sl::raycast(yard.scene, {{-1, -7}, {3, 3}})->point == sl::Vec2<TestType>{6, 0});
  }
}

SIGHTLINE_TEST("A hit's cell is that of the unrounded point", "[hit_point]") {
  using T = TestType;
  Yard<T> yard;
  std::vector<std::uint32_t> ring(25, 1);
  for (const int floor : {6, 7, 8, 11, 12, 13, 16, 17, 18}) ring[static_cast<std::size_t>(floor)] = 0;
  yard.scene.add_tiles({{1, 1}, 1, 5, 5}, ring);
  const T hair = T(1e-20);
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    for (const int lean : {-1, 1}) {
      const int line = lean < 0 ? 1 : 2;
      const T aside = hair * static_cast<T>(lean);
      CHECK(sl::raycast(yard.scene, {{3, 3}, {aside, 1}})->cell == sl::Cell{line, 4});
      CHECK(sl::raycast(yard.scene, {{3, 3}, {aside, -1}})->cell == sl::Cell{line, 0});
      CHECK(sl::raycast(yard.scene, {{3, 3}, {1, aside}})->cell == sl::Cell{4, line});
      CHECK(sl::raycast(yard.scene, {{3, 3}, {-1, aside}})->cell == sl::Cell{0, line});
    }
  }
}

SIGHTLINE_TEST("A light at any hit stays in the cell that the ray came through", "[hit_point]") {
  using T = TestType;
  // Nine cells of 6 by 6, walled in each way. Many rays end at a junction, and many need no rounding.
  for (int kind = 0; kind < 3; ++kind) {
    sl::Scene<T> scene({{-9, -9}, {9, 9}});
    for (const T line : {T{-3}, T{3}}) {
      for (const T from : {T{-9}, T{-3}, T{3}}) {
        if (kind == 0)
          scene.add_segment({line, from}, {line, from + 6}), scene.add_segment({from, line}, {from + 6, line});
        if (kind == 1)
          scene.add_polygon({{line, from}, {line, from + 3}, {line, from + 6}}),
              scene.add_segment({-9, line}, {9, line});
      }
    }
    for (int i = 0; i < 9 && kind == 2; ++i) {
      const sl::Vec2<T> lower = at<T>(i % 3 * 6 - 9, (i - i % 3) * 2 - 9);
      scene.add_polygon(levels::rectangle(lower, lower + T{6}));
    }
    sl::VisibilityBuilder<T> builder;
    sl::VisibilityPolygon<T> seen;
    std::vector<sl::Hit<T>> hits;
    for (int round = 0; round < 2; ++round, scene.optimize()) {
      for (int i = 0; i < 25; ++i) {
        const sl::Ray<T> ray{{-6, -6}, at<T>(1 + i % 5, (i - i % 5) / 5.0)};
        sl::raycast_all(scene, ray, hits, {}, 14);
        REQUIRE(sl::raycast(scene, ray)->point == hits.at(0).point);
        for (const sl::Hit<T>& hit : hits) {
          CAPTURE(kind, i, hit.distance);
          builder.exact(scene, {.origin = hit.point}, seen);
          REQUIRE(seen.area() == about(36));
          REQUIRE(seen.contains(hit.point - ray.direction / T{64}));
        }
      }
    }
  }
}

SIGHTLINE_TEST("A hit steps off a slanting wall, terrain, a pinch, and the inside of any ring", "[hit_point]") {
  using T = TestType;
  const auto area_at_hit = [](Yard<T>& yard, const sl::Ray<T>& ray) {
    const sl::Vec2<T> point = sl::raycast(yard.scene, ray)->point;
    yard.scene.optimize();
    CHECK(sl::raycast(yard.scene, ray)->point == point);
    return yard.look({.origin = point}).area();
  };
  Yard<T> slant;
  slant.scene.add_segment({-10, -10}, {10, 10});
  CHECK(area_at_hit(slant, {{-4, 2}, {2, -1}}) == about(200));
  Yard<T> pinch;
  pinch.add_box({0, -10}, {10, 0});
  pinch.add_box({-10, 0}, {0, 10});
  CHECK(area_at_hit(pinch, {{-4, -2}, {2, 1}}) == about(100));
  Yard<T> hedges;
  // The ray stops at the second. From just short of that, sight passes it and stops at the third.
  for (const T x : {T(2), T(5), T(7)}) hedges.scene.add_segment({x, -11}, {x, 11}, {.terrain = true});
  CHECK(area_at_hit(hedges, {{0, 0}, {3, 1}}) == about(17 * 20));

  // A long figure of eight, whose small loop winds the other way.
  std::vector<sl::Vec2<T>> eight{{2, 2}, {2, -2}};
  for (int y = 8; y >= -8; --y) eight.push_back(at<T>(-8, y));
  Yard<T> loop;
  loop.scene.add_polygon(eight);
  CHECK(area_at_hit(loop, {{1, 0}, {7, 1}}) == about(4));
}
