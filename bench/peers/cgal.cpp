#include "cgal_level.hpp"
#include "peers.hpp"

#include <cmath>

namespace bench {
namespace {

std::vector<CgalLevel::Wall> walls_of(const Map& map) {
  std::vector<CgalLevel::Wall> walls;
  for (const auto& wall : levels::segments_of<float>(map.level))
    walls.push_back({{{wall.a.x, wall.a.y}, {wall.b.x, wall.b.y}}});
  return walls;
}

}  // namespace

Pass cgal_prepare(const Map& map) {
  const auto walls = walls_of(map);
  return [walls, kind = CgalLevel::classify(walls)] {
    CgalLevel cgal(walls, kind);
    benchmark::DoNotOptimize(cgal);
  };
}

Pass cgal_polygons(Suite& suite, const Map& map, std::size_t count) {
  const auto walls = walls_of(map);
  const auto cgal = std::make_shared<CgalLevel>(walls, CgalLevel::classify(walls));
  Stage<float> ours(levels::optimized_scene<float>(map.level), map.level, count);
  std::size_t viewpoints = 0;
  for (const auto& view : ours.views) {
    if (!cgal->add_viewpoint({view.origin.x, view.origin.y})) continue;
    cgal->look_from(viewpoints++);
    ours.build_exact(view);
    // Sightline's vertices are rounded to float, which moves each edge by up to an epsilon of the map's size.
    const auto box = ours.seen.bounding_box();
    const double slack = 1e-6 * map.longer_side() * double{box.upper.x - box.lower.x + box.upper.y - box.lower.y};
    suite.expect(std::abs(cgal->area() - double{ours.seen.area()}) <= slack + 1e-5 * cgal->area(),
                 "CGAL finds the same areas on " + map.name);
  }
  suite.expect(viewpoints > 0, "CGAL finds a viewpoint on the floor of " + map.name);
  return [cgal, viewpoints] {
    for (std::size_t i = 0; i < viewpoints; ++i) cgal->look_from(i);
  };
}

}  // namespace bench
