#pragma once

#include <sightline/query/detail/sight_line.hpp>
#include <sightline/render/detail/soft/step_corner.hpp>

#include <vector>

namespace sightline::detail {

/// What the walls say of a corner that light bends round.
template <typename T>
struct FinCorner {
  const WallIndex<T>& walls;
  const Blocking<T>& blocking;
  const Penumbra& penumbra;
  Vec2<T> point;
  Vec2<T> seen_from;
  bool is_from_lamp = false;  ///< Whether `seen_from` is the lamp's centre.
  Location location;
  double tolerance = 0;
  /// The walls whose sides it touches, which count as its own.
  const std::vector<const Wall<T>*>& touched;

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
    const Wall<T>* passed = nullptr;
    // Of the corner's own walls, light meets the one that leans furthest back first.
    Vec2<T> first_end = point;
    for_each_end([&](const Wall<T>& wall, Vec2<T> end) {
      if (penumbra.lit_side * orient(seen_from, point, end) <= 0 || !is_passed(wall)) return;
      if (passed == nullptr || penumbra.lit_side * orient(point, first_end, end) > 0) passed = &wall, first_end = end;
    });
    if (const Wall<T>* const crossed = wall_between(point, location, seen_from, &FinCorner::is_passed)) return crossed;
    if (passed != nullptr || is_from_lamp) return passed;
    // Terrain may end just short of the line, or have a joint just across it.
    return wall_between(beside(point), walls.locate(beside(point)), beside(seen_from), &FinCorner::is_terrain);
  }

  /// Whether light cannot get past on its lit side, for a wall in front of it or one that it stands on. A wall that
  /// only just pokes across the line is no bar, so light may also come by way of a point beside that.
  SIGHTLINE_DETAIL_COLD bool is_walled_off() const {
    const Vec2<T> by = beside(between(seen_from, point, 0.5));
    return is_hidden_from(seen_from) &&
           (is_hidden_from(by) || wall_between(by, walls.locate(by), seen_from, &FinCorner::is_opaque) != nullptr);
  }

 private:
  /// Calls `visit(wall, end)` for each way that a wall leads from the corner, and for the corner's own place too.
  template <typename Visit>
  void for_each_end(const Visit& visit) const {
    const auto visit_ends = [&](const Wall<T>& wall) {
      for (const Vec2<T> end : {wall.a, wall.b}) visit(wall, end);
    };
    walls.for_each_through(point, location, visit_ends);
    for (const Wall<T>* wall : touched) visit_ends(*wall);
  }

  /// A place on the line to the corner, moved just clear of it to the lit side.
  SIGHTLINE_DETAIL_NOINLINE Vec2<T> beside(Real2 place) const {
    return flushed(rounded<T>(place + left_of(unit(Real2(point) - seen_from)) * (penumbra.lit_side * tolerance)));
  }

  /// Light that comes along one of the corner's own walls is not stopped by that.
  SIGHTLINE_DETAIL_NOINLINE bool is_opaque(const Wall<T>& wall) const {
    const bool is_own = lies_on(wall, point) || touches_side(wall, point, tolerance);
    const auto is_in_line = [&](Vec2<T> end) { return rough_side(seen_from, point, end, tolerance) == 0; };
    return !wall.has(Trait::terrain) && blocking(wall) && !(is_own && is_in_line(wall.a) && is_in_line(wall.b));
  }

  bool is_terrain(const Wall<T>& wall) const { return wall.has(Trait::terrain) && blocking(wall); }

  /// Light does not pass terrain that only just pokes across its line. But from the lamp's centre it is followed
  /// exactly, to agree with the lamp's own fan.
  bool is_passed(const Wall<T>& wall) const {
    const auto is_on_lit_side = [&](Vec2<T> end) {
      return penumbra.lit_side * rough_side(seen_from, point, end, tolerance) > 0;
    };
    return is_terrain(wall) && (is_from_lamp || is_on_lit_side(wall.a) || is_on_lit_side(wall.b));
  }

  /// A wall that `counts`, and shuts the lit side of a line that runs back toward the light. It is null if there is
  /// none.
  SIGHTLINE_DETAIL_NOINLINE const Wall<T>* wall_between(Vec2<T> from, Location start, Vec2<T> to,
                                                        bool (FinCorner::*counts)(const Wall<T>&) const) const {
    if (from == to) return nullptr;
    const ExactRay line = ExactRay::toward(from, to);
    const Sides lit_side = penumbra.lit_side > 0 ? right_side : left_side;
    const Wall<T>* found = nullptr;
    const auto offer = [&](const Wall<T>& wall) {
      if (is_behind(wall, from, to) && (line.shut_by(wall) & lit_side) != 0 && (this->*counts)(wall)) found = &wall;
      return false;
    };
    double reach = 1;
    walls.walk_mesh(line, start, reach, offer);
    walls.walk_loose(line, reach, offer);
    return found;
  }

  bool is_hidden_from(Vec2<T> viewer) const {
    const auto is_across = [&](Vec2<T> end) {
      return penumbra.lit_side * orient(viewer, point, end) > 0 && dot(Real2(end) - point, penumbra.direction) <= 0;
    };
    bool is_shut = false;
    walls.for_each_through(point, location, [&](const Wall<T>& wall) {
      is_shut = is_shut || ((is_across(wall.a) || is_across(wall.b)) && is_opaque(wall));
    });
    return is_shut || viewer == point || wall_between(point, location, viewer, &FinCorner::is_opaque) != nullptr;
  }
};

}  // namespace sightline::detail
