#pragma once

#include <sightline/scene/body.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

/// The rules of sight by brute force, in integers. It shares no logic with the library.
/// Coordinates stay below 128 in size, so that products of six differences fit 64 bits.
namespace reference {

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, std::int64_t k) { return {a.x * k, a.y * k}; }
  friend bool operator==(Point, Point) = default;
};

inline std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline std::int64_t dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double norm(Point p) { return std::hypot(static_cast<double>(p.x), static_cast<double>(p.y)); }
inline double angle(Point p) { return std::atan2(static_cast<double>(p.y), static_cast<double>(p.x)); }

struct Fraction {
  std::int64_t top = 0;
  std::int64_t bottom = 1;  ///< Positive.

  friend bool operator<(Fraction a, Fraction b) { return a.top * b.bottom < b.top * a.bottom; }
  double value() const { return static_cast<double>(top) / static_cast<double>(bottom); }
};

struct Wall {
  Point a;
  Point b;

  bool holds(Point p) const { return a != b && cross(a - p, b - p) == 0 && dot(a - p, b - p) <= 0; }

  /// The square of its distance from a point.
  Fraction distance_from(Point p) const {
    if (dot(p - a, b - a) <= 0) return {dot(p - a, p - a), 1};
    if (dot(p - b, a - b) <= 0) return {dot(p - b, p - b), 1};
    return {cross(b - a, p - a) * cross(b - a, p - a), dot(b - a, b - a)};
  }

  /// The t > 0 at which origin + t * direction is on the wall, if it is not parallel.
  std::optional<Fraction> hit(Point origin, Point direction) const {
    const std::int64_t flip = cross(direction, b - a) < 0 ? -1 : 1;
    const std::int64_t bottom = flip * cross(direction, b - a);
    const std::int64_t top = flip * cross(a - origin, b - a);
    const std::int64_t along = flip * cross(a - origin, direction);
    if (bottom == 0 || top <= 0 || along < 0 || along > bottom) return std::nullopt;
    return Fraction{top, bottom};
  }
};

struct Outline {
  sightline::Shape shape = sightline::Shape::polyline;
  std::vector<Wall> walls;
  bool one_way = false;
  bool terrain = false;
  std::int64_t bottom = -99;
  std::int64_t top = 99;
  bool sensor = false;
  bool is_frame = false;   ///< The bounds, or a clip rectangle.
  std::int64_t least = 0;  ///< Of `blocks_at`.
  std::int64_t most = 99;

  bool has_distances() const { return least > 0 || most < 99; }
  bool is_at_its_distance(Wall wall, Point viewer) const {
    const Fraction square = wall.distance_from(viewer);
    return !has_distances() || (!(square < Fraction{least * least}) && !(Fraction{most * most} < square));
  }

  bool stands_at(std::int64_t height) const { return bottom <= height && height <= top; }

  bool has_on_rim(Point p) const {
    return shape != sightline::Shape::polyline &&
           std::any_of(walls.begin(), walls.end(), [&](Wall w) { return w.holds(p); });
  }

  /// Whether it is solid just beside `p`, in a direction that passes through no vertex.
  bool fills(Point p, Point direction) const {
    const auto crossings =
        std::count_if(walls.begin(), walls.end(), [&](Wall w) { return w.hit(p, direction).has_value(); });
    return shape != sightline::Shape::polyline && (crossings % 2 == 1) != (shape == sightline::Shape::room);
  }

  bool holds(Point p) const { return has_on_rim(p) || fills(p, {1000, 1}); }
  bool faces(Wall wall, Point viewer) const { return !one_way || cross(wall.b - wall.a, viewer - wall.a) > 0; }
  bool blocks(Wall wall, Point viewer) const { return faces(wall, viewer) && is_at_its_distance(wall, viewer); }
};

/// The height of a sight line at the viewer and at its target.
struct Slope {
  std::int64_t eye = 0;
  std::int64_t target = 0;
};

/// A line whose height is `eye + rise * t / run` at `origin + way * t`. Unless it is endless, it ends at `t = run`.
struct Climb {
  Point origin;
  Point way;
  std::int64_t eye = 0;
  std::int64_t rise = 0;
  std::int64_t run = 1;
  bool is_endless = false;

