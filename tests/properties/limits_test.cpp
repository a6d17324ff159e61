#include "support/allocations.hpp"
#include "support/testing.hpp"

#include <array>

TEST_CASE("Input past a limit is refused before anything is allocated", "[limits]") {
  Yard<float> yard;
  const auto& seen = yard.look();
  sl::VisibilityPolygon<float> other;
  std::array<std::uint8_t, 1> cells{};
  const sl::Grid<float> vast{{0, 0}, 1, 60'000, 60'000};
  // The counts alone are refused, so these spans are never read.
  const sl::Vec2<float> point{0, 0};
  const sl::Segment<float> segment;

  const std::size_t before = support::allocation_count();
  const std::array refusals{yard.scene.add_polyline(std::span(&point, sl::limits::walls + 1)).error(),
                            yard.builder.vertex_rays({&segment, sl::limits::walls + 1}, yard.scene.bounds(), {}, other),
                            yard.scene.add_circle({{0, 0}, 1}, {}, 1e-30F).error(),
                            yard.builder.exact(yard.scene, {.range = 1, .arc_tolerance = 1e-30F}, other),
                            yard.builder.ray_fan(yard.scene, {}, other, sl::limits::rays + 1),
                            yard.scene.add_tiles(vast, {}).error(),
                            sl::FogOfWar<float>(vast).status(),
                            sl::rasterize(seen, vast, cells, 60'000)};
  CHECK(support::allocation_count() == before);
  using enum sl::Status;
  CHECK(refusals == std::array{too_many_walls, too_many_walls, invalid_tolerance, invalid_tolerance, invalid_ray_count,
                               invalid_grid, invalid_grid, invalid_grid});
}

TEST_CASE("Input at a limit is taken", "[limits]") {
  sl::Scene<float> scene({{-1e15F, -1e15F}, {1e15F, 1e15F}});
  CHECK(scene.add_segment({0, -1e15F}, {0, 1e15F}));
  scene.optimize();
  sl::VisibilityBuilder<float> builder;
  sl::VisibilityPolygon<float> seen;
  builder.exact(scene, {.origin = {1e15F, 1e15F}}, seen);
  CHECK(seen.area() == about(2e30, 1e24));
  builder.exact(scene, {.origin = {5, 0}, .range = 1, .arc_tolerance = 1e-9F}, seen);
  CHECK(seen.area() == about(sl::full_turn<double> / 2));
}

TEST_CASE("A tile map with too many walls is refused before it is copied", "[limits]") {
  // No cell is like its neighbours, so each has four walls: 51,840,000 in all.
  constexpr std::size_t side = 3600;
  std::vector<std::uint32_t> cells(side * side);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<std::uint32_t>(i + 1);
  Yard<float> yard;
  const std::size_t before = support::allocation_count();
  const sl::Status refusal = yard.scene.add_tiles({{0, 0}, 1, side, side}, cells).error();
  CHECK(support::allocation_count() == before);
  CHECK(refusal == sl::Status::too_many_walls);
}
