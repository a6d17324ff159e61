#include "support/cells.hpp"
#include "support/testing.hpp"

#include <algorithm>

SIGHTLINE_TEST("Rasterising marks the cells whose centres are seen, and keeps off the stride's padding", "[fog]") {
  using T = TestType;
  const levels::Level level = levels::pillars(100, 13);
  Yard<T> yard{levels::optimized_scene<T>(level), {}, {}};
  const sl::Grid<T> grid{at<T>(-3.3, 4.1), T(0.9), 40, 50};
  constexpr std::size_t stride = 43;
  for (std::size_t i = 0; i < 10; ++i) {
    const auto& seen = yard.look({.origin = sl::Vec2<T>(level.viewpoints[i]), .range = 20, .fov = 5});
    std::vector<std::uint8_t> centers(stride * 50, 7);
    std::vector<std::uint8_t> overlaps = centers;
    REQUIRE(sl::rasterize(seen, grid, centers, stride, 9) == sl::Status::ok);
    REQUIRE(sl::rasterize(seen, grid, overlaps, stride, 9, sl::CellRule::any_overlap) == sl::Status::ok);
    int faults = 0;
    for (std::size_t j = 0; j < centers.size(); ++j) {
      const sl::Cell cell{j % stride, j / stride};
      const auto box = grid.box(cell);
      const auto middle = (box.lower + box.upper) / T{2};
      faults += int{(centers[j] == 9) != (grid.contains(cell) && seen.contains(middle))};
      // A cell is overlapped if the disc in it is, and only if the disc round it is.
      const auto touches = [&](double radius) {
        return grid.contains(cell) && *sl::seen_fraction(seen, sl::Circle<T>{middle, static_cast<T>(radius)}) > 0;
      };
      faults += int{overlaps[j] == 9 ? !touches(0.64) : touches(0.449)};
    }
    CHECK(faults == 0);
  }
}

SIGHTLINE_TEST("A large raster follows the true arc, however coarse its chords", "[fog]") {
  using T = TestType;
  Yard<T> yard;
  constexpr int side = 200;
  const sl::Grid<T> grid{{-8, -8}, T(0.0625), side, side};
  for (const double tolerance : {0.001, 0.02, 0.5}) {
    const auto& seen = yard.look({.range = 7, .arc_tolerance = static_cast<T>(tolerance)});
    std::vector<std::uint8_t> cells(std::size_t{side} * side);
    REQUIRE(sl::rasterize(seen, grid, cells, side, 1) == sl::Status::ok);
    int faults = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // From the viewer to the centre, in half cells.
      const sl::Cell way = sl::Cell{i % side, i / side} * 2 - 255;
      faults += int{(cells[i] == 1) != (way.x * way.x + way.y * way.y <= 224 * 224)};
    }
    CHECK(faults == 0);
  }
}

SIGHTLINE_TEST("The lone ray of a fan overlaps no cell", "[fog]") {
  using T = TestType;
  Yard<T> yard;
  yard.builder.ray_fan(yard.scene, {.facing = {3, 1}, .fov = 1}, yard.seen, 1);
  sl::FogOfWar<T> fog({at<T>(-10.25, -10.25), 1, 21, 21}, sl::CellRule::any_overlap);
  REQUIRE(fog.reveal(yard.seen) == sl::Status::ok);
  CHECK(fog.at({16, 12}) == sl::Fog::unseen);
}

SIGHTLINE_TEST("No overlap shows a cell behind a wall, whatever the cell size", "[fog]") {
  using T = TestType;
  for (const double size : {1.0, 0.1, 1.0 / 3}) {
    Yard<T> yard;
    const sl::Grid<T> grid{at<T>(-1.7, 0.3), static_cast<T>(size), 3, 3};
    yard.scene.add_tiles(grid, std::vector<std::uint32_t>{0, 1, 0, 1, 0, 1, 0, 1, 0});
    std::vector<std::uint8_t> cells(9);
    sl::rasterize(yard.look({.origin = grid.origin + static_cast<T>(1.5 * size)}), grid, cells, 3, 1,
                  sl::CellRule::any_overlap);
    CHECK(cells == std::vector<std::uint8_t>{0, 0, 0, 0, 1, 0, 0, 0, 0});
  }
}

SIGHTLINE_TEST("Fog keeps unseen, explored and visible for several viewers", "[fog]") {
  using T = TestType;
  Yard<T> yard;
  sl::FogOfWar<T> fog({{-10, -10}, 2, 10, 10});
  fog.reveal(yard.look({.origin = {-9, -9}, .range = 1}));
  fog.begin_frame();
  fog.reveal(yard.look({.origin = {1, 1}, .range = 1}));
  fog.reveal(yard.look({.origin = {9, 1}, .range = 1}));
  fog.explore({5, 5});
  fog.explore({2, 3});
  CHECK(fog.at({0, 0}) == sl::Fog::explored);
  CHECK(fog.at({2, 3}) == sl::Fog::explored);
  CHECK(fog.at({5, 5}) == sl::Fog::visible);
  CHECK(fog.at({9, 5}) == sl::Fog::visible);
  CHECK(fog.at({-1, 5}) == sl::Fog::unseen);
  CHECK(std::count(fog.cells().begin(), fog.cells().end(), sl::Fog::unseen) == 96);
}

TEST_CASE("A fog's bytes and sets follow what is revealed, explored and forgotten", "[fog]") {
  const sl::Grid<float> grid{{0, 0}, 1, 200, 150};
  sl::FogOfWar<float> fog(grid);
  std::vector<sl::Fog> expected(fog.cells().size());
  const sl::Fog* const first = fog.cells().data();
  levels::Random random(3);
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    const auto brush =
        set_of(grid, sl::Circle<float>{random.point_in<float>({{0, 0}, {200, 150}}), 1.5F * static_cast<float>(round)});
    const int action = random.whole(0, 3);
    action == 0   ? fog.begin_frame()
    : action == 1 ? void(fog.reveal(brush))
    : action == 2 ? void(fog.explore(brush))
                  : void(fog.forget(brush));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const std::array after{std::min(expected[i], sl::Fog::explored), sl::Fog::visible,
                             std::max(expected[i], sl::Fog::explored), sl::Fog::unseen};
      if (action == 0 || brush.contains({i % 200, i / 200})) expected[i] = after[static_cast<std::size_t>(action)];
    }
    REQUIRE(std::equal(expected.begin(), expected.end(), first));
    REQUIRE(faults_of(fog.visible(), [&](sl::Cell cell) { return fog.at(cell) == sl::Fog::visible; }) == 0);
    REQUIRE(faults_of(fog.explored(), [&](sl::Cell cell) { return fog.at(cell) != sl::Fog::unseen; }) == 0);
  }
  const auto stranger = set_of<float>({{0, 0}, 1, 200, 151}, sl::Circle<float>{{100, 75}, 99});
  for (const sl::Status status : {fog.reveal(stranger), fog.explore(stranger), fog.forget(stranger)})
    CHECK(status == sl::Status::other_grid);
  CHECK(std::equal(expected.begin(), expected.end(), first));
}
