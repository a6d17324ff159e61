// Soft lights in the places where a small move could make them jump, and lights that share a builder.

#include "levels/random.hpp"
#include "support/allocations.hpp"
#include "support/disc_light.hpp"
#include "support/drawing.hpp"
#include "support/hall.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace {

/// A point after so many quarter turns about (50, 50).
template <typename T>
sl::Vec2<T> turned(double x, double y, int quarters) {
  for (; quarters > 0; --quarters) x = -std::exchange(y, x);
  return at<T>(50 + x, 50 + y);
}

template <typename T>
double error_at(const sl::Scene<T>& scene, sl::Vec2<T> lamp, T radius, sl::Vec2<T> point) {
  sl::SoftLight<T> light;
  REQUIRE(light.build(scene, {.origin = lamp, .range = 140}, radius) == sl::Status::ok);
  return std::abs(support::drawn_at(light, point).coverage - support::average_at(scene, lamp, radius, point));
}

struct Line {
  std::vector<levels::Point> points;
  bool is_terrain = true;
};

/// A few walls on a lattice, a lamp, and a point to measure.
struct Case {
  const char* name;
  std::vector<Line> lines;
  levels::Point lamp;
  double radius;
  levels::Point point;
};

/// Tries each in bounds from -1 to `side`, with the lamp in its place and a little to either side of that.
template <typename T>
void check_cases(const std::vector<Case>& cases, double side) {
  for (const Case& own : cases) {
    // A tenth rounds, so that a tie is a near one.
    for (const double unit : {1.0, 0.1}) {
      sl::Scene<T> scene({at<T>(-unit, -unit), at<T>(side * unit, side * unit)});
      for (const Line& line : own.lines) {
        std::vector<sl::Vec2<T>> points;
        for (const levels::Point point : line.points) points.emplace_back(point * unit);
        scene.add_polyline(points, {.terrain = line.is_terrain});
      }
      for (const levels::Point shift :
           {levels::Point(0, 0), levels::Point(0.002, -0.001), levels::Point(-0.002, 0.001)}) {
        CAPTURE(own.name, unit, shift.x);
        CHECK(error_at(scene, sl::Vec2<T>((own.lamp + shift) * unit), T(own.radius * unit),
                       sl::Vec2<T>(own.point * unit)) < 0.1);
      }
    }
  }
}

}  // namespace

SIGHTLINE_TEST("A thin wall shades both its sides while a lamp crosses its line", "[soft]") {
  using T = TestType;
  for (int round = 0; round < 8; ++round) {
    support::Hall<T> hall;
    hall.scene.add_segment(turned<T>(15, 0, round % 4), turned<T>(100, 0, round % 4));
    if (round >= 4) hall.scene.optimize();
    for (const double offset : {-2.0, -0.01, 0.0, 0.01, 2.0}) {
      for (const double side : {-2.3, 2.3}) {
        CAPTURE(round, offset, side);
        CHECK(error_at<T>(hall.scene, turned<T>(0, offset, round % 4), 4, turned<T>(93, side, round % 4)) < 0.1);
      }
    }
  }
}

SIGHTLINE_TEST("A lamp on a solid's face has the penumbras that it has just off it", "[soft]") {
  using T = TestType;
  for (int quarters = 0; quarters < 4; ++quarters) {
    support::Hall<T> hall;
    hall.scene.add_polygon(levels::rectangle<T>({30, 30}, {70, 70}));
    sl::SoftLight<T> on;
    sl::SoftLight<T> off;
    on.build(hall.scene, {.origin = turned<T>(-20, -10, quarters)}, 8);
    off.build(hall.scene, {.origin = turned<T>(-20.001, -10, quarters)}, 8);
    for (const sl::Vec2<T> point : {turned<T>(-5, -100, quarters), turned<T>(-15, 100, quarters)}) {
      REQUIRE(off.coverage_at(point) > T(0.2));
      CHECK(on.coverage_at(point) == about(off.coverage_at(point), 0.05));
    }
  }
}

SIGHTLINE_TEST("The end of a hedge in front of another casts a soft shadow, and only past that", "[soft]") {
  using T = TestType;
  for (int round = 0; round < 8; ++round) {
    // Some shadows run just beside the end of one of the range's chords.
    const double end = round < 4 ? 0 : 0.03;
    support::Hall<T> hall;
    hall.scene.add_segment(turned<T>(40, -50, round % 4), turned<T>(40, end, round % 4), {.terrain = true});
    hall.scene.add_segment(turned<T>(80, -70, round % 4), turned<T>(80, 70, round % 4), {.terrain = true});
    hall.scene.optimize();
    for (const double x : {70.0, 130.0}) {
      for (const double y : {-8.1, -3.1, -0.6, 0.6, 3.1, 8.1}) {
        CAPTURE(round, x, y);
        CHECK(error_at<T>(hall.scene, {50, 50}, 5, turned<T>(x, y, round % 4)) < 0.1);
      }
    }
  }
}

