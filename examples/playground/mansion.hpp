#pragma once

#include "canvas.hpp"
#include "levels/random.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace playground {

/// The level of the stealth scene: 30 rooms of tiles, and how they look. A tile is one unit wide.
class Mansion {
 public:
  /// Tile layers. Everything stops shots and feet, and all but glass stops sight.
  static constexpr std::uint32_t opaque = 1;
  static constexpr std::uint32_t glass = 2;

  struct Lamp {
    Point position;
    Color color;
  };

  struct Patrol {
    Point from;
    Point to;
  };

  const sl::Grid<float> grid{{0, 0}, 1, 6 * room_width + 1, 5 * room_height + 1};
  const Point start{2.5F * room_width + 0.5F, 2.5F * room_height + 0.5F};
  std::vector<Lamp> lamps;
  std::vector<Patrol> patrols;
  std::vector<Point> gems;
  std::vector<sl::Cell> doors;
  std::vector<Point> scouted;  ///< Places that the player has already looked round from.

  Mansion() : kinds_(index({0, grid.rows}), Kind::floor) {
    for (int room = 0; room < 30; ++room)
      build_room({room % 6 * room_width, room / 6 * room_height}, room % 3 == 0 ? 6 : 7);
    for (int x = 0; x < grid.columns; ++x) kinds_[index({x, grid.rows - 1})] = Kind::wall;
    for (int y = 0; y < grid.rows; ++y) kinds_[index({grid.columns - 1, y})] = Kind::wall;
  }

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
    canvas.clear({112, 110, 124});
    for_each_tile(camera, is_open, [&](sl::Cell cell, Kind kind, const Box& box) {
      canvas.fill(Box{box.lower, box.upper - 0.05F},
                  (cell.x + cell.y) % 2 == 0 ? Color{160, 156, 162} : Color{148, 144, 154});
      if (kind != Kind::floor && kind != Kind::window) canvas.fill(box, {255, 255, 255});
    });
  }

  /// Draws what is above the lamps: the tops of solid tiles, and the glass.
  template <typename IsOpen>
  void draw_tops(Canvas& canvas, const Box& camera, const IsOpen& is_open) const {
    for_each_tile(camera, is_open, [&](sl::Cell cell, Kind kind, const Box& box) {
      const auto inset = [&](int x, int y) {
        return grid.contains(cell + sl::Cell{x, y}) && kinds_[index(cell + sl::Cell{x, y})] == kind ? 0 : 0.18F;
      };
      const Box top{box.lower + Point{inset(-1, 0), inset(0, -1)}, box.upper - Point{inset(1, 0), inset(0, 1)}};
      if (kind == Kind::wall) canvas.fill(top, {30, 32, 48});
      if (kind == Kind::door) canvas.fill(top, {190, 84, 48});
      if (kind == Kind::window) canvas.fill(box, {130, 215, 255, 60});
      if (kind == Kind::window)
        canvas.line(box.lower + Point{0.3F, 0.7F}, box.lower + Point{0.7F, 0.3F}, 0.06F, {215, 240, 255, 200});
      if (kind == Kind::crate) {
        canvas.fill(top, {124, 88, 52});
        canvas.line(top.lower + 0.05F, top.upper - 0.05F, 0.1F, {84, 58, 36});
      }
    });
  }

 private:
  enum class Kind : std::uint8_t { floor, wall, window, door, crate };
  static constexpr int room_width = 13;
  static constexpr int room_height = 11;

  std::size_t index(sl::Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(grid.columns) + static_cast<std::size_t>(cell.x);
  }

  template <typename IsOpen, typename Visit>
  void for_each_tile(const Box& camera, const IsOpen& is_open, const Visit& visit) const {
    for (int y = static_cast<int>(camera.lower.y); static_cast<float>(y) < camera.upper.y; ++y) {
      for (sl::Cell cell{camera.lower.x, y}; static_cast<float>(cell.x) < camera.upper.x; ++cell.x) {
        if (!grid.contains(cell)) continue;
        const Kind kind = kinds_[index(cell)];
        visit(cell, kind == Kind::door && is_open(cell) ? Kind::floor : kind, grid.box(cell));
      }
    }
  }

  /// A wall with two windows and a way through, unless it is an outer one.
  void build_wall(sl::Cell corner, sl::Cell way, int size, bool is_outer) {
    const bool has_door = random_.chance(0.6);
    for (int i = 0; i < size; ++i) {
      const sl::Cell cell = corner + way * i;
      const int from_middle = std::abs(2 * i - size) / 2;
      Kind kind = !is_outer && (from_middle == 2 || from_middle == 3) ? Kind::window : Kind::wall;
      if (!is_outer && from_middle == 0) kind = has_door ? Kind::door : Kind::floor;
      if (kind == Kind::door) doors.push_back(cell);
      kinds_[index(cell)] = kind;
    }
  }

  void build_room(sl::Cell corner, int lamp_count) {
    build_wall(corner, {1, 0}, room_width, corner.y == 0);
    build_wall(corner, {0, 1}, room_height, corner.x == 0);
    for (const int x : {3, 9}) {
      for (const int y : {3, 7}) {
        kinds_[index(corner + sl::Cell{x + random_.whole(0, 1), y + random_.whole(0, 1)})] =
            random_.chance(0.5) ? Kind::crate : Kind::wall;
      }
    }

    constexpr std::array<Color, 6> palette{
        {{255, 150, 50}, {40, 150, 255}, {240, 60, 110}, {40, 210, 150}, {150, 90, 255}, {240, 190, 90}}};
    const std::array<Point, 7> spots{
        {{1.6F, 1.6F}, {12.4F, 10.4F}, {12.4F, 1.6F}, {1.6F, 10.4F}, {7, 3}, {7, 9}, {2.2F, 6}}};
    const std::array<Color, 2> colors{palette[random_.index(palette.size())], palette[random_.index(palette.size())]};
    for (std::size_t i = 0; i < static_cast<std::size_t>(lamp_count); ++i)
      lamps.push_back({Point(corner) + spots[i], colors[i % 2]});

    const Point to_start = start - Point(corner);
    const bool is_on_way_in =
        to_start.x > 0 && to_start.x < 2 * room_width && std::abs(to_start.y - room_height / 2.0F) < 2 * room_height;
    for (std::size_t i = 0; i < spots.size() && is_on_way_in; ++i) scouted.push_back(Point(corner) + spots[i]);

    // Guards keep to a lane along one wall.
    const float lane = random_.chance(0.5) ? 2.2F : 9.8F;
    Patrol patrol{Point(corner) + Point{2, lane}, Point(corner) + Point{12, lane}};
    if (random_.chance(0.5)) std::swap(patrol.from, patrol.to);
    patrols.push_back(patrol);
    if (patrols.size() % 3 == 0) gems.push_back(Point(corner) + Point{11.8F, 6});
  }

  std::vector<Kind> kinds_;
  levels::Random random_{5};
};

}  // namespace playground
