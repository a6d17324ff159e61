#pragma once

#include <sightline/visibility/detail/exact/apex_filter.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace sightline::detail {

/// The beams of a triangular expansion. Each is kept by its right side, and leads to the beam on its left. A beam that
/// holds the apex of the triangle ahead splits there.
///
///        left \     apex     / right
///              \    /  \    /
///               \  /    \  /
///               -+--------+-
///                 \      /
///                  viewer
///
/// Whether a beam turns left, turns right, splits or stops is a coin toss. So the beams take turns in a queue, with no
/// branch on any of that, and their loads overlap.
template <typename T>
class Beams {
 public:
  struct Beam {
    Vec2<float> offset{0, 0};  ///< Along its right side.
    Beam* next = nullptr;
    Vec2<T> point{0, 0};  ///< With `derived`, the `Direction` of its right side.
    Index derived = none;
    Index neighbor = none;  ///< Across the edge that it has come to, or `none` if that is out of range.
    Segment<float> edge{};  ///< That edge, as offsets, with its right end first. Kept up only if there is a radius.
  };

  /// Starts a list of beams. If it `is_limited`, they need not go past `radius`.
  void start(const Viewpoint<T>& viewpoint, bool is_limited, double radius) {
    count_ = waiting_ = 0;
    is_limited_ = is_limited;
    filter_ = {viewpoint, radius};
  }

  /// Adds a beam on the left of the last. A last one with no neighbour gives the side where the list ends.
  void append(const Viewpoint<T>& viewpoint, const Direction<T>& right, const Segment<float>& edge, Index neighbor) {
    make_room(1);
    Beam& beam = beams_[count_];
    beam.offset = rounded<float>(viewpoint.offset(right));
    beam.next = &beam + 1;
    beam.point = right.point;
    beam.derived = right.derived;
    beam.edge = edge;
    send_on(count_++, neighbor | every_bit_if((filter_.beyond(edge, edge.b) & 1) != 0));
  }

  const Beam& operator[](Index beam) const { return beams_[beam]; }
  Index index_of(const Beam* beam) const { return static_cast<Index>(beam - beams_.data()); }
  Index size() const { return count_; }

  /// Lets a beam cross an edge in the next `push`.
  void send_on(Index beam, Index neighbor) {
    beams_[beam].neighbor = neighbor;
    queue_[waiting_] = &beams_[beam];
    waiting_ += Index{!M::is_constrained(neighbor)};
  }

  /// Takes every beam to a constraint or out of range. `graze(neighbor)` is told of each edge that a beam runs along.
  /// Each step costs one of `credit`, and each split earns `reward`. Returns false if that runs out.
  template <typename Graze>
  bool push(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, std::ptrdiff_t& credit, std::ptrdiff_t reward,
            const Graze& graze) {
    while (waiting_ > 0 && credit >= 0) {
      const Index steps = greater(waiting_, steps_between_checks);
      const Index before = count_;
      make_room(steps);
      credit -= is_limited_ ? take_steps<true>(mesh, viewpoint, steps, graze)
                            : take_steps<false>(mesh, viewpoint, steps, graze);
      credit += reward * static_cast<std::ptrdiff_t>(count_ - before);
    }
    return credit >= 0;
  }

 private:
  using M = Mesh<T>;
  using F = ApexFilter;

  static constexpr Index steps_between_checks = 512;