  /// A direction just to the left of it, for a side of 1, or just to the right.
  Point beside(std::int64_t side) const { return way * 65536 + Point{-way.y, way.x} * side; }

  bool is_within(const Outline& outline, Fraction t) const {
    const std::int64_t height = eye * run * t.bottom + rise * t.top;
    return outline.bottom * run * t.bottom <= height && (outline.top == 99 || height <= outline.top * run * t.bottom);
  }
};

/// The places, in order, at which one side of a line goes through a top or a bottom.
inline std::vector<Fraction> caps_met(const std::vector<Outline>& outlines, const Climb& line, std::int64_t side) {
  std::vector<Fraction> places;
  const std::int64_t up = line.rise > 0 ? 1 : -1;
  for (const Outline& outline : outlines) {
    if (line.rise == 0 || outline.shape == sightline::Shape::polyline || outline.terrain || outline.one_way) continue;
    for (const std::int64_t level : {outline.bottom, outline.top}) {
      // It is halfway to the next whole height, inside the solid.
      const std::int64_t twice_inside = 2 * level + (level == outline.top ? -1 : 0) + (level == outline.bottom ? 1 : 0);
      const Fraction t{(level - line.eye) * up * line.run, line.rise * up};
      const std::int64_t ahead = (level - line.eye) * up;
      if (std::abs(level) == 99 || ahead < 0 || (ahead == 0 && (twice_inside - 2 * level) * up <= 0)) continue;
      if (!line.is_endless && ahead >= line.rise * up) continue;
      // A cap holds its rim, so it is tried just past the place and just short of it.
      const auto is_met = [&](Point beside) {
        const auto fills = [&](Outline scaled) {
          for (Wall& wall : scaled.walls) wall = {wall.a * t.bottom, wall.b * t.bottom};
          return scaled.fills(line.origin * t.bottom + line.way * t.top, beside);
        };
        const auto is_floor = [&](const Outline& other) {
          return other.shape == sightline::Shape::room && !other.is_frame && 2 * other.bottom <= twice_inside &&
                 twice_inside <= 2 * other.top && !fills(other);
        };
        return outline.shape == sightline::Shape::room ? std::none_of(outlines.begin(), outlines.end(), is_floor)
                                                       : fills(outline);
      };
      if (is_met(line.beside(side)) || (t.top > 0 && is_met(line.beside(-side) * -1))) places.push_back(t);
    }
  }
  std::sort(places.begin(), places.end());
  return places;
}

/// Whether a half line toward the sun is clear on either side.
inline bool is_sunlit(const std::vector<Outline>& outlines, const Climb& line) {
  const auto is_open = [&](std::int64_t side) {
    for (const Outline& outline : outlines) {
      for (const Wall& wall : outline.walls) {
        const auto t = wall.hit(line.origin, line.way);
        if (t && wall.hit(line.origin, line.beside(side)) && line.is_within(outline, *t) && outline.most == 99 &&
            outline.faces(wall, line.origin + line.way * 65536))
          return false;
      }
    }
    return caps_met(outlines, line, side).empty();
  };
  return is_open(1) || is_open(-1);
}

/// What is seen from one point: between each two neighbouring directions of interest, the walls are in one order.
class Sight {
 public:
  /// With no slope, heights do not count.
  Sight(const std::vector<Outline>& outlines, Point viewer, std::optional<Slope> slope = {},
        std::optional<Point> side = {})
      : outlines_(outlines), viewer_(viewer), slope_(slope), side_(side) {
    const std::vector<Point> directions = directions_of_interest(outlines);
    for (std::size_t i = 0; i < directions.size(); ++i) {
      Gap gap{directions[i], directions[(i + 1) % directions.size()], false, {}, std::nullopt};
      const Point middle = gap.from + gap.to;
      for (const Outline& outline : outlines) {
        gap.is_dark |= !outline.terrain && (!slope || outline.stands_at(slope->eye)) && outline.has_on_rim(viewer) &&
                       outline.fills(viewer, middle);
        for (const Wall& wall : outline.walls) {
          const auto t = wall.hit(viewer, middle);
          if (t && outline.blocks(wall, viewer))
            gap.met.push_back({*t, wall, outline.terrain, outline.bottom, outline.top});
        }
      }
      std::sort(gap.met.begin(), gap.met.end(), [](const Met& a, const Met& b) { return a.t < b.t; });
      if (side) step_aside(gap);
      gap.wall =
          stopper(gap, [&](const Met& met) { return !slope || (met.bottom <= slope->eye && slope->eye <= met.top); });
      gaps_.push_back(gap);
    }
    if (side) keep_to_own_wedge();
  }

