#include "support/testing.hpp"

#include <algorithm>
#include <cmath>

SIGHTLINE_TEST("Penetration does not pass a room's wall onto the floor of another room", "[penetration]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_room(levels::rectangle<T>({-4, -4}, {2, 4}));
  yard.scene.add_room(levels::rectangle<T>({-2, -2}, {8, 2}));
  const sl::View<T> view{.penetration = 1};
  CHECK_FALSE(sl::can_see(yard.scene, view, {T(2.5), 0}));
  CHECK(double{yard.look(view).area()} == about(16));
}

SIGHTLINE_TEST("Penetration keeps off the floor of a room whose walls let sight pass", "[penetration]") {
  using T = TestType;
  for (const sl::BodyOptions options : {sl::BodyOptions{.one_way = true}, sl::BodyOptions{.terrain = true},
                                        sl::BodyOptions{.blocks_at = {.least = 50}}}) {
    Yard<T> yard;
    yard.scene.add_room(levels::rectangle<T>({-4, -4}, {4, 4}));
    // One room is apart from the viewer's, and one reaches in through its wall from x = -1 to 1.
    yard.scene.add_room(levels::rectangle<T>({5, -2}, {9, 2}), options);
    yard.scene.add_room({{-3, -7}, {3, -7}, {0, T(-2.5)}}, options);
    const sl::View<T> view{.origin = {3, 0}, .penetration = 3};
    const auto sees = [&](double x, double y) {
      const bool answer = yard.look(view).contains(at<T>(x, y));
      CHECK(sl::can_see(yard.scene, view, at<T>(x, y)) == answer);
      return answer;
    };
    for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
      CHECK(sees(4.9, 0));
      CHECK_FALSE(sees(5.1, 0));
      CHECK(sees(0.5, -3.99));
      CHECK_FALSE(sees(0.5, -4.01));
      CHECK_FALSE(sees(0.999, -4.001));
      CHECK(sees(1.01, -4.001));
    }
  }
}

SIGHTLINE_TEST("Sight goes as deep as asked into a solid, and never out of its far side", "[penetration]") {
  using T = TestType;
  Yard<T> yard;
  // A U with its opening away from the viewer, a thin wall, and a room round it all.
  yard.scene.add_polygon({{2, -2}, {6, -2}, {6, -1}, {3, -1}, {3, 1}, {6, 1}, {6, 2}, {2, 2}});
  yard.scene.add_segment({-2, 3}, {2, 3});
  yard.scene.add_room(levels::rectangle<T>({-7, -7}, {7, 7}));
  const auto sees = [&](double penetration, double x, double y) {
    const sl::View<T> view{.penetration = static_cast<T>(penetration)};
    const bool answer = yard.look(view).contains(at<T>(x, y));
    CHECK(sl::can_see(yard.scene, view, at<T>(x, y)) == answer);
    yard.builder.ray_fan(yard.scene, view, yard.seen, 3600);
    CHECK(yard.seen.contains(at<T>(x, y)) == answer);
    return answer;
  };
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    CHECK_FALSE(sees(0, 2.1, 0));
    CHECK(sees(0.5, 2.49, 0));
    CHECK_FALSE(sees(0.5, 2.51, 0));
    CHECK(sees(9, 2.99, 0));
    CHECK_FALSE(sees(9, 3.01, 0));
    CHECK_FALSE(sees(9, 5.5, 1.1));
    CHECK_FALSE(sees(9, 0, 3.01));
    CHECK(sees(1, -7.9, 0));
    CHECK_FALSE(sees(1, -8.1, 0));
    CHECK_FALSE(sees(9, -10.1, 0));
  }
}

