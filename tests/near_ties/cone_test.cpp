#include "support/near_ties.hpp"

#include <cmath>

namespace near_ties {

SIGHTLINE_TEST("A cone of whole quarters ends exactly at its sides, at any scale", "[near_ties]") {
  using T = TestType;
  levels::Random random(7);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const double scale = any_scale<T>(random);
    const sl::Scene<T> scene({stored<T>(Point(-16, -16) * scale), stored<T>(Point(16, 16) * scale)});
    const Point facing{random.whole(1, 7), random.whole(-7, 7)};
    const int quarters = random.whole(1, 3);
    // An angle that was worked out by the caller may be a step from the nearest number.
    const T fov = quarters == 3 ? static_cast<T>(0.75 * sl::full_turn<double>)
                                : nudged(sl::full_turn<T> * static_cast<T>(quarters) / 4, random.whole(-1, 0));
    const sl::View<T> view{.facing = stored<T>(facing), .fov = fov};
    builder.exact(scene, view, seen);
    const Point left = facing * (2.0 - quarters) + left_of(facing);
    const Point right = facing * (2.0 - quarters) - left_of(facing);
    for (int i = 0; i < 8; ++i) {
      const Point side = i % 2 == 0 ? left : right;
      sl::Vec2<T> target = stored<T>(side * scale);
      target = {nudged(target.x, random.whole(-1, 1)), nudged(target.y, random.whole(-1, 1))};
      const bool expected = cross(exactly(side), exactly(target)).sign() != (i % 2 == 0 ? 1 : -1);
      REQUIRE(sl::can_see(scene, view, target) == expected);
      REQUIRE(seen.contains(target) == expected);
    }
  }
}

SIGHTLINE_TEST("A loose wall that reaches a hair into a cone hides the cone's side", "[near_ties]") {
  using T = TestType;
  levels::Random random(23);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 600; ++round) {
    CAPTURE(round);
    const Point facing{random.whole(1, 999), random.whole(-999, 999)};
    const double turn = round % 2 == 0 ? 1 : -1;
    const Point side = facing + left_of(facing) * turn;
    // The wall runs along an axis, away from the cone, so its tip is a corner of its box.
    const Point inward = left_of(side) * -turn;
    if (side.x == 0 || side.y == 0) continue;
    const int step = inward.x > 0 ? 1 : -1;
    const sl::Vec2<T> tip{nudged(static_cast<T>(side.x), step), static_cast<T>(side.y)};
    sl::Scene<T> scene({{-9000, -9000}, {9000, 9000}});
    scene.add_segment(tip, tip - sl::Vec2<T>(step, 0));
    builder.exact(scene, {.facing = stored<T>(facing), .fov = sl::full_turn<T> / 4}, seen);
    REQUIRE(seen.contains(stored<T>(side * 0.5)));
    REQUIRE(!seen.contains(stored<T>(side * 2.0)));
  }
}

SIGHTLINE_TEST("A cone that is a hair from shut or from a full turn does not flip over", "[near_ties]") {
  using T = TestType;
  levels::Random random(8);
  const sl::Scene<T> scene = empty_scene<T>();
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const sl::Vec2<T> facing = stored<T>(toward(random.angle()));
    const sl::Vec2<T> aside{-facing.y, facing.x};
    const T narrow = static_cast<T>(std::exp2(-random.real(30, 70)));
    const T wide = round == 0 ? T(6.29) : nudged(sl::full_turn<T>, random.whole(-8, 2));
    for (const T fov : {narrow, wide}) {
      const sl::View<T> view{.facing = facing, .fov = fov};
      REQUIRE(builder.exact(scene, view, seen) == sl::Status::ok);
      for (const sl::Vec2<T> target : {aside, -aside}) {
        REQUIRE(sl::can_see(scene, view, target) == (fov > 1));
        REQUIRE(seen.contains(target) == (fov > 1));
      }
    }
  }
}

SIGHTLINE_TEST("A cone's side that is a hair off an axis stays off it, at any scale", "[near_ties]") {
  using T = TestType;
  levels::Random random(19);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    const double scale = any_scale<T>(random);
    const sl::Scene<T> scene({stored<T>(Point(-16, -16) * scale), stored<T>(Point(16, 16) * scale)});
    const int steps = random.whole(-2, 2);
    const sl::View<T> view{.facing = {1, nudged(T{1}, 2 * steps)}, .fov = sl::full_turn<T> / 4};
    builder.exact(scene, view, seen);
    const sl::Vec2<T> due_east = stored<T>(Point(8, 0) * scale);
    REQUIRE(sl::can_see(scene, view, due_east) == (steps <= 0));
    REQUIRE(seen.contains(due_east) == (steps <= 0));
  }
}

}  // namespace near_ties
