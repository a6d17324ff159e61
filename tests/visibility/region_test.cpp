#include "support/drawing.hpp"
#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <vector>

SIGHTLINE_TEST("A boulder is seen, and hides what is behind it", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId boulder = yard.add_box({2, -2}, {4, 2}, {.terrain = true});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    // The quarter behind its front, less the boulder itself.
    CHECK(yard.look().area() == about(400 - (100 - 4) + 8));
    CHECK(sl::line_of_sight(yard.scene, {0, 0}, {4, 0}));
    CHECK_FALSE(sl::line_of_sight(yard.scene, {0, 0}, {5, 0}));
    const auto hit = sl::raycast(yard.scene, {{0, 0}, {1, 0}});
    CHECK((hit && hit->body == boulder && hit->point == sl::Vec2<T>{std::nextafter(T{4}, T{0}), 0}));
    CHECK(yard.look({.origin = {3, 0}}).area() == about(400));
  }
}

SIGHTLINE_TEST("A ray passes the point where two terrain walls cross, and sight does not", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({1, -1}, {3, 1}, {.terrain = true});
  yard.scene.add_segment({1, 1}, {3, -1}, {.terrain = true});
  yard.scene.add_segment({7, -5}, {7, 5});
  CHECK(sl::raycast(yard.scene, {{0, 0}, {1, 0}})->point == sl::Vec2<T>{std::nextafter(T{7}, T{0}), 0});
  CHECK_FALSE(sl::line_of_sight(yard.scene, {0, 0}, {3, 0}));
}

SIGHTLINE_TEST("A low wall casts a shadow that ends", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({2, -1}, {2, 1}, {.heights = {0, 1}});
  // From a height of 2, the line to the ground at x = 4 just touches the top.
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{2, 0}}};
  sl::VisibleRegion<T> region;
  REQUIRE(yard.builder.exact(yard.scene, view, region) == sl::Status::ok);
  CHECK(region.area() == about(400 - 6));
  for (const auto& [x, is_seen] : {std::pair{2.0, true}, {3.0, false}, {4.0, false}, {4.001, true}}) {
    CHECK(region.contains(at<T>(x, 0)) == is_seen);
    CHECK(sl::line_of_sight(yard.scene, {0, 0}, at<T>(x, 0), view.filter) == is_seen);
  }
  sl::FogOfWar<T> fog({{-10, -10}, 1, 20, 20}, sl::CellRule::any_overlap);
  CHECK(fog.reveal(region) == sl::Status::ok);
  CHECK(std::count(fog.cells().begin(), fog.cells().end(), sl::Fog::unseen) == 4);
  CHECK(region.is_current(yard.scene, view));
  CHECK_FALSE(region.is_current(yard.scene, {.filter = {.elevation = sl::Elevation{3, 0}}}));

  CHECK(yard.look({.filter = {.elevation = sl::Elevation{2, 2}}}).area() == about(400));
  CHECK(yard.look({.filter = {.elevation = sl::Elevation{1, 1}}}).area() == about(400 - 48));
  CHECK(yard.look().area() == about(400 - 48));
  CHECK(sl::raycast(yard.scene, {{0, 0}, {1, 0}}, {.elevation = sl::Elevation{1, 9}}));
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {1, 0}}, view.filter));
}

SIGHTLINE_TEST("Calls that give a star-shaped region refuse a line that slopes", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{2, 0}}};
  CHECK(sl::validate(yard.scene, view) == sl::Status::ok);
  CHECK(yard.builder.exact(yard.scene, view, yard.seen) == sl::Status::sloping_sight);
  CHECK(yard.builder.ray_fan(yard.scene, view, yard.seen) == sl::Status::sloping_sight);
  CHECK(yard.builder.vertex_rays(yard.scene, view, yard.seen) == sl::Status::sloping_sight);
}

SIGHTLINE_TEST("Heights may be endless, but not NaN or upside down", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  const auto nan = support::not_a_number<double>();
  const auto endless = support::endless<double>();
  CHECK(yard.scene.add_segment({1, -1}, {1, 1}, {.heights = {nan, 1}}).error() == sl::Status::not_finite);
  CHECK(yard.scene.add_circle({{0, 0}, 1}, {.heights = {2, 1}}).error() == sl::Status::invalid_heights);
  CHECK(yard.scene.add_tiles({{0, 0}, 1, 1, 1}, std::vector{1U}, {.heights = {2, 1}}).error() ==
        sl::Status::invalid_heights);
  CHECK(yard.scene.add_compound({{.points = {{0, 0}, {1, 0}, {0, 1}}}}, {.heights = {0, nan}}).error() ==
        sl::Status::not_finite);
  CHECK(yard.scene.body_count() == 0);

  REQUIRE(yard.scene.add_segment({1, -1}, {1, 1}, {.heights = {3, endless}}));
  CHECK(sl::line_of_sight(yard.scene, {0, 0}, {2, 0}, {.elevation = sl::Elevation{0, 5}}));
  CHECK_FALSE(sl::line_of_sight(yard.scene, {0, 0}, {2, 0}, {.elevation = sl::Elevation{0, 1e15}}));

  const sl::Filter bad{.elevation = sl::Elevation{0, nan}};
  sl::VisibleRegion<T> region;
  yard.builder.exact(yard.scene, {}, region);
  CHECK(yard.builder.exact(yard.scene, {.filter = bad}, region) == sl::Status::not_finite);
  CHECK((region.empty() && region.area() == 0 && !region.contains({0, 0})));
  CHECK_FALSE(sl::line_of_sight(yard.scene, {0, 0}, {-1, 0}, bad));
  CHECK_FALSE(sl::raycast(yard.scene, {{0, 0}, {1, 0}}, bad));
}

