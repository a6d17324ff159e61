// A frame of 200 lamps: plain or soft, and with or without lit faces.

#include "suite.hpp"

#include <benchmark/benchmark.h>

#include <string>
#include <utility>

namespace bench {
namespace {

constexpr std::size_t lamp_count = 200;
constexpr std::size_t roaming_count = 10 * lamp_count;

/// A lamp's range is a twentieth of the map. Its radius, and the depth of its faces, are a thirtieth of that.
struct Lamps : Stage<float> {
  explicit Lamps(const Map& map, std::size_t count = lamp_count)
      : Stage(scene_of(map.level), map.level, count, {.range = static_cast<float>(map.longer_side() / 20)}),
        size(views[0].range / 30) {}

  float size;
  sl::SoftLight<float> soft;
  sl::LitFaces<float> faces;
};

/// Ten frames of lamps that stand somewhere else in each, so that the processor cannot learn one frame's branches.
Pass roaming(const Map& map, bool has_faces) {
  return [lamps = std::make_shared<Lamps>(map, roaming_count), has_faces] {
    for (const auto& view : lamps->views) {
      lamps->build_exact(view);
      if (has_faces) lamps->faces.build(lamps->scene, lamps->seen, lamps->size);
    }
  };
}

/// The same lamps among 1,000 round bodies. The faces are `depth` radii deep, and with 0 there are none.
Pass in_crowd(const Map& map, float depth) {
  const auto lamps = std::make_shared<Lamps>(map);
  const std::vector<Point> places = map.viewpoints();
  const float radius = lamps->views[0].range / 40;
  for (std::size_t i = 0; i < 1000; ++i)
    lamps->scene.add_circle({places[(lamp_count + i) % places.size()], radius}, {.moving = true});
  return [lamps, deep = depth * radius] {
    for (const auto& view : lamps->views) {
      lamps->build_exact(view);
      if (deep > 0) lamps->faces.build(lamps->scene, lamps->seen, deep);
    }
  };
}

/// Asks each lamp after a body on another layer has moved.
Pass checking(Suite& suite, const Map& map) {
  const auto lamps = std::make_shared<Lamps>(map);
  std::vector<sl::VisibilityPolygon<float>> polygons(lamp_count);
  for (std::size_t i = 0; i < lamp_count; ++i) {
    lamps->views[i].filter.mask = 1;
    lamps->builder.exact(lamps->scene, lamps->views[i], polygons[i]);
  }
  for (const auto& view : lamps->views)
    lamps->scene.add_circle({view.origin, lamps->size}, {.layers = 2, .moving = true});
  return [lamps, polygons, &suite] {
    bool are_current = true;
    for (std::size_t i = 0; i < lamp_count; ++i)
      are_current = polygons[i].is_current(lamps->scene, lamps->views[i]) && are_current;
    if (!are_current) suite.expect(false, "a crowd on another layer leaves the lamps current");
  };
}

}  // namespace

void add_lamps(Suite& suite, const Map& map) {
  if (!map.is_polygon() && map.level.tiles.empty()) return;
  const auto name = [&](const std::string& way) { return "lamps_" + way + "/" + map.name; };
  const auto add = [&](const std::string& way, void (*light)(Lamps&, const sl::View<float>&)) {
    suite.add(name(way), lamp_count, [&map, light] {
      return [lamps = std::make_shared<Lamps>(map), light] {
        for (const auto& view : lamps->views) light(*lamps, view);
      };
    });
    if (way != "plain") suite.compare("200 lamps: " + way + " / plain", name(way), name("plain"));
  };
  add("plain", [](Lamps& l, const sl::View<float>& view) { l.build_exact(view); });
  add("faces", [](Lamps& l, const sl::View<float>& view) {
    l.build_exact(view);
    l.faces.build(l.scene, l.seen, l.size);
  });
  add("shallow_faces", [](Lamps& l, const sl::View<float>& view) {
    l.build_exact(view);
    l.faces.build(l.scene, l.seen, l.size / 2);
  });
  add("soft", [](Lamps& l, const sl::View<float>& view) { l.soft.build(l.scene, view, l.size); });
  add("soft_faces", [](Lamps& l, const sl::View<float>& view) {
    l.soft.build(l.scene, view, l.size);
    l.faces.build(l.scene, l.soft, l.size);
  });
  suite.add(name("is_current"), lamp_count, [&] { return checking(suite, map); });
  suite.compare("200 lamps: is_current / plain", name("is_current"), name("plain"));
  suite.add(name("roaming"), roaming_count, [&map] { return roaming(map, false); });
  suite.add(name("roaming_faces"), roaming_count, [&map] { return roaming(map, true); });
  suite.compare("200 roaming lamps: faces / plain", name("roaming_faces"), name("roaming"));
  suite.add(name("crowd"), lamp_count, [&map] { return in_crowd(map, 0); });
  for (const auto& [way, depth] : {std::pair{"faces", 0.5F}, std::pair{"deep_faces", 1.5F}}) {
    const std::string own = name(std::string("crowd_") + way);
    suite.add(own, lamp_count, [&map, radii = depth] { return in_crowd(map, radii); });
    suite.compare(std::string("200 lamps in a crowd: ") + way + " / plain", own, name("crowd"));
  }
}

}  // namespace bench
