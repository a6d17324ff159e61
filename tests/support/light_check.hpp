#pragma once

#include "drawing.hpp"
#include "twin_scenes.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace support {

/// Beside a point of the lattice, and on no line through two of them.
template <typename T>
sl::Vec2<T> off_lattice(const TwinScenes<T>& twins, reference::Point point) {
  return twins.at(point) + twins.at({1, 0}) * T(0.3183099) + twins.at({0, 1}) * T(0.5772157);
}

/// Checks one view's soft light and lit faces against its polygon and the scene's solids.
template <typename T>
class LightCheck {
 public:
  /// Returns the first thing that is wrong, or an empty string.
  std::string fault(const TwinScenes<T>& twins, const sl::View<T>& view) {
    const auto length = [&](int most) { return static_cast<T>(twins.choose(1, most) * twins.unit / 8); };
    builder_.exact(twins.meshed, view, seen_);
    const T depth = length(twins.one_in(4) ? 80 : 8);
    if (faces_.build(twins.meshed, seen_, depth) != sl::Status::ok) return "lit faces were refused";
    std::string found = faces_fault(twins, view);
    if (found.empty()) found = band_fault(twins, view, depth);
    if (found.empty()) found = soft_fault(twins, view, length(8));
    if (found.empty() && faces_.build(twins.meshed, soft_, depth) != sl::Status::ok) return "soft faces were refused";
    return found.empty() ? faces_fault(twins, view) : found;
  }

 private:
  static constexpr int side = TwinScenes<T>::side;

  /// By the parity of the walls due east.
  static bool is_ground(const TwinScenes<T>& twins, const sl::View<T>& view, sl::Vec2<T> point) {
    for (const auto& body : twins.bodies) {
      if (body.kind.terrain || (!view.filter.ignore.empty() && view.filter.ignore[0] == body.id)) continue;
      for (const reference::Outline& outline : twins.outlines_of(body, view.filter.mask, false)) {
        const auto is_east = [&](const reference::Wall& wall) {
          const sl::Vec2<T> a = twins.at(wall.a);
          const sl::Vec2<T> b = twins.at(wall.b);
          return (a.y > point.y) != (b.y > point.y) && (sl::detail::orient(a, b, point) > 0) == (b.y > a.y);
        };
        const bool is_odd = std::count_if(outline.walls.begin(), outline.walls.end(), is_east) % 2 == 1;
        const bool stands = !view.filter.elevation || outline.stands_at(std::llround(view.filter.elevation->eye));
        if (stands && outline.shape != sl::Shape::polyline && is_odd != (outline.shape == sl::Shape::room)) return true;
      }
    }
    return false;
  }

  std::string faces_fault(const TwinScenes<T>& twins, const sl::View<T>& view) {
    // Half the points are in a triangle, and half anywhere.
    const std::size_t triangles = faces_.indices().size() / 3;
    for (int i = 0; i < 12 && triangles > 0; ++i) {
      sl::Vec2<T> point = off_lattice(twins, twins.point(0, side));
      if (i % 2 == 0) {
        const std::size_t first = 3 * (static_cast<std::size_t>(twins.choose(0, 255)) % triangles);
        const auto corner = [&](std::size_t k) {
          return sl::Vec2<double>(faces_.vertices()[faces_.indices()[first + k]].position);
        };
        if (sl::detail::orient(corner(0), corner(1), corner(2)) < 0.02 * twins.unit * twins.unit) continue;
        point = sl::Vec2<T>(corner(0) * 0.2718 + corner(1) * 0.3141 + corner(2) * 0.4141);
      }
      const int count = drawn_at(faces_, point).count;
      if (count > 1) return "lit faces overlap";
      if (count == 1 && !is_ground(twins, view, point)) return "a lit face is outside solid ground";
    }
    return {};
  }

  /// Just behind each seen stretch that a solid starts at, something is lit.
  std::string band_fault(const TwinScenes<T>& twins, const sl::View<T>& view, T depth) {
    if (is_ground(twins, view, view.origin)) return {};
    for (std::size_t i = 0; i < seen_.vertices().size(); ++i) {
      const sl::Vec2<double> from(seen_.vertices()[i]);
      const sl::Vec2<double> along = sl::Vec2<double>(seen_.vertices()[(i + 1) % seen_.vertices().size()]) - from;
      const double length = std::hypot(along.x, along.y);
      if (seen_.edges()[i].kind != sl::EdgeKind::wall || length < 0.1 * twins.unit) continue;
      const auto behind = [&](double distance) {
        return sl::Vec2<T>(from + along * 0.4142 + sl::Vec2<double>(along.y, -along.x) * (distance / length));
      };
      const sl::Edge edge = seen_.edges()[i];
      const auto body =
          std::find_if(twins.bodies.begin(), twins.bodies.end(), [&](const auto& own) { return own.id == edge.body; });
      const bool is_thin =
          body->kind.terrain || (body->tiles.empty() && body->parts[edge.part].shape == sl::Shape::polyline);
      // A one-way solid may have let sight in.
      const sl::Vec2<T> point = behind(std::min(double{depth} / 2, twins.unit / 128));
      if (is_thin || is_ground(twins, view, behind(-twins.unit / 1024)) ||
          !is_ground(twins, view, behind(twins.unit / 1024)) || !is_ground(twins, view, point))
        continue;
      if (drawn_at(faces_, point).count == 0) return "a seen face is not lit";
    }
    return {};
  }

  std::string soft_fault(const TwinScenes<T>& twins, const sl::View<T>& view, T radius) {
    soft_.build(twins.loose, view, 0);
    double area = 0;
    for_each_drawn(soft_,
                   [&](const auto& c) { area += sl::detail::orient(c[0].position, c[1].position, c[2].position) / 2; });
    if (std::abs(area - double{seen_.area()}) > 1e-3 * twins.unit * twins.unit)
      return "a light with no radius is not its polygon";
    unoptimized_.build(twins.loose, view, radius);
    soft_.build(twins.meshed, view, radius);
    for (int i = 0; i < 6; ++i) {
      const sl::Vec2<T> point = off_lattice(twins, twins.point(0, side - 1));
      const double drawn = drawn_at(soft_, point).coverage;
      if (drawn > 1.1) return "a soft light draws more than all of itself";
      if (std::abs(std::min(drawn, 1.0) - double{soft_.coverage_at(point)}) > 1e-4)
        return "coverage_at differs from the triangles";
      // A last bit may choose between two diagonals of a cell.
      if (std::abs(soft_.coverage_at(point) - unoptimized_.coverage_at(point)) > T(0.1))
        return "optimize() changed a soft light";
    }
    return {};
  }

  sl::VisibilityBuilder<T> builder_;
  sl::VisibilityPolygon<T> seen_;
  sl::SoftLight<T> soft_;
  sl::SoftLight<T> unoptimized_;
  sl::LitFaces<T> faces_;
};

}  // namespace support
