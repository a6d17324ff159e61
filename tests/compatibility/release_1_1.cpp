// A program that follows the user docs of release 1.1: every name of its reference, through the headers that they name.
// It must build with warnings as errors, and pass, in every later release. NEVER EDIT IT TO SUIT A CHANGE.

#include <sightline/sightline.hpp>
#include <sightline/visibility/thread_pool.hpp>

#ifdef SIGHTLINE_HAS_BOX2D
#include <sightline/adapters/box2d.hpp>
#endif

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(misc-redundant-expression)
static_assert(SIGHTLINE_VERSION >= 10100 && SIGHTLINE_VERSION == SIGHTLINE_VERSION_MAJOR * 10000 +
                                                                     SIGHTLINE_VERSION_MINOR * 100 +
                                                                     SIGHTLINE_VERSION_PATCH);

namespace {

namespace sl = sightline;

int passed = 0;
int failed = 0;

void expect(bool holds, int line) {
  ++(holds ? passed : failed);
  if (!holds) std::printf("line %d failed\n", line);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), __LINE__)

template <typename Enum, std::size_t Count>
bool count_from_zero(const std::array<Enum, Count>& values) {
  for (std::size_t i = 0; i < Count; ++i) {
    if (static_cast<std::size_t>(values[i]) != i) return false;
  }
  return true;
}

void use_constants() {
  using S = sl::Status;
  EXPECT(count_from_zero(std::array{S::ok,
                                    S::not_finite,
                                    S::coordinate_too_large,
                                    S::invalid_bounds,
                                    S::invalid_body,
                                    S::too_few_points,
                                    S::too_many_walls,
                                    S::invalid_radius,
                                    S::zero_direction,
                                    S::outside_bounds,
                                    S::invalid_range,
                                    S::invalid_fov,
                                    S::invalid_tolerance,
                                    S::invalid_epsilon,
                                    S::invalid_ray_count,
                                    S::invalid_penetration,
                                    S::invalid_clip,
                                    S::invalid_grid,
                                    S::outside_grid,
                                    S::not_a_tile_map,
                                    S::tile_map_turned,
                                    S::wrong_buffer_size,
                                    S::index_overflow,
                                    S::invalid_depth,
                                    S::stale_light,
                                    S::invalid_heights,
                                    S::sloping_sight,
                                    S::invalid_width}));
  using E = sl::EdgeKind;
  EXPECT(count_from_zero(std::array{E::wall, E::shadow, E::range, E::cone_side, E::bounds, E::clip}));
  EXPECT(count_from_zero(std::array{sl::Shape::polyline, sl::Shape::polygon, sl::Shape::room}));
  EXPECT(count_from_zero(std::array{sl::MeetingKind::none, sl::MeetingKind::point, sl::MeetingKind::overlap}));
  EXPECT(count_from_zero(std::array{sl::CellRule::center, sl::CellRule::any_overlap}));
  EXPECT(std::array{sl::Fog::unseen, sl::Fog::explored, sl::Fog::visible} ==
         std::array{sl::Fog{0}, sl::Fog{128}, sl::Fog{255}});
  EXPECT(std::string(sl::to_string(S::ok)) == "ok" && sl::all_layers == 0xffffffff);
  EXPECT(sl::limits::coordinate >= 1e15 && sl::limits::walls >= 50'000'000 && sl::limits::rays >= 1 << 22);
  EXPECT(sl::limits::tolerance <= 1e-9 && sl::limits::grid_side >= 65536 && sl::limits::grid_cells >= 1U << 28);
  const sl::Result<int> refused = S::invalid_body;
  EXPECT(!refused && *refused == 0 && refused.error() == S::invalid_body &&
         sl::Result<sl::Cell>(sl::Cell{1, 2})->y == 2);
}

