#include "support/near_ties.hpp"

#include <sightline/render/detail/cells/outlines.hpp>
#include <sightline/visibility/detail/checked_view.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace near_ties {

SIGHTLINE_TEST("A disc or a speck that no edge passes through is seen wholly or not at all", "[near_ties]") {
  using T = TestType;
  levels::Random random(15);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const Point way = toward(random.angle());
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_segment(stored<T>(way * 6.0 - left_of(way) * 5.0), stored<T>(way * 6.0 + left_of(way) * 5.0));
    const T fov = round % 2 == 0 ? sl::full_turn<T> : T{2};
    builder.exact(scene, {.facing = stored<T>(way), .fov = fov}, seen);
    const auto radius = static_cast<T>(round % 3 == 0 ? std::exp2(-random.real(42, 100)) : random.real(0.1, 1));
    REQUIRE(*sl::seen_fraction(seen, sl::Circle<T>{stored<T>(way * 4.0), radius}) == 1);
    REQUIRE(*sl::seen_fraction(seen, sl::Circle<T>{stored<T>(way * 8.0), radius}) == 0);
    if (round % 2 == 0) REQUIRE(*sl::seen_fraction(seen, sl::Circle<T>{{0, 0}, static_cast<T>(1e-200)}) == 1);
  }
}

SIGHTLINE_TEST("A sensor that only touches the region is not a seen body", "[near_ties]") {
  using T = TestType;
  levels::Random random(16);
  sl::VisibilityBuilder<T> builder;
  std::vector<sl::BodyId> bodies;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    // The sensor starts on the range's circle, at a corner of a right triangle with whole sides, and leads outward.
    const int m = random.whole(2, 40);
    const int n = random.whole(1, m - 1);
    const sl::Vec2<T> start = sl::Vec2<T>{m * m - n * n, 2 * m * n} / T{256};
    sl::Scene<T> scene = empty_scene<T>();
    scene.add_segment(start, start + random.point_in<T>({{1, 1}, {3, 3}}), {.layers = 2, .sensor = true});
    if (round % 2 == 0) scene.optimize();
    builder.seen_bodies(scene, {.range = static_cast<T>(m * m + n * n) / 256, .arc_tolerance = 1}, bodies, 2);
    REQUIRE(bodies.empty());
  }
}

SIGHTLINE_TEST("A cell whose centre is a hair from the outline is on its true side", "[near_ties]") {
  using T = TestType;
  constexpr int side = 12;
  levels::Random random(17);
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    // Cells of a power of two have exact centres. The viewer is at one, and walls run through others.
    const auto shift = static_cast<T>(round % 2 == 0 ? 0 : random.whole(0, 100'000));
    const sl::Grid<T> grid{{shift, -shift}, 1, side, side};
    const auto center = [&](int x, int y) { return grid.origin + sl::Vec2<T>{x, y} + T(0.5); };
    const auto any_center = [&] {
      const int x = random.whole(0, side - 1);
      return center(x, random.whole(0, side - 1));
    };
    const T reach = std::ldexp(T{1}, random.whole(4, digits<T> - 8));
    Layout<T> layout{{grid.origin - 4 * reach, grid.origin + 4 * reach}, any_center(), {}, {}};
    for (int i = 0; i < 4; ++i) {
      const sl::Vec2<T> hub = any_center();
      const sl::Vec2<T> along{random.whole(1, 3), random.whole(-3, 3)};
      layout.walls.push_back({hub - along * (i == 0 ? reach : 0), hub + along * (i == 0 ? reach / 2 : 1)});
    }
    const Trial<T> trial(layout);
    builder.exact(trial.scenes[static_cast<std::size_t>(round / 2 % 2)], {.origin = layout.viewer, .range = 32}, seen);
    std::vector<std::uint8_t> cells(side * side);
    REQUIRE(sl::rasterize(seen, grid, cells, side, 1) == sl::Status::ok);
    std::vector<std::uint8_t> expected;
    for (int i = 0; i < side * side; ++i) expected.push_back(trial.sight.sees(center(i % side, i / side)));
    REQUIRE(cells == expected);
  }
}

SIGHTLINE_TEST("No cell behind a wall is overlapped, however the grid's lines are rounded", "[near_ties]") {
  using T = TestType;
  constexpr int side = 8;
  levels::Random random(18);
  sl::VisibilityBuilder<T> builder;
  sl::VisibleRegion<T> region;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const sl::Vec2<T> origin = point_within(random, std::ldexp(T{1}, random.whole(0, digits<T> - 12)));
    const sl::Grid<T> grid{origin, static_cast<T>(random.real(0.1, 2)), side, side};
    const sl::Aabb<T> room{grid.box({2, 2}).lower, grid.box({5, 5}).upper};
    sl::Scene<T> scene({origin, grid.box({side - 1, side - 1}).upper});
    scene.add_room(levels::rectangle(room.lower, room.upper));
    builder.exact(scene, {.origin = random.point_in(grid.box({3, 4}))}, seen);
    std::vector<std::uint8_t> cells(side * side);
    REQUIRE(sl::rasterize(seen, grid, cells, side, 1, sl::CellRule::any_overlap) == sl::Status::ok);
    std::vector<std::uint8_t> expected;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) expected.push_back(std::min(x, y) >= 2 && std::max(x, y) <= 5);
    }
    REQUIRE(cells == expected);

    builder.exact(scene, seen.view(), region);
    sl::FogOfWar<T> fog(grid, sl::CellRule::any_overlap);
    fog.reveal(region);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = fog.cells()[i] == sl::Fog::visible;
    REQUIRE(cells == expected);
  }
}

