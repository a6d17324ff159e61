#pragma once

#include <sightline/geometry/detail/tie.hpp>
#include <sightline/visibility/detail/exact/nearness.hpp>
#include <sightline/visibility/detail/viewpoint.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// The nearest wall in every direction from a viewer, as pieces by rising direction. An end marker follows the last.
///
/// The pieces sit in a gap buffer. Walls that are merged one after another tend to be neighbours, so the gap has
/// little way to move however long the horizon grows.
template <typename T>
class Horizon {
 public:
  struct Piece {
    Direction<T> start;                ///< It ends where the next piece starts.
    const Segment<T>* wall = nullptr;  ///< Or `open`, or `dark()`.
  };

  /// No wall is within the radius that was searched.
  static constexpr const Segment<T>* open = nullptr;

  /// The viewer does not look this way.
  static const Segment<T>* dark() { return markers.data(); }

  static bool is_wall(const Segment<T>* wall) { return wall != open && wall != dark(); }

  /// Starts a horizon, which `append` then writes in order and `finish` ends.
  void clear() {
    front_ = work_ = 0;
    back_ = pieces_.size();
  }

  /// Writes pieces into the gap with no check for room. A loop can keep it in registers.
  struct Appender {
    Piece* next;
    const Segment<T>* last_wall;

    /// The piece is always written, and kept only if it starts a new wall: a branch here would be a coin toss.
    void append(const Direction<T>& start, const Segment<T>* wall) {
      next->start.key = start.key;
      next->start.point = start.point;
      next->start.derived = start.derived;
      next->wall = wall;
      next += std::size_t{std::exchange(last_wall, wall) != wall};
    }
  };

  /// With room for so many pieces. They count once it is given to `take`.
  Appender appender(std::size_t count) {
    if (back_ - front_ < count) [[unlikely]] {
      widen_gap(count);
    }
    return {pieces_.data() + front_, front_ == 0 ? &markers[1] : pieces_[front_ - 1].wall};
  }

  void take(const Appender& appender) { front_ = static_cast<std::size_t>(appender.next - pieces_.data()); }

  void append(const Direction<T>& start, const Segment<T>* wall) {
    Appender one = appender(1);
    one.append(start, wall);
    take(one);
  }

  void finish() {
    if (front_ == back_) widen_gap(1);
    pieces_[--back_] = {Viewpoint<T>::last(), open};
  }

  /// The pieces and the end marker. No wall may be merged after this.
  std::span<const Piece> close([[maybe_unused]] const Viewpoint<T>& viewpoint) {
    move_gap(size());
    SIGHTLINE_ASSERT(is_sound(viewpoint));
    return {pieces_.data(), front_};
  }