template <typename T>
void use_geometry() {
  using Point = sl::Vec2<T>;
  const sl::Segment<T> wall{.a = {4, -1}, .b = {4, 3}};
  const sl::Ray<T> ray{.origin = {0, 0}, .direction = {2, 0}};
  const sl::Aabb<T> box{.lower = {1, -1}, .upper = {3, 1}};
  const sl::Circle<T> circle{.center = {5, 0}, .radius = 1};
  EXPECT(sl::Ray<T>::from_angle({0, 0}, 0).direction == Point{1, 0} &&
         sl::Ray<T>::toward({1, 1}, {3, 1}).direction == ray.direction);
  EXPECT(box.contains({1, 1}) && box.overlaps(box) && box == sl::Aabb<T>{{1, -1}, {3, 1}} && wall != sl::Segment<T>{});
  const sl::Transform<T> turn{.position = {1, 0}, .rotation = {0, 1}};
  EXPECT(turn.apply({2, 0}) == Point{1, 2} && sl::Transform<T>::from_angle({1, 0}, sl::full_turn<T> / 2) != turn);
  const sl::Grid<T> grid{.origin = {0, 0}, .cell_size = 2, .columns = 3, .rows = 3};
  EXPECT(grid.contains({2, 2}) && grid.box({1, 0}).lower == Point{2, 0} && grid.cell_at({3, 5}) == sl::Cell{1, 2});

  const sl::SegmentHit<T> hit = *sl::intersect(ray, wall);
  EXPECT(hit.point == Point{4, 0} && hit.distance == 4 && hit.fraction == T(0.25));
  const sl::RayInterval<T> stretch = *sl::intersect(ray, box);
  EXPECT(stretch.enter == 1 && stretch.exit == 3 && sl::intersect(ray, circle)->enter == 4);
  const sl::SegmentMeeting<T> meeting = sl::intersect(wall, wall);
  EXPECT(meeting.kind == sl::MeetingKind::overlap && meeting.shared == wall);
  EXPECT(sl::intersect_lines(wall, sl::Segment<T>{{0, 9}, {1, 9}}) == Point{4, 9});
  const sl::ClosestHit<T> closest = *sl::closest_hit(ray, std::vector{sl::Segment<T>{}, wall});
  EXPECT(closest.index == 1 && closest.distance == 4);
  EXPECT(sl::circle_points(circle).size() == 32 &&
         sl::circle_points(circle, sl::default_circle_tolerance<T>).size() == 32);
}

/// Most results are left unused, as a game may leave them.
template <typename T>
void use_scene() {
  sl::Scene<T> scene({{-10, -10}, {10, 10}});
  const std::vector<sl::Vec2<T>> points{{1, 1}, {2, 1}, {2, 2}};
  const sl::BodyOptions by_name{.layers = 2, .moving = true, .one_way = false, .user = 7, .sensor = true};
  const sl::BodyOptions in_order{2, true, false, 7, true};
  const sl::Part<T> part{.shape = sl::Shape::room, .points = points, .sensor = true, .one_way = false, .layers = 4};
  const sl::BodyId id = *scene.add_segment({5, -1}, {5, 1}, by_name);
  scene.add_segment({5, -1}, {5, 1});
  scene.add_polyline(points, in_order);
  scene.add_polyline({{0, 0}, {1, 0}});
  scene.add_polygon(points, {});
  scene.add_polygon({{0, 0}, {1, 0}, {1, 1}});
  scene.add_room(points, {});
  scene.add_room({{0, 0}, {1, 0}, {1, 1}});
  scene.add_circle({{0, 0}, 1}, {}, T(0.5));
  scene.add_compound({part, {sl::Shape::polygon, points, false, true, 1}});
  scene.add_compound(std::vector{part}, by_name);
  const sl::BodyId tiles = *scene.add_tiles({{0, 0}, 1, 1, 1}, std::vector<std::uint32_t>{0}, {});
  scene.set_tile(tiles, {0, 0}, 3);
  scene.set_transform(id, {{1, 0}});
  scene.set_enabled(id, false);
  scene.optimize();
  EXPECT(scene.status() == sl::Status::ok && scene.bounds().upper.x == 10 && scene.body_count() == 12 &&
         scene.wall_count() == 38);
  EXPECT(scene.transform(id)->position.x == 1 && *scene.user_data(id) == 7 && *scene.tile(tiles, {0, 0}) == 3 &&
         !scene.is_enabled(id));
  const sl::Scene<T> copy = scene;
  scene.remove(id);
  EXPECT(id && !sl::BodyId{} && copy.contains({id.index, id.generation}) && !scene.contains(id));
  EXPECT(std::map<sl::BodyId, int>{{tiles, 1}, {id, 2}}.begin()->second == 2);
}

