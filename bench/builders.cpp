// The three builders, and preparing a level for them.

#include "peers/peers.hpp"
#include "textbook.hpp"

#include <sightline/visibility/thread_pool.hpp>

#include <cmath>

namespace bench {
namespace {

constexpr std::size_t polygon_count = 1000;

void add_exact(Suite& suite, const Map& map) {
  const auto name = [&](const char* work) { return work + ("/" + map.name); };
  const auto variant = [&](const char* work, const std::string& row, const std::function<Pass()>& prepare) {
    suite.add(name(work), polygon_count, prepare);
    suite.compare(row, name(work), name("exact"));
  };
  const auto with_view = [&map](const sl::View<float>& view) {
    return
        [&map, view] { return exact_pass(levels::optimized_scene<float>(map.level), map.level, polygon_count, view); };
  };
  suite.add(name("exact"), polygon_count,
            [&] { return exact_pass(weighed_scene(suite, map.name, map.level), map.level, polygon_count); });
  variant("exact_unoptimized", "exact: before optimize() / after", [&map] {
    sl::Scene<float> scene(levels::converted<float>(map.level.bounds));
    levels::add_level(scene, map.level);
    return exact_pass(std::move(scene), map.level, polygon_count);
  });
  variant("exact_double", "exact: double / float",
          [&map] { return exact_pass(levels::optimized_scene<double>(map.level), map.level, polygon_count); });
  variant("exact_cone", "exact: a 90 degree cone / all round",
          with_view({.facing = {3, 1}, .fov = sl::full_turn<float> / 4}));
  static const std::vector<sl::BodyId> ignored{{1'000'000, 1}, {1'000'001, 1}, {1'000'002, 1}, {1'000'003, 1}};
  variant("exact_filter", "exact: a mask and four ignored ids / no filter", with_view({.filter = {1, ignored}}));

  suite.add(name("prepare"), 1, [&map] {
    return [&map] {
      auto scene = levels::optimized_scene<float>(map.level);
      benchmark::DoNotOptimize(scene);
    };
  });
#ifdef SIGHTLINE_BENCH_CGAL
  if (!map.is_polygon()) return;
  variant("exact_cgal", "Exact polygon: CGAL / Sightline", [&] { return cgal_polygons(suite, map, polygon_count); });
  suite.add(name("prepare_cgal"), 1, [&map] { return cgal_prepare(map); });
  suite.compare("Load and optimize: CGAL / Sightline", name("prepare_cgal"), name("prepare"));
#endif
}

void add_samplers(Suite& suite, const Map& map) {
  const auto stage_of = [&map](std::size_t count) {
    return std::make_shared<Stage<float>>(levels::optimized_scene<float>(map.level), map.level, count);
  };
  suite.add("ray_fan/" + map.name, 100, [=] {
    return [stage = stage_of(100)] {
      for (const auto& view : stage->views) stage->builder.ray_fan(stage->scene, view, stage->seen);
    };
  });
  constexpr std::size_t count = 3;
  suite.add("vertex_rays/" + map.name, count, [=] {
    return [stage = stage_of(count)] {
      for (const auto& view : stage->views) stage->builder.vertex_rays(stage->scene, view, stage->seen);
    };
  });

  // The textbook takes many seconds for each polygon of a larger map.
  const auto walls = levels::segments_of<float>(map.level);
  if (!map.is_polygon() || walls.size() > 6000) return;
  suite.add("vertex_rays_textbook/" + map.name, count, [=, &suite, &map] {
    std::vector<Point> corners;
    corners.reserve(walls.size());
    for (const auto& wall : walls) corners.push_back(wall.a);
    const auto stage = stage_of(count);
    stage->builder.vertex_rays(stage->scene, stage->views[0], stage->seen);
    const double theirs = textbook::vertex_rays_area(stage->views[0].origin, corners, walls);
    suite.expect(std::abs(theirs - double{stage->seen.area()}) < 0.02 * theirs,
                 "the textbook finds the same area on " + map.name);
    return [=] {
      for (const auto& view : stage->views)
        benchmark::DoNotOptimize(textbook::vertex_rays_area(view.origin, corners, walls));
    };
  });
  suite.compare("vertex_rays: textbook / Sightline", "vertex_rays_textbook/" + map.name, "vertex_rays/" + map.name);
}

void add_batch(Suite& suite, const Map& map) {
  constexpr std::size_t count = 2000;
  struct Batch : Stage<float> {
    Batch(const Map& map, std::size_t threads)
        : Stage(levels::optimized_scene<float>(map.level), map.level, count),
          pool(threads),
          batch(8),
          polygons(count) {}

    sl::ThreadPool pool;
    sl::VisibilityBatch<float> batch;
    std::vector<sl::VisibilityPolygon<float>> polygons;
  };
  for (const std::size_t threads : {1U, 2U}) {
    suite.add("batch_" + std::to_string(threads) + "/" + map.name, count, [&map, threads] {
      return [work = std::make_shared<Batch>(map, threads)] {
        work->batch.exact(work->scene, work->views, work->polygons, work->pool);
      };
    });
  }
  suite.compare("Batch: one thread / two", "batch_1/" + map.name, "batch_2/" + map.name);
}

}  // namespace

void add_builders(Suite& suite, const Map& map) {
  add_exact(suite, map);
  add_samplers(suite, map);
  if (map.is_polygon()) add_batch(suite, map);
}

}  // namespace bench
