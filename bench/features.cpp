// What a game does around the polygon. Unless a name says otherwise, it is a light of range 12 in tile caves.

#include "levels/generate.hpp"
#include "suite.hpp"

#include <cstdint>

#ifdef SIGHTLINE_BENCH_BOX2D
#include <sightline/adapters/box2d.hpp>
#endif

namespace bench {
namespace {

constexpr std::size_t light_count = 200;

struct Caves : Stage<float> {
  explicit Caves(int side) : Caves(levels::tile_caves(side, 1)) {}

  explicit Caves(const levels::Level& level)
      : Stage(sl::Scene<float>(levels::converted<float>(level.bounds)), level, light_count, {.range = 12}),
        grid(levels::converted<float>(level.grid)),
        tiles(*levels::add_level(scene, level)),
        fog(grid) {
    scene.optimize();
    for (const auto& view : views) {
      builder.exact(scene, view, polygons.emplace_back());
      points.push_back(view.origin);
    }
  }

  /// Flips a random cell, and flips it back.
  void dig_and_fill() {
    const sl::Cell cell{random.whole(0, grid.columns - 1), random.whole(0, grid.rows - 1)};
    for (int flip = 0; flip < 2; ++flip) scene.set_tile(tiles, cell, 1 - *scene.tile(tiles, cell));
  }

  sl::Grid<float> grid;
  sl::BodyId tiles;
  sl::FogOfWar<float> fog;
  std::vector<sl::VisibilityPolygon<float>> polygons;
  std::vector<Point> points;
  levels::Random random{1};
  sl::SoftLight<float> soft;
  std::vector<sl::BodyId> bodies;
  std::vector<Point> vertices;
  std::vector<std::uint32_t> indices;
};

/// Times `work(caves, i)` for each light.
template <typename Work>
void add_per_light(Suite& suite, const std::string& name, const Work& work, int side = 128) {
  suite.add("feature_" + name, light_count, [=] {
    return [work, caves = std::make_shared<Caves>(side)] {
      for (std::size_t i = 0; i < light_count; ++i) work(*caves, i);
    };
  });
}

void add_perception(Suite& suite) {
  const Point step{5.25F, 3.5F};
  add_per_light(suite, "can_see", [=](Caves& c, std::size_t i) {
    benchmark::DoNotOptimize(sl::can_see(c.scene, c.views[i], c.points[i] + step));
  });
  add_per_light(suite, "seen_bodies",
                [](Caves& c, std::size_t i) { c.builder.seen_bodies(c.scene, c.views[i], c.bodies); });
  add_per_light(suite, "seen_fraction", [=](Caves& c, std::size_t i) {
    benchmark::DoNotOptimize(sl::seen_fraction(c.polygons[i], sl::Circle<float>{c.points[i] + step, 0.5F}));
  });
  suite.add("feature_sight_matrix_pair", light_count * light_count, [] {
    return
        [caves = std::make_shared<Caves>(128), sees = std::vector<std::uint8_t>(light_count * light_count)]() mutable {
          sl::sight_matrix(caves->scene, caves->points, sees);
        };
  });
  add_per_light(suite, "clip", [=](Caves& c, std::size_t i) {
    c.build_exact({.origin = c.points[i], .clip = sl::Aabb<float>{c.points[i] - step, c.points[i] + step}});
  });
}

void add_drawing(Suite& suite) {
  add_per_light(suite, "penetration", [](Caves& c, std::size_t i) {
    c.build_exact({.origin = c.points[i], .range = 12, .penetration = 0.4F});
  });
  add_per_light(suite, "triangles", [](Caves& c, std::size_t i) {
    c.vertices.clear();
    c.indices.clear();
    sl::append_triangles(c.polygons[i], c.vertices, c.indices, [](const auto& vertex) { return vertex.position; });
  });
  add_per_light(suite, "soft_light", [](Caves& c, std::size_t i) { c.soft.build(c.scene, c.views[i], 0.25F); });
  for (const int side : {128, 1024}) {
    const auto reveal = [](Caves& c, std::size_t i) {
      c.fog.begin_frame();
      c.fog.reveal(c.polygons[i]);
    };
    add_per_light(suite, "fog/" + std::to_string(side), reveal, side);
  }
  suite.compare("Fog of war: 1024 x 1024 cells / 128 x 128", "feature_fog/1024", "feature_fog/128");
}

void add_edits(Suite& suite) {
  for (const int side : {128, 1024}) {
    add_per_light(
        suite, "set_tile_twice/" + std::to_string(side), [](Caves& c, std::size_t /*i*/) { c.dig_and_fill(); }, side);
  }
  suite.compare("Changing a tile: 1024 x 1024 cells / 128 x 128", "feature_set_tile_twice/1024",
                "feature_set_tile_twice/128");
  suite.add("feature_light_after_10000_changes", light_count, [] {
    const auto caves = std::make_shared<Caves>(128);
    for (int i = 0; i < 5000; ++i) caves->dig_and_fill();
    return [caves] { caves->build_all(); };
  });
  suite.compare("A light after 10,000 tile changes / before", "feature_light_after_10000_changes", "feature_light");
  add_per_light(suite, "is_current", [](Caves& c, std::size_t i) {
    if (i == 0) c.scene.remove(*c.scene.add_segment({0, 0}, {1, 1}));
    benchmark::DoNotOptimize(c.polygons[i].is_current(c.scene, c.views[i]));
  });
}

#ifdef SIGHTLINE_BENCH_BOX2D
/// Mirrors 1,000 boxes, which are all moving or all at rest.
Pass mirror_pass(float speed) {
  struct Mirrored {
    b2World world{{0, 0}};
    sl::Scene<float> scene{{{0, 0}, {100, 100}}};
    sl::Box2dMirror<float> mirror{scene};
  };
  const auto mirrored = std::make_shared<Mirrored>();
  levels::Random random(1);
  b2PolygonShape box;
  box.SetAsBox(0.5F, 0.5F);
  for (int i = 0; i < 1000; ++i) {
    b2BodyDef definition;
    definition.type = b2_kinematicBody;
    const Point place = random.point_in(mirrored->scene.bounds());
    definition.position.Set(place.x, place.y);
    mirrored->world.CreateBody(&definition)->CreateFixture(&box, 1);
  }
  return [mirrored, speed] {
    for (b2Body* body = mirrored->world.GetBodyList(); body != nullptr && speed != 0; body = body->GetNext()) {
      body->SetTransform(body->GetPosition(), body->GetAngle() + speed);
    }
    mirrored->mirror.sync(mirrored->world);
  };
}
#endif

}  // namespace

void add_features(Suite& suite) {
  add_per_light(suite, "light", [](Caves& c, std::size_t i) { c.build_exact(c.views[i]); });
  add_perception(suite);
  add_drawing(suite);
  add_edits(suite);
#ifdef SIGHTLINE_BENCH_BOX2D
  suite.add("feature_box2d_sync/moving", 1000, [] { return mirror_pass(0.02F); });
  suite.add("feature_box2d_sync/resting", 1000, [] { return mirror_pass(0); });
#endif
}

}  // namespace bench
