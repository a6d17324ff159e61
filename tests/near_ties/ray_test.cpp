#include "support/near_ties.hpp"

#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace near_ties {
namespace {

/// Checks that a hit is on a wall that is met no later than `first`, at a point that the viewer sees.
template <typename T>
void check_hit(const Trial<T>& trial, const Arrow& direction, const Meeting& first, const sl::Hit<T>& hit) {
  const std::size_t wall = trial.wall_of(hit.body);
  if (wall != first.wall) {
    const std::optional<Meeting> met = trial.sight.meeting(direction, wall);
    REQUIRE((met && !(first < *met)));
  }
  REQUIRE(trial.sight.sees(hit.point));
}

/// Checks a ray cast in both scenes. The hits of one are often those of the other, which need no second look.
template <typename T>
void check_cast(const Trial<T>& trial, const sl::Ray<T>& ray, T max_distance, const std::optional<Meeting>& first) {
  std::optional<sl::Hit<T>> checked;
  for (const sl::Scene<T>& scene : trial.scenes) {
    const std::optional<sl::Hit<T>> hit = sl::raycast(scene, ray, {}, max_distance);
    REQUIRE(hit.has_value() == first.has_value());
    if (!hit || (checked && checked->body == hit->body && checked->point == hit->point)) continue;
    check_hit(trial, exactly(ray.direction), *first, *hit);
    checked = hit;
  }
}

}  // namespace

SIGHTLINE_TEST("A ray that grazes corners and crossings hits the first wall, at a point in sight", "[near_ties]") {
  using T = TestType;
  const auto check = [&](const Trial<T>& trial) {
    for (const sl::Ray<T>& ray : rays_of(trial)) {
      check_cast(trial, ray, sl::unlimited<T>, trial.sight.first(exactly(ray.direction)));
    }
  };
  for_each_layout<T>(600, check);
  for_each_layout<T>(150, &Drawing<T>::shadows_on_a_long_wall, 4 * least_scale<T>, check);
}

SIGHTLINE_TEST("A wall a hair from the greatest distance is hit only if it is within it", "[near_ties]") {
  using T = TestType;
  levels::Random random(2);
  std::vector<sl::Hit<T>> hits;
  const auto check = [&](const Trial<T>& trial) {
    for (const sl::Ray<T>& ray : rays_of(trial)) {
      const Arrow direction = exactly(ray.direction);
      std::optional<Meeting> first = trial.sight.first(direction);
      if (!first) continue;
      const T limit = nudged(stored<T>(first->distance(direction)), random.whole(0, 1));
      if (!first->is_within(direction, limit)) first.reset();
      check_cast(trial, ray, limit, first);
      for (const sl::Scene<T>& scene : trial.scenes) {
        sl::raycast_all(scene, ray, hits, {}, limit);
        REQUIRE(hits.empty() == !first);
      }
    }
  };
  for_each_layout<T>(300, check);
  for_each_layout<T>(150, &Drawing<T>::viewer_against_a_wall, 1, check);
}

SIGHTLINE_TEST("A ray along an axis reaches every wall of a cluster just within its greatest distance", "[near_ties]") {
  using T = TestType;
  levels::Random random(22);
  std::vector<sl::Hit<T>> hits;
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    // Three walls across the ray, all less than a rounding step short of the greatest distance.
    const Point way = std::array<Point, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[random.index(4)];
    const auto distance = static_cast<T>(random.real(1, 12));
    sl::Scene<T> scene = empty_scene<T>();
    for (const double gap : {0x1p-60, 0x1p-61, 0.0}) {
      scene.add_segment(stored<T>(-left_of(way) - way * gap), stored<T>(left_of(way) - way * gap));
    }
    if (round % 4 != 0) scene.optimize();
    const sl::Ray<T> ray{stored<T>(way) * -distance, stored<T>(way * random.real(0.1, 10))};
    sl::raycast_all(scene, ray, hits, {}, distance);
    REQUIRE(hits.size() == 3);
  }
}

SIGHTLINE_TEST("The length of a direction makes no difference to a grazing ray", "[near_ties]") {
  using T = TestType;
  levels::Random random(3);
  const auto check = [&](const Trial<T>& trial) {
    for (sl::Ray<T> ray : rays_of(trial)) {
      // Often close to overflow or underflow. A component that would be denormal is made zero.
      const int most = std::numeric_limits<T>::max_exponent - 2;
      const std::array sizes{most, random.whole(2, 12) - most, random.whole(2 - most, most)};
      const int exponent = sizes[random.index(sizes.size())] - std::ilogb(norm(Point(ray.direction)));
      for (T* component : {&ray.direction.x, &ray.direction.y}) {
        const bool is_normal = *component != 0 && std::ilogb(*component) + exponent > -most;
        *component = is_normal ? std::ldexp(*component, exponent) : T{0};
      }
      check_cast(trial, ray, sl::unlimited<T>, trial.sight.first(exactly(ray.direction)));
    }
  };
  for_each_layout<T>(100, check);
  for_each_layout<T>(150, &Drawing<T>::corners_on_a_circle, 1, check);
}

