#pragma once

#include <sightline/visibility/detail/exact/apex_filter.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace sightline::detail {

/// The beams of a triangular expansion. Their sides form a list from right to left. A beam that holds the apex of the
/// triangle ahead splits there, which adds a side.
///
///        left \     apex     / right
///              \    /  \    /
///               \  /    \  /
///               -+--------+-
///                 \      /
///                  viewer
///
/// Whether a beam turns left, turns right, splits or stops is a coin toss. So while there are many, they take turns in
/// a queue with no branch on any of that, and their loads overlap. A few have too little to overlap. They tend to be
/// in a fan of slivers, where branches are predicted well, so each is followed alone.
template <typename T>
class Beams {
 public:
  /// The right side of a beam, and where that beam has stopped.
  struct Side {
    Vec2<float> offset{0, 0};
    Side* next = nullptr;
    Vec2<T> point{0, 0};  ///< With `derived`, its `Direction`.
    Index derived = none;
    Index neighbor = none;  ///< Across the edge that the beam has come to, or `none` if that is out of range.
  };

  /// Starts a list of beams. If it `is_limited`, they need not go past `radius`.
  void start(const Viewpoint<T>& viewpoint, bool is_limited, double radius) {
    count_ = waiting_ = 0;
    is_limited_ = is_limited;
    filter_ = {viewpoint, radius};
  }

  /// Adds a beam on the left of the last. A last one with no neighbour gives the side where the list ends.
  void append(const Viewpoint<T>& viewpoint, const Direction<T>& right, Lanes<float> edge, Index neighbor) {
    make_room(2);
    Side& side = sides_[count_];
    side.offset = rounded<float>(viewpoint.offset(right));
    side.next = &side + 1;
    side.point = right.point;
    side.derived = right.derived;
    const bool is_beyond = is_limited_ && (filter_.beyond(edge, reversed(edge)) & 1) != 0;
    send_on(count_++, edge, neighbor | every_bit_if(is_beyond));
  }

  const Side& operator[](Index side) const { return sides_[side]; }
  Index index_of(const Side* side) const { return static_cast<Index>(side - sides_.data()); }
  Index size() const { return count_; }

  /// Lets the beam of a side cross an edge in the next `push`.
  void send_on(Index side, Lanes<float> edge, Index neighbor) {
    sides_[side].neighbor = neighbor;
    Beam& beam = queue_[waiting_];
    beam.right = &sides_[side];
    beam.left = sides_[side].next;
    beam.neighbor = neighbor;
    edge.store(&beam.edge.a.x);
    waiting_ += Index{!M::is_constrained(neighbor)};
  }

