#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <cmath>
#include <vector>

namespace {

template <typename T>
std::vector<sl::Segment<T>> gaps_of(const sl::Scene<T>& scene, double width, const sl::Filter& filter = {}) {
  std::vector<sl::Segment<T>> gaps{{}};
  REQUIRE(sl::find_gaps(scene, static_cast<T>(width), gaps, filter) == sl::Status::ok);
  return gaps;
}

}  // namespace

SIGHTLINE_TEST("Closing the gaps of a room drawn by hand seals it", "[gaps]") {
  using T = TestType;
  levels::Random random(1);
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    Yard<T> yard;
    const int sides = random.whole(3, 8);
    const auto corners = levels::regular_polygon({0, 0}, 5, sides, random.angle());
    const auto drawn = [&](std::size_t i) {
      return sl::Vec2<T>(corners[i % corners.size()] + random.point_in(levels::Box{{-0.1, -0.1}, {0.1, 0.1}}));
    };
    for (std::size_t i = 0; i < corners.size(); ++i) yard.scene.add_segment(drawn(i), drawn(i + 1));
    if (round % 2 == 0) yard.scene.optimize();
    const auto gaps = gaps_of(yard.scene, 0.3);
    REQUIRE(std::ssize(gaps) <= 2 * sides);
    for (const sl::Segment<T>& gap : gaps) {
      REQUIRE(std::hypot(gap.b.x - gap.a.x, gap.b.y - gap.a.y) < T(0.3001));
      yard.scene.add_segment(gap.a, gap.b);
    }
    // From wherever a slit could be seen through.
    for (const levels::Point corner : corners) {
      for (const double share : {0.0, 0.93}) {
        for (const sl::Edge& edge : yard.look({.origin = sl::Vec2<T>(corner * share)}).edges())
          REQUIRE(edge.kind != sl::EdgeKind::bounds);
      }
    }
  }
}

SIGHTLINE_TEST("An end that stops short of a slanting wall is joined to it exactly", "[gaps]") {
  using T = TestType;
  levels::Random random(2);
  for (int round = 0; round < 200; ++round) {
    Yard<T> yard;
    const sl::Segment<T> wall{at<T>(-9, random.real(-0.3, 0)), at<T>(9, random.real(0, 0.3))};
    const sl::Vec2<T> end = at<T>(random.real(-3, 3), 0.5);
    yard.scene.add_segment(wall.a, wall.b);
    yard.scene.add_segment(end, {0, 9});
    const auto gaps = gaps_of(yard.scene, 1);
    REQUIRE(gaps.size() == 1);
    REQUIRE(gaps[0].a == end);
    REQUIRE(sl::intersect(gaps[0], wall).kind == sl::MeetingKind::point);
  }
}

SIGHTLINE_TEST("A doorway is closed up to just the width, and only among the walls that the filter admits", "[gaps]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({-8, -6}, {0, 0});
  yard.scene.add_segment({3, 4}, {9, 9}, {.layers = 2});
  CHECK(gaps_of(yard.scene, 5) == std::vector<sl::Segment<T>>{{{0, 0}, {3, 4}}});
  CHECK(gaps_of(yard.scene, 4.999).empty());
  CHECK(gaps_of(yard.scene, 5, {.mask = 1}).empty());
}

SIGHTLINE_TEST("Fine curves, thin solids and walls that overshoot have no gaps", "[gaps]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_polygon(levels::converted<T>(levels::regular_polygon({-5, -5}, 3, 200)));
  yard.scene.add_polygon({{0, -5}, {4, -5}, {8, -5}, {8, T(-4.9)}, {0, T(-4.9)}});
  yard.scene.add_segment({0, 5}, {9, 5});
  yard.scene.add_segment({5, 0}, {5, T(5.2)});
  CHECK(gaps_of(yard.scene, 0.5).empty());
  yard.scene.add_segment({-5, T(-1.6)}, {-5, 5});
  CHECK(gaps_of(yard.scene, 0.5).size() == 1);
}

SIGHTLINE_TEST("A gap is found however many walls are nearer", "[gaps]") {
  using T = TestType;
  Yard<T> yard;
  for (const double x : {-2.5, 2.5})
    yard.scene.add_polygon(levels::converted<T>(levels::regular_polygon({x, 0}, 2, 2400)));
  CHECK(gaps_of(yard.scene, 0.99).empty());
  const auto gaps = gaps_of(yard.scene, 1.001);
  REQUIRE(gaps.size() == 1);
  CHECK(std::abs(gaps[0].b.x - gaps[0].a.x) == about(1));
}

SIGHTLINE_TEST("A bad width finds no gaps", "[gaps]") {
  using T = TestType;
  std::vector<sl::Segment<T>> gaps{{}};
  CHECK(sl::find_gaps(Yard<T>().scene, -1, gaps) == sl::Status::invalid_width);
  CHECK(gaps.empty());
  CHECK(sl::find_gaps(Yard<T>().scene, support::not_a_number<T>(), gaps) == sl::Status::not_finite);
}
