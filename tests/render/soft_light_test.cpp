#include "support/disc_light.hpp"
#include "support/drawing.hpp"
#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

using support::average_at;

SIGHTLINE_TEST("Soft shadows are close to the average of many point lights", "[soft]") {
  using T = TestType;
  levels::Level sticks = levels::random_walls(25, {{0, 0}, {600, 400}}, 3);
  for (levels::Outline& stick : sticks.outlines)
    stick.points[1] = stick.points[0] + (stick.points[1] - stick.points[0]) / 6.0;
  for (const levels::Level& level : {levels::gallery(), sticks}) {
    const auto scene = levels::optimized_scene<T>(level);
    const sl::Vec2<T> center{268, 186};
    sl::SoftLight<T> light;
    REQUIRE(light.build(scene, {.origin = center}, 8) == sl::Status::ok);
    levels::Random random(11);
    std::vector<double> errors;
    for (int i = 0; i < 2500; ++i) {
      const auto point = random.point_in(scene.bounds());
      const double expected = average_at(scene, center, 8, point);
      const double drawn = support::drawn_at(light, point).coverage;
      if (expected != drawn && (std::abs(expected - 0.5) < 0.5 || std::abs(drawn - 0.5) < 0.49))
        errors.push_back(std::abs(drawn - expected));
      REQUIRE(drawn == about(expected, 0.3));
    }
    // These are the points in a penumbra, where a hard shadow would be off by a quarter on average.
    REQUIRE(errors.size() > 50);
    std::sort(errors.begin(), errors.end());
    CHECK(errors[errors.size() / 2] < 0.02);
    CHECK(errors[errors.size() * 95 / 100] < 0.1);
  }
}

SIGHTLINE_TEST("A corner in line with another, or with the end of a chord, leaves no smudge", "[soft]") {
  using T = TestType;
  // Each has a crate, a lamp in the middle of a cell, and a point that is well clear of the crate's shadows.
  struct Case {
    levels::Box crate;
    levels::Point lamp{};
    double range = 0;
    levels::Point lit{};
  };
  for (const auto& [crate, lamp, range, lit] :
       {Case{{{5, 6}, {7, 8}}, {7.5, 7.5}, 6.3, {8.1, 11.2}}, Case{{{3, 3}, {4, 5}}, {4.5, 3.5}, 99, {7.3, 0.9}}}) {
    for (const double unit : {1.0, 0.1}) {
      sl::Scene<T> scene({{0, 0}, at<T>(12 * unit, 12 * unit)});
      scene.add_polygon(levels::rectangle<T>(sl::Vec2<T>(crate.lower * unit), sl::Vec2<T>(crate.upper * unit)));
      scene.add_polygon(levels::rectangle<T>(at<T>(unit, 2 * unit), at<T>(3 * unit, 4 * unit)));
      sl::SoftLight<T> light;
      const sl::View<T> view{.origin = sl::Vec2<T>(lamp * unit), .range = static_cast<T>(range * unit)};
      light.build(scene, view, static_cast<T>(0.3 * unit));
      CAPTURE(range, unit);
      REQUIRE(average_at(scene, view.origin, 0.3 * unit, sl::Vec2<T>(lit * unit)) == 1);
      CHECK(support::drawn_at(light, sl::Vec2<T>(lit * unit)).coverage == about(1, 0.01));
    }
  }
}

SIGHTLINE_TEST("No radius lights a sealed room, or lets light out of one", "[soft]") {
  using T = TestType;
  levels::Random random(12);
  const sl::Aabb<T> room{{0, 0}, {4, 3}};
  const sl::Aabb<T> inside{room.lower + T(1e-4), room.upper - T(1e-4)};
  sl::SoftLight<T> light;
  for (int round = 0; round < 60; ++round) {
    Yard<T> yard;
    yard.scene.add_polyline({{0, 0}, {4, 0}, {4, 3}, {0, 3}, {0, 0}});
    for (int i = 0; i < 3; ++i) yard.scene.add_segment(random.point_in(yard.scene.bounds()), random.point_in(room));
    // Often in line with a wall, or nearly touching one.
    const auto origin =
        round % 3 == 0 ? at<T>(-0.01, random.whole(-1, 3)) : random.point_in(sl::Aabb<T>{{-2, -2}, {6, 5}});
    light.build(yard.scene, {.origin = origin}, static_cast<T>(random.real(0.1, 5)));
    REQUIRE_FALSE(light.indices().empty());
    for (const auto& vertex : light.vertices()) {
      REQUIRE((room.contains(origin) ? sl::detail::padded(room, T(1e-4)).contains(vertex.position)
                                     : !inside.contains(vertex.position)));
    }
    for (int i = 0; i < 10 && !room.contains(origin); ++i)
      REQUIRE(support::drawn_at(light, random.point_in(inside)).coverage == 0);
  }
}

