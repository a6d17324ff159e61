#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/geometry/detail/crossing.hpp>
#include <sightline/geometry/detail/lanes.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace sightline::detail {

/// The vertices of a mesh. Nearly all are points, and stand for themselves. A crossing of two walls that no `T` can
/// hold is listed here, and its number is written as a point far beyond any coordinate. So triangles stay small, edits
/// copy and compare both kinds alike, and a query's test for being in range catches crossings at no extra cost.
template <typename T>
class Vertices {
 public:
  using Vertex = Vec2<T>;

  static bool is_crossing(Vertex v) { return v.x >= beyond; }
  static bool any_is_crossing(Vertex a, Vertex b, Vertex c) { return greater(greater(a.x, b.x), c.x) >= beyond; }

  /// One bit for each of four vertices, given their x, that is a crossing.
  static unsigned crossings_among(Lanes<T> x) { return above(x, Lanes<T>::all(beyond / 2)); }

  bool has_crossings() const { return crossings_.size() > 0; }
  const Crossing<T>& crossing(Vertex v) const { return crossings_[number_of(v)]; }
  Real2 position(Vertex v) const { return is_crossing(v) ? crossing(v).position : Real2(v); }

  /// The vertex where two walls cross.
  Vertex add(const Segment<T>& p, const Segment<T>& q) {
    const Crossing<T> made = Crossing<T>::of(p, q);
    const Vertex point = flushed(rounded<T>(made.position));
    if (detail::orient(p.a, p.b, point) == 0 && detail::orient(q.a, q.b, point) == 0) return point;
    const Index number = crossings_.add(made);
    return {beyond + unfused(static_cast<T>(number >> 20) * step), static_cast<T>(number & 0xfffff)};
  }

  void release(Vertex v) {
    if (is_crossing(v)) crossings_.release(number_of(v));
  }

  /// A number with the exact sign of the orientation of three vertices.
  double orient(Vertex a, Vertex b, Vertex c) const {
    return any_is_crossing(a, b, c) ? orient_crossings(a, b, c) : detail::orient(a, b, c);
  }

  /// Positive when a vertex is to the left of a wall's line. The sign is exact.
  double side(const Segment<T>& wall, Vertex v) const {
    if (v == wall.a || v == wall.b) return 0;
    return orient(wall.a, wall.b, v);
  }

  /// A number with the exact sign of cross(tip - tail, v - origin).
  double side(Real2 tail, Real2 tip, Real2 origin, Vertex v) const {
    return is_crossing(v) ? side_of_crossing(tail, tip, origin, crossing(v)) : turn(tail, tip, origin, v);
  }

 private:
  static constexpr T beyond = T(0x1p60);
  static constexpr T step = T(0x1p48);

  static Index number_of(Vertex v) {
    return static_cast<Index>(static_cast<int>((v.x - beyond) / step)) << 20 |
           static_cast<Index>(static_cast<int>(v.y));
  }

  /// Moving an end of one factor by e changes a cross product by at most e times the taxicab length of the other. The
  /// product's own four roundings are in the second term.
  static bool is_sure(double area, Real2 u, Real2 v, double error) {
    return std::abs(area) >
           unfused(error * (taxicab(u) + taxicab(v) + error + error)) + unfused(0x1p-50 * taxicab(u) * taxicab(v));
  }

  SIGHTLINE_DETAIL_NOINLINE static double side_of_crossing(Real2 tail, Real2 tip, Real2 origin, const Crossing<T>& at) {
    const double area = cross(tip - tail, at.position - origin);
    return is_sure(area, tip - tail, at.position - origin, Crossing<T>::error_at(at.position))
               ? area
               : at.exact_side(tail, tip, origin);
  }

  SIGHTLINE_DETAIL_NOINLINE double orient_crossings(Vertex a, Vertex b, Vertex c) const {
    const std::array<Vertex, 3> all{a, b, c};
    std::array<Real2, 3> at;
    double error = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      at[i] = position(all[i]);
      if (is_crossing(all[i])) error += Crossing<T>::error_at(at[i]);
    }
    const double area = cross(at[1] - at[0], at[2] - at[0]);
    if (is_sure(area, at[1] - at[0], at[2] - at[0], error)) return area;
    return a == b || b == c || c == a || share_a_wall(all) ? 0 : orient_exactly(all);
  }

  /// The commonest tie: all three are on a wall that makes one of them.
  bool share_a_wall(const std::array<Vertex, 3>& all) const {
    const auto holds_all = [&](const Segment<T>& wall) {
      bool holds = true;
      for (const Vertex v : all)
        holds = holds && (is_crossing(v) ? crossing(v).is_along(wall) : detail::orient(wall.a, wall.b, v) == 0);
      return holds;
    };
    const Crossing<T>& some = crossing(all[is_crossing(all[0]) ? 0 : (is_crossing(all[1]) ? 1 : 2)]);
    return holds_all(some.p) || holds_all(some.q);
  }

  SIGHTLINE_DETAIL_COLD int orient_exactly(const std::array<Vertex, 3>& all) const {
    const auto exactly = [&](Vertex v) {
      if (is_crossing(v)) return crossing(v).exactly_from({});
      return Homogeneous<BigFloat>{BigFloat(Real2(v).x), BigFloat(Real2(v).y), BigFloat(1)};
    };
    const std::array<Homogeneous<BigFloat>, 3> points{exactly(all[0]), exactly(all[1]), exactly(all[2])};
    const auto term = [&](std::size_t i, std::size_t j, std::size_t k) {
      return points[i].scale * (points[j].x * points[k].y - points[j].y * points[k].x);
    };
    return (term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1)).sign() * points[0].scale.sign() * points[1].scale.sign() *
           points[2].scale.sign();
  }

  Pool<Crossing<T>> crossings_;
};

}  // namespace sightline::detail
