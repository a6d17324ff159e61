#include "support/allocations.hpp"
#include "support/cells.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>

namespace {

/// Boxes on whole coordinates, some of them large enough to fill tiles, and stripes that repeat from tile to tile, with
/// the same cells as plain flags.
template <typename T>
struct Patchwork {
  static constexpr sl::Grid<T> grid{{0, 0}, 1, 333, 200};
  sl::CellSet<T> set{grid};
  std::vector<int> flags = std::vector<int>(std::size_t{333} * 200);

  explicit Patchwork(levels::Random& random) {
    for (int boxes = random.whole(0, 4); boxes > 0; --boxes) {
      const int step = random.chance(0.5) ? 64 : 1;
      const auto any = [&](int most) { return random.whole(0, most / step) * step; };
      const sl::Cell lower{any(250) - 64, any(150) - 64};
      const sl::Cell upper = lower + sl::Cell{any(400), any(300)};
      REQUIRE(set.add(sl::Aabb<T>{lower, upper}) == sl::Status::ok);
      for (int y = std::max(lower.y, 0); y < std::min(upper.y, grid.rows); ++y) {
        for (int x = std::max(lower.x, 0); x < std::min(upper.x, grid.columns); ++x) flag({x, y}) = 1;
      }
    }
    const sl::Cell corner{random.whole(0, 200), random.whole(0, 170)};
    for (int stripe = random.whole(-20, 30); stripe > 0; --stripe) {
      for (sl::Cell cell = corner + sl::Cell{4 * stripe, 0}; cell.y < corner.y + 30; ++cell.y) {
        REQUIRE(set.add(sl::CellRun{cell, 1}) == sl::Status::ok);
        flag(cell) = 1;
      }
    }
  }

  int& flag(sl::Cell cell) { return flags[static_cast<std::size_t>(cell.y * grid.columns + cell.x)]; }
  bool has(sl::Cell cell) { return grid.contains(cell) && flag(cell) != 0; }
};

}  // namespace

TEST_CASE("Union, intersection and difference are those of the cells, and equal sets compare equal", "[cells]") {
  levels::Random random(1);
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    Patchwork<float> a(random);
    Patchwork<float> b(random);
    auto either = a.set;
    auto both = a.set;
    auto only = a.set;
    either.unite(b.set);
    both.intersect(b.set);
    only.subtract(b.set);
    REQUIRE(faults_of(either, [&](sl::Cell cell) { return a.has(cell) || b.has(cell); }) == 0);
    REQUIRE(faults_of(both, [&](sl::Cell cell) { return a.has(cell) && b.has(cell); }) == 0);
    REQUIRE(faults_of(only, [&](sl::Cell cell) { return a.has(cell) && !b.has(cell); }) == 0);
    REQUIRE(a.set.count() == std::accumulate(a.flags.begin(), a.flags.end(), std::size_t{0}));
    REQUIRE((a.set == b.set) == (a.flags == b.flags));
    only.unite(both);
    REQUIRE(only == a.set);
    only.unite(only);
    only.intersect(only);
    REQUIRE(only == a.set);
    only.subtract(only);
    REQUIRE(only == sl::CellSet<float>(a.grid));
  }
}