  /// Takes every beam to a constraint or out of range. `graze(neighbor)` is told of each edge that a beam runs along.
  /// Each step costs one of `credit`, and each split earns `reward`. Returns false if that runs out.
  template <typename Graze>
  bool push(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, std::ptrdiff_t& credit, std::ptrdiff_t reward,
            const Graze& graze) {
    while (waiting_ > 0 && credit >= 0) {
      const Index steps = greater(waiting_, static_cast<Index>(lesser(credit + 1, steps_between_checks)));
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
  using L = Lanes<float>;
  static constexpr std::ptrdiff_t steps_between_checks = 512;
  static constexpr std::ptrdiff_t few = 2;

  struct Beam {
    Side* right = nullptr;
    Index neighbor = none;  ///< Across the unconstrained edge that it has come to.
    Side* left = nullptr;   ///< Not next to `right`, or GCC stores the two as a vector, which is slow to load back.
    Segment<float> edge{};  ///< That edge, as offsets, with its right end first. Kept up only if there is a radius.
  };

  /// What a beam finds in the triangle ahead.
  struct Ahead {
    L apex;  ///< Its offset, twice.
    unsigned sides;
    Index to_right;
    Index to_left;
  };

  /// Returns how many it took, which is at most `most`.
  template <bool IsLimited, typename Graze>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index take_steps(const M& mesh, Viewpoint<T>& viewpoint, Index most,
                                                                  const Graze& graze) {
    const auto* const corners = mesh.corners.data();
    const F filter = filter_;
    Beam* head = queue_.data();
    Beam* tail = head + waiting_;
    Side* fresh = &sides_[count_];

    // A fresh side through the apex is written in any case, and counts only if the beam splits.
    const auto look_ahead = [&](const Side* right, const Side* left, L offsets, L edge, Index neighbor) {
      const auto& corner = corners[neighbor];
      for (const Index onward : corner.onward) prefetch(corners, onward);
      Ahead ahead{filter.offset_of(corner.point), 0, corner.onward[M::right], corner.onward[M::left]};
      ahead.sides = F::sides_if_sure(offsets, ahead.apex);
      fresh->point = corner.point;
      ahead.apex.store_first(fresh->offset);
      fresh->derived = none;
      if (!F::is_sure(filter.sides(offsets, ahead.apex)) || Vertices<T>::is_crossing(corner.point)) [[unlikely]] {
        ahead.sides = rarely([&, right, left, neighbor, fresh] {
          return settle(mesh, viewpoint, *right, *left, neighbor, *fresh, graze);
        });
        ahead.apex = L::of(fresh->offset, fresh->offset);
      }
      if constexpr (IsLimited) {
        const unsigned beyond = filter.beyond(edge, ahead.apex);
        ahead.to_right |= every_bit_if((beyond & 1) != 0);
        ahead.to_left |= every_bit_if((beyond & 4) != 0);
      }
      return ahead;
    };
    // Notes where a beam has got to, and queues it if it `is_there` and can go on.
    const auto leave = [&](Side* right, Side* left, L edge, Index neighbor, unsigned is_there) {
      right->next = left;
      right->neighbor = neighbor;
      tail->right = right;
      tail->left = left;
      tail->neighbor = neighbor;
      if constexpr (IsLimited) edge.store(&tail->edge.a.x);
      tail += is_there & ~(neighbor / M::constrained);
    };

    Index steps = most;
    while (head != tail && steps > 0) {
      Side* right = head->right;
      Side* left = head->left;
      Index neighbor = head->neighbor;
      L offsets = L::of(right->offset, left->offset);
      L edge = L::load(&head->edge.a.x);
      if (tail - head++ > few) {
        const auto [apex, sides, to_right, to_left] = look_ahead(right, left, offsets, edge, neighbor);
        const unsigned goes_right = sides & F::left_of_right;
        const unsigned goes_left = sides / F::right_of_left;
        leave(right, choose(goes_left, fresh, left), spliced(edge, apex), to_right, goes_right);
        leave(choose(goes_right, fresh, right), left, spliced(apex, edge), to_left, goes_left);
        fresh += goes_right & goes_left;
        --steps;
        continue;
      }
      do {
        const auto [apex, sides, to_right, to_left] = look_ahead(right, left, offsets, edge, neighbor);
        if ((sides & F::left_of_right) == 0) {
          neighbor = predicted(to_left);
          edge = spliced(apex, edge);
        } else if (sides != F::inside) {
          neighbor = predicted(to_right);
          edge = spliced(edge, apex);
        } else if (M::is_constrained(to_right)) {
          right->next = fresh;
          right->neighbor = to_right;
          right = fresh++;
          neighbor = to_left;
          offsets = spliced(apex, offsets);
          edge = spliced(apex, edge);
        } else {
          leave(fresh, left, spliced(apex, edge), to_left, 1);
          left = fresh++;
          neighbor = to_right;
          offsets = spliced(offsets, apex);
          edge = spliced(edge, apex);
        }
      } while (--steps > 0 && !M::is_constrained(neighbor) && tail - head <= few);
      leave(right, left, edge, neighbor, 1);
    }
    count_ = index_of(fresh);
    waiting_ = static_cast<Index>(std::copy(head, tail, queue_.data()) - queue_.data());
    return most - steps;
  }

  /// The sides, for an apex that is a crossing or a close call. `half` is the side through it.
  template <typename Graze>
  SIGHTLINE_DETAIL_NOINLINE unsigned settle(const M& mesh, Viewpoint<T>& viewpoint, const Side& right, const Side& left,
                                            Index neighbor, Side& half, const Graze& graze) const {
    if (Vertices<T>::is_crossing(half.point)) {
      const Crossing<T>& crossing = mesh.vertices.crossing(half.point);
      half.offset = rounded<float>(crossing.position - viewpoint.origin());
      const unsigned sides = filter_.sides(L::of(right.offset, left.offset), L::of(half.offset, half.offset));
      const bool is_sure = F::is_sure(sides);
      if (is_sure && sides != F::inside) return sides;
      half.derived = viewpoint.toward(crossing).derived;
      half.point = {0, 0};
      if (is_sure) return sides;
    }
    for (const Index onward : mesh.corners[neighbor].onward) graze(onward);
    const Direction<T> exact{0, half.point, half.derived};
    if (viewpoint.turn_between({0, right.point, right.derived}, exact) <= 0)
      return F::right_of_right | F::right_of_left;
    return F::left_of_right |
           (viewpoint.turn_between(exact, {0, left.point, left.derived}) > 0 ? F::right_of_left : F::left_of_left);
  }

  /// For so many steps. Each may add a side, and two places in the queue.
  void make_room(Index steps) {
    if (count_ + steps >= sides_.size()) [[unlikely]] {
      grow(count_ + steps);
    }
  }

  SIGHTLINE_DETAIL_COLD void grow(std::size_t count) {
    queue_.resize(4 * count + 4);
    std::vector<Side> moved(2 * count);
    const auto follow = [&](Side*& side) { side = &moved[index_of(side)]; };
    std::copy_n(sides_.begin(), count_, moved.begin());
    for (Index i = 0; i < count_; ++i) follow(moved[i].next);
    for (Beam& beam : std::span(queue_).first(waiting_)) follow(beam.right), follow(beam.left);
    sides_ = std::move(moved);
  }

  std::vector<Side> sides_;
  std::vector<Beam> queue_;
  Index count_ = 0;
  Index waiting_ = 0;
  bool is_limited_ = false;
  F filter_;
};

}  // namespace sightline::detail
