#include "support/testing.hpp"

#include <algorithm>

namespace {

/// What additive blending would draw at a point.
template <typename T>
double drawn_at(const sl::SoftLight<T>& light, sl::Vec2<T> point) {
  double sum = 0;
  for (std::size_t i = 0; i < light.indices().size(); i += 3) {
    const auto corner = [&](std::size_t k) { return light.vertices()[light.indices()[i + k % 3]]; };
    double total = 0;
    double weighted = 0;
    bool is_inside = true;
    for (std::size_t k = 0; k < 3 && is_inside; ++k) {
      const double weight = sl::detail::orient(corner(k + 1).position, corner(k + 2).position, point);
      is_inside = weight > 0;
      total += weight;
      weighted += weight * double{corner(k).coverage};
    }
    if (is_inside) sum += weighted / total;
  }
  return sum;
}

/// The average of 200 point lights, spread evenly over a disc.
template <typename T>
double average_at(const sl::Scene<T>& scene, sl::Vec2<T> center, double radius, sl::Vec2<T> point) {
  int seen = 0;
  for (int i = 0; i < 200; ++i) {
    seen += int{sl::line_of_sight(
        scene, center + sl::Vec2<T>(levels::polar(radius * std::sqrt((i + 0.5) / 200), 2.399963 * i)), point)};
  }
  return seen / 200.0;
}

}  // namespace

SIGHTLINE_TEST("Soft shadows are close to the average of many point lights", "[soft]") {
  using T = TestType;
  levels::Level sticks = levels::random_walls(25, {{0, 0}, {600, 400}}, 3);
  for (levels::Outline& stick : sticks.outlines)
    stick.points[1] = stick.points[0] + (stick.points[1] - stick.points[0]) / 6.0;
  for (const levels::Level& level : {levels::gallery(), sticks}) {
    const auto scene = levels::optimized_scene<T>(level);
    const sl::Vec2<T> center{268, 186};
    sl::SoftLight<T> light;
    REQUIRE(light.build(scene, {.origin = center}, 8) == sl::Status::ok);
    levels::Random random(11);
    std::vector<double> errors;
    for (int i = 0; i < 2500; ++i) {
      const auto point = random.point_in(scene.bounds());
      const double expected = average_at(scene, center, 8, point);
      const double drawn = drawn_at(light, point);
      if (expected != drawn && (std::abs(expected - 0.5) < 0.5 || std::abs(drawn - 0.5) < 0.49))
        errors.push_back(std::abs(drawn - expected));
      REQUIRE(drawn == about(expected, 0.3));
    }
    // These are the points in a penumbra, where a hard shadow would be off by a quarter on average.
    REQUIRE(errors.size() > 50);
    std::sort(errors.begin(), errors.end());
    CHECK(errors[errors.size() / 2] < 0.02);
    CHECK(errors[errors.size() * 95 / 100] < 0.1);
  }
}

SIGHTLINE_TEST("No radius lights a sealed room, or lets light out of one", "[soft]") {
  using T = TestType;
  levels::Random random(12);
  const sl::Aabb<T> room{{0, 0}, {4, 3}};
  const sl::Aabb<T> inside{room.lower + T(1e-4), room.upper - T(1e-4)};
  sl::SoftLight<T> light;
  for (int round = 0; round < 60; ++round) {
    Yard<T> yard;
    yard.scene.add_polyline({{0, 0}, {4, 0}, {4, 3}, {0, 3}, {0, 0}});
    for (int i = 0; i < 3; ++i) yard.scene.add_segment(random.point_in(yard.scene.bounds()), random.point_in(room));
    // Often in line with a wall, or nearly touching one.
    const auto origin =
        round % 3 == 0 ? at<T>(-0.01, random.whole(-1, 3)) : random.point_in(sl::Aabb<T>{{-2, -2}, {6, 5}});
    light.build(yard.scene, {.origin = origin}, static_cast<T>(random.real(0.1, 5)));
    REQUIRE_FALSE(light.indices().empty());
    for (const auto& vertex : light.vertices()) {
      REQUIRE((room.contains(origin) ? sl::detail::padded(room, T(1e-4)).contains(vertex.position)
                                     : !inside.contains(vertex.position)));
    }
    for (int i = 0; i < 10 && !room.contains(origin); ++i) REQUIRE(drawn_at(light, random.point_in(inside)) == 0);
  }
}

SIGHTLINE_TEST("A light with no radius has hard shadows", "[soft]") {
  using T = TestType;
  Yard<T> yard;
  yard.add_box({2, 0}, {3, 2});
  sl::SoftLight<T> light;
  light.build(yard.scene, {}, 0);
  CHECK(drawn_at(light, at<T>(8, -0.01)) == about(1));
  CHECK(drawn_at(light, at<T>(8, 0.01)) == 0);
}
