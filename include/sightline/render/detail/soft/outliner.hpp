#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/visibility/detail/exact/horizon.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>

#include <algorithm>
#include <span>

namespace sightline::detail {

/// The far side of one triangle of a fan, measured from the lamp.
template <typename T>
struct Stroke {
  Real2 from;
  Real2 to;
  const Wall<T>* wall = nullptr;  ///< Null for a chord of the range's arc.
  bool follows_dark = false;
  Index first_skipped = 0;  ///< So many whole chords of the arc lie between the stroke before and this one.
  Index skipped_count = 0;
  /// For a wall that is seen past terrain, the ends of that terrain which are in line with its own start and its own
  /// end. Where there is none, that is the apex.
  std::array<Vec2<T>, 2> terrain_ends{};
};

/// Turns a horizon into strokes that end at a light's range, whether it is seen from the light or from a corner.
template <typename T>
class Outliner {
 public:
  using Piece = typename Horizon<T>::Piece;

  void start(const CheckedView<T>& checked, bool may_skip_chords) {
    may_skip_chords_ = may_skip_chords;
    is_ranged_ = checked.is_ranged;
    has_left_out_a_wall_ = false;
    range_.reset(checked);
    greatest_sliver_ = sliver_within(8 * checked.radius, {checked.radius, checked.radius});
  }

  /// Starts an outline about a point in range.
  void begin(Real2 apex) {
    strokes_.clear();
    apex_ = apex - range_.disc().center;
    is_in_arc_ = is_after_dark_ = false;
  }

  /// `nearest` is the horizon short of any terrain, or empty if that is the same.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add(std::span<const Piece> pieces, std::span<const Piece> nearest,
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
      Span kept;
      if (piece->wall != Horizon<T>::open) {
        from = hit(viewpoint, right, *piece->wall);
        to = hit(viewpoint, left, *piece->wall);
        kept = is_ranged_ ? span_within(range_.disc().radius, from, to) : Span{0, 1};
      }
      if (kept.empty()) {
        begin_arc();
        extend_arc();
        continue;
      }
      const Real2 first = kept.from > 0 ? between(from, to, kept.from) : from;
      const Real2 last = kept.to < 1 ? between(from, to, kept.to) : to;
      if (kept.from > 0) begin_arc();
      kept.from > 0 ? end_arc_at(mark(first)) : end_arc();
      add_stroke(first, last, &Wall<T>::of(piece->wall),
                 nearest.empty() ? std::array{viewpoint.viewer(), viewpoint.viewer()}
                                 : terrain_ends(piece, nearest, viewpoint));
      if (kept.to < 1) {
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
    return ends[i < ends.size() ? i : i - ends.size()].point * range_.disc().radius;
  }

  /// Whether the outline ended in the dark.
  bool ends_dark() const { return is_after_dark_; }

  /// Whether any outline has lost a sliver of a wall, and so shows a corner that this may hide.
  bool has_left_out_a_wall() const { return has_left_out_a_wall_; }

 private:
  SIGHTLINE_DETAIL_NOINLINE static std::array<Vec2<T>, 2> terrain_ends(const Piece* piece,
                                                                       std::span<const Piece> nearest,
                                                                       const Viewpoint<T>& viewpoint) {
    std::array ends{viewpoint.viewer(), viewpoint.viewer()};
    for (std::size_t side = 0; side < 2; ++side) {
      const Direction<T>& way = piece[side].start;
      const auto past = std::partition_point(nearest.begin() + 1, nearest.end() - 1, [&](const Piece& other) {
        return viewpoint.compare(other.start, way) < (side == 0 ? 1 : 0);
      });
      const Segment<T>* const passed = past[-1].wall;
      if (!Horizon<T>::is_wall(passed) || passed == piece->wall) continue;
      for (const Vec2<T> end : {passed->a, passed->b}) {
        if (viewpoint.side(way, end) == 0) ends[side] = end;
      }
    }
    return ends;
  }

  /// Where a direction meets a wall.
  Real2 hit(const Viewpoint<T>& viewpoint, const Direction<T>& direction, const Segment<T>& wall) const {
    const Real2 lamp = range_.disc().center;
    const Real2 point = viewpoint.hit(direction, wall) - lamp;
    if (is_float<T> || taxicab(lamp) < 256 * taxicab(point)) return point;
    // So far from the origin, the point has lost its last digits.
    const double before = std::abs(viewpoint.side(direction, wall.a));
    const double after = std::abs(viewpoint.side(direction, wall.b));
    return after == 0 ? wall.b - lamp : between(wall.a - lamp, wall.b - lamp, before / (before + after));
  }

  /// Where the range ends in a direction from the apex.
  Real2 at_range(Real2 way) const {
    const Real2 direction = unit(way);
    return apex_ +
           direction * (half_chord(range_.disc().radius, direction, cross(apex_, direction)) - dot(apex_, direction));
  }

  bool is_about_center() const { return apex_ == Real2(); }

  /// Points that are in line but for rounding have a sliver between them. It is too thin to tell its sides apart, and
  /// would stop the cuts along a penumbra, so it is no turn.
  bool turns_left(Real2 from, Real2 to) const {
    const double area = cross(from - apex_, to - apex_);
    return area > greatest_sliver_ || area > sliver_within(taxicab(from - apex_) + taxicab(to - apex_), apex_);
  }

  static double sliver_within(double size, Real2 apex) { return 0x1p-49 * size * (size + taxicab(apex)); }

  void add_stroke(Real2 from, Real2 to, const Wall<T>* wall, std::array<Vec2<T>, 2> ends = {}) {
    if (turns_left(from, to)) {
      *strokes_.extend(1) = {from, to, wall, std::exchange(is_after_dark_, false), 0, 0, ends};
    } else if (wall != nullptr) {
      has_left_out_a_wall_ = true;
    }
  }

  /// A point of the arc with its key from the centre. From the apex, its key is between `low` and `high`.
  OutlinePoint mark_of(Real2 point, double low, double high) const {
    if (is_about_center()) return {low == high ? low : key_between(point, low, high), point};
    return {point == Real2() ? 0 : angle_key(point), point};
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
    if (may_skip_chords_ && is_about_center() && past > first + 1 &&
        turns_left(chord_end(first), chord_end(first + 1))) {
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
  bool may_skip_chords_ = false;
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
