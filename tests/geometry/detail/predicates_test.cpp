#include "support/testing.hpp"

#include <cstdint>

TEST_CASE("Orientation is exact for points a last bit off a line", "[predicates]") {
  using sl::detail::orient;
  // The line is y = x, so the true sign is that of j - i. Plain doubles get many of these wrong.
  for (int i = 0; i < 32; ++i) {
    for (int j = 0; j < 32; ++j) {
      const sl::detail::Real2 point{0.5 + std::ldexp(i, -53), 0.5 + std::ldexp(j, -53)};
      REQUIRE(sl::detail::sign(orient({12, 12}, {24, 24}, point)) == int{j > i} - int{j < i});
    }
  }
}

TEST_CASE("Orientation is exact across the whole range of coordinates", "[predicates]") {
  using sl::detail::orient;
  CHECK(orient({-1e15, -1e15}, {1e15, 1e15}, {1e-49, 2e-49}) > 0);
  CHECK(orient({-1e15, -1e15}, {1e15, 1e15}, {2e-49, 1e-49}) < 0);
  CHECK(orient({-1e15, -1e15}, {1e15, 1e15}, {1e-49, 1e-49}) == 0);
  // Cassini's identity for Fibonacci numbers: F(71) F(69) - F(70)^2 = 1.
  CHECK(orient({308061521170129, 190392490709135}, {190392490709135, 117669030460994}, {0, 0}) == 1);
}

TEST_CASE("Big floats add and multiply as integers do, at any scale", "[predicates]") {
  using sl::detail::BigFloat;
  levels::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::int64_t a = random.whole(-200'000, 200'000);
    const std::int64_t b = random.whole(-200'000, 200'000);
    const std::int64_t c = random.whole(-200'000, 200'000);
    const int scale = random.whole(-100, 30);
    const auto big = [&](std::int64_t n) { return BigFloat(std::ldexp(static_cast<double>(n), scale)); };
    const BigFloat result = (big(a) - big(b)) * (big(b) + big(c)) - big(a) * big(c);
    REQUIRE(result / (big(1) * big(1)) == about(static_cast<double>((a - b) * (b + c) - a * c), 1e-4));
  }
  CHECK((BigFloat(1e15) + BigFloat(1e-45) - BigFloat(1e15)).sign() == 1);
}
