// Faces end where solid ground ends, as that is in the scene just now.

#include "levels/random.hpp"
#include "support/allocations.hpp"
#include "support/hall.hpp"
#include "support/testing.hpp"

#include <sightline/geometry/detail/cell_mesh.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

using support::Hall;

/// Corners on a small lattice, so that walls touch, cross and meet at right angles.
template <typename T>
std::vector<sl::Vec2<T>> lattice_ring(levels::Random& random) {
  const bool is_square = random.chance(0.5);
  std::vector<sl::Vec2<T>> ring(static_cast<std::size_t>(2 * random.whole(2, 7)));
  sl::Vec2<T> corner = at<T>(random.whole(-5, 5), random.whole(-5, 5));
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (!is_square || i % 2 == 0) corner.x = static_cast<T>(random.whole(-5, 5));
    if (!is_square || i % 2 == 1) corner.y = static_cast<T>(random.whole(-5, 5));
    ring[i] = corner;
  }
  const auto angle_of = [](sl::Vec2<T> point) { return std::atan2(double{point.y} - 0.13, double{point.x} - 0.31); };
  if (!is_square) std::sort(ring.begin(), ring.end(), [&](auto a, auto b) { return angle_of(a) < angle_of(b); });
  return ring;
}

}  // namespace

SIGHTLINE_TEST("Faces end at the far side of a solid that has become thin", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  const sl::View<T> view{.origin = {2, -20}};
  const sl::BodyId crate = *hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 10}));
  REQUIRE(hall.lit_area(view, 3) == about(90));
  const auto stays_at = [&](double area, double depth) { REQUIRE(hall.lit_area(view, depth) == about(area)); };
  SECTION("by a deeper band") { stays_at(300, 12); }
  SECTION("by shrinking") {
    hall.scene.set_transform(crate, {{0, 0}, {T(0.1), 0}});
    stays_at(3, 3);
  }
  SECTION("by giving its slots to another") {
    hall.scene.remove(crate);
    for (int round = 0; round < 2; ++round) {
      const sl::BodyId plank = *hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 1}));
      CHECK(hall.lit_area(view, 3) == about(30));
      hall.scene.remove(plank);
    }
  }
  SECTION("in another scene") {
    hall.scene = sl::Scene<T>(hall.scene.bounds());
    hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 1}));
    stays_at(30, 3);
  }
}

SIGHTLINE_TEST("Faces go on into a solid that has come behind a thin one, while it is there", "[faces]") {
  using T = TestType;
  const sl::View<T> view{.origin = {7, -20}, .clip = sl::Aabb<T>{{5, -50}, {25, 50}}};
  const auto backing = levels::rectangle<T>({-20, 1}, {50, 10});
  for (const bool is_meshed : {false, true}) {
    CAPTURE(is_meshed);
    Hall<T> hall;
    hall.scene.add_polygon(std::vector<sl::Vec2<T>>{{30, 0}, {30, 1}, {0, 1}, {0, 0}});
    hall.scene.optimize();
    REQUIRE(hall.lit_area(view, 3) == about(20));
    const sl::BodyId body = *hall.scene.add_polygon(backing);
    if (is_meshed) hall.scene.optimize();
    REQUIRE(hall.lit_area(view, 3) == about(60));
    hall.scene.remove(body);
    CHECK(hall.lit_area(view, 3) == about(20));
    for (int round = 0; round < 2; ++round) {
      const sl::BodyId moving = *hall.scene.add_polygon(backing, {.moving = true});
      CHECK(hall.lit_area(view, 3) == about(60));
      hall.scene.remove(moving);
    }
  }
}

SIGHTLINE_TEST("The long mitre of a sharp room ends at a far side that only its tip reaches", "[faces]") {
  using T = TestType;
  // The corner at (0, 0) has the cosine 3/5, so with depth 3 its mitre gets to (-6, -3). The solid ends at x = -5.
  const std::vector<sl::Vec2<T>> ring{{40, -9}, {40, 0}, {0, 0}, {30, 40}, {-5, 40}, {-5, -9}};
  Hall<T> hall;
  hall.scene.add_polygon(ring);
  hall.scene.optimize();
  // It sees 10 of each wall. The mitre has 6 × 3, less a tip of 1 × 4/3 / 2.
  CHECK(hall.lit_area({.origin = {6, 3}, .clip = sl::Aabb<T>{{-50, -50}, {10, 8}}}, 3) ==
        about(2 * 10 * 3 + 18 - 2 / 3.0));
}

SIGHTLINE_TEST("Faces stay out of a room that has come near", "[faces]") {
  using T = TestType;
  const auto beyond = levels::rectangle<T>({11, -20}, {30, 30});
  for (const bool is_moved : {false, true}) {
    Hall<T> hall;
    hall.scene.add_room(levels::rectangle<T>({0, 0}, {10, 10}));
    const sl::BodyId room = is_moved ? *hall.scene.add_room(beyond) : sl::BodyId{};
    if (is_moved) hall.scene.set_transform(room, {.position = {50, 0}});
    REQUIRE(hall.lit_area({.origin = {5, 5}}, 3) == about(16 * 16 - 100));
    is_moved ? void(hall.scene.set_transform(room, {})) : void(hall.scene.add_room(beyond));
    CHECK(hall.lit_area({.origin = {5, 5}}, 3) == about(14 * 16 - 100));
  }
}