TEST_CASE("No cell behind a wall is overlapped where a grid starts very far off", "[near_ties]") {
  constexpr int far = 100'000'000;
  struct Extent {
    int first = 2 * far;
    int past = 0;

    void add(std::span<const sl::detail::Block> blocks) {
      for (const sl::detail::Block& block : blocks) {
        for (int x = block.from * sl::detail::tile_side; x < block.past * sl::detail::tile_side; ++x) {
          if (sl::detail::has_cell(block.word, {x, 0})) first = std::min(first, x), past = std::max(past, x + 1);
        }
      }
    }
  };
  levels::Random random(27);
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    const double size = random.real(0.1, 2);
    const sl::Grid<double> grid{{-size * far, 0}, size, far + 4, 1};
    const sl::Scene<double> scene({grid.box({far - 2, 0}).lower, grid.box({far + 1, 0}).upper});
    builder.exact(scene, {.origin = random.point_in(grid.box({far, 0}))}, seen);
    std::array<sl::detail::ScanTile, 2> tiles{};
    std::array<std::uint64_t, 1> drawn{};
    const sl::detail::Scanner<double> scanner(grid, {tiles.data(), drawn.data(), 2});
    Extent extent;
    scanner.cells(sl::detail::PolygonOutline<double>{seen}, sl::CellRule::any_overlap,
                  sl::detail::BlockSink::to(extent));
    REQUIRE(extent.first == far - 2);
    REQUIRE(extent.past == far + 2);
  }
}

SIGHTLINE_TEST("A range that ends a hair from the farthest corner of the bounds is honoured", "[near_ties]") {
  using T = TestType;
  levels::Random random(28);
  const sl::Scene<T> scene = empty_scene<T>();
  const sl::Vec2<T> corner = scene.bounds().upper;
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    sl::View<T> view{.origin = random.point_in<T>({{-9, -9}, {-1, -1}})};
    view.range = nudged(stored<T>(norm(Point(corner) - Point(view.origin))), random.whole(-1, 1));
    const bool is_in_range = is_within(exactly(corner) - exactly(view.origin), double{view.range});
    builder.exact(scene, view, seen);
    REQUIRE(seen.contains(corner) == is_in_range);
    REQUIRE(sl::can_see(scene, view, corner) == is_in_range);
    if (!is_in_range) REQUIRE(sl::detail::CheckedView<T>(scene.bounds(), view).is_ranged);
  }
}

SIGHTLINE_TEST("A grid whose lines round to the same place is refused", "[near_ties]") {
  using T = TestType;
  const T step = std::numeric_limits<T>::epsilon();
  CHECK(sl::FogOfWar<T>({{1, 1}, step / 2, 8, 8}).status() == sl::Status::invalid_grid);
  CHECK(sl::FogOfWar<T>({{1, 1}, step * 8, 8, 8}).status() == sl::Status::ok);
}

}  // namespace near_ties
