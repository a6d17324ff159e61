#include "support/height_check.hpp"
#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <vector>

SIGHTLINE_TEST("A building shades its own inside, and a window lets in a patch", "[sun]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({-4, -4}, {4, 4}, {.heights = {3, 3.5}});
  yard.scene.add_polyline({{4, 1}, {4, 4}, {-4, 4}, {-4, -4}, {4, -4}, {4, -1}}, {.heights = {0, 3}});
  yard.scene.add_segment({4, -1}, {4, 1}, {.heights = {0, 1}});
  yard.scene.add_segment({4, -1}, {4, 1}, {.heights = {2, 3}});
  const sl::Sun<T> sun{.toward = {5, 0}, .slope = T(0.5)};
  sl::VisibleRegion<T> lit;
  REQUIRE(yard.builder.exact(yard.scene, sun, {{-12, -10}, {10, 10}}, lit) == sl::Status::ok);
  // The shadow goes on for 7 past the house. The patch is from 2 to 4 behind the window.
  CHECK(lit.area() == about(22 * 20 - 15 * 8 + 2 * 2));
  CHECK(lit.ring_count() == 3);
  for (const auto& [x, is_lit] :
       {std::pair{5.0, true}, {3.0, false}, {1.0, true}, {-1.0, false}, {-11.0, false}, {-11.5, true}}) {
    CHECK(sl::in_sunlight(yard.scene, sun, at<T>(x, 0)) == is_lit);
    CHECK(lit.contains(at<T>(x, 0)) == is_lit);
    CHECK(support::winding_at(lit, at<T>(x - 0.01, 0.3)) == int{is_lit || x == -11});
  }

  // All the walls of the roof are far from this box.
  yard.builder.exact(yard.scene, {.slope = support::endless<T>()}, {{-1, -1}, {1, 1}}, lit);
  CHECK((lit.status() == sl::Status::ok && lit.empty()));
  yard.builder.exact(yard.scene, {.height = 3.5}, {{-4, -4}, {4, 4}}, lit);
  CHECK(lit.area() == about(64));
}

SIGHTLINE_TEST("A segment on the edge of a shadow or of the box is lit as its points are", "[sun]") {
  using T = TestType;
  sl::VisibleRegion<T> lit;
  const auto share = [&](sl::Vec2<T> a, sl::Vec2<T> b) { return *sl::seen_fraction(lit, sl::Segment<T>{a, b}); };
  const sl::Aabb<T> box{{0, 0}, {10, 10}};

  // At noon, a line toward the sun still leans a hair. So it misses a roof from under the edge that faces the sun.
  Yard<T> roofed;
  roofed.add_box({2, 2}, {6, 4}, {.heights = {1, 2}});
  roofed.builder.exact(roofed.scene, {.toward = {1, -1}, .slope = support::endless<T>()}, box, lit);
  CHECK(share({3, 2}, {5, 2}) == 1);
  CHECK(share({3, 4}, {5, 4}) == 0);

  // The face of a wall is on the box's side, and the first quarter of it is in another's shadow.
  Yard<T> walled;
  walled.scene.add_segment({0, 2}, {0, 6});
  walled.scene.add_segment({-3, 1}, {-3, 3});
  walled.builder.exact(walled.scene, {.toward = {-1, 0}, .slope = 1}, box, lit);
  CHECK(share({0, 2}, {0, 6}) == about(0.75));
  CHECK(share({0, 8}, {0, 12}) == about(0.5));

  // The shadow of an overhang starts just on the face of the wall below it, which is 2 long.
  Yard<T> overhung;
  overhung.add_box({4, 0}, {7, 2});
  overhung.add_box({6, 0}, {9, 2}, {.heights = {1, 3}});
  overhung.builder.exact(overhung.scene, {.toward = {1, 0}, .slope = 0.5}, box, lit);
  CHECK_FALSE(lit.contains({7, 1.5}));
  CHECK(share({7, 3}, {7, 1}) == about(0.5));

  // A ray has a short shadow on its left, and then one on its right.
  Yard<T> staggered;
  staggered.scene.add_segment({1, 5}, {1, 7}, {.heights = {0, 2}});
  staggered.scene.add_segment({5, 3}, {5, 5}, {.heights = {0, 2}});
  staggered.builder.exact(staggered.scene, {.toward = {-1, 0}, .slope = 1}, box, lit);
  CHECK(share({1, 5}, {9, 5}) == 1);
}

