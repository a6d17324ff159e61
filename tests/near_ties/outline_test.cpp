#include "support/near_ties.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace near_ties {
namespace {

/// The points where the outline must bend: at both ends of each shadow, and where two walls cross in sight.
template <typename T>
std::vector<Point> corners_of(const Trial<T>& trial) {
  std::vector<Point> corners;
  const auto look = [&](const Arrow& direction) {
    const auto left = trial.sight.first(direction, [](const Meeting& met) { return met.shuts_left; });
    const auto right = trial.sight.first(direction, [](const Meeting& met) { return met.shuts_right; });
    if (left && right && !(*left < *right) && !(*right < *left)) return;
    if (left) corners.push_back(trial.sight.point_of(*left, direction));
    if (right) corners.push_back(trial.sight.point_of(*right, direction));
  };
  for (std::size_t i = 0; i < trial.walls.size(); ++i) {
    for (const sl::Vec2<T> end : {trial.walls[i].a, trial.walls[i].b}) look(trial.sight.offset(end));
    for (std::size_t j = 0; j < i; ++j) {
      for (const double way : {1, -1}) {
        const Arrow direction = trial.sight.toward_crossing(i, j) * Exact(way);
        const std::optional<Meeting> p = trial.sight.meeting(direction, i);
        const std::optional<Meeting> q = p ? trial.sight.meeting(direction, j) : std::nullopt;
        const bool is_crossing = q && p->shuts_left && p->shuts_right && q->shuts_left && q->shuts_right;
        if (is_crossing && !(*trial.sight.first(direction) < *p))
          corners.push_back(trial.sight.point_of(*p, direction));
      }
    }
  }
  return corners;
}

template <typename T>
double distance_to_vertex(const sl::VisibilityPolygon<T>& polygon, Point point) {
  double least = sl::unlimited<double>;
  for (const sl::Vec2<T> vertex : polygon.vertices()) least = std::min(least, norm(Point(vertex) - point));
  return least;
}

}  // namespace

SIGHTLINE_TEST("Vertices are accurate on walls that are edge-on, very long or nearly parallel", "[near_ties]") {
  using T = TestType;
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  const auto check = [&](const Trial<T>& trial) {
    const double size = std::max(norm(Point(trial.bounds.lower)), norm(Point(trial.bounds.upper)));
    const double accuracy = size * (is_float<T> ? 0x1p-22 : 0x1p-30);
    const sl::Aabb<double> inside{Point(trial.bounds.lower) + accuracy, Point(trial.bounds.upper) - accuracy};
    const std::vector<Point> corners = corners_of(trial);
    for (const sl::Scene<T>& scene : trial.scenes) {
      builder.exact(scene, {.origin = trial.viewer}, seen);
      for (const Point corner : corners) {
        if (inside.contains(corner)) REQUIRE(distance_to_vertex(seen, corner) <= accuracy);
      }
    }
  };
  for_each_layout<T>(800, check);
  for_each_layout<T>(600, &Drawing<T>::shadows_on_a_long_wall, 1, check);
}

SIGHTLINE_TEST("Where a wall ends on another or crosses it, the outline has just one vertex", "[near_ties]") {
  using T = TestType;
  levels::Random random(4);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 1000; ++round) {
    CAPTURE(round);
    const bool walls_cross = round % 4 == 0;
    const sl::Vec2<T> foot{random.whole(-1, 1), random.whole(1, 3)};
    const sl::Vec2<T> along{random.whole(1, 3), random.whole(-3, 3)};
    const sl::Vec2<T> across{-along.y, along.x};
    const auto any_length = [&] { return static_cast<T>(random.whole(64, 192)) / 64; };
    const sl::Vec2<T> start = foot - along * any_length();
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_segment(start, foot + along * any_length());
    scene.add_segment(walls_cross ? foot - across + point_within(random, T(1e-5)) : foot, foot + across);
    if (random.chance(0.5)) scene.optimize();
    builder.exact(scene, {.origin = foot + across + along + point_within(random, T(0.4))}, seen);
    const auto is_at_foot = [&](sl::Vec2<T> vertex) { return norm(Point(vertex - foot)) < 1e-4; };
    REQUIRE(std::count_if(seen.vertices().begin(), seen.vertices().end(), is_at_foot) == 1);
  }
}

TEST_CASE("Far from the origin, sight into a solid takes no more vertices than close to it", "[near_ties]") {
  const auto vertex_count = [](double shift) {
    const Point viewer(shift, shift);
    sl::Scene<double> scene({viewer - 16.0, viewer + 16.0});
    scene.add_polygon(levels::rectangle(viewer + Point(0.5, -4), viewer + Point(8, 4)));
    sl::VisibilityPolygon<double> seen;
    sl::VisibilityBuilder<double>().exact(
        scene, {.origin = viewer, .range = 1, .facing = {4, 3}, .fov = 0.05, .arc_tolerance = 1e-9, .penetration = 2},
        seen);
    return seen.vertices().size();
  };
  const std::size_t most = vertex_count(0);
  for (const double shift : {1e7, 1e8, 1e9}) CHECK(vertex_count(shift) <= most);
}

SIGHTLINE_TEST("A polygon is out of date once a wall cuts a hair off its tip", "[near_ties]") {
  using T = TestType;
  levels::Random random(6);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    // The cone's right side meets a long wall very close to `tip`, which is the region's easternmost point.
    const sl::Vec2<T> tip{random.whole(-8, 8), random.whole(-8, 8)};
    const Point along = toward(random.real(0.3, 0.78));
    const sl::Segment<T> wall{stored<T>(Point(tip) - along * random.real(40, 80)),
                              stored<T>(Point(tip) + along * random.real(40, 80))};
    if (side_of(wall, tip) >= 0) continue;
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_segment(wall.a, wall.b);
    const sl::View<T> view{.origin = tip - T{3}, .facing = {0, 1}, .fov = sl::full_turn<T> / 4};
    builder.exact(scene, view, seen);
    scene.add_segment(tip - sl::Vec2<T>(0, 1), tip + sl::Vec2<T>(0, 1));
    REQUIRE_FALSE(seen.is_current(scene, view));
  }
}

}  // namespace near_ties

TEST_CASE("A loose wall that shows only in a sliver at the seam is not taken for hidden", "[near_ties]") {
  sl::Scene<double> scene({{0, 0}, {12, 12}});
  // The boulder's near corner is one rounding step south of due west, so its key is that of the seam.
  scene.add_polygon({{3, 6 - 0x1p-50}, {3, 7}, {1, 5}}, {.terrain = true});
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  builder.exact(scene, {.origin = {11, 6}}, seen);
  CHECK(seen.contains({2.5, 6}));
  CHECK_FALSE(seen.contains({1, 6}));
}