  bool sees(Point target) const {
    const Point way = target - viewer_;
    const auto is_in_the_way = [&](const Met& met) {
      const auto t = met.wall.hit(viewer_, way);
      if (!t || !(*t < Fraction{1, 1})) return false;
      if (!slope_) return true;
      const std::int64_t height = slope_->eye * t->bottom + (slope_->target - slope_->eye) * t->top;
      return met.bottom * t->bottom <= height && height <= met.top * t->bottom;
    };
    const auto is_capped = [&](Point along, std::int64_t run, std::int64_t side) {
      return slope_ &&
             !caps_met(outlines_, {viewer_, along, slope_->eye, slope_->target - slope_->eye, run}, side).empty();
    };
    if (way == Point{})
      return !(is_capped({1, 0}, 0, 1) && is_capped({1, 0}, 0, -1) && is_capped({-1, 0}, 0, 1) &&
               is_capped({-1, 0}, 0, -1));
    return std::any_of(gaps_.begin(), gaps_.end(), [&](const Gap& gap) {
      return !gap.is_dark && cross(gap.from, way) >= 0 && cross(way, gap.to) >= 0 && !stopper(gap, is_in_the_way) &&
             !is_capped(way, 1, cross(gap.from, way) == 0 ? 1 : -1);
    });
  }

  /// The area within a range and a cone, for a level line. Some outline must enclose the viewer.
  double area(double range, double facing, double fov) const {
    double sum = 0;
    for (const Gap& gap : gaps_) {
      if (gap.is_dark || !gap.wall) continue;
      const double from = angle(gap.from);
      const double to =
          from + std::atan2(static_cast<double>(cross(gap.from, gap.to)), static_cast<double>(dot(gap.from, gap.to)));
      for (const double middle : {facing - turn, facing, facing + turn}) {
        sum += swept(*gap.wall, std::max(from, middle - fov / 2), std::min(to, middle + fov / 2), range);
      }
    }
    return sum;
  }

 private:
  static constexpr double turn = sightline::full_turn<double>;

  struct Met {
    Fraction t;
    Wall wall;
    bool terrain = false;
    std::int64_t bottom = 0;
    std::int64_t top = 0;
  };

  struct Gap {
    Point from;
    Point to;
    bool is_dark;
    std::vector<Met> met;      ///< Along its middle, nearest first.
    std::optional<Wall> wall;  ///< The one that stops a level line.
    bool is_past_terrain = false;
  };

  /// Whether a line from the viewer is within an outline's heights after a millionth of its way.
  bool stands_at_start(const Outline& outline) const {
    return !slope_ || Climb{{}, {}, slope_->eye, slope_->target - slope_->eye}.is_within(outline, {1, 1 << 20});
  }

  /// Looks along a gap from the side, with the thin walls through the viewer made millions of times as long.
  void step_aside(Gap& gap) const {
    std::optional<Wall> passed;
    for (const Outline& outline : outlines_) {
      if ((outline.shape != sightline::Shape::polyline && !outline.terrain) || !stands_at_start(outline)) continue;
      for (const Wall& wall : outline.walls) {
        const Wall huge{(wall.a - viewer_) * (1 << 22), (wall.b - viewer_) * (1 << 22)};
        if (!wall.holds(viewer_) || !huge.hit(*side_, gap.from + gap.to) || !outline.faces(huge, *side_) ||
            outline.least > 0)
          continue;
        gap.is_dark |= !outline.terrain || (passed && cross(passed->b - passed->a, wall.b - wall.a) != 0);
        gap.is_past_terrain = true;
        passed = wall;
      }
    }
  }