SIGHTLINE_TEST("A box as large as a world measures a small target", "[sun]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({0, 0}, {1, 1}, {.heights = {0, 1}});
  sl::VisibleRegion<T> lit;
  yard.builder.exact(yard.scene, {.toward = {1, 0}, .slope = 1}, {{-1e8, -1e8}, {1e8, 1e8}}, lit);
  // The crate and its shadow are 2 by 1, and touch no side of the target.
  CHECK(*sl::seen_fraction(lit, sl::Aabb<T>{{-2, -1}, {2, 3}}) == about(1 - 2.0 / 16));
}

SIGHTLINE_TEST("At noon, a wall under a roof of the same outline has its faces lit", "[sun]") {
  using T = TestType;
  for (const bool is_roof_first : {false, true}) {
    Yard<T> yard;
    for (const bool is_roof : {is_roof_first, !is_roof_first})
      yard.add_box({2, 2}, {6, 4}, {.heights = is_roof ? sl::Heights{1, 2} : sl::Heights{0, 1}});
    sl::VisibleRegion<T> lit;
    yard.builder.exact(yard.scene, {.toward = {0, -1}, .slope = support::endless<T>()}, {{0, 0}, {10, 10}}, lit);
    sl::LitFaces<T> faces;
    faces.build(yard.scene, lit, T(0.5));
    CHECK(faces.area() == about(4 * 0.5));
  }
}

SIGHTLINE_TEST("In the sun, a wall with no heights casts a shadow with no end, and terrain is a plain wall", "[sun]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({1e6, 0}, {1e6, 1}, {.terrain = true});
  yard.scene.add_segment({9, 2}, {9, 4}, {.one_way = true});
  yard.scene.add_segment({9, 8}, {9, 5}, {.one_way = true});
  sl::VisibleRegion<T> lit;
  yard.builder.exact(yard.scene, {.slope = 100}, {{0, 0}, {5, 10}}, lit);
  CHECK(lit.area() == about(5 * (10 - 1 - 3)));
}

SIGHTLINE_TEST("Sunlight stays current through edits that cannot shade its box", "[sun]") {
  using T = TestType;
  Yard<T> yard;
  const sl::Sun<T> sun;
  const sl::Aabb<T> box{{-2, -2}, {0, 2}};
  sl::VisibleRegion<T> lit;
  yard.builder.exact(yard.scene, sun, box, lit);
  yard.add_box({5, -1}, {6, 1}, {.heights = {0, 2}});
  yard.add_box({-8, -1}, {-7, 1});
  yard.add_box({-2, -2}, {0, 2}, {.heights = {-3, -1}});
  CHECK(lit.is_current(yard.scene, sun, box));
  CHECK_FALSE(lit.is_current(yard.scene, {.slope = 2}, box));
  CHECK_FALSE(lit.is_current(yard.scene, sun, {{-2, -2}, {0, 3}}));
  CHECK_FALSE(lit.is_current(yard.scene, lit.view()));
  yard.add_box({5, -1}, {6, 1}, {.heights = {0, 6}});
  CHECK_FALSE(lit.is_current(yard.scene, sun, box));
}

SIGHTLINE_TEST("A bad sun is refused by name, and lights nothing", "[sun]") {
  using T = TestType;
  Yard<T> yard;
  const T nan = support::not_a_number<T>();
  const std::vector<std::pair<sl::Sun<T>, sl::Status>> bad{{{.toward = {0, 0}}, sl::Status::zero_direction},
                                                           {{.slope = -1}, sl::Status::invalid_slope},
                                                           {{.slope = nan}, sl::Status::not_finite},
                                                           {{.height = 1e16}, sl::Status::coordinate_too_large}};
  sl::VisibleRegion<T> lit;
  for (const auto& [sun, cause] : bad) {
    yard.builder.exact(yard.scene, {}, yard.scene.bounds(), lit);
    CHECK(yard.builder.exact(yard.scene, sun, yard.scene.bounds(), lit) == cause);
    CHECK((lit.status() == cause && lit.empty() && lit.ring_count() == 0 && !lit.contains({0, 0})));
    CHECK_FALSE(sl::in_sunlight(yard.scene, sun, {0, 0}));
  }
  CHECK(yard.builder.exact(yard.scene, {}, {{1, 1}, {0, 0}}, lit) == sl::Status::invalid_bounds);
}
