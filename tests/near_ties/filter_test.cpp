// Filters whose mistakes seldom reach a result, so each is asked directly: what it is sure of must be true.

#include "support/near_ties.hpp"

#include <sightline/detail/mesh/mesh.hpp>
#include <sightline/visibility/detail/exact/nearness.hpp>
#include <sightline/visibility/detail/exact/plain_tracer.hpp>

#include <array>

namespace near_ties {

SIGHTLINE_TEST("A point that is surely inside a triangle's side is inside it", "[near_ties]") {
  using T = TestType;
  levels::Random random(23);
  int sure = 0;
  for (int round = 0; round < 20'000; ++round) {
    const double scale = round % 2 == 0 ? 1 : underflow_scale<T>;
    const Point way = toward(random.angle()) * scale;
    const Point hub = random.point_in<double>({{-1, -1}, {1, 1}}) * scale;
    const std::array corners{stored<T>(hub - way * 3.0), stored<T>(hub + way * 5.0), stored<T>(hub + left_of(way))};
    const sl::Vec2<T> point = stored<T>(round % 10 < 2 ? hub + left_of(way) * 0.5 : hub);
    const auto [xs, ys] = sl::detail::Lanes<T>::of_triangle(corners[0], corners[1], corners[2]);
    if ((sl::detail::Mesh<T>::sides_surely_inside(xs, ys, point) & 1U) == 0) continue;
    ++sure;
    CAPTURE(round);
    REQUIRE(side_of<T>({corners[0], corners[1]}, point) > 0);
  }
  CHECK(sure >= 2000);
}

SIGHTLINE_TEST("The side of a wall that a point is on is the true one", "[near_ties]") {
  using T = TestType;
  levels::Random random(34);
  for (int round = 0; round < 4000; ++round) {
    // The line passes close to zero, where the point has digits that the differences lose.
    const sl::Vec2<T> end = point_within(random, T{8});
    const sl::Segment<T> wall{end, end * T{-2}};
    const sl::Vec2<T> point = stored<T>(Point(end) * 0x1p-50 * random.real(1, 9) + toward(random.angle()) * 0x1p-54);
    const int expected = side_of(wall, point);
    CAPTURE(round);
    REQUIRE(sl::detail::side_of(wall, sl::detail::Pair::of(point)) == (expected > 0   ? sl::detail::left_side
                                                                       : expected < 0 ? sl::detail::right_side
                                                                                      : 0));
  }
}

SIGHTLINE_TEST("A box that is surely on one side of a wall has no corner on the other", "[near_ties]") {
  using T = TestType;
  levels::Random random(24);
  int sure = 0;
  for (int round = 0; round < 4000; ++round) {
    // The wall rises to the right, so the box below it comes closest at its upper left corner.
    const Point way = toward(random.real(0.1, 1.4));
    const Point hub = random.point_in<double>({{-1, -1}, {1, 1}});
    const sl::Segment<T> wall{stored<T>(hub - way * 9.0), stored<T>(hub + way * 7.0)};
    const sl::Vec2<T> corner = stored<T>(round % 10 == 0 ? hub - left_of(way) : hub);
    const sl::Aabb<T> box{corner - sl::Vec2<T>{0, 1}, corner + sl::Vec2<T>{1, 0}};
    const int viewer_side = round % 4 < 2 ? 1 : -1;
    const int answer = sl::detail::side_of_box(wall, hub + left_of(way) * (2.0 * viewer_side), box);
    if (answer == 0) continue;
    ++sure;
    CAPTURE(round);
    REQUIRE(answer == viewer_side * side_of(wall, corner));
    REQUIRE(answer == -viewer_side);
  }
  CHECK(sure >= 400);
}

SIGHTLINE_TEST("A wall that is traced as wholly in range is so", "[near_ties]") {
  using T = TestType;
  levels::Random random(25);
  sl::detail::PlainTracer<T> tracer;
  int taken = 0;
  for (int round = 0; round < 1000; ++round) {
    const sl::View<T> view{.origin = point_within(random, T{1}), .range = static_cast<T>(random.real(4, 8))};
    const Point way = toward(random.angle()) * (double{view.range} * (round % 10 == 0 ? 0.99 : 1));
    const sl::Vec2<T> end = stored<T>(Point(view.origin) + way);
    const auto wall = sl::detail::Wall<T>({end, stored<T>(left_of(way) * 0.2)}, 1, 0, 0, {}, false);
    tracer.start({empty_scene<T>().bounds(), view}, 1);
    if (!tracer.takes({{}, &wall}, {})) continue;
    ++taken;
    CAPTURE(round);
    REQUIRE(is_within(exactly(end) - exactly(view.origin), double{view.range}));
  }
  CHECK(taken >= 100);
}

}  // namespace near_ties
