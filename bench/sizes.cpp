// Things with a size: swept discs, nearby walls and spreads.

#include "levels/generate.hpp"
#include "peers/peers.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

void add_casts(Suite& suite, const Map& map) {
  const auto length = static_cast<float>(map.longer_side() / 20);
  const float radius = length / 40;
  const std::vector<sl::Ray<float>> rays = random_rays(map);
  const auto add = [&](const std::string& name, const auto& ask) {
    suite.add("sizes_" + name + "/" + map.name, rays.size(), [&map, rays, ask] {
      return [scene = scene_of(map.level), rays, ask] {
        for (const sl::Ray<float>& ray : rays) benchmark::DoNotOptimize(ask(scene, ray));
      };
    });
  };
  add("ray", [=](const auto& scene, const auto& ray) { return sl::raycast(scene, ray, {}, length); });
  add("cast", [=](const auto& scene, const auto& ray) {
    return sl::cast_circle(scene, {ray.origin, radius}, ray.direction, {}, length);
  });
  add("nearest",
      [=](const auto& scene, const auto& ray) { return sl::nearest_wall(scene, ray.origin, {}, 4 * radius); });
  suite.compare("cast_circle / a ray of its length", "sizes_cast/" + map.name, "sizes_ray/" + map.name);
#ifdef SIGHTLINE_BENCH_BOX2D
  suite.add("sizes_cast_box2d/" + map.name, rays.size(),
            [&suite, &map, rays, length, radius] { return box2d_casts(suite, map, rays, length, radius); });
  suite.compare("A swept disc: Box2D / Sightline", "sizes_cast_box2d/" + map.name, "sizes_cast/" + map.name);
#endif
}

/// How many corners of walls the spreads from the stage's views get to.
std::size_t corners_reached(const Stage<float>& stage) {
  sl::Spread<float> spread;
  std::vector<sl::PlacedWall<float>> walls;
  std::size_t count = 0;
  for (const sl::View<float>& view : stage.views) {
    spread.build(stage.scene, view);
    sl::walls_in(stage.scene, spread.bounding_box(), walls);
    for (const sl::PlacedWall<float>& wall : walls)
      count += std::size_t{spread.distance_to(wall.segment.a).has_value()};
  }
  return count;
}

/// Each of the two rows is timed by the piece: a spread by the corners that it reaches, and a polygon by itself.
void add_spreads(Suite& suite, const Map& map) {
  constexpr std::size_t count = 100;
  const sl::View<float> model{.range = static_cast<float>(map.longer_side() / 20)};
  const auto stage = std::make_shared<Stage<float>>(scene_of(map.level), map.level, count, model);
  suite.add("sizes_polygon/" + map.name, count, [stage] { return [stage] { stage->build_all(); }; });
  suite.add("sizes_spread/" + map.name, std::max(corners_reached(*stage), count), [stage] {
    return [stage, spread = sl::Spread<float>()]() mutable {
      for (const sl::View<float>& view : stage->views) spread.build(stage->scene, view);
    };
  });
  suite.compare("A spread, for each corner / a ranged polygon", "sizes_spread/" + map.name,
                "sizes_polygon/" + map.name);
}

Pass distances_among(int pillars) {
  const levels::Level level = levels::pillars(pillars, 1);
  const Point middle = Point(level.bounds.lower + level.bounds.upper) / 2.0F;
  const auto nearest = std::min_element(level.viewpoints.begin(), level.viewpoints.end(), [&](auto p, auto q) {
    return std::hypot(p.x - middle.x, p.y - middle.y) < std::hypot(q.x - middle.x, q.y - middle.y);
  });
  sl::Spread<float> spread;
  spread.build(scene_of(level), {.origin = Point(*nearest), .range = 40});
  levels::Random random(1);
  std::vector<Point> points(1000);
  for (Point& point : points) point = random.point_in(spread.bounding_box());
  return [spread, points] {
    for (const Point point : points) benchmark::DoNotOptimize(spread.distance_to(point));
  };
}

}  // namespace

void add_sizes(Suite& suite, const Map& map) {
  if (!map.is_polygon()) return;
  add_casts(suite, map);
  add_spreads(suite, map);
}

void add_sizes_growth(Suite& suite) {
  for (const int pillars : {1000, 100'000})
    suite.add("sizes_distance_to/" + std::to_string(pillars), 1000, [pillars] { return distances_among(pillars); });
  suite.compare("Spread::distance_to: a hundred times the level", "sizes_distance_to/100000", "sizes_distance_to/1000");
}

}  // namespace bench
