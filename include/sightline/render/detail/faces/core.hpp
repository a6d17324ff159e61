#pragma once

#include <sightline/render/detail/faces/band.hpp>
#include <sightline/scene/detail/store.hpp>

namespace sightline::detail {

/// A disc in the middle of a convex solid. A band whose tips are in it stays in that solid, and needs no search. This
/// serves round bodies that move, which are never among the `KnownWalls`. For one that is, its list is quicker.
template <typename T>
class Core {
 public:
  explicit Core(const SceneStore<T>& store) : store_(store) {}

  bool holds(const Band<T>& band, double depth) {
    if (band.vicinity.is_listed() || band.wall == nullptr || !band.is_clear) return false;
    // Bands in a row are mostly of one part.
    if (measured_ == nullptr || !measured_->shares_part_with(*band.wall)) measure(*band.wall);
    if (squared_radius_ == 0) return false;
    const Pair first = band.tip(0, depth) - center_;
    const Pair last = band.tip(1, depth) - center_;
    return above(Pair::all(squared_radius_), sums(first * first, last * last)) == 3;
  }

 private:
  // The square end of a box's band is never in its core, and a long ring may be seen too little to repay measuring it.
  static constexpr Index fewest_walls = 5;
  static constexpr Index most_walls = 64;

  /// The middle of a convex ring's box is inside it.
  SIGHTLINE_DETAIL_NOINLINE void measure(const Wall<T>& wall) {
    measured_ = &wall;
    squared_radius_ = 0;
    if (store_.tile_map(wall.body) != nullptr) return;
    const PartRecord<T>& part = store_.part_of(wall);
    if (!part.is_convex || part.wall_count < fewest_walls || part.wall_count > most_walls) return;
    const WallIndex<T>& walls = store_.walls();
    const Aabb<T> box = walls.box_of_chain(part.first_wall);
    const Real2 center = (Real2(box.lower) + box.upper) * 0.5;
    double nearest = unlimited<double>;
    for (Index slot = part.first_wall; slot != none; slot = walls.next(slot)) {
      const Real2 extent = Real2(walls[slot].b) - walls[slot].a;
      const double squared_length = squared(extent);
      // Moving may round a wall to a point.
      if (squared_length > 0)
        nearest = lesser(nearest, squared(cross(extent, center - walls[slot].a)) / squared_length);
    }
    center_ = Pair::of(center);
    squared_radius_ = nearest;
  }

  const SceneStore<T>& store_;
  const Wall<T>* measured_ = nullptr;
  Pair center_{};
  double squared_radius_ = 0;
};

}  // namespace sightline::detail
