#include "support/testing.hpp"

#include <array>
#include <functional>
#include <vector>

SIGHTLINE_TEST("Restoring a snapshot outdates just the lights that the edits since then touched", "[changes]") {
  using T = TestType;
  Yard<T> yard;
  sl::Scene<T>& scene = yard.scene;
  const sl::BodyId crate = yard.add_box({6, 6}, {7, 7});
  const sl::BodyId tiles = *scene.add_tiles({{-9, 4}, 1, 18, 1}, std::vector<std::uint32_t>(18, 1));
  yard.add_box({-7, 6}, {-6, 7});
  scene.optimize();
  const sl::Scene<T> saved = scene;
  const std::array<sl::Part<T>, 1> wedge{{{.points = {{6, 6}, {7, 6}, {7, 7}}}}};
  const std::vector<std::function<void()>> edits{
      [&] { scene.set_transform(crate, {{T(0.5), 0}}); },
      [&] { scene.set_enabled(crate, false); },
      [&] { scene.set_layers(crate, 2); },
      [&] { scene.set_parts(crate, wedge); },
      [&] { scene.remove(crate); },
      [&] { scene.remove(crate), yard.add_box({6, 6}, {7, 7}); },
      [&] { scene.add_segment({4, 7}, {5, 8}); },
      [&] { scene.set_tile(tiles, {14, 0}, 0); },
  };
  const std::array<sl::View<T>, 2> views{{{.origin = {5, 6}, .range = 3}, {.origin = {-5, 6}, .range = 3}}};
  std::array<sl::VisibilityPolygon<T>, 2> lights;
  const auto build_both = [&] {
    for (std::size_t i = 0; i < 2; ++i) yard.builder.exact(scene, views[i], lights[i]);
  };
  for (std::size_t i = 0; i < 2 * edits.size(); ++i) {
    CAPTURE(i);
    edits[i / 2]();
    build_both();
    i % 2 == 0 ? scene = saved : scene = sl::Scene<T>(saved);
    REQUIRE_FALSE(lights[0].is_current(scene, views[0]));
    REQUIRE(lights[1].is_current(scene, views[1]));
  }
  build_both();
  scene = saved;
  CHECK(lights[0].is_current(scene, views[0]));
  CHECK_FALSE(lights[0].is_current(saved, views[0]));
}

SIGHTLINE_TEST("A light far from the only body stays current when that is edited, and restored", "[changes]") {
  using T = TestType;
  sl::Scene<T> scene({{0, 0}, {99, 99}});
  const sl::BodyId crate = *scene.add_polygon({{50, 50}, {52, 50}, {52, 52}, {50, 52}});
  scene.optimize();
  const sl::Scene<T> saved = scene;
  const sl::View<T> view{.origin = {10, 10}, .range = 20};
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> light;
  builder.exact(scene, view, light);
  scene.set_moving(crate, true);
  scene.set_transform(crate, {{1, 0}});
  CHECK(light.is_current(scene, view));
  scene = saved;
  CHECK(light.is_current(scene, view));
  scene.set_transform(crate, {{-35, -35}});
  CHECK_FALSE(light.is_current(scene, view));
}

SIGHTLINE_TEST("A scene that differs only in a body's heights or kind, or in its bounds, is no snapshot", "[changes]") {
  using T = TestType;
  const auto level = [](T side, const sl::BodyOptions& options, bool as_tiles) {
    sl::Scene<T> scene({{-side, -side}, {side, side}});
    as_tiles ? scene.add_tiles({{1, 1}, 1, 1, 1}, std::vector{1U}, options)
             : scene.add_segment({1, 1}, {2, 1}, options);
    return scene;
  };
  Yard<T> yard;
  for (const bool as_tiles : {false, true}) {
    const sl::BodyOptions low{.heights = {0, 1}};
    for (const auto& other : {level(10, {.heights = {0, 2}}, as_tiles), level(11, low, as_tiles),
                              level(10, low, !as_tiles), level(10, {.terrain = true, .heights = {0, 1}}, as_tiles)}) {
      yard.scene = level(10, low, as_tiles);
      yard.look();
      yard.scene = other;
      CHECK_FALSE(yard.seen.is_current(yard.scene, {}));
    }
  }
}