  /// Goes round from the side both ways as far as a wall that is not terrain, and darkens the rest.
  void keep_to_own_wedge() {
    const auto is_along = [](Point a, Point b) { return cross(a, b) == 0 && dot(a, b) > 0; };
    const auto is_underfoot = [&](const Outline& own) {
      return !own.terrain && own.has_on_rim(viewer_) && (!slope_ || own.stands_at(slope_->eye));
    };
    // A one-way wall stops only a turn that comes at it from its left.
    const auto is_walled = [&](Point way, Point from) {
      return std::any_of(outlines_.begin(), outlines_.end(), [&](const Outline& own) {
        const bool is_thin = own.shape == sightline::Shape::polyline;
        if (own.terrain || !stands_at_start(own) || (is_thin ? own.least > 0 : !is_underfoot(own))) return false;
        return std::any_of(own.walls.begin(), own.walls.end(), [&](Wall wall) {
          return wall.holds(viewer_) && (is_along(wall.a - viewer_, way) || is_along(wall.b - viewer_, way)) &&
                 (!is_thin || own.faces({wall.a - viewer_, wall.b - viewer_}, from));
        });
      });
    };
    const auto is_filled = [&](const Gap& gap) {
      return std::any_of(outlines_.begin(), outlines_.end(), [&](const Outline& own) {
        return is_underfoot(own) && own.fills(viewer_, gap.from + gap.to);
      });
    };
    const auto right_of = [](Point way) { return Point{way.y, -way.x}; };
    while (!is_along(gaps_[0].from, *side_)) std::rotate(gaps_.begin(), gaps_.begin() + 1, gaps_.end());
    if (is_filled(gaps_.front()) && is_filled(gaps_.back())) return;
    std::size_t first = 1;
    std::size_t last = gaps_.size() - 1;
    while (first < gaps_.size() && !is_walled(gaps_[first].from, right_of(gaps_[first].from))) ++first;
    while (last > 0 && !is_walled(gaps_[last].from, right_of(gaps_[last].from) * -1)) --last;
    for (; first < last; ++first) gaps_[first].is_dark = true;
  }

  /// Of the walls that count, the first that is ordinary or that is further off than some terrain.
  template <typename Counts>
  static std::optional<Wall> stopper(const Gap& gap, const Counts& counts) {
    std::optional<Fraction> passed = gap.is_past_terrain ? std::optional(Fraction{}) : std::nullopt;
    for (const Met& met : gap.met) {
      if (!counts(met)) continue;
      if (!met.terrain || (passed && *passed < met.t)) return met.wall;
      passed = met.t;
    }
    return std::nullopt;
  }