SIGHTLINE_TEST("A corner that is hidden by a rounding step lets no light into a sealed room", "[soft]") {
  using T = TestType;
  sl::SoftLight<T> light;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    levels::Random random(seed);
    const auto nudged = [&](int tenths) {
      const auto exact = static_cast<T>(tenths * 0.1);
      return std::nextafter(exact, exact + static_cast<T>(random.whole(-1, 1)));
    };
    const sl::Vec2<T> lamp{nudged(random.whole(1, 9)), nudged(random.whole(1, 9))};
    sl::Scene<T> scene({{0, 0}, {1, 1}});
    std::vector<sl::Aabb<T>> insides;
    for (int i = 0; i < 6; ++i) {
      const sl::Cell low{random.whole(1, 7), random.whole(1, 7)};
      const sl::Cell high{low.x + random.whole(1, 2), low.y + random.whole(1, 2)};
      std::vector<sl::Vec2<T>> ring;
      for (const sl::Cell corner : {low, {high.x, low.y}, high, {low.x, high.y}})
        ring.push_back({nudged(corner.x), nudged(corner.y)});
      const sl::Aabb<T> room{ring[0], ring[2]};
      if (sl::detail::padded(room, T(1e-3)).contains(lamp)) continue;
      ring.push_back(ring[0]);
      scene.add_polyline(ring);
      insides.push_back({room.lower + T(1e-4), room.upper - T(1e-4)});
    }
    if (seed % 2 == 1) scene.optimize();
    light.build(scene, {.origin = lamp}, T(0.07));
    int leaks = 0;
    support::for_each_drawn(light, [&](const auto& corners) {
      const sl::Vec2<T> middle = (corners[0].position + corners[1].position + corners[2].position) / T(3);
      for (const sl::Aabb<T>& inside : insides) leaks += int{inside.contains(middle)};
    });
    CAPTURE(seed);
    REQUIRE(leaks == 0);
  }
}

SIGHTLINE_TEST("A light with no radius has hard shadows", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({2, 0}, {3, 2});
  sl::SoftLight<T> light;
  light.build(yard.scene, {}, 0);
  CHECK(support::drawn_at(light, at<T>(8, -0.01)).coverage == about(1));
  CHECK(support::drawn_at(light, at<T>(8, 0.01)).coverage == 0);
}

SIGHTLINE_TEST("Every edge of a soft light that has light on both sides is shared whole by two triangles", "[soft]") {
  using T = TestType;
  const levels::Level level = levels::gallery();
  const auto scene = levels::optimized_scene<T>(level);
  sl::SoftLight<T> light;
  levels::Random random(13);
  for (int round = 0; round < 24; ++round) {
    const sl::View<T> view{.origin = random.point_in(sl::Aabb<T>{{230, 140}, {340, 260}}),
                           .range = round % 2 == 0 ? T(130) : sl::unlimited<T>};
    light.build(scene, view, static_cast<T>(random.real(1, 12)));
    std::map<std::array<T, 4>, int> edges;
    support::for_each_drawn(light, [&](const auto& corners) {
      for (std::size_t k = 0; k < 3; ++k) {
        const sl::Vec2<T> a = corners[k].position;
        const sl::Vec2<T> b = corners[(k + 1) % 3].position;
        ++edges[{a.x, a.y, b.x, b.y}];
        --edges[{b.x, b.y, a.x, a.y}];
      }
    });
    // An edge with no twin is on a wall, or where the light has faded out. A hair outside it, coverage is no lower if
    // not.
    for (const auto& [edge, count] : edges) {
      const sl::Vec2<T> along{edge[2] - edge[0], edge[3] - edge[1]};
      if (count <= 0 || std::hypot(along.x, along.y) < T(0.1)) continue;
      const sl::Vec2<T> middle{(edge[0] + edge[2]) / 2, (edge[1] + edge[3]) / 2};
      const sl::Vec2<T> out = sl::Vec2<T>{along.y, -along.x} * (T(0.0005) / std::hypot(along.x, along.y));
      // No chord of the arc is further in than this.
      if (std::hypot(middle.x - view.origin.x, middle.y - view.origin.y) > view.range * T(0.9985)) continue;
      const bool is_on_wall = !sl::line_of_sight(scene, middle - out, middle + out);
      CAPTURE(round, middle.x, middle.y);
      REQUIRE((is_on_wall || light.coverage_at(middle - out) - light.coverage_at(middle + out) < T(0.03)));
      REQUIRE((is_on_wall || light.coverage_at(middle + out) < T(0.999)));
    }
  }
}

