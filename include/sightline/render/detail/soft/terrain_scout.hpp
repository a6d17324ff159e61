#pragma once

#include <sightline/render/detail/soft/lookout.hpp>
#include <sightline/render/detail/soft/step_corner.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// Tells whether the light that passes a fork can get to more terrain. If not, the two sides need no fins.
template <typename T>
class TerrainScout {
 public:
  /// It refers to the first two until it is started again.
  void start(const CheckedView<T>& view, const Blocking<T>& blocking, double radius) {
    view_ = &view;
    blocking_ = &blocking;
    radius_ = radius;
    lookout_.start(*blocking.store, view, radius);
  }

  /// It looks into the fork's wedge, and then into those of the corners that it sees there.
  bool finds_terrain_behind(const Fork<T>& fork) {
    corners_.assign(1, {fork.wall, fork.point});
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      if (i == most_looks || (i > 0 && is_on_terrain(corners_[i])) || sees_terrain_from(corners_[i])) return true;
    }
    return false;
  }

 private:
  /// Past so many, it is quicker to build the fins.
  static constexpr std::size_t most_looks = 6;

  /// A look does not show the walls that it stands on.
  bool is_on_terrain(WallEnd<T> corner) const {
    const auto is_under = [&](const Wall<T>& wall) { return wall.has(Trait::terrain) && lies_on(wall, corner.point); };
    return find_wall_near<T>(*blocking_, corner.point, 0, is_under) != nullptr;
  }

  bool sees_terrain_from(WallEnd<T> corner) {
    if (!is_well_within(view_->frame, corner.point)) return false;
    const Penumbra penumbra = Penumbra::behind(local(corner.point), 1, radius_);
    Viewpoint<T>& viewpoint =
        lookout_.stand_at(corner.point, blocking_->store->walls().locate(corner.point, *corner.wall));
    const auto strokes = lookout_.look_into({viewpoint.along(penumbra.toward(-1)), viewpoint.along(penumbra.toward(1))},
                                            penumbra, *blocking_, true);
    for (std::size_t i = 0; i < strokes.size(); ++i) {
      // A fork is on terrain, or on a wall that is edge-on and may have some behind it.
      if (strokes[i].forks != 0 || (strokes[i].wall != nullptr && strokes[i].wall->has(Trait::terrain))) return true;
      if (i > 0) add_corner_between(strokes[i - 1], strokes[i], penumbra.corner);
    }
    return false;
  }

  void add_corner_between(const Stroke<T>& right, const Stroke<T>& left, Real2 apex) {
    const bool is_right_nearer = squared(right.to - apex) < squared(left.from - apex);
    const Wall<T>* const wall = is_right_nearer ? right.wall : left.wall;
    const Real2 point = is_right_nearer ? right.to : left.from;
    if (wall == nullptr || taxicab(right.to - left.from) <= unfused(0x1p-10 * taxicab(point - apex))) return;
    corners_.push_back({wall, nearer_end(*wall, view_->origin + point)});
  }

  Real2 local(Vec2<T> point) const { return point - Real2(view_->origin); }

  const CheckedView<T>* view_ = nullptr;
  const Blocking<T>* blocking_ = nullptr;
  double radius_ = 0;
  Lookout<T> lookout_;  ///< Its own, since the strokes of the fan are still in use.
  std::vector<WallEnd<T>> corners_;
};

}  // namespace sightline::detail
