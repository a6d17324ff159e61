#pragma once

#include <sightline/render/detail/faces/far_side.hpp>
#include <sightline/render/detail/faces/intruders.hpp>

#include <algorithm>
#include <span>

namespace sightline::detail {

/// Turns mitred bands into patches of solid ground. Most bands touch no wall and stay whole, most of the rest are
/// clipped by the back of their own solid, and the others are left to `FarSide`.
template <typename T>
class Patcher {
 public:
  /// The patches are in the order of their bands.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::span<const Patch> run(const Ground<T>& ground,
                                                                            std::span<Band<T>> bands,
                                                                            Intruders<T>& intruders, double depth) {
    patches_.clear();
    for (Index i = 0; i < bands.size(); ++i) {
      Band<T>& band = bands[i];
      band.first_patch = static_cast<Index>(patches_.size());
      if (band.is_clear()) {
        patches_.extend(1)->fill(band, i, depth);
      } else if (band.wall != nullptr) {
        add_trimmed(ground, band, i, intruders.of(band), depth);
      }
      band.patch_count = static_cast<Index>(patches_.size()) - band.first_patch;
    }
    return patches_.items();
  }

 private:
  using Walls = std::span<const Wall<T>* const>;

  SIGHTLINE_DETAIL_NOINLINE void add_trimmed(const Ground<T>& ground, const Band<T>& band, Index name, Walls walls,
                                             double depth) {
    Patch patch;
    patch.fill(band, name, depth);
    if (!band.wall->has(Trait::one_way) && clip_by_own_solid(band, walls, patch) &&
        patch.drop_repeats(band.slack / 4)) {
      *patches_.extend(1) = patch;
    } else {
      far_side_.trim(ground, band, name, walls, depth, patches_);
    }
  }

  /// Returns false unless the walls are a convex part of the band's own solid, with the whole face on their solid side.
  static bool clip_by_own_solid(const Band<T>& band, Walls walls, Patch& patch) {
    const bool is_on_left = dot(Real2(band.wall->b) - band.wall->a, band.along) < 0;
    const auto solid_side = [&](const Wall<T>& wall) {
      const HalfPlane left{wall.a, Real2(wall.b) - wall.a};
      return is_on_left ? left : HalfPlane{wall.b, left.along * -1};
    };
    for (const Wall<T>* wall : walls) {
      const auto [is_out, is_in] = sides_of(std::array{band.from, band.to}, solid_side(*wall), band.slack / 4);
      if (is_out || !is_in || !wall->shares_part_with(*band.wall) || patch.count == Patch::most_corners) return false;
      patch.keep(solid_side(*wall));
    }
    // At a hollow in the solid's back, a wall's line has cut further than the wall goes.
    return std::none_of(walls.begin(), walls.end(), [&](const Wall<T>* wall) {
      const HalfPlane line = solid_side(*wall);
      const double margin = band.slack * taxicab(line.along);
      return std::any_of(patch.outline().begin(), patch.outline().end(), [&](Real2 corner) {
        const double along = dot(corner - line.point, line.along);
        return line.side(corner) <= margin && (along < -margin || along > squared(line.along) + margin);
      });
    });
  }

  FarSide<T> far_side_;
  Scratch<Patch> patches_;
};

}  // namespace sightline::detail
