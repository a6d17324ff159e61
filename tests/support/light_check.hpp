#pragma once

#include "drawing.hpp"
#include "twin_scenes.hpp"

#include <sightline/sightline.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace support {

using Place = sl::Vec2<double>;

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
    find_solids(twins, view);
    builder_.exact(twins.meshed, view, seen_);
    const T depth = length(twins.one_in(4) ? 80 : 8);
    if (faces_.build(twins.meshed, seen_, depth) != sl::Status::ok) return "lit faces were refused";
    std::string found = faces_fault(twins);
    if (found.empty()) found = band_fault(twins, depth);
    if (found.empty()) found = soft_fault(twins, view, length(8));
    if (found.empty() && faces_.build(twins.meshed, soft_, depth) != sl::Status::ok) return "soft faces were refused";
    return found.empty() ? faces_fault(twins) : found;
  }

  /// The same for the faces of a region of the optimized scene, which lights the ground at `height`.
  std::string fault(const TwinScenes<T>& twins, const sl::VisibleRegion<T>& region, sl::Filter filter, double height) {
    filter.elevation = {height, height};
    find_solids(twins, {.filter = filter});
    const auto depth = static_cast<T>(twins.choose(1, 16) * twins.unit / 8);
    return faces_.build(twins.meshed, region, depth) == sl::Status::ok ? faces_fault(twins)
                                                                       : "a region's faces were refused";
  }

 private:
  static constexpr int side = TwinScenes<T>::side;

  /// The outlines of the solids that have faces for a view, and of the rooms of terrain, which only have floors.
  void find_solids(const TwinScenes<T>& twins, const sl::View<T>& view) {
    solids_.clear();
    for (const auto& body : twins.bodies) {
      if (!view.filter.ignore.empty() && view.filter.ignore[0] == body.id) continue;
      for (const reference::Outline& outline : twins.outlines_of(body, view.filter.mask, false)) {
        const bool stands = !view.filter.elevation || outline.stands_at(std::llround(view.filter.elevation->eye));
        const bool counts = outline.terrain ? outline.shape == sl::Shape::room : outline.shape != sl::Shape::polyline;
        if (stands && counts) solids_.push_back(outline);
      }
    }
  }

  /// By the parity of the walls due east. Rooms are solid only where none has its floor.
  bool is_ground(const TwinScenes<T>& twins, Place point, bool heeds_terrain = true) const {
    int rooms = 0;
    int floors = 0;
    for (const reference::Outline& outline : solids_) {
      const auto is_east = [&](const reference::Wall& wall) {
        const Place a(twins.at(wall.a));
        const Place b(twins.at(wall.b));
        return (a.y > point.y) != (b.y > point.y) && (sl::detail::orient(a, b, point) > 0) == (b.y > a.y);
      };
      const bool is_odd = std::count_if(outline.walls.begin(), outline.walls.end(), is_east) % 2 == 1;
      if (outline.shape == sl::Shape::room) {
        rooms += int{!outline.terrain};
        floors += int{is_odd && (heeds_terrain || !outline.terrain)};
      } else if (is_odd) {
        return true;
      }
    }
    return rooms > 0 && floors == 0;
  }

  /// How far a line goes from a face before it leaves solid ground, in lengths of `way`.
  double far_side(const TwinScenes<T>& twins, Place start, Place way) const {
    std::vector<double> crossings{0, 1};
    for (const reference::Outline& outline : solids_) {
      for (const reference::Wall& wall : outline.walls) {
        const sl::Segment<double> line{Place(twins.at(wall.a)), Place(twins.at(wall.b))};
        if (const auto hit = sl::intersect(sl::Ray<double>{start, way}, line))
          crossings.push_back(std::min(hit->distance / std::hypot(way.x, way.y), 1.0));
      }
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 1; i < crossings.size(); ++i) {
      // Walls in one place are crossed at depths that differ by rounding, as the face's own is.
      const bool is_a_stretch = (crossings[i] - crossings[i - 1]) * std::hypot(way.x, way.y) > rounding(twins);
      if (is_a_stretch && !is_ground(twins, start + way * ((crossings[i - 1] + crossings[i]) / 2)))
        return crossings[i - 1];
    }
    return 1;
  }

  static double rounding(const TwinScenes<T>& twins) {
    return 16 * double{std::numeric_limits<T>::epsilon()} * twins.unit;
  }

  std::string faces_fault(const TwinScenes<T>& twins) {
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
      if (count == 1 && !is_ground(twins, Place(point))) return "a lit face is outside solid ground";
    }
    return {};
  }

  /// Behind each seen stretch that solid ground starts at, all is lit as far as the depth or the far side.
  std::string band_fault(const TwinScenes<T>& twins, T depth) {
    // Where the lattice rounds, sight may get a rounding step into a one-way solid, which is then no ground to it.
    const auto is_one_way = [](const reference::Outline& outline) { return outline.one_way; };
    const bool rounds = std::exp2(std::ilogb(twins.unit)) != twins.unit;
    if (rounds && std::any_of(solids_.begin(), solids_.end(), is_one_way)) return {};
    for (std::size_t i = 0; i < seen_.vertices().size(); ++i) {
      const Place from(seen_.vertices()[i]);
      const Place along = Place(seen_.vertices()[(i + 1) % seen_.vertices().size()]) - from;
      const double length = std::hypot(along.x, along.y);
      if (seen_.edges()[i].kind != sl::EdgeKind::wall || length < 0.1 * twins.unit) continue;
      const Place foot = from + along * 0.4142;
      const Place inward = Place(along.y, -along.x) / length;
      // The viewer may be in a solid, or a one-way solid may have let sight in.
      if (is_ground(twins, foot - inward * (4 * rounding(twins)), false)) continue;
      // The lattice cannot tell if it is in one by a rounding step.
      const Place sight = foot - Place(seen_.origin());
      if (rounds && sight.x * inward.x + sight.y * inward.y < 4 * rounding(twins)) continue;
      const double reach = far_side(twins, foot, inward * double{depth}) * double{depth};
      for (const double share : {0.0137, 0.4571, 0.9863}) {
        if (reach > twins.unit / 128 && drawn_at(faces_, sl::Vec2<T>(foot + inward * (share * reach))).count == 0 &&
            drawn_at(faces_, sl::Vec2<T>(foot + inward * (0.999 * share * reach))).count == 0)
          return "a seen face is not lit to its full depth";
      }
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

  std::vector<reference::Outline> solids_;
  sl::VisibilityBuilder<T> builder_;
  sl::VisibilityPolygon<T> seen_;
  sl::SoftLight<T> soft_;
  sl::SoftLight<T> unoptimized_;
  sl::LitFaces<T> faces_;
};

}  // namespace support
