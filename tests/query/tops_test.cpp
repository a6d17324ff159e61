#include "support/testing.hpp"

#include <vector>

namespace {

sl::Filter from_to(double eye, double target) { return {.elevation = sl::Elevation{eye, target}}; }

}  // namespace

SIGHTLINE_TEST("A floor hides each storey from the other, even straight below", "[tops]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({-10, -10}, {0, 10}, {.heights = {3, 4}});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    CHECK_FALSE(sl::line_of_sight(yard.scene, {-5, 0}, {-4, 0}, from_to(6, 0)));
    CHECK_FALSE(sl::line_of_sight(yard.scene, {-5, 0}, {-4, 0}, from_to(2, 6)));
    CHECK_FALSE(sl::line_of_sight(yard.scene, {-5, 0}, {-5, 0}, from_to(6, 0)));
    CHECK(sl::line_of_sight(yard.scene, {-5, 0}, {-4, 0}, from_to(6, 4)));
    CHECK(sl::line_of_sight(yard.scene, {-1, 0}, {5, 0}, from_to(6, 0)));
    CHECK_FALSE(sl::line_of_sight(yard.scene, {-1, 0}, {5, 0}, from_to(4, 0)));
    const std::vector<sl::Vec2<T>> points{{-5, 0}, {8, 0}};
    std::vector<std::uint8_t> sees(4);
    sl::sight_matrix(yard.scene, points, sees, from_to(6, 0));
    CHECK(sees == std::vector<std::uint8_t>{0, 0, 1, 1});
  }
}

SIGHTLINE_TEST("Rooms on two storeys are open to each other only where both have their floor", "[tops]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_room(levels::rectangle<T>({-8, -8}, {2, 8}), {.heights = {0, 3}});
  yard.scene.add_room(levels::rectangle<T>({-2, -8}, {8, 8}), {.heights = {3, 6}});
  CHECK(sl::line_of_sight(yard.scene, {-5, 0}, {5, 0}, from_to(1, 5)));
  CHECK_FALSE(sl::line_of_sight(yard.scene, {-5, 0}, {-4, 0}, from_to(1, 5)));
  CHECK_FALSE(sl::line_of_sight(yard.scene, {5, 0}, {4, 0}, from_to(5, 1)));
  sl::VisibleRegion<T> region;
  yard.builder.exact(yard.scene, {.filter = from_to(1, 5)}, region);
  CHECK(region.area() == about(6 * 16));
}

SIGHTLINE_TEST("A shot stops at the cover that hides its target, or on its top", "[tops]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId cover = yard.add_box({2, -1}, {4, 1}, {.heights = {0, 1}});
  const sl::Ray<T> east{{0, 0}, {3, 0}};
  const auto side = sl::raycast(yard.scene, east, from_to(2, -2), 8);
  REQUIRE(side);
  CHECK((side->body == cover && side->distance == 2 && side->height == 1 && side->normal == sl::Vec2<T>{-1, 0}));
  const auto top = sl::raycast(yard.scene, east, from_to(2, 0), 6);
  REQUIRE(top);
  CHECK((top->point == sl::Vec2<T>{3, 0} && top->height == 1 && top->normal == sl::Vec2<T>{0, 0}));
  CHECK_FALSE(sl::raycast(yard.scene, east, from_to(2, 0), 9));
  CHECK_FALSE(sl::raycast(yard.scene, east, from_to(2, 1), 3));
  CHECK(sl::raycast(yard.scene, east, from_to(0.5, 9))->height == 0.5);

  std::vector<std::optional<sl::Hit<T>>> firsts;
  sl::raycast_many(yard.scene, std::vector<sl::Ray<T>>{east, {{0, 0}, {0, 0}}}, firsts, from_to(2, 0), 6);
  CHECK((firsts[0] && firsts[0]->point == top->point && !firsts[1]));
  sl::raycast_many(yard.scene, std::vector{east}, firsts, from_to(0.5, 0.5));
  CHECK(firsts[0]->height == 0.5);

  // It goes in by the top at 2.5, and out by the bottom at 3.75.
  std::vector<sl::Hit<T>> hits;
  sl::raycast_all(yard.scene, east, hits, from_to(3, -1), 5);
  REQUIRE(hits.size() == 2);
  CHECK((hits[0].distance == T(2.5) && hits[0].height == 1 && hits[1].distance == T(3.75) && hits[1].height == 0));
}

SIGHTLINE_TEST("A ray with no length finds the ground under a unit", "[tops]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId tiles = *yard.scene.add_tiles({{0, 0}, 1, 2, 1}, std::vector{0U, 1U}, {.heights = {0, 1.2}});
  const sl::BodyId bridge = yard.add_box({-5, -5}, {5, 5}, {.heights = {4, 5}});
  const auto ground = [&](double x, double from) {
    return sl::raycast(yard.scene, {at<T>(x, 0.5), {1, 0}}, from_to(from, -99), 0);
  };
  CHECK((ground(1.5, 9)->body == bridge && ground(1.5, 9)->height == 5));
  CHECK((ground(1.5, 3)->body == tiles && ground(1.5, 3)->height == 1.2 && ground(1.5, 3)->cell == sl::Cell{1, 0}));
  CHECK(ground(1.5, 1.2)->height == 1.2);
  CHECK_FALSE(ground(0.5, 3));
}

SIGHTLINE_TEST("What moves on one storey leaves the views of another current", "[tops]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId upstairs = yard.add_box({2, -1}, {4, 1}, {.heights = {4, 5}});
  const sl::BodyId cellar = yard.add_box({2, -1}, {4, 1}, {.heights = {-3, -2}});
  const sl::View<T> low{.range = 3, .filter = from_to(2, 0)};
  const sl::View<T> level{.range = 3, .filter = from_to(2, 2)};
  const sl::View<T> high{.range = 3, .filter = from_to(2, 6)};
  sl::VisibleRegion<T> below;
  sl::VisibleRegion<T> above;
  yard.builder.exact(yard.scene, low, below);
  yard.builder.exact(yard.scene, high, above);
  yard.look(level);
  for (const sl::BodyId body : {upstairs, cellar}) yard.scene.set_transform(body, {{-1, 0}});
  CHECK((below.is_current(yard.scene, low) && yard.seen.is_current(yard.scene, level)));
  CHECK_FALSE(above.is_current(yard.scene, high));

  // The rock about a far-off room has a top here too.
  yard.scene.add_room(levels::rectangle<T>({8, 8}, {9, 9}), {.heights = {0, 1}});
  CHECK_FALSE(below.is_current(yard.scene, low));
}

SIGHTLINE_TEST("A ray that falls along the joint of two solids stops on the lower top", "[tops]") {
  using T = TestType;
  for (const double other_top : {4.0, 6.0, 9.0}) {
    Yard<T> yard;
    yard.add_box({-9, -2}, {9, 0}, {.heights = {0, 4}});
    yard.add_box({-9, 0}, {9, 2}, {.heights = {0, other_top}});
    for (const T way : {T(1), T(-1)}) {
      const auto hit = sl::raycast(yard.scene, {{0, 0}, {way, 0}}, from_to(8, 0), 8);
      REQUIRE(hit);
      CHECK((hit->height == 4 && hit->point == sl::Vec2<T>{4 * way, 0}));
    }
  }
}
