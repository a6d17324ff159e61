#pragma once

#include "levels/generate.hpp"
#include "light_check.hpp"
#include "twin_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

namespace support {

inline Place place_of(reference::Point p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }
inline double size_of(Place v) { return std::hypot(v.x, v.y); }
inline double area_of(Place u, Place v) { return u.x * v.y - u.y * v.x; }

/// From the nearest point of a segment to another point.
inline Place offset_from(Place a, Place b, Place point) {
  const Place edge = b - a;
  const double square = edge.x * edge.x + edge.y * edge.y;
  const double share = square == 0 ? 0 : ((point.x - a.x) * edge.x + (point.y - a.y) * edge.y) / square;
  return point - (a + edge * std::clamp(share, 0.0, 1.0));
}

inline bool do_cross(Place a, Place b, Place c, Place d) {
  return area_of(b - a, c - a) * area_of(b - a, d - a) < 0 && area_of(d - c, a - c) * area_of(d - c, b - c) < 0;
}

inline double distance_between(Place a, Place b, Place c, Place d) {
  return do_cross(a, b, c, d) ? 0
                              : std::min({size_of(offset_from(a, b, c)), size_of(offset_from(a, b, d)),
                                          size_of(offset_from(c, d, a)), size_of(offset_from(c, d, b))});
}

/// Checks swept discs, nearby walls and cover by brute force, in steps of the lattice. The lattice is exact.
template <typename T>
class SizeCheck {
 public:
  /// `outlines` are those that stand at the view's eye. Returns what went wrong, or an empty string.
  std::string fault(const TwinScenes<T>& twins, const std::vector<reference::Outline>& outlines,
                    const sl::View<T>& view) {
    twins_ = &twins;
    fault_.clear();
    blocking_.clear();
    all_.clear();
    for (const reference::Outline& outline : outlines) {
      for (const reference::Wall& wall : outline.walls) {
        if (wall.a != wall.b) all_.push_back(wall);
        if (wall.a != wall.b && outline.blocks(wall, twins.lattice_point(view.origin))) blocking_.push_back(wall);
      }
    }
    check_nearest(view);
    check_cast(outlines, view);
    check_box(view.filter);
    check_cover(view);
    return fault_;
  }

 private:
  using Point = reference::Point;
  static constexpr int side = TwinScenes<T>::side;
  static constexpr double tolerance = 1024 * double{std::numeric_limits<T>::epsilon()} + 1e-10;

  void require(bool holds, const char* otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
  }

  Place steps(sl::Vec2<T> point) const { return Place(point) / twins_->unit; }
  static Place gap_to(reference::Wall wall, Place point) {
    return offset_from(place_of(wall.a), place_of(wall.b), point);
  }

  static bool are_alike(const std::optional<sl::Hit<T>>& a, const std::optional<sl::Hit<T>>& b) {
    return a ? b && a->body == b->body && a->point == b->point && a->normal == b->normal && a->distance == b->distance
             : !b;
  }

  /// Whether a hit's point is on the wall that it names, with `center` so far along its normal.
  bool is_sound(const sl::Hit<T>& hit, Place center, double distance, double slant) {
    twins_->meshed.walls(hit.body, segments_);
    const auto holds = [&](const sl::Segment<T>& wall) {
      return size_of(offset_from(steps(wall.a), steps(wall.b), steps(hit.point))) < tolerance;
    };
    return (hit.cell ? std::any_of(segments_.begin(), segments_.end(), holds) : holds(segments_.at(hit.wall))) &&
           std::abs(size_of(Place(hit.normal)) - 1) < tolerance &&
           size_of(steps(hit.point) + Place(hit.normal) * distance - center) < tolerance + slant * distance;
  }

