// Single rays and sight lines.

#include "levels/generate.hpp"
#include "peers/peers.hpp"
#include "textbook.hpp"

#include <cmath>

namespace bench {
namespace {

/// Too many for a branch predictor to learn.
constexpr std::size_t ray_count = 20'000;

}  // namespace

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
  suite.add("ray/" + map.name, ray_count, [&map] {
    return [scene = levels::optimized_scene<float>(map.level), rays = random_rays(map)] {
      for (const auto& ray : rays) benchmark::DoNotOptimize(sl::raycast(scene, ray));
    };
  });
  suite.add("line_of_sight/" + map.name, ray_count, [&map] {
    const auto reach = static_cast<float>(map.longer_side() / 10);
    return [scene = levels::optimized_scene<float>(map.level), rays = random_rays(map), reach] {
      for (const auto& ray : rays)
        benchmark::DoNotOptimize(sl::line_of_sight(scene, ray.origin, ray.origin + ray.direction * reach));
    };
  });
#ifdef SIGHTLINE_BENCH_EMBREE
  if (!map.is_polygon()) return;
  suite.add("ray_embree/" + map.name, ray_count, [&] { return embree_rays(suite, map); });
  suite.compare("One ray: Embree / Sightline", "ray_embree/" + map.name, "ray/" + map.name);
#endif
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
