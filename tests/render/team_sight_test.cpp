#include "support/allocations.hpp"
#include "support/cells.hpp"
#include "support/testing.hpp"

#include <sightline/visibility/thread_pool.hpp>

#include <algorithm>
#include <cstdint>

namespace {

/// Caves with low walls, hedges and one-way walls on whole coordinates, so that sight often grazes a centre.
template <typename T>
struct Battlefield {
  levels::Level level = levels::tile_caves(40, 3);
  sl::Scene<T> scene = levels::optimized_scene<T>(level);
  levels::Random random{5};

  explicit Battlefield(bool has_one_way_walls = true) {
    for (int i = 0; i < 60; ++i) {
      const sl::Vec2<T> from{random.whole(0, 40), random.whole(0, 40)};
      scene.add_segment(from, from + sl::Vec2<T>{random.whole(-4, 4), random.whole(-4, 4)},
                        {.moving = i % 8 == 0,
                         .one_way = has_one_way_walls && i % 5 == 0,
                         .terrain = i % 2 == 0,
                         .heights = {i % 3 == 0 ? 1.0 : 0.0, 1.0 + i % 4}});
    }
    scene.optimize();
  }

  sl::Vec2<T> place() { return sl::Vec2<T>{random.whole(0, 80), random.whole(0, 80)} / T{2}; }

  std::vector<sl::View<T>> team(std::size_t count) {
    std::vector<sl::View<T>> views(count);
    for (sl::View<T>& view : views) {
      view.origin = random.chance(0.3) ? place() : sl::Vec2<T>(level.viewpoints[random.index(level.viewpoints.size())]);
      if (random.chance(0.8)) view.range = static_cast<T>(random.whole(0, 13));
      if (random.chance(0.3)) view.fov = sl::full_turn<T> * static_cast<T>(random.whole(1, 7)) / 8;
      if (random.chance(0.5)) view.filter.elevation = sl::Elevation{1.0 * random.whole(0, 4), 1.0 * random.whole(0, 4)};
    }
    return views;
  }

  bool any_sees(const std::vector<sl::View<T>>& views, sl::Vec2<T> point) const {
    return std::any_of(views.begin(), views.end(), [&](const auto& view) { return sl::can_see(scene, view, point); });
  }
};

}  // namespace

SIGHTLINE_TEST("A team's cells are those whose centres one of its views can see, ties included", "[cells]") {
  using T = TestType;
  Battlefield<T> field;
  sl::VisibilityBuilder<T> builder;
  sl::VisibleRegion<T> region;
  const std::array<sl::Grid<T>, 3> grids{
      {{{0, 0}, 1, 40, 40}, {at<T>(-1.25, -0.25), T(0.5), 90, 70}, {at<T>(7.3, 9.1), T(0.17), 140, 70}}};
  for (std::size_t round = 0; round < 45; ++round) {
    CAPTURE(round);
    const sl::Grid<T>& grid = grids[round % 3];
    const auto views = field.team(3);
    const auto seen = set_of(grid, field.scene, views);
    REQUIRE(faults_of(seen, [&](sl::Cell cell) { return field.any_sees(views, support::center_of(grid, cell)); }) == 0);
    sl::CellSet<T> one_by_one(grid);
    for (const auto& view : views) builder.exact(field.scene, view, region), one_by_one.add(region);
    REQUIRE(one_by_one == seen);
    auto overlapped = set_of(grid, field.scene, views, sl::CellRule::any_overlap);
    overlapped.intersect(seen);
    REQUIRE(overlapped == seen);
  }
}