  void check_nearest(const sl::View<T>& view) {
    const double most = twins_->one_in(2) ? twins_->choose(0, 4) : 99;
    const auto hit = sl::nearest_wall(twins_->meshed, view.origin, view.filter, static_cast<T>(most * twins_->unit));
    require(
        are_alike(hit, sl::nearest_wall(twins_->loose, view.origin, view.filter, static_cast<T>(most * twins_->unit))),
        "optimize() changed the nearest wall");
    double least = 100;
    for (const reference::Wall& wall : blocking_) least = std::min(least, size_of(gap_to(wall, steps(view.origin))));
    require(
        hit ? std::abs(double{hit->distance} / twins_->unit - least) < tolerance : least > most - 1e-12 && least > 0,
        "the nearest wall differs from brute force");
    require(!hit || is_sound(*hit, steps(view.origin), least, 0), "the nearest point is not on its wall");
  }

  void check_cast(const std::vector<reference::Outline>& outlines, const sl::View<T>& view) {
    Point way = twins_->point(-4, 4);
    if (twins_->one_in(3) || way == Point{}) way = {0, twins_->choose(0, 1) * 2 - 1};
    const double radius = twins_->choose(0, 6) / 4.0;
    const double most = twins_->one_in(2) ? twins_->choose(0, 8) : 64;
    const sl::Circle<T> disc{view.origin, static_cast<T>(radius * twins_->unit)};
    const T reach = most == 64 ? sl::unlimited<T> : static_cast<T>(most * twins_->unit);
    const auto hit = sl::cast_circle(twins_->meshed, disc, twins_->at(way), view.filter, reach);
    require(are_alike(hit, sl::cast_circle(twins_->loose, disc, twins_->at(way), view.filter, reach)),
            "optimize() changed a disc's hit");

    const Place start = steps(view.origin);
    const Place heading = place_of(way) / norm(way);
    const double moved = hit ? double{hit->distance} / twins_->unit : most;
    const Place end = start + heading * moved;
    const bool is_entering = reference::heads_into_ground(outlines, twins_->lattice_point(view.origin), way);
    require(!is_entering || (hit && moved == 0), "a disc goes into the solid that its centre is on");
    bool is_stopped = is_entering;
    for (const reference::Wall& wall : blocking_) {
      // Tiles join their faces and joints split walls, so the nearest wall on a line stands for all on it.
      Place before = gap_to(wall, start);
      for (const reference::Wall& own : all_) {
        if (cross(own.b - own.a, wall.a - own.a) == 0 && cross(own.b - own.a, wall.b - own.a) == 0 &&
            size_of(gap_to(own, start)) < size_of(before))
          before = gap_to(own, start);
      }
      const Place after = gap_to(wall, end);
      const double rise = after.x * heading.x + after.y * heading.y;
      const bool must_close_in =
          (way.x == 0 || way.y == 0) && size_of(before) > radius - tolerance && size_of(before) > 1e-9;
      is_stopped |= size_of(after) < radius + tolerance && rise < (must_close_in ? 0 : 1e-9);
      if (size_of(before) < 1e-9) continue;
      const bool comes_closer = before == gap_to(wall, start) && before.x * heading.x + before.y * heading.y < -1e-9;
      require(size_of(before) > radius + 1e-9 || !comes_closer || (hit && moved == 0),
              "a disc that starts on a wall goes further in");
      require(distance_between(place_of(wall.a), place_of(wall.b), start, end) >
                  std::max(std::min(radius, size_of(before)) - tolerance, 0.0),
              "a disc goes across a wall");
    }
    if (!hit) return;
    require(moved <= most && is_stopped, "a disc stops with nothing in its way");
    require(is_sound(*hit, end, size_of(end - steps(hit->point)), moved == 0 ? 0.04 : 0) &&
                size_of(end - steps(hit->point)) < radius + tolerance,
            "a disc's contact is not on its wall");
  }

