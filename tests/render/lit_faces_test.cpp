#include "levels/random.hpp"
#include "support/drawing.hpp"
#include "support/hall.hpp"
#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <sightline/geometry/detail/cell_mesh.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace {

using support::Hall;

/// A ring of cells round a floor of 14 by 10, in maps of 8 columns and on two layers that alternate.
template <typename T>
void add_tiled_room(sl::Scene<T>& scene) {
  for (const int first_column : {0, 8}) {
    std::vector<std::uint32_t> cells;
    for (int i = 0; i < 8 * 12; ++i) {
      const sl::Cell cell{first_column + i % 8, i / 8};
      cells.push_back(cell.x % 15 != 0 && cell.y % 11 != 0 ? 0 : static_cast<std::uint32_t>(1 + (cell.x + cell.y) % 2));
    }
    scene.add_tiles({at<T>(first_column, 0), 1, 8, 12}, cells);
  }
}

}  // namespace

SIGHTLINE_TEST("A room's faces are mitred, whichever way it winds and however it is turned", "[faces]") {
  using T = TestType;
  for (int round = 0; round < 8; ++round) {
    Hall<T> hall;
    auto ring = levels::rectangle<T>({-45, -25}, {45, 25});
    if (round % 2 == 1) std::reverse(ring.begin(), ring.end());
    hall.scene.set_transform(*hall.scene.add_room(ring),
                             sl::Transform<T>::from_angle({0, 0}, T(0.3) * static_cast<T>(round)));
    if (round >= 4) hall.scene.optimize();
    CHECK(hall.lit_area({.origin = {3, 4}}, 3) == about(96 * 56 - 90 * 50, 0.01));
  }
}

SIGHTLINE_TEST("A crate's bands share its corner, and end at its far side", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 10}));
  CHECK(hall.lit_area({.origin = {15, -20}}, 3) == about(90));
  CHECK(hall.lit_area({.origin = {-20, -20}}, 3) == about(90 + 30 - 9));
  CHECK(support::drawn_at(hall.faces, {2, 1}).normal == sl::Vec2<T>{0, -1});
  CHECK(support::drawn_at(hall.faces, {1, 2}).normal == sl::Vec2<T>{-1, 0});
  CHECK(hall.lit_area({.origin = {15, -20}}, 25) == about(300));
  CHECK(hall.lit_area({.origin = {-20, -20}}, 25) == about(300));

  // A screen hides all but one unit of the short face, whose band is then within the other.
  hall.scene.add_segment({-10, T(-9.5)}, {-10, 20});
  CHECK(hall.lit_area({.origin = {-20, -20}}, 3) == about(90));
}

SIGHTLINE_TEST("No sliver of a band gets out where its side all but meets a corner of the far side", "[faces]") {
  using T = TestType;
  const auto top_of_faces = [](const std::vector<std::vector<sl::Vec2<T>>>& rings, sl::View<T> view, int step) {
    const sl::Vec2<T> turn = sl::Transform<T>::from_angle({}, static_cast<T>(step % 2 * 2)).rotation;
    const sl::Vec2<T> up{-turn.y, turn.x};
    Hall<T> hall;
    for (const auto& ring : rings) hall.scene.set_transform(*hall.scene.add_polygon(ring), {{0, 0}, turn});
    view.origin = turn * view.origin.x + up * view.origin.y;
    view.facing = up;
    hall.lit_area(view, step % 3 == 0 ? 60 : 2.5);
    T top = 0;
    for (const auto& vertex : hall.faces.vertices())
      top = std::max(top, vertex.position.x * up.x + vertex.position.y * up.y);
    return top;
  };
  const auto stud = levels::rectangle<T>({-2, T(0.5)}, {-1, 1});
  for (int step = 0; step < 400; ++step) {
    const auto hair = static_cast<T>(1e-3 * std::pow(0.95, step));
    CAPTURE(hair);
    // The range ends the band at x = 4, and a stud makes the ground a union of solids.
    const std::vector<sl::Vec2<T>> slab{{-20, 0}, {20, 0}, {20, 1}, {4 - hair, 2}, {-20, 2}};
    REQUIRE(top_of_faces({slab}, {.origin = {0, -3}, .range = 5}, step) == about(2, 1e-3));
    REQUIRE(top_of_faces({slab, stud}, {.origin = {0, -3}, .range = 5}, step) == about(2, 1e-3));
    REQUIRE(top_of_faces({slab}, {.origin = {4, -3}, .fov = hair}, step) < T(2.001));
    for (const T far_corner : {T(0), hair}) {
      const std::vector<sl::Vec2<T>> bent{{-20, 0}, {0, 0}, {20, -20 * hair}, {20, 2}, {far_corner, 2}, {-20, 2}};
      REQUIRE(top_of_faces({bent}, {.origin = {-3, -3}}, step) == about(2, 1e-3));
    }
    // The mitre of an alcove's corner runs through the corner behind it.
    const std::vector<sl::Vec2<T>> alcove{{-20, 0}, {0, 0}, {0, -20}, {2, -20}, {2 - hair, 2}, {-20, 2}};
    REQUIRE(top_of_faces({alcove}, {.origin = {-3, -3}}, step) == about(2, 1e-3));
    REQUIRE(top_of_faces({alcove, stud}, {.origin = {-3, -3}}, step) == about(2, 1e-3));
  }
}

