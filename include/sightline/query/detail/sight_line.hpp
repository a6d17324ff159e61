#pragma once

#include <sightline/query/detail/caps.hpp>
#include <sightline/query/detail/shutter.hpp>

#include <optional>

namespace sightline::detail {

/// Whether `target` is strictly behind a wall, as seen from `viewer`.
template <typename T>
bool is_behind(const Segment<T>& wall, Real2 viewer, Real2 target) {
  return sign(orient(wall.a, wall.b, viewer)) * sign(orient(wall.a, wall.b, target)) < 0;
}

/// Of the `open` sides of a sight line, those that no wall with `blocks(wall)` shuts before its target. `walk` has set
/// out along it.
template <typename T, typename Blocks>
SIGHTLINE_DETAIL_HOT Sides sides_left_open(const WallIndex<T>& walls, const ExactRay& line, Location start, Sides open,
                                           const Blocks& blocks, PlainWalk<T> walk) {
  double reach = 1;
  const auto offer = [&](const Wall<T>& wall) {
    if (blocks(wall) && is_behind(wall, line.origin, line.tip)) open &= ~line.shut_by(wall);
    if (open == 0) reach = -unlimited<float>;
    return open == 0;
  };
  const Index still = walls.finish(walk, walls.limit_of(line, reach), blocks).wall;
  if (still < unsure && is_behind(walls[still], line.origin, line.tip)) return 0;
  if (still == unsure) walls.walk_mesh(line, start, reach, offer);
  if (open != 0) walls.walk_loose(line, reach, offer);
  return open;
}

template <typename T, typename Blocks>
Sides sides_left_open(const WallIndex<T>& walls, const ExactRay& line, Location start, Sides open,
                      const Blocks& blocks) {
  return sides_left_open(walls, line, start, open, blocks, walls.start_walk(line, start));
}

/// The same by the whole rule, for a line that may slope or meet terrain.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE Sides sides_left_open_in_full(const WallIndex<T>& walls, const ExactRay& line, Location start,
                                                        Shutter<T> shutter, const Blocking<T>& blocking,
                                                        PlainWalk<T> walk) {
  double reach = 1;
  const auto offer = [&](const Wall<T>& wall) {
    if (is_behind(wall, line.origin, line.tip) && blocking.blocks_line(wall, line))
      shutter.meet(wall, line.shut_by(wall));
    if (shutter.open() == 0) reach = -unlimited<float>;
    return shutter.open() == 0;
  };
  if (walls.finish(walk, walls.limit_of(line, reach), offer).wall == unsure) walls.walk_mesh(line, start, reach, offer);
  if (shutter.open() != 0) walls.walk_loose(line, reach, offer);
  return shutter.open();
}

/// Whether one point sees another, if the sketch is enough to tell: the line is level, passes well clear of every
/// vertex, has no loose wall about, and meets no wall or an ordinary one first.
template <typename T>
SIGHTLINE_DETAIL_HOT std::optional<bool> sees_on_sketch(const WallIndex<T>& walls, Vec2<T> viewer, Vec2<T> target,
                                                        const Filter& filter) {
  if (slopes(filter) || !is_plain(target - viewer) || walls.loose().may_overlap(box_of(Segment<T>{viewer, target})))
    return std::nullopt;
  const SketchedRay<T> line(walls.sketch(), viewer, target - viewer);
  Index neighbor = line.is_on_grid() ? line.first_exit(walls.mesh(), viewer, walls.hint(viewer)) : unsure;
  if (walls.template advance<true>(line, neighbor, squared(Real2(target) - viewer))) return true;
  const Wall<T>* const wall = walls.only_wall_on(neighbor);
  if (wall == nullptr || !Blocking<T>::surely_blocks(*wall, filter)) return std::nullopt;
  return !is_behind(*wall, viewer, target);
}

/// Whether sight gets from a viewer at `start` to `target`, along one of the `open` sides of the line between them.
template <typename T>
bool reaches(const SceneStore<T>& store, const Blocking<T>& blocking, Location start, Vec2<T> target, Sides open,
             Sides past_terrain = 0) {
  if (target == blocking.viewer) return sees_own_place(store, blocking, start);
  const ExactRay line = ExactRay::toward(blocking.viewer, target);
  const PlainWalk<T> walk = store.walls().start_walk(line, start);
  open = store.has_terrain() || blocking.filter.elevation
             ? sides_left_open_in_full(store.walls(), line, start, Shutter<T>(open, past_terrain), blocking, walk)
             : sides_left_open(store.walls(), line, start, open, blocking, walk);
  if (open != 0 && slopes(blocking.filter))
    open &= ~sides_capped(store, blocking, SlopingLine::to_tip(line, *blocking.filter.elevation), start, 1);
  return open != 0 && (open & ~dark_sides(store, blocking, line, start)) != 0;
}

/// The same from scratch, for two flushed points.
template <typename T>
SIGHTLINE_DETAIL_INLINE bool sees_point(const SceneStore<T>& store, Vec2<T> viewer, Vec2<T> target,
                                        const Filter& filter) {
  if (const auto sees = sees_on_sketch(store.walls(), viewer, target, filter)) return *sees;
  return reaches(store, store.blocking(filter, viewer, false), store.walls().locate(viewer), target, both_sides);
}

}  // namespace sightline::detail
