#include "support/testing.hpp"

SIGHTLINE_TEST("A ray reports the point, distance and fraction of its hit, vertical or not", "[intersect]") {
  using T = TestType;
  const auto hit = sl::intersect(sl::Ray<T>{{1, 1}, {0, 10}}, sl::Segment<T>{{0, 4}, {4, 4}});
  REQUIRE(hit);
  CHECK(hit->point == sl::Vec2<T>{1, 4});
  CHECK(hit->distance == about(3));
  CHECK(hit->fraction == about(0.25));
  const sl::Segment<T> wall{{3, 0}, {3, 8}};
  CHECK(sl::intersect(sl::Ray<T>::toward({0, 0}, {3, 4}), wall)->distance == about(5));
  CHECK(sl::intersect(sl::Ray<T>::from_angle({0, 0}, sl::full_turn<T> / 6), wall)->distance == about(6));
}

SIGHTLINE_TEST("A segment's ends stop a ray, but a parallel one, or one at or behind the origin, does not",
               "[intersect]") {
  using T = TestType;
  const sl::Ray<T> ray{{0, 0}, {1, 1}};
  CHECK(sl::intersect(ray, sl::Segment<T>{{3, 3}, {5, 3}})->fraction == 0);
  CHECK(sl::intersect(ray, sl::Segment<T>{{3, 5}, {3, 3}})->point == sl::Vec2<T>{3, 3});
  CHECK_FALSE(sl::intersect(ray, sl::Segment<T>{{3, 3}, {5, 5}}));
  CHECK_FALSE(sl::intersect(ray, sl::Segment<T>{{3, 3}, {3, 3}}));
  CHECK_FALSE(sl::intersect(ray, sl::Segment<T>{{-1, 1}, {1, -1}}));
  CHECK_FALSE(sl::intersect(ray, sl::Segment<T>{{-2, 0}, {0, -2}}));
}

SIGHTLINE_TEST("Two segments share nothing, a point or an overlap", "[intersect]") {
  using Segment = sl::Segment<TestType>;
  const auto share = [](Segment other, sl::MeetingKind kind, Segment shared) {
    const auto meeting = sl::intersect(Segment{{0, 0}, {4, 4}}, other);
    return meeting.kind == kind && meeting.shared == shared;
  };
  CHECK(share({{0, 4}, {4, 0}}, sl::MeetingKind::point, {{2, 2}, {2, 2}}));
  CHECK(share({{1, 1}, {4, 0}}, sl::MeetingKind::point, {{1, 1}, {1, 1}}));
  CHECK(share({{4, 4}, {6, 6}}, sl::MeetingKind::point, {{4, 4}, {4, 4}}));
  CHECK(share({{3, 3}, {3, 3}}, sl::MeetingKind::point, {{3, 3}, {3, 3}}));
  CHECK(share({{6, 6}, {1, 1}}, sl::MeetingKind::overlap, {{1, 1}, {4, 4}}));
  CHECK(share({{5, 5}, {6, 6}}, sl::MeetingKind::none, {}));
  CHECK(share({{0, 1}, {4, 5}}, sl::MeetingKind::none, {}));
  CHECK(share({{3, 2}, {3, 2}}, sl::MeetingKind::none, {}));
  CHECK(share({{5, 0}, {5, 9}}, sl::MeetingKind::none, {}));
}

SIGHTLINE_TEST("Lines cross past the ends of their segments, unless they are parallel", "[intersect]") {
  using Segment = sl::Segment<TestType>;
  const auto point = sl::intersect_lines(Segment{{0, 0}, {1, 1}}, Segment{{-5, 0}, {-5, 1}});
  REQUIRE(point);
  CHECK(point->x == about(-5));
  CHECK(point->y == about(-5));
  CHECK_FALSE(sl::intersect_lines(Segment{{0, 0}, {1, 1}}, Segment{{0, 1}, {2, 3}}));
}

SIGHTLINE_TEST("A ray enters and leaves a box, and may run along its side", "[intersect]") {
  using Ray = sl::Ray<TestType>;
  const sl::Aabb<TestType> box{{3, 0}, {6, 8}};
  CHECK(sl::intersect(Ray{{0, 0}, {3, 4}}, box)->enter == about(5));
  CHECK(sl::intersect(Ray{{0, 0}, {3, 4}}, box)->exit == about(10));
  CHECK(sl::intersect(Ray{{4, 1}, {0, 1}}, box)->enter == 0);
  CHECK(sl::intersect(Ray{{3, -2}, {0, 1}}, box)->exit == about(10));
  CHECK(sl::intersect(Ray{{0, 4}, {3, 4}}, box)->enter == about(5));
  CHECK_FALSE(sl::intersect(Ray{{2, -2}, {0, 1}}, box));
  CHECK_FALSE(sl::intersect(Ray{{0, 0}, {-3, -4}}, box));
}

SIGHTLINE_TEST("A ray meets a circle accurately from 20,000 radii away", "[intersect]") {
  using T = TestType;
  const sl::Circle<T> circle{{0, 0}, 5};
  // The chord 3 from the middle of a circle of radius 5 is 8 long.
  const auto hit = sl::intersect(sl::Ray<T>{{-100'000, 3}, {1, 0}}, circle);
  REQUIRE(hit);
  CHECK(hit->enter == about(99'996, 0.01));
  CHECK(hit->exit == about(100'004, 0.01));
  CHECK(sl::intersect(sl::Ray<T>{{-100'000, 5}, {1, 0}}, circle));
  CHECK_FALSE(sl::intersect(sl::Ray<T>{{-100'000, T(5.0001)}, {1, 0}}, circle));
  CHECK_FALSE(sl::intersect(sl::Ray<T>{{6, 0}, {1, 0}}, circle));
  CHECK(sl::intersect(sl::Ray<T>{{3, 0}, {0, 2}}, circle)->exit == about(4));
}

SIGHTLINE_TEST("A transform turns, then shifts", "[shapes]") {
  using T = TestType;
  const auto point = sl::Transform<T>::from_angle({10, 20}, sl::full_turn<T> / 4).apply({2, 1});
  CHECK(point.x == about(9));
  CHECK(point.y == about(22));
}
