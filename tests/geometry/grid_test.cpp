#include "support/testing.hpp"

#include <cmath>

SIGHTLINE_TEST("A point is in the cell whose box holds it, however the lines round", "[grid]") {
  using T = TestType;
  const sl::Grid<T> grid{at<T>(-1.7, 0.3), T(0.1), 200, 200};
  for (int i = 0; i < 200; ++i) {
    const auto box = grid.box({i, i});
    REQUIRE(grid.cell_at(box.lower) == sl::Cell{i, i});
    REQUIRE(grid.cell_at({std::nextafter(box.upper.x, T{-99}), std::nextafter(box.upper.y, T{-99})}) == sl::Cell{i, i});
  }
  CHECK_FALSE(grid.cell_at(grid.box({199, 199}).upper));
}
