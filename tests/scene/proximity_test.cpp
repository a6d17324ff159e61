#include "support/odd_numbers.hpp"
#include "support/run_trials.hpp"
#include "support/testing.hpp"

#include <array>
#include <cmath>
#include <vector>

SIGHTLINE_TEST("A proximity wall blocks only from its distances, ends included", "[proximity]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({0, -4}, {0, 4}, {.blocks_at = {2, 5}});
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    const auto is_blocked = [&](sl::Vec2<T> viewer) {
      const bool sees = sl::line_of_sight(yard.scene, viewer, {1, 0});
      CHECK(yard.look({.origin = viewer}).contains({1, 0}) == sees);
      CHECK(sl::raycast(yard.scene, sl::Ray<T>::toward(viewer, {1, 0})).has_value() != sees);
      return !sees;
    };
    CHECK_FALSE(is_blocked({std::nextafter(T{-2}, T{0}), 0}));
    CHECK(is_blocked({-2, 0}));
    CHECK(is_blocked({-5, 0}));
    CHECK_FALSE(is_blocked({std::nextafter(T{-5}, T{-6}), 0}));
    // Past the wall's end, the distance is to that.
    CHECK(is_blocked({-3, 8}));
    CHECK_FALSE(is_blocked({-3, T(8.001)}));
  }
}

SIGHTLINE_TEST("A window is seen through one way, from the side that is close to it", "[proximity]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({0, -10}, {0, 10}, {.blocks_at = {.least = 3}});
  yard.scene.optimize();
  const std::array<sl::Vec2<T>, 2> points{{{-1, 1}, {6, 2}}};
  std::array<std::uint8_t, 4> sees{};
  sl::sight_matrix(yard.scene, points, sees);
  CHECK(sees == std::array<std::uint8_t, 4>{1, 1, 0, 1});
}

SIGHTLINE_TEST("A proximity wall is measured whole, though another wall of its body ends on it", "[proximity]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId body = *yard.scene.add_compound(
      {{sl::Shape::polyline, {{0, -8}, {0, 8}}}, {sl::Shape::polyline, {{0, 0}, {1, 0}}}}, {.blocks_at = {.least = 3}});
  yard.scene.set_transform(body, {{1, 0}});
  CHECK(sl::line_of_sight(yard.scene, {0, -7}, {2, 9}));
}

SIGHTLINE_TEST("The sun is far from every wall, and a spread is as far as its origin", "[proximity]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId window = *yard.scene.add_segment({0, -20}, {0, 20}, {.blocks_at = {.least = 3}});
  const sl::Sun<T> sun{.toward = {1, 0}};
  sl::VisibleRegion<T> lit;
  yard.builder.exact(yard.scene, sun, yard.scene.bounds(), lit);
  CHECK(lit.area() == about(200));
  CHECK_FALSE(sl::in_sunlight(yard.scene, sun, {-1, 0}));

  // The way round the screen comes close to the window.
  yard.scene.add_segment({-1, -20}, {-1, 5}, {.layers = 2});
  sl::Spread<T> spread;
  spread.build(yard.scene, {.origin = {-4, 1}});
  CHECK_FALSE(spread.distance_to({2, 1}));
  spread.build(yard.scene, {.origin = {-2, 5}});
  CHECK(double{spread.distance_to({2, 1}).value_or(0)} == about(1 + 5));
  std::vector<sl::PlacedWall<T>> walls;
  sl::walls_in(yard.scene, {{0, 0}, {1, 1}}, walls);
  CHECK(walls.size() == 1);

  yard.scene.remove(window);
  yard.scene.add_segment({0, -20}, {0, 20}, {.blocks_at = {.most = 3}});
  CHECK(sl::in_sunlight(yard.scene, {.toward = {1, 0}, .filter = {.mask = 1}}, {-1, 0}));
}

SIGHTLINE_TEST("Each wall of a solid has its own distance", "[proximity]") {
  Yard<TestType> yard;
  yard.add_box({0, -10}, {5, 10}, {.blocks_at = {.least = 2}});
  CHECK(yard.look({.origin = {-3, 0}}).area() == about(200));
  CHECK(yard.look({.origin = {-1, 0}}).area() == about(300));
  CHECK(yard.look({.origin = {0, 0}}).area() == about(300));
}

TEST_CASE("Distances that make no sense are refused", "[proximity]") {
  Yard<float> yard;
  const auto add = [&](sl::Distances given) { return yard.scene.add_segment({0, 0}, {1, 0}, {.blocks_at = given}); };
  CHECK(add({-1, 1}).error() == sl::Status::invalid_distances);
  CHECK(add({2, 1}).error() == sl::Status::invalid_distances);
  CHECK(add({0, support::not_a_number<double>()}).error() == sl::Status::not_finite);
  CHECK(yard.scene.body_count() == 0);
}

SIGHTLINE_TEST("Among proximity walls, polygons and sight lines match the exact reference", "[property]") {
  using Trial = support::Trial<TestType>;
  const auto make = [](const support::Choose& choose, std::uint64_t seed) {
    Trial trial(choose, support::lattice_steps[seed % 3], seed % 2 == 0);
    trial.give_walls_distances();
    return trial;
  };
  CHECK(support::run_seeds(1, 120, make, [](Trial& trial) {
          trial.pick_viewer();
          trial.check_polygon();
          trial.check_sight_lines();
          trial.check_agreement();
          trial.check_staleness();
        }) == "");
}
