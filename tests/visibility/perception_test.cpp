#include "support/testing.hpp"

#include <cmath>
#include <limits>

SIGHTLINE_TEST("can_see agrees with the polygon over range, cone, clip and penetration", "[perception]") {
  using T = TestType;
  const levels::Level level = levels::boulders(300, 8);
  Yard<T> yard{levels::optimized_scene<T>(level), {}, {}};
  levels::Random random(8);
  int seen = 0;
  int differences = 0;
  for (std::size_t i = 0; i < 100; ++i) {
    const sl::Vec2<T> origin(level.viewpoints[i]);
    const sl::Aabb<T> around{origin - T{7}, origin + T{7}};
    const sl::View<T> view{origin,
                           8,
                           sl::Vec2<T>(levels::polar(1, random.angle())),
                           static_cast<T>(random.angle()),
                           {},
                           T(1e-6),
                           static_cast<T>(i % 2),
                           sl::Aabb<T>{origin - T{5}, origin + T{6}}};
    yard.look(view);
    for (int j = 0; j < 100; ++j) {
      const auto point = random.point_in(around);
      const bool can_see = sl::can_see(yard.scene, view, point);
      seen += int{can_see};
      if (can_see == yard.seen.contains(point)) continue;
      // Only the flattened outline inside a solid may differ.
      REQUIRE(view.penetration > 0);
      ++differences;
    }
  }
  CHECK(seen > 500);
  CHECK(differences <= 5);
}

SIGHTLINE_TEST("A view lists the bodies that it sees, and on request those that it sees through", "[perception]") {
  Yard<TestType> yard;
  const sl::BodyId crate = yard.add_box({2, -1}, {3, 1});
  yard.add_box({5, -1}, {6, 1});
  const sl::BodyId glass = *yard.scene.add_segment({-2, -1}, {-2, 1}, {.layers = 2});
  const sl::BodyId coin = yard.add_box({-5, -1}, {-4, 1}, {.layers = 4, .sensor = true});
  yard.add_box({7, -1}, {8, 1}, {.layers = 4, .sensor = true});
  std::vector<sl::BodyId> bodies;
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    yard.builder.seen_bodies(yard.scene, {.filter = {.mask = 1}}, bodies);
    CHECK(bodies == std::vector{crate});
    yard.builder.seen_bodies(yard.scene, {.filter = {.mask = 1}}, bodies, 2 | 4);
    CHECK(bodies == std::vector{crate, glass, coin});
    yard.builder.seen_bodies(yard.scene, {.range = 3, .filter = {1, {&crate, 1}}}, bodies, sl::all_layers);
    CHECK(bodies == std::vector{glass});
  }
}

SIGHTLINE_TEST("A target round a corner is seen in part", "[perception]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({2, 0}, {2, 9});
  const auto& seen = yard.look();
  const auto of_disc = [&](sl::Vec2<T> center) { return *sl::seen_fraction(seen, sl::Circle<T>{center, 2}); };
  const auto of_segment = [&](sl::Vec2<T> a, sl::Vec2<T> b) { return *sl::seen_fraction(seen, sl::Segment<T>{a, b}); };
  CHECK(of_disc({6, 0}) == about(0.5));
  // A chord half a radius from the middle cuts off 1/3 - sqrt(3) / (4 pi).
  CHECK(of_disc({6, 1}) == about(1.0 / 3 - std::sqrt(3.0) / (2 * sl::full_turn<double>)));
  CHECK(of_disc({6, 3}) == 0);
  CHECK(of_disc({-1, 0}) == 1);
  CHECK(of_segment({6, 3}, {6, -1}) == about(0.25));
  CHECK(of_segment({2, 1}, {2, 5}) == about(1));
  CHECK(of_segment({1, 1}, {5, 5}) == about(0.25));
  CHECK(of_segment({-4, -4}, {4, 4}) == about(0.75));
  CHECK(of_segment({5, 5}, {5, 5}) == 0);
}

