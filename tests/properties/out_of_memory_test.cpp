#include "support/allocations.hpp"
#include "support/mesh_check.hpp"
#include "support/testing.hpp"

#include <functional>
#include <new>

#if defined(__cpp_exceptions)

namespace {

/// Runs `work` with no memory to be had from its allocation `number` on, counted from 1. Returns whether it threw.
template <typename Work>
bool runs_out_at(std::size_t number, const Work& work) {
  support::fail_from_allocation(support::allocation_count() + number);
  bool has_thrown = false;
  try {
    work();
  } catch (const std::bad_alloc&) {
    has_thrown = true;
  }
  support::fail_from_allocation(0);
  return has_thrown;
}

/// A scene's answers to many questions, as whole numbers.
template <typename T>
std::vector<long> answers_of(const sl::Scene<T>& scene) {
  std::vector<long> answers{static_cast<long>(scene.body_count()), static_cast<long>(scene.wall_count())};
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  std::vector<sl::BodyId> solids;
  for (int i = 0; i < 16; ++i) {
    const int row = i / 4;
    const sl::Vec2<T> point = at<T>(4.3 * (i % 4) - 6.7, 4.1 * row - 6.2);
    builder.exact(scene, {.origin = point}, seen);
    sl::solids_at(scene, point, solids);
    const auto hit = sl::raycast(scene, {point, {3, 1}});
    answers.insert(answers.end(),
                   {std::lround(seen.area() * 16), static_cast<long>(solids.size()),
                    hit ? std::lround(hit->distance * 64) : -1, sl::line_of_sight(scene, point, {0, 0})});
  }
  return answers;
}

}  // namespace

SIGHTLINE_TEST("An edit that runs out of memory is made whole or not at all, and the scene works on", "[property]") {
  using T = TestType;
  using Scene = sl::Scene<T>;
  Yard<T> yard;
  yard.scene.add_room(levels::rectangle<T>({-9, -9}, {9, 9}));
  const sl::BodyId box = yard.add_box({1, 1}, {3, 3});
  const sl::BodyId screen = *yard.scene.add_polyline({{0, 2}, {5, 4}, {5, -3}});
  const std::vector<std::uint32_t> cells{1, 1, 1, 0, 2, 0, 0, 1, 1};
  const sl::BodyId tiles = *yard.scene.add_tiles({{-8, -8}, 2, 3, 3}, cells);
  const std::vector<sl::Part<T>> parts{{.points = sl::circle_points<T>({{-3, 5}, 2})},
                                       {sl::Shape::polyline, {{0, -8}, {8, -1}, {6, -8}, {4, T(-4.5)}}}};
  const sl::BodyId cart = *yard.scene.add_compound(parts, {.moving = true});
  const Scene other = levels::optimized_scene<T>(levels::random_walls(5, {{-10, -10}, {10, 10}}, 1));

  const std::vector<std::function<void(Scene&)>> edits{
      [](Scene& scene) { scene.optimize(); },
      [](Scene& scene) { scene.add_segment({-9, 0}, {9, 7}); },
      [](Scene& scene) { scene.add_circle({{6, 6}, 2}); },
      [&](Scene& scene) { scene.add_compound(parts); },
      [&](Scene& scene) { scene.add_tiles({{2, -8}, 2, 3, 3}, cells); },
      [&](Scene& scene) { scene.set_tile(tiles, {1, 0}, 0); },
      [&](Scene& scene) { scene.set_tile(tiles, {0, 2}, 3); },
      [&](Scene& scene) { scene.set_transform(tiles, {{9, 9}}); },
      [&](Scene& scene) { scene.set_transform(box, {{-4, 3}, {0, 1}}); },
      [&](Scene& scene) { scene.set_transform(cart, {{6, -2}}); },
      [&](Scene& scene) { scene.set_parts(box, parts); },
      [&](Scene& scene) { scene.set_enabled(screen, false); },
      [&](Scene& scene) { scene.set_layers(screen, 0); },
      [&](Scene& scene) { scene.set_moving(box, true); },
      [&](Scene& scene) { scene.set_moving(cart, false); },
      [&](Scene& scene) { scene.remove(screen); },
      [&](Scene& scene) { scene.remove(tiles); },
      [&](Scene& scene) { scene.remove(cart); },
      [&](Scene& scene) { scene = other; }};
  int failures = 0;
  for (int round = 0; round < 2; ++round, yard.scene.optimize()) {
    const std::vector<long> before = answers_of(yard.scene);
    for (const auto& edit : edits) {
      // A copy has no memory to spare, so each of its lists must grow.
      Scene done = yard.scene;
      edit(done);
      const std::vector<long> after = answers_of(done);
      for (std::size_t number = 1;; ++number, ++failures) {
        INFO("edit " << &edit - edits.data() << ", allocation " << number << ", round " << round);
        Scene scene = yard.scene;
        if (!runs_out_at(number, [&] { edit(scene); })) break;
        const std::vector<long> now = answers_of(scene);
        // Nobody has the id of a body whose add threw, so that must be gone.
        REQUIRE((now == before || (now == after && done.body_count() <= yard.scene.body_count())));
        runs_out_at(number, [&] { scene.optimize(); });
        if (now == before) edit(scene);
        scene.remove(*scene.add_segment({0, 0}, {1, 0}));
        REQUIRE(answers_of(scene) == after);
        REQUIRE(support::mesh_fault(scene) == "");
      }
    }
  }
  CHECK(failures > 100);
}

SIGHTLINE_TEST("A builder and a polygon that ran out of memory work on, and claim nothing", "[property]") {
  using T = TestType;
  const levels::Level level = levels::pillars(100, 2);
  Yard<T> yard{levels::optimized_scene<T>(level), {}, {}};
  const sl::View<T> view{.origin = sl::Vec2<T>(level.viewpoints[0]), .range = 25, .fov = 5, .penetration = 1};
  for (int method = 0; method < 3; ++method) {
    const auto build = [&](sl::VisibilityBuilder<T>& builder, sl::VisibilityPolygon<T>& seen) {
      if (method == 0) return builder.exact(yard.scene, view, seen);
      return method == 1 ? builder.ray_fan(yard.scene, view, seen) : builder.vertex_rays(yard.scene, view, seen);
    };
    build(yard.builder, yard.seen);
    for (std::size_t number = 1;; ++number) {
      sl::VisibilityBuilder<T> builder;
      sl::VisibilityPolygon<T> seen;
      if (!runs_out_at(number, [&] { build(builder, seen); })) break;
      REQUIRE((seen.empty() && !seen.is_current(yard.scene, view)));
      build(builder, seen);
      REQUIRE(seen.area() == yard.seen.area());
    }
  }
}

#endif
