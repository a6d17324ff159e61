#pragma once

#include <sightline/geometry/detail/chord.hpp>
#include <sightline/visibility/detail/polygon_writer.hpp>

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// A point of an outline, with its `angle_key` from the viewer.
struct OutlinePoint {
  double key = 0;
  Real2 point;
};

/// The key of a direction that belongs between two keys, though rounding may have carried it out or across the seam.
inline double key_between(Real2 direction, double low, double high) {
  double key = direction == Real2() ? low : angle_key(direction);
  if (key > high + 1) key -= last_key;
  if (key < low - 1) key += last_key;
  return clamped(key, low, high);
}

/// All that is within some distance of the viewer.
template <typename T>
struct Disc {
  Real2 center;
  double radius = 0;

  bool holds(Real2 point) const { return squared(point - center) <= radius * radius; }
  Real2 along(Real2 direction) const { return center + direction * (radius / length(direction)); }

  /// The stretch of a wall's line that is in range. A place on it is a dot product with `along`, and its ends are at
  /// plus and minus `reach`.
  struct Chord {
    Real2 along;      ///< The wall, run counter-clockwise.
    double area = 0;  ///< Of the parallelogram that it spans with the viewer.
    double reach = 0;
    double scale = 0;

    /// From the viewer.
    Real2 at(double place) const { return (along * place - left_of(along) * area) * scale; }
  };

  Chord chord_of(const Segment<T>& wall) const {
    const Real2 edge = Real2(wall.b) - wall.a;
    const double area = accurate_cross<T>(center, wall.a, wall.a, wall.b);
    const double size = squared(edge);
    return {edge * std::copysign(1.0, area), std::abs(area), half_chord(radius, edge, area), 1 / size};
  }

  /// Cuts the stretch of a wall between two points down to what is in range. Returns false if nothing is.
  SIGHTLINE_DETAIL_NOINLINE bool trim(const Segment<T>& wall, OutlinePoint& from, OutlinePoint& to) const {
    const Chord chord = chord_of(wall);
    const double start = dot(from.point - center, chord.along);
    const double end = dot(to.point - center, chord.along);
    if (chord.reach == 0 || start >= chord.reach || end <= -chord.reach) return false;
    const double low = from.key;
    const double high = to.key;
    const auto mark_at = [&](double place) {
      return OutlinePoint{key_between(chord.at(place), low, high), center + chord.at(place)};
    };
    if (start < -chord.reach && !holds(from.point)) from = mark_at(-chord.reach);
    if (end > chord.reach && !holds(to.point)) to = mark_at(chord.reach);
    return true;
  }
};

/// The circle at which a view's range ends. Its arcs are flattened at fixed angles from a table, which costs no sine
/// per vertex, and keeps chords from crawling as shadows move.
template <typename T>
class RangeCircle {
 public:
  void reset(const CheckedView<T>& checked) {
    disc_ = {checked.origin, checked.range};
    next_ = 0;
    is_in_arc_ = false;
    if (checked.tolerance != tolerance_ || table_.empty()) tabulate(checked.tolerance);
  }

  const Disc<T>& disc() const { return disc_; }

  /// Unit vectors to the ends of the chords, by rising key.
  std::span<const OutlinePoint> directions() const { return {table_.data(), table_.size() - 1}; }

  /// How many of those have a key of at most this, which is from 0 to `last_key`.
  std::size_t count_up_to(double key) const {
    const Index before = counts_[bin_of(key)];
    return before + std::size_t{table_[before].key <= key};
  }

  bool is_in_arc() const { return is_in_arc_; }

  void begin_arc(const OutlinePoint& start) {
    is_in_arc_ = true;
    start_ = start;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void end_arc(const OutlinePoint& end, PolygonWriter<T>& writer) {
    is_in_arc_ = false;
    const OutlinePoint* corner = &table_[greater(next_, count_up_to(start_.key))];
    const Vec2<T> from = rounded<T>(start_.point);
    const bool is_joined = writer.is_at(from);
    Pen<T> pen = writer.pen(table_.size() / 2 + 2);
    pen.step_back(std::size_t{is_joined});
    pen.vertex(from, {EdgeKind::range});
    const Pair center = Pair::of(disc_.center);
    const Pair radius = Pair::all(disc_.radius);
    for (Vec2<T> point{0, 0}; corner->key < end.key; ++corner) {
      (center + Pair::of(corner->point) * radius).store(point);
      pen.vertex(point, {EdgeKind::range});
    }
    pen.vertex(rounded<T>(end.point), {});
    writer.pen(0) = pen;
    next_ = static_cast<std::size_t>(corner - table_.data());
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE void tabulate(double tolerance) {
    const Index count = chord_count(tolerance);
    table_.clear();
    table_.reserve(count + 1);
    counts_.reserve(2 * std::size_t{count} + 1);
    tolerance_ = tolerance;
    for (Index i = 0; i < count; ++i) {
      const Real2 direction = chord_end(i, count) * -1;
      table_.push_back({angle_key(direction), direction});
    }
    bins_per_key_ = count / 2.0;
    counts_.assign(bin_of(last_key) + 1, 0);
    table_.push_back({2 * last_key, {}});
    for (Index bin = 0, before = 0; bin < counts_.size(); counts_[bin++] = before) {
      while (bin_of(table_[before].key) < bin) ++before;
    }
  }

  /// A key rises at least half as fast as the angle, so no two ends of chords share a bin.
  Index bin_of(double key) const { return static_cast<Index>(static_cast<int>(key * bins_per_key_)); }

  Disc<T> disc_;
  double tolerance_ = 0;
  std::vector<OutlinePoint> table_;  ///< Ends with a key that no arc reaches.
  std::vector<Index> counts_;        ///< For each bin, of the ends in those before it.
  double bins_per_key_ = 0;
  std::size_t next_ = 0;
  bool is_in_arc_ = false;
  OutlinePoint start_;
};

}  // namespace sightline::detail