SIGHTLINE_TEST("A cone of whole quarters has its sides exactly along the axes and diagonals", "[perception]") {
  using T = TestType;
  Yard<T> yard;
  const std::vector<sl::Vec2<T>> ways{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
  for (std::size_t facing = 0; facing < 8; ++facing) {
    for (std::size_t quarters = 1; quarters <= 3; ++quarters) {
      const sl::View<T> view{.facing = ways[facing] * T(0.3), .fov = sl::full_turn<T> * static_cast<T>(quarters) / 4};
      for (const int side : {-1, 1}) {
        const sl::Vec2<T> on = ways[(facing + (side > 0 ? quarters : 8 - quarters)) % 8] * T{3};
        const sl::Vec2<T> off =
            on + sl::Vec2<T>{-on.y, on.x} * (static_cast<T>(side) * std::numeric_limits<T>::epsilon());
        REQUIRE((sl::can_see(yard.scene, view, on) && yard.look(view).contains(on)));
        REQUIRE_FALSE((sl::can_see(yard.scene, view, off) || yard.seen.contains(off)));
      }
    }
  }
}

SIGHTLINE_TEST("A target behind a wall from bound to bound is unseen, even from the bounds", "[perception]") {
  using T = TestType;
  Yard<T> yard{sl::Scene<T>({{0, 0}, {100, 100}}), {}, {}};
  yard.scene.add_segment({17, 2}, {19, 2});
  const sl::BodyId wall = *yard.scene.add_segment({30, 0}, {30, 100}, {.moving = true});
  yard.add_box({60, 10}, {70, 20}, {.layers = 4, .sensor = true});
  yard.scene.optimize();
  std::vector<sl::BodyId> bodies;
  yard.builder.seen_bodies(yard.scene, {.origin = {10, 0}}, bodies, 4);
  CHECK(bodies.back() == wall);
  CHECK(*sl::seen_fraction(yard.look({.origin = {10, 0}}), sl::Segment<T>{{60, 10}, {60, 20}}) == 0);
  const T behind = std::nextafter(T{30}, T{99});
  CHECK(*sl::seen_fraction(yard.seen, sl::Segment<T>{{behind, 10}, {behind, 20}}) == 0);
  CHECK(*sl::seen_fraction(yard.seen, sl::Segment<T>{{30, 10}, {30, 20}}) == 1);
}

SIGHTLINE_TEST("The range ends every answer at the same true circle", "[perception]") {
  using T = TestType;
  Yard<T> yard;
  const auto& seen = yard.look({.range = 5, .arc_tolerance = T(0.5)});
  CHECK(seen.contains({3, 4}));
  CHECK_FALSE(seen.contains({3, std::nextafter(T{4}, T{9})}));
  CHECK(*sl::seen_fraction(seen, sl::Segment<T>{{3, -8}, {3, 8}}) == about(0.5, 1e-7));
  CHECK(*sl::seen_fraction(seen, sl::Segment<T>{{-1, 7}, {7, 1}}) == 0);
}

SIGHTLINE_TEST("An ignore list may be part of what the call writes", "[perception]") {
  using T = TestType;
  Yard<T> yard;
  // Each of these boxes hides a quarter of the yard, but for a triangle of 25.
  const std::vector<sl::BodyId> boxes{yard.add_box({5, -5}, {6, 5}), yard.add_box({-6, -5}, {-5, 5}),
                                      yard.add_box({-5, 5}, {5, 6})};
  sl::View<T> view = yard.look({.filter = {.ignore = boxes}}).view();
  view.filter.ignore = view.filter.ignore.subspan(1);
  for (int round = 0; round < 2; ++round) CHECK(yard.look(view).area() == about(325));
  CHECK(yard.seen.is_current(yard.scene, view));

  std::vector<sl::BodyId> bodies{boxes[2], boxes[1]};
  yard.builder.seen_bodies(yard.scene, {.filter = {.ignore = bodies}}, bodies, sl::all_layers);
  CHECK(bodies == std::vector{boxes[0]});
  bodies = {boxes[1], boxes[0]};
  sl::solids_at(yard.scene, {5, 5}, bodies, {.ignore = bodies});
  CHECK(bodies == std::vector{boxes[2]});
}

SIGHTLINE_TEST("A wall that is seen edge-on is listed, due west too", "[perception]") {
  Yard<TestType> yard;
  const std::vector<sl::BodyId> boxes{yard.add_box({-3, -2}, {-2, 0}), yard.add_box({-9, -1}, {-8, 0}),
                                      yard.add_box({0, 2}, {2, 3}), yard.add_box({0, 8}, {1, 9})};
  std::vector<sl::BodyId> bodies;
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    yard.builder.seen_bodies(yard.scene, {}, bodies);
    CHECK(bodies == boxes);
  }
}

SIGHTLINE_TEST("A long ignore list matches its live bodies alone, and is forgotten by the next view", "[perception]") {
  using T = TestType;
  Yard<T> yard;
  const T height = yard.scene.bounds().upper.y - yard.scene.bounds().lower.y;
  const T west = yard.scene.bounds().lower.x;
  const auto add_screen = [&](double x) { return *yard.scene.add_segment(at<T>(x, -100), at<T>(x, 100)); };
  std::vector<sl::BodyId> ignored{{}, {1'000'000, 1}, add_screen(1)};
  yard.scene.remove(ignored.back());
  add_screen(8);  // In the slot of the stale id.
  for (int i = 1; i <= 24; ++i) ignored.push_back(add_screen(i / 4.0));
  CHECK(yard.look({.filter = {.ignore = ignored}}).area() == (8 - west) * height);
  ignored.pop_back();
  CHECK(yard.look({.filter = {.ignore = ignored}}).area() == (6 - west) * height);
}
