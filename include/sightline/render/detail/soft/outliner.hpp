#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/soft/forks.hpp>
#include <sightline/visibility/detail/exact/outline_piece.hpp>

#include <array>
#include <span>
#include <vector>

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
  Index forks = 0;  ///< For `Outliner::forks_before`. It is 0 if there are none.
};

/// Turns a horizon into strokes that end at a light's range, whether it is seen from the light or from a corner.
template <typename T>
class Outliner {
 public:
  using Piece = typename Horizon<T>::Piece;
  using Found = typename Forks<T>::Found;

  void start(const CheckedView<T>& checked) {
    is_ranged_ = checked.is_ranged;
    left_out_.clear();
    range_.reset(checked);
    greatest_sliver_ = sliver_within(unfused(8 * checked.radius), {checked.radius, checked.radius});
  }

  /// Starts an outline about a point in range.
  void begin(Real2 apex) {
    strokes_.clear();
    forks_.resize(1);
    last_forks_ = 0;
    apex_ = apex - range_.disc().center;
    is_in_arc_ = is_after_dark_ = false;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add(std::span<const Piece> pieces,
                                                          const Viewpoint<T>& viewpoint) {
    viewpoint_ = &viewpoint;
    for (const Piece* piece = pieces.data(); piece != &pieces.back(); ++piece) outline_piece<T>(piece, *this);
    if (is_in_arc_) last_way_ = pieces.back().start;
  }

  /// The same with a new stroke at each fork.
  SIGHTLINE_DETAIL_NOINLINE void add(std::span<const Piece> pieces, std::span<const Found> forks,
                                     const Viewpoint<T>& viewpoint) {
    viewpoint_ = &viewpoint;
    for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
      Piece rest = pieces[i];
      for (; !forks.empty() && viewpoint.compare(forks[0].direction, pieces[i + 1].start) < 0;
           forks = forks.subspan(1)) {
        const Piece past{forks[0].direction, rest.wall};
        if (viewpoint.compare(rest.start, past.start) < 0) add(std::array{std::exchange(rest, past), past}, viewpoint);
        break_at(forks[0]);
      }
      add(std::array{rest, pieces[i + 1]}, viewpoint);
    }
    for (const Found& found : forks) break_at(found);
  }

  std::span<const Stroke<T>> finish() {
    if (is_in_arc_) end_arc(on_circle(last_way_));
    return strokes_.items();
  }

  /// An end of one of the arc's chords. Their numbers go on past a full turn.
  Real2 chord_end(std::size_t i) const {
    const auto ends = range_.directions();
    return ends[i < ends.size() ? i : i - ends.size()].point * range_.disc().radius;
  }

  /// Those in line with the start of a stroke, and with the end of the last.
  const ForksInLine<T>& forks_before(const Stroke<T>& stroke) const { return forks_[stroke.forks]; }
  const ForksInLine<T>& last_forks() const { return forks_[last_forks_]; }

  bool has_forks() const { return forks_.size() > 1; }

  /// Whether the outline ended in the dark.
  bool ends_dark() const { return is_after_dark_; }

  /// The walls that any outline has lost as slivers. It may then show a corner that one of them hides.
  std::span<const Stroke<T>> left_out() const { return left_out_; }

  // What `outline_piece` calls.

  OutlinePoint on_circle(const Direction<T>& way) const {
    return mark_of(at_range(viewpoint_->offset(way)), way.key, way.key);
  }
  bool is_in_arc() const { return is_in_arc_; }
  void begin_arc(const OutlinePoint& start) { is_in_arc_ = true, arc_start_ = start; }
  void end_arc(const OutlinePoint& end) { is_in_arc_ = false, add_arc(end); }
  void draw_gap(const Piece* /*piece*/) { is_after_dark_ = true; }

  void measure(const Piece* piece, WallInRange& seen) const {
    if (piece->wall == Horizon<T>::open) return;
    const Real2 from = seen.from.point = hit(piece[0].start, *piece->wall);
    const Real2 to = seen.to.point = hit(piece[1].start, *piece->wall);
    seen.is_empty = false;
    if (!is_ranged_ || greater(squared(from), squared(to)) <= squared(range_.disc().radius)) return;
    const Span kept = span_within(range_.disc().radius, from, to);
    seen.starts_outside = kept.from > 0;
    seen.ends_outside = kept.to < 1;
    // The two points have been rounded, so it takes the wall itself to tell one that only touches the circle.
    seen.is_empty =
        kept.empty() || (seen.starts_outside && seen.ends_outside && range_.disc().chord_of(*piece->wall).reach == 0);
    if (seen.is_empty) return;
    if (seen.starts_outside) seen.from = mark_of(between(from, to, kept.from), piece[0].start.key, piece[1].start.key);
    if (seen.ends_outside) seen.to = mark_of(between(from, to, kept.to), piece[0].start.key, piece[1].start.key);
  }

