// A game's frame: move the crates, then build the lights.

#include "levels/generate.hpp"
#include "peers/peers.hpp"

namespace bench {

Frame::Frame(const Map& map) : range(static_cast<float>(map.longer_side() / 20)), crate_side(range / 20) {
  const std::vector<Point> viewpoints = map.viewpoints();
  for (std::size_t i = 0; i < crate_count + light_count; ++i)
    (i < crate_count ? homes : lights).push_back(viewpoints[i % viewpoints.size()]);
}

Point Frame::position(std::size_t crate, int frame) const {
  return homes[crate] + sl::Ray<float>::from_angle({0, 0}, 10 * angle(crate, frame)).direction * (crate_side / 2);
}

std::vector<sl::BodyId> Frame::add_crates(sl::Scene<float>& scene) const {
  const Point half{crate_side / 2, crate_side / 2};
  std::vector<sl::BodyId> crates(crate_count);
  for (sl::BodyId& crate : crates) crate = *scene.add_polygon(levels::rectangle(-half, half), {.moving = true});
  return crates;
}

void Frame::move_crates(sl::Scene<float>& scene, std::span<const sl::BodyId> crates, int frame) const {
  for (std::size_t i = 0; i < crates.size(); ++i) {
    scene.set_transform(crates[i], sl::Transform<float>::from_angle(position(i, frame), angle(i, frame)));
  }
}

void add_frame(Suite& suite, const Map& map) {
  if (!map.is_polygon()) return;
  suite.add("frame/" + map.name, 1, [&map] {
    const Frame frame(map);
    const auto stage = std::make_shared<Stage<float>>(levels::optimized_scene<float>(map.level), map.level, 0);
    for (const Point light : frame.lights) stage->views.push_back({.origin = light, .range = frame.range});
    return [frame, stage, crates = frame.add_crates(stage->scene), count = 0]() mutable {
      frame.move_crates(stage->scene, crates, ++count);
      stage->build_all();
    };
  });
#ifdef SIGHTLINE_BENCH_BOX2D
  suite.add("frame_box2d/" + map.name, 1, [&] { return box2d_frame(suite, map); });
  suite.compare("Frame of 1,000 crates and 500 lights: Box2D / Sightline", "frame_box2d/" + map.name,
                "frame/" + map.name);
#endif
}

}  // namespace bench