SIGHTLINE_TEST("Tiles of different layers and maps make one face, and fog reveals all of a room's", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  add_tiled_room(hall.scene);
  CHECK(hall.lit_area({.origin = {5, 5}}, 3) == about(52));
  CHECK(hall.lit_area({.origin = {5, 5}}, 0.25) == about(14.5 * 10.5 - 140));
  sl::FogOfWar<T> fog({{-2, -2}, 1, 20, 16});
  CHECK(fog.reveal(hall.faces) == sl::Status::ok);
  CHECK(std::count(fog.cells().begin(), fog.cells().end(), sl::Fog::visible) == 52);
  CHECK(fog.at({2, 2}) == sl::Fog::visible);
}

SIGHTLINE_TEST("A mitre is not lit where tiles only touch at a corner", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_tiles({{0, 0}, 10, 2, 2}, std::vector<std::uint32_t>{0, 1, 1, 0});
  CHECK(hall.lit_area({.origin = {5, 5}}, 2) == about(40));
}

SIGHTLINE_TEST("Tiles light the same faces as a square body in each solid cell", "[faces]") {
  using T = TestType;
  levels::Random random(7);
  int lit = 0;
  for (int round = 0; round < 150; ++round) {
    const sl::Grid<T> grid{at<T>(-3.5, 2.25), 2, 7, 7};
    std::vector<std::uint32_t> cells;
    Hall<T> tiles;
    Hall<T> squares;
    for (int i = 0; i < 49; ++i) {
      cells.push_back(i != 24 && random.chance(0.45) ? static_cast<std::uint32_t>(random.whole(1, 3)) : 0);
      const auto [lower, upper] = grid.box({i % 7, i / 7});
      if (cells.back() != 0)
        squares.scene.add_polygon({lower, {upper.x, lower.y}, upper, {lower.x, upper.y}}, {.layers = cells.back()});
    }
    tiles.scene.add_tiles(grid, cells);
    const sl::View<T> view{.origin = random.point_in(grid.box({3, 3})),
                           .range = static_cast<T>(random.real(2, 12)),
                           .filter = {.mask = static_cast<std::uint32_t>(random.whole(1, 3))}};
    const double depth = random.real(0.05, 2);
    CAPTURE(round, depth);
    const double expected = squares.lit_area(view, depth);
    REQUIRE(tiles.lit_area(view, depth) == about(expected, 1e-3));
    lit += int{expected > 0};
  }
  CHECK(lit > 120);
}