SIGHTLINE_TEST("Soft shadows are right where walls and ends of terrain are in line with the lamp", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{
      {"a wall, and rounding", {{{{9, 12}, {10, 10}}, false}}, {11, 8}, 0.875, {9.32, 11.58}},
      {"a wall that another crosses",
       {{{{9, 8}, {4, 0}}, false}, {{{8, 10}, {8, 3}}, false}},
       {8, 0},
       0.875,
       {8.32, 6.58}},
      {"a door by a corner", {{{{4, 10}, {2, 3}}, false}, {{{3, 3}, {8, 3}}, false}}, {0, 3}, 0.75, {11.32, 3.58}},
      {"two hedges", {{{{10, 11}, {7, 11}}}, {{{1, 8}, {5, 0}}}}, {9, 12}, 0.5, {0.32, 7.58}},
      {"two hedges, due west", {{{{4, 11}, {10, 10}}}, {{{10, 1}, {3, 10}}}}, {11, 10}, 0.375, {0.32, 9.58}},
      {"a hedge and a corner",
       {{{{10, 5}, {7, 3}}}, {{{8, 4}, {9, 4}, {9, 7}, {8, 7}, {8, 4}}, false}},
       {3, 1},
       0.75,
       {19.39, 9.45}},
      {"beside a boulder", {{{{7, 9}, {3, 7}, {4, 6}, {7, 9}}}}, {0, 10}, 1, {4.32, 5.58}},
      {"on a boulder", {{{{12, 9}, {11, 2}, {12, 1}, {12, 9}}}}, {12, 11}, 0.875, {11.32, 2.58}},
      {"a bend behind a corner", {{{{10, 8}, {2, 8}}, false}, {{{6, 1}, {9, 6}, {12, 2}}}}, {11, 10}, 1, {6.83, 2.39}},
      {"a hedge that only a corner's penumbra gets to",
       {{{{10, 4}, {4, 11}}}, {{{7, 9}, {12, 11}}}, {{{6, 11}, {1, 1}}, false}},
       {0, 11},
       0.875,
       {12.83, 10.89}},
      {"a wall and then a hedge",
       {{{{3, 5}, {1, 5}}, false}, {{{6, 5}, {12, 9}}}, {{{11, 12}, {7, 2}}}},
       {0, 5},
       0.875,
       {12.83, 4.894}},
      {"a hedge and then a wall",
       {{{{4, 5}, {2, 7}}}, {{{9, 0}, {7, 2}}, false}, {{{2, 10}, {9, 2}}}},
       {0, 9},
       1,
       {8.83, -0.11}}};
  check_cases<T>(cases, 21);
}

SIGHTLINE_TEST("Soft shadows are right where one hedge ends on another", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{
      {"on one that is edge-on", {{{{4, 8}, {7, 5}}}, {{{5, 4}, {5, 7}}}}, {3, 9}, 0.75, {7.83, 4.39}},
      {"on one that is due west", {{{{6, 12}, {12, 3}}}, {{{7, 12}, {5, 12}}}}, {8, 12}, 0.875, {4.58, 12.14}},
      {"by its near end", {{{{2, 8}, {2, 0}}}, {{{3, 11}, {1, 5}}}}, {2, 11}, 0.75, {2.08, -0.86}},
      {"by its far end", {{{{8, 1}, {1, 8}}}, {{{1, 4}, {3, 6}}}}, {0, 3}, 0.75, {10.08, 12.89}},
      {"from behind", {{{{3, 7}, {7, 11}}}, {{{4, 8}, {8, 1}}}}, {2, 6}, 0.5, {7.33, 11.39}},
      {"a hair short of it", {{{{3, 2}, {9, 6}}}, {{{4, 3}, {1, 0}}}}, {5, 4}, 0.75, {1.33, 0.394}},
      {"a hair through it", {{{{0, 2}, {9, 11}}}, {{{8, 10}, {0, 8}}}}, {10, 12}, 0.5, {-0.92, 0.894}},
      {"at a bend", {{{{0, 2}, {6, 2}}}, {{{8, 8}, {5, 2}, {6, 2}}}}, {12, 3}, 0.625, {4.33, 1.89}}};
  check_cases<T>(cases, 13);
}

