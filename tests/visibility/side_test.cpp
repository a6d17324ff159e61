// Viewers that stand on walls, and tokens that look from their outlines.

#include "support/testing.hpp"

#include <algorithm>
#include <vector>

SIGHTLINE_TEST("A side keeps a viewer on a thin wall to that side, in every call", "[side]") {
  using T = TestType;
  Yard<T> yard;
  const std::vector<sl::Segment<T>> walls{{{0, -20}, {0, 20}}};
  yard.scene.add_segment(walls[0].a, walls[0].b);
  yard.scene.add_segment({4, 4}, {5, 5}, {.heights = {0, 1}});
  sl::View<T> view{.side = at<T>(1, 5)};
  CHECK(double{yard.look().area()} == about(400));
  CHECK_FALSE(yard.seen.is_current(yard.scene, view));
  CHECK(double{yard.look(view).area()} == about(200));
  CHECK((sl::can_see(yard.scene, view, {3, 0}) && !sl::can_see(yard.scene, view, {-3, 0})));
  const auto keeps_east = [&] { return yard.seen.contains({3, 0}) && yard.seen.bounding_box().lower.x > T(-1e-5); };
  CHECK((yard.builder.ray_fan(yard.scene, view, yard.seen), keeps_east()));
  CHECK((yard.builder.vertex_rays(yard.scene, view, yard.seen), keeps_east()));
  CHECK((yard.builder.vertex_rays(walls, yard.scene.bounds(), view, yard.seen), keeps_east()));
  sl::SoftLight<T> light;
  for (const double eye : {0.0, 3.0}) {
    view.filter.elevation = {eye, 0};
    light.build(yard.scene, view, 1);
    CHECK((double{light.coverage_at({3, 0})} == about(1) && light.coverage_at({-3, 0}) == 0));
  }
  view.side = {0, 0};
  CHECK(sl::validate(yard.scene, view) == sl::Status::zero_direction);
}

SIGHTLINE_TEST("A wall that ends at the viewer hides the wedge from itself to behind the side", "[side]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({0, 0}, {0, 20});
  CHECK(double{yard.look({.side = at<T>(1, 0)}).area()} == about(300));
  CHECK(double{yard.look({.side = at<T>(0, -1)}).area()} == about(400));
}

SIGHTLINE_TEST("A side picks one of the wedges between solids that touch", "[side]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({-5, 0}, {0, 5});
  CHECK(double{yard.look({.side = at<T>(1, 1)}).area()} == about(300));
  yard.add_box({0, -5}, {5, 0});
  CHECK(double{yard.look({.side = at<T>(1, 1)}).area()} == about(100));
}

SIGHTLINE_TEST("Terrain through a viewer with a side is the first that it sees past", "[side]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({0, -20}, {4, 20}, {.terrain = true});
  CHECK(double{yard.look({.side = at<T>(-1, 0)}).area()} == about(280));
  CHECK(double{yard.look({.side = at<T>(1, 0)}).area()} == about(400));
}

SIGHTLINE_TEST("Tokens with a wall between them have total cover from every corner", "[side][cover]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_polyline({{0, -20}, {0, 0}, {0, 20}});
  std::vector<sl::View<T>> views;
  REQUIRE(sl::outline_views<T>(yard.scene, sl::Aabb<T>{{-2, 0}, {0, 2}}, {.range = 8}, views, 4) == sl::Status::ok);
  const auto corners = levels::rectangle<T>({-2, 0}, {0, 2});
  CHECK(
      std::equal(views.begin(), views.end(), corners.begin(), corners.end(),
                 [](const sl::View<T>& view, sl::Vec2<T> corner) { return view.origin == corner && view.range == 8; }));
  for (const sl::View<T>& view : views) {
    CHECK(*sl::seen_fraction(yard.look(view), sl::Aabb<T>{{0, 0}, {2, 2}}) == 0);
    CHECK(*sl::seen_fraction(yard.seen, sl::Aabb<T>{{-2, 2}, {0, 4}}) == 1);
  }
}

SIGHTLINE_TEST("No view from an outline is beyond a wall from the centre, or out of bounds", "[side]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({5, -20}, {7, 20});
  std::vector<sl::View<T>> views;
  REQUIRE(sl::outline_views<T>(yard.scene, sl::Circle<T>{{8, 0}, 4}, {}, views, 12) == sl::Status::ok);
  REQUIRE(views.size() == 12);
  CHECK((views[0].origin == at<T>(10, 0) && views[3].origin == at<T>(8, 4)));
  CHECK(double{views[6].origin.x} == about(6));
  sl::CellSet<T> cells({{-10, -10}, 1, 20, 20});
  REQUIRE(cells.add(yard.scene, views) == sl::Status::ok);
  CHECK(cells.count() == 80);

  CHECK(sl::outline_views<T>(yard.scene, sl::Circle<T>{{0, 0}, -1}, {}, views) == sl::Status::invalid_radius);
  CHECK(views.empty());
  CHECK(sl::outline_views<T>(yard.scene, sl::Circle<T>{{11, 0}, 4}, {}, views) == sl::Status::outside_bounds);
  CHECK(sl::outline_views<T>(yard.scene, sl::Aabb<T>{}, {}, views, 0) == sl::Status::invalid_ray_count);
}

SIGHTLINE_TEST("A token that overlaps the corner of a hut, in line with a wall, does not see in", "[side]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_polyline({{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}});
  std::vector<sl::View<T>> views;
  for (const sl::Aabb<T>& token : {sl::Aabb<T>{{-3, -2}, {1, 2}}, sl::Aabb<T>{{6, 7}, {10, 11}}}) {
    REQUIRE(sl::outline_views(yard.scene, token, {}, views) == sl::Status::ok);
    for (const sl::View<T>& view : views) {
      CHECK_FALSE(sl::can_see(yard.scene, view, {4, 4}));
      CHECK(yard.look(view).area() > 10);
    }
  }
}

SIGHTLINE_TEST("A token whose corners are on the inner side of a solid's outline keeps to its own ground", "[side]") {
  using T = TestType;
  std::vector<sl::View<T>> views;
  const auto check_areas = [&](Yard<T>& yard, sl::Vec2<T> center, double area) {
    REQUIRE(sl::outline_views(yard.scene, sl::Aabb<T>{center - T(1), center + T(1)}, {}, views) == sl::Status::ok);
    for (const sl::View<T>& view : views) CHECK(double{yard.look(view).area()} == about(area, 1e-3));
  };
  Yard<T> solid;
  solid.add_box({0, 0}, {8, 8});
  check_areas(solid, {7, 4}, 64);

  Yard<T> rooms;
  for (const T x : {T(-8), T(0)}) rooms.scene.add_room({{x, 0}, {x + 8, 0}, {x + 8, 6}, {x, 6}});
  check_areas(rooms, {-1, 3}, 48);
}

SIGHTLINE_TEST("A side does not see between a solid and a thin wall that starts at its corner", "[side]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({-2, 0}, {0, 3});
  yard.scene.add_polyline({{0, 0}, {2, 3}, {0, 3}});
  for (const sl::Vec2<T> side : {at<T>(-1, 0), at<T>(-1, -1), at<T>(0, -1)}) {
    CHECK_FALSE(sl::can_see(yard.scene, {.side = side}, {T(0.5), 2}));
    CHECK_FALSE(yard.look({.side = side}).contains({T(0.5), 2}));
    CHECK(yard.seen.contains({1, -2}));
  }
}
