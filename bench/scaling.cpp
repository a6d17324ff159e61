// How time and memory grow with the size of a level, and on shapes that are hard.

#include "levels/awkward.hpp"
#include "levels/generate.hpp"
#include "suite.hpp"

#include <cmath>

namespace bench {
namespace {

using MakeLevel = std::function<levels::Level()>;

/// Times preparing a level, for each of its `walls`, and `count` polygons in it.
void add_level(Suite& suite, const std::string& name, int walls, std::size_t count, const sl::View<float>& view,
               const MakeLevel& make) {
  suite.add("scale_prepare/" + name, static_cast<std::size_t>(walls), [=] {
    return [level = make()] {
      auto scene = levels::optimized_scene<float>(level);
      benchmark::DoNotOptimize(scene);
    };
  });
  suite.add("scale_exact/" + name, count, [=, &suite] {
    const levels::Level level = make();
    return exact_pass(weighed_scene(suite, name, level), level, count, view);
  });
}

levels::Level in_a_box(std::vector<levels::Outline> outlines, levels::Point viewpoint) {
  return {.bounds = {{-1100, -1100}, {1100, 1100}}, .outlines = std::move(outlines), .viewpoints = {viewpoint}};
}

Pass everything_moves(int walls) {
  const levels::Level level = levels::pillars(walls, 1);
  const auto stage = std::make_shared<Stage<float>>(sl::Scene<float>(levels::converted<float>(level.bounds)), level,
                                                    100, sl::View<float>{.range = 30});
  std::vector<sl::BodyId> bodies;
  for (std::size_t i = 1; i < level.outlines.size(); ++i) {
    bodies.push_back(*stage->scene.add_polygon(levels::converted<float>(level.outlines[i].points), {.moving = true}));
  }
  return [stage, bodies, random = levels::Random(1)]() mutable {
    for (const sl::BodyId body : bodies)
      stage->scene.set_transform(body, {random.point_in(sl::Aabb<float>{{-1, -1}, {1, 1}})});
    stage->build_all();
  };
}

}  // namespace

void add_scaling(Suite& suite) {
  for (const int walls : {10'000, 100'000, 1'000'000}) {
    const std::string size = std::to_string(walls);
    add_level(suite, "pillars_" + size, walls, 2000, {.range = 30}, [=] { return levels::pillars(walls, 1); });
    if (walls == 10'000) continue;
    // The same work as in the smallest level, with no more of it out of the cache.
    suite.add("scale_exact/pillars_" + size + "_one_district", 2000, [=] {
      levels::Level level = levels::pillars(walls, 1);
      level.viewpoints = levels::pillars(10'000, 1).viewpoints;
      return exact_pass(levels::optimized_scene<float>(level), level, 2000, {.range = 30});
    });
    suite.compare("Short-range lights in one district: " + size + " walls / 10000",
                  "scale_exact/pillars_" + size + "_one_district", "scale_exact/pillars_10000");
    suite.compare("Short-range lights all over: " + size + " walls / 10000", "scale_exact/pillars_" + size,
                  "scale_exact/pillars_10000");
    suite.compare("Preparation per wall: " + size + " walls / 10000", "scale_prepare/pillars_" + size,
                  "scale_prepare/pillars_10000");
  }
}

void add_growth(Suite& suite) {
  const auto add = [&](const std::string& name, const std::function<Pass(int)>& prepare) {
    for (const int walls : {1000, 10'000})
      suite.add("growth/" + name + "_" + std::to_string(walls), 1, [=] { return prepare(walls); });
    suite.compare("Ten times the walls: " + name, "growth/" + name + "_10000", "growth/" + name + "_1000");
  };
  using Shape = levels::Level (*)(int);
  const auto looking = [](Shape shape, bool is_moving) {
    return [=](int walls) {
      const levels::Level level = shape(walls);
      return exact_pass(scene_of(level, {.moving = is_moving}), level, 1);
    };
  };
  const auto preparing = [](Shape shape) {
    return [=](int walls) -> Pass { return [level = shape(walls)] { scene_of(level); }; };
  };
  add("fence_exact", looking(levels::fence, false));
  add("fence_prepare", preparing(levels::fence));
  add("fence_soft_light", [](int walls) -> Pass {
    const levels::Level level = levels::fence(walls);
    return [scene = scene_of(level), origin = Point(level.viewpoints[0]), light = sl::SoftLight<float>()]() mutable {
      light.build(scene, {.origin = origin}, 0.25F);
    };
  });
  add("overlapping_prepare", preparing(levels::overlapping_walls));
  add("moving_spokes_exact", looking(levels::spokes, true));
  add("moving_diagonals_exact", looking(levels::diagonals, true));
  add("piled_crates_ray", [](int walls) -> Pass {
    sl::Scene<float> scene({{-10, -10}, {10, 10}});
    for (int i = 0; i < walls / 4; ++i) scene.add_polygon({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, {.moving = true});
    return [scene] { benchmark::DoNotOptimize(sl::raycast(scene, {{-5, 0.25F}, {1, 0}})); };
  });
  add("hidden_sensors_seen_bodies", [](int walls) -> Pass {
    const levels::Level level = levels::tangents(walls);
    const auto stage = std::make_shared<Stage<float>>(scene_of(level, {.layers = 4, .sensor = true}), level, 1);
    stage->scene.add_room(levels::converted<float>(levels::regular_polygon({0, 0}, walls, walls)));
    stage->scene.optimize();
    return [stage, bodies = std::vector<sl::BodyId>()]() mutable {
      stage->builder.seen_bodies(stage->scene, stage->views[0], bodies, 4);
    };
  });
}

void add_hard_shapes(Suite& suite) {
  for (const double shift : {0.0, -0.5}) {
    add_level(suite, shift == 0 ? "tiles_from_centres" : "tiles_from_corners", 1, 1000, {}, [=] {
      levels::Level level = levels::tile_caves(512, 1);
      for (levels::Point& point : level.viewpoints) point += shift;
      return level;
    });
  }
  add_level(suite, "open_field_400000", 400'000, 100, {}, [] { return levels::pillars(400'000, 1); });
  add_level(suite, "crossing_100000", 100'000, 4, {},
            [] { return levels::random_walls(100'000, {{0, 0}, {1000, 1000}}, 1); });
  add_level(suite, "copies_10000", 10'000, 100, {},
            [] { return in_a_box({10'000, {sl::Shape::polyline, {{-300, 200}, {500, 300}}}}, {1, 2}); });
  add_level(suite, "polygon_100000", 100'000, 1, {},
            [] { return in_a_box({{sl::Shape::room, levels::regular_polygon({0, 0}, 1000, 100'000)}}, {0, 0}); });
  for (const int walls : {10'000, 100'000}) {
    suite.add("scale_all_moving/pillars_" + std::to_string(walls), static_cast<std::size_t>(walls / 4),
              [=] { return everything_moves(walls); });
  }
}

}  // namespace bench
