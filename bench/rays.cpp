// Single rays and sight lines.

#include "levels/generate.hpp"
#include "peers/peers.hpp"
#include "textbook.hpp"

#include <cmath>

namespace bench {
namespace {

/// Too many for a branch predictor to learn.
constexpr std::size_t ray_count = 20'000;

/// A moving wall, as long as a hundredth of the map, just beside its first viewpoint.
sl::Segment<float> door(const Map& map) {
  const auto length = static_cast<float>(map.longer_side() / 100);
  const Point hinge = Point(map.level.viewpoints[0]) + Point{length / 10, 0};
  return {hinge, hinge + Point{0.6F, 0.8F} * length};
}

void add_raycast(Suite& suite, const Map& map, const std::string& name, [[maybe_unused]] const std::string& row,
                 const RayWork& work) {
  suite.add(name + "/" + map.name, ray_count, [&map, work] {
    return [scene = work.scene(map), work] {
      for (const auto& ray : work.rays) benchmark::DoNotOptimize(sl::raycast(scene, ray, {}, work.range));
    };
  });
#ifdef SIGHTLINE_BENCH_EMBREE
  if (!map.is_polygon()) return;
  suite.add(name + "_embree/" + map.name, ray_count, [&suite, &map, work] { return embree_rays(suite, map, work); });
  suite.compare(row + ": Embree / Sightline", name + "_embree/" + map.name, name + "/" + map.name);
#endif
}

void add_many_rays(Suite& suite, const Map& map, const std::vector<sl::Ray<float>>& rays) {
  const std::string name = "many_rays/" + map.name;
  suite.add(name, ray_count, [&map, rays] {
    return [scene = scene_of(map.level), rays, hits = std::vector<std::optional<sl::Hit<float>>>()]() mutable {
      sl::raycast_many(scene, rays, hits);
    };
  });
#ifdef SIGHTLINE_BENCH_EMBREE
  if (!map.is_polygon()) return;
  for (const bool in_packets : {true, false}) {
    const std::string way = in_packets ? "packets" : "stream";
    suite.add("many_rays_embree_" + way + "/" + map.name, ray_count,
              [&suite, &map, rays, in_packets] { return embree_many_rays(suite, map, rays, in_packets); });
    suite.compare("Many rays: Embree's " + way + " / raycast_many", "many_rays_embree_" + way + "/" + map.name, name);
  }
#endif
}

}  // namespace

sl::Scene<float> RayWork::scene(const Map& map) const {
  auto scene = levels::optimized_scene<float>(map.level);
  if (loose_wall) scene.add_segment(loose_wall->a, loose_wall->b, {.moving = true});
  return scene;
}

std::vector<sl::Ray<float>> random_rays(const Map& map) {
  levels::Random random(7);
  const std::vector<Point> viewpoints = map.viewpoints();
  std::vector<sl::Ray<float>> rays(ray_count);
  for (std::size_t i = 0; i < ray_count; ++i) {
    rays[i] = sl::Ray<float>::from_angle(viewpoints[i % viewpoints.size()], static_cast<float>(random.angle()));
  }
  return rays;
}

void add_rays(Suite& suite, const Map& map) {
  const std::vector<sl::Ray<float>> rays = random_rays(map);
  const auto reach = static_cast<float>(map.longer_side() / 10);
  add_raycast(suite, map, "ray", "One ray", {.rays = rays});
  add_raycast(suite, map, "ray_range", "One ray with a range", {.rays = rays, .range = reach});
  add_raycast(suite, map, "ray_loose", "One ray, with one loose wall", {.rays = rays, .loose_wall = door(map)});
  add_many_rays(suite, map, rays);
  suite.add("line_of_sight/" + map.name, ray_count, [&map, rays, reach] {
    return [scene = levels::optimized_scene<float>(map.level), rays, reach] {
      for (const auto& ray : rays)
        benchmark::DoNotOptimize(sl::line_of_sight(scene, ray.origin, ray.origin + ray.direction * reach));
    };
  });
}

void add_closest_hit(Suite& suite) {
  // Long walls that cross are the harder case, since a third of them straddle any ray.
  for (const Map& map : {Map{"long_walls", levels::random_walls(256, {{0, 0}, {600, 400}}, 5)},
                         Map{"pillars", levels::pillars(256, 6)}}) {
    auto walls = levels::segments_of<float>(map.level);
    walls.resize(256);
    const auto rays = random_rays(map);
    suite.add("closest_hit/" + map.name, ray_count, [=, &suite] {
      std::size_t differences = 0;
      for (const auto& ray : rays) {
        const auto hit = sl::closest_hit(ray, walls);
        const float theirs = textbook::closest_hit(ray, walls);
        if (hit ? std::abs(hit->distance - theirs) > 0.01F : std::isfinite(theirs)) ++differences;
      }
      suite.expect(differences * 1000 <= rays.size(), "the textbook finds the same closest hits");
      return [=] {
        for (const auto& ray : rays) benchmark::DoNotOptimize(sl::closest_hit(ray, walls));
      };
    });
    suite.add("closest_hit_textbook/" + map.name, ray_count, [=] {
      return [=] {
        for (const auto& ray : rays) benchmark::DoNotOptimize(textbook::closest_hit(ray, walls));
      };
    });
    suite.compare("Closest of 256 segments: textbook / Sightline", "closest_hit_textbook/" + map.name,
                  "closest_hit/" + map.name);
  }
}

}  // namespace bench