SIGHTLINE_TEST("Soft shadows are right beside a hedge that is edge-on", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{
      {"a branch of it", {{{{2, 10}, {10, 2}}}, {{{6, 6}, {10, 6}}}}, {12, 0}, 1, {-0.92, 12.894}},
      {"a branch ahead", {{{{9, 3}, {0, 12}}}, {{{6, 6}, {3, 12}}}}, {12, 0}, 0.75, {2.33, 9.644}},
      {"that turns back on itself", {{{{8, 4}, {10, 2}, {4, 8}}}}, {12, 0}, 0.5, {2.58, 9.644}},
      {"a branch at a joint", {{{{0, 12}, {6, 6}, {10, 2}}}, {{{12, 8}, {6, 6}}}}, {12, 0}, 0.875, {2.08, 9.894}},
      {"that another crosses", {{{{2, 0}, {6, 8}}}, {{{8, 4}, {4, 12}}}}, {10, 0}, 1, {5.08, 9.894}},
      {"with a shorter wall along it", {{{{4, 8}, {2, 8}}, false}, {{{0, 8}, {4, 8}}}}, {6, 8}, 0.875, {-0.92, 8.144}},
      {"that ends at a bend, due west",
       {{{{0, 9}, {6, 9}, {6, 12}}}, {{{3, 0}, {9, 9}}}},
       {12, 9},
       0.875,
       {-0.92, 8.894}},
      {"past an end, due west",
       {{{{3, 12}, {9, 9}}}, {{{6, 9}, {12, 3}}}, {{{3, 9}, {0, 9}}}},
       {12, 9},
       1,
       {-0.92, 9.144}},
      {"that a wall starts from",
       {{{{4, 0}, {4, 6}}}, {{{4, 10}, {8, 0}}}, {{{4, 6}, {6, 10}}, false}},
       {4, 12},
       0.25,
       {4.08, -0.856}}};
  check_cases<T>(cases, 13);
}

SIGHTLINE_TEST("Soft shadows are right where rounding decides which of two ends is in front", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{
      {"a wall that ends in line with another's end",
       {{{{9, 6}, {0, 0}}, false}, {{{7, 8}, {10, 5}}, false}},
       {5, 10},
       0.625,
       {12.83, 2.144}},
      {"a wall that turns back on itself", {{{{12, 9}, {9, 3}, {11, 7}}, false}}, {8, 1}, 0.375, {12.83, 10.644}},
      {"the ends of two walls in line",
       {{{{3, 12}, {6, 12}}, false}, {{{0, 3}, {3, 6}}, false}, {{{6, 9}, {6, 0}}, false}},
       {9, 12},
       0.75,
       {-0.92, 1.894}},
      {"a joint in a hedge, and the end of another",
       {{{{0, 12}, {4, 1}}}, {{{2, 10}, {2, 8}}}, {{{10, 0}, {8, 4}, {9, 8}}}},
       {11, 2},
       0.875,
       {0.33, 9.144}},
      {"three ends of hedges in line",
       {{{{0, 7}, {6, 4}}}, {{{9, 7}, {7, 11}}}, {{{4, 9}, {8, 6}}}, {{{12, 3}, {2, 3}}}},
       {11, 9},
       0.375,
       {1.08, -0.856}},
      {"a joint in a hedge that is edge-on",
       {{{{3, 9}, {2, 10}}}, {{{10, 4}, {3, 7}}}, {{{3, 9}, {4, 8}}}},
       {1, 11},
       0.25,
       {12.08, 0.144}},
      {"a wall's end that stands on a hedge",
       {{{{7, 3}, {8, 8}}}, {{{10, 12}, {4, 3}}, false}, {{{4, 2}, {11, 4}}}, {{{7, 4}, {1, 2}}}},
       {0, 3},
       1,
       {12.83, 3.144}}};
  check_cases<T>(cases, 13);
}

