#include "support/near_ties.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace near_ties {

SIGHTLINE_TEST("Vertex rays add one ray for each crossing, and name every edge after its wall", "[near_ties]") {
  using T = TestType;
  levels::Random random(9);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    // A triangle about the viewer, whose walls meet at their ends or run on past each other.
    const bool walls_cross = round % 4 < 2;
    std::array<Point, 3> corners{{{6, 0}, {-3, 5}, {-3, -5}}};
    for (Point& corner : corners) corner += Point{random.whole(-64, 64), random.whole(-64, 64)} / 64.0;
    sl::Scene<T> scene = empty_scene<T>();
    for (std::size_t i = 0; i < 3; ++i) {
      const Point overshoot = (corners[(i + 1) % 3] - corners[i]) * (walls_cross ? 0.25 : 0);
      scene.add_segment(stored<T>(corners[i] - overshoot), stored<T>(corners[(i + 1) % 3] + overshoot));
    }
    if (round % 2 == 0) scene.optimize();
    builder.vertex_rays(scene, {.origin = point_within(random, T(0.5))}, seen);
    REQUIRE(seen.rays().size() == (walls_cross ? 3 * (4 + 6) + 3 : 3 * (4 + 3)));
    REQUIRE(count_edges(seen, sl::EdgeKind::wall) == std::ssize(seen.edges()));
  }
}

SIGHTLINE_TEST("Vertex rays find no shadow where a wall passes out of range", "[near_ties]") {
  using T = TestType;
  levels::Random random(10);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const Point normal = toward(random.angle());
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_segment(stored<T>(normal * 4.0 - left_of(normal) * 12.0),
                      stored<T>(normal * 4.0 + left_of(normal) * 12.0));
    if (round % 2 == 0) scene.optimize();
    builder.vertex_rays(scene, {.origin = point_within(random, T(0.5)), .range = 6, .arc_tolerance = T(0.1)}, seen);
    REQUIRE(count_edges(seen, sl::EdgeKind::shadow) == 0);
  }
}

SIGHTLINE_TEST("A cone keeps both its sides when corners are a hair from them", "[near_ties]") {
  using T = TestType;
  levels::Random random(11);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const sl::View<T> view{.facing = stored<T>(toward(random.angle())), .fov = sl::full_turn<T> / 4};
    const Point facing(view.facing);
    sl::Scene<T> scene = empty_scene<T>();
    for (const Point side : {facing + left_of(facing), facing - left_of(facing)}) {
      const Point corner = side * random.real(2, 8);
      scene.add_segment(stored<T>(corner), stored<T>(corner + facing));
    }
    if (round % 2 == 0) scene.optimize();
    builder.vertex_rays(scene, view, seen);
    REQUIRE(count_edges(seen, sl::EdgeKind::cone_side) == 2);
    builder.exact(scene, view, seen);
    REQUIRE(count_edges(seen, sl::EdgeKind::cone_side) == 2);
  }
}

SIGHTLINE_TEST("A fan's ray along the solid that the viewer stands on is not dark", "[near_ties]") {
  using T = TestType;
  levels::Random random(12);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const double angle = random.angle();
    const sl::Vec2<T> right = stored<T>(toward(angle) * 5.0);
    const sl::Vec2<T> left = stored<T>(toward(angle + 1) * 7.0);
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_polygon({{0, 0}, right, left});
    if (round % 2 == 0) scene.optimize();
    for (const sl::Vec2<T> facing : {right, left}) {
      builder.ray_fan(scene, {.facing = facing}, seen, 4);
      REQUIRE(seen.rays()[0].distance > 4);
    }
  }
}

TEST_CASE("A fan's ray that grazes a corner stops at the first wall", "[near_ties]") {
  using T = double;  // in which a sample's direction is the one that was cast
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  const auto check = [&](const Trial<T>& trial) {
    for (const sl::Ray<T>& ray : rays_of(trial)) {
      // The first ray runs along the facing. So many are read from the horizon, and not cast.
      builder.ray_fan(trial.scenes[1], {.origin = ray.origin, .facing = ray.direction}, seen, 32);
      const std::optional<Meeting> first = trial.sight.first(exactly(seen.rays()[0].direction));
      const sl::Edge edge = seen.rays()[0].stopped_by;
      REQUIRE((edge.kind == sl::EdgeKind::wall) == first.has_value());
      if (first) REQUIRE(trial.wall_of(edge.body) == first->wall);
    }
  };
  for_each_layout<T>(200, &Drawing<T>::corners_peeking, 1, check);
}

SIGHTLINE_TEST("No ray of a fan ends behind a long wall that the viewer is close to", "[near_ties]") {
  using T = TestType;
  levels::Random random(26);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const Point way = toward(random.angle());
    const sl::Segment<T> wall{stored<T>(way * -9.0), stored<T>(way * 7.0)};
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_segment(wall.a, wall.b);
    builder.ray_fan(scene, {.origin = stored<T>(left_of(way) * std::exp2(-random.real(0, 14)))}, seen, 16);
    for (const sl::RaySample<T>& ray : seen.rays()) {
      if (ray.stopped_by.kind == sl::EdgeKind::wall) REQUIRE(side_of(wall, ray.point) >= 0);
    }
  }
}

SIGHTLINE_TEST("Two opposite rays are joined directly, whichever way they face", "[near_ties]") {
  using T = TestType;
  levels::Random random(13);
  const sl::Scene<T> scene = empty_scene<T>();
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    builder.ray_fan(scene, {.range = 5, .facing = stored<T>(toward(random.angle()))}, seen, 2);
    REQUIRE(seen.vertices().size() == 2);
  }
}

TEST_CASE("Vertex rays add just one ray where several walls cross within rounding of a point", "[near_ties]") {
  levels::Random random(20);
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const double angle = random.angle();
    const Point hub = toward(angle) * 4.0;
    sl::Scene<double> scene = empty_scene<double>();
    for (const double slant : {0.8, 1.3, 1.8, 2.3}) {
      const Point arm = toward(angle + slant) * random.real(1, 3);
      scene.add_segment(hub - arm, hub + arm * 0.7);
    }
    if (round % 2 == 0) scene.optimize();
    builder.vertex_rays(scene, {.origin = point_within(random, 0.5)}, seen);
    const auto is_at_hub = [&](const sl::RaySample<double>& ray) { return norm(ray.point - hub) < 1e-9; };
    REQUIRE(std::count_if(seen.rays().begin(), seen.rays().end(), is_at_hub) == 1);
  }
}

TEST_CASE("A fan whose rays are closer than rounding is still joined from its first ray to its last", "[near_ties]") {
  levels::Random random(14);
  const sl::Scene<double> scene = empty_scene<double>();
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  for (int round = 0; round < 4; ++round) {
    CAPTURE(round);
    // The rays end close to (0, 0), where the numbers are dense enough to keep them apart.
    const Point facing = toward(random.real(-2.8, -2));
    const Point viewer = facing * -5.0;
    builder.ray_fan(scene, {.origin = viewer, .range = 5, .facing = facing, .fov = 1.5e-12}, seen, 40'000);
    std::vector<Point> outline(seen.vertices().begin(), seen.vertices().end());
    std::rotate(outline.begin(), std::find(outline.begin(), outline.end(), viewer), outline.end());
    REQUIRE(outline.size() > 2);
    REQUIRE(outline[1] == seen.rays().front().point);
    REQUIRE(outline.back() == seen.rays().back().point);
  }
}

}  // namespace near_ties
