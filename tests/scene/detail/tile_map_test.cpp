#include "support/mesh_check.hpp"
#include "support/testing.hpp"

SIGHTLINE_TEST("Tile edges merge into runs, split when a cell changes, and merge again", "[tiles]") {
  Yard<TestType> yard;
  const sl::BodyId tiles = *yard.scene.add_tiles({{-8, -8}, 2, 8, 1}, std::vector<std::uint32_t>(8, 1));
  yard.scene.optimize();
  CHECK(yard.scene.wall_count() == 4);
  yard.scene.set_tile(tiles, {3, 0}, 0);
  CHECK(*yard.scene.tile(tiles, {3, 0}) == 0);
  CHECK(yard.scene.wall_count() == 8);
  CHECK(sl::line_of_sight(yard.scene, {-1, 0}, {-1, -9}));
  yard.scene.set_tile(tiles, {3, 0}, 1);
  CHECK(yard.scene.wall_count() == 4);
  CHECK_FALSE(sl::line_of_sight(yard.scene, {-1, 0}, {-1, -9}));
}

TEST_CASE("A long run of tiles is cut into blocks, with no gap between them", "[tiles]") {
  sl::Scene<float> scene({{0, -5}, {200, 5}});
  const sl::BodyId tiles = *scene.add_tiles({{0, 0}, 1, 200, 1}, std::vector<std::uint32_t>(200, 1));
  scene.optimize();
  for (const std::uint32_t layers : {0U, 1U}) {
    for (const int x : {63, 64, 128}) scene.set_tile(tiles, {x, 0}, layers);
  }
  CHECK(scene.wall_count() == 2 * 4 + 2);
  CHECK_FALSE(sl::line_of_sight(scene, {64, -1}, {64, 2}));
}

SIGHTLINE_TEST("A hit names its cell from every side, and each cell has its own layers", "[tiles]") {
  using T = TestType;
  Yard<T> yard;
  const std::vector<std::uint32_t> layers{1, 1, 1, 1, 0, 2, 1, 1, 1};
  const sl::BodyId tiles = *yard.scene.add_tiles({{-3, -3}, 2, 3, 3}, layers);
  const auto cell_hit = [&](sl::Ray<T> ray) { return sl::raycast(yard.scene, ray)->cell; };
  CHECK(cell_hit({{0, 0}, {1, 0}}) == sl::Cell{2, 1});
  CHECK(cell_hit({{0, 0}, {-1, 0}}) == sl::Cell{0, 1});
  CHECK(cell_hit({{2, 9}, {0, -1}}) == sl::Cell{2, 2});
  CHECK(cell_hit({{-2, -9}, {0, 1}}) == sl::Cell{0, 0});
  CHECK(cell_hit({{5, 5}, {-1, -1}}) == sl::Cell{2, 2});
  CHECK(sl::line_of_sight(yard.scene, {0, 0}, {9, 0}, {.mask = 1}));
  CHECK_FALSE(sl::line_of_sight(yard.scene, {0, 0}, {9, 0}, {.mask = 2}));

  yard.scene.set_transform(tiles, {{2, 0}});
  CHECK(cell_hit({{0, -9}, {0, 1}}) == sl::Cell{0, 0});
  CHECK(yard.scene.set_transform(tiles, {{0, 0}, {0, 1}}) == sl::Status::tile_map_turned);
}

SIGHTLINE_TEST("After thousands of changes a tile map equals a fresh one, and is still all in the mesh", "[tiles]") {
  using T = TestType;
  levels::Level level = levels::tile_caves(40, 2);
  std::fill(level.tiles.begin(), level.tiles.end(), 0U);
  sl::Scene<T> scene(levels::converted<T>(level.bounds));
  const sl::BodyId tiles = *levels::add_level(scene, level);
  scene.optimize();
  levels::Random random(5);
  for (int i = 0; i < 4000; ++i) {
    const sl::Cell cell{random.whole(0, 39), random.whole(0, 39)};
    scene.set_tile(tiles, cell,
                   level.tiles[level.tile_index(cell)] = static_cast<std::uint32_t>(std::max(0, random.whole(-6, 2))));
  }
  CHECK(support::mesh_fault(scene) == "");
  CHECK(sl::detail::SceneAccess::store(scene).walls().loose().empty());
  const auto fresh = levels::optimized_scene<T>(level);
  CHECK(scene.wall_count() == fresh.wall_count());
  Yard<T> yard;
  for (std::size_t i = 0; i < 100; ++i) {
    yard.builder.exact(fresh, {.origin = sl::Vec2<T>(level.viewpoints[i])}, yard.seen);
    const double expected = yard.seen.area();
    yard.builder.exact(scene, yard.seen.view(), yard.seen);
    REQUIRE(yard.seen.area() == about(expected));
  }
}

SIGHTLINE_TEST("A grid converts between cells and the world", "[tiles]") {
  using T = TestType;
  const sl::Grid<T> grid{{-4, -2}, 2, 3, 2};
  CHECK(grid.box({2, 1}) == sl::Aabb<T>{{0, 0}, {2, 2}});
  CHECK(grid.cell_at({-1, 1}) == sl::Cell{1, 1});
  CHECK_FALSE(grid.cell_at({-5, 0}));
  CHECK_FALSE(grid.cell_at({2, 0}));
}

TEST_CASE("The walls of a tile map are counted right before they are made", "[tiles]") {
  levels::Random random(4);
  for (const sl::Cell size : {sl::Cell{1, 1}, sl::Cell{64, 3}, sl::Cell{2, 130}, sl::Cell{129, 70}}) {
    for (const double solid : {0.3, 0.97}) {
      std::vector<std::uint32_t> cells(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
      for (std::uint32_t& cell : cells)
        cell = random.chance(solid) ? 1 : static_cast<std::uint32_t>(2 * random.whole(0, 1));
      Yard<float> yard;
      yard.scene.add_tiles({{0, 0}, 1, size.x, size.y}, cells);
      CHECK(sl::detail::count_tile_walls(cells, static_cast<std::size_t>(size.x), sl::limits::walls) ==
            yard.scene.wall_count());
    }
  }
}
