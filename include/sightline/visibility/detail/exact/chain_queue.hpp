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
    waiting_[count_++] = {box_, last_ + 1};
    first_ = last_ + 1;
    if (first_ >= most_waiting_pieces) flush();
  }

  SIGHTLINE_DETAIL_NOINLINE void flush() {
    const Piece* first = pieces_.data();
    for (const auto& [box, past] : std::span(waiting_).first(count_)) {
      horizon_->merge(*viewpoint_, {first, pieces_.data() + past}, &box, yields_);
      first = pieces_.data() + past;
    }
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

  static constexpr std::size_t most_waiting_pieces = 64;

  struct Waiting {
    Aabb<T> box;
    std::size_t past = 0;  ///< Its pieces follow those of the chain before.
  };

  SIGHTLINE_DETAIL_NOINLINE void cross_seam(const Segment<T>& wall, Direction<T> end) {
    const bool ends_on_seam = end.point.y == viewpoint_->viewer().y;
    pieces_[++last_].start = ends_on_seam ? viewpoint_->ending_toward(end.point) : Viewpoint<T>::last();
    finish();
    last_ = first_;
    if (!ends_on_seam) pieces_[last_++] = {Viewpoint<T>::first(), &wall};
    pieces_[last_].start = end;
  }

  std::array<Piece, most_waiting_pieces + Run::longest_ring> pieces_;
  std::array<Waiting, most_waiting_pieces / 2> waiting_;  ///< Each has two pieces at least.
  std::size_t count_ = 0;
  std::size_t first_ = 0;  ///< Of the pieces of the chain that is being gathered.
  std::size_t last_ = 0;   ///< It marks the end so far.
  Aabb<T> box_;
  Viewpoint<T>* viewpoint_ = nullptr;
  Horizon<T>* horizon_ = nullptr;
  bool yields_ = false;
};

}  // namespace sightline::detail