SIGHTLINE_TEST("Sight into tiles passes from cell to cell, and stops at a thin wall on their face", "[penetration]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_tiles({{2, -1}, 2, 3, 1}, std::vector<std::uint32_t>{1, 1, 0});
  CHECK(yard.look({.penetration = 3}).contains(at<T>(4.9, 0)));
  CHECK_FALSE(yard.look({.penetration = 9}).contains(at<T>(6.1, 0)));
  CHECK_FALSE(yard.look({.origin = {3, 0}, .penetration = 9}).contains(at<T>(1.9, 0)));
  yard.scene.add_segment({2, -1}, {2, 1});
  CHECK_FALSE(yard.look({.penetration = 3}).contains(at<T>(2.1, 0)));
}

SIGHTLINE_TEST("In a round room, penetration adds a ring", "[penetration]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_room(sl::circle_points<T>({{0, 0}, 5}, T(1e-4)));
  CHECK(yard.look({.penetration = 2}).area() == about(49 * sl::full_turn<double> / 2, 0.05));
  CHECK(yard.look({.range = 6, .penetration = 2}).area() == about(36 * sl::full_turn<double> / 2, 0.05));
}

SIGHTLINE_TEST("Penetration at a shared face does not depend on which solid was added first", "[penetration]") {
  using T = TestType;
  const auto yard_of = [](std::vector<sl::Aabb<T>> boxes, bool is_reversed) {
    Yard<T> yard;
    if (is_reversed) std::swap(boxes[0], boxes[1]);
    for (const auto& box : boxes) yard.add_box(box.lower, box.upper);
    return yard;
  };
  for (const bool is_reversed : {false, true}) {
    auto inside = yard_of({{{-2, -2}, {2, 2}}, {{2, -2}, {6, 2}}}, is_reversed);
    CHECK(inside.look({.penetration = 3}).area() == about(16));
    CHECK_FALSE(sl::can_see(inside.scene, {.penetration = 3}, {3, 0}));
    auto flush = yard_of({{{2, -2}, {3, 2}}, {{2, -2}, {6, 2}}}, is_reversed);
    CHECK(flush.look({.penetration = 3}).contains(at<T>(2.9, 0)));
    CHECK_FALSE(flush.seen.contains(at<T>(3.1, 0)));
  }
}

TEST_CASE("Where sight into a solid ends at the range, its chords keep the arc's tolerance", "[penetration]") {
  Yard<double> yard;
  yard.scene.add_room(levels::rectangle<double>({-1, -1}, {1, 1}));
  for (const double tolerance : {1e-3, 1e-7}) {
    const auto outline = yard.look({.range = 9, .arc_tolerance = tolerance, .penetration = 1e4}).vertices();
    double nearest = 9;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const sl::Vec2<double> middle = (outline[i] + outline[(i + 1) % outline.size()]) / 2.0;
      nearest = std::min(nearest, std::hypot(middle.x, middle.y));
    }
    CHECK(nearest == about(9 * (1 - tolerance / 2), 9 * tolerance / 2 * 1.001));
    CHECK(outline.size() > 8);
  }
}

SIGHTLINE_TEST("optimize() does not change the outline inside solids", "[penetration]") {
  using T = TestType;
  const levels::Level level = levels::boulders(300, 5);
  Yard<T> meshed{levels::optimized_scene<T>(level), {}, {}};
  Yard<T> loose{sl::Scene<T>(meshed.scene.bounds()), {}, {}};
  levels::add_level(loose.scene, level);
  const auto is_close = [](sl::Vec2<T> a, sl::Vec2<T> b) { return std::hypot(a.x - b.x, a.y - b.y) < T(1e-5); };
  for (std::size_t i = 0; i < 40; ++i) {
    const sl::View<T> view{.origin = sl::Vec2<T>(level.viewpoints[i]),
                           .range = i % 2 == 0 ? T{12} : T{99},
                           .penetration = static_cast<T>(1 + i % 5)};
    const auto one = meshed.look(view).vertices();
    const auto other = loose.look(view).vertices();
    REQUIRE(std::equal(one.begin(), one.end(), other.begin(), other.end(), is_close));
  }
}
