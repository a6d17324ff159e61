#include "support/reference.hpp"
#include "support/testing.hpp"

#include <vector>

SIGHTLINE_TEST("A ring that is proved simple has the solid on one side of every wall", "[rings]") {
  using T = TestType;
  levels::Random random(4);
  int proved = 0;
  for (int round = 0; round < 20000; ++round) {
    std::vector<sl::Vec2<T>> ring(static_cast<std::size_t>(random.whole(3, 8)));
    for (sl::Vec2<T>& corner : ring) corner = at<T>(random.whole(0, 3), random.whole(0, 3));
    if (!sl::detail::is_surely_simple<T>(ring)) continue;
    ++proved;
    reference::Outline outline{sl::Shape::polygon, {}};
    const auto scaled = [&](std::size_t i) {
      return reference::Point{std::llround(ring[i % ring.size()].x), std::llround(ring[i % ring.size()].y)} * 16;
    };
    for (std::size_t i = 0; i < ring.size(); ++i) outline.walls.push_back({scaled(i), scaled(i + 1)});
    for (const auto& [a, b] : outline.walls) {
      for (std::int64_t share = 1; share < 16 && a != b; share += 2) {
        const reference::Point step{(b.x - a.x) / 16, (b.y - a.y) / 16};
        const reference::Point leftward = reference::Point{-step.y, step.x} * 1000 + step;
        REQUIRE(outline.fills(a + step * share, leftward) != sl::detail::is_clockwise<T>(ring));
      }
    }
  }
  CHECK(proved > 3000);
}

SIGHTLINE_TEST("Long rings are proved simple, unless two of their corners are swapped", "[rings]") {
  using T = TestType;
  std::vector<sl::Vec2<T>> gear = levels::converted<T>(levels::regular_polygon({0, 0}, 100, 300));
  for (std::size_t i = 0; i < gear.size(); i += 2) gear[i] *= T(0.95);
  CHECK(sl::detail::is_surely_simple<T>(gear));
  for (std::size_t i = 1; i < 200; i += 2) {
    std::vector<sl::Vec2<T>> crossed = gear;
    std::swap(crossed[i], crossed[i + 100]);
    REQUIRE_FALSE(sl::detail::is_surely_simple<T>(crossed));
  }
  // Two squares that meet at a corner, and the same with one of them wound the other way.
  using Ring = std::vector<sl::Vec2<T>>;
  CHECK(sl::detail::is_surely_simple<T>(Ring{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {-1, 0}, {-1, -1}, {0, -1}}));
  CHECK_FALSE(
      sl::detail::is_surely_simple<T>(Ring{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {0, -1}, {-1, -1}, {-1, 0}}));
}
