#include "support/reference.hpp"
#include "support/testing.hpp"

SIGHTLINE_TEST("The closest hit over a span is the reference's, with ties going to the first", "[closest_hit]") {
  using T = TestType;
  levels::Random random(2);
  for (int round = 0; round < 3000; ++round) {
    const int exponent = random.whole(-30, 30);
    const auto pick = [&] { return reference::Point{random.whole(-6, 6), random.whole(-6, 6)}; };
    const auto scaled = [&](reference::Point p) { return at<T>(std::ldexp(p.x, exponent), std::ldexp(p.y, exponent)); };
    const reference::Point origin = pick();
    const reference::Point direction = pick();
    std::vector<sl::Segment<T>> segments;
    std::optional<reference::Fraction> nearest;
    std::size_t expected = 0;
    for (int count = random.whole(0, 19); count > 0; --count) {
      const reference::Wall wall{pick(), pick()};
      const auto t = wall.hit(origin, direction);
      if (t && (!nearest || *t < *nearest)) {
        nearest = t;
        expected = segments.size();
      }
      segments.push_back({scaled(wall.a), scaled(wall.b)});
    }
    const auto hit = sl::closest_hit(sl::Ray<T>{scaled(origin), scaled(direction)}, segments);
    REQUIRE(hit.has_value() == nearest.has_value());
    if (!hit || !nearest) continue;
    REQUIRE(hit->index == expected);
    REQUIRE(std::ldexp(hit->distance, -exponent) == about(nearest->value() * norm(direction)));
  }
}
