#pragma once

#include <sightline/geometry/detail/tie.hpp>
#include <sightline/visibility/detail/viewpoint.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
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
  static const Segment<T>* dark() {
    static const Segment<T> marker;
    return &marker;
  }

  /// Starts a horizon, which `append` then writes in order and `finish` ends.
  void clear() {
    front_ = work_ = 0;
    back_ = pieces_.size();
  }

  void append(const Direction<T>& start, const Segment<T>* wall) {
    begin_piece(start);
    end_piece(wall);
  }

  /// `append` in two halves. The direction stays where it is until the piece ends.
  Direction<T>& begin_piece(const Direction<T>& start) {
    if (front_ == back_) widen_gap();
    Direction<T>& stored = pieces_[front_].start;
    stored.key = start.key;
    stored.point = start.point;
    stored.derived = start.derived;
    return stored;
  }

  void end_piece(const Segment<T>* wall) {
    // Always written, and kept only if it starts a new wall: a branch here would be a coin toss.
    pieces_[front_].wall = wall;
    front_ += std::size_t{front_ == 0 || pieces_[front_ - 1].wall != wall};
  }

  void finish() {
    if (front_ == back_) widen_gap();
    pieces_[--back_] = {Viewpoint<T>::last(), open};
  }

  /// The pieces and the end marker. No wall may be merged after this.
  std::span<const Piece> close([[maybe_unused]] const Viewpoint<T>& viewpoint) {
    move_gap(size());
    SIGHTLINE_ASSERT(is_sound(viewpoint));
    return {pieces_.data(), front_};
  }

  /// Merges a wall whose end `right` is strictly clockwise of its end `left`. Of two walls in the same place, the
  /// winner of the tie is kept, or the one already there if `yields`.
  void merge(Viewpoint<T>& viewpoint, const Segment<T>& wall, const Direction<T>& right, const Direction<T>& left,
             bool yields) {
    SIGHTLINE_ASSERT(orient(right.point, left.point, viewpoint.origin()) > 0);
    const Newcomer newcomer{&wall, right.point, left.point, yields};
    if (right.key - left.key < 1) {
      merge_between(viewpoint, newcomer, right, left);
    } else {
      merge_between(viewpoint, newcomer, right, Viewpoint<T>::last());
      merge_between(viewpoint, newcomer, Viewpoint<T>::first(), left);
    }
  }

  /// Merges the walls of another horizon, which is closed, in one pass.
  void merge(Viewpoint<T>& viewpoint, std::span<const Piece> other) {
    for (std::size_t i = 0; i + 1 < other.size(); ++i) {
      const Segment<T>* const wall = other[i].wall;
      if (wall == open) continue;
      const bool runs_left = orient(wall->a, wall->b, viewpoint.origin()) > 0;
      merge_between(viewpoint, {wall, runs_left ? wall->a : wall->b, runs_left ? wall->b : wall->a, false},
                    other[i].start, other[i + 1].start);
    }
  }

  /// How many pieces merges have looked at since `clear`.
  std::size_t work() const { return work_; }

  /// How many pieces have been appended, before `finish`.
  std::size_t appended() const { return front_; }

  /// Whether a box is wholly hidden. It may answer no needlessly.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool hides(const Viewpoint<T>& viewpoint, const Aabb<T>& box) const {
    const Real2 lower = Real2(box.lower) - viewpoint.origin();
    const Real2 upper = Real2(box.upper) - viewpoint.origin();
    const Real2 nearest{clamped(0.0, lower.x, upper.x), clamped(0.0, lower.y, upper.y)};
    // A box that looms this large is seldom hidden, and costs the most to test.
    if (squared(upper - lower) >= squared(nearest)) return false;

    // The corners on the box's silhouette. Indexing keeps the eight cases from becoming branches.
    const std::array<double, 2> xs{lower.x, upper.x};
    const std::array<double, 2> ys{lower.y, upper.y};
    const int eastward = sign(nearest.x);
    const int northward = sign(nearest.y);
    const double from = angle_key({xs[2 * northward - eastward > 0], ys[2 * eastward + northward < 0]});
    const double to = angle_key({xs[2 * northward + eastward < 0], ys[2 * eastward - northward > 0]});
    const double distance = squared(nearest) * (1 - 0x1p-40);
    const auto hidden_between = [&](double low, double high) {
      const std::size_t first = count_up_to(greater(low - 2 * key_error_bound, 0.0)) - 1;
      for (std::size_t i = first; i + 1 < size(); ++i) {
        if (at(i).start.key > high + 2 * key_error_bound) break;
        if (i == first + most_pieces_to_test || !is_behind(viewpoint.origin(), at(i).wall, box, distance)) return false;
      }
      return true;
    };
    // A box that only touches the seam can still be seen edge-on from across it.
    if (from == 0 && !hidden_between(last_key, last_key)) return false;
    return from - to < 1 ? hidden_between(from, to) : hidden_between(from, last_key) && hidden_between(0, to);
  }

 private:
  static constexpr std::size_t most_pieces_to_test = 64;

  struct Newcomer {
    const Segment<T>* wall;
    Vec2<T> right;
    Vec2<T> left;
    bool yields;
  };

  static bool is_behind(Real2 origin, const Segment<T>* wall, const Aabb<T>& box, double squared_distance) {
    if (wall == open || wall == dark()) return wall != open;
    const Real2 a = wall->a;
    const Real2 b = wall->b;
    if (greater(squared(a - origin), squared(b - origin)) < squared_distance) return true;
    const double facing = orient(a, b, origin);
    const std::array<Vec2<T>, 2> corners{box.lower, box.upper};
    const Vec2<T> foremost{corners[(b.y > a.y) != (facing > 0)].x, corners[(b.x > a.x) == (facing > 0)].y};
    return sign(orient(a, b, foremost)) == -sign(facing);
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

  SIGHTLINE_DETAIL_NOINLINE void widen_gap() {
    const std::size_t extra = pieces_.size() + 64;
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

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void merge_between(Viewpoint<T>& viewpoint, const Newcomer& newcomer,
                                                                    const Direction<T>& from, const Direction<T>& to) {
    // Bring the gap to just after the piece that holds `from`. Along a chain of walls it is there already.
    const double bound = from.key + key_error_bound;
    if (pieces_[front_ - 1].start.key > bound || pieces_[back_].start.key <= bound) {
      move_gap(lesser(count_up_to(bound), size() - 1));
    }
    int order = 0;
    while ((order = viewpoint.compare(pieces_[front_ - 1].start, from)) > 0) move_gap(front_ - 1);
    const Segment<T>* holder = pieces_[front_ - 1].wall;
    if (order == 0) --front_;

    for (Direction<T> start = from;;) {
      const Piece next = pieces_[back_];
      ++work_;
      order = viewpoint.compare(next.start, to);
      contest(viewpoint, newcomer, holder, start, order < 0 ? next.start : to);
      if (order > 0) append(to, holder);
      if (order >= 0) return;
      ++back_;
      holder = next.wall;
      start = next.start;
    }
  }

  /// Appends the nearer of two walls that both span `from` to `to`, or each in turn if they cross there.
  void contest(Viewpoint<T>& viewpoint, const Newcomer& newcomer, const Segment<T>* holder, const Direction<T>& from,
               const Direction<T>& to) {
    if (holder == open || holder == dark()) return append(from, holder == open ? newcomer.wall : holder);

    // Positive for an end on the viewer's side of the other wall. If a wall's two ends agree, that settles it.
    const int facing = sign(orient(holder->a, holder->b, viewpoint.origin()));
    const int right = facing * sign(orient(holder->a, holder->b, newcomer.right));
    const int left = facing * sign(orient(holder->a, holder->b, newcomer.left));
    if (right == 0 && left == 0)
      return append(from, !newcomer.yields && wins_tie(newcomer.wall, holder) ? newcomer.wall : holder);
    if (right * left >= 0) return append(from, right + left > 0 ? newcomer.wall : holder);
    const int a = sign(orient(newcomer.right, newcomer.left, holder->a));
    const int b = sign(orient(newcomer.right, newcomer.left, holder->b));
    if (a * b >= 0) return append(from, a + b > 0 ? holder : newcomer.wall);

    const Direction<T> crossing = viewpoint.crossing(*holder, *newcomer.wall);
    const Segment<T>* const before = right > 0 ? newcomer.wall : holder;
    const Segment<T>* const after = right > 0 ? holder : newcomer.wall;
    // Both walls span under a half turn, so the sign of a cross product orders directions within them, seam or not.
    if (viewpoint.turn_between(from, crossing) <= 0) return append(from, after);
    append(from, before);
    if (viewpoint.turn_between(crossing, to) > 0) append(crossing, after);
  }

  std::vector<Piece> pieces_;
  std::size_t work_ = 0;
  std::size_t front_ = 0;  ///< The gap is from here...
  std::size_t back_ = 0;   ///< ...to here.
};

}  // namespace sightline::detail