SIGHTLINE_TEST("Solid cells straight behind a seen face are lit once, on stairs and beside holes", "[faces]") {
  using T = TestType;
  levels::Random random(11);
  int checked = 0;
  for (int round = 0; round < 200; ++round) {
    const sl::Grid<T> grid{{0, 0}, 1, 9, 9};
    std::vector<std::uint32_t> cells;
    for (int i = 0; i < 81; ++i) cells.push_back(std::abs(i % 9 - 4) + std::abs(i / 9 - 4) > 2 && random.chance(0.8));
    Hall<T> hall;
    const sl::BodyId tiles = *hall.scene.add_tiles(grid, cells);
    hall.lit_area({.origin = random.point_in(grid.box({4, 4}))}, 1.9);
    const auto is_solid = [&](sl::Vec2<T> point) {
      return point.x > 0 && point.y > 0 && point.x < 9 && point.y < 9 && *hall.scene.tile(tiles, sl::Cell(point)) != 0;
    };
    const auto outline = hall.seen.vertices();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const sl::Vec2<T> along = outline[(i + 1) % outline.size()] - outline[i];
      const T length = std::abs(along.x) + std::abs(along.y);
      if (hall.seen.edges()[i].kind != sl::EdgeKind::wall || length < T(0.1)) continue;
      const sl::Vec2<T> point = outline[i] + along * static_cast<T>(random.real(0.1, 0.9)) +
                                sl::Vec2<T>(along.y, -along.x) * (T(1.77) / length);
      CAPTURE(round, i);
      if (is_solid(point)) REQUIRE(support::drawn_at(hall.faces, point).count == 1);
      checked += int{is_solid(point)};
    }
  }
  CHECK(checked > 1000);
}

SIGHTLINE_TEST("A band ends at the back of its own solid, whatever shape that has", "[faces]") {
  using T = TestType;
  const auto lit_area = [](const std::vector<sl::Vec2<T>>& ring) {
    Hall<T> hall;
    hall.scene.add_polygon(ring);
    return hall.lit_area({.origin = {4, -50}}, 10);
  };
  CHECK(lit_area({{0, 0}, {8, 0}, {8, 2}, {4, 3}, {0, 2}}) == about(16 + 4));
  CHECK(lit_area({{0, 0}, {8, 0}, {8, 3}, {4, 2}, {0, 3}}) == about(16 + 4));
  // A slit of no width is no gap.
  CHECK(lit_area({{0, 0}, {8, 0}, {8, 2}, {1, 2}, {8, 2}, {8, 12}, {0, 12}}) == about(80));
  // Nor is a wall that the ring runs along twice the same way.
  CHECK(lit_area({{0, 0}, {8, 0}, {8, 2}, {0, 2}, {0, 12}, {8, 12}, {8, 2}, {0, 2}}) == about(80));
  // A notch is one, and the solid beyond it stays dark.
  CHECK(lit_area({{0, 0}, {8, 0}, {8, 2}, {2, 2}, {2, 3}, {8, 3}, {8, 12}, {0, 12}}) == about(20 + 12));
  // Flanks that close in, one that opens out again, and two that meet.
  CHECK(lit_area({{0, 0}, {8, 0}, {6, 20}, {4, 20}}) == about(80 - 5 - 10));
  CHECK(lit_area({{0, 0}, {8, 0}, {7, 4}, {7, 20}, {0, 20}}) == about(70 + 2));
  CHECK(lit_area({{0, 0}, {8, 0}, {3, 6}}) == about(24));
}

SIGHTLINE_TEST("A band between two corners of a solid ends where its mitres meet", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon({{0, 0}, {4, 0}, {9, 20}, {-5, 20}});
  // The mitres of the short face lean by 0.78, so they meet at a depth of 2.56. The flanks share what is beyond.
  hall.lit_area({.origin = {2, -50}}, 3.5);
  for (const sl::Vec2<T> point : {at<T>(2.1, 1), at<T>(2.1, 2.2), at<T>(2.1, 2.9), at<T>(1.9, 3.3)})
    CHECK(support::drawn_at(hall.faces, point).count == 1);
  CHECK(support::drawn_at(hall.faces, at<T>(2.1, 2.2)).normal == sl::Vec2<T>{0, -1});
  CHECK(support::drawn_at(hall.faces, at<T>(2.1, 2.9)).normal.x > T(0.9));
}

