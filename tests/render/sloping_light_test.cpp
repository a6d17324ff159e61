#include "support/height_check.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <vector>

namespace {

/// Low crates, walls and roofs, none within 2 of the middle.
template <typename T>
sl::Scene<T> low_yard(levels::Random& random) {
  sl::Scene<T> scene({{-20, -20}, {20, 20}});
  for (int i = 0; i < 30; ++i) {
    const sl::Vec2<T> corner = random.point_in(scene.bounds());
    const sl::Vec2<T> size = at<T>(random.real(0.5, 3), random.real(0.5, 3));
    if (std::max(std::abs(corner.x), std::abs(corner.y)) < 5) continue;
    const sl::BodyOptions options{.heights = i % 5 == 0 ? sl::Heights{2, 2.2} : sl::Heights{0, random.real(0.5, 4)}};
    i % 3 == 0 ? scene.add_segment(corner, corner + size, options)
               : scene.add_polygon(levels::rectangle(corner, corner + size), options);
  }
  return scene;
}

}  // namespace

SIGHTLINE_TEST("A soft light that slopes is close to the mean of point lights on its disc", "[soft]") {
  using T = TestType;
  levels::Random random(7);
  const sl::Scene<T> scene = low_yard<T>(random);
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{3, 0}}};
  sl::SoftLight<T> light;
  REQUIRE(light.build(scene, view, 1) == sl::Status::ok);
  int in_penumbra = 0;
  int far_off = 0;
  for (int i = 0; i < 400; ++i) {
    const sl::Vec2<T> point = random.point_in(scene.bounds());
    int lamps = 0;
    int seen = 0;
    for (int k = 0; k < 144; ++k) {
      const sl::Vec2<T> lamp =
          at<T>((k % 12 - 5.5) / 6, (k / 12 - 5.5) / 6);  // NOLINT(bugprone-integer-division): the row
      if (std::hypot(lamp.x, lamp.y) > 1) continue;
      ++lamps;
      seen += int{sl::line_of_sight(scene, lamp, point, view.filter)};
    }
    in_penumbra += int{seen > 0 && seen < lamps};
    far_off += int{std::abs(double{light.coverage_at(point)} - 1.0 * seen / lamps) > 0.2};
  }
  CHECK(in_penumbra > 60);
  CHECK(far_off <= 2);
}

SIGHTLINE_TEST("A soft light that slopes keeps to its range and its cone, and passes no wall", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({-10, T(0.1)}, {10, T(0.1)});
  yard.scene.add_segment({2, -9}, {2, 0}, {.heights = {0, 1}});
  sl::View<T> view{.range = 6, .filter = {.elevation = sl::Elevation{2, 0}}};
  sl::SoftLight<T> light;
  light.build(yard.scene, view, 1);
  CHECK(light.coverage_at(at<T>(0.2, 0.2)) == 0);
  CHECK(light.coverage_at(at<T>(-5.8, -1)) == 1);
  CHECK(light.coverage_at(at<T>(-6, -1)) == 0);
  CHECK(light.coverage_at(at<T>(2.5, -1)) == 0);
  CHECK(light.coverage_at(at<T>(4, -1)) == about(0.5, 0.15));
  CHECK(light.is_current(yard.scene, view));
  view.fov = sl::full_turn<T> / 4;
  light.build(yard.scene, view, 1);
  CHECK(light.coverage_at(at<T>(1.2, -1.1)) == 1);
  CHECK(light.coverage_at(at<T>(1.1, -1.2)) == 0);
}

SIGHTLINE_TEST("A region lights the faces of the solids that stand at its height", "[faces]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({2, -1}, {3, 1}, {.heights = {0, 1}});
  yard.add_box({8, -1}, {9, 1}, {.heights = {0, 1}});
  yard.add_box({-3, -1}, {-2, 1}, {.heights = {1, 1.5}});
  const sl::View<T> view{.filter = {.elevation = sl::Elevation{2, 0}}};
  sl::VisibleRegion<T> region;
  sl::LitFaces<T> faces;
  yard.builder.exact(yard.scene, view, region);
  REQUIRE(faces.build(yard.scene, region, T(0.25)) == sl::Status::ok);
  CHECK(faces.area() == about(2 * 2 * 0.25));
  CHECK(support::drawn_at(faces, at<T>(8.1, 0.3)).normal == sl::Vec2<T>{-1, 0});
  sl::SoftLight<T> light;
  light.build(yard.scene, view, T(0.25));
  faces.build(yard.scene, light, T(0.25));
  CHECK(support::drawn_at(faces, at<T>(8.1, 0.3)).coverage == about(1));

  yard.builder.exact(yard.scene, {.toward = {1, 1}}, yard.scene.bounds(), region);
  faces.build(yard.scene, region, T(0.25));
  CHECK(faces.area() == about(2 * (2 + 1 - 0.25) * 0.25));
  yard.add_box({5, 5}, {6, 6});
  CHECK(faces.build(yard.scene, region, 1) == sl::Status::stale_light);
}

