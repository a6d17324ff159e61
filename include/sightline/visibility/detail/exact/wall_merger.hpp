#pragma once

#include <sightline/visibility/detail/exact/chain_queue.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace sightline::detail {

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
    chains_.lead_to(viewpoint, horizon);
    allowed_work_ = 1024;
    put_aside_.clear();
  }

  void merge(const Segment<T>& wall, bool yields = false) {
    flush();
    chains_.lead_to(*viewpoint_, *horizon_, yields);
    chains_.merge_alone(wall);
  }

  /// Adds those walls of a run for which `takes(wall)` holds. `box` holds them all. A wall is left out if it is seen
  /// edge-on, or if the viewer is on its `hidden_side`: 1 for left, -1 for right.
  template <typename Takes>
  void add(const WallIndex<T>& walls, Run run, const Aabb<T>& box, int hidden_side, const Takes& takes) {
    allowed_work_ += work_per_wall * run.count;
    if (horizon_->work() > allowed_work_ || run.count == 0) [[unlikely]] {
      return walls.for_each_in(run, [&](const Wall<T>& wall) { takes(wall) ? put_aside(wall) : void(); });
    }
    // One bit for each wall that has the viewer on its left, and likewise its right.
    std::uint64_t lefts = 0;
    std::uint64_t rights = 0;
    const Pair origin = Pair::of(viewpoint_->origin());
    for (Index i = 0, index = run.first; i < run.count; ++i, index = walls.next(index)) {
      const Wall<T>& wall = walls[index];
      run_[i] = &wall;
      const Sides side = takes(wall) ? side_of(wall, origin) : 0;
      lefts |= std::uint64_t{side & left_side} << i;
      rights |= std::uint64_t{side / right_side} << i;
    }
    if (hidden_side <= 0) add_chains(lefts, run.count, true, box);
    if (hidden_side >= 0) add_chains(rights, run.count, false, box);
  }

  /// Merges what has been added, but for the walls that are put aside.
  void flush() { chains_.flush(); }

  /// Merges all that has been added.
  void finish() {
    flush();
    if (!put_aside_.empty()) merge_put_aside();
  }

 private:
  static constexpr std::size_t work_per_wall = 8;

  /// Makes a chain of each stretch of set bits among the `count` walls of `run_`.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_chains(std::uint64_t bits, Index count, bool runs_left,
                                                                 const Aabb<T>& box) {
    // A ring is read from its first gap, so that its start cuts no chain in two.
    const Index shift = run_[0]->a == run_[count - 1]->b ? static_cast<Index>(std::countr_one(bits)) : 0;
    bits = bits >> shift | ((std::uint64_t{1} << shift) - 1) << (count - shift);
    const auto wall_at = [&](Index i) -> const Segment<T>& {
      return *run_[i + shift - (count & every_bit_if(i + shift >= count))];
    };
    for (; bits != 0; bits &= bits + (bits & (0 - bits))) {
      const auto first = static_cast<Index>(std::countr_zero(bits));
      const Index past = first + static_cast<Index>(std::countr_one(bits >> first));
      chains_.start(runs_left ? wall_at(first).a : wall_at(past - 1).b, box);
      for (Index i = first; i < past; ++i) {
        const Segment<T>& wall = wall_at(runs_left ? i : first + past - 1 - i);
        chains_.extend(wall, runs_left ? wall.b : wall.a);
      }
      chains_.finish();
    }
  }

  SIGHTLINE_DETAIL_NOINLINE void put_aside(const Segment<T>& wall) { put_aside_.push_back(&wall); }

  SIGHTLINE_DETAIL_NOINLINE void merge_put_aside() {
    const auto depth =
        static_cast<std::size_t>(std::numeric_limits<std::size_t>::digits - std::countl_zero(put_aside_.size()));
    if (halves_.size() <= depth) halves_.resize(depth + 1);
    build(put_aside_, 0);
    absorb(*horizon_, halves_[0]);
  }

  /// Leaves the horizon of some walls in `halves_[level]`.
  SIGHTLINE_DETAIL_NOINLINE void build(std::span<const Segment<T>* const> walls, std::size_t level) {
    Horizon<T>& horizon = halves_[level];
    if (walls.size() > 4) {
      build(walls.first(walls.size() / 2), level);
      build(walls.subspan(walls.size() / 2), level + 1);
      return absorb(horizon, halves_[level + 1]);
    }
    horizon.clear();
    horizon.append(Viewpoint<T>::first(), Horizon<T>::open);
    horizon.finish();
    chains_.lead_to(*viewpoint_, horizon);
    for (const Segment<T>* wall : walls) chains_.merge_alone(*wall);
  }

  void absorb(Horizon<T>& horizon, Horizon<T>& other) {
    horizon.merge(*viewpoint_, other.close(*viewpoint_), nullptr, false);
  }

  Viewpoint<T>* viewpoint_ = nullptr;
  Horizon<T>* horizon_ = nullptr;
  std::size_t allowed_work_ = 0;
  std::array<const Segment<T>*, Run::longest_ring> run_{};
  ChainQueue<T> chains_;
  std::vector<const Segment<T>*> put_aside_;
  std::vector<Horizon<T>> halves_;
};

}  // namespace sightline::detail