SIGHTLINE_TEST("Faces are the same where a body's walls fill the slots of removed ones", "[faces]") {
  using T = TestType;
  for (int removed = 1; removed < 4; ++removed) {
    Hall<T> hall;
    std::vector<sl::BodyId> ids;
    for (int i = 0; i < 6; ++i) ids.push_back(*hall.scene.add_segment(at<T>(-90, i), at<T>(-80, i)));
    for (int i = 0; i < removed; ++i) hall.scene.remove(ids[static_cast<std::size_t>(2 * i)]);
    hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 10}));
    CHECK(hall.lit_area({.origin = {-20, -20}}, 3) == about(111));
    CHECK(hall.lit_area({.origin = {50, 30}}, 3) == about(111));
    CHECK(hall.lit_area({.origin = {15, -20}}, 25) == about(300));
  }

  // The slots of a whole body are taken from the last to the first.
  Hall<T> hall;
  hall.scene.remove(*hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {5, 5})));
  hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 10}));
  CHECK(hall.lit_area({.origin = {15, -20}}, 25) == about(300));
  CHECK(hall.lit_area({.origin = {15, 30}}, 25) == about(300));

  // So are those of a moving ring, which is searched in parts.
  Hall<T> crowd;
  const auto ring = levels::converted<T>(levels::regular_polygon({0, 0}, 10, 32));
  crowd.scene.remove(*crowd.scene.add_polygon(ring));
  crowd.scene.add_polygon(ring, {.moving = true});
  CHECK(crowd.lit_area({.origin = {150, 1}}, 50) == about(16 * 100 * std::sin(sl::full_turn<double> / 32), 0.01));
}

SIGHTLINE_TEST("Faces have the same vertices whether their solids are still or moving", "[faces]") {
  using T = TestType;
  std::array<Hall<T>, 2> halls;
  for (int i = 0; i < 60; ++i) {
    const levels::Point center{i % 8 * 36 - 80, i * 4 - 80};
    const auto ring = levels::converted<T>(levels::regular_polygon(center, 9, 9 + i % 12));
    for (Hall<T>& hall : halls) hall.scene.add_polygon(ring, {.moving = &hall != halls.data()});
  }
  for (Hall<T>& hall : halls) hall.scene.optimize();
  for (int i = 0; i < 10; ++i) {
    for (Hall<T>& hall : halls) hall.lit_area({.origin = at<T>(20 * i - 50, 13 * i)}, 20);
    const auto still = halls[0].faces.vertices();
    const auto moving = halls[1].faces.vertices();
    REQUIRE(support::are_in_same_places(still, moving));
  }
}

SIGHTLINE_TEST("The bands of a long outline do not overlap", "[faces]") {
  using T = TestType;
  // A round room has a thin spur. Due west its flanks are the last two bands, on either side of a multiple of 32.
  for (const int sides : {97, 1025, 1057}) {
    auto ring = levels::converted<T>(levels::regular_polygon({0, 0}, 90, sides));
    const T half_width = ring[1].y;
    ring[0] = {20, 0};
    for (const sl::Vec2<T> turn : {at<T>(1, 0), at<T>(0, 1), at<T>(-1, 0), at<T>(0, -1)}) {
      Hall<T> hall;
      hall.scene.set_transform(*hall.scene.add_room(ring), {{0, 0}, turn});
      hall.lit_area({}, 8);
      for (const sl::Vec2<T> across : {sl::Vec2<T>(-turn.y, turn.x), sl::Vec2<T>(turn.y, -turn.x)}) {
        const auto drawn = support::drawn_at(hall.faces, turn * T(80) + across * (half_width / 3));
        CHECK(drawn.count == 1);
        CHECK(drawn.normal.x * across.x + drawn.normal.y * across.y > T(0.9));
      }
    }
  }
}