SIGHTLINE_TEST("A mitre ends at a far side of many short walls", "[faces]") {
  using T = TestType;
  // The back of an alcove's corner is cut off along x + y = 5, by many short walls.
  std::vector<sl::Vec2<T>> ring{{-20, 4}, {-20, 0}, {0, 0}, {0, -20}, {4, -20}};
  for (int i = 0; i <= 48; ++i) ring.push_back(at<T>(4 - i / 16.0, 1 + i / 16.0));
  for (const T angle : {T(0), sl::full_turn<T> / 8}) {
    Hall<T> hall;
    const auto turn = sl::Transform<T>::from_angle({120, 130}, angle);
    hall.scene.set_transform(*hall.scene.add_polygon(ring), turn);
    CHECK(hall.lit_area({.origin = turn.apply({-3, -3}), .range = 5}, 3) == about(2 * 7 * 3 + 9 - 0.5));
  }
}

SIGHTLINE_TEST("Walls of a few rounding steps at a corner let no mitre out of the far side", "[faces]") {
  using T = TestType;
  const T step = sl::detail::relative_error<T> * 64;
  const auto nudged = [step](int x, int y) { return at<T>(100, 100) + at<T>(x, y) * step; };
  for (int code = 0; code < 9 * 9 * 9 * 9; ++code) {
    const sl::Vec2<T> first = nudged(code % 9 - 4, code / 9 % 9 - 4);
    const sl::Vec2<T> second = nudged(code / 81 % 9 - 4, code / 729 - 4);
    CAPTURE(code);
    // A room's corner, which is two depths thick, and then a solid's.
    for (const bool is_room : {true, false}) {
      std::vector<sl::Vec2<T>> ring{{90, 96}, {90, 100}, {100, 100}, first, second, {second.x, is_room ? 110 : 96}};
      if (is_room) ring.insert(ring.end(), {{102, 110}, {102, 96}});
      Hall<T> hall;
      hall.scene.add_polygon(ring);
      hall.lit_area({.origin = {92, 105}, .range = 10}, 1);
      for (const auto& vertex : hall.faces.vertices()) REQUIRE(vertex.position.x < (is_room ? T(102.01) : T(100.01)));
    }
  }
}

SIGHTLINE_TEST("Faces allocate nothing for the same light", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  levels::Random random(3);
  for (int i = 0; i < 600; ++i) {
    const auto place =
        sl::Transform<T>::from_angle(random.point_in<T>({{-90, -90}, {190, 190}}), static_cast<T>(random.angle()));
    hall.scene.set_transform(*hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {1, i % 2 == 0 ? 1 : T(0.1)})),
                             place);
  }
  hall.lit_area({.origin = {50, 50}}, 0.25);
  const std::size_t before = support::allocation_count();
  hall.faces.build(hall.scene, hall.seen, T(0.25));
  CHECK(support::allocation_count() == before);
}

SIGHTLINE_TEST("Faces have the same vertices whether their walls are still or moving", "[faces][property]") {
  using T = TestType;
  levels::Random random(5);
  std::size_t compared = 0;
  for (int round = 0; round < 300; ++round) {
    Hall<T> still;
    Hall<T> moving;
    const auto turn = sl::Transform<T>::from_angle({0, 0}, static_cast<T>(round % 2 * random.angle()));
    for (int count = random.whole(1, 3); count > 0; --count) {
      const auto ring = lattice_ring<T>(random);
      const bool is_room = random.chance(0.2);
      for (Hall<T>* hall : {&still, &moving}) {
        const sl::BodyOptions options{.moving = hall == &moving, .one_way = count == 3};
        const auto body = is_room ? hall->scene.add_room(ring, options) : hall->scene.add_polygon(ring, options);
        hall->scene.set_transform(*body, turn);
      }
    }
    const double depth = random.whole(1, 12) / 8.0;
    for (int light = 0; light < 8; ++light) {
      const sl::View<T> view{.origin = random.point_in<T>({{-7, -7}, {7, 7}}),
                             .range = static_cast<T>(random.real(2, 15))};
      still.lit_area(view, depth);
      moving.lit_area(view, depth);
      const auto of_still = still.faces.vertices();
      const auto of_moving = moving.faces.vertices();
      CAPTURE(round, light);
      REQUIRE(support::are_in_same_places(of_still, of_moving));
      compared += of_moving.size();
    }
  }
  CHECK(compared > 10'000);
}

SIGHTLINE_TEST("Faces have the same vertices whatever was built in them before", "[faces][property]") {
  using T = TestType;
  levels::Random random(6);
  std::size_t compared = 0;
  for (int round = 0; round < 300; ++round) {
    Hall<T> hall;
    for (int count = random.whole(1, 3); count > 0; --count) {
      const auto turn = sl::Transform<T>::from_angle(at<T>(random.whole(-4, 4), 0), static_cast<T>(round % 2 * count));
      hall.scene.set_transform(*hall.scene.add_polygon(lattice_ring<T>(random), {.moving = count == 3}), turn);
    }
    // A room's wall may cross a round solid.
    if (round % 3 == 0) {
      hall.scene.add_circle({random.point_in<T>({{-5, -5}, {5, 5}}), 2});
      hall.scene.add_room(lattice_ring<T>(random));
    }
    hall.scene.optimize();
    const double depth = random.whole(1, 12) / 8.0;
    for (int light = 0; light < 8; ++light) {
      const sl::View<T> view{.origin = random.point_in<T>({{-9, -9}, {9, 9}})};
      hall.lit_area(view, depth);
      sl::LitFaces<T> fresh;
      fresh.build(hall.scene, hall.seen, static_cast<T>(depth));
      CAPTURE(round, light);
      REQUIRE(support::are_in_same_places(hall.faces.vertices(), fresh.vertices()));
      compared += fresh.vertices().size();
    }
  }
  CHECK(compared > 10'000);
}
