#include "levels/generate.hpp"
#include "native.hpp"

namespace native {
namespace {

using levels::Point;
using Scene = sl::Scene<double>;
using View = sl::View<double>;

/// Adds a turned triangle of a random kind, and describes it.
Json add_extra(Scene& scene, levels::Random& random) {
  const auto points = levels::regular_polygon({0, 0}, random.real(1, 4), 3);
  const sl::BodyOptions options{.layers = 1U << random.whole(0, 1),
                                .moving = random.chance(0.5),
                                .one_way = random.chance(0.2),
                                .sensor = random.chance(0.1),
                                .terrain = random.chance(0.2),
                                .heights = {random.real(-2, 0.5), random.real(0.5, 3)}};
  const Point position = random.point_in(scene.bounds());
  const double angle = random.angle();
  scene.set_transform(*scene.add_polygon(points, options), sl::Transform<double>::from_angle(position, angle));
  return {{"points", list_of(points)},
          {"transform", {{"position", json_of(position)}, {"angle", angle}}},
          {"options",
           {{"layers", options.layers},
            {"moving", options.moving},
            {"oneWay", options.one_way},
            {"sensor", options.sensor},
            {"terrain", options.terrain},
            {"heights", {{"bottom", options.heights.bottom}, {"top", options.heights.top}}}}}};
}

/// Gives a view each option by chance, and describes it.
Json vary(View& view, levels::Random& random) {
  Json json{{"origin", json_of(view.origin)}};
  if (random.chance(0.5)) json["range"] = view.range = random.real(5, 30);
  if (random.chance(0.5)) json["facing"] = json_of(view.facing = levels::polar(1, random.angle()));
  if (random.chance(0.4)) json["fov"] = view.fov = random.angle();
  if (random.chance(0.3)) json["arcTolerance"] = view.arc_tolerance = 0.02;
  if (random.chance(0.2)) json["penetration"] = view.penetration = 0.5;
  if (random.chance(0.2)) json["mask"] = view.filter.mask = 1;
  if (random.chance(0.2)) json["clip"] = json_of(*(view.clip = levels::Box{view.origin - 7.0, view.origin + 11.0}));
  if (random.chance(0.4)) {
    view.filter.elevation = {1, 1};
    json["elevation"] = {{"eye", 1}, {"target", 1}};
  }
  return json;
}

template <typename Light>
Json mesh_of(const Light& light) {
  std::vector<std::array<double, 7>> vertices;
  std::vector<std::uint32_t> indices;
  sl::append_triangles(light, vertices, indices, [](const sl::LightVertex<double>& v) {
    return std::array{v.position.x, v.position.y, v.uv.x, v.uv.y, v.coverage, v.normal.x, v.normal.y};
  });
  return {{"vertices", vertices}, {"indices", indices}};
}

/// The test in same-bits.test.js asks the same questions.
Json ask(const Scene& scene, View view, Point target) {
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  Json json;
  builder.ray_fan(scene, view, seen, 24);
  json["fan"] = list_of(seen.rays());
  builder.vertex_rays(scene, view, seen);
  json["vertexRaysArea"] = seen.area();
  builder.exact(scene, view, seen);
  json["visible"] = {{"vertices", list_of(seen.vertices())}, {"area", seen.area()}};
  json["edges"] = list_of(seen.edges());
  json["triangles"] = mesh_of(seen);
  json["fraction"] = *sl::seen_fraction(seen, sl::Circle<double>{view.origin, 9});

  sl::FogOfWar<double> fog({scene.bounds().lower, 3, 12, 10});
  fog.reveal(seen);
  json["fog"] = std::vector(fog.cells().begin(), fog.cells().end());
  sl::LitFaces<double> faces;
  faces.build(scene, seen, 0.3);
  json["faces"] = mesh_of(faces);
  sl::SoftLight<double> light;
  light.build(scene, view, 0.2);
  json["soft"] = mesh_of(light);

  const sl::Ray<double> ray{view.origin, target - view.origin};
  const auto hit = sl::raycast(scene, ray, view.filter, view.range);
  json["hit"] = hit ? json_of(*hit) : Json();
  std::vector<sl::Hit<double>> hits;
  sl::raycast_all(scene, ray, hits, view.filter, view.range);
  json["hits"] = list_of(hits);
  std::vector<sl::BodyId> bodies;
  builder.seen_bodies(scene, view, bodies);
  json["seenBodies"] = list_of(bodies);

  view.filter.elevation = {3.5, 0.25};
  sl::VisibleRegion<double> region;
  builder.exact(scene, view, region);
  json["region"] = mesh_of(region);
  return json;
}

}  // namespace

Json answers() {
  levels::Random random(1);
  Json scenes;
  for (const levels::Level& level :
       {levels::boulders(256, 1), levels::tile_caves(32, 2), levels::random_walls(20, {{-15, -15}, {20, 20}}, 3)}) {
    auto scene = levels::optimized_scene<double>(level);
    Json json{{"level", json_of(level)}};
    for (int i = 0; i < 12; ++i) json["extras"].push_back(add_extra(scene, random));
    for (std::size_t i = 0; i < 30; ++i) {
      View view{.origin = level.viewpoints.at(i)};
      const Json described = vary(view, random);
      const Point target = random.point_in(level.bounds);
      json["queries"].push_back(
          {{"view", described}, {"target", json_of(target)}, {"answers", ask(scene, view, target)}});
    }
    std::vector<sl::Segment<double>> gaps;
    sl::find_gaps(scene, 0.5, gaps);
    json["gaps"] = list_of(gaps);
    scenes.push_back(json);
  }
  return scenes;
}

}  // namespace native
