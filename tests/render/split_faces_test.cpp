// A straight face that is drawn as several walls is lit as one.

#include "support/drawing.hpp"
#include "support/hall.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <vector>

namespace {

using support::Hall;

/// Calls `check(hall)` for a solid that is drawn in each direction.
template <typename T, typename Check>
void for_both_windings(std::vector<sl::Vec2<T>> ring, const Check& check) {
  for (const bool is_reversed : {false, true}) {
    if (is_reversed) std::reverse(ring.begin() + 1, ring.end());
    Hall<T> hall;
    hall.scene.add_polygon(ring);
    CAPTURE(is_reversed);
    check(hall);
  }
}

}  // namespace

SIGHTLINE_TEST("Walls in a line are lit as one face, up to its mitre", "[faces]") {
  using T = TestType;
  for_both_windings<T>({{0, 0}, {1, 0}, {2, 0}, {20, 0}, {30, 0}, {30, 10}, {0, 10}, {0, 1}}, [](Hall<T>& hall) {
    CHECK(hall.lit_area({.origin = {-20, -20}}, 3) == about(90 + 30 - 9));
    CHECK(support::drawn_at(hall.faces, at<T>(2.5, 2)).normal == sl::Vec2<T>{0, -1});
    CHECK(support::drawn_at(hall.faces, at<T>(2, 2.5)).normal == sl::Vec2<T>{-1, 0});
    CHECK(hall.lit_area({.origin = {-20, -20}}, 25) == about(300));
  });
}

SIGHTLINE_TEST("A shadow between two walls in a line stays dark", "[faces]") {
  using T = TestType;
  for_both_windings<T>({{0, 0}, {15, 0}, {30, 0}, {30, 10}, {0, 10}}, [](Hall<T>& hall) {
    hall.scene.add_segment({14, -10}, {15, -10});
    CHECK(hall.lit_area({.origin = {15, -20}}, 3) == about(90 - 2 * 3));
  });
}

SIGHTLINE_TEST("A face ends at the far side behind each of its walls", "[faces]") {
  using T = TestType;
  // The middle third is thin.
  const std::vector<sl::Vec2<T>> ring{{0, 0},   {5, 0},  {25, 0}, {30, 0},  {30, 10},
                                      {20, 10}, {20, 1}, {10, 1}, {10, 10}, {0, 10}};
  for_both_windings(ring, [](Hall<T>& hall) {
    CHECK(hall.lit_area({.origin = {15, -20}}, 3) == about(20 * 3 + 10));
    hall.scene.add_polygon(levels::rectangle<T>({14, 1}, {18, 9}));
    CHECK(hall.lit_area({.origin = {15, -20}}, 3) == about(20 * 3 + 10 + 4 * 2));
  });
}

SIGHTLINE_TEST("A face does not go on along a wall that doubles back along its line", "[faces]") {
  using T = TestType;
  // Past x = 10 the face is a spike with no ground behind it.
  for_both_windings<T>({{0, 0}, {20, 0}, {10, 0}, {10, 10}, {0, 10}},
                       [](Hall<T>& hall) { CHECK(hall.lit_area({.origin = {5, -20}}, 3) == about(30)); });
}

SIGHTLINE_TEST("A slit behind the place where two walls meet takes nothing from their face", "[faces]") {
  using T = TestType;
  for_both_windings<T>({{0, 0}, {5, 0}, {10, 0}, {10, 6}, {5, 6}, {5, 2}, {5, 6}, {0, 6}}, [](Hall<T>& hall) {
    CHECK(hall.lit_area({.origin = {-20, -20}}, 2.5) == about(10 * 2.5 + 6 * 2.5 - 2.5 * 2.5));
  });
}