SIGHTLINE_TEST("A short step is not mitred if the band beyond it cannot take the corner", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  // The face turns by 70 degrees and then back by 60, and a screen hides all but 0.2 of its last wall.
  const sl::Vec2<T> step = at<T>(0.513, 1.41);
  const sl::Vec2<T> beyond = at<T>(0.985, 0.174);
  hall.scene.add_polygon({{-30, 0}, {0, 0}, step, step + beyond * T(40), {40, 40}, {-30, 40}});
  hall.scene.add_segment(step + beyond * T(0.2) - at<T>(0, 0.001), {45, 0});
  hall.lit_area({.origin = {20, -50}}, 10);
  CHECK(support::drawn_at(hall.faces, at<T>(-0.2, 9.5)).count == 1);
}

SIGHTLINE_TEST("The bands of a star that crosses itself stay out of its hollow middle", "[faces]") {
  using T = TestType;
  const auto tips = levels::converted<T>(levels::regular_polygon({0, 0}, 20, 5));
  Hall<T> hall;
  hall.scene.add_polygon({tips[0], tips[2], tips[4], tips[1], tips[3]});
  hall.lit_area({.origin = {150, 1}}, 6);
  // The tip that points east has its base at x = 6.18.
  CHECK(support::drawn_at(hall.faces, at<T>(7, 0.3)).count == 1);
  CHECK(support::drawn_at(hall.faces, at<T>(5.9, 0.3)).count == 0);
  // From inside a tip, no wall has solid behind it.
  for (const sl::Vec2<T> tip : tips) CHECK(hall.lit_area({.origin = tip / T(2)}, 2) == 0);
}

SIGHTLINE_TEST("Faces have their uv in the light's texture, cut or whole", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon({{0, 0}, {8, 0}, {8, 2}, {4, 3}, {0, 2}});
  hall.scene.add_polygon(levels::rectangle<T>({0, -20}, {8, -12}));
  REQUIRE(hall.lit_area({.origin = {4, -5}, .range = 10, .facing = {0, 3}}, 4) == about(20 + 32));
  for (const auto& vertex : hall.faces.vertices()) {
    CHECK(vertex.uv.x == about(0.5 + double{vertex.position.y + 5} / 20));
    CHECK(vertex.uv.y == about(0.5 - double{vertex.position.x - 4} / 20));
  }
}

SIGHTLINE_TEST("Only the stretch that is within the range and the cone lights a band", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::rectangle<T>({3, -50}, {20, 50}));
  CHECK(hall.lit_area({.range = 5}, 2) == about(8 * 2));
  CHECK(hall.lit_area({.fov = sl::full_turn<T> / 4}, 2) == about(6 * 2));
  CHECK(hall.lit_area({.range = 5, .penetration = 1}, 2) == about(8 * 2));
}

SIGHTLINE_TEST("Thin walls, terrain and the inside of a solid have no lit face", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::rectangle<T>({-50, -50}, {50, 50}));
  hall.scene.add_segment({5, -5}, {5, 5});
  hall.scene.add_polygon(levels::rectangle<T>({-9, -5}, {-5, 5}), {.terrain = true});
  CHECK(hall.lit_area({}, 2) == 0);
}

SIGHTLINE_TEST("Tiles that are terrain have no lit face", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  // Sight stops at the second wall of terrain: the back of the near row, and the front of the row behind the hedge.
  const std::vector<std::uint32_t> cells{1, 1, 1};
  hall.scene.add_tiles({{0, 0}, 2, 3, 1}, cells, {.terrain = true});
  hall.scene.add_tiles({{0, 6}, 2, 3, 1}, cells, {.terrain = true});
  hall.scene.add_segment({-20, 5}, {20, 5}, {.terrain = true});
  CHECK(hall.lit_area({.origin = {3, 4}}, 1) == 0);
}

SIGHTLINE_TEST("A band does not run on into another room", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_room(levels::rectangle<T>({0, 0}, {10, 10}));
  hall.scene.add_room(levels::rectangle<T>({11, -20}, {30, 30}));
  CHECK(hall.lit_area({.origin = {5, 5}}, 3) == about(14 * 16 - 100));
}