TEST_CASE("Runs, triangles and textures each give back the set", "[cells]") {
  levels::Random random(2);
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    Patchwork<double> a(random);
    sl::CellSet<double> rebuilt(a.grid);
    for (const sl::CellRun& run : runs_of(a.set)) {
      REQUIRE_FALSE((a.has(run.first - sl::Cell{1, 0}) || a.has(run.first + sl::Cell{run.count, 0})));
      rebuilt.add(run);
    }
    REQUIRE(rebuilt == a.set);

    std::vector<sl::LightVertex<double>> vertices;
    std::vector<std::uint32_t> indices;
    sl::append_triangles(a.set, vertices, indices, [](const auto& vertex) { return vertex; });
    REQUIRE(sl::mesh_size(a.set).indices == indices.size());
    rebuilt.clear();
    double area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const auto corner = [&](std::size_t k) { return vertices[indices[i + k]].position; };
      area += sl::detail::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2;
      rebuilt.add(sl::detail::joined(sl::detail::box_of<double>({corner(0), corner(1)}), corner(2)));
      REQUIRE(vertices[indices[i]].uv.x == about(corner(0).x / 333));
    }
    REQUIRE(area == about(static_cast<double>(a.set.count())));
    REQUIRE(rebuilt == a.set);

    const int side = round % 3 == 0 ? 1 : random.whole(2, 90);
    const sl::TextureWindow window{{random.whole(-300, 40), random.whole(-40, 40)}, 700 / side, 100 / side, side};
    const auto stride = static_cast<std::size_t>(window.columns) + 1;
    std::vector<std::uint8_t> texels(stride * static_cast<std::size_t>(window.rows), 7);
    REQUIRE(a.set.write_texture(window, texels, stride) == sl::Status::ok);
    int faults = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) {
      const sl::Cell texel{i % stride, i / stride};
      int cells = 0;
      for (int k = 0; k < side * side; ++k)
        cells += int{a.has(window.first + texel * side + sl::Cell{k % side, k / side})};
      faults += int{texels[i] != (texel.x == window.columns ? 7 : std::lround(255.0 * cells / (side * side)))};
    }
    REQUIRE(faults == 0);
  }
}

TEST_CASE("A box is drawn as one rectangle", "[cells]") {
  CHECK(sl::mesh_size(set_of<float>({{0, 0}, 1, 999, 999}, sl::Aabb<float>{{5, 5}, {900, 800}})).vertices == 4);
}

SIGHTLINE_TEST("A circle and a box hold the centres on their outlines, and overlap no cell that they only touch",
               "[cells]") {
  using T = TestType;
  const sl::Grid<T> grid{{-100, -100}, 1, 190, 180};
  for (const int radius : {0, 1, 5, 25, 65, 120}) {
    CAPTURE(radius);
    const auto is_within = [&](sl::Cell way) { return way.x * way.x + way.y * way.y <= radius * radius; };
    CHECK(faults_of(set_of(grid, sl::Circle<T>{at<T>(0.5, 0.5), static_cast<T>(radius)}),
                    [&](sl::Cell cell) { return is_within(cell - 100); }) == 0);
    const auto gap = [](int cell) { return std::max(cell - 100, 99 - cell); };
    CHECK(faults_of(set_of(grid, sl::Circle<T>{{0, 0}, static_cast<T>(radius)}, sl::CellRule::any_overlap),
                    [&](sl::Cell c) { return gap(c.x) * gap(c.x) + gap(c.y) * gap(c.y) < radius * radius; }) == 0);
  }
  CHECK(set_of(grid, sl::Aabb<T>{at<T>(0.5, 0.5), at<T>(2.5, 1.5)}).count() == 6);
  CHECK(set_of(grid, sl::Aabb<T>{at<T>(0.6, 0.6), at<T>(2.4, 1.4)}).count() == 0);
  CHECK(set_of(grid, sl::Aabb<T>{at<T>(0.6, 0.6), {3, 2}}, sl::CellRule::any_overlap).count() == 6);
  CHECK(set_of(grid, sl::Aabb<T>{at<T>(-1e15, -1e15), at<T>(1e15, 1e15)}).count() == 190 * 180);
  CHECK(set_of(grid, sl::Circle<T>{{0, 0}, T(1e15)}).count() == 190 * 180);
  CHECK(set_of(grid, sl::Circle<T>{{900, 0}, 5}).count() == 0);
}

