#pragma once

#include <sightline/query/detail/fill.hpp>
#include <sightline/query/detail/turning.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace sightline::detail {

/// How something gets away from its origin: in straight lines, or round corners. To the second, terrain is a wall.
enum class Travel : std::uint8_t { sight, walking };

/// What the walls through a viewer hide from it, if it stands a hair to one side of them.
///
///              |                  A line from there crosses each spoke that lies between the side and the line's own
///       dark   |                  direction. So a spoke darkens all from itself round to straight behind the side.
///     - - - -  o ---> side
///                                 Solids go by rule 6, and their corners cast no such shadow. But of the wedges of
///         lit                     open ground between solids, thin walls and the frame, the viewer keeps to its own.
template <typename T>
class Stance {
 public:
  /// The directions counter-clockwise between two spokes. A missing end stands for straight behind the side.
  struct Arc {
    std::optional<Vec2<T>> from;
    std::optional<Vec2<T>> to;

    bool empty() const { return !from && !to; }
  };

  /// Null if the side makes no difference.
  SIGHTLINE_DETAIL_COLD static std::optional<Stance> of(const SceneStore<T>& store, const Blocking<T>& blocking,
                                                        Location start, const Aabb<T>& frame, Real2 side,
                                                        Travel travel = Travel::sight) {
    Stance stance(blocking.viewer, side);
    const auto for_each_spoke = [&](const auto& visit) {
      store.walls().for_each_through(blocking.viewer, start, [&](const Wall<T>& wall) {
        if (!blocking.stands_at_viewer(wall)) return;
        for_each_spoke_of(wall, blocking.viewer, [&](const Spoke<T>& spoke) { visit(wall, spoke); });
      });
    };
    const ExactRay& way = stance.side_.start();
    const Sides dark = dark_sides(store, blocking, way, start);
    const auto is_open = [&](Sides own) { return (dark & own) == 0 && starts_into(frame, way, own); };
    const bool is_in_solid = !is_open(left_side) && !is_open(right_side);
    Turning<T> thin = stance.side_;
    Turning<T> solid = thin;
    Turning<T> terrain = thin;
    for_each_spoke([&](const Wall<T>& wall, const Spoke<T>& spoke) {
      if (blocking.is_solid(wall)) {
        if (!is_in_solid) solid.meet({spoke.end});
      } else {
        if (travel == Travel::sight) (wall.has(Trait::terrain) ? terrain : thin).meet(spoke);
        if (travel == Travel::walking || !wall.has(Trait::terrain)) solid.meet(spoke);
      }
    });
    for (const Segment<T>& border : sides_of(frame)) {
      if (!is_in_solid) stance.meet(border, solid);
    }
    stance.terrain_ = shadow_of(terrain);
    for_each_spoke([&](const Wall<T>& wall, const Spoke<T>& spoke) {
      if (wall.has(Trait::terrain) && stance.past_terrain(thin.toward(spoke.end)) == both_sides) thin.meet(spoke);
    });
    stance.dark_ = {shadow_of(thin), between_stops(solid)};
    return stance.if_any();
  }

  /// The same among thin walls with no scene.
  static std::optional<Stance> of(std::span<const Segment<T>> walls, Vec2<T> viewer, Real2 side) {
    Stance stance(viewer, side);
    Turning<T> thin = stance.side_;
    for (const Segment<T>& wall : walls) stance.meet(wall, thin);
    stance.dark_[0] = shadow_of(thin);
    return stance.if_any();
  }

  /// The sides of a line from the viewer that are shut as it starts, and those that have passed terrain by then.
  Sides dark(const ExactRay& line) const { return sides_in(dark_[0], line) | sides_in(dark_[1], line); }
  Sides past_terrain(const ExactRay& line) const { return sides_in(terrain_, line); }

  /// The sides that have gone through no wall at all.
  Sides clear(const ExactRay& line) const { return both_sides & ~(dark(line) | past_terrain(line)); }

  const std::array<Arc, 2>& dark_arcs() const { return dark_; }
  const Arc& terrain_arc() const { return terrain_; }

  Real2 side() const { return side_.start().direction(); }

  /// The direction of an end of an arc.
  ExactRay toward(const std::optional<Vec2<T>>& end) const {
    return end ? side_.toward(*end) : ExactRay::along(side_.start().origin, side() * -1);
  }

 private:
  Stance(Vec2<T> viewer, Real2 side) : side_(ExactRay::along(viewer, side)) {}

  void meet(const Segment<T>& wall, Turning<T>& turning) const {
    const Vec2<T> viewer = rounded<T>(side_.start().origin);
    for (const Vec2<T> end : {wall.a, wall.b}) {
      if (end != viewer && lies_on(wall, viewer)) turning.meet({end});
    }
  }

  static Arc shadow_of(const Turning<T>& turning) {
    const auto if_on = [&](const std::optional<Vec2<T>>& stop, Bearing bearing) {
      return stop && turning.bearing_of(*stop) == bearing ? stop : std::nullopt;
    };
    return {if_on(turning.left_stop(), Bearing::left), if_on(turning.right_stop(), Bearing::right)};
  }

  static Arc between_stops(const Turning<T>& turning) {
    const Arc arc{turning.left_stop(), turning.right_stop()};
    return arc.from && arc.to && turning.compare(turning.toward(*arc.from), turning.toward(*arc.to)) < 0 ? arc : Arc{};
  }

  std::optional<Stance> if_any() const {
    return dark_[0].empty() && dark_[1].empty() && terrain_.empty() ? std::nullopt : std::optional(*this);
  }

  SIGHTLINE_DETAIL_NOINLINE Sides sides_in(const Arc& arc, const ExactRay& line) const {
    if (arc.empty()) return 0;
    const int from = side_.compare(toward(arc.from), line);
    const int to = side_.compare(line, toward(arc.to));
    return (from <= 0 && to < 0 ? left_side : 0) | (from < 0 && to <= 0 ? right_side : 0);
  }

  Turning<T> side_;
  std::array<Arc, 2> dark_{};
  Arc terrain_;
};

}  // namespace sightline::detail
