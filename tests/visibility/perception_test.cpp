#include "support/testing.hpp"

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
