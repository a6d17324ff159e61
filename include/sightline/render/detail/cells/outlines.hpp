#pragma once

#include <sightline/render/detail/cells/scanner.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

// The shapes that can be turned into cells. Each has:
//
//     box()             Holds its outline, in world units.
//     rounding()        How far that may be from the true one.
//     trace(pen)        Gives the outline to an `OutlinePen`.
//     contains(point)   The truth, for the centres that are too close to the outline to tell.

namespace sightline::detail {

template <typename T>
double rounding_in(const Aabb<T>& box) {
  return unfused(2 * static_cast<double>(std::numeric_limits<T>::epsilon()) * magnitude(box));
}

/// An exact polygon's range is drawn as true arcs, so its chords make no difference.
template <typename T>
struct PolygonOutline {
  const VisibilityPolygon<T>& polygon;
  Aabb<T> bounding_box = polygon.bounding_box();

  /// The chords have vertices on the axes, so the arcs keep within their box.
  const Aabb<T>& box() const { return bounding_box; }
  double rounding() const { return rounding_of(polygon, bounding_box); }
  bool contains(Vec2<T> point) const { return PolygonAccess::slices(polygon).contains(flushed(point)); }

  template <typename Pen>
  void trace(Pen& pen) const {
    const Real2 center = pen.place_of(polygon.origin());
    const auto vertices = polygon.vertices();
    // The viewer itself may still be seen.
    if (vertices.empty()) return Pen::touches ? void() : pen.line(center, center);
    const auto edges = polygon.edges();
    const bool is_exact = polygon.rays().empty();
    const auto after = [&](std::size_t i) { return i + 1 < vertices.size() ? i + 1 : 0; };
    // In a sampled polygon, one lit ray between dark ones overlaps nothing.
    const auto has_area = [&](std::size_t i) {
      return cross(Real2(vertices[i]) - polygon.origin(), Real2(vertices[after(i)]) - polygon.origin()) > 0;
    };
    const Real2 first = pen.place_of(vertices[0]);
    Real2 from = first;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const bool is_arc = is_exact && edges[i].kind == EdgeKind::range;
      if (is_arc) i = last_chord_of_quarter(i);
      const Real2 to = after(i) == 0 ? first : pen.place_of(vertices[i + 1]);
      if (is_arc) {
        pen.arc(from, to, center, PolygonAccess::slices(polygon).range);
      } else if (!Pen::touches || is_exact || has_area(i) || has_area(after(i)) ||
                 has_area(i > 0 ? i - 1 : vertices.size() - 1)) {
        pen.line(from, to);
      }
      from = to;
    }
  }

  std::size_t last_chord_of_quarter(std::size_t chord) const {
    const auto vertices = polygon.vertices();
    const auto quarter_of = [&](std::size_t i) {
      const Real2 middle = (Real2(vertices[i]) - polygon.origin()) +
                           (Real2(vertices[i + 1 < vertices.size() ? i + 1 : 0]) - polygon.origin());
      return std::pair(middle.x > 0, middle.y > 0);
    };
    const auto quarter = quarter_of(chord);
    while (chord + 1 < vertices.size() && polygon.edges()[chord + 1].kind == EdgeKind::range &&
           quarter_of(chord + 1) == quarter)
      ++chord;
    return chord;
  }
};

template <typename T>
struct CircleOutline {
  Circle<T> circle;

  Aabb<T> box() const { return padded(Aabb<T>{circle.center, circle.center}, circle.radius); }
  double rounding() const { return rounding_in(box()); }
  bool contains(Vec2<T> point) const {
    return is_within(flushed(circle.center), flushed(point), static_cast<double>(circle.radius));
  }

  template <typename Pen>
  void trace(Pen& pen) const {
    if (Pen::touches && circle.radius == 0) return;
    const auto radius = static_cast<double>(circle.radius);
    const auto place = [&](double x, double y) { return pen.place_of(Real2(circle.center) + Real2(x, y)); };
    const std::array ends{place(radius, 0), place(0, radius), place(-radius, 0), place(0, -radius)};
    for (std::size_t i = 0; i < 4; ++i) pen.arc(ends[i], ends[(i + 1) % 4], place(0, 0), radius);
  }
};

template <typename T>
struct BoxOutline {
  Aabb<T> whole;

  const Aabb<T>& box() const { return whole; }
  double rounding() const { return rounding_in(whole); }
  bool contains(Vec2<T> point) const { return whole.contains(point); }

  template <typename Pen>
  void trace(Pen& pen) const {
    const auto [lower, upper] = whole;
    if (Pen::touches && (lower.x == upper.x || lower.y == upper.y)) return;
    pen.ring(std::array<Vec2<T>, 4>{{lower, {upper.x, lower.y}, upper, {lower.x, upper.y}}});
  }
};

/// Triangles that do not overlap, of which `corner(index)` gives the corners. A centre within rounding of one is in it.
template <typename T, typename Corner>
struct TriangleOutlines {
  std::span<const std::uint32_t> indices;
  Corner corner;
  Aabb<T> bounding_box = box_of_corners();

  const Aabb<T>& box() const { return bounding_box; }
  double rounding() const { return rounding_in(bounding_box); }
  bool contains(Vec2<T> /*point*/) const { return true; }

  template <typename Pen>
  void trace(Pen& pen) const {
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
      const std::array<Real2, 3> ends{corner(indices[i]), corner(indices[i + 1]), corner(indices[i + 2])};
      if (cross(ends[1] - ends[0], ends[2] - ends[0]) > 0) pen.ring(ends);
    }
  }

  Aabb<T> box_of_corners() const {
    Aabb<T> all{everywhere<T>().upper, everywhere<T>().lower};
    for (const std::uint32_t index : indices) all = joined(all, corner(index));
    return indices.empty() ? Aabb<T>{} : all;
  }
};

}  // namespace sightline::detail