SIGHTLINE_TEST("A band goes on in its own solid, past the outline of one that the viewer is in", "[faces]") {
  using T = TestType;
  for (const double depth : {4.0, 15.0}) {
    Hall<T> hall;
    hall.scene.add_polygon(levels::rectangle<T>({-20, -20}, {20, 2}));
    hall.scene.add_polygon(levels::rectangle<T>({-3, 0}, {3, 10}));
    CHECK(hall.lit_area({.origin = {0, -10}}, depth) == about(6 * std::min(depth, 10.0)));
  }
}

SIGHTLINE_TEST("A soft light's faces have the coverage of the floor at their foot", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_room(levels::rectangle<T>({-30, -30}, {30, 30}));
  // So thin that light from both its sides overlaps behind it.
  hall.scene.add_segment({8, T(-0.5)}, {8, T(0.5)});
  sl::SoftLight<T> light;
  light.build(hall.scene, {}, 2);
  REQUIRE(hall.faces.build(hall.scene, light, 3) == sl::Status::ok);
  CHECK(hall.faces.area() == about(66 * 66 - 3600, 0.01));
  CHECK(light.coverage_at({30, 0}) == about(0.57, 0.03));
  for (int step = -290; step < 290; step += 3) {
    const auto y = static_cast<T>(step * 0.1 + 0.013);
    const auto drawn = support::drawn_at(hall.faces, {T(31.7), y});
    REQUIRE(drawn.count == 1);
    REQUIRE(drawn.coverage == about(light.coverage_at({30, y}), 1e-3));
  }
}

SIGHTLINE_TEST("A bad depth, or a polygon that is not this scene's as it is, leaves no faces", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  const sl::BodyId crate = *hall.scene.add_polygon(levels::rectangle<T>({10, 0}, {30, 10}));
  const auto refusal_of = [&](const sl::Scene<T>& scene, const auto& light, T depth) {
    const sl::Status status = hall.faces.build(scene, light, depth);
    REQUIRE((hall.faces.vertices().empty() && hall.faces.indices().empty() && hall.faces.status() == status));
    return status;
  };
  sl::SoftLight<T> soft;
  soft.build(hall.scene, {}, 1);
  REQUIRE(hall.lit_area({}, 1) > 0);
  CHECK(refusal_of(hall.scene, hall.seen, -1) == sl::Status::invalid_depth);
  CHECK(refusal_of(hall.scene, hall.seen, support::not_a_number<T>()) == sl::Status::not_finite);
  CHECK(refusal_of(hall.scene, hall.seen, 0) == sl::Status::ok);
  CHECK(refusal_of(sl::Scene<T>(hall.scene), hall.seen, 1) == sl::Status::stale_light);
  hall.scene.remove(crate);
  CHECK(refusal_of(hall.scene, hall.seen, 1) == sl::Status::stale_light);
  CHECK(refusal_of(hall.scene, soft, 1) == sl::Status::stale_light);
  hall.builder.exact(hall.scene, {.range = -1}, hall.seen);
  CHECK(refusal_of(hall.scene, hall.seen, 1) == sl::Status::invalid_range);
}

SIGHTLINE_TEST("A sharp corner that is seen from within a one-way solid lights nothing outside it", "[faces]") {
  using T = TestType;
  sl::Scene<T> scene({{-5, -5}, {15, 15}});
  scene.add_polygon({{11, 0}, {11, 3}, {8, 8}}, {.one_way = true});
  sl::VisibilityBuilder<T> builder;
  sl::VisibilityPolygon<T> seen;
  builder.exact(scene, {.origin = {10, 10}}, seen);
  REQUIRE(seen.contains({10.5, 2.5}));
  sl::LitFaces<T> faces;
  REQUIRE(faces.build(scene, seen, T(0.125)) == sl::Status::ok);
  CHECK(faces.indices().empty());
}