template <typename T>
void use_queries(const sl::Scene<T>& scene, sl::BodyId crate) {
  const sl::Filter filter{.mask = sl::all_layers, .ignore = {&crate, 1}};
  const sl::Ray<T> ray{{0, 0}, {1, 0}};
  const sl::Hit<T> hit = *sl::raycast(scene, ray);
  const sl::Hit<T> made{hit.point, hit.normal, hit.distance, hit.body, hit.cell};
  EXPECT(made.point.x == 5 && made.normal.x == -1 && made.distance == 5 && made.body == crate && !made.cell);
  EXPECT(!sl::raycast(scene, ray, filter, sl::unlimited<T>) &&
         sl::line_of_sight(scene, {0, 0}, {9, 0}, {1, {&crate, 1}}));
  std::vector<sl::Hit<T>> hits;
  sl::raycast_all(scene, ray, hits, {}, 9);
  std::array<std::uint8_t, 4> sees{};
  sl::sight_matrix(scene, std::vector<sl::Vec2<T>>{{0, 0}, {9, 0}}, sees, {}, 20);
  std::vector<sl::BodyId> solids;
  sl::solids_at(scene, {5, 0}, solids, {});
  EXPECT(hits.size() == 2 && sees == std::array<std::uint8_t, 4>{1, 0, 0, 1} && solids == std::vector{crate});
}

template <typename T>
void use_visibility(const sl::Scene<T>& scene, sl::BodyId crate) {
  const sl::View<T> view{.origin = {0, 0},
                         .range = sl::unlimited<T>,
                         .facing = {1, 0},
                         .fov = sl::full_turn<T>,
                         .filter = {},
                         .arc_tolerance = T(1e-3),
                         .penetration = 0,
                         .clip = scene.bounds()};
  const sl::View<T> in_order{{0, 0}, 9, {1, 0}, 1, {}, T(1e-3), 0, scene.bounds()};
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  const std::vector<sl::Segment<T>> walls{{{5, -5}, {5, 5}}};
  builder.ray_fan(scene, view, seen, 4);
  const sl::RaySample<T> sample = seen.rays()[0];
  EXPECT(sample.direction.x == 1 && sample.point.x == 5 && sample.distance == 5);
  EXPECT(sample.stopped_by == sl::Edge{sl::EdgeKind::wall, crate} &&
         sample.stopped_by == sl::Edge{.kind = sl::EdgeKind::wall, .body = crate});
  builder.vertex_rays(scene, view, seen, sl::default_epsilon<T>);
  builder.vertex_rays(walls, scene.bounds(), view, seen, sl::default_epsilon<T>);
  sl::VertexRays<T> steps;
  steps.aim(scene, view);
  steps.aim(walls, scene.bounds(), view);
  steps.cast();
  steps.sort();
  steps.add_crossings();
  steps.close(seen);
  EXPECT(steps.ray_count() == seen.rays().size() && steps.ray(0).distance > 0 && std::abs(seen.area() - 325) < 1);

  builder.exact(scene, view, seen);
  EXPECT(seen.area() == 325 && seen.vertices().size() == seen.edges().size() && !seen.empty() &&
         seen.status() == sl::Status::ok);
  EXPECT(seen.origin() == seen.view().origin && seen.bounding_box() == scene.bounds() && seen.contains({5, 0}) &&
         seen.is_current(scene, view));
  EXPECT(*sl::seen_fraction(seen, sl::Circle<T>{{0, 0}, 1}) == 1 && *sl::seen_fraction(seen, walls[0]) == 1);
  EXPECT(sl::can_see(scene, in_order, {4, 0}) && sl::validate(scene, in_order) == sl::Status::ok);
  std::vector<sl::BodyId> bodies;
  builder.seen_bodies(scene, view, bodies, 0);
  EXPECT(bodies == std::vector{crate});

  sl::ThreadPool pool(1);
  sl::VisibilityBatch<T> batch(pool.thread_count());
  const std::vector<sl::View<T>> views{view, in_order};
  std::vector<sl::VisibilityPolygon<T>> polygons(2);
  batch.exact(scene, views, polygons, pool);
  batch.refresh(scene, views, polygons, pool);
  EXPECT(batch.built_count() == 0 && polygons[0].area() == 325);
}

