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
};

/// Turns a horizon into strokes that end at a light's range, whether it is seen from the light or from a corner.
template <typename T>
class Outliner {
 public:
  using Piece = typename Horizon<T>::Piece;

  void start(const CheckedView<T>& checked) {
    is_ranged_ = checked.is_ranged;
    range_.reset(checked);
  }

  /// Starts an outline about a point in range.
  void begin(Real2 apex) {
    strokes_.clear();
    apex_ = apex;
    is_in_arc_ = is_after_dark_ = false;
  }

  /// Where the range ends in a direction from the apex.
  Real2 at_range(Real2 way) const {
    const Real2 offset = apex_ - range_.disc().center;
    const Real2 direction = unit(way);
    const double ahead = dot(offset, direction);
    return apex_ +
           direction *
               (std::sqrt(greater(squared(ahead) + squared(range_.disc().radius) - squared(offset), 0.0)) - ahead);
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add(std::span<const Piece> pieces,
                                                          const Viewpoint<T>& viewpoint) {
    for (const Piece* piece = pieces.data(); piece != &pieces.back(); ++piece) {
      const Direction<T>& right = piece[0].start;
      const Direction<T>& left = piece[1].start;
      const auto range_at = [&](const Direction<T>& direction) { return at_range(viewpoint.offset(direction)); };
      if (piece->wall == Horizon<T>::dark()) {
        // A corner's outline is one sector, which is dark only on either side of it.
        if (apex_ == range_.disc().center) end_arc(), is_after_dark_ = true;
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
        extend_arc(range_at(right), range_at(left), left.key - right.key);
        continue;
      }
      const Real2 first = kept[0] > 0 ? between(from, to, kept[0]) : from;
      const Real2 last = kept[1] < 1 ? between(from, to, kept[1]) : to;
      if (kept[0] > 0) extend_arc(range_at(right), first, 0);
      end_arc();
      add_stroke(first, last, &Wall<T>::of(piece->wall));
      if (kept[1] < 1) extend_arc(last, range_at(left), 0);
    }
  }

  std::span<const Stroke<T>> finish() {
    end_arc();
    return strokes_.items();
  }

  /// Whether the outline ended in the dark.
  bool ends_dark() const { return is_after_dark_; }

 private:
  /// The stretch of a segment that is in range, from 0 at its start to 1 at its end.
  std::array<double, 2> in_range(Real2 from, Real2 to) const {
    const Disc<T>& disc = range_.disc();
    if (!is_ranged_ || (disc.holds(from) && disc.holds(to))) return {0, 1};
    const double size = squared(to - from);
    const double half =
        std::sqrt(greater(unfused(squared(disc.radius) * size) - squared(cross(to - from, disc.center - from)), 0.0));
    const double foot = dot(to - from, disc.center - from);
    if (half == 0) return {0, 0};
    return {disc.holds(from) ? 0 : greater((foot - half) / size, 0.0),
            disc.holds(to) ? 1 : lesser((foot + half) / size, 1.0)};
  }

  void add_stroke(Real2 from, Real2 to, const Wall<T>* wall) {
    if (cross(from - apex_, to - apex_) > 0)
      *strokes_.extend(1) = {from, to, wall, std::exchange(is_after_dark_, false)};
  }

  /// `width` is the angle from the apex, in keys. It tells an arc of nothing from a whole turn.
  SIGHTLINE_DETAIL_NOINLINE void extend_arc(Real2 from, Real2 to, double width) {
    const Disc<T>& disc = range_.disc();
    if (!std::exchange(is_in_arc_, true)) pen_ = from;
    arc_end_ = to;
    if (from == disc.center || to == disc.center) return;
    const double low = angle_key(from - disc.center);
    double high = angle_key(to - disc.center);
    if (high < low - 0.25 || (high < low + 0.25 && width > 3)) high += last_key;
    if (high > low + last_key - 0.25 && width < 3) return;
    const auto corners = range_.directions();
    const auto is_passed = [&](const OutlinePoint& corner) { return corner.key <= low; };
    for (auto i = static_cast<std::size_t>(std::partition_point(corners.begin(), corners.end(), is_passed) -
                                           corners.begin());
         ; ++i) {
      if (i == corners.size()) i = 0, high -= last_key;
      if (corners[i].key > high) return;
      const Real2 corner = disc.center + corners[i].point * disc.radius;
      add_stroke(std::exchange(pen_, corner), corner, nullptr);
    }
  }

  void end_arc() {
    if (std::exchange(is_in_arc_, false)) add_stroke(pen_, arc_end_, nullptr);
  }

  RangeCircle<T> range_;
  bool is_ranged_ = false;
  Real2 apex_;
  Scratch<Stroke<T>> strokes_;
  bool is_after_dark_ = false;
  bool is_in_arc_ = false;
  Real2 pen_;
  Real2 arc_end_;
};

}  // namespace sightline::detail