  /// To every wall end and every crossing of two walls, and along the axes, in order.
  std::vector<Point> directions_of_interest(const std::vector<Outline>& outlines) const {
    std::vector<Point> directions{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (side_) directions.insert(directions.end(), {*side_, *side_ * -1});
    std::vector<Wall> earlier;
    for (const Outline& outline : outlines) {
      for (const Wall& wall : outline.walls) {
        directions.push_back(wall.a - viewer_);
        directions.push_back(wall.b - viewer_);
        for (const Wall& other : earlier) {
          const auto t = other.hit(wall.a, wall.b - wall.a);
          if (t && t->top < t->bottom)
            directions.push_back((wall.a - viewer_) * t->bottom + (wall.b - wall.a) * t->top);
        }
        earlier.push_back(wall);
      }
    }
    std::erase(directions, Point{});
    const auto is_upper = [](Point p) { return p.y > 0 || (p.y == 0 && p.x > 0); };
    std::sort(directions.begin(), directions.end(),
              [&](Point a, Point b) { return is_upper(a) != is_upper(b) ? is_upper(a) : cross(a, b) > 0; });
    directions.erase(
        std::unique(directions.begin(), directions.end(), [](Point a, Point b) { return cross(a, b) == 0; }),
        directions.end());
    return directions;
  }

  /// The integral of min(range, distance to the wall)^2 / 2 over an interval of angles.
  double swept(Wall wall, double from, double to, double range) const {
    if (from >= to) return 0;
    if (cross(wall.a - viewer_, wall.b - viewer_) < 0) std::swap(wall.a, wall.b);
    const Point edge = wall.b - wall.a;
    const double height = static_cast<double>(cross(wall.a - viewer_, edge)) / norm(edge);
    const double start = std::remainder(from - angle({edge.y, -edge.x}), turn);
    const double widest = std::acos(std::min(height / range, 1.0));
    const double low = std::clamp(start, -widest, widest);
    const double high = std::clamp(start + (to - from), -widest, widest);
    const double on_arc = (to - from) - (high - low);
    return height * height * (std::tan(high) - std::tan(low)) / 2 + (on_arc > 1e-12 ? range * range * on_arc / 2 : 0);
  }

  std::vector<Outline> outlines_;
  Point viewer_;
  std::optional<Slope> slope_;
  std::optional<Point> side_;
  std::vector<Gap> gaps_;
};

/// The distinct places, in order, at which a ray meets some outlines.
inline std::vector<Fraction> hits(const std::vector<Outline>& outlines, Point origin, Point direction) {
  std::vector<Fraction> places;
  for (const Outline& outline : outlines) {
    for (const Wall& wall : outline.walls) {
      const auto t = wall.hit(origin, direction);
      if (t && outline.blocks(wall, origin)) places.push_back(*t);
    }
  }
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end(), [](Fraction a, Fraction b) { return !(a < b); }),
               places.end());
  return places;
}

/// Whether a ray starts on the rim of some solid that fills one side of it. It is at most 8 long.
inline bool starts_dark(const std::vector<Outline>& outlines, Point origin, Point direction, std::int64_t side) {
  const Point beside = direction * 4096 + Point{-direction.y, direction.x} * side;
  return std::any_of(outlines.begin(), outlines.end(), [&](const Outline& outline) {
    return !outline.terrain && outline.has_on_rim(origin) && outline.fills(origin, beside);
  });
}

inline bool heads_into_ground(const std::vector<Outline>& outlines, Point origin, Point direction) {
  return starts_dark(outlines, origin, direction, 1) && starts_dark(outlines, origin, direction, -1);
}

/// Where a ray stops: at the first ordinary wall, or at the second place with terrain.
inline std::optional<Fraction> stop_of(std::vector<Outline> outlines, Point origin, Point direction) {
  if (heads_into_ground(outlines, origin, direction)) return Fraction{};
  const std::vector<Fraction> all = hits(outlines, origin, direction);
  std::erase_if(outlines, [](const Outline& outline) { return outline.terrain; });
  const std::vector<Fraction> ordinary = hits(outlines, origin, direction);
  if (!ordinary.empty() && !(all[0] < ordinary[0])) return all[0];
  return all.size() > 1 ? std::optional(all[1]) : std::nullopt;
}

/// The same for a ray that slopes.
inline std::optional<Fraction> stop_of(const std::vector<Outline>& outlines, const Climb& line) {
  std::vector<Outline> standing = outlines;
  std::erase_if(standing, [&](const Outline& outline) { return !outline.stands_at(line.eye); });
  if (heads_into_ground(standing, line.origin, line.way)) return Fraction{};
  std::vector<Outline> met = outlines;
  for (Outline& outline : met) {
    outline.shape = sightline::Shape::polyline;
    std::erase_if(outline.walls, [&](const Wall& wall) {
      const auto t = wall.hit(line.origin, line.way);
      return !t || Fraction{line.run, 1} < *t || !line.is_within(outline, *t);
    });
  }
  const std::optional<Fraction> wall = stop_of(met, line.origin, line.way);
  const auto places_shut = [&](std::int64_t side) {
    return starts_dark(standing, line.origin, line.way, side) ? std::vector<Fraction>(1)
                                                              : caps_met(outlines, line, side);
  };
  const std::vector<Fraction> left = places_shut(1);
  const std::vector<Fraction> right = places_shut(-1);
  if (left.empty() || right.empty()) return wall;
  return std::min(std::max(left[0], right[0]), wall.value_or(Fraction{line.run, 1}));
}

}  // namespace reference
