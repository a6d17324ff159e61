#pragma once

#include "levels/level.hpp"

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

/// A small scene for each kind of fault that users of other visibility code report. The answers come from a
/// brute-force program in rational arithmetic. Every coordinate is a float, so one answer serves both types.
namespace faults {

using levels::Point;

struct Body {
  enum Kind : std::uint8_t { segment, one_way, polygon, room };
  Kind kind;
  std::vector<Point> points;
};

struct Area {
  Point from;
  double area;
  double range = 0;  ///< Zero for none.
  Point facing{1, 0};
  double fov = sightline::full_turn<double>;
  int ignore = -1;
};

struct Sight {
  Point from;
  Point to;
  bool is_clear;
};

inline constexpr double no_hit = -1;

struct Cast {
  Point from;
  Point direction;
  double distance;
};

struct Shift {
  std::size_t body;
  Point by;
};

struct Enable {
  std::size_t body;
  bool enabled;
};

struct Remove {
  std::size_t body;
};

struct Case {
  const char* name;
  levels::Box bounds;
  std::vector<Body> bodies;
  std::vector<std::variant<Area, Sight, Cast, Shift, Enable, Remove>> steps;
};

inline std::vector<Case> field_faults() {
  return {
      {"Wall ends in line due west of the viewer",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{-2, 0}, {-2, 2}}}, {Body::segment, {{-5, 0}, {-5, -5}}}},
       {Area{{0, 0}, 314.5}}},
      {"A wall seen edge-on hides nothing",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{2, 1}, {8, 4}}}},
       {Area{{0, 0}, 400}, Area{{0, 9.999999974752427e-07}, 399.99998425}, Sight{{0, 0}, {9, 4.5}, true},
        Cast{{0, 0}, {2, 1}, no_hit}}},
      {"No leak where three walls meet",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{4, -10}, {4, 10}}}, {Body::segment, {{4, 2}, {9, 2}}}},
       {Area{{0, 0}, 280}, Sight{{0, 0}, {8, 4}, false}}},
      {"Duplicate, overlapping and zero-length walls",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{5, -5}, {5, 5}}},
        {Body::segment, {{5, 5}, {5, -5}}},
        {Body::segment, {{5, -1}, {5, 2}}},
        {Body::segment, {{2, 1}, {2, 1}}},
        {Body::segment, {{5, 5}, {5, 5}}}},
       {Area{{0, 0}, 325}}},
      {"Walls that cross, and lie on, the bounds",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{5, -30}, {5, 30}}},
        {Body::segment, {{-30, 5}, {30, 5}}},
        {Body::segment, {{-10, -10}, {10, -10}}}},
       {Area{{0, 0}, 225}}},
      {"Two walls that cross at a tiny angle",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{4.999000072479248, -10}, {5.000999927520752, 10}}},
        {Body::segment, {{5.000999927520752, -10}, {4.999000072479248, 10}}}},
       {Area{{0, 0}, 299.9900007247925}}},
      {"No leak along the seam of two boxes",
       {{-10, -10}, {10, 10}},
       {{Body::polygon, {{4, -2}, {6, -2}, {6, 0}, {4, 0}}}, {Body::polygon, {{4, 0}, {6, 0}, {6, 2}, {4, 2}}}},
       {Area{{0, 0}, 358}, Sight{{0, 0}, {8, 0}, false}, Area{{5, 0}, 0}}},
      {"A viewer on a room's outline sees the room",
       {{-10, -10}, {10, 10}},
       {{Body::room, {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}}}},
       {Area{{0, 0}, 20}, Area{{2, 2}, 20}, Area{{6, 0}, 13}, Area{{3, 0}, 16}}},
      {"Beside a thin wall one side is seen; on it, both",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{0, -10}, {0, 10}}}},
       {Area{{-9.999999974752427e-07, 0}, 200}, Area{{0, 0}, 400}}},
      {"Inside, on, and as the owner of a box",
       {{-10, -10}, {10, 10}},
       {{Body::polygon, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}},
       {Area{{0, 0}, 4}, Area{.from = {0, 0}, .area = 400, .ignore = 0}, Area{{1, 0}, 180},
        Sight{{-1, 0}, {1, 0}, false}, Sight{{1, -1}, {1, 1}, true}}},
      {"A ray at a corner stops there",
       {{-10, -10}, {10, 10}},
       {{Body::polygon, {{3, 3}, {5, 3}, {5, 5}, {3, 5}}}},
       {Cast{{0, 0}, {1, 1}, 4.242640687119286},
        Cast{{0.10000000149011612, 0.10000000149011612}, {1, 1}, 4.101219328774634}, Cast{{4, 0}, {0, 1}, 3}}},
      {"Tiles that touch at corners are a closed wall",
       {{0, 0}, {4, 4}},
       {{Body::polygon, {{0, 3}, {1, 3}, {1, 4}, {0, 4}}},
        {Body::polygon, {{1, 2}, {2, 2}, {2, 3}, {1, 3}}},
        {Body::polygon, {{2, 1}, {3, 1}, {3, 2}, {2, 2}}},
        {Body::polygon, {{3, 0}, {4, 0}, {4, 1}, {3, 1}}}},
       {Area{{0.5, 0.5}, 6}, Sight{{0.5, 0.5}, {3.5, 3.5}, false}}},
      {"Sight is the same both ways, and may graze a corner",
       {{-10, -10}, {10, 10}},
       {{Body::polygon, {{2, 1}, {3, 1}, {3, 2}, {2, 2}}}},
       {Sight{{0.5, 0.5}, {5.5, 1.399999976158142}, true}, Sight{{5.5, 1.399999976158142}, {0.5, 0.5}, true},
        Sight{{0.5, 0.5}, {5.5, 1.5}, true}, Sight{{5.5, 1.5}, {0.5, 0.5}, true},
        Sight{{0.5, 0.5}, {5.5, 1.600000023841858}, false}, Sight{{5.5, 1.600000023841858}, {0.5, 0.5}, false}}},
      {"Cones up to and past a half turn, facing the seam of atan2",
       {{-10, -10}, {10, 10}},
       {},
       {Area{.from = {0, 0}, .area = 100.00000437113891, .facing = {-1, 0}, .fov = 1.5707963705062866},
        Area{.from = {0, 0}, .area = 200.000004371139, .facing = {-1, 0}, .fov = 3.1415927410125732},
        Area{.from = {0, 0}, .area = 300.000001192488, .facing = {-1, 0}, .fov = 4.71238899230957},
        Area{.from = {0, 0}, .area = 37.69911193847656, .range = 4, .facing = {-1, 0}, .fov = 4.71238899230957}}},
      {"A wall with both ends outside the cone",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{5, -8}, {5, 8}}}},
       {Area{.from = {0, 0}, .area = 2.499999983033694, .facing = {1, 0}, .fov = 0.19933730363845825}}},
      {"A wall far narrower than a degree",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{5, 0.009999999776482582}, {5, 0.019999999552965164}}}},
       {Area{{0, 0}, 399.9250000016764}, Sight{{0, 0}, {8, 0.024000000208616257}, false}, Sight{{1, 2}, {1, 2}, true}}},
      {"Points on a wall's near face are seen",
       {{-10, -10}, {10, 10}},
       {{Body::polygon, {{-10, 5}, {10, 5}, {10, 10}, {-10, 10}}}},
       {Area{{0, 0}, 300}, Sight{{0, 0}, {1, 5}, true}, Sight{{0, 0}, {3, 5}, true}}},
      {"Almost equal vertices",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{5, -10}, {5, 3}}},
        {Body::segment, {{5, 3}, {5, 3.0000009536743164}}},
        {Body::segment, {{5, 3.0000009536743164}, {5, 3}}},
        {Body::segment, {{5, 3}, {5, 10}}}},
       {Area{{0, 0}, 300}}},
      {"No shadow outlives its wall",
       {{-10, -10}, {10, 10}},
       {{Body::segment, {{5, -10}, {5, -1}}}, {Body::segment, {{5, 1}, {5, 10}}}, {Body::segment, {{5, -1}, {5, 1}}}},
       {Area{{0, 0}, 300}, Enable{2, false}, Area{{0, 0}, 315}, Enable{2, true}, Area{{0, 0}, 300}, Shift{2, {0, 1}},
        Area{{0, 0}, 307.5}, Remove{2}, Area{{0, 0}, 315}}},
      {"A one-way wall blocks from one side",
       {{-10, -10}, {10, 10}},
       {{Body::one_way, {{5, -5}, {5, 5}}}},
       {Area{{0, 0}, 325}, Area{{7, 0}, 400}}},
      {"Cross products of 1 between terms of 1e8",
       {{-1, -1}, {30000, 30000}},
       {{Body::segment, {{10001, 0}, {10001, 10000}}}},
       {Sight{{0, 0}, {20001, 19999}, false}, Sight{{0, 0}, {20003, 20001}, true}}},
  };
}

}  // namespace faults
