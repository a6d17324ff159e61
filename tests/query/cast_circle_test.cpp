#include "levels/random.hpp"
#include "support/odd_numbers.hpp"
#include "support/size_check.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

/// Moves a disc by `move`, and slides it along what it meets, as the manual does.
template <typename T>
void slide(const sl::Scene<T>& scene, sl::Circle<T>& disc, sl::Vec2<T> move) {
  for (int turn = 0; turn < 4; ++turn) {
    const T length = std::hypot(move.x, move.y);
    const auto hit = sl::cast_circle(scene, disc, move, {}, length);
    if (!hit) return void(disc.center += move);
    disc.center += move * (hit->distance / length);
    move *= 1 - hit->distance / length;
    move -= hit->normal * (move.x * hit->normal.x + move.y * hit->normal.y);
  }
}

}  // namespace

SIGHTLINE_TEST("A disc stops at a face or at an end, with the normal from the contact", "[cast_circle]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId wall = *yard.scene.add_segment({5, -2}, {5, 2});
  const auto face = sl::cast_circle(yard.scene, {{0, 1}, 1}, {7, 0});
  REQUIRE(face);
  CHECK((face->body == wall && face->normal == at<T>(-1, 0) && face->point.y == 1 && face->point.x < 5));
  CHECK((face->distance < 4 && double{face->distance} == about(4, 1e-5)));

  // The centre passes 3 from the end, so a radius of 5 touches 4 short of it.
  const auto end = sl::cast_circle(yard.scene, {{-9, 5}, 5}, {1, 0});
  REQUIRE(end);
  CHECK(double{end->distance} == about(10));
  CHECK((double{end->normal.x} == about(-0.8) && double{end->normal.y} == about(0.6)));
  CHECK_FALSE(sl::cast_circle(yard.scene, {{-9, 5}, 5}, {1, 0}, {}, T(9.9)));
}

SIGHTLINE_TEST("A disc on or across a wall hits at 0, unless it is moving away", "[cast_circle]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({5, -5}, {7, 5});
  for (const T x : {T(4), T(4.5), T(5)}) {
    const auto hit = sl::cast_circle(yard.scene, {{x, 0}, 1}, {1, 3});
    CHECK((hit && hit->distance == 0 && hit->normal == at<T>(-1, 0)));
    CHECK_FALSE(sl::cast_circle(yard.scene, {{x, 0}, 1}, {-1, 3}));
  }
}

SIGHTLINE_TEST("A disc fits a corridor of its own width, and passes the joints in its walls", "[cast_circle]") {
  using T = TestType;
  Yard<T> yard;
  for (const T y : {T(-1), T(1)}) yard.scene.add_polyline({{-4, y}, {0, y}, {4, y}});
  CHECK_FALSE(sl::cast_circle(yard.scene, {{-8, 0}, 1}, {1, 0}));
  CHECK(sl::cast_circle(yard.scene, {{-8, 0}, T(1.001)}, {1, 0}));
}

SIGHTLINE_TEST("A disc goes by filters, one-way walls and the height of the eye, and terrain stops it",
               "[cast_circle]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({2, 5}, {2, -5}, {.one_way = true});
  yard.scene.add_segment({4, -5}, {4, 5}, {.heights = {0, 1}});
  yard.scene.add_segment({6, -5}, {6, 5}, {.layers = 2});
  yard.scene.add_segment({8, -5}, {8, 5}, {.terrain = true});
  const auto reach = [&](const sl::Filter& filter) {
    return double{sl::cast_circle(yard.scene, {{0, 0}, 1}, {1, 0}, filter).value_or(sl::Hit<T>{}).distance};
  };
  CHECK(reach({}) == about(3));
  CHECK(reach({.elevation = sl::Elevation{2, 2}}) == about(5));
  CHECK(reach({.mask = 1, .elevation = sl::Elevation{2, 2}}) == about(7));
}

SIGHTLINE_TEST("A disc with a bad radius, direction or distance gets no hit", "[cast_circle][bad_input]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_room(levels::rectangle<T>({-5, -5}, {5, 5}));
  CHECK(sl::cast_circle(yard.scene, {{0, 0}, 0}, {1, 0}));
  CHECK_FALSE(sl::cast_circle(yard.scene, {{0, 0}, -1}, {1, 0}));
  CHECK_FALSE(sl::cast_circle(yard.scene, {{0, 0}, support::not_a_number<T>()}, {1, 0}));
  CHECK_FALSE(sl::cast_circle(yard.scene, {{0, 0}, 1}, {0, 0}));
  CHECK_FALSE(sl::cast_circle(yard.scene, {{0, 0}, 1}, {1, 0}, {}, -1));
}