template <typename T>
void use_drawing(const sl::Scene<T>& scene) {
  sl::VisibilityPolygon<T> seen;
  sl::VisibilityBuilder<T>().exact(scene, {}, seen);
  sl::SoftLight<T> light;
  light.build(scene, {}, 1);
  const auto copy = [](const sl::LightVertex<T>& vertex) {
    return sl::LightVertex<T>{vertex.position, vertex.uv, vertex.coverage};
  };
  std::vector<sl::LightVertex<T>> vertices;
  std::vector<std::uint16_t> indices;
  sl::append_triangles(seen, vertices, indices, copy);
  sl::append_triangles(light, vertices, indices, copy);
  const sl::MeshSize size = sl::mesh_size(light);
  EXPECT(size.vertices == light.vertices().size() && size.indices == light.indices().size());
  EXPECT(sl::write_triangles(seen, vertices, indices, copy, 0)->indices == indices.size() - size.indices);
  sl::write_triangles(light, vertices, indices, copy);

  const sl::Grid<T> grid{{0, -1}, 5, 2, 1};
  std::array<std::uint8_t, 2> cells{};
  sl::rasterize(seen, grid, cells, 2, 9, sl::CellRule::center);
  sl::FogOfWar<T> fog(grid, sl::CellRule::any_overlap);
  fog.begin_frame();
  fog.reveal(seen);
  fog.explore({1, 0});
  EXPECT(cells[0] == 9 && cells[1] == 0 && fog.at({0, 0}) == sl::Fog::visible && fog.cells()[1] == sl::Fog::explored);
  EXPECT(fog.grid().columns == 2 && fog.status() == sl::Status::ok);
}

template <typename T>
void use_bodies() {
  sl::Scene<T> scene({{-10, -10}, {10, 10}});
  const sl::BodyOptions in_order{1, false, false, 0, false, true, sl::Heights{0, 1}};
  const sl::BodyId hedge = *scene.add_polyline({{0, 5}, {4, 5}, {4, 9}}, in_order);
  scene.add_segment({5, 5}, {9, 5}, {.terrain = false, .heights = {.bottom = 0, .top = 2}});
  scene.set_layers(hedge, 3);
  scene.set_moving(hedge, true);
  scene.set_user_data(hedge, 7);
  std::vector<sl::BodyId> ids;
  std::vector<sl::Segment<T>> walls;
  scene.bodies(ids);
  scene.walls(hedge, walls);
  EXPECT(ids.size() == 2 && walls.size() == 2 && scene.options(hedge)->terrain && scene.options(hedge)->user == 7);
  sl::find_gaps(scene, 1, walls, {.mask = 1});
  EXPECT(walls == std::vector<sl::Segment<T>>{{{4, 5}, {5, 5}}});

  const std::vector<sl::Ray<T>> rays{{{2, 3}, {1, 2}}, {{2, 3}, {0, -1}}, {{1, 3}, {1, 1}}, {{7, 0}, {0, 1}}};
  std::vector<std::optional<sl::Hit<T>>> hits;
  sl::raycast_many(scene, rays, hits, {}, 20);
  EXPECT(hits[0]->wall == 1 && hits[0]->part == 0 && !hits[1] && hits[3]->distance == 5);
}

