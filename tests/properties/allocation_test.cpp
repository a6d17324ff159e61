#include "support/allocations.hpp"
#include "support/testing.hpp"

#include <sightline/visibility/thread_pool.hpp>

SIGHTLINE_TEST("Warm queries allocate nothing", "[property]") {
  using T = TestType;
  const levels::Level level = levels::tile_caves(24, 15);
  Yard<T> yard{levels::optimized_scene<T>(level), {}, {}};
  levels::add_level(yard.scene, levels::random_walls(8, level.bounds, 15));
  levels::add_level(yard.scene, levels::random_walls(8, level.bounds, 16), {.terrain = true, .heights = {0, 1}});
  yard.add_box({3, 3}, {15, 9}, {.heights = {1, 2}});
  const std::vector<sl::BodyId> ignored{yard.add_box({1, 1}, {2, 2})};
  const auto points = levels::converted<T>({level.viewpoints.begin(), level.viewpoints.begin() + 12});
  const auto walls = levels::segments_of<T>(levels::gallery());

  sl::SoftLight<T> soft;
  sl::LitFaces<T> faces;
  sl::VisibleRegion<T> region;
  sl::VisibleRegion<T> sunlit;
  std::vector<std::optional<sl::Hit<T>>> many_hits;
  const std::vector<sl::Ray<T>> rays(50, {points[0], {3, 1}});
  sl::FogOfWar<T> fog(levels::converted<T>(level.grid));
  std::vector<sl::Hit<T>> hits;
  std::vector<sl::BodyId> bodies;
  std::vector<std::uint8_t> sees(points.size() * points.size());
  std::vector<sl::Vec2<T>> vertices;
  std::vector<int> indices;
  sl::ThreadPool pool(2);
  sl::VisibilityBatch<T> batch(2);
  const std::vector<sl::View<T>> lights(20, {.origin = points[0]});
  std::vector<sl::VisibilityPolygon<T>> lit(lights.size());
  sl::Spread<T> spread;
  std::vector<sl::PlacedWall<T>> nearby;
  std::vector<sl::View<T>> corners;
  const auto query_everything = [&] {
    batch.exact(yard.scene, lights, lit, pool);
    sl::sight_matrix(yard.scene, points, sees);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const sl::Vec2<T> origin = points[i] - static_cast<T>(i % 2) / 2;
      const sl::View<T> view{
          origin, 9, {1, 1}, 5, {1, ignored}, T(1e-3), static_cast<T>(i % 3), sl::Aabb<T>{{2, 2}, {20, 20}}};
      yard.builder.ray_fan(yard.scene, view, yard.seen);
      yard.builder.vertex_rays(yard.scene, view, yard.seen);
      yard.builder.vertex_rays(walls, yard.scene.bounds(), view, yard.seen);
      yard.builder.seen_bodies(yard.scene, view, bodies, sl::all_layers);
      yard.look(view).is_current(yard.scene, view);
      sl::raycast_all(yard.scene, {origin, {3, 1}}, hits);
      sl::raycast(yard.scene, {origin, {3, 1}});
      sl::solids_at(yard.scene, origin, bodies);
      sl::can_see(yard.scene, view, points[0]);
      sl::seen_fraction(yard.seen, sl::Circle<T>{points[0], 1});
      soft.build(yard.scene, view, T(0.3));
      soft.coverage_at(points[0]);
      faces.build(yard.scene, soft, 2);
      faces.build(yard.scene, yard.seen, 2);
      yard.builder.exact(yard.scene, {.origin = origin, .filter = {.elevation = sl::Elevation{3, 0}}}, region);
      yard.builder.seen_bodies(yard.scene, region.view(), bodies);
      sl::raycast_all(yard.scene, {origin, {3, 1}}, hits, region.view().filter, 9);
      soft.build(yard.scene, region.view(), T(0.3));
      faces.build(yard.scene, region, 2);
      yard.builder.exact(yard.scene, {.toward = {1, 2}}, yard.scene.bounds(), sunlit);
      sl::in_sunlight(yard.scene, {}, origin);
      sl::raycast_many(yard.scene, rays, many_hits);
      vertices.clear();
      indices.clear();
      sl::append_triangles(yard.seen, vertices, indices, [](const auto& vertex) { return vertex.position; });
      fog.begin_frame();
      fog.reveal(yard.seen);
      fog.reveal(faces);
      fog.reveal(region);
      sl::cast_circle(yard.scene, {origin, 1}, {3, 1});
      sl::nearest_wall(yard.scene, origin);
      sl::walls_in(yard.scene, {origin, origin + T(5)}, nearby);
      sl::outline_views(yard.scene, sl::Circle<T>{origin, 2}, view, corners);
      sl::seen_fraction(yard.look(corners[0]), points);
      sl::seen_fraction(region, points);
      spread.build(yard.scene, corners[1]);
      spread.path_to(origin, vertices);
    }
  };
  CHECK(support::allocations_once_warm(query_everything) == 0);
  CHECK(support::allocations_once_warm([&] { yard.scene = levels::optimized_scene<T>(level); }) > 0);
}
