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
    Segment<float> edge{};  ///< That edge, as offsets, with its right end first. Kept up only if there is a radius.
  };

  /// Starts a list of beams. If it `is_limited`, they need not go past `radius`.
  void start(const Viewpoint<T>& viewpoint, bool is_limited, double radius) {
    count_ = waiting_ = 0;
    is_limited_ = is_limited;
    filter_ = {viewpoint, radius};
  }

  /// Adds a beam on the left of the last. A last one with no neighbour gives the side where the list ends.
  void append(const Direction<T>& right, Real2 offset, Lanes<float> edge, Index neighbor) {
    make_room(2);
    Side& side = sides_[count_];
    side.offset = rounded<float>(offset);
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
    edge.store(&sides_[side].edge.a.x);
    queue_[waiting_] = &sides_[side];
    waiting_ += Index{!M::is_constrained(neighbor)};
  }

  /// Takes every beam to a constraint or out of range. `graze(neighbor)` is told of each edge that a beam runs along.
  /// Each step takes one from `steps_left`, and each split earns `reward`. Returns false if that runs out.
  template <typename Graze>
  bool push(const Mesh<T>& mesh, Viewpoint<T>& viewpoint, std::ptrdiff_t& steps_left, std::ptrdiff_t reward,
            const Graze& graze) {
    while (waiting_ > 0 && steps_left >= 0) {
      const Index steps = greater(waiting_, static_cast<Index>(lesser(steps_left + 1, steps_between_checks)));
      const Index before = count_;
      make_room(steps);
      steps_left -= is_limited_ ? take_steps<true>(mesh, viewpoint, steps, graze)
                                : take_steps<false>(mesh, viewpoint, steps, graze);
      steps_left += reward * static_cast<std::ptrdiff_t>(count_ - before);
    }
    return steps_left >= 0;
  }

 private:
  using M = Mesh<T>;
  using Corner = typename M::Corner;
  using F = ApexFilter;
  using L = Lanes<float>;
  static constexpr std::ptrdiff_t steps_between_checks = 512;
  static constexpr std::ptrdiff_t few = 2;

  /// The waiting beams, and the next side to be made. Each step moves `head` on or `stop` back, until they meet.
  struct Progress {
    Side** head;
    Side** tail;
    Side** stop;
    Side* fresh;

    bool has_many() const { return head + few < tail; }
  };

  /// Returns how many it took, which is at most `most`.
  template <bool IsLimited, typename Graze>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index take_steps(const M& mesh, Viewpoint<T>& viewpoint, Index most,
                                                                  const Graze& graze) {
    Progress at{queue_.data(), &queue_[waiting_], &queue_[most], &sides_[count_]};
    while (true) {
      if (at.has_many()) at = take_turns<IsLimited>(mesh.corners.data(), at);
      if (at.head == at.tail || at.head == at.stop) break;
      follow_alone<IsLimited>(mesh, viewpoint, at, graze);
    }
    count_ = index_of(at.fresh);
    waiting_ = static_cast<Index>(std::copy(at.head, at.tail, queue_.data()) - queue_.data());
    return most - static_cast<Index>(at.stop - at.head);
  }

  /// Steps the beams in turn while there are many, up to one that meets a crossing or a close call.
  ///
  /// A turn takes one beam across one triangle. Say that its sides are R and L, and the far corner is the apex A:
  ///
  ///     A is right of R     It leaves by the left edge.     Sides: R, L.       Queued: R.
  ///     A is left of L      It leaves by the right edge.    Sides: R, L.       Queued: R.
  ///     A is between them   It splits, and leaves by both.  Sides: R, A, L.    Queued: R and A.
  ///
  /// A beam whose next edge is a constraint has arrived, and is not queued. Every turn writes the side through A and
  /// two places in the queue. `goes_right`, `splits` and `goes_on` are each 0 or 1, and only say how far `fresh` and
  /// `tail` then move, so what was not wanted is overwritten by the next turn.
  ///
  /// The apex is placed two turns early, so that no turn waits for its arithmetic. What a turn finds chooses the values
  /// that it stores, but not their addresses: a load may be held up until all earlier addresses are known.
  template <bool IsLimited>
  Progress take_turns(const Corner* corners, Progress at) const {
    const F filter = filter_;
    const auto place_apex = [&](const Side* right) {
      const L apex = filter.offset_of(corners[right->neighbor].point);
      const unsigned sides = filter.sides(L::of(right->offset, right->next->offset), apex);
      return IsLimited ? sides | filter.beyond(L::load(&right->edge.a.x), apex) << 4 : sides;
    };
    static_assert(few >= 2);
    for (std::array places{place_apex(at.head[0]), place_apex(at.head[1])}; at.has_many() && at.head != at.stop;) {
      Side* const right = *at.head;
      const Corner& corner = corners[right->neighbor];
      const unsigned sides = IsLimited ? places[0] & 15 : places[0];
      if (!F::is_sure(sides) || Vertices<T>::is_crossing(corner.point)) [[unlikely]] {
        break;
      }
      const auto [to_right, to_left] = ways_onward(corner, IsLimited ? places[0] >> 4 : 0);
      places = {places[1], place_apex(at.head++[2])};

      Side* const left = right->next;
      const L apex = filter.offset_of(corner.point);
      const L edge = L::load(&right->edge.a.x);
      const unsigned goes_right = sides & F::left_of_right;
      const unsigned splits = sides & sides / F::right_of_left;
      const Index neighbor = choose(goes_right, to_right, to_left);
      const std::array edges{spliced(apex, edge), spliced(edge, apex)};
      aim(*at.fresh, corner.point, apex);
      note<IsLimited>(*at.fresh, left, edges[0], to_left);
      note<IsLimited>(*right, choose(splits, at.fresh, left), edges[goes_right], neighbor);

      const unsigned goes_on = ~neighbor / M::constrained;
      at.tail[0] = choose(goes_on, right, at.fresh);
      at.tail[1] = at.fresh;
      at.tail += std::size_t{goes_on + (splits & ~to_left / M::constrained)};
      at.fresh += splits;
    }
    return at;
  }

  /// Takes the first beam one step, and further while there are few others.
  template <bool IsLimited, typename Graze>
  void follow_alone(const M& mesh, Viewpoint<T>& viewpoint, Progress& at, const Graze& graze) const {
    const Corner* const corners = mesh.corners.data();
    Side* right = *at.head++;
    Side* left = right->next;
    Index neighbor = right->neighbor;
    L offsets = L::of(right->offset, left->offset);
    L edge = L::load(&right->edge.a.x);
    const auto leave = [&](Side* own, L own_edge, Index own_neighbor) {
      note<IsLimited>(*own, left, own_edge, own_neighbor);
      *at.tail = own;
      at.tail += std::size_t{!M::is_constrained(own_neighbor)};
    };
    ++at.stop;
    do {
      const Corner& corner = corners[neighbor];
      L apex = filter_.offset_of(corner.point);
      unsigned sides = F::sides_if_sure(offsets, apex);
      aim(*at.fresh, corner.point, apex);
      if (!F::is_sure(filter_.sides(offsets, apex)) || Vertices<T>::is_crossing(corner.point)) [[unlikely]] {
        sides = rarely([&, right, left, neighbor, half = at.fresh] {
          return settle(mesh, viewpoint, *right, *left, neighbor, *half, graze);
        });
        apex = L::of(at.fresh->offset, at.fresh->offset);
      }
      const auto [to_right, to_left] = ways_onward(corner, IsLimited ? filter_.beyond(edge, apex) : 0);
      if ((sides & F::left_of_right) == 0) {
        neighbor = predicted(to_left);
        edge = spliced(apex, edge);
      } else if (sides != F::inside) {
        neighbor = predicted(to_right);
        edge = spliced(edge, apex);
      } else if (M::is_constrained(to_right)) {
        right->next = at.fresh;
        right->neighbor = to_right;
        right = at.fresh++;
        neighbor = to_left;
        offsets = spliced(apex, offsets);
        edge = spliced(apex, edge);
      } else {
        leave(at.fresh, spliced(apex, edge), to_left);
        left = at.fresh++;
        neighbor = to_right;
        offsets = spliced(offsets, apex);
        edge = spliced(edge, apex);
      }
    } while (--at.stop != at.head && !M::is_constrained(neighbor) && !at.has_many());
    leave(right, edge, neighbor);
  }

  /// The neighbours to the right and to the left of an apex, or `none` for those that are `beyond` the radius.
  SIGHTLINE_DETAIL_INLINE static std::array<Index, 2> ways_onward(const Corner& apex, unsigned beyond) {
    M::prefetch_onward(apex);
    return {apex.onward[M::right] | every_bit_if((beyond & 1) != 0),
            apex.onward[M::left] | every_bit_if((beyond & 4) != 0)};
  }

  /// A fresh side through the apex is written in any case, and counts only if the beam splits.
  SIGHTLINE_DETAIL_INLINE static void aim(Side& fresh, const Vec2<T>& point, L apex) {
    fresh.point = point;
    apex.store_first(fresh.offset);
    fresh.derived = none;
  }

  /// Notes where a beam has got to.
  template <bool IsLimited>
  SIGHTLINE_DETAIL_INLINE static void note(Side& right, Side* left, L edge, Index neighbor) {
    right.next = left;
    right.neighbor = neighbor;
    if constexpr (IsLimited) edge.store(&right.edge.a.x);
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
    for (Index i = 0; i < waiting_; ++i) follow(queue_[i]);
    sides_ = std::move(moved);
  }

  std::vector<Side> sides_;
  std::vector<Side*> queue_;
  Index count_ = 0;
  Index waiting_ = 0;
  bool is_limited_ = false;
  F filter_;
};

}  // namespace sightline::detail
