#include "support/testing.hpp"

#include <cmath>
#include <vector>

namespace {

/// Below zero for a point that is not reached.
template <typename T>
double way_to(const sl::Spread<T>& spread, double x, double y) {
  return double{spread.distance_to(at<T>(x, y)).value_or(-1)};
}

}  // namespace

SIGHTLINE_TEST("A spread goes round a wall's end, up to its range", "[spread]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({3, -10}, {3, 4}, {.terrain = true});
  sl::Spread<T> spread;
  REQUIRE(spread.build(yard.scene, {.range = 10}) == sl::Status::ok);
  CHECK((way_to(spread, 0, 0) == 0 && way_to(spread, -3, 4) == 5 && way_to(spread, 6, 0) == 10));
  CHECK(way_to(spread, 6, -0.01) == -1);
  std::vector<sl::Vec2<T>> path;
  spread.path_to({6, 0}, path);
  CHECK(path == std::vector<sl::Vec2<T>>{{0, 0}, {3, 4}, {6, 0}});
  spread.path_to({3, 4}, path);
  CHECK(path == std::vector<sl::Vec2<T>>{{0, 0}, {3, 4}});
  CHECK((spread.path_to({9, 0}, path) == sl::Status::ok && path.empty()));
}

SIGHTLINE_TEST("A way touches walls, but does not pass between two that touch", "[spread]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({2, -10}, {2, 0});
  const sl::BodyId upper = *yard.scene.add_segment({4, 0}, {4, 10});
  sl::Spread<T> spread;
  spread.build(yard.scene, {});
  CHECK(way_to(spread, 6, 0) == 6);
  CHECK(spread.is_current(yard.scene, {}));
  yard.scene.set_transform(upper, {{-2, 0}});
  CHECK_FALSE(spread.is_current(yard.scene, {}));
  spread.build(yard.scene, {});
  CHECK(way_to(spread, 6, 0) == -1);
}

SIGHTLINE_TEST("A blast on a wall keeps to its side, and a cone limits only the first leg", "[spread]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({0, -10}, {0, 4});
  sl::Spread<T> spread;
  spread.build(yard.scene, {});
  CHECK(way_to(spread, -3, 0) == 3);
  spread.build(yard.scene, {.side = at<T>(1, 0)});
  CHECK(way_to(spread, -3, 0) == 9);
  spread.build(yard.scene, {.origin = {3, 0}, .facing = {-1, 1}, .fov = 1});
  CHECK((way_to(spread, -3, 0) == 10 && way_to(spread, 5, 0) == -1));
}

SIGHTLINE_TEST("A spread goes over low walls at its height, and is refused if it slopes", "[spread][bad_input]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({3, -20}, {3, 20}, {.heights = {0, 1}});
  sl::Spread<T> spread;
  spread.build(yard.scene, {.filter = {.elevation = sl::Elevation{2, 2}}});
  CHECK(way_to(spread, 6, 0) == 6);
  CHECK(spread.build(yard.scene, {.filter = {.elevation = sl::Elevation{2, 0}}}) == sl::Status::sloping_sight);
  CHECK(way_to(spread, 1, 0) == -1);
  sl::CellSet<T> cells({{0, 0}, 1, 4, 4});
  CHECK((cells.add(spread) == sl::Status::sloping_sight && cells.count() == 0));
}
