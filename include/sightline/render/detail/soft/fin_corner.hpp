#pragma once

#include <sightline/query/detail/sight_line.hpp>
#include <sightline/render/detail/soft/step_corner.hpp>

namespace sightline::detail {

/// The wall whose side the end of another is on but for rounding, or null.
template <typename T>
const Wall<T>* wall_touched(const Blocking<T>& blocking, Vec2<T> end, double tolerance) {
  return find_wall_near<T>(blocking, end, tolerance, [&](const Wall<T>& wall) {
    return !lies_on(wall, end) && squared_distance_to(wall.a - Real2(end), wall.b - Real2(end)) <= squared(tolerance) &&
           taxicab(nearer_end<T>(wall, end) - Real2(end)) > 4 * tolerance;
  });
}

/// What the walls say of a corner that light bends round.
template <typename T>
struct FinCorner {
  const WallIndex<T>& walls;
  const Blocking<T>& blocking;
  const Penumbra& penumbra;
  Vec2<T> point;
  Vec2<T> seen_from;
  Location location;
  const Wall<T>* touched;  ///< From `wall_touched`. It counts as one of the corner's walls.

  /// Calls `visit(wall, end)` for each way that a wall leads from the corner, and for the corner's own place too.
  template <typename Visit>
  void for_each_end(const Visit& visit) const {
    const auto visit_ends = [&](const Wall<T>& wall) {
      for (const Vec2<T> end : {wall.a, wall.b}) visit(wall, end);
    };
    walls.for_each_through(point, location, visit_ends);
    if (touched != nullptr) visit_ends(*touched);
  }

  /// Of its walls, the one that leaves it nearest to the shadow's edge, if that is in the penumbra, and its other
  /// end. A viewer on the corner would see through it.
  WallEnd<T> wall_in_penumbra() const {
    WallEnd<T> found;
    const Real2 dark_edge = penumbra.toward(-1);
    for_each_end([&](const Wall<T>& wall, Vec2<T> end) {
      const Real2 way = Real2(end) - point;
      if (lesser(dot(way, penumbra.direction), penumbra.lit_side * cross(dark_edge, way)) <= 0 || !blocking(wall))
        return;
      const double turn = found.wall == nullptr ? 1 : penumbra.lit_side * orient(point, found.point, end);
      if (turn > 0 || (turn == 0 && wins_tie(&wall, found.wall))) found = {&wall, end};
    });
    return found;
  }

  /// The terrain that light has passed on its way to the lit side of the corner, or null.
  const Wall<T>* terrain_passed() const {
    const ExactRay line = ExactRay::toward(point, seen_from);
    // Light that comes along a wall has not passed it, whichever side rounding puts it on.
    const auto is_terrain = [&](const Wall<T>& wall) {
      return wall.has(Trait::terrain) && blocking(wall) && !(is_edge_on(wall, seen_from) && is_edge_on(wall, point));
    };
    const Wall<T>* passed = nullptr;
    // Of the corner's own walls, light meets the one that leans furthest back first.
    Vec2<T> first_end = point;
    for_each_end([&](const Wall<T>& wall, Vec2<T> end) {
      if (penumbra.lit_side * orient(seen_from, point, end) <= 0 || !is_terrain(wall)) return;
      if (passed == nullptr || penumbra.lit_side * orient(point, first_end, end) > 0) passed = &wall, first_end = end;
    });
    double reach = 1;
    const auto offer = [&](const Wall<T>& wall) {
      if (is_terrain(wall) && is_behind(wall, point, seen_from) && (line.shut_by(wall) & lit_side()) != 0)
        passed = &wall;
      return false;
    };
    walls.walk_mesh(line, location, reach, offer);
    walls.walk_loose(line, reach, offer);
    return passed;
  }

  Sides lit_side() const { return penumbra.lit_side > 0 ? right_side : left_side; }

  /// Whether light cannot get past on its lit side, for a wall in front of it or one that it stands on. A wall that
  /// only pokes across the way by a rounding step is no bar, so light may also come by a point that is `aside` by so
  /// much.
  SIGHTLINE_DETAIL_COLD bool is_walled_off(double aside) const {
    const Real2 offset = left_of(penumbra.direction) * (penumbra.lit_side * aside);
    const Vec2<T> by = flushed(rounded<T>(between(seen_from, point, 0.5) + offset));
    return is_hidden_from(seen_from) && (is_hidden_from(by) || !is_open(by, walls.locate(by), seen_from, both_sides));
  }

 private:
  bool is_opaque(const Wall<T>& wall) const { return !wall.has(Trait::terrain) && blocking(wall); }

  bool is_open(Vec2<T> from, Location start, Vec2<T> to, Sides sides) const {
    const auto blocks = [&](const Wall<T>& wall) { return is_opaque(wall); };
    return from != to && sides_left_open(walls, ExactRay::toward(from, to), start, sides, blocks) != 0;
  }

  bool is_hidden_from(Vec2<T> viewer) const {
    const auto is_across = [&](Vec2<T> end) {
      return penumbra.lit_side * orient(viewer, point, end) > 0 && dot(Real2(end) - point, penumbra.direction) <= 0;
    };
    bool is_shut = false;
    walls.for_each_through(point, location, [&](const Wall<T>& wall) {
      is_shut = is_shut || (is_opaque(wall) && (is_across(wall.a) || is_across(wall.b)));
    });
    return is_shut || !is_open(point, location, viewer, lit_side());
  }
};

}  // namespace sightline::detail
