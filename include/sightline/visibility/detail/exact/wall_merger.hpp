#pragma once

#include <sightline/visibility/detail/exact/horizon.hpp>

#include <bit>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace sightline::detail {

/// Merges a wall into a horizon, given the `side` of it that the viewer is on: 1 for left, -1 for right.
template <typename T>
void merge_from_side(Viewpoint<T>& viewpoint, Horizon<T>& horizon, const Segment<T>& wall, int side, bool yields) {
  horizon.merge(viewpoint, wall, viewpoint.toward(side > 0 ? wall.a : wall.b),
                viewpoint.ending_toward(side > 0 ? wall.b : wall.a), yields);
}

/// Merges a wall unless it is seen edge-on.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE void merge_facing(Viewpoint<T>& viewpoint, Horizon<T>& horizon, const Segment<T>& wall,
                                            bool yields) {
  const int side = sign(orient(wall.a, wall.b, viewpoint.origin()));
  if (side != 0) merge_from_side(viewpoint, horizon, wall, side, yields);
}

/// Merges any number of walls into a horizon in O(n log n).
///
/// Most walls span a piece or two, and go straight in. But where each spans many, as the spokes of a wheel do, that
/// takes quadratic time. Then the rest are put aside, to be merged in halves as in a merge sort.
template <typename T>
class WallMerger {
 public:
  void start(Viewpoint<T>& viewpoint, Horizon<T>& horizon) {
    viewpoint_ = &viewpoint;
    horizon_ = &horizon;
    allowed_work_ = 1024;
    put_aside_.clear();
  }

  /// A wall is left out if it is seen edge-on, or if the viewer is on its `hidden_side`: 1 for left, -1 for right.
  void merge(const Segment<T>& wall, int hidden_side) {
    const int side = sign(orient(wall.a, wall.b, viewpoint_->origin()));
    if (side == 0 || side == hidden_side) return;
    allowed_work_ += work_per_wall;
    if (horizon_->work() > allowed_work_) [[unlikely]] {
      return put_aside(wall);
    }
    merge_from_side(*viewpoint_, *horizon_, wall, side, false);
  }

  void finish() {
    if (!put_aside_.empty()) merge_put_aside();
  }

 private:
  static constexpr std::size_t work_per_wall = 8;

  SIGHTLINE_DETAIL_NOINLINE void put_aside(const Segment<T>& wall) { put_aside_.push_back(&wall); }

  SIGHTLINE_DETAIL_NOINLINE void merge_put_aside() {
    const auto depth =
        static_cast<std::size_t>(std::numeric_limits<std::size_t>::digits - std::countl_zero(put_aside_.size()));
    if (halves_.size() <= depth) halves_.resize(depth + 1);
    build(put_aside_, 0);
    horizon_->merge(*viewpoint_, halves_[0].close(*viewpoint_));
  }

  /// Leaves the horizon of some walls in `halves_[level]`.
  SIGHTLINE_DETAIL_NOINLINE void build(std::span<const Segment<T>* const> walls, std::size_t level) {
    Horizon<T>& horizon = halves_[level];
    if (walls.size() > 4) {
      build(walls.first(walls.size() / 2), level);
      build(walls.subspan(walls.size() / 2), level + 1);
      return horizon.merge(*viewpoint_, halves_[level + 1].close(*viewpoint_));
    }
    horizon.clear();
    horizon.append(Viewpoint<T>::first(), Horizon<T>::open);
    horizon.finish();
    for (const Segment<T>* wall : walls) merge_facing(*viewpoint_, horizon, *wall, false);
  }

  Viewpoint<T>* viewpoint_ = nullptr;
  Horizon<T>* horizon_ = nullptr;
  std::size_t allowed_work_ = 0;
  std::vector<const Segment<T>*> put_aside_;
  std::vector<Horizon<T>> halves_;
};

}  // namespace sightline::detail