template <typename T>
void use_heights() {
  sl::Scene<T> scene({{-10, -10}, {10, 10}});
  scene.add_segment({2, -10}, {2, 10}, {.heights = {0, 1}});
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{.eye = 2, .target = 0}}};
  sl::VisibleRegion<T> region;
  sl::VisibilityBuilder<T>().exact(scene, view, region);
  // The shadow ends at twice the wall's distance.
  EXPECT(std::abs(region.area() - 360) < T(1e-3) && region.contains({5, 0}) && !region.contains({3, 0}));
  EXPECT(!region.empty() && region.status() == sl::Status::ok && region.is_current(scene, region.view()));
  EXPECT(sl::mesh_size(region).vertices == region.vertices().size() && region.indices().size() % 3 == 0);
  sl::FogOfWar<T> fog({{2, 0}, 2, 2, 1});
  fog.reveal(region);
  EXPECT(fog.at({0, 0}) == sl::Fog::unseen && fog.at({1, 0}) == sl::Fog::visible);
}

template <typename T>
void use_lamps(const sl::Scene<T>& scene) {
  const sl::View<T> view{};
  sl::VisibilityPolygon<T> seen;
  sl::VisibilityBuilder<T>().exact(scene, view, seen);
  sl::LitFaces<T> faces;
  faces.build(scene, seen, T(0.5));
  EXPECT(faces.status() == sl::Status::ok && faces.area() == 5 && faces.vertices()[0].normal.x == -1);
  EXPECT(sl::mesh_size(faces).indices == faces.indices().size());
  sl::FogOfWar<T> fog({{5, 0}, 1, 1, 1});
  fog.reveal(faces);
  EXPECT(fog.at({0, 0}) == sl::Fog::visible);

  sl::SoftLight<T> light;
  light.build(scene, view, 1);
  faces.build(scene, light, T(0.5));
  EXPECT(light.coverage_at({1, 1}) == 1 && light.is_current(scene, view, 1) && light.status() == sl::Status::ok);
  sl::ThreadPool pool(1);
  sl::SoftLightBatch<T> batch(pool.thread_count());
  std::vector<sl::SoftLight<T>> lights(1);
  batch.build(scene, std::vector{view}, std::vector<T>{1}, lights, pool);
  batch.refresh(scene, std::vector{view}, std::vector<T>{1}, lights, pool);
  EXPECT(batch.built_count() == 0 && lights[0].indices().size() == light.indices().size());
}

template <typename T>
void use_everything() {
  use_bodies<T>();
  use_heights<T>();
  use_geometry<T>();
  use_scene<T>();
  sl::Scene<T> scene({{-10, -10}, {10, 10}});
  const sl::BodyId crate = *scene.add_polygon({{5, -5}, {6, -5}, {6, 5}, {5, 5}});
  use_queries(scene, crate);
  use_visibility(scene, crate);
  use_drawing(scene);
  use_lamps(scene);
#ifdef SIGHTLINE_HAS_BOX2D
  b2World world({0, 0});
  const b2BodyDef definition;
  b2CircleShape shape;
  shape.m_radius = 1;
  const b2Body* body = world.CreateBody(&definition)->CreateFixture(&shape, 1)->GetBody();
  sl::Box2dMirror<T> mirror(scene, {.circle_tolerance = sl::default_circle_tolerance<T>, .skin = true});
  mirror.sync(static_cast<const b2World&>(world));
  const b2Body* found = mirror.body_of(mirror.id_of(body));
  EXPECT(found == body);
#endif
}

}  // namespace

int main() {
  use_constants();
  use_everything<float>();
  use_everything<double>();
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
