// The faces of round solids, whose deep bands all cross, and of solids that only look round.

#include "levels/random.hpp"
#include "support/drawing.hpp"
#include "support/hall.hpp"
#include "support/testing.hpp"

#include <cmath>
#include <vector>

using support::Hall;

SIGHTLINE_TEST("The bands of a round pillar fill it once, however deep", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::converted<T>(levels::regular_polygon({0, 0}, 10, 32)));
  CHECK(hall.lit_area({.origin = {150, 1}}, 50) == about(16 * 100 * std::sin(sl::full_turn<double> / 32), 0.01));
}

SIGHTLINE_TEST("Bands that pass a pillar's centre keep their mitres, and need few vertices", "[faces]") {
  using T = TestType;
  constexpr double step = sl::full_turn<double> / 32;
  const auto corners = levels::regular_polygon({0, 0}, 10, 32);
  // Screens hide none, some or nearly all of the wall at each end of the arc.
  for (const auto& hidden : std::vector<levels::Point>{{0, 0}, {0, 0.95}, {0.7, 0}, {0.95, 0.4}}) {
    Hall<T> hall;
    hall.scene.add_polygon(levels::converted<T>(corners));
    for (const int end : {0, 1}) {
      const levels::Point edge = corners[8] + (corners[7] - corners[8]) * hidden[end];
      hall.scene.add_segment(at<T>(edge.x, (2 * end - 1) * (edge.y + 0.001)), at<T>(edge.x, (2 * end - 1) * 20));
    }
    for (const double depth : {10.0, 11.5, 14.0, 17.0}) {
      CAPTURE(hidden.x, hidden.y, depth);
      hall.lit_area({.origin = {150, 1}}, depth);
      // Each of the 16 bands may lose a corner to each of the others.
      CHECK(hall.faces.vertices().size() < 16 * 16);
      for (int wall = -7; wall < 7; ++wall) {
        const levels::Point normal{std::cos((wall + 0.5) * step), std::sin((wall + 0.5) * step)};
        const auto drawn_at = [&](double out, double across) {
          return support::drawn_at(hall.faces, sl::Vec2<T>(normal * out + levels::Point(-normal.y, normal.x) * across));
        };
        CHECK(drawn_at(6, 0.01).normal.y == about(normal.y, 1e-3));
        CHECK(drawn_at(10.2 - depth, 0.01).count == 1);
        if (std::abs(wall) < 5 && depth > 10) CHECK(drawn_at(9.7 - depth, 0.01).count == 0);
        for (const double across : {-0.9, 0.9}) CHECK(drawn_at(6, across).count == 1);
      }
      if (hidden.y == 0 && depth < 15) CHECK(support::drawn_at(hall.faces, at<T>(-0.2, 7)).count == 1);
      support::for_each_drawn(hall.faces, [&](const auto& triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
          const sl::Vec2<T> by_corner = triangle[i].position * T(0.9) + triangle[(i + 1) % 3].position * T(0.06) +
                                        triangle[(i + 2) % 3].position * T(0.04);
          REQUIRE(support::drawn_at(hall.faces, by_corner).count <= 1);
        }
      });
    }
  }
}

SIGHTLINE_TEST("The bands of a curve that is no circle keep their depth", "[faces]") {
  using T = TestType;
  // Walls of one length, with turns that tighten from 5 to 20 degrees.
  std::vector<sl::Vec2<T>> ring{{0, 0}};
  for (const double heading : {-0.6, -0.51, -0.42, -0.33, 0.02, 0.37, 0.72})
    ring.push_back(ring.back() + at<T>(std::cos(heading), std::sin(heading)));
  ring.insert(ring.end(), {at<T>(30, 40), at<T>(-25, 40)});
  Hall<T> hall;
  hall.scene.add_polygon(ring);
  hall.lit_area({.origin = {3, -40}}, 15);
  for (std::size_t i = 0; i < 7; ++i) {
    const sl::Vec2<T> along = ring[i + 1] - ring[i];
    for (int k = 0; k < 56; ++k) {
      const sl::Vec2<T> behind = sl::Vec2<T>(-along.y, along.x) * static_cast<T>(int{k / 4} + 0.6);
      REQUIRE(support::drawn_at(hall.faces, ring[i] + along * static_cast<T>(0.1 + k % 4 * 0.26) + behind).count == 1);
    }
  }
}

SIGHTLINE_TEST("A band behind a moving convex body stays in it, however it is turned and scaled", "[faces][property]") {
  using T = TestType;
  levels::Random random(11);
  for (int round = 0; round < 400; ++round) {
    // An egg, whose sides are not all as far from its middle.
    auto egg = levels::regular_polygon({0, 0}, 1, random.whole(5, 24));
    const double length = random.real(1, 4);
    for (levels::Point& corner : egg) corner.x *= corner.x > 0 ? length : 1;
    const auto ring = levels::converted<T>(egg);
    auto place = sl::Transform<T>::from_angle(random.point_in<T>({{0, 0}, {100, 100}}), static_cast<T>(random.angle()));
    const double scale = random.real(0.5, 5);
    place.rotation *= static_cast<T>(scale);
    Hall<T> hall;
    // One-way walls must run clockwise to face outward.
    const bool is_one_way = round % 5 == 0;
    const auto given = is_one_way ? std::vector(ring.rbegin(), ring.rend()) : ring;
    hall.scene.set_transform(*hall.scene.add_polygon(given, {.moving = true, .one_way = is_one_way}), place);
    const sl::Vec2<T> way = sl::Ray<T>::from_angle({0, 0}, static_cast<T>(random.angle())).direction;
    CAPTURE(round);
    REQUIRE(hall.lit_area({.origin = place.apply(way * static_cast<T>(length + 0.1))}, random.real(0.1, 2) * scale) >
            0);
    for (const auto& vertex : hall.faces.vertices()) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const levels::Point start(place.apply(ring[i]));
        const levels::Point along = levels::Point(place.apply(ring[(i + 1) % ring.size()])) - start;
        const levels::Point offset = levels::Point(vertex.position) - start;
        REQUIRE(along.x * offset.y - along.y * offset.x > -1e-3 * std::hypot(along.x, along.y));
      }
    }
  }
}

SIGHTLINE_TEST("A band does not reach the hollow middle of a moving body", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  const auto add = [&](std::vector<sl::Vec2<T>> ring) { hall.scene.add_polygon(ring, {.moving = true}); };
  // The range lets it see one unit of a face along y = -10, and the depth would get to the middle.
  const auto lit_area = [&] { return hall.lit_area({.origin = {0, T(-11.2)}, .range = T(1.3)}, 10); };
  SECTION("that is a cup") {
    add({{-10, -10}, {10, -10}, {10, 10}, {8, 10}, {8, -8}, {-8, -8}, {-8, 10}, {-10, 10}});
    CHECK(lit_area() == about(2));
  }
  SECTION("that turns one way at every corner, but goes round twice") {
    add({{-10, -10}, {10, -10}, {10, 10}, {-7, 10}, {-7, -7}, {7, -7}, {7, 7}, {-10, 7}});
    CHECK(lit_area() == about(3));
  }
}

SIGHTLINE_TEST("A plank's band does not run on into a round body behind it", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_circle({{0, 0}, 5}, {.moving = true});
  hall.scene.add_polygon(levels::rectangle<T>({-1, -8}, {1, -7}), {.moving = true});
  hall.lit_area({.origin = {0, -30}}, 6);
  CHECK(support::drawn_at(hall.faces, {T(0.3), T(-7.4)}).count == 1);
  CHECK(support::drawn_at(hall.faces, {T(0.3), -6}).count == 0);
}
