// Terrain, heights and gaps.

#include "levels/awkward.hpp"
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

/// A viewer at height 2 looks at the ground, over walls of height 1.
Pass sloping(const levels::Level& plain, std::size_t count) {
  const levels::Level level = one_in_ten(plain, [](levels::Outline& outline) { outline.heights = {0, 1}; });
  const sl::View<float> view{.filter = {.elevation = sl::Elevation{.eye = 2, .target = 0}}};
  return [stage = std::make_shared<Stage<float>>(scene_of(level), level, count, view),
          region = sl::VisibleRegion<float>()]() mutable {
    for (const auto& own : stage->views) stage->builder.exact(stage->scene, own, region);
  };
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
  for (const int walls : {1000, 10'000}) {
    const std::string size = std::to_string(walls);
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
  for (const std::string name : {"fence_sloping", "leaky_rooms_gaps"}) {
    suite.compare("Ten times the walls: " + name, "growth/" + name + "_10000", "growth/" + name + "_1000");
  }
}

}  // namespace bench