SIGHTLINE_TEST("A soft light that slopes stays on its side of a wall that it is in line with", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_polyline({{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}});
  for (const T x : {T(-6), T(6)}) yard.scene.add_segment({x, x}, {x + 1, x}, {.heights = {0, 1}});
  const sl::Filter slope{.elevation = sl::Elevation{2, 0}};
  sl::SoftLight<T> light;
  light.build(yard.scene, {.origin = {4, 0}, .filter = slope, .side = at<T>(0, 1)}, T(0.5));
  CHECK((light.coverage_at({4, -3}) == 0 && double{light.coverage_at({2, 3})} == about(1)));
  light.build(yard.scene, {.origin = {T(-0.25), 0}, .filter = slope}, 2);
  CHECK((light.coverage_at({4, 2}) == 0 && double{light.coverage_at({-3, -1})} == about(1)));
}

SIGHTLINE_TEST("A soft light that is current after an edit would be built the same", "[soft]") {
  using T = TestType;
  const auto is_kept_rightly = [](sl::Scene<T>& scene, const sl::View<T>& view, sl::BodyId edited) {
    sl::SoftLight<T> before;
    sl::SoftLight<T> after;
    before.build(scene, view, 2);
    scene.set_enabled(edited, false);
    after.build(scene, view, 2);
    return !before.is_current(scene, view, 2) || before.vertices().size() == after.vertices().size();
  };
  sl::Scene<T> scene({{-100, -100}, {100, 100}});
  scene.add_polygon(levels::rectangle<T>({23, 11}, {52, 15}));
  scene.add_polygon(levels::rectangle<T>({-36, 13}, {-27, 23}));
  const sl::BodyId kerb = *scene.add_segment({18, 12}, {24, 12}, {.heights = {0, 1}});
  CHECK(is_kept_rightly(scene, {.origin = {23, 12}, .range = 38, .filter = {.elevation = sl::Elevation{3, 3}}}, kerb));

  sl::View<T> view{.origin = {-15, 26}, .range = 21, .filter = {.elevation = sl::Elevation{7, 0}}};
  const sl::BodyId past_range = *scene.add_polygon(levels::rectangle<T>({-29, 0}, {48, 3}), {.heights = {1, 2}});
  CHECK(is_kept_rightly(scene, view, past_range));
  view.facing = {-1, 0};
  view.fov = 1;
  CHECK(is_kept_rightly(scene, view, *scene.add_segment({3, 25}, {3, 27}, {.heights = {0, 1}})));
}

SIGHTLINE_TEST("The faint edge of a sloping light's penumbra stays out of a room with walls in two courses", "[soft]") {
  using T = TestType;
  sl::Scene<T> scene({{-20, -20}, {28, 28}});
  scene.add_polyline({{0, 8}, {8, 8}, {8, 0}, {0, 0}}, {.heights = {0, 3}});
  scene.add_segment({0, 0}, {0, 8}, {.heights = {0, 1}});
  scene.add_segment({0, 0}, {0, 8}, {.heights = {1, 3}});
  sl::SoftLight<T> light;
  // Only the very rim of the disc sees the two courses.
  light.build(scene, {.origin = at<T>(1.55, 10), .filter = {.elevation = sl::Elevation{2, 0}}}, T(1.98));
  CHECK(light.coverage_at(at<T>(0.05, 0.5)) == 0);
  CHECK(light.coverage_at({4, 12}) == about(1));
}

SIGHTLINE_TEST("The sun lights the faces of a low ring that crosses itself", "[faces]") {
  using T = TestType;
  sl::Scene<T> scene({{0, 0}, {32, 32}});
  scene.add_polygon({{14, 11}, {14, 2}, {25, 2}, {20, 13}, {17, 6}, {26, 9}}, {.heights = {0, 3}});
  sl::VisibleRegion<T> lit;
  sl::VisibilityBuilder<T>().exact(scene, sl::Sun<T>{{2, 1}, T(1.5)}, scene.bounds(), lit);
  sl::LitFaces<T> faces;
  faces.build(scene, lit, 1);
  // These are just behind the last wall, which faces the sun.
  for (const double x : {22.2, 23.1, 24.0, 24.9})
    CHECK(support::drawn_at(faces, at<T>(x, 8.8 + (26 - x) / 6)).count == 1);
}
