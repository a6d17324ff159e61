#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/visibility/detail/region/casters.hpp>

namespace sightline::detail {

/// Measures sunlight on a side of the sun's box. A wall's lit face may lie along that, with no lit ground to tell of
/// it. So the casters are asked instead, once between each two places where the outline of a shadow may cross.
template <typename T>
class SideShare {
 public:
  static bool lies_along(const Aabb<T>& box, const Segment<T>& target) {
    const auto is_along = [&](int axis) {
      return target.a[axis] == target.b[axis] &&
             (target.a[axis] == box.lower[axis] || target.a[axis] == box.upper[axis]);
    };
    return box.lower.x < box.upper.x && box.lower.y < box.upper.y && box.overlaps(box_of(target)) &&
           (is_along(0) || is_along(1));
  }

  /// The target has some length.
  SideShare(const Casters<T>& casters, const Aabb<T>& box, const Segment<T>& target)
      : casters_(casters), part_(shared(box, box_of(target))), whole_(taxicab(Real2(target.b) - target.a)) {}

  double share() const {
    double lit = 0;
    for (double from = 0, to = 0; from < 1; from = to) {
      to = next_crossing(from);
      const Vec2<T> middle = flushed(rounded<T>(part_.lower + along() * ((from + to) / 2)));
      if (casters_.sides_left_open(middle, both_sides) != 0) lit += to - from;
    }
    return lit * taxicab(along()) / whole_;
  }

 private:
  Real2 along() const { return Real2(part_.upper) - part_.lower; }

  double next_crossing(double after) const {
    const SlopingLine& line = casters_.line;
    const Real2 away = casters_.frame.way_at(0);
    double next = 1;
    const auto offer = [&](Real2 point, Real2 way) {
      const double slant = cross(along(), way);
      const double place = slant == 0 ? 1 : cross(point - part_.lower, way) / slant;
      if (place > after) next = lesser(next, place);
    };
    const auto offer_shadow = [&](const Segment<T>& wall, double nearest, double furthest) {
      if (!joined(box_of(wall), shifted(box_of(wall), away * furthest)).overlaps(part_)) return;
      for (const double t : {nearest, furthest}) offer(wall.a + away * t, Real2(wall.b) - wall.a);
      for (const Vec2<T> end : {wall.a, wall.b}) offer(end, away);
    };
    const auto reach_of = [&](double level, double otherwise) {
      return line.is_ahead(level) && std::abs(level) < endless_height ? line.t_at(level) : otherwise;
    };
    const double endless = 4 * limits::coordinate / taxicab(away);
    for (const auto* list : {&casters_.walls, &casters_.edge_on}) {
      for (const auto& caster : *list) {
        offer_shadow(caster.wall, reach_of(casters_.last_level(caster.heights), 0),
                     reach_of(casters_.first_level(caster.heights), endless));
      }
    }
    for (const auto& cap : casters_.caps) {
      for (const auto& rim : casters_.rims_of(cap)) offer_shadow(rim.wall, 0, reach_of(cap.level, 0));
    }
    return next;
  }

  const Casters<T>& casters_;
  Aabb<T> part_;  ///< What the box holds of the target.
  double whole_;
};

}  // namespace sightline::detail
