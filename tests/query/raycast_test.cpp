#include <tuple>
#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

SIGHTLINE_TEST("A hit has its point, a normal that faces the ray, and a distance in world units", "[raycast]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId wall = *yard.scene.add_segment({3, -20}, {3, 20});
  for (const double length : {1e-30, 1.0, 1e30}) {
    const auto hit = sl::raycast(yard.scene, {{0, 0}, at<T>(3 * length, 4 * length)});
    REQUIRE(hit);
    CHECK(hit->body == wall);
    CHECK(hit->point.x == std::nextafter(T{3}, T{0}));
    CHECK(hit->point.y == about(4));
    CHECK(hit->normal.x == about(-1));
    CHECK(hit->distance == about(5));
    CHECK_FALSE(hit->cell);
  }
  CHECK(sl::raycast(yard.scene, {{30, 15}, {-1, 0}})->normal.x == about(1));
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {-1, 0}}));
}

SIGHTLINE_TEST("The normal at a corner is the squarer wall's, whichever way the ring winds", "[raycast]") {
  using T = TestType;
  Yard<T> one;
  Yard<T> other;
  one.scene.add_polygon({{4, 2}, {6, 2}, {6, 4}, {4, 4}});
  other.scene.add_polygon({{4, 4}, {6, 4}, {6, 2}, {4, 2}});
  for (const Yard<T>* yard : {&one, &other}) CHECK(sl::raycast(yard->scene, {{0, 0}, {2, 1}})->normal.x == about(-1));
  CHECK(sl::raycast(one.scene, {{2, 0}, {1, 1}})->normal == sl::raycast(other.scene, {{2, 0}, {1, 1}})->normal);
}

SIGHTLINE_TEST("A greatest distance includes its end, exactly", "[raycast]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({3, -9}, {3, 9});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    CHECK(sl::raycast(yard.scene, {{0, 0}, {3, 4}}, {}, 5));
    CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {3, 4}}, {}, std::nextafter(T{5}, T{0})));
  }
}

SIGHTLINE_TEST("All hits come in order, and a corner counts once", "[raycast]") {
  Yard<TestType> yard;
  const sl::BodyId box = yard.add_box({2, 2}, {4, 4});
  const sl::BodyId wall = *yard.scene.add_segment({3, 0}, {3, 9}, {.moving = true});
  yard.scene.optimize();
  std::vector<sl::Hit<TestType>> hits;
  REQUIRE(sl::raycast_all(yard.scene, {{0, 0}, {1, 1}}, hits) == sl::Status::ok);
  REQUIRE(hits.size() == 3);
  CHECK(std::vector{hits[0].body, hits[1].body, hits[2].body} == std::vector{box, wall, box});
  CHECK(hits[2].distance == about(std::sqrt(32.0)));
  sl::raycast_all(yard.scene, {{0, 0}, {1, 1}}, hits, {}, 5);
  CHECK(hits.size() == 2);
}

SIGHTLINE_TEST("Rays in a large level hit what a loop over all its walls hits", "[raycast]") {
  using T = TestType;
  const levels::Level level = levels::boulders(2000, 6);
  const auto scene = levels::optimized_scene<T>(level);
  const auto walls = levels::segments_of<T>(level);
  levels::Random random(6);
  for (std::size_t i = 0; i < 400; ++i) {
    const sl::Vec2<T> origin(level.viewpoints[i]);
    const auto ray = i % 2 == 0 ? sl::Ray<T>::from_angle(origin, static_cast<T>(random.angle()))
                                : sl::Ray<T>::toward(origin, walls[i].a);
    REQUIRE(sl::raycast(scene, ray)->distance == about(sl::closest_hit(ray, walls)->distance));
  }
}

SIGHTLINE_TEST("A ray with a range and a sight line end at the first wall, or at a moving door before it",
               "[raycast]") {
  using T = TestType;
  const levels::Level level = levels::boulders(2000, 6);
  const auto walls = levels::segments_of<T>(level);
  auto scene = levels::optimized_scene<T>(level);
  levels::Random random(8);
  for (std::size_t i = 0; i < 200; ++i) {
    const auto ray = sl::Ray<T>::from_angle(sl::Vec2<T>(level.viewpoints[i]), static_cast<T>(random.angle()));
    const T to_wall = sl::closest_hit(ray, walls)->distance;
    const auto ahead = [&](double share) { return ray.origin + ray.direction * (to_wall * static_cast<T>(share)); };
    const auto require_end_at = [&](double end) {
      for (const double share : {0.05, 0.2, 0.6, 0.99, 1.01, 3.0}) {
        CAPTURE(i, end, share);
        const auto hit = sl::raycast(scene, ray, {}, to_wall * static_cast<T>(share));
        REQUIRE(hit.has_value() == (share > end));
        if (hit) REQUIRE(hit->distance == about(double{to_wall} * end, 1e-3));
        REQUIRE(sl::line_of_sight(scene, ray.origin, ahead(share)) == (share < end));
      }
    };
    require_end_at(1);
    const sl::Vec2<T> half = sl::Vec2<T>(-ray.direction.y, ray.direction.x) * (to_wall / 20);
    const sl::BodyId door = *scene.add_segment(ahead(0.1) - half, ahead(0.1) + half, {.moving = true});
    require_end_at(0.1);
    scene.remove(door);
  }
}