SIGHTLINE_TEST("A band whose mitres meet at just its depth is not overlapped", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon({{7, 8}, {5, 7}, {5, 6}, {6, 6}});
  hall.lit_area({.origin = at<T>(1, 5.625)}, 1);
  // The two unit faces light all of the square between them.
  for (int i = 0; i < 100; ++i)
    REQUIRE(support::drawn_at(hall.faces, at<T>(5.031 + i % 10 * 0.1, 6.074 + int{i / 10} * 0.1)).count == 1);
}

SIGHTLINE_TEST("A mitre in a sharp corner between two solids stays in them", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon({{2, 5}, {8, 6}, {1, 0}});
  hall.scene.add_polygon({{1, 6}, {7, 6}, {0, 4}, {0, 8}, {0, 0}});
  hall.lit_area({.origin = at<T>(8.08, 6.16)}, 3);
  CHECK(support::drawn_at(hall.faces, at<T>(4.1, 5.9)).count == 1);
  CHECK(support::drawn_at(hall.faces, at<T>(4.1, 6.5)).count == 0);
}

SIGHTLINE_TEST("A mitre ends at a wall that curls round it from in front of the face", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon({{4, 6}, {6, 3}, {0, 0}, {6, 0}, {7, 2}});
  hall.lit_area({.origin = {-2, 9}}, 1.5);
  CHECK(support::drawn_at(hall.faces, at<T>(6.3, 2.6)).count == 1);
  CHECK(support::drawn_at(hall.faces, at<T>(7.1, 2.5)).count == 0);
}

SIGHTLINE_TEST("A tiny spur at a solid's corner lets no mitre out past its flank", "[faces]") {
  using T = TestType;
  for (double size = 256; size < 1e5; size *= 1.5) {
    const auto step = static_cast<T>(size * sl::detail::relative_error<T>);
    Hall<T> hall;
    hall.scene.add_polygon(
        {{90, 96}, {90, 100}, {100, 100}, {100 + 3 * step, 100 + step}, {100, 100 - step}, {100, 96}});
    CAPTURE(size);
    CHECK(hall.lit_area({.origin = {95, 106}}, 1) == about(10, 0.01));

    // Nor does the band of a tiny face that leans back over the corner.
    Hall<T> other;
    const T flank = 100 - 4 * step;
    other.scene.add_polygon(
        {{90, 96}, {90, 100}, {100, 100}, {100 - step, 100 + 4 * step}, {flank, 100 + step}, {flank, 96}});
    other.lit_area({.origin = {98, 103}}, 1);
    for (const auto& vertex : other.faces.vertices()) CHECK(vertex.position.x < T(100.01));
  }
}

SIGHTLINE_TEST("A wall that only touches a face from in front takes nothing from its band", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  // The lamp stands on a corner that is a hair in front of the wall from (11, 2) to (9, 4).
  const sl::Vec2<T> tip{10, std::nextafter(T(3), T(0))};
  hall.scene.add_room({{9, 0}, tip, {8, 2}, {11, 2}, {9, 4}, {8, 2}, {7, 0}});
  hall.lit_area({.origin = tip, .range = 0.5}, 0.5);
  CHECK(support::drawn_at(hall.faces, at<T>(10.2, 2.9)).count == 1);
  CHECK(support::drawn_at(hall.faces, at<T>(9.9, 3.2)).count == 1);
}

SIGHTLINE_TEST("A band goes on where a one-way solid ends inside its own", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::rectangle<T>({-4, -4}, {4, 4}));
  hall.scene.add_polygon(levels::rectangle<T>({3, -1}, {6, 1}), {.one_way = true});
  hall.lit_area({.origin = {9, 0}}, 2);
  CHECK(support::drawn_at(hall.faces, at<T>(2.5, 0.1)).count == 1);
}

SIGHTLINE_TEST("A very deep band ends at the far side where a one-way solid crosses its face", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {8, 4}));
  hall.scene.add_polygon({{7, -1}, {12, -1}, {9, 3}}, {.one_way = true});
  hall.lit_area({.origin = {-20, -3}}, 1e5);
  CHECK(support::drawn_at(hall.faces, at<T>(7.7, 3.9)).count == 1);
  CHECK(support::drawn_at(hall.faces, at<T>(7.7, 4.5)).count == 0);
}
