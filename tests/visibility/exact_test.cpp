#include "support/play_fault.hpp"
#include "support/testing.hpp"

#include <algorithm>

SIGHTLINE_TEST("The faults of the field stay away in every rotation, mirror and order", "[exact]") {
  for (const faults::Case& played : faults::field_faults()) CHECK(faults::fault_in<TestType>(played) == "");
}

SIGHTLINE_TEST("Vertices rise by angle, and each edge says what made it", "[exact]") {
  using T = TestType;
  using Kind = sl::EdgeKind;
  Yard<T> yard;
  const sl::BodyId wall = *yard.scene.add_segment({4, -2}, {4, 2});
  const auto& seen = yard.look();
  const std::vector<sl::Vec2<T>> outline{{-10, -10}, {10, -10}, {10, -5}, {4, -2},
                                         {4, 2},     {10, 5},   {10, 10}, {-10, 10}};
  const std::vector<sl::Edge> edges{{Kind::bounds}, {Kind::bounds}, {Kind::shadow}, {Kind::wall, wall},
                                    {Kind::shadow}, {Kind::bounds}, {Kind::bounds}, {Kind::bounds}};
  CHECK(std::vector(seen.vertices().begin(), seen.vertices().end()) == outline);
  CHECK(std::vector(seen.edges().begin(), seen.edges().end()) == edges);
  CHECK(seen.bounding_box() == yard.scene.bounds());
}

SIGHTLINE_TEST("A cone pinches to its origin between two sides, and ends in chords", "[exact]") {
  using T = TestType;
  Yard<T> yard;
  for (const sl::Vec2<T> facing : {sl::Vec2<T>{1, 0}, {-1, 0}, {-1, 1}, {-1, -1}}) {
    const auto& seen = yard.look({.range = 5, .facing = facing, .fov = sl::full_turn<T> / 4});
    const auto count = [&](sl::EdgeKind kind) {
      return std::count(seen.edges().begin(), seen.edges().end(), sl::Edge{kind});
    };
    CHECK(std::count(seen.vertices().begin(), seen.vertices().end(), sl::Vec2<T>{0, 0}) == 1);
    CHECK(count(sl::EdgeKind::cone_side) == 2);
    CHECK(count(sl::EdgeKind::range) == std::ssize(seen.edges()) - 2);
    CHECK(seen.area() == about(25 * sl::full_turn<double> / 8, 0.04));
  }
}

SIGHTLINE_TEST("Chords stay within the arc tolerance", "[exact]") {
  using T = TestType;
  Yard<T> yard;
  for (const double tolerance : {0.1, 1e-3, 1e-5}) {
    const auto vertices = yard.look({.range = 8, .arc_tolerance = static_cast<T>(tolerance)}).vertices();
    for (std::size_t i = 1; i < vertices.size(); ++i) {
      const sl::Vec2<double> middle((vertices[i - 1] + vertices[i]) / T{2});
      REQUIRE(std::hypot(middle.x, middle.y) == about(8 - 4 * tolerance, 4 * tolerance + 1e-6));
    }
  }
}

SIGHTLINE_TEST("A polygon holds a point on a wall, and not one a last bit behind it", "[exact]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({0, 9}, {9, 0});
  yard.scene.add_segment({1, 1}, {2, 1});
  const auto& seen = yard.look({.origin = at<T>(0.1, -0.3)});
  CHECK(seen.contains({2, 7}));
  CHECK_FALSE(seen.contains({2, std::nextafter(T{7}, T{8})}));
}

SIGHTLINE_TEST("A clip rectangle ends the region, and is stretched to hold the viewer", "[exact]") {
  using T = TestType;
  Yard<T> yard;
  CHECK(yard.look({.clip = sl::Aabb<T>{{-2, -3}, {4, 5}}}).area() == about(48));
  CHECK(yard.seen.edges()[0].kind == sl::EdgeKind::clip);
  CHECK(yard.look({.clip = sl::Aabb<T>{{2, -3}, {40, 5}}}).area() == about(80));
}

SIGHTLINE_TEST("A wall far longer than the level is hit as accurately as a short one", "[exact]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment(at<T>(-0x1p48, -0x1p47), at<T>(0x1p48, 0x1p47));
  CHECK(yard.look({.origin = at<T>(0.3, 4.7)}).area() == about(200));
}

SIGHTLINE_TEST("Moving rings of any length cast the shadows that they do in the mesh", "[exact]") {
  using T = TestType;
  levels::Random random(6);
  Yard<T> yard;
  std::vector<sl::BodyId> rings;
  for (int sides = 3; sides < 80; sides += 4) {
    auto ring = levels::converted<T>(levels::regular_polygon({0, 0}, 1, sides));
    if (sides % 3 == 0) std::reverse(ring.begin(), ring.end());
    rings.push_back(*yard.scene.add_polygon(ring, {.moving = true}));
  }
  for (int frame = 0; frame < 20; ++frame) {
    for (const sl::BodyId ring : rings)
      yard.scene.set_transform(
          ring, sl::Transform<T>::from_angle(random.point_in(yard.scene.bounds()), static_cast<T>(frame)));
    Yard<T> still{yard.scene, {}, {}};
    for (const sl::BodyId ring : rings) still.scene.set_moving(ring, false);
    still.scene.optimize();
    const sl::View<T> view{.origin = random.point_in(yard.scene.bounds())};
    REQUIRE(yard.look(view).area() == about(still.look(view).area(), 1e-3));
    REQUIRE(yard.seen.vertices().size() == still.seen.vertices().size());
  }
}

SIGHTLINE_TEST("A ring of moving crates, more than are gathered at once, hides a wedge each", "[exact]") {
  using T = TestType;
  // The near side of each is a side of a regular 64-gon, and hides the rest of it.
  const auto inner = levels::converted<T>(levels::regular_polygon({0, 0}, 4, 64));
  const auto outer = levels::converted<T>(levels::regular_polygon({0, 0}, 8, 64));
  Yard<T> yard;
  yard.scene.add_room(outer);
  yard.scene.optimize();
  for (std::size_t i = 0; i < 36; ++i)
    yard.scene.add_polygon({inner[i], inner[i + 1], (inner[i] + inner[i + 1]) * T(0.6)}, {.moving = true});
  CHECK(yard.look().area() == about((36 * 16 + 28 * 64) * std::sin(sl::full_turn<double> / 64) / 2, 1e-3));
}
