#pragma once

#include <sightline/render/detail/cells/cell_tiles.hpp>
#include <sightline/render/detail/cells/outlines.hpp>
#include <sightline/visibility/region.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace sightline::detail {

/// Takes the shadows of a region's low walls out of the cells of its hull. It needs none of the region's triangles.
template <typename T>
class ShadowCells {
 public:
  ShadowCells(const VisibleRegion<T>& region, const Scanner<T>& scanner, CellTiles& lit)
      : region_(region), scanner_(scanner), lit_(lit), hull_box_(RegionAccess::hull(region).bounding_box()) {}

  void remove_all() {
    const LowWalls<T>& walls = RegionAccess::low_walls(region_);
    const Real2 viewer = flushed(RegionAccess::hull(region_).origin());
    const double radius = lesser(finite_reach(region_.view().range), taxicab(Real2(hull_box_.upper) - hull_box_.lower));
    const auto shadow_of = [&](Index i) { return walls.shadow_of(i, unfused(1.01 * radius) + rounding_in(hull_box_)); };
    const Aabb<double> box{hull_box_.lower, hull_box_.upper};
    const auto sides = sides_of(padded(box, unfused(0.01 * radius) + rounding_in(hull_box_)));
    const Convex all{*this, {sides[0].a, sides[1].a, sides[2].a, sides[3].a}, 4, magnitude(box)};

    for (Index i = 0; i < walls.size(); ++i) {
      const Convex shadow = all.within(shadow_of(i).sides());
      if (shadow.count == 0) continue;
      if (!walls[i].has(Trait::terrain)) {
        remove(shadow);
        continue;
      }
      // It takes two walls of terrain to hide a point.
      walls.for_each_about(Real2(walls[i].a) - viewer, Real2(walls[i].b) - viewer, [&](Index other) {
        if (other < i && walls[other].has(Trait::terrain) && !are_in_line<T>(walls[i], walls[other]))
          remove(shadow.within(shadow_of(other).sides()));
      });
    }
  }

 private:
  /// A shadow, as a shape for the scanner. Its sides are pushed out by a hair, so that rounding cannot lose a thin one.
  struct Convex {
    const ShadowCells& owner;
    std::array<Real2, 24> corners;
    std::size_t count;
    double size;  ///< No coordinate that went into it is larger.

    Convex within(std::span<const HalfPlane> halves) const {
      Convex part = *this;
      if (halves.empty()) part.count = 0;
      for (const HalfPlane& half : halves) {
        if (part.count == 0) break;
        part.size = greater(part.size, taxicab(half.point));
        const Real2 push = left_of(half.along) * (0x1p-46 * part.size / taxicab(half.along));
        std::array<Real2, 24> inside;
        std::array<Real2, 24> outside;
        part.count = lesser<std::size_t>(
            split_convex(part.points(), {half.point - push, half.along}, 0, inside.data(), outside.data())[0], 12);
        std::copy_n(inside.begin(), part.count, part.corners.begin());
      }
      return part;
    }

    std::span<const Real2> points() const { return {corners.data(), count}; }

    Aabb<double> box() const {
      Aabb<double> all{rounded<double>(corners[0]), rounded<double>(corners[0])};
      for (const Real2& corner : points()) all = joined(all, rounded<double>(corner));
      return all;
    }

    double rounding() const { return unfused(0x1p-45 * size) + rounding_in(owner.hull_box_); }
    bool contains(Vec2<T> point) const { return !owner.region_.contains(point); }

    template <typename Pen>
    void trace(Pen& pen) const {
      pen.ring(points());
    }
  };

  void remove(const Convex& shadow) {
    const auto is_dark = [&](Cell cell) { return !lit_.contains(cell); };
    if (shadow.count > 0) scanner_.centers(shadow, is_dark, [&](const Block& block) { lit_.remove(block); });
  }

  const VisibleRegion<T>& region_;
  const Scanner<T>& scanner_;
  CellTiles& lit_;
  Aabb<T> hull_box_;
};

}  // namespace sightline::detail
