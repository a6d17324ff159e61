#include "support/testing.hpp"

SIGHTLINE_TEST("A hit has its point, a normal that faces the ray, and a distance in world units", "[raycast]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId wall = *yard.scene.add_segment({3, -20}, {3, 20});
  for (const double length : {1e-30, 1.0, 1e30}) {
    const auto hit = sl::raycast(yard.scene, {{0, 0}, at<T>(3 * length, 4 * length)});
    REQUIRE(hit);
    CHECK(hit->body == wall);
    CHECK(hit->point.x == 3);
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

SIGHTLINE_TEST("The sight matrix honours one-way walls and range", "[sight]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({1, -1}, {1, 1}, {.one_way = true});
  const std::vector<sl::Vec2<T>> points{{0, 0}, {2, 0}, {0, 5}};
  std::vector<std::uint8_t> sees(9);
  REQUIRE(sl::sight_matrix(yard.scene, points, sees, {}, 5) == sl::Status::ok);
  CHECK(sees == std::vector<std::uint8_t>{1, 0, 1, 1, 1, 0, 1, 0, 1});
}
