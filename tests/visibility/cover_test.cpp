// The seen fractions of boxes and rings.

#include "support/odd_numbers.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <vector>

SIGHTLINE_TEST("A polygon and a region give the share of a box or of any ring", "[cover]") {
  using T = TestType;
  using Ring = std::vector<sl::Vec2<T>>;
  Yard<T> yard;
  yard.scene.add_segment({1, 0}, {1, 20}, {.heights = {0, 9}});  // It hides all above the x axis.
  sl::VisibleRegion<T> region;
  yard.builder.exact(yard.scene, {.filter = {.elevation = sl::Elevation{10, 0}}}, region);
  const auto check = [&](const auto& seen) {
    CHECK(*sl::seen_fraction(seen, sl::Aabb<T>{{4, -1}, {6, 3}}) == T(0.25));
    CHECK(*sl::seen_fraction(seen, sl::Aabb<T>{{4, -1}, {4, 3}}) == T(0.25));
    CHECK(*sl::seen_fraction(seen, sl::Aabb<T>{{4, -1}, {4, -1}}) == 1);
    Ring ell{{4, -1}, {8, -1}, {8, 0}, {5, 0}, {5, 1}, {4, 1}};
    CHECK(double{*sl::seen_fraction(seen, ell)} == about(0.8, 1e-6));
    std::reverse(ell.begin(), ell.end());
    CHECK(double{*sl::seen_fraction(seen, ell)} == about(0.8, 1e-6));
    // Its two halves wind opposite ways. The lower has an area of 1, and the upper of 4.
    CHECK(double{*sl::seen_fraction(seen, Ring{{4, -1}, {6, -1}, {3, 2}, {7, 2}})} == about(0.2, 1e-6));

    CHECK(sl::seen_fraction(seen, Ring{{4, 0}, {5, 0}}).error() == sl::Status::too_few_points);
    CHECK(sl::seen_fraction(seen, Ring{{4, 0}, {5, 0}, {support::endless<T>(), 0}}).error() == sl::Status::not_finite);
    CHECK(sl::seen_fraction(seen, sl::Aabb<T>{{5, 0}, {4, 1}}).error() == sl::Status::invalid_bounds);
  };
  check(yard.look());
  check(region);
}

SIGHTLINE_TEST("A box is cut by the true arc of the range, and may hold the viewer", "[cover]") {
  using T = TestType;
  Yard<T> yard;
  yard.look({.range = 2, .arc_tolerance = T(0.3)});
  CHECK(double{*sl::seen_fraction(yard.seen, sl::Aabb<T>{{-2, -2}, {2, 2}})} == about(sl::full_turn<double> / 8, 1e-6));
}

SIGHTLINE_TEST("A ring that leans on the far side of a slanted wall is not glimpsed", "[cover]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({-9, 8}, {9, 2});
  yard.look({.origin = {T(0.3), T(0.1)}, .range = 6});
  CHECK(*sl::seen_fraction(yard.seen, std::vector<sl::Vec2<T>>{{-6, 7}, {6, 3}, {0, 9}}) == 0);
}

SIGHTLINE_TEST("A segment along the end of a shadow is hidden, as its points are", "[cover]") {
  using T = TestType;
  Yard<T> yard;
  yard.scene.add_segment({-5, 2}, {5, 2}, {.heights = {0, 1}});
  sl::VisibleRegion<T> region;
  const auto share_at = [&](T y) { return *sl::seen_fraction(region, sl::Segment<T>{{-1, y}, {1, y}}); };
  yard.builder.exact(yard.scene, {.filter = {.elevation = sl::Elevation{2, 0}}}, region);
  CHECK((share_at(2) == 1 && share_at(4) == 0 && share_at(T(4.001)) == 1));
  yard.builder.exact(yard.scene, sl::Sun<T>{.toward = {0, -1}, .slope = 1}, {{-8, -8}, {8, 8}}, region);
  CHECK((share_at(2) == 1 && share_at(3) == 0 && share_at(-8) == 1 && share_at(8) == 1));
}
