#pragma once

#include <sightline/scene/detail/wall_index.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace sightline::detail {

/// Chains on their way into a horizon. A chain is walls that face the viewer and follow one another counter-clockwise.
/// While several are gathered, their loads and divisions overlap, which they could not across the branches of a merge.
template <typename T>
class ChainQueue {
 public:
  /// Drops what is waiting. `yields` is as for `Horizon::merge`.
  void lead_to(Viewpoint<T>& viewpoint, Horizon<T>& horizon, bool yields = false) {
    viewpoint_ = &viewpoint;
    horizon_ = &horizon;
    yields_ = yields;
    count_ = first_ = 0;
  }

  /// Starts a chain of at most `Run::longest_ring` walls, which `box` holds.
  void start(Vec2<T> right, const Aabb<T>& box) {
    box_ = box;
    last_ = first_;
    pieces_[last_].start = viewpoint_->toward(right);
  }

  /// Adds a wall from where the chain has got to.
  void extend(const Segment<T>& wall, Vec2<T> left) {
    const Direction<T> end = viewpoint_->toward(left);
    pieces_[last_].wall = &wall;
    // Keys fall only at the seam, and there by more than a half turn.
    if (pieces_[last_].start.key - end.key > 1) [[unlikely]] {
      return cross_seam(wall, end);
    }
    pieces_[++last_].start = end;
  }

  void finish() {
    if (last_ == first_) return;
    turns_[count_] = static_cast<Index>(pieces_[first_].start.key * 1024) * most_waiting + count_;
    waiting_[count_++] = {box_, {&pieces_[first_], last_ + 1 - first_}};
    first_ = last_ + 1;
    if (first_ >= 2 * most_waiting) flush();
  }

  /// Merges them from right to left, so that the horizon's gap makes one sweep.
  SIGHTLINE_DETAIL_NOINLINE void flush() {
    std::array<const Waiting*, most_waiting> order;  // NOLINT(*-member-init): written before it is read
    const auto turns = std::span(turns_).first(count_);
    for (Index i = 0; i < count_; ++i) {
      Index place = 0;
      for (const Index other : turns) place += Index{other < turns[i]};
      order[place] = &waiting_[i];
    }
    for (const Waiting* chain : std::span(order).first(count_))
      horizon_->merge(*viewpoint_, chain->pieces, &chain->box, yields_);
    count_ = first_ = 0;
  }

  /// Merges one wall at once, unless it is seen edge-on.
  SIGHTLINE_DETAIL_NOINLINE void merge_alone(const Segment<T>& wall) {
    const double side = orient(wall.a, wall.b, viewpoint_->origin());
    if (side == 0) return;
    start(side > 0 ? wall.a : wall.b, box_of(wall));
    extend(wall, side > 0 ? wall.b : wall.a);
    finish();
    flush();
  }

 private:
  using Piece = typename Horizon<T>::Piece;

  static constexpr Index most_waiting = 32;

  struct Waiting {
    Aabb<T> box;
    std::span<const Piece> pieces;
  };

  SIGHTLINE_DETAIL_NOINLINE void cross_seam(const Segment<T>& wall, Direction<T> end) {
    const bool ends_on_seam = end.point.y == viewpoint_->viewer().y;
    pieces_[++last_].start = ends_on_seam ? viewpoint_->ending_toward(end.point) : Viewpoint<T>::last();
    finish();
    last_ = first_;
    if (!ends_on_seam) pieces_[last_++] = {Viewpoint<T>::first(), &wall};
    pieces_[last_].start = end;
  }

  std::array<Piece, 2 * most_waiting + Run::longest_ring> pieces_;  ///< Each chain has two at least.
  std::array<Waiting, most_waiting> waiting_;
  std::array<Index, most_waiting> turns_{};  ///< They rise with the chains' directions, and no two are equal.
  Index count_ = 0;
  Index first_ = 0;  ///< Of the pieces of the chain that is being gathered.
  Index last_ = 0;   ///< It marks the end so far.
  Aabb<T> box_;
  Viewpoint<T>* viewpoint_ = nullptr;
  Horizon<T>* horizon_ = nullptr;
  bool yields_ = false;
};

}  // namespace sightline::detail