SIGHTLINE_TEST("The closest hit among segments that nearly tie is the true one", "[near_ties]") {
  using T = TestType;
  const auto check = [&](const Layout<T>& layout) {
    const Sight sight(layout.walls, layout.viewer);
    // Each segment gets a group of four to itself, so that it is judged knowing all the hits before it.
    std::vector<sl::Segment<T>> spread;
    for (const sl::Segment<T>& wall : layout.walls) spread.insert(spread.end(), 4, wall);
    for (const sl::Ray<T>& ray : rays_of(layout)) {
      const std::optional<Meeting> first = sight.first(exactly(ray.direction));
      const std::optional<sl::ClosestHit<T>> hit = sl::closest_hit<T>(ray, spread);
      REQUIRE(hit.has_value() == first.has_value());
      if (hit) REQUIRE(hit->index == 4 * first->wall);
    }
  };
  for_each_layout<T>(600, check);
  if (is_float<T>) for_each_layout<T>(200, &Drawing<T>::walls_through_a_point, underflow_scale<T> / 64, check);
}

SIGHTLINE_TEST("A hit on a segment is accurate and never behind it, however slanting the ray", "[near_ties]") {
  using T = TestType;
  const double accuracy = is_float<T> ? 0x1p-22 : 0x1p-40;
  const auto check = [&](const Layout<T>& layout) {
    const Sight sight(layout.walls, layout.viewer);
    for (const sl::Ray<T>& ray : rays_of(layout)) {
      const Arrow direction = exactly(ray.direction);
      for (std::size_t i = 0; i < layout.walls.size(); ++i) {
        const sl::Segment<T>& wall = layout.walls[i];
        const std::optional<Meeting> met = sight.meeting(direction, i);
        const std::optional<sl::SegmentHit<T>> hit = sl::intersect(ray, wall);
        REQUIRE(hit.has_value() == met.has_value());
        if (!hit) continue;
        REQUIRE(side_of(wall, hit->point) != -side_of(wall, ray.origin));
        const double distance = met->distance(direction);
        REQUIRE(hit->distance == about(distance, accuracy * distance + (std::numeric_limits<T>::min)()));
      }
    }
  };
  for_each_layout<T>(300, check);
  for_each_layout<T>(400, &Drawing<T>::viewer_against_a_wall, 1, check);
}

SIGHTLINE_TEST("A segment met squarely is the closest hit if it is a hair before one that is grazed", "[near_ties]") {
  using T = TestType;
  levels::Random random(5);
  for (int round = 0; round < 2000; ++round) {
    CAPTURE(round);
    // At about this slant, plain arithmetic loses the most digits of a distance before it counts as a close call.
    const double angle = random.angle();
    const Point slanting = toward(angle + random.real(0.004, 0.01));
    const sl::Ray<T> ray{point_within(random, T{1}), stored<T>(toward(angle))};
    const Point way(ray.direction);
    const Point hub = Point(ray.origin) + way * 4.0;
    const sl::Segment<T> grazed{stored<T>(hub - slanting * 2.0), stored<T>(hub + slanting * 3.0)};
    const Arrow direction = exactly(ray.direction);
    const Sight alone(std::vector{grazed}, ray.origin);
    const Point point = alone.point_of(*alone.first(direction), direction);
    std::vector<sl::Segment<T>> walls(4, grazed);
    walls.insert(walls.end(), 4, {stored<T>(point - left_of(way) * 4.0), stored<T>(point + left_of(way) * 4.0)});
    const std::optional<sl::ClosestHit<T>> hit = sl::closest_hit<T>(ray, walls);
    REQUIRE(hit);
    REQUIRE(hit->index == Sight(walls, ray.origin).first(direction)->wall);
  }
}

TEST_CASE("A hit is not rounded through a wall that is just past the greatest distance", "[near_ties]") {
  // Lengths are in rounding steps, which are 2^-20 for a `float` just below 16.
  const auto place = [](Point steps) { return stored<float>(15.99609375 + steps * 0x1p-20); };
  const Point way(8, 1);
  const Point across = left_of(way) * 8.0;
  levels::Random random(21);
  for (int round = 0; round < 50; ++round) {
    CAPTURE(round);
    // The ray slants into a loose wall just short of (0, 0). A still wall passes just beyond that point, and the end of
    // another is in line with it, so a sliver of a triangle lies between.
    const Point along(random.whole(12, 30), 1);
    const Layout<float> layout{{{0, 0}, {32, 32}},
                               place(way * -4.0),
                               {{place(along * -90.0), place(along * 90.0)},
                                {place(-across), place(across + Point(1, 0))},
                                {place(across), place(across + Point(-8, 8))}},
                               {}};
    sl::Scene<float> scene(layout.bounds);
    for (const sl::Segment<float>& wall : layout.walls) {
      scene.add_segment(wall.a, wall.b, {.moving = scene.body_count() == 0});
    }
    scene.optimize();
    const Point aim = (way * 4.0 - along * (random.real(0.1, 0.4) / along.x)) * 0x1p-20;
    const auto hit = sl::raycast(scene, {layout.viewer, stored<float>(aim)}, {}, stored<float>(norm(aim) * 1.0001));
    REQUIRE(hit);
    REQUIRE(Sight(layout.walls, layout.viewer).sees(hit->point));
  }
}

}  // namespace near_ties