SIGHTLINE_TEST("Soft shadows are right along a row of walls that points at the lamp", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{
      {"a wall and a hedge, past the end of another",
       {{{{4, 6}, {0, 6}}}, {{{6, 6}, {4, 6}}, false}, {{{10, 6}, {9, 12}}}},
       {12, 6},
       0.75,
       {-0.92, 6.144}},
      {"a hedge and a wall, with a branch",
       {{{{8, 2}, {8, 8}}}, {{{8, 10}, {8, 12}}, false}, {{{12, 0}, {8, 4}}}},
       {8, 0},
       0.875,
       {8.08, 12.894}},
      {"two hedges, past the end of a third",
       {{{{7, 8}, {0, 0}}}, {{{5, 8}, {3, 8}}}, {{{9, 8}, {8, 8}}}},
       {12, 8},
       0.5,
       {0.33, 8.144}},
      {"two walls that overlap", {{{{4, 8}, {8, 6}}, false}, {{{6, 7}, {10, 5}}, false}}, {2, 9}, 0.75, {12.83, 3.644}},
      {"two hedges that overlap", {{{{1, 11}, {3, 9}}}, {{{2, 10}, {8, 4}}}}, {0, 12}, 0.375, {7.83, 7.144}},
      {"a hedge that overlaps a wall", {{{{11, 8}, {5, 2}}, false}, {{{9, 6}, {12, 9}}}}, {3, 0}, 1, {11.33, 1.894}},
      {"a hedge that is all along a wall",
       {{{{9, 6}, {8, 6}}, false}, {{{8, 6}, {9, 6}}}, {{{11, 8}, {5, 4}}}},
       {6, 6},
       1,
       {9.33, 6.144}},
      {"a wall behind a branch of another",
       {{{{4, 8}, {6, 6}}, false}, {{{10, 2}, {7, 5}}, false}, {{{5, 7}, {12, 6}}, false}},
       {0, 12},
       0.875,
       {11.08, 1.144}}};
  check_cases<T>(cases, 13);
}

SIGHTLINE_TEST("Soft shadows are right where something ends on a wall that points at the lamp", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{{"a hedge on its dark side",
                                 {{{{12, 9}, {10, 12}}}, {{{7, 9}, {4, 12}}}, {{{9, 10}, {3, 7}}, false}},
                                 {1, 6},
                                 1,
                                 {12.58, 11.894}},
                                {"a hedge on its lit side",
                                 {{{{0, 4}, {6, 8}}}, {{{6, 3}, {4, 5}}, false}, {{{5, 4}, {1, 0}}}},
                                 {9, 0},
                                 0.375,
                                 {-0.92, 10.144}},
                                {"where a hedge crosses it",
                                 {{{{6, 7}, {11, 12}}}, {{{11, 10}, {1, 5}}}, {{{7, 8}, {6, 8}}}},
                                 {5, 6},
                                 0.625,
                                 {10.58, 11.64}},
                                {"where a hedge crosses it, from afar",
                                 {{{{0, 6}, {6, 12}}}, {{{6, 6}, {0, 12}}}, {{{3, 0}, {3, 9}}}},
                                 {9, 3},
                                 0.875,
                                 {-0.92, 12.894}},
                                {"a joint, where a hedge crosses it",
                                 {{{{8, 7}, {9, 5}}}, {{{8, 7}, {7, 9}}}, {{{10, 8}, {6, 6}}}},
                                 {6, 11},
                                 0.875,
                                 {11.83, -0.606}}};
  check_cases<T>(cases, 13);
}

SIGHTLINE_TEST("Between two hedges, the light that passes an end on each side adds up to the whole", "[soft]") {
  using T = TestType;
  const std::vector<Case> cases{
      {"beside an end in line with another", {{{{6, 12}, {10, 12}}}, {{{1, 9}, {5, 2}}}}, {4, 0}, 0.875, {5.08, 2.144}},
      {"beside a hedge that is edge-on", {{{{7, 12}, {4, 6}}}, {{{2, 10}, {12, 7}}}}, {2, 2}, 1, {4.08, 6.14}},
      {"a last bit from due west",
       {{{{10.043, 5.155}, {0.318, 12.392}}}, {{{2.043, 5.803}, {10.106, 10.447}}}},
       {10.1213, 5.156},
       0.625,
       {9.58, 5.144}},
      {"in a long cell", {{{{8, 0}, {2, 12}}}, {{{7, 11}, {4, 5}}}}, {0, 12}, 1, {4.08, 11.894}},
      {"past both ends of a hedge",
       {{{{3.719, 6.267}, {5.753, 5.667}}}, {{{6.676, 4.098}, {10.695, 10.106}}}},
       {3.395, 6.478},
       0.625,
       {6.83, 5.39}}};
  check_cases<T>(cases, 13);
}

SIGHTLINE_TEST("A lamp that stands beside the end of a hedge draws no ground twice", "[soft]") {
  using T = TestType;
  sl::Scene<T> scene({{0, 0}, {12, 12}});
  scene.add_segment(at<T>(11.077, 9.752), at<T>(6.962, 9.789), {.terrain = true});
  scene.add_segment(at<T>(9.166, 9.819), at<T>(8.778, 0.267), {.terrain = true});
  sl::SoftLight<T> light;
  light.build(scene, {.origin = at<T>(11.077, 9.752), .side = sl::Vec2<T>(1, -1)}, T(0.875));
  CHECK(support::drawn_at(light, at<T>(0.32, 9.58)).coverage == about(1, 0.1));
}

