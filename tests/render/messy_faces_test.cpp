// Faces among walls that touch, lie on one another, or are far from the origin.

#include "levels/random.hpp"
#include "support/drawing.hpp"
#include "support/hall.hpp"

#include <cmath>
#include <vector>

using support::Hall;

SIGHTLINE_TEST("A thin wall along a face changes nothing, whichever came first", "[faces]") {
  using T = TestType;
  for (const bool is_first : {true, false}) {
    Hall<T> hall;
    if (is_first) hall.scene.add_segment({-5, 0}, {20, 0});
    hall.scene.add_polygon(levels::rectangle<T>({0, 0}, {30, 10}));
    if (!is_first) hall.scene.add_segment({-5, 0}, {20, 0});
    CHECK(hall.lit_area({.origin = {12, -20}}, 3) == about(90));
  }
}

SIGHTLINE_TEST("The open wedge between solids that touch at a corner is no face", "[faces]") {
  using T = TestType;
  Hall<T> hall;
  hall.scene.add_polygon(levels::rectangle<T>({-10, 0}, {0, 10}));
  hall.scene.add_polygon(levels::rectangle<T>({0, -10}, {10, 0}));
  CHECK(hall.lit_area({.origin = {-5, -5}}, 3) == about(60));
  CHECK(support::drawn_at(hall.faces, {1, 2}).count == 0);
}

SIGHTLINE_TEST("The floor of one room is no face of another", "[faces]") {
  using T = TestType;
  for (const sl::BodyOptions options : {sl::BodyOptions{}, {.terrain = true}, {.blocks_at = {.least = 50}}}) {
    Hall<T> hall;
    hall.scene.add_room(levels::rectangle<T>({0, 0}, {10, 10}));
    hall.scene.add_room(levels::rectangle<T>({10, -20}, {30, 30}), options);
    // Three walls of 10 × 3, and the two corners between them.
    CHECK(hall.lit_area({.origin = {5, 5}}, 3) == about(3 * 30 + 2 * 9));
  }
}

SIGHTLINE_TEST("Faces have the same area wherever the level lies", "[faces][property]") {
  using T = TestType;
  levels::Random random(8);
  // On this lattice, a shift rounds no corner.
  const auto place = [&] { return at<T>(random.whole(-640, 640), random.whole(-640, 640)) / T(64); };
  double total = 0;
  for (int round = 0; round < 200; ++round) {
    Hall<T> here;
    const sl::Vec2<T> shift{16000, -8000};
    Hall<T> far_off{sl::Scene<T>({shift - T(100), shift + T(200)})};
    for (int solid = 0; solid < 5; ++solid) {
      const sl::Vec2<T> a = place();
      const sl::Vec2<T> b = place();
      const sl::Vec2<T> c = round % 2 == 0 ? place() : b + at<T>(1, 2) / T(64);
      here.scene.add_polygon({a, b, c});
      far_off.scene.add_polygon({a + shift, b + shift, c + shift});
    }
    const sl::Vec2<T> lamp = place();
    const double area = here.lit_area({.origin = lamp}, 0.5);
    CAPTURE(round);
    // A rounding step there is 1/1024, along an outline of at most 100.
    REQUIRE(far_off.lit_area({.origin = lamp + shift}, 0.5) == about(area, 0.05));
    total += area;
  }
  CHECK(total > 200);
}

SIGHTLINE_TEST("The faces of one-way tiles stay in their tiles", "[faces][property]") {
  using T = TestType;
  levels::Random random(3);
  int lit = 0;
  for (int round = 0; round < 50; ++round) {
    Hall<T> hall;
    std::vector<std::uint32_t> tiles(36);
    // Sight goes into such a tile, and stops where it would come out. That is a face if another layer is behind it.
    for (std::uint32_t& tile : tiles) tile = static_cast<std::uint32_t>(random.whole(0, 2));
    hall.scene.add_tiles({{0, 0}, 2, 6, 6}, tiles, {.one_way = true});
    hall.lit_area({.origin = {-7, -6}}, 3);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const sl::Vec2<T> corner(2 * (i % 6), 2 * (i / 6));
      const int count = support::drawn_at(hall.faces, corner + sl::Vec2<T>{T(0.31), T(0.57)}).count;
      REQUIRE(count <= int{tiles[i] != 0});
      lit += count;
    }
  }
  CHECK(lit > 0);
}
