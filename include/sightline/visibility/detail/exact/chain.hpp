#pragma once

#include <sightline/scene/detail/wall_index.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>

#include <array>

namespace sightline::detail {

/// Gathers walls that face the viewer and follow one another counter-clockwise, and merges them into a horizon
/// together.
template <typename T>
class Chain {
 public:
  /// `yields` and `box` are as for `Horizon::merge`.
  void start(Viewpoint<T>& viewpoint, Horizon<T>& horizon, Vec2<T> right, const Aabb<T>* box, bool yields = false) {
    viewpoint_ = &viewpoint;
    horizon_ = &horizon;
    box_ = box;
    yields_ = yields;
    last_ = pieces_.data();
    last_->start = viewpoint.toward(right);
  }

  /// Adds a wall from where the chain has got to. A chain has at most `Run::longest_ring`.
  void extend(const Segment<T>& wall, Vec2<T> left) {
    const Direction<T> end = viewpoint_->toward(left);
    last_->wall = &wall;
    // Keys fall only at the seam, and there by more than a half turn.
    if (last_->start.key - end.key > 1) [[unlikely]] {
      return cross_seam(wall, end);
    }
    (++last_)->start = end;
  }

  void finish() {
    if (last_ != pieces_.data()) horizon_->merge(*viewpoint_, {pieces_.data(), last_ + 1}, box_, yields_);
  }

  /// Merges one wall, unless it is seen edge-on.
  SIGHTLINE_DETAIL_NOINLINE void merge_alone(Viewpoint<T>& viewpoint, Horizon<T>& horizon, const Segment<T>& wall,
                                             bool yields = false) {
    const double side = orient(wall.a, wall.b, viewpoint.origin());
    if (side == 0) return;
    start(viewpoint, horizon, side > 0 ? wall.a : wall.b, nullptr, yields);
    extend(wall, side > 0 ? wall.b : wall.a);
    finish();
  }

 private:
  using Piece = typename Horizon<T>::Piece;

  SIGHTLINE_DETAIL_NOINLINE void cross_seam(const Segment<T>& wall, Direction<T> end) {
    const bool ends_on_seam = end.point.y == viewpoint_->viewer().y;
    (++last_)->start = ends_on_seam ? viewpoint_->ending_toward(end.point) : Viewpoint<T>::last();
    finish();
    last_ = pieces_.data();
    if (!ends_on_seam) *last_++ = {Viewpoint<T>::first(), &wall};
    last_->start = end;
  }

  std::array<Piece, Run::longest_ring + 1> pieces_;
  Piece* last_ = nullptr;  ///< It marks the end so far.
  Viewpoint<T>* viewpoint_ = nullptr;
  Horizon<T>* horizon_ = nullptr;
  const Aabb<T>* box_ = nullptr;
  bool yields_ = false;
};

}  // namespace sightline::detail