SIGHTLINE_TEST("No penumbra gets into a closed wall, or through two rings of terrain", "[soft][property]") {
  using T = TestType;
  sl::SoftLight<T> light;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    levels::Random random(seed);
    const auto any_point = [&] {
      const int x = random.whole(0, 12);
      return at<T>(x, random.whole(0, 12));
    };
    const bool is_terrain = seed % 4 != 0;
    sl::Scene<T> scene({{-1, -1}, {13, 13}});
    scene.add_polygon(levels::rectangle<T>({5, 5}, {8, 8}), {.terrain = is_terrain});
    if (is_terrain) scene.add_polygon(levels::rectangle<T>({4, 4}, {9, 9}), {.terrain = true});
    for (int i = 0; i < 4; ++i) scene.add_polyline({any_point(), any_point(), any_point()}, {.terrain = i > 0});
    const sl::Vec2<T> lamp = any_point();
    if (sl::Aabb<T>{{4, 4}, {9, 9}}.contains(lamp)) continue;
    light.build(scene, {.origin = lamp}, T(random.whole(1, 16)) / 8);
    const sl::Aabb<T> inside{at<T>(5.01, 5.01), at<T>(7.99, 7.99)};
    REQUIRE(
        std::ranges::none_of(light.vertices(), [&](const auto& vertex) { return inside.contains(vertex.position); }));
  }
}

TEST_CASE("A light with no radius lights the face that it is a rounding step from", "[soft]") {
  sl::Scene<double> scene({{0, 0}, {32, 32}});
  scene.add_polygon({{16, 29}, {19, 22}, {8, 21}});
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> seen;
  sl::SoftLight<double> light;
  sl::LitFaces<double> hard;
  sl::LitFaces<double> soft;
  for (int i = 0; i < 10; ++i) {
    const auto hit = sl::raycast(scene, {{5, 28}, {1, -0.1 - 0.07 * i}});
    REQUIRE(hit);
    builder.exact(scene, {.origin = hit->point}, seen);
    hard.build(scene, seen, 1);
    light.build(scene, {.origin = hit->point}, 0);
    soft.build(scene, light, 1);
    CHECK(soft.area() == about(hard.area(), 1e-6));
  }
}

TEST_CASE("Far from the origin, no triangle of a soft light turns over by more than rounding", "[soft]") {
  // A rounding step is 1/256 here, and no triangle is longer than 70.
  const levels::Point far_off{3e13, -2e13};
  sl::Scene<double> scene({far_off - 24.0, far_off + 24.0});
  scene.add_polygon(levels::rectangle<double>(far_off - 1.0, far_off + levels::Point(1, 0.5)));
  sl::SoftLight<double> light;
  for (int lamp = 0; lamp < 50; ++lamp) {
    light.build(scene, {.origin = far_off + levels::polar(7, lamp)}, 0.375);
    REQUIRE(!light.indices().empty());
    support::for_each_drawn(light, [](const auto& corners) {
      REQUIRE(sl::detail::orient(corners[0].position, corners[1].position, corners[2].position) / 2 > -70.0 / 512);
    });
  }
}

SIGHTLINE_TEST("Lights that share a builder are the same, and hold a fraction of the memory", "[soft]") {
  using T = TestType;
  const auto scene = levels::optimized_scene<T>(levels::gallery());
  const auto view_of = [](std::size_t i) { return sl::View<T>{.origin = at<T>(268, 186) + at<T>(0.25, 0) * T(i)}; };
  std::vector<sl::SoftLight<T>> alone(16);
  std::vector<sl::SoftLight<T>> sharing(16);
  const std::size_t at_first = support::allocated_bytes();
  for (std::size_t i = 0; i < 16; ++i) alone[i].build(scene, view_of(i), 8);
  const std::size_t between = support::allocated_bytes();
  sl::SoftLightBuilder<T> builder;
  for (std::size_t i = 0; i < 16; ++i) builder.build(scene, view_of(i), 8, sharing[i]);
  CHECK(2 * (support::allocated_bytes() - between) <= between - at_first);
  for (std::size_t i = 0; i < 16; ++i) {
    CHECK(support::are_in_same_places(alone[i].vertices(), sharing[i].vertices()));
    CHECK(std::ranges::equal(alone[i].indices(), sharing[i].indices()));
    CHECK(sharing[i].is_current(scene, view_of(i), 8));
  }
}
