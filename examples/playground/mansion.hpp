#pragma once

#include "canvas.hpp"
#include "levels/random.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace playground {

/// The level of the stealth scene: 25 rooms of tiles, and how they look. A tile is one unit wide.
class Mansion {
 public:
  /// Tile layers. Everything stops shots and feet, and all but glass stops sight.
  static constexpr std::uint32_t opaque = 1;
  static constexpr std::uint32_t glass = 2;

  struct Patrol {
    Point from{};
    Point to{};
  };

  const sl::Grid<float> grid{{0, 0}, 1, 5 * room_width + 1, 5 * room_height + 1};
  const Point start{28.5F, 20.5F};
  std::vector<Point> lamps;
  std::vector<Patrol> patrols;
  std::vector<Point> gems;
  std::vector<sl::Cell> doors;

  Mansion() : kinds_(index({0, grid.rows}), Kind::wall) {
    for (int room = 0; room < 25; ++room) {
      const sl::Cell place{room % 5, room / 5};
      const sl::Cell corner = place * sl::Cell{room_width, room_height};
      furnish(corner, static_cast<std::size_t>(place.x + 2 * place.y) % plan_count);
      if (place.y > 0) pierce(corner + sl::Cell{room_width / 2, 0}, {1, 0});
      if (place.x > 0) pierce(corner + sl::Cell{0, room_height / 2}, {0, 1});
    }
  }

  /// Whether a tile is on the map that the player starts with: the rooms of the upper left, with their walls.
  static bool is_mapped(sl::Cell cell) { return (cell.x - 1) / room_width + (cell.y - 1) / room_height < 5; }

  std::vector<std::uint32_t> layers() const {
    std::vector<std::uint32_t> result(kinds_.size(), opaque);
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
      if (kinds_[i] == Kind::floor || kinds_[i] == Kind::window) result[i] = kinds_[i] == Kind::window ? glass : 0;
    }
    return result;
  }

  /// Draws what light falls on: the floor, and the faces of solid tiles. `is_open(cell)` tells whether a door is.
  template <typename IsOpen>
  void draw_ground(Canvas& canvas, const Box& camera, const IsOpen& is_open) const {
    canvas.clear({0, 0, 0});
    for_each_tile(camera, is_open, [&](sl::Cell cell, Kind kind, const Box& box) {
      canvas.fill(box, (cell.x + cell.y) % 2 == 0 ? Color{232, 222, 206} : Color{220, 210, 197});
      if (kind == Kind::wall) canvas.fill(box, {255, 255, 255});
      if (kind == Kind::door || kind == Kind::crate) canvas.fill(box, {255, 196, 130});
    });
  }

  /// Draws what is above the lamps: the glass, and the tops of solid tiles, which leave a rim of `face_depth`.
  template <typename IsOpen>
  void draw_tops(Canvas& canvas, const Box& camera, float face_depth, const IsOpen& is_open) const {
    for_each_tile(camera, is_open, [&](sl::Cell cell, Kind kind, const Box& box) {
      if (kind == Kind::window) canvas.fill(box, {120, 210, 255, 110});
      if (kind == Kind::window || kind == Kind::floor) return;
      const Color color = kind == Kind::wall ? Color{14, 15, 26} : Color{112, 70, 36};
      const Box top{box.lower + face_depth, box.upper - face_depth};
      canvas.fill(top, color);
      if (kind == Kind::crate) {
        canvas.line(top.lower + 0.05F, top.upper - 0.05F, 0.1F, {66, 40, 22});
        return;
      }
      for (const sl::Cell way : {sl::Cell{1, 0}, sl::Cell{0, 1}}) {
        if (grid.contains(cell + way) && kinds_[index(cell + way)] == kind)
          canvas.fill(Box{top.lower, top.upper + Point(way)}, color);
      }
    });
  }

 private:
  enum class Kind : std::uint8_t { floor, wall, window, door, crate };
  static constexpr int room_width = 13;
  static constexpr int room_height = 9;

  /// The floors of the rooms, side by side. Each has a lamp L, pillars #, crates c, maybe a gem *, and a guard from A
  /// to B.
  static constexpr std::size_t plan_count = 3;
  static constexpr std::array<std::string_view, room_height - 1> plans{"............|............|.*..........",  //
                                                                       "..........*.|..cc......B.|...#....#...",  //
                                                                       "...#....#...|..c.........|............",  //
                                                                       "............|.....L......|......L.....",  //
                                                                       ".....L......|............|............",  //
                                                                       "...#....#...|.......c....|...c....cc..",  //
                                                                       "............|...c......A.|............",  //
                                                                       "..B.......A.|............|.A........B."};

  std::size_t index(sl::Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(grid.columns) + static_cast<std::size_t>(cell.x);
  }

  template <typename IsOpen, typename Visit>
  void for_each_tile(const Box& camera, const IsOpen& is_open, const Visit& visit) const {
    for (int y = static_cast<int>(camera.lower.y) - 1; static_cast<float>(y) < camera.upper.y; ++y) {
      for (sl::Cell cell{camera.lower.x - 1, y}; static_cast<float>(cell.x) < camera.upper.x; ++cell.x) {
        if (!grid.contains(cell)) continue;
        const Kind kind = kinds_[index(cell)];
        visit(cell, kind == Kind::door && is_open(cell) ? Kind::floor : kind, grid.box(cell));
      }
    }
  }

  /// Makes a way through a wall, two tiles wide. It may have a door, and then a window beside it.
  void pierce(sl::Cell first, sl::Cell along) {
    const bool has_door = random_.chance(0.4);
    const bool has_window = has_door && along.x != 0;
    for (const sl::Cell cell : {first, first + along}) {
      kinds_[index(cell)] = has_door ? Kind::door : Kind::floor;
      if (has_door) doors.push_back(cell);
      if (has_window) kinds_[index(cell + along * 4)] = Kind::window;
    }
  }

  void furnish(sl::Cell corner, std::size_t plan) {
    Patrol& patrol = patrols.emplace_back();
    for (std::size_t y = 0; y < plans.size(); ++y) {
      for (std::size_t x = 0; x + 1 < room_width; ++x) {
        const char mark = plans[y][plan * room_width + x];
        const sl::Cell cell = corner + sl::Cell{x + 1, y + 1};
        const Point middle = Point(cell) + 0.5F;
        kinds_[index(cell)] = mark == '#' ? Kind::wall : mark == 'c' ? Kind::crate : Kind::floor;
        if (mark == 'L') lamps.push_back(middle);
        if (mark == '*') gems.push_back(middle);
        if (mark == 'A') patrol.from = middle;
        if (mark == 'B') patrol.to = middle;
      }
    }
    if (random_.chance(0.5)) std::swap(patrol.from, patrol.to);
  }

  std::vector<Kind> kinds_;
  levels::Random random_{5};
};

}  // namespace playground