SIGHTLINE_TEST("Coverage rises smoothly across a penumbra, right up to full light, however far from the origin",
               "[soft]") {
  using T = TestType;
  for (const double shift : {0.0, 1e5}) {
    const auto place = [&](double x, double y) { return at<T>(shift + x, shift + y); };
    sl::Scene<T> scene({place(-20, -20), place(20, 20)});
    scene.add_segment(place(0, 0), place(0, -20));
    sl::SoftLight<T> light;
    light.build(scene, {.origin = place(-10, 0)}, 2);
    for (const double x : {3.1, 7.3, 18.9}) {
      double before = 0;
      for (int step = -150; step <= 150; ++step) {
        // The line from the point through the corner passes the light's centre at this share of its radius.
        const sl::Vec2<T> point = place(x, x * step / 500 + 0.001);
        const double y = double{point.y} - shift;
        const double chord = std::clamp(5 * y / std::hypot(x, y), -1.0, 1.0);
        const double expected =
            0.5 + (chord * std::sqrt(1 - chord * chord) + std::asin(chord)) * 2 / sl::full_turn<double>;
        const double drawn = light.coverage_at(point);
        CAPTURE(shift, x, step);
        REQUIRE(drawn == about(expected, 0.06));
        REQUIRE(drawn - before == about(0.012, 0.0121));
        REQUIRE(support::drawn_at(light, point).count <= 1);
        before = drawn;
      }
      CHECK(before == about(1, 1e-6));
    }
  }
}

SIGHTLINE_TEST("A soft light keeps to its cone and its range", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({2, -2}, {3, T(1.9)});
  sl::SoftLight<T> light;
  yard.add_box({-3, 3}, {T(-2.8), 4});
  light.build(yard.scene, {.range = 8, .facing = {0, 1}, .fov = sl::full_turn<T> / 4}, 1);
  CHECK(light.coverage_at({T(-4.5), 7}) < T(0.9));
  CHECK(light.coverage_at({0, T(7.9)}) == 1);
  for (const auto& vertex : light.vertices()) {
    REQUIRE(std::abs(vertex.position.x) <= vertex.position.y + T(1e-4));
    REQUIRE(std::hypot(vertex.position.x, vertex.position.y) <= T(8.0001));
  }
}

SIGHTLINE_TEST("A soft light goes stale with its radius, and with a wall that only its penumbra reaches", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_polyline({{-10, 0}, {-5, 0}, {-5, 10}});
  const sl::BodyId door = *yard.scene.add_segment({-10, 1}, {-6, 1});
  const sl::View<T> view{.origin = {-9, T(0.5)}, .range = 3};
  sl::SoftLight<T> light;
  CHECK_FALSE(light.is_current(yard.scene, view, 0));
  light.build(yard.scene, view, T(0.25));
  yard.add_box({5, 5}, {6, 6});
  CHECK(light.is_current(yard.scene, view));
  CHECK_FALSE(light.is_current(yard.scene, view, 1));
  yard.scene.set_enabled(door, false);
  CHECK_FALSE(light.is_current(yard.scene, view));

  // The centre sees nothing above y = 0 past x = -5.
  Yard<T> slit;
  slit.scene.add_polyline({{-5, 0}, {-5, 10}});
  slit.scene.add_polyline({{-10, T(0.25)}, {-5, T(0.25)}});
  const sl::View<T> low{.origin = {-9, 0}};
  light.build(slit.scene, low, 1);
  REQUIRE(light.coverage_at({8, 2}) > 0);
  slit.add_box({7, T(1.5)}, {8, 2});
  CHECK_FALSE(light.is_current(slit.scene, low));
}

SIGHTLINE_TEST("A bad radius leaves a soft light empty", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  sl::SoftLight<T> light;
  for (const auto& [radius, status] :
       {std::pair{T{-1}, sl::Status::invalid_radius}, std::pair{support::not_a_number<T>(), sl::Status::not_finite}}) {
    light.build(yard.scene, {}, 1);
    CHECK(light.build(yard.scene, {}, radius) == status);
    CHECK((light.status() == status && light.indices().empty() && light.coverage_at({1, 1}) == 0));
    CHECK_FALSE(light.is_current(yard.scene, {}));
  }
}
