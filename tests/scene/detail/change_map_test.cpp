#include "support/testing.hpp"

#include <vector>

SIGHTLINE_TEST("A light goes stale only for the layers in its mask, whichever of the 32 they are", "[changes]") {
  using T = TestType;
  Yard<T> yard;
  std::vector<sl::View<T>> views;
  std::vector<sl::VisibilityPolygon<T>> lights(32);
  std::vector<sl::BodyId> crates;
  for (std::uint32_t bit = 0; bit < 32; ++bit) {
    views.push_back({.filter = {.mask = 1U << bit}});
    crates.push_back(yard.add_box({1, 1}, {2, 2}, {.layers = 1U << bit | 1U << bit / 2}));
  }
  yard.look();
  yard.scene.remove(yard.add_box({1, 1}, {2, 2}, {.layers = sl::all_layers}));
  for (std::size_t moved = 0; moved < 32; ++moved) {
    for (std::size_t i = 0; i < 32; ++i) yard.builder.exact(yard.scene, views[i], lights[i]);
    yard.scene.set_transform(crates[moved], {{1, 0}});
    for (std::size_t i = 0; i < 32; ++i)
      REQUIRE(lights[i].is_current(yard.scene, views[i]) == (i != moved && i != moved / 2));
  }
}

SIGHTLINE_TEST("Sensors, disabled bodies, an ignored body and tiles on other layers leave a light current",
               "[changes]") {
  using T = TestType;
  Yard<T> yard;
  const sl::BodyId bearer = yard.add_box({-1, -1}, {1, 1});
  const sl::BodyId sensor = yard.add_box({2, 2}, {3, 3}, {.sensor = true});
  const sl::BodyId ghost = yard.add_box({2, 2}, {3, 3});
  const sl::BodyId tiles = *yard.scene.add_tiles({{4, 4}, 1, 2, 1}, std::vector{1U, 0U});
  yard.scene.set_enabled(ghost, false);
  const sl::View<T> view{.filter = {.mask = 1, .ignore = {&bearer, 1}}};
  yard.look(view);
  for (const sl::BodyId body : {bearer, sensor, ghost}) yard.scene.set_transform(body, {{1, 0}});
  yard.scene.set_tile(tiles, {1, 0}, 2);
  CHECK(yard.seen.is_current(yard.scene, view));

  // The ignored body does not cover up the change before it.
  yard.scene.remove(yard.add_box({T(0.5), 0}, {T(0.6), T(0.1)}));
  yard.scene.set_transform(bearer, {});
  CHECK_FALSE(yard.seen.is_current(yard.scene, view));
  for (const std::uint32_t layers : {1U, 2U}) {
    yard.look(view);
    yard.scene.set_tile(tiles, {1, 0}, layers);
    CHECK_FALSE(yard.seen.is_current(yard.scene, view));
  }
  yard.scene.set_enabled(ghost, true);
  for (const std::uint32_t layers : {2U, 1U}) {
    yard.look(view);
    yard.scene.set_layers(ghost, layers);
    CHECK_FALSE(yard.seen.is_current(yard.scene, view));
  }
}

SIGHTLINE_TEST("optimize() makes no light stale, and none current", "[changes]") {
  using T = TestType;
  sl::Scene<T> scene({{0, 0}, {1000, 1000}});
  scene.add_room(levels::rectangle<T>({10, 10}, {90, 90}));
  sl::VisibilityBuilder<T> builder;
  std::array<sl::VisibilityPolygon<T>, 2> lights;
  const std::array<sl::View<T>, 2> views{{{.origin = {20, 20}, .range = 5}, {.origin = {80, 80}, .range = 5}}};
  for (std::size_t i = 0; i < 2; ++i) builder.exact(scene, views[i], lights[i]);
  scene.add_segment({81, 79}, {81, 81});
  scene.optimize();
  CHECK(lights[0].is_current(scene, views[0]));
  CHECK_FALSE(lights[1].is_current(scene, views[1]));
}