  void check_box(const sl::Filter& filter) {
    const Point lower = twins_->point(-1, side);
    const Point upper = lower + twins_->point(0, 5);
    const sl::Aabb<T> box{twins_->at(lower), twins_->at(upper)};
    const auto touches = [&](Place a, Place b) {
      const auto corners = levels::rectangle(place_of(lower), place_of(upper));
      bool does = sl::Aabb<double>{corners[0], corners[2]}.contains(a);
      for (std::size_t i = 0; i < 4; ++i) does |= distance_between(a, b, corners[i], corners[(i + 1) % 4]) < 1e-9;
      return does;
    };
    sl::walls_in(twins_->meshed, box, listed_, filter);
    sl::walls_in(twins_->loose, box, other_, filter);
    require(listed_ == other_, "optimize() changed the walls in a box");
    // A tile map joins the faces of its cells.
    const auto covers = [&](const sl::PlacedWall<T>& own, reference::Wall wall) {
      const reference::Wall whole{twins_->lattice_point(own.segment.a), twins_->lattice_point(own.segment.b)};
      return whole.holds(wall.a) && whole.holds(wall.b);
    };
    for (const reference::Wall& wall : all_) {
      require(!touches(place_of(wall.a), place_of(wall.b)) ||
                  std::any_of(listed_.begin(), listed_.end(), [&](const auto& own) { return covers(own, wall); }),
              "a wall in a box is not listed");
    }
    for (const sl::PlacedWall<T>& own : listed_) {
      twins_->meshed.walls(own.body, segments_);
      require(touches(steps(own.segment.a), steps(own.segment.b)) &&
                  std::any_of(all_.begin(), all_.end(), [&](reference::Wall wall) { return covers(own, wall); }) &&
                  (twins_->meshed.tile(own.body, {0, 0}) || segments_.at(own.wall) == own.segment),
              "a wall is listed that is not in the box");
    }
  }

  /// Against the segments that cut a ring into thin rows. Between the heights of its corners, the rows vary smoothly
  /// but for the ends of shadows.
  void check_cover(sl::View<T> view) {
    std::vector<sl::Vec2<T>> ring(static_cast<std::size_t>(twins_->choose(3, 6)));
    for (sl::Vec2<T>& corner : ring) corner = twins_->at(twins_->point(0, side / 2) * 2);
    builder_.exact(twins_->meshed, view, seen_);
    check_ring(seen_, ring);
    builder_.exact(twins_->loose, view, region_);
    require(std::abs(*sl::seen_fraction(seen_, ring) - *sl::seen_fraction(region_, ring)) < T(1e-6),
            "a ring's share differs between a polygon and its region");
    if (!twins_->has_kinds) return;
    view.filter.elevation = {3, 0};
    builder_.exact(twins_->meshed, view, region_);
    check_ring(region_, ring);
  }

  template <typename Seen>
  void check_ring(const Seen& seen, const std::vector<sl::Vec2<T>>& ring) {
    constexpr int rows = 16 * side;
    double whole = 0;
    double part = 0;
    double jumps = 0;
    double before = 0;
    for (int row = 0; row < rows; ++row) {
      const double y = (row + 0.5) * side / rows;
      std::vector<double> crossings;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Place a = steps(ring[i]);
        const Place b = steps(ring[(i + 1) % ring.size()]);
        if ((a.y > y) != (b.y > y)) crossings.push_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
      }
      std::sort(crossings.begin(), crossings.end());
      double lit = 0;
      for (std::size_t i = 0; i < crossings.size(); i += 2) {
        const sl::Segment<T> stretch{Place(crossings[i], y) * twins_->unit, Place(crossings[i + 1], y) * twins_->unit};
        whole += crossings[i + 1] - crossings[i];
        lit += (crossings[i + 1] - crossings[i]) * double{*sl::seen_fraction(seen, stretch)};
      }
      part += lit;
      jumps += std::abs(lit - std::exchange(before, lit));
    }
    require(whole < 1 || std::abs(double{*sl::seen_fraction(seen, ring)} * whole - part) <= jumps / 2 + 0.01 * whole,
            "a ring's share differs from those of its rows");
  }

  const TwinScenes<T>* twins_ = nullptr;
  std::string fault_;
  std::vector<reference::Wall> all_;
  std::vector<reference::Wall> blocking_;
  std::vector<sl::Segment<T>> segments_;
  std::vector<sl::PlacedWall<T>> listed_;
  std::vector<sl::PlacedWall<T>> other_;
  sl::VisibilityBuilder<T> builder_;
  sl::VisibilityPolygon<T> seen_;
  sl::VisibleRegion<T> region_;
};

}  // namespace support