TEST_CASE("Cells ten times as fine take at most 15 times the memory", "[cells]") {
  const auto bytes_at = [](int side) {
    const std::size_t before = support::allocated_bytes();
    const auto disc =
        set_of<float>({{0, 0}, 100.0F / static_cast<float>(side), side, side}, sl::Circle<float>{{50, 50}, 45});
    CHECK(static_cast<double>(disc.count()) / side / side == about(0.45 * 0.45 * 3.14159265));
    return support::allocated_bytes() - before;
  };
  CHECK(bytes_at(16'000) < 15 * bytes_at(1600));
}

TEST_CASE("So do those of a ragged set, whose edges are a few coarse cells apart", "[cells]") {
  const auto bytes_at = [](int side) {
    sl::CellSet<float> dots({{0, 0}, 1600.0F / static_cast<float>(side), side, side});
    for (int i = 0; i < 100; ++i) dots.add(sl::Circle<float>{sl::Vec2<float>(i % 10, i / 10) * 41.0F + 300.0F, 14});
    const std::size_t before = support::allocated_bytes();
    const sl::CellSet<float> copy = dots;
    CHECK(copy == dots);
    return support::allocated_bytes() - before;
  };
  CHECK(bytes_at(16'000) < 15 * bytes_at(1600));
}

SIGHTLINE_TEST("A refused call leaves a set as it was", "[cells]") {
  using T = TestType;
  using sl::Status;
  Yard<T> yard;
  const sl::Grid<T> grid{{-10, -10}, 1, 20, 20};
  const auto before = set_of(grid, sl::Circle<T>{{0, 0}, 3});
  auto set = before;
  const std::vector<sl::View<T>> views{{}, {.range = -1}, {}};
  CHECK(set.add(yard.scene, views) == Status::invalid_range);
  CHECK(set.add(yard.look({.origin = {99, 0}})) == Status::outside_bounds);
  CHECK(set.add(sl::Circle<T>{{0, 0}, -1}) == Status::invalid_radius);
  CHECK(set.add(sl::Aabb<T>{{1, 1}, {0, 0}}) == Status::invalid_bounds);
  CHECK(set.add(sl::CellRun{{19, 0}, 2}) == Status::outside_grid);
  for (const sl::Grid<T>& other :
       {sl::Grid<T>{{-10, -10}, 1, 20, 21}, {{-10, -9}, 1, 20, 20}, {{-10, -10}, 2, 20, 20}}) {
    const auto stranger = set_of(other, sl::Circle<T>{{0, 0}, 5});
    CHECK(std::array{set.unite(stranger), set.intersect(stranger), set.subtract(stranger)} ==
          std::array{Status::other_grid, Status::other_grid, Status::other_grid});
  }
  CHECK(set == before);

  std::array<std::uint8_t, 4> texels{};
  CHECK(set.write_texture({{0, 0}, 2, 2, 0}, texels, 2) == Status::invalid_window);
  CHECK(set.write_texture({{(std::numeric_limits<int>::max)(), 0}, 2, 2}, texels, 2) == Status::invalid_window);
  CHECK(set.write_texture({{0, 0}, 2, 3}, texels, 2) == Status::wrong_buffer_size);

  const auto taken = std::move(set);
  sl::CellSet<T> gridless(sl::Grid<T>{});
  // NOLINTNEXTLINE(bugprone-use-after-move): that is what is tested.
  for (auto* broken : {&set, &gridless}) {
    CHECK(broken->add(yard.look()) == Status::invalid_grid);
    CHECK(broken->count() == 0);
    CHECK_FALSE(broken->contains({0, 0}));
  }
}

TEST_CASE("A wall that is edge-on but for rounding hides no cell from any_overlap", "[cells]") {
  sl::Scene<float> hall({{-10, -10}, {20, 20}});
  hall.set_transform(*hall.add_segment({0, 0}, {2, 4}),
                     sl::Transform<float>::from_angle({1, 2}, sl::full_turn<float> * 6 / 8));
  sl::CellSet<float> seen({.cell_size = 1, .columns = 10, .rows = 10});
  const std::vector<sl::View<float>> cone{{.origin = {3, 1}, .facing = {-1, 1}, .fov = sl::full_turn<float> * 3 / 4}};
  REQUIRE(seen.add(hall, cone, sl::CellRule::any_overlap) == sl::Status::ok);
  CHECK(seen.contains({2, 1}));

  using Point = sl::Vec2<double>;
  sl::Scene<double> field({{-1, -1}, {2, 2}});
  field.set_transform(*field.add_segment({0, 0}, Point(3, 3) * 0.1),
                      sl::Transform<double>::from_angle(Point(8, 4) * 0.1, sl::full_turn<double> / 2));
  sl::VisibleRegion<double> sunlight;
  sl::VisibilityBuilder<double>().exact(field, sl::Sun<double>{.toward = {1, 1}}, {{0, 0}, {1, 1}}, sunlight);
  sl::CellSet<double> lit({.cell_size = 0.1, .columns = 10, .rows = 10});
  REQUIRE(lit.add(sunlight, sl::CellRule::any_overlap) == sl::Status::ok);
  CHECK(lit.count() == 100);
}