  /// Merges pieces that follow one another and do not cross the seam. The last only marks their end, and a `box` may
  /// hold all their walls. Of two walls in the same place, the winner of the tie is kept, or the one already there if
  /// the chain `yields`.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void merge(Viewpoint<T>& viewpoint, std::span<const Piece> chain,
                                                            const Aabb<T>* box, bool yields) {
    const Piece* own = chain.data();
    const Piece* const end = &chain.back();
    const Segment<T>* holder = open_gap_at(viewpoint, own->start);
    Direction<T> start = own->start;
    // Each round takes the stretch of one piece that is there already.
    for (int order = 0; own != end;) {
      const Piece next = pieces_[back_];
      ++work_;
      const int verdict = holder == open     ? 1
                          : holder == dark() ? -1
                          : box != nullptr   ? side_of_box(*holder, viewpoint.origin(), *box)
                                             : 0;
      Appender writer = appender(2 * static_cast<std::size_t>(end - own) + 1);
      do {
        order = viewpoint.compare(next.start, own[1].start);
        if (verdict == 0 || own->wall == open) {
          contest(viewpoint, own->wall, yields, holder, {start, order < 0 ? next.start : own[1].start}, writer);
        } else {
          writer.append(start, choose(verdict > 0, own->wall, holder));
        }
        if (order < 0) break;
        start = (++own)->start;
      } while (order > 0 && own != end);

      if (order > 0) writer.append(start, holder);
      take(writer);
      if (order >= 0 && own == end) return;
      ++back_;
      holder = next.wall;
      start = next.start;
    }
  }

  /// How many pieces merges have looked at since `clear`.
  std::size_t work() const { return work_; }

  /// Whether a box is wholly hidden. It may answer no needlessly.
  bool hides(const Viewpoint<T>& viewpoint, const Aabb<T>& box) const { return first_showing(viewpoint, box) == none; }

  /// Returns whether a box may show. If so, merging what is in it will need no search.
  bool turn_to(const Viewpoint<T>& viewpoint, const Aabb<T>& box) {
    const std::size_t piece = first_showing(viewpoint, box);
    if (piece != none) move_gap(piece + 1);
    return piece != none;
  }

 private:
  static constexpr std::size_t most_pieces_to_test = 64;
  static constexpr std::size_t longest_slide = 16;

  /// Addresses that no wall has: for the dark, and for before the first piece.
  static inline const std::array<Segment<T>, 2> markers{};

  /// `none` if a box is surely hidden, and else a piece that is likely to be where it starts.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::size_t first_showing(const Viewpoint<T>& viewpoint,
                                                                           const Aabb<T>& box) const {
    const Pair lower = Pair::of(box.lower) - Pair::of(viewpoint.origin());
    const Pair upper = Pair::of(box.upper) - Pair::of(viewpoint.origin());
    const Pair nearest = highest(lower, lowest(upper, Pair::all(0)));
    const Real2 squares = sums((upper - lower) * (upper - lower), nearest * nearest).real();
    // A box that looms this large is seldom hidden, and costs the most to test.
    if (squares.x >= squares.y) return front_ - 1;

    // The corners on the box's silhouette. Indexing keeps the eight cases from becoming branches.
    const std::array<double, 2> xs{lower.first(), upper.first()};
    const std::array<double, 2> ys{lower.second(), upper.second()};
    const int eastward = sign(nearest.first());
    const int northward = sign(nearest.second());
    const double from = angle_key({xs[2 * northward - eastward > 0], ys[2 * eastward + northward < 0]});
    const double to = angle_key({xs[2 * northward + eastward < 0], ys[2 * eastward - northward > 0]});
    const double distance = squares.y * (1 - 0x1p-40);
    const auto first_between = [&](double low, double high) -> std::size_t {
      // A sliver at the seam may end at a key of 0 too.
      const std::size_t first = low < 2 * key_error_bound ? 0 : count_up_to(low - 2 * key_error_bound) - 1;
      for (std::size_t i = first; i + 1 < size() && at(i).start.key <= high + 2 * key_error_bound; ++i) {
        if (i == first + most_pieces_to_test || !is_behind(viewpoint.origin(), at(i).wall, box, distance)) return first;
      }
      return none;
    };
    // A box that only touches the seam can still be seen edge-on from across it.
    const bool spans_seam = from - to >= 1;
    std::size_t piece = first_between(from, spans_seam ? last_key : to);
    if (piece == none && (spans_seam || from == 0)) [[unlikely]] {
      piece = first_between(spans_seam ? 0 : last_key, spans_seam ? to : last_key);
    }
    return piece;
  }

  static bool is_behind(Real2 origin, const Segment<T>* wall, const Aabb<T>& box, double squared_distance) {
    if (!is_wall(wall)) return wall != open;
    return greater(squared(Real2(wall->a) - origin), squared(Real2(wall->b) - origin)) < squared_distance ||
           side_of_box(*wall, origin, box) < 0;
  }

  /// The pieces go once round in strictly rising order, and neighbours have different walls.
  bool is_sound(const Viewpoint<T>& viewpoint) const {
    for (std::size_t i = 0; i + 1 < size(); ++i) {
      if (viewpoint.compare(at(i).start, at(i + 1).start) >= 0 || (i > 0 && at(i - 1).wall == at(i).wall)) return false;
    }
    return viewpoint.compare(at(0).start, Viewpoint<T>::first()) == 0 && at(size() - 1).start.key == last_key;
  }

  std::size_t size() const { return front_ + pieces_.size() - back_; }
  const Piece& at(std::size_t i) const { return pieces_[i < front_ ? i : i + back_ - front_]; }

  /// How many pieces start at a key of at most `key`, which is not negative.
  std::size_t count_up_to(double key) const {
    const bool is_past_gap = pieces_[back_].start.key <= key;
    const Piece* const first = pieces_.data() + (is_past_gap ? back_ : 0);
    std::size_t last = 0;
    for (std::size_t count = is_past_gap ? pieces_.size() - back_ : front_; count > 1; count -= count / 2) {
      last = first[last + count / 2].start.key <= key ? last + count / 2 : last;
    }
    return last + 1 + (is_past_gap ? front_ : 0);
  }

  SIGHTLINE_DETAIL_NOINLINE void widen_gap(std::size_t count) {
    const std::size_t extra = pieces_.size() + count + 64;
    pieces_.resize(pieces_.size() + extra);
    std::copy_backward(pieces_.data() + back_, pieces_.data() + pieces_.size() - extra,
                       pieces_.data() + pieces_.size());
    back_ += extra;
  }

  /// Puts `count` pieces before the gap.
  void move_gap(std::size_t count) {
    Piece* const data = pieces_.data();
    work_ += (greater(count, front_) - lesser(count, front_)) / 16;
    if (front_ != back_ && count < front_) std::copy_backward(data + count, data + front_, data + back_);
    if (front_ != back_ && count > front_) std::copy(data + back_, data + back_ + (count - front_), data + front_);
    back_ = back_ + count - front_;
    front_ = count;
  }

  /// Puts the pieces that start at up to `key` before the gap, if that is so short a way that a search would not pay.
  bool slide_gap_past(double key) {
    Piece* front = &pieces_[front_];
    Piece* back = &pieces_[back_];
    if (pieces_[front_ - lesser(front_, longest_slide)].start.key > key ||
        pieces_[lesser(back_ + longest_slide, pieces_.size() - 1)].start.key <= key)
      return false;
    while (back->start.key <= key) *front++ = *back++;
    while (front[-1].start.key > key) *--back = *--front;
    front_ = static_cast<std::size_t>(front - pieces_.data());
    back_ = static_cast<std::size_t>(back - pieces_.data());
    return true;
  }

  /// Brings the gap to a direction, and returns the wall that is there.
  const Segment<T>* open_gap_at(const Viewpoint<T>& viewpoint, const Direction<T>& from) {
    const double bound = from.key + key_error_bound;
    if (!slide_gap_past(bound)) move_gap(lesser(count_up_to(bound), size() - 1));
    int order = 0;
    while ((order = viewpoint.compare(pieces_[front_ - 1].start, from)) > 0) move_gap(front_ - 1);
    const Segment<T>* const holder = pieces_[front_ - 1].wall;
    if (order == 0) --front_;
    return holder;
  }

  /// Appends the nearer of two walls that both span a sector, or each in turn if they cross there.
  SIGHTLINE_DETAIL_NOINLINE static void contest(Viewpoint<T>& viewpoint, const Segment<T>* newcomer, bool yields,
                                                const Segment<T>* holder, const Sector<T>& sector, Appender& writer) {
    if (newcomer == open) return writer.append(sector.from, holder);
    const auto keep = [&](bool is_new) { writer.append(sector.from, choose(is_new, newcomer, holder)); };

    // Positive for an end on the viewer's side of the other wall. If a wall's two ends agree, that settles it.
    const int facing = sign(orient(holder->a, holder->b, viewpoint.origin()));
    const int new_a = facing * sign(orient(holder->a, holder->b, newcomer->a));
    const int new_b = facing * sign(orient(holder->a, holder->b, newcomer->b));
    if (new_a == 0 && new_b == 0) return keep(!yields && wins_tie(newcomer, holder));
    if (new_a * new_b >= 0) return keep(new_a + new_b > 0);
    const int new_facing = sign(orient(newcomer->a, newcomer->b, viewpoint.origin()));
    const int a = new_facing * sign(orient(newcomer->a, newcomer->b, holder->a));
    const int b = new_facing * sign(orient(newcomer->a, newcomer->b, holder->b));
    if (a * b >= 0) return keep(a + b < 0);

    const Direction<T> crossing = viewpoint.crossing(*holder, *newcomer);
    const bool starts_nearer = (new_facing > 0 ? new_a : new_b) > 0;
    // Both walls span under a half turn, so the sign of a cross product orders directions within them, seam or not.
    if (viewpoint.turn_between(sector.from, crossing) <= 0) return keep(!starts_nearer);
    keep(starts_nearer);
    if (viewpoint.turn_between(crossing, sector.to) > 0) writer.append(crossing, starts_nearer ? holder : newcomer);
  }

  std::vector<Piece> pieces_;
  std::size_t work_ = 0;
  std::size_t front_ = 0;  ///< The gap is from here...
  std::size_t back_ = 0;   ///< ...to here.
};

}  // namespace sightline::detail