  void draw_wall(const Piece* piece, const WallInRange& seen) {
    add_stroke(seen.from.point, seen.to.point, &Wall<T>::of(piece->wall));
  }

 private:
  void break_at(const Found& found) {
    if (is_in_arc_) end_arc(on_circle(found.direction));
    add_fork(found.fork);
  }

  SIGHTLINE_DETAIL_NOINLINE void add_fork(const Fork<T>& fork) {
    if (last_forks_ == 0) last_forks_ = static_cast<Index>(forks_.size()), forks_.emplace_back();
    forks_[last_forks_].add(fork, viewpoint_->viewer());
  }

  /// A sliver may be all that shows of a wall that is edge-on, or of the end of terrain that pokes through other
  /// terrain. Each still makes a fork.
  SIGHTLINE_DETAIL_COLD void leave_out(const Stroke<T>& sliver) {
    left_out_.push_back(sliver);
    if (is_edge_on(*sliver.wall, viewpoint_->viewer()))
      return add_fork({sliver.wall, nearer_end<T>(*sliver.wall, viewpoint_->viewer()), true});
    const Real2 lamp = range_.disc().center;
    const Vec2<T> end = nearer_end<T>(*sliver.wall, lamp + sliver.from);
    if (sliver.wall->has(Trait::terrain) &&
        taxicab(end - lamp - sliver.from) <= unfused(0x1p-20 * taxicab(sliver.from)))
      add_fork({sliver.wall, end, true});
  }

  /// Where a direction meets a wall.
  Real2 hit(const Direction<T>& direction, const Segment<T>& wall) const {
    const Viewpoint<T>& viewpoint = *viewpoint_;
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

  static double sliver_within(double size, Real2 apex) { return 0x1p-49 * size * (size + unfused(taxicab(apex))); }

  void add_stroke(Real2 from, Real2 to, const Wall<T>* wall) {
    if (turns_left(from, to)) {
      Stroke<T>& stroke = *strokes_.extend(1);
      stroke.from = from;
      stroke.to = to;
      stroke.wall = wall;
      stroke.follows_dark = std::exchange(is_after_dark_, false);
      stroke.skipped_count = 0;
      stroke.forks = std::exchange(last_forks_, 0);
    } else if (wall != nullptr) {
      leave_out({from, to, wall});
    }
  }

  /// A point of the arc with its key from the centre. From the apex, its key is between `low` and `high`.
  OutlinePoint mark_of(Real2 point, double low, double high) const {
    if (is_about_center()) return {low == high ? low : key_between(point, low, high), point};
    return {point == Real2() ? 0 : angle_key(point), point};
  }

  SIGHTLINE_DETAIL_NOINLINE void add_arc(const OutlinePoint& end) {
    std::size_t first = range_.count_up_to(arc_start_.key);
    std::size_t past = range_.count_up_to(end.key);
    // A corner sees less than a quarter of the arc, but that may cross the seam.
    if (!is_about_center() && end.key < arc_start_.key - 2) past += range_.directions().size();
    if (!is_about_center() && end.key > arc_start_.key + 2) past = first;
    if (first < past && !turns_left(arc_start_.point, chord_end(first))) ++first;
    if (first < past && !turns_left(chord_end(past - 1), end.point)) --past;

    // Chords may be skipped unless they are so short that they round to nothing, or a fork will put a point among
    // theirs.
    if (is_about_center() && last_forks_ == 0 && past > first + 1 &&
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
  double greatest_sliver_ = 0;
  Real2 apex_;
  Scratch<Stroke<T>> strokes_;
  bool is_after_dark_ = false;
  bool is_in_arc_ = false;
  std::vector<Stroke<T>> left_out_;
  OutlinePoint arc_start_;
  const Viewpoint<T>* viewpoint_ = nullptr;
  std::vector<ForksInLine<T>> forks_;
  Index last_forks_ = 0;
  Direction<T> last_way_{};  ///< Where the last horizon ended.
};

}  // namespace sightline::detail
