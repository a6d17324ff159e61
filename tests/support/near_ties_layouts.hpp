#pragma once

#include "levels/random.hpp"

#include <sightline/geometry/shapes.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

// Families of walls, viewers and targets that are ties but for rounding, so that plain arithmetic often decides
// wrongly.

namespace near_ties {

using Point = sightline::Vec2<double>;

template <typename T>
inline constexpr int digits = std::numeric_limits<T>::digits;

template <typename T>
inline constexpr bool is_float = sizeof(T) == sizeof(float);

inline Point toward(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline Point left_of(Point v) { return {-v.y, v.x}; }
inline double norm(Point v) { return std::hypot(v.x, v.y); }

/// The nearest `T`, or zero where the library counts it as that.
template <typename T>
T stored(double value) {
  return std::abs(value) < (is_float<T> ? 1.001e-30 : 1.001e-50) ? T{0} : static_cast<T>(value);
}

template <typename T>
sightline::Vec2<T> stored(Point point) {
  return {stored<T>(point.x), stored<T>(point.y)};
}

/// The number that is `steps` further up than `value`.
template <typename T>
T nudged(T value, int steps) {
  const T end = (std::numeric_limits<T>::max)();
  for (int i = 0; i < std::abs(steps); ++i) value = std::nextafter(value, steps > 0 ? end : -end);
  return stored<T>(static_cast<double>(value));
}

/// The viewer and the targets are strictly within the bounds. Walls may pass them.
template <typename T>
struct Layout {
  sightline::Aabb<T> bounds;
  sightline::Vec2<T> viewer{0, 0};
  std::vector<sightline::Segment<T>> walls;
  std::vector<sightline::Vec2<T>> targets;
};

/// Draws one layout from -16 to 16 both ways, then shifts it, and scales it by a power of two.
template <typename T>
class Drawing {
 public:
  using Family = void (Drawing::*)();

  Drawing(levels::Random& random, double scale, Point shift) : random_(random), scale_(scale), shift_(shift) {
    layout_.bounds = {place({-16, -16}), place({16, 16})};
  }

  Layout<T> draw(Family family) {
    (this->*family)();
    return std::move(layout_);
  }

  /// Wall ends and targets along one line of sight.
  void corners_in_line() {
    const Point viewer = view_from(spot(3));
    const Point way = direction();
    for (int i = random_.whole(2, 5); i > 0; --i) {
      const Point corner = viewer + way * random_.real(0.1, 8);
      const Point arm = toward(random_.angle());
      wall(corner, corner + arm * (2 * fraction(6)));
      targets_round(corner, 1);
    }
    for (int i = 0; i < 8; ++i) targets_round(viewer + way * random_.real(4, 12), 1);
  }

  /// Walls through one point, some nearly parallel, with a corner on the way there.
  void walls_through_a_point() {
    const Point hub = spot(3);
    const Point way = direction();
    const Point viewer = view_from(hub - way * random_.real(1, 8));
    const Point common = random_.chance(0.3) ? way : toward(random_.angle());
    for (int i = random_.whole(2, 4); i > 0; --i) {
      const Point arm = random_.chance(0.5) ? toward(random_.angle()) : common + left_of(common) * hair(digits<T>);
      const Point end = hub + arm * random_.real(1, 4);
      wall(random_.chance(0.2) ? hub : hub - arm * random_.real(1, 4), end);
    }
    const Point corner = viewer + (hub - viewer) * random_.real(0.2, 0.9);
    if (random_.chance(0.5)) wall(corner, corner + toward(random_.angle()));
    targets_round(hub, 3);
    for (int i = 0; i < 8; ++i) targets_round(hub + spot(std::ldexp(4.0, -digits<T>)), 1);
    for (int i = 0; i < 3; ++i) targets_round(hub + way * hair(digits<T>), 1);
  }

  /// The ties of a small lattice, each broken by a hair where a coordinate is zero.
  void lattice_off_by_a_hair() {
    const double step = std::ldexp(random_.whole(1 << 19, 1 << 20), -20);
    const int depth = random_.whole(40, 56);
    const auto blurred = [&](Point point) { return point * step + spot(std::ldexp(1.0, -depth)); };
    view_from(blurred(random_.chance(0.7) ? Point(0, 0) : lattice_point(3)));
    for (int i = 0; i < 6; ++i) {
      const Point start = lattice_point(3);
      const Point end = blurred(start + lattice_point(2));
      wall(blurred(start), end);
      for (const double multiple : {1, 2, 3}) targets_round(blurred(start * multiple), 0);
    }
  }

  /// A small lattice in a basis of two long vectors whose cross product is 1, made by Euclid's algorithm in reverse.
  /// So the cross products are as small as ever, but their terms fill twice the digits of `T`.
  void sheared_lattice() {
    const double most = std::ldexp(1.0, random_.whole(digits<T> / 2, digits<T> - 4));
    Point u(1, 0);
    Point v(0, random_.chance(0.5) ? 1 : -1);
    while (4 * (norm(u) + norm(v)) < most) v = std::exchange(u, v + u * static_cast<double>(random_.whole(1, 3)));
    const auto sheared = [&](Point point) { return (u * point.x + v * point.y) / most; };
    view_from(sheared(lattice_point(3)));
    for (int i = 0; i < 6; ++i) {
      const Point start = lattice_point(3);
      wall(sheared(start), sheared(start + lattice_point(2)));
    }
    for (int i = 0; i < 14; ++i) targets_round(sheared(lattice_point(5)), 0);
  }

  /// Walls so short, and so far off, that rounding hardly tells their distances or directions apart.
  void distant_specks() {
    const Point way = direction();
    const Point viewer = view_from(way * random_.real(1, 12));
    const int depth = random_.chance(0.5) ? digits<T> : digits<double>;
    const double size = std::ldexp(norm(viewer), -depth - random_.whole(-3, 6));
    const Point across = left_of(viewer) * std::ldexp(1.0, -random_.whole(24, 34));
    if (random_.chance(0.5)) wall(-across, across);
    for (int i = 0; i < 4; ++i) {
      const Point end = spot(size);
      wall(end, spot(size));
      targets_round(end, 1);
    }
    targets_round({0, 0}, 0);
    for (int i = 0; i < 6; ++i) targets_round(spot(size), 0);
  }

  /// A viewer very close to a long wall, which other walls end on or run along.
  void viewer_against_a_wall() {
    const Point along(stored<T>(direction()));
    const double gap = std::ldexp(1.0, -random_.whole(digits<T> - 18, digits<T> + 2));
    const Point hub = random_.chance(0.7) ? Point(0, 0) : spot(3);
    view_from(hub + left_of(along) * gap);
    const auto on_line = [&](double low, double high) { return hub + along * random_.real(low, high); };
    for (int i = random_.whole(1, 2); i > 0; --i) {
      const Point start = on_line(-8, -2);
      wall(start, on_line(2, 8));
    }
    for (int i = random_.whole(0, 3); i > 0; --i) {
      const Point foot = on_line(-2, 2);
      wall(foot, foot + left_of(along));
      targets_round(foot, 1);
    }
    for (int i = 0; i < 8; ++i) targets_round(hub + left_of(along) * std::ldexp(random_.real(-2, 2), -digits<T>), 0);
    targets_round(hub - left_of(along), 0);
    targets_round(hub + left_of(along), 0);
  }

  /// Corners on one circle, about the viewer or not. No triangulation of them is clearly the best.
  void corners_on_a_circle() {
    const Point center = spot(3);
    const double radius = random_.real(1, 8);
    view_from(random_.chance(0.5) ? center : spot(3));
    for (int i = 0; i < 8; ++i) {
      const double angle = random_.angle();
      const Point corner = center + toward(angle) * radius;
      wall(corner, center + toward(angle + fraction(digits<T>)) * radius);
      targets_round(corner, 1);
    }
  }

  /// Shadows on a wall that is seen almost edge-on, or whose ends are far outside the bounds.
  void shadows_on_a_long_wall() {
    const Point viewer = view_from(spot(3));
    const Point way = direction();
    const Point hub = viewer + way * random_.real(4, 8);
    const bool is_edge_on = random_.chance(0.5);
    const Point along = is_edge_on ? way + left_of(way) * hair(digits<T> - 4) : toward(random_.angle());
    const double length = is_edge_on || scale_ > 1 ? 3 : 3 / fraction(44);
    wall(hub - along * length, hub + along * length);
    const Point corner = viewer + way * random_.real(0.1, 1);
    wall(corner, corner + toward(random_.angle()));
    for (int i = 0; i < 6; ++i) targets_round(hub + along * random_.real(-2, 2), 1);
  }

  /// Pairs of short walls, of which the further one peeks past the nearer by a hair, or just fails to.
  void corners_peeking() {
    const Point viewer = view_from(spot(3));
    for (int i = 0; i < 4; ++i) {
      const Point way = direction();
      const Point aside = left_of(way) * (random_.chance(0.5) ? 0.2 : -0.2);
      for (const double distance : {random_.real(1, 2), random_.real(4, 8)}) {
        wall(viewer + way * distance, viewer + way * distance + aside);
      }
      targets_round(viewer + way * random_.real(9, 12), 1);
    }
  }

  /// Two walls that start a hair from the viewer, and lead away side by side.
  void walls_from_beside_the_viewer() {
    view_from({0, 0});
    const Point along(stored<T>(direction() * 4.0));
    const double gap = std::ldexp(1.0, -random_.whole(30, 60));
    for (const double length : {1, 2}) wall(spot(gap), along * length);
    for (const double share : {0.25, 0.5, 1.0, 2.5}) targets_round(along * share, 1);
  }

 private:
  /// From 1 down to 2^-depth, with every size as likely.
  double fraction(int depth) { return std::exp2(-random_.real(0, depth)); }

  double hair(int depth) {
    const double size = fraction(depth);
    return random_.chance(0.5) ? size : -size;
  }

  /// Within `size` of (0, 0) both ways, and often much closer, where the numbers are denser.
  Point spot(double size) {
    const double limit = size > 1 && random_.chance(0.4) ? size * fraction(60) : size;
    return random_.point_in<double>({{-limit, -limit}, {limit, limit}});
  }

  /// Often along an axis, or a hair off one.
  Point direction() {
    if (random_.chance(0.7)) return toward(random_.angle());
    const Point axis = std::array<Point, 5>{{{1, 0}, {0, 1}, {0, -1}, {-1, 0}, {-1, 0}}}[random_.index(5)];
    return random_.chance(0.5) ? axis : axis + left_of(axis) * hair(60);
  }

  Point lattice_point(int most) {
    const int x = random_.whole(-most, most);
    return {x, random_.whole(-most, most)};
  }

  sightline::Vec2<T> place(Point point) const { return stored<T>((point + shift_) * scale_); }

  /// Returns the viewer as it was rounded.
  Point view_from(Point point) {
    layout_.viewer = place(point);
    return Point(layout_.viewer) / scale_ - shift_;
  }

  void wall(Point a, Point b) {
    if (place(a) != place(b)) layout_.walls.push_back({place(a), place(b)});
  }

  /// The point itself, and `count` of its closest neighbours.
  void targets_round(Point point, int count) {
    const sightline::Vec2<T> target = place(point);
    layout_.targets.push_back(target);
    for (int i = 0; i < count; ++i) {
      const T x = nudged(target.x, random_.whole(-1, 1));
      layout_.targets.push_back({x, nudged(target.y, random_.whole(-1, 1))});
    }
  }

  levels::Random& random_;
  double scale_;
  Point shift_;
  Layout<T> layout_;
};

template <typename T>
inline constexpr std::array families{&Drawing<T>::corners_in_line,       &Drawing<T>::walls_through_a_point,
                                     &Drawing<T>::lattice_off_by_a_hair, &Drawing<T>::sheared_lattice,
                                     &Drawing<T>::distant_specks,        &Drawing<T>::viewer_against_a_wall,
                                     &Drawing<T>::corners_on_a_circle,   &Drawing<T>::shadows_on_a_long_wall,
                                     &Drawing<T>::corners_peeking,       &Drawing<T>::walls_from_beside_the_viewer};

}  // namespace near_ties