SIGHTLINE_TEST("A region's triangles agree with sight lines among many low walls", "[kinds]") {
  using T = TestType;
  const levels::Level level = levels::pillars(1600, 4);
  sl::Scene<T> scene(levels::converted<T>(level.bounds));
  levels::Random random(4);
  for (std::size_t i = 1; i < level.outlines.size(); ++i) {
    scene.add_polygon(levels::converted<T>(level.outlines[i].points),
                      {.terrain = i % 5 == 0, .heights = {random.real(-1, 0.5), random.real(0.6, 3)}});
  }
  scene.optimize();
  const sl::View<T> view{.origin = sl::Vec2<T>(level.viewpoints[0]), .filter = {.elevation = sl::Elevation{4, 0}}};
  sl::VisibleRegion<T> region;
  sl::VisibilityBuilder<T>().exact(scene, view, region);
  int hidden = 0;
  for (int i = 0; i < 300; ++i) {
    const sl::Vec2<T> point = random.point_in(scene.bounds());
    const bool is_seen = sl::line_of_sight(scene, view.origin, point, view.filter);
    REQUIRE(region.contains(point) == is_seen);
    REQUIRE(support::drawn_at(region, point).count == int{is_seen});
    hidden += int{!is_seen};
  }
  CHECK(hidden == about(150, 120));
}

SIGHTLINE_TEST("A region tells how much of a crouching target shows, and which bodies", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId cover = yard.add_box({2, -5}, {3, 5}, {.heights = {0, 1}});
  yard.add_box({4, -1}, {5, 1}, {.heights = {0, 0.25}});
  const sl::BodyId further = yard.add_box({8, 4}, {9, 5}, {.heights = {0, 1}});
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{2, 0}}};
  sl::VisibleRegion<T> region;
  yard.builder.exact(yard.scene, view, region);
  CHECK(*sl::seen_fraction(region, sl::Circle<T>{{6, 0}, 1}) == about(0.5));
  CHECK(*sl::seen_fraction(region, sl::Segment<T>{{5, 0}, {9, 0}}) == about(0.75));
  CHECK(*sl::seen_fraction(region, sl::Segment<T>{{2, -5}, {2, 5}}) == 1);
  CHECK(*sl::seen_fraction(region, sl::Segment<T>{{3, -5}, {3, 5}}) == 0);
  std::vector<sl::BodyId> bodies;
  CHECK(yard.builder.seen_bodies(yard.scene, view, bodies) == sl::Status::ok);
  CHECK(bodies == std::vector{cover, further});
}

SIGHTLINE_TEST("A line that just touches the rock at the edge of a room of terrain is blocked", "[kinds]") {
  using T = TestType;
  // The rock's top is at height 2. The line to (0, 6) is at that height just as it comes over the terrain's floor.
  Yard<T> yard;
  yard.scene.add_room(levels::rectangle<T>({-9, -9}, {-8, -8}), {.heights = {0, 2}});
  yard.scene.add_room(levels::rectangle<T>({-2, 2}, {2, 8}), {.terrain = true});
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{3, 0}}};
  sl::VisibleRegion<T> region;
  yard.builder.exact(yard.scene, view, region);
  for (const auto& [y, is_seen] : {std::pair{T{6}, false}, {T{6.5}, true}}) {
    CHECK(sl::line_of_sight(yard.scene, {0, 0}, {0, y}, view.filter) == is_seen);
    CHECK(region.contains({0, y}) == is_seen);
    CHECK(*sl::seen_fraction(region, sl::Segment<T>{{-1, y}, {1, y}}) == T(is_seen));
  }
}

SIGHTLINE_TEST("A batch builds regions, and leaves alone those that are current", "[kinds]") {
  using T = TestType;
  Yard<T> yard;
  const sl::Filter filter{.elevation = sl::Elevation{2, 0}};
  const std::vector<sl::View<T>> views{{.origin = {-6, 0}, .range = 3, .filter = filter}, {.filter = filter}};
  std::vector<sl::VisibleRegion<T>> regions(2);
  sl::VisibilityBatch<T> batch(2);
  const auto run = [](std::size_t count, const auto& job) {
    while (count > 0) job(--count);
  };
  CHECK(batch.exact(yard.scene, views, regions, run) == sl::Status::ok);
  yard.scene.add_segment({2, -1}, {2, 1}, {.heights = {0, 1}});
  CHECK(batch.refresh(yard.scene, views, regions, run) == sl::Status::ok);
  CHECK((batch.built_count() == 1 && regions[1].area() == about(400 - 6)));
  CHECK(batch.exact(yard.scene, std::span(views).first(1), regions, run) == sl::Status::wrong_buffer_size);
  CHECK((regions[1].empty() && regions[1].status() == sl::Status::wrong_buffer_size));
}