SIGHTLINE_TEST("A disc that is pressed along a slanted wall neither sinks in nor sticks", "[cast_circle]") {
  using T = TestType;
  for (const sl::Vec2<T> way : {at<T>(4, 3), at<T>(1, 1), at<T>(7, -1), at<T>(1, 0)}) {
    // Far from the origin, each step rounds the same way.
    const sl::Vec2<T> start{3000, 3000};
    sl::Scene<T> scene({{0, 0}, {9000, 9000}});
    scene.add_segment(start - way, start + way * T(700));
    const sl::Vec2<T> along = way / std::hypot(way.x, way.y);
    const sl::Vec2<T> inward{along.y, -along.x};
    sl::Circle<T> disc{start - inward, T(0.5)};
    double least = 1;
    for (int step = 0; step < 10'000; ++step) {
      slide(scene, disc, along * T(0.06) + inward * T(0.03));
      least =
          std::min(least, sl::detail::orient(start, start + way, disc.center) / support::size_of(support::Place(way)));
    }
    CAPTURE(way.x, way.y);
    CHECK(least >= 0.5);
    CHECK(support::size_of(support::Place(disc.center - start)) == about(600, 6));
  }
}

SIGHTLINE_TEST("A disc that slides among walls on whole coordinates never ends up across one",
               "[cast_circle][property]") {
  using T = TestType;
  levels::Random random(30);
  for (const T radius : {T(0.5), T(0.3), T(0)}) {
    sl::Scene<T> scene({{0, 0}, {30, 30}});
    std::vector<sl::Segment<T>> walls;
    scene.walls(*scene.add_room(levels::rectangle<T>({0, 0}, {30, 30})), walls);
    while (walls.size() < 50) {
      const sl::Vec2<T> a = at<T>(random.whole(5, 30), random.whole(5, 30));
      walls.push_back({a, a + at<T>(random.whole(-3, 3), random.whole(-3, 3))});
      scene.add_segment(walls.back().a, walls.back().b, {.moving = walls.size() % 4 == 0});
    }
    std::erase_if(walls, [](const sl::Segment<T>& wall) { return wall.a == wall.b; });
    scene.optimize();
    sl::Circle<T> disc{{1, 1}, radius};
    sl::Vec2<T> move{0, 0};
    double least = 1;
    double walked = 0;
    for (int step = 0; step < 10'000; ++step) {
      if (step % 25 == 0) move = at<T>(random.whole(-2, 2), random.whole(-2, 2)) / T(4);
      const support::Place before(disc.center);
      slide(scene, disc, move);
      walked += support::size_of(support::Place(disc.center) - before);
      for (const auto& [a, b] : walls)
        least = std::min(least, support::size_of(support::offset_from(support::Place(a), support::Place(b),
                                                                      support::Place(disc.center))));
    }
    CHECK(least >= double{radius} - 1e-5);
    CHECK(least > 0);
    CHECK(walked > 1000);
  }
}

TEST_CASE("A disc that pushes almost squarely on a slanted wall does not sink into it", "[cast_circle]") {
  levels::Random random(31);
  for (int round = 0; round < 24; ++round) {
    const float offset = round % 2 == 0 ? 1000 : 20'000;
    const sl::Vec2<float> middle(offset);
    const sl::Vec2<float> way = at<float>(random.whole(20, 90), random.whole(-90, 90));
    sl::Scene<float> scene({middle - 500.0F, middle + 500.0F});
    scene.add_segment(middle - way, middle + way);
    const sl::Vec2<float> along = way / std::hypot(way.x, way.y);
    const sl::Vec2<float> inward{along.y, -along.x};
    const sl::Vec2<float> move = (inward + along * static_cast<float>(random.real(0, 0.04))) * 0.1F;
    // In the last rounds it starts nearly across, as when a door has been shut on it.
    sl::Circle<float> disc{middle - inward * (round < 16 ? 1 : 0.02F), 0.5F};
    for (int step = 0; step < 2000; ++step) slide(scene, disc, round < 16 ? move : along * 0.005F - inward * 1e-5F);
    const double gap = sl::detail::orient(middle - way, middle + way, disc.center) / (2 * std::hypot(way.x, way.y));
    CAPTURE(round);
    CHECK(gap > (round < 16 ? 0.5 - 3 * 0x1p-23 * double{offset + 100} : 0));
  }
}
