#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>

#include <algorithm>
#include <span>

namespace sightline::detail {

/// The far side of one triangle of a fan.
template <typename T>
struct Stroke {
  Real2 from;
  Real2 to;
  const Wall<T>* wall = nullptr;  ///< Null for a chord of the range's arc.
  bool follows_dark = false;
  Index first_skipped = 0;  ///< So many whole chords of the arc lie between the stroke before and this one.
  Index skipped_count = 0;
};

/// Turns a horizon into strokes that end at a light's range, whether it is seen from the light or from a corner.
template <typename T>
class Outliner {
 public:
  using Piece = typename Horizon<T>::Piece;

  void start(const CheckedView<T>& checked) {
    is_ranged_ = checked.is_ranged;
    has_left_out_a_wall_ = false;
    range_.reset(checked);
    greatest_sliver_ = sliver_within(8 * checked.radius, checked.origin);
  }

  /// Starts an outline about a point in range.
  void begin(Real2 apex) {
    strokes_.clear();
    apex_ = apex;
    is_in_arc_ = is_after_dark_ = false;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add(std::span<const Piece> pieces,
                                                          const Viewpoint<T>& viewpoint) {
    for (const Piece* piece = pieces.data(); piece != &pieces.back(); ++piece) {
      const Direction<T>& right = piece[0].start;
      const Direction<T>& left = piece[1].start;
      const auto mark = [&](Real2 point) { return mark_of(point, right.key, left.key); };
      const auto begin_arc = [&] {
        if (!std::exchange(is_in_arc_, true))
          arc_start_ = mark_of(at_range(viewpoint.offset(right)), right.key, right.key);
      };
      const auto extend_arc = [&] { arc_heading_ = {left.key, viewpoint.offset(left)}; };
      if (piece->wall == Horizon<T>::dark()) {
        // A corner's outline is one sector, which is dark only on either side of it.
        if (is_about_center()) end_arc(), is_after_dark_ = true;
        continue;
      }
      Real2 from;
      Real2 to;
      std::array<double, 2> kept{};
      if (piece->wall != Horizon<T>::open) {
        from = viewpoint.hit(right, *piece->wall);
        to = viewpoint.hit(left, *piece->wall);
        kept = in_range(from, to);
      }
      if (kept[0] >= kept[1]) {
        begin_arc();
        extend_arc();
        continue;
      }
      const Real2 first = kept[0] > 0 ? between(from, to, kept[0]) : from;
      const Real2 last = kept[1] < 1 ? between(from, to, kept[1]) : to;
      if (kept[0] > 0) begin_arc();
      kept[0] > 0 ? end_arc_at(mark(first)) : end_arc();
      add_stroke(first, last, &Wall<T>::of(piece->wall));
      if (kept[1] < 1) {
        is_in_arc_ = true;
        arc_start_ = mark(last);
        extend_arc();
      }
    }
  }

  std::span<const Stroke<T>> finish() {
    end_arc();
    return strokes_.items();
  }

  /// An end of one of the arc's chords. Their numbers go on past a full turn.
  Real2 chord_end(std::size_t i) const {
    const auto ends = range_.directions();
    return range_.disc().center + ends[i < ends.size() ? i : i - ends.size()].point * range_.disc().radius;
  }

  /// Whether the outline ended in the dark.
  bool ends_dark() const { return is_after_dark_; }

  /// Whether any outline has lost a sliver of a wall, and so shows a corner that this may hide.
  bool has_left_out_a_wall() const { return has_left_out_a_wall_; }

 private:
  /// Where the range ends in a direction from the apex.
  Real2 at_range(Real2 way) const {
    const Real2 offset = apex_ - range_.disc().center;
    const Real2 direction = unit(way);
    const double ahead = dot(offset, direction);
    return apex_ +
           direction *
               (square_root(greater(squared(ahead) + squared(range_.disc().radius) - squared(offset), 0.0)) - ahead);
  }

  /// The stretch of a segment that is in range, from 0 at its start to 1 at its end.
  std::array<double, 2> in_range(Real2 from, Real2 to) const {
    const Disc<T>& disc = range_.disc();
    if (!is_ranged_ || (disc.holds(from) && disc.holds(to))) return {0, 1};
    const double size = squared(to - from);
    const double half =
        square_root(greater(unfused(squared(disc.radius) * size) - squared(cross(to - from, disc.center - from)), 0.0));
    const double foot = dot(to - from, disc.center - from);
    if (half == 0) return {0, 0};
    return {disc.holds(from) ? 0 : greater((foot - half) / size, 0.0),
            disc.holds(to) ? 1 : lesser((foot + half) / size, 1.0)};
  }

  bool is_about_center() const { return apex_ == range_.disc().center; }

  /// Points that are in line but for rounding have a sliver between them. It is too thin to tell its sides apart, and
  /// would stop the cuts along a penumbra, so it is no turn.
  bool turns_left(Real2 from, Real2 to) const {
    const double area = cross(from - apex_, to - apex_);
    return area > greatest_sliver_ || area > sliver_within(taxicab(from - apex_) + taxicab(to - apex_), apex_);
  }

  static double sliver_within(double size, Real2 apex) { return 0x1p-49 * size * (size + taxicab(apex)); }

  void add_stroke(Real2 from, Real2 to, const Wall<T>* wall) {
    if (turns_left(from, to)) {
      *strokes_.extend(1) = {from, to, wall, std::exchange(is_after_dark_, false)};
    } else if (wall != nullptr) {
      has_left_out_a_wall_ = true;
    }
  }

  /// A point of the arc with its key from the centre. From the apex, its key is between `low` and `high`.
  OutlinePoint mark_of(Real2 point, double low, double high) const {
    const Real2 offset = point - range_.disc().center;
    if (is_about_center()) return {low == high ? low : key_between(offset, low, high), point};
    return {offset == Real2() ? 0 : angle_key(offset), point};
  }

  void end_arc() {
    if (is_in_arc_) end_arc_at(mark_of(at_range(arc_heading_.point), arc_heading_.key, arc_heading_.key));
  }

  SIGHTLINE_DETAIL_NOINLINE void end_arc_at(const OutlinePoint& end) {
    is_in_arc_ = false;
    std::size_t first = range_.count_up_to(arc_start_.key);
    std::size_t past = range_.count_up_to(end.key);
    // A corner sees less than a quarter of the arc, but that may cross the seam.
    if (!is_about_center() && end.key < arc_start_.key - 2) past += range_.directions().size();
    if (!is_about_center() && end.key > arc_start_.key + 2) past = first;
    if (first < past && !turns_left(arc_start_.point, chord_end(first))) ++first;
    if (first < past && !turns_left(chord_end(past - 1), end.point)) --past;

    // Chords may be skipped unless they are so short that they round to nothing.
    if (is_about_center() && past > first + 1 && turns_left(chord_end(first), chord_end(first + 1))) {
      Stroke<T>* const both = strokes_.extend(2);
      both[0] = {arc_start_.point, chord_end(first), nullptr, std::exchange(is_after_dark_, false)};
      both[1] = {chord_end(past - 1), end.point};
      both[1].first_skipped = static_cast<Index>(first);
      both[1].skipped_count = static_cast<Index>(past - first - 1);
      return;
    }
    Real2 pen = arc_start_.point;
    for (std::size_t i = first; i < past; ++i) add_stroke(std::exchange(pen, chord_end(i)), chord_end(i), nullptr);
    add_stroke(pen, end.point, nullptr);
  }

  RangeCircle<T> range_;
  bool is_ranged_ = false;
  double greatest_sliver_ = 0;
  Real2 apex_;
  Scratch<Stroke<T>> strokes_;
  bool is_after_dark_ = false;
  bool is_in_arc_ = false;
  bool has_left_out_a_wall_ = false;
  OutlinePoint arc_start_;
  OutlinePoint arc_heading_;  ///< The direction from the apex that the arc has got to.
};

}  // namespace sightline::detail
