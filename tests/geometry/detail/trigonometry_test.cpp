#include "support/testing.hpp"

#include <cmath>

TEST_CASE("Sines, cosines and arc tangents are as good as the C library's", "[trigonometry]") {
  levels::Random random(2);
  for (const double size : {1e-9, 1.0, 7.0, 1e3, 1e8, 1e15}) {
    const double margin = size > 1e8 ? 0x1p-49 : 0x1p-52;
    for (int i = 0; i < 500; ++i) {
      const double angle = random.real(-size, size);
      const auto way = sl::Ray<double>::from_angle({0, 0}, angle).direction;
      REQUIRE(way.x == about(std::cos(angle), margin));
      REQUIRE(way.y == about(std::sin(angle), margin));
      REQUIRE(sl::detail::angle_of(way * size) == about(std::atan2(way.y * size, way.x * size), 0x1p-50));
    }
  }
  CHECK(sl::Transform<float>::from_angle({0, 0}, 0) == sl::Transform<float>{});
}

SIGHTLINE_TEST("Eighths of a turn lie exactly along the axes and the diagonals", "[trigonometry]") {
  using T = TestType;
  Yard<T> yard;
  yard.builder.ray_fan(yard.scene, {.facing = {-3, 3}}, yard.seen, 24);
  const auto corners = sl::circle_points<T>({{0, 0}, 7});
  for (std::size_t eighth = 0; eighth < 8; ++eighth) {
    for (const sl::Vec2<T> way : {yard.seen.rays()[3 * eighth].direction, corners[4 * eighth]}) {
      CHECK((way.x == 0 || way.y == 0 || std::abs(way.x) == std::abs(way.y)));
    }
  }
}
