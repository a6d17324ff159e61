#include "support/near_ties.hpp"

#include <array>
#include <cstddef>

namespace near_ties {

SIGHTLINE_TEST("A target a hair from the edge of a shadow is on its true side", "[near_ties]") {
  using T = TestType;
  sl::VisibilityBuilder<T> builder;
  std::array<sl::VisibilityPolygon<T>, 2> seen;
  const auto check = [&](const Trial<T>& trial) {
    const sl::View<T> view{.origin = trial.viewer};
    for (std::size_t i = 0; i < 2; ++i) builder.exact(trial.scenes[i], view, seen[i]);
    for (const sl::Vec2<T> target : trial.targets) {
      const bool expected = trial.sight.sees(target);
      for (std::size_t i = 0; i < 2; ++i) {
        REQUIRE(sl::line_of_sight(trial.scenes[i], trial.viewer, target) == expected);
        REQUIRE(sl::can_see(trial.scenes[i], view, target) == expected);
        REQUIRE(seen[i].contains(target) == expected);
      }
    }
  };
  for_each_layout<T>(1000, check);
  for_each_layout<T>(500, &Drawing<T>::distant_specks, 1, check);
  if (is_float<T>) for_each_layout<T>(800, &Drawing<T>::corners_in_line, underflow_scale<T>, check);
}

SIGHTLINE_TEST("A range that ends a hair from a target decides it exactly, and misses no wall", "[near_ties]") {
  using T = TestType;
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  levels::Random random(1);
  const auto check = [&](const Trial<T>& trial) {
    for (const sl::Vec2<T> target : trial.targets) {
      const T range = nudged(stored<T>(norm(Point(target) - Point(trial.viewer))), random.whole(0, 1));
      if (range == 0) continue;
      const sl::View<T> view{.origin = trial.viewer, .range = range, .arc_tolerance = 1};
      const bool expected = is_within(trial.sight.offset(target), range) && trial.sight.sees(target);
      for (const sl::Scene<T>& scene : trial.scenes) {
        builder.exact(scene, view, seen);
        REQUIRE(seen.contains(target) == expected);
        REQUIRE(sl::can_see(scene, view, target) == expected);
      }
    }
  };
  for_each_layout<T>(200, check);
  for_each_layout<T>(300, &Drawing<T>::distant_specks, 1, check);
  for_each_layout<T>(150, &Drawing<T>::viewer_against_a_wall, 1, check);
  if (is_float<T>) for_each_layout<T>(200, &Drawing<T>::distant_specks, underflow_scale<T> / 16, check);
}

}  // namespace near_ties
