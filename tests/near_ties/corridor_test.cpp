// The tests that keep a ray clear of what it passes, each asked directly: what it is sure of must be true.

#include "support/near_ties.hpp"

#include <sightline/geometry/detail/corridor.hpp>
#include <sightline/scene/detail/access.hpp>

#include <array>
#include <cmath>

namespace near_ties {
namespace {

/// The least room that a ray needs on either side, for a hit at `point` to be rounded safely.
template <typename T>
double room_needed(sl::Vec2<T> origin, sl::Vec2<T> point) {
  const auto size = [](Point p) { return std::abs(p.x) + std::abs(p.y); };
  return (is_float<T> ? 0x1p-22 : 0x1p-40) * (size(Point(origin)) + size(Point(point))) + 4 * least_scale<T>;
}

template <typename T>
double distance_from_line(const sl::Ray<T>& ray, sl::Vec2<T> point) {
  return std::abs(
      ratio(cross(exactly(ray.direction), exactly(point) - exactly(ray.origin)), Exact(norm(Point(ray.direction)))));
}

/// A square about `middle`, with a wall from `hub` to each corner.
template <typename T>
sl::Scene<T> spoked_square(Point middle, double scale, sl::Vec2<T> hub) {
  sl::Scene<T> scene({stored<T>(middle - 16 * scale), stored<T>(middle + 16 * scale)});
  for (const Point corner : std::array<Point, 4>{{{-16, -16}, {16, -16}, {16, 16}, {-16, 16}}})
    scene.add_segment(hub, stored<T>(middle + corner * scale));
  scene.optimize();
  return scene;
}

}  // namespace

SIGHTLINE_TEST("A wall that surely passes by a ray leaves room for the rounding of a hit", "[near_ties]") {
  using T = TestType;
  levels::Random random(31);
  int sure = 0;
  for (int round = 0; round < 6000; ++round) {
    const double scale = round % 3 == 2 ? underflow_scale<T> : 1;
    const Point way = toward(random.angle()) * scale;
    const sl::Ray<T> ray{stored<T>(toward(random.angle()) * (round % 3 == 1 ? 1000.0 : 0.0)), stored<T>(way)};
    const Point foot = Point(ray.origin) + way * 3.0;
    const double gap = room_needed(ray.origin, stored<T>(foot)) * std::exp2(random.real(-3, 6));
    const sl::Segment<T> wall{stored<T>(foot + left_of(way) * (gap / scale)), stored<T>(foot + left_of(way) * 900.0)};
    if (!sl::detail::Corridor<T>({ray.origin, {0, 0}, ray.direction}).passes_by(wall)) continue;
    ++sure;
    CAPTURE(round);
    REQUIRE(distance_from_line(ray, wall.a) > room_needed(ray.origin, wall.a));
  }
  CHECK(sure >= 600);
}

SIGHTLINE_TEST("A short ray touches each box that is within the rounding of a hit on it", "[near_ties]") {
  using T = TestType;
  levels::Random random(32);
  for (int round = 0; round < 2000; ++round) {
    const Point way = round % 2 == 0 ? toward(random.angle()) : Point(round % 4 - 2, 0);
    const double scale = round % 5 == 0 ? least_scale<T> : 1;
    const sl::Ray<T> ray{stored<T>(random.point_in<double>({{-100, -100}, {100, 100}}) * scale), stored<T>(way)};
    const double reach = random.real(0.1, 100) * scale;
    const Point place = Point(ray.origin) + Point(ray.direction) * (reach * random.whole(0, 2) / 2);
    const sl::Vec2<T> close = stored<T>(place + toward(random.angle()) * room_needed(ray.origin, stored<T>(place)));
    typename sl::detail::BoxTree<T, int>::Node node;
    node.count = 2;
    node.set_box(0, {close, close});
    node.set_box(1, {stored<T>(place + left_of(way)), stored<T>(place + left_of(way))});
    CAPTURE(round);
    REQUIRE(sl::detail::SlabTest<T>({ray.origin, {0, 0}, ray.direction}, reach)(node) == 1);
  }
}

SIGHTLINE_TEST("A sketched ray leaves a triangle only with room beside it and behind it", "[near_ties]") {
  using T = TestType;
  levels::Random random(33);
  int sure = 0;
  for (int round = 0; round < 60; ++round) {
    // Far from zero, the rounding of a hit is large beside a 65,536th of the level. So it is in a tiny level.
    const Point middle = toward(random.angle()) * (round % 3 != 1 ? 0 : is_float<T> ? 0x1p11 : 0x1p29);
    const double scale = round % 3 == 2 ? 256 * least_scale<T> : 1;
    const sl::Vec2<T> hub = stored<T>(middle + random.point_in<double>({{-2, -2}, {2, 2}}) * scale);
    const sl::Scene<T> scene = spoked_square(middle, scale, hub);
    const auto& walls = sl::detail::SceneAccess::store(scene).walls();
    const sl::Ray<T> spoke{hub, stored<T>(middle + Point(16, -16) * scale) - hub};
    const auto hair = [&] { return scale * std::exp2(random.real(-19, -3)); };
    for (int i = 0; i < 200; ++i) {
      // From under the hub, either aimed a hair past it or starting a hair from a spoke.
      const Point on_spoke = Point(hub) + Point(spoke.direction) * random.real(0.2, 0.8);
      const sl::Vec2<T> origin = stored<T>(on_spoke - Point(i % 2 == 0 ? 2 * scale : hair(), 0));
      const Point aim = Point(hub) - Point(origin) + toward(random.angle()) * (i % 2 == 0 ? hair() : 3 * scale);
      const sl::Ray<T> ray{origin, stored<T>(aim / scale)};
      const sl::detail::SketchedRay<T> sketched(walls.sketch(), ray.origin, ray.direction);
      REQUIRE(sketched.is_on_grid());
      if (sketched.first_exit(walls.mesh(), origin, walls.hint(origin)) == sl::detail::unsure) continue;
      ++sure;
      CAPTURE(round, i);
      REQUIRE(distance_from_line(ray, hub) * norm(Point(ray.direction)) >= double{sketched.clearance()});
      REQUIRE(distance_from_line(ray, hub) > room_needed(origin, hub));
      REQUIRE(distance_from_line(spoke, origin) > room_needed(origin, hub));
    }
  }
  CHECK(sure >= 800);
}

}  // namespace near_ties