SIGHTLINE_TEST("A team's cells are its polygons' under either rule, with penetration and coarse arcs too", "[cells]") {
  using T = TestType;
  Battlefield<T> field;
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> polygon;
  const sl::Grid<T> grid{at<T>(0.01, 0.02), T(0.03), 1300, 1100};
  std::vector<std::uint8_t> bytes;
  for (int round = 0; round < 12; ++round) {
    CAPTURE(round);
    const auto rule = static_cast<sl::CellRule>(round % 2);
    auto views = field.team(4);
    sl::CellSet<T> expected(grid);
    bytes.assign(std::size_t{1300} * 1100, 0);
    for (auto& view : views) {
      view.filter = {};
      view.penetration = round % 3 == 0 ? T(0.4) : 0;
      view.arc_tolerance = round % 4 == 0 ? T(0.3) : T(1e-4);
      builder.exact(field.scene, view, polygon);
      expected.add(polygon, rule);
      sl::rasterize(polygon, grid, bytes, 1300, 255, rule);
    }
    REQUIRE(set_of(grid, field.scene, views, rule) == expected);
    std::vector<std::uint8_t> texels(bytes.size());
    expected.write_texture({{0, 0}, 1300, 1100}, texels, 1300);
    REQUIRE((texels == bytes));
  }
}

TEST_CASE("A team's fog is the same on threads, and allocates nothing once warm", "[cells][threads]") {
  Battlefield<float> field;
  const auto views = field.team(70);
  const sl::Grid<float> grid{{0, 0}, 0.25F, 160, 160};
  const auto brush = set_of(grid, sl::Circle<float>{{20, 20}, 6});
  sl::FogOfWar<float> fog(grid);
  sl::CellSet<float> copy(grid);
  sl::ThreadPool pool(3);
  std::vector<std::uint8_t> bytes;
  const std::vector<sl::Vec2<float>> targets(50, field.place());
  const auto frame = [&] {
    copy = brush;
    copy.add(field.scene, views);
    copy.intersect(brush);
    fog.forget(fog.explored());
    fog.explore(copy);
    fog.begin_frame();
    fog.reveal(field.scene, views, pool);
    fog.save(bytes);
    fog.load(bytes);
    sl::seen_by_any(field.scene, views, targets, bytes);
  };
  frame();
  CHECK(support::allocations_once_warm(frame) == 0);
  CHECK(fog.visible() == set_of(grid, field.scene, views));
}

SIGHTLINE_TEST("A team sees the targets that one of its views can see", "[team]") {
  using T = TestType;
  Battlefield<T> field;
  std::vector<std::uint8_t> flags{1, 2, 3};
  for (const std::size_t count : {0U, 1U, 33U, 900U}) {
    std::vector<sl::Vec2<T>> targets(count);
    for (auto& target : targets) target = field.place();
    auto views = field.team(25);
    for (sl::View<T>& view : std::span(views).first(10)) {
      view.range = sl::unlimited<T>;
      view.clip = {view.origin - sl::Vec2<T>{2, 3}, view.origin + sl::Vec2<T>{7, 1}};
    }
    std::vector<std::uint8_t> expected;
    for (const auto& target : targets) expected.push_back(field.any_sees(views, target));
    REQUIRE(sl::seen_by_any(field.scene, views, targets, flags) == sl::Status::ok);
    CHECK(flags == expected);
    views.back().fov = -1;
    CHECK(sl::seen_by_any(field.scene, views, targets, flags) == sl::Status::invalid_fov);
    CHECK(flags.empty());
  }
}

SIGHTLINE_TEST("A large sight matrix is line_of_sight for each pair in range, mutual or not", "[team]") {
  using T = TestType;
  for (int round = 0; round < 4; ++round) {
    CAPTURE(round);
    Battlefield<T> field(round == 1);
    sl::Filter filter;
    if (round == 2) filter.elevation = sl::Elevation{3, 0};
    const std::size_t n = round == 3 ? 60 : 300;
    std::vector<sl::Vec2<T>> points(n);
    for (auto& point : points) point = field.place();
    std::vector<std::uint8_t> sees(n * n, 9);
    REQUIRE(sl::sight_matrix(field.scene, points, sees, filter, 10) == sl::Status::ok);
    int faults = 0;
    for (std::size_t i = 0; i < sees.size(); ++i) {
      const sl::Vec2<T> way = points[i % n] - points[i / n];
      faults += int{sees[i] != int{way.x * way.x + way.y * way.y <= 100 &&
                                   sl::line_of_sight(field.scene, points[i / n], points[i % n], filter)}};
    }
    CHECK(faults == 0);
  }
}