SIGHTLINE_TEST("The sight matrix honours one-way walls and range", "[sight]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({1, -1}, {1, 1}, {.one_way = true});
  const std::vector<sl::Vec2<T>> points{{0, 0}, {2, 0}, {0, 5}};
  std::vector<std::uint8_t> sees(9);
  REQUIRE(sl::sight_matrix(yard.scene, points, sees, {}, 5) == sl::Status::ok);
  CHECK(sees == std::vector<std::uint8_t>{1, 0, 1, 1, 1, 0, 1, 0, 1});
}

SIGHTLINE_TEST("Many rays give just what each gives alone, and a bad one spoils no other", "[raycast]") {
  using T = TestType;
  const levels::Level level = levels::tile_caves(32, 3);
  auto scene = levels::optimized_scene<T>(level);
  levels::Random random(5);
  std::vector<sl::Ray<T>> rays;
  for (std::size_t i = 0; i < 301; ++i) {
    const sl::Vec2<T> way =
        i % 3 == 0 ? at<T>(random.whole(-2, 2), random.whole(-2, 2)) : sl::Vec2<T>(levels::polar(1, random.angle()));
    rays.push_back({sl::Vec2<T>(level.viewpoints[i]), way});
  }
  rays[5].origin.x = support::not_a_number<T>();
  std::vector<std::optional<sl::Hit<T>>> hits;
  for (int round = 0; round < 4; ++round) {
    if (round == 2)
      levels::add_level(scene, levels::random_walls(9, level.bounds, 1), {.moving = true, .terrain = true});
    const T limit = round % 2 == 0 ? sl::unlimited<T> : 3;
    REQUIRE(sl::raycast_many(scene, rays, hits, {}, limit) == sl::Status::ok);
    REQUIRE(hits.size() == rays.size());
    CHECK_FALSE(hits[5]);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto alone = sl::raycast(scene, rays[i], {}, limit);
      const auto fields = [](const sl::Hit<T>& hit) {
        return std::tie(hit.point, hit.normal, hit.distance, hit.body, hit.cell, hit.wall);
      };
      REQUIRE((alone ? hits[i] && fields(*hits[i]) == fields(*alone) : !hits[i]));
    }
  }
  CHECK(sl::raycast_many(scene, rays, std::span(hits).first(9)) == sl::Status::wrong_buffer_size);
  CHECK(sl::raycast_many(scene, rays, hits, {}, -1) == sl::Status::invalid_range);
  CHECK(std::count(hits.begin(), hits.end(), std::nullopt) == 301);
}

SIGHTLINE_TEST("A sight matrix of more points than one batch holds agrees with each sight line", "[raycast]") {
  using T = TestType;
  const levels::Level level = levels::tile_caves(16, 3);
  const auto scene = levels::optimized_scene<T>(level);
  const auto points = levels::converted<T>({level.viewpoints.begin(), level.viewpoints.begin() + 75});
  std::vector<std::uint8_t> sees(points.size() * points.size());
  REQUIRE(sl::sight_matrix(scene, points, sees) == sl::Status::ok);
  for (std::size_t i = 0; i < sees.size(); ++i)
    REQUIRE((sees[i] == 1) == sl::line_of_sight(scene, points[i / points.size()], points[i % points.size()]));
}

SIGHTLINE_TEST("A ray that starts on a solid and heads in hits at once, and bounces out", "[raycast]") {
  using T = TestType;
  using Point = sl::Vec2<T>;
  Yard<T> yard;
  yard.scene.add_room(levels::rectangle<T>({-9, -9}, {9, 9}));
  const sl::BodyId crate = yard.add_box({2, 2}, {4, 4});
  yard.add_box({2, 4}, {4, 6});
  yard.scene.add_tiles({{-6, -6}, 2, 2, 1}, std::vector<std::uint32_t>{1, 1});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    const auto hit = sl::raycast(yard.scene, {{2, 3}, {1, 5}}, {}, 0);
    REQUIRE(hit);
    CHECK((hit->distance == 0 && hit->point == Point{2, 3} && hit->normal == Point{-1, 0} && hit->body == crate));
    // Along the outline, away from it, and into a solid that is ignored.
    CHECK(sl::raycast(yard.scene, {{2, 3}, {0, -1}})->distance == 1);
    CHECK(sl::raycast(yard.scene, {{2, 3}, {-1, 0}})->distance == 11);
    CHECK(sl::raycast(yard.scene, {{2, 3}, {1, 0}}, {.ignore = {&crate, 1}})->distance == 7);
    // Into the crack between two crates, and through the wall beside a room's corner.
    CHECK(sl::raycast(yard.scene, {{2, 4}, {1, 0}})->normal == Point{-1, 0});
    CHECK(sl::raycast(yard.scene, {{-9, -9}, {-1, 9}})->normal == Point{1, 0});
    CHECK(sl::raycast(yard.scene, {{-4, -4}, {1, -1}})->cell == sl::Cell{1, 0});
    CHECK(sl::raycast(yard.scene, {{-4, -4}, {-1, -1}})->cell == sl::Cell{0, 0});

    std::vector<sl::Hit<T>> hits;
    sl::raycast_all(yard.scene, {{2, 3}, {1, 0}}, hits);
    REQUIRE(hits.size() == 3);
    CHECK(std::vector{hits[0].distance, hits[1].distance, hits[2].distance} == std::vector<T>{0, 2, 7});
  }
}