  /// Returns how many it took, which is at most `most`.
  template <bool IsLimited, typename Graze>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index take_steps(const M& mesh, Viewpoint<T>& viewpoint, Index most,
                                                                  const Graze& graze) {
    const auto* const corners = mesh.corners.data();
    const Vec2<T> viewer = viewpoint.viewer();
    const F filter = filter_;
    Beam** head = queue_.data();
    Beam** tail = head + waiting_;
    Beam* fresh = &beams_[count_];
    for (Beam* const* const last = head + most; head != tail && head != last; ++head) {
      Beam* const beam = *head;
      const auto& corner = corners[beam->neighbor];
      const Vec2<T> point = corner.point;
      auto [to_right, to_left] = corner.onward;
      for (const Index onward : {to_right, to_left}) prefetch(corners, onward);

      // A fresh beam from the apex is written in any case, and counts only if this one splits.
      Beam* const next = beam->next;
      Vec2<float> apex(point - viewer);
      auto [sides, is_sure] = filter.sides(beam->offset, next->offset, apex);
      fresh->offset = apex;
      fresh->next = next;
      fresh->point = point;
      fresh->derived = none;
      if (!is_sure || Vertices<T>::is_crossing(point)) [[unlikely]] {
        sides = settle(mesh, viewpoint, *beam, *fresh, graze);
        apex = fresh->offset;
      }
      const unsigned goes_right = sides & F::left_of_right;
      const unsigned goes_left = sides / F::right_of_left;
      const unsigned splits = goes_right & goes_left;
      Beam* const left_half = choose(goes_right != 0, fresh, beam);
      if constexpr (IsLimited) {
        const Segment<float> edge = beam->edge;
        const unsigned beyond = filter.beyond(edge, apex);
        to_right |= every_bit_if((beyond & 1) != 0);
        to_left |= every_bit_if((beyond & 4) != 0);
        F::store(beam->edge, edge.a, apex);
        F::store(left_half->edge, apex, edge.b);
      }
      beam->neighbor = to_right;
      left_half->neighbor = to_left;
      *tail = beam;
      tail += goes_right & ~(to_right / M::constrained);
      *tail = left_half;
      tail += goes_left & ~(to_left / M::constrained);
      beam->next = choose(splits != 0, fresh, next);
      fresh += splits;
    }
    count_ = index_of(fresh);
    waiting_ = static_cast<Index>(std::copy(head, tail, queue_.data()) - queue_.data());
    return static_cast<Index>(head - queue_.data());
  }

  /// The sides, for an apex that is a crossing or a close call.
  template <typename Graze>
  SIGHTLINE_DETAIL_NOINLINE unsigned settle(const M& mesh, Viewpoint<T>& viewpoint, const Beam& beam, Beam& half,
                                            const Graze& graze) const {
    const Beam& next = *beam.next;
    if (Vertices<T>::is_crossing(half.point)) {
      const Crossing<T>& crossing = mesh.vertices.crossing(half.point);
      half.offset = rounded<float>(crossing.position - viewpoint.origin());
      const auto [sides, is_sure] = filter_.sides(beam.offset, next.offset, half.offset);
      if (is_sure && sides != F::inside) return sides;
      half.derived = viewpoint.toward(crossing).derived;
      half.point = {0, 0};
      if (is_sure) return sides;
    }
    for (const Index onward : mesh.corners[beam.neighbor].onward) graze(onward);
    const Direction<T> exact{0, half.point, half.derived};
    if (viewpoint.turn_between({0, beam.point, beam.derived}, exact) <= 0) return F::right_of_right | F::right_of_left;
    return F::left_of_right |
           (viewpoint.turn_between(exact, {0, next.point, next.derived}) > 0 ? F::right_of_left : F::left_of_left);
  }

  /// For so many steps. Each may add a beam, and two places in the queue.
  void make_room(Index steps) {
    if (count_ + steps >= beams_.size()) [[unlikely]] {
      grow(count_ + steps);
    }
  }

  SIGHTLINE_DETAIL_COLD void grow(std::size_t count) {
    queue_.resize(4 * count + 4);
    std::vector<Beam> moved(2 * count);
    for (Index i = 0; i < count_; ++i) {
      moved[i] = beams_[i];
      moved[i].next = &moved[index_of(beams_[i].next)];
    }
    for (Index i = 0; i < waiting_; ++i) queue_[i] = &moved[index_of(queue_[i])];
    beams_ = std::move(moved);
  }

  std::vector<Beam> beams_;
  std::vector<Beam*> queue_;  ///< Starts with the beams that are at an unconstrained edge.
  Index count_ = 0;
  Index waiting_ = 0;
  bool is_limited_ = false;
  F filter_;
};

}  // namespace sightline::detail
