// Terrain, heights and gaps.

#include "levels/awkward.hpp"
#include "levels/village.hpp"
#include "suite.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>

namespace bench {
namespace {

constexpr std::size_t view_count = 500;

/// Gives `change` every tenth outline, from the second.
template <typename Change>
levels::Level one_in_ten(levels::Level level, const Change& change) {
  for (std::size_t i = 1; i < level.outlines.size(); i += 10) change(level.outlines[i]);
  return level;
}

/// A map keeps its own terrain if it has any.
levels::Level with_terrain(const levels::Level& level) {
  if (std::any_of(level.outlines.begin(), level.outlines.end(),
                  [](const levels::Outline& outline) { return outline.terrain; }))
    return level;
  return one_in_ten(level, [](levels::Outline& outline) { outline.terrain = true; });
}

levels::Level without_terrain(levels::Level level) {
  for (levels::Outline& outline : level.outlines) outline.terrain = false;
  return level;
}

/// Viewers at height `eye` look at the ground.
Pass regions(const levels::Level& level, std::size_t count, double eye) {
  const sl::View<float> view{.filter = {.elevation = sl::Elevation{.eye = eye, .target = 0}}};
  return [stage = std::make_shared<Stage<float>>(scene_of(level), level, count, view),
          region = sl::VisibleRegion<float>()]() mutable {
    for (const auto& own : stage->views) stage->builder.exact(stage->scene, own, region);
  };
}

Pass sloping(const levels::Level& plain, std::size_t count) {
  return regions(one_in_ten(plain, [](levels::Outline& outline) { outline.heights = {0, 1}; }), count, 2);
}

/// The sun on three plots by two, in the middle of a village.
Pass sunlight(int columns, int rows) {
  const levels::Level level = levels::village(columns, rows, 5);
  const Point corner = Point(sl::Cell{columns - 3, rows - 2} / 2) * static_cast<float>(levels::village_plot);
  return [stage = std::make_shared<Stage<float>>(scene_of(level), level, 0), corner,
          lit = sl::VisibleRegion<float>()]() mutable {
    for (int hour = 0; hour < 12; ++hour) {
      const sl::Sun<float> sun{.toward = Point(levels::polar(1, hour / 4.0)), .slope = 0.6F};
      stage->builder.exact(stage->scene, sun, {corner, corner + Point{60, 40}}, lit);
    }
  };
}

/// The sunlit faces of a whole yard of low pillars.
Pass sunlit_faces(int walls) {
  levels::Level yard = levels::pillars(walls, 1);
  for (levels::Outline& outline : yard.outlines) outline.heights = {0, 1};
  const auto stage = std::make_shared<Stage<float>>(scene_of(yard), yard, 0);
  sl::VisibleRegion<float> lit;
  stage->builder.exact(stage->scene, sl::Sun<float>{{1, 0.6F}, 0.5F}, stage->scene.bounds(), lit);
  return [stage, lit, faces = sl::LitFaces<float>()]() mutable { faces.build(stage->scene, lit, 0.3F); };
}

Pass village_lamps(double target) {
  const levels::Level level = levels::village(10, 10, 5);
  const sl::View<float> view{.range = 14, .filter = {.elevation = sl::Elevation{2.6, target}}};
  return [stage = std::make_shared<Stage<float>>(scene_of(level), level, 100, view),
          light = sl::SoftLight<float>()]() mutable {
    for (const auto& own : stage->views) light.build(stage->scene, own, 0.35F);
  };
}

Pass village_shots(double target) {
  const levels::Level level = levels::village(10, 10, 5);
  return [stage = std::make_shared<Stage<float>>(scene_of(level), level, 1000), target] {
    double angle = 0;
    for (const auto& view : stage->views) {
      const sl::Ray<float> ray{view.origin, Point(levels::polar(1, ++angle))};
      benchmark::DoNotOptimize(sl::raycast(stage->scene, ray, {.elevation = sl::Elevation{1.7, target}}, 30));
    }
  };
}

/// A flight of a thousand steps, seen from its foot. Each step's shadow lies over hundreds of others.
template <typename Ask>
Pass on_stairs(const Ask& ask) {
  sl::Scene<float> scene({{-500, -500}, {500, 500}});
  for (int step = 1; step <= 1000; ++step) {
    const float x = 10 + static_cast<float>(step) / 4;
    scene.add_polygon(levels::rectangle<float>({x, -4}, {x + 0.25F, 4}), {.heights = {0, step / 500.0}});
  }
  scene.optimize();
  return [stage = std::make_shared<Stage<float>>(scene, levels::Level{}, 0), ask = ask]() mutable {
    ask(*stage, sl::View<float>{.origin = {0, 1}, .filter = {.elevation = sl::Elevation{3, 0}}});
  };
}

void add_heights(Suite& suite) {
  suite.add("heights_stairs/region", 1, [] {
    return on_stairs([region = sl::VisibleRegion<float>()](Stage<float>& stage, const sl::View<float>& view) mutable {
      stage.builder.exact(stage.scene, view, region);
    });
  });
  suite.add("heights_stairs/seen_bodies", 1, [] {
    return on_stairs([bodies = std::vector<sl::BodyId>()](Stage<float>& stage, const sl::View<float>& view) mutable {
      stage.builder.seen_bodies(stage.scene, view, bodies);
    });
  });
  suite.compare("On stairs: sloping seen_bodies / region", "heights_stairs/seen_bodies", "heights_stairs/region");
  suite.add("heights_sun/village", 12, [] { return sunlight(3, 2); });
  suite.add("heights_sun/10", 12, [] { return sunlight(10, 10); });
  suite.add("heights_sun/100", 12, [] { return sunlight(100, 100); });
  suite.compare("The sun on one box: a hundred times the village", "heights_sun/100", "heights_sun/10");
  for (const int walls : {4000, 40'000})
    suite.add("heights_sun_faces/" + std::to_string(walls), 1, [walls] { return sunlit_faces(walls); });
  suite.compare("The sun's faces: ten times the pillars", "heights_sun_faces/40000", "heights_sun_faces/4000");
  suite.add("heights_hedges/flat", 20, [] {
    const levels::Level field = levels::hedged_field(90, 1);
    return exact_pass(scene_of(field), field, 20);
  });
  suite.add("heights_hedges/sloping", 20, [] { return regions(levels::hedged_field(90, 1), 20, 2); });
  suite.compare("A hedged field: region / flat polygon", "heights_hedges/sloping", "heights_hedges/flat");
  suite.add("heights_lamp/level", 100, [] { return village_lamps(2.6); });
  suite.add("heights_lamp/sloping", 100, [] { return village_lamps(0); });
  suite.compare("A soft light in the village: sloping / level", "heights_lamp/sloping", "heights_lamp/level");
  suite.add("heights_shot/level", 1000, [] { return village_shots(1.7); });
  suite.add("heights_shot/sloping", 1000, [] { return village_shots(0); });
  suite.compare("A ray in the village: sloping / level", "heights_shot/sloping", "heights_shot/level");
}

}  // namespace

void add_wall_kinds(Suite& suite, const Map& map) {
  if (map.level.outlines.size() < 10) return;
  const auto name = [&](const char* work) { return work + ("/" + map.name); };
  suite.add(name("kinds_plain"), view_count,
            [&map] { return exact_pass(scene_of(without_terrain(map.level)), map.level, view_count); });
  suite.add(name("kinds_terrain"), view_count,
            [&map] { return exact_pass(scene_of(with_terrain(map.level)), map.level, view_count); });
  suite.add(name("kinds_sloping"), view_count, [&map] { return sloping(without_terrain(map.level), view_count); });
  suite.compare("A polygon with terrain / with those walls plain", name("kinds_terrain"), name("kinds_plain"));
  suite.compare("A sloping region, one body in ten low / a plain polygon", name("kinds_sloping"), name("kinds_plain"));
}

void add_wall_kinds_growth(Suite& suite) {
  add_heights(suite);
  for (const int walls : {1000, 10'000}) {
    const std::string size = std::to_string(walls);
    suite.add("growth/low_crates_" + size, 4, [=] {
      levels::Level yard = levels::pillars(4 * walls, 1);
      for (std::size_t i = 1; i < yard.outlines.size(); ++i) yard.outlines[i].heights = {0, 1};
      return regions(yard, 4, 5);
    });
    suite.add("growth/fence_sloping_" + size, 1, [=] { return sloping(levels::fence(walls), 1); });
    suite.add("growth/leaky_rooms_gaps_" + size, 1, [=, &suite]() -> Pass {
      const int side = walls == 1000 ? 22 : 70;
      sl::Scene<float> scene = scene_of(levels::drawn_rooms(side, -1));
      std::vector<sl::Segment<float>> gaps;
      sl::find_gaps(scene, 3, gaps);
      suite.expect(std::ssize(gaps) >= std::ptrdiff_t{side + 1} * (side + 1), "a gap is found at each leaky junction");
      return [scene, gaps]() mutable { sl::find_gaps(scene, 3, gaps); };
    });
  }
  for (const std::string name : {"low_crates", "fence_sloping", "leaky_rooms_gaps"}) {
    suite.compare("Ten times the walls: " + name, "growth/" + name + "_10000", "growth/" + name + "_1000");
  }
}

}  // namespace bench
