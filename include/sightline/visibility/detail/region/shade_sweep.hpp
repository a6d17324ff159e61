#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/visibility/detail/region/light_frame.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace sightline::detail {

/// A side of a shadow that is straight in a `LightFrame`. Light that crosses it adds its weight to a count.
struct ShadeEdge {
  std::array<double, 2> keys{};
  std::array<double, 2> depths{};
  std::int64_t weight = 0;
  /// It is ordered as if it stood so many hairs further off, which moves no output. A shadow's near side leans to the
  /// light and its far side away, so no light passes between shadows that touch.
  int lean = 0;
  Index source = none;                       ///< The owner's.
  std::array<Index, 2> corners{none, none};  ///< The points that cast its ends, if any.
};

namespace lean {
/// A shadow that starts in the air holds its near side. So it comes before a face in the same place, and darkens that.
inline constexpr int cast_start = -2;
inline constexpr int face = -1;
inline constexpr int end = 1;
}  // namespace lean

/// The counts of a sweep for light. It takes one `wall` to darken a point, or two of `terrain`.
namespace weight {
inline constexpr std::int64_t terrain = 1;
inline constexpr std::int64_t wall = 2;
/// Nothing that is behind it can make up for this. Light starts with less than none of it.
inline constexpr std::int64_t border = std::int64_t{1} << 40;
}  // namespace weight

/// A line along which a sliver of light or of shadow may have been lost to rounding.
using Doubt = std::array<Place, 2>;

/// Which counts a sweep keeps.
enum class Fill : std::uint8_t { light, odd, positive };

/// What is between two edges, from one key to another.
struct Trapezoid {
  std::array<double, 2> keys{};
  std::array<std::array<double, 2>, 2> depths{};  ///< At each key, of the nearer edge and of the further.
  std::array<Index, 2> sources{};                 ///< Of those two.
};

/// Cuts what some edges leave lit into trapezoids, by the sweep of Bentley and Ottmann (1979).
///
///     depth ^   ______ ____         A ray goes across the keys, and keeps the edges that it meets in order, each with
///           |  |      |    |        the count behind it. It stops where edges start, end or cross. A trapezoid is
///           |  |   ___|    |        closed only when the edge in front of it or behind it changes, so their number
///           |  |__|###|____|        follows the outline.
///           +----------------> key
///
/// Its arithmetic is plain, since it only shapes what is drawn. Rounding cannot derail it: two neighbours change places
/// if they are in the wrong order where the first of them ends, so no pair does that twice.
class ShadeSweep {
 public:
  /// As shares of a depth's scale: the error in one, the step of an edge's `lean`, and the gap that makes two points.
  static constexpr double noise = 0x1p-48;
  static constexpr double bias = 0x1p-45;
  static constexpr double least_gap = 0x1p-42;

  /// Keys that differ by rounding alone are made equal. It is a doubt if that joins `corners` which are not truly on
  /// one ray, and so are two edges that touch.
  SIGHTLINE_DETAIL_NOINLINE void run(const LightFrame& frame, std::span<const ShadeEdge> edges, Fill fill,
                                     std::span<const Real2> corners, std::vector<Doubt>& doubts) {
    frame_ = frame;
    doubts_ = &doubts;
    edges_ = edges;
    fill_ = fill;
    trapezoids_.clear();
    sides_.clear();
    crossings_.clear();
    order_.clear();
    sort_stops();
    join_stops(corners);
    const double close = unfused(least_gap * frame.key_scale());
    for (std::size_t next = 0; next < stops_.size();) {
      now_ = stops_[next].key;
      first_changed_ = none;
      past_changed_ = 0;
      const bool has_stops = crossings_.empty() || crossings_.front().key >= now_ - close;
      if (!has_stops) now_ = crossings_.front().key;
      take_crossings(now_ + close, has_stops);
      if (has_stops) {
        next = take_stops(next);
        for (Index i = greater<Index>(first_changed_, 1) - 1; i < past_changed_; ++i) compare_at(i);
        take_crossings(now_ + close, true);
      }
      if (first_changed_ != none) recount();
    }
  }

  /// Whether the second of two depths is no greater than the first, but for rounding.
  static bool is_point(const LightFrame& frame, const std::array<double, 2>& depths) {
    return depths[1] - depths[0] <= unfused(least_gap * frame.depth_scale(depths[1]));
  }

  std::span<const Trapezoid> trapezoids() const { return trapezoids_.items(); }
  /// By rising key: twice the number of a trapezoid for its start, and one more for its end.
  std::span<const Index> sides() const { return sides_.items(); }

 private:
  /// Where an edge starts or ends.
  struct Stop {
    double key;
    Index end;  ///< Twice the edge's number, and one more for its end.
  };

  /// What the sweep knows of an edge.
  struct Line {
    std::array<double, 2> keys{};
    std::array<double, 2> rates{};  ///< Its leaning depths, over its width.
    std::int64_t weight = 0;
    std::int64_t count = 0;  ///< Just behind it.
    Place crossing;          ///< Its last with a flatter edge.
    Index compared = none;   ///< The edge behind it that it was last compared with.
    Index open = none;       ///< The trapezoid that it is the nearer edge of.
    Index further = none;    ///< That one's other edge.
    Index position = none;   ///< In the order, when it was last counted. Edges may have come and gone in front since.

    double steepness() const { return std::abs(rates[1] - rates[0]); }
    double depth_at(double key) const {
      return unfused(rates[0] * (keys[1] - key)) + unfused(rates[1] * (key - keys[0]));
    }
  };

  /// The first is the greatest.
  struct Crossing {
    double key;
    Index nearer;
    Index further;

    bool operator<(const Crossing& other) const {
      return std::tie(other.key, other.nearer, other.further) < std::tie(key, nearer, further);
    }
  };

  /// By buckets, which leaves a few stops in each to sort.
  void sort_stops() {
    const auto count = static_cast<Index>(2 * edges_.size());
    const auto key_of = [&](Index end) { return edges_[end / 2].keys[end % 2]; };
    const double first = frame_.keys()[0];
    const double scale = frame_.share_of(first + frame_.key_scale()) / frame_.key_scale() * count;
    const auto bucket_of = [&](Index end) { return lesser(static_cast<Index>((key_of(end) - first) * scale), count); };
    starts_.assign(count + 3, 0);
    for (Index end = 0; end < count; ++end) ++starts_[bucket_of(end) + 2];
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    stops_.clear();
    Stop* const stops = stops_.extend(count);
    for (Index end = 0; end < count; ++end) stops[starts_[bucket_of(end) + 1]++] = {key_of(end), end};
    const auto is_before = [](const Stop& a, const Stop& b) {
      return a.key < b.key || (a.key == b.key && a.end < b.end);
    };
    for (Index bucket = 0; bucket <= count; ++bucket) {
      Stop* const from = stops + starts_[bucket];
      Stop* const past = stops + starts_[bucket + 1];
      if (past - from > 1 && !std::is_sorted(from, past, is_before)) std::sort(from, past, is_before);
    }
  }

  /// Edges come in no order, so in a large sweep each must be fetched from memory.
  void expect_stop(std::size_t stop) const {
    const Index edge = stops_[lesser(stop, stops_.size() - 1)].end / 2;
    prefetch_from<0, 48>(edges_.data(), edge);
    prefetch_from<0, 64>(&lines_[0], edge);
  }

  Index corner_at(std::size_t stop) const {
    const Index end = stops_[lesser(stop, stops_.size() - 1)].end;
    return edges_[end / 2].corners[end % 2];
  }

  void join_stops(std::span<const Real2> corners) {
    lines_.clear();
    Line* const lines = lines_.extend(edges_.size());
    const double close = unfused(2 * noise * frame_.key_scale());
    const double last = frame_.keys()[1];
    Index first_corner = none;
    for (std::size_t i = 0; i < stops_.size();) {
      double reached = stops_[i].key;
      const double key = reached + close >= last ? last : reached;
      // A lamp's last key is its first.
      Index corner = key == last && frame_.is_lamp() ? first_corner : none;
      bool is_doubt = false;
      for (; i < stops_.size() && stops_[i].key <= reached + close; ++i) {
        expect_stop(i + 16);
        if (const Index corner_ahead = corner_at(i + 6); corner_ahead != none) prefetch(corners.data(), corner_ahead);
        const auto [edge, end] = std::pair(stops_[i].end / 2, stops_[i].end % 2);
        reached = std::exchange(stops_[i].key, key);
        lines[edge].keys[end] = key;
        const Index own = edges_[edge].corners[end];
        if (own == none) continue;
        is_doubt = is_doubt || (corner != none && corners[own] != corners[corner] &&
                                frame_.side_of(corners[own], corners[corner]) != 0);
        corner = own;
      }
      if (is_doubt) doubts_->push_back(frame_.ray_at(key));
      if (key == frame_.keys()[0]) first_corner = corner;
    }
  }

  /// Ends and starts the edges at this key. Returns the stop after those.
  std::size_t take_stops(std::size_t first) {
    std::size_t past = first;
    for (; past < stops_.size() && stops_[past].key == now_; ++past) {
      expect_stop(past + 8);
      if (stops_[past].end % 2 == 1 && lines_[stops_[past].end / 2].keys[0] < now_) remove(stops_[past].end / 2);
    }
    for (std::size_t i = first; i < past; ++i) {
      if (stops_[i].end % 2 == 0 && lines_[stops_[i].end / 2].keys[1] > now_) insert(stops_[i].end / 2);
    }
    return past;
  }

  Index position_of(Index edge) const {
    if (const Index last = lines_[edge].position; last < order_.size() && order_[last] == edge) return last;
    return static_cast<Index>(std::find(order_.begin(), order_.end(), edge) - order_.begin());
  }

  void note_change(Index first, Index past) {
    first_changed_ = lesser(first_changed_, first);
    past_changed_ = greater(past_changed_, past);
  }

  void remove(Index edge) {
    const Index position = position_of(edge);
    close_trapezoid(edge);
    order_.erase(order_.begin() + static_cast<std::ptrdiff_t>(position));
    past_changed_ -= Index{position < past_changed_};
    note_change(position, position);
  }

  void insert(Index edge) {
    const ShadeEdge& given = edges_[edge];
    Line& line = lines_[edge];
    const double per_key = 1 / (line.keys[1] - line.keys[0]);
    for (std::size_t end = 0; end < 2; ++end)
      line.rates[end] =
          (given.depths[end] + unfused(given.lean * bias * frame_.depth_scale(given.depths[end]))) * per_key;
    line.weight = given.weight;
    line.crossing = {now_, given.depths[0]};
    line.compared = line.open = line.position = none;
    const double depth = line.depth_at(now_);
    const double scale = frame_.depth_scale(depth);
    const auto place = std::partition_point(order_.begin(), order_.end(), [&](Index other) {
      const double gap = depth - lines_[other].depth_at(now_);
      if (std::abs(gap) > least_gap * scale) return gap > 0;
      if (!LightFrame::is_apex(depth)) doubts_->push_back({{{now_, depth}, {now_, depth}}});
      return std::abs(gap) > noise * scale ? gap > 0 : overshoot(lines_[other], line) == 0;
    });
    const auto position = static_cast<Index>(place - order_.begin());
    order_.insert(place, edge);
    past_changed_ += Index{position < past_changed_};
    note_change(position, position + 1);
  }

  /// How far one line has got behind another where the first of them ends, or 0.
  double overshoot(const Line& nearer, const Line& further) const {
    const double key = lesser(nearer.keys[1], further.keys[1]);
    const double depth = nearer.depth_at(key);
    const double gap = depth - further.depth_at(key);
    return gap > unfused(noise * frame_.depth_scale(depth)) ? gap : 0;
  }

  /// Notes where the edge at a position will cross the one behind it.
  void compare_at(Index position) {
    if (position >= order_.size()) return;
    Line& nearer = lines_[order_[position]];
    const Index next = position + 1 < order_.size() ? order_[position + 1] : none;
    if (std::exchange(nearer.compared, next) == next || next == none) return;
    const Line& further = lines_[next];
    const double end = lesser(nearer.keys[1], further.keys[1]);
    const double depth = nearer.depth_at(end);
    if (!is_point(frame_, {depth, further.depth_at(end)})) return;
    if (is_point(frame_, {further.depth_at(end), depth}) && !LightFrame::is_apex(depth))
      doubts_->push_back({{{now_, nearer.depth_at(now_)}, {end, depth}}});
    const double after = overshoot(nearer, further);
    if (after == 0) return;
    const double before = greater(further.depth_at(now_) - nearer.depth_at(now_), 0.0);
    crossings_.push_back({now_ + unfused((end - now_) * (before / (before + after))), order_[position], next});
    std::push_heap(crossings_.begin(), crossings_.end());
  }

  /// Takes those up to a key. Where three edges meet, there may be a speck between them.
  void take_crossings(double key, bool is_crowded) {
    while (!crossings_.empty() && crossings_.front().key <= key) {
      std::pop_heap(crossings_.begin(), crossings_.end());
      const Crossing crossing = crossings_.back();
      crossings_.pop_back();
      const Index position = position_of(crossing.nearer);
      if (position + 1 >= order_.size() || order_[position + 1] != crossing.further) continue;
      // The error in the key moves the steeper one far along itself, so that takes the other's depth.
      const bool is_nearer_steep = lines_[crossing.nearer].steepness() > lines_[crossing.further].steepness();
      Line& steep = lines_[is_nearer_steep ? crossing.nearer : crossing.further];
      const Place place{now_, true_depth(is_nearer_steep ? crossing.further : crossing.nearer)};
      if (std::exchange(is_crowded, true))
        doubts_->push_back({place, {now_, true_depth(is_nearer_steep ? crossing.nearer : crossing.further)}});
      if (steep.keys[1] > now_ || steep.crossing.key != now_) steep.crossing = place;
      std::swap(order_[position], order_[position + 1]);
      note_change(position, position + 2);
      for (const Index i : {position - 1, position, position + 1}) compare_at(i);
    }
  }

  bool is_kept(std::int64_t count) const {
    if (fill_ == Fill::light) return count + weight::border < weight::wall;
    return fill_ == Fill::odd ? count % 2 != 0 : count > 0;
  }

  /// Goes from the start of the trapezoid that the changes begin in, until all is as it was.
  void recount() {
    const auto count_before = [&](Index position) { return position == 0 ? 0 : lines_[order_[position - 1]].count; };
    Index position = first_changed_;
    while (is_kept(count_before(position))) --position;
    std::int64_t count = count_before(position);
    Index nearer = none;
    for (; position < order_.size(); ++position) {
      const Index edge = order_[position];
      lines_[edge].position = position;
      count += lines_[edge].weight;
      const bool is_as_before = std::exchange(lines_[edge].count, count) == count && position >= past_changed_;
      if (!is_kept(count) && nearer != none) keep_open(std::exchange(nearer, none), edge);
      if (is_as_before && nearer == none) return;
      if (is_kept(count) && nearer == none) {
        nearer = edge;
      } else {
        close_trapezoid(edge);
      }
    }
    if (nearer != none) close_trapezoid(nearer);
  }

  /// With no lean.
  double true_depth(Index edge) const {
    const auto [from, to] = lines_[edge].keys;
    const auto [first, last] = edges_[edge].depths;
    if (now_ == lines_[edge].crossing.key) return lines_[edge].crossing.depth;
    if (now_ == to) return last;
    return (unfused(first * (to - now_)) + unfused(last * (now_ - from))) / (to - from);
  }

  void write_side(Index nearer, Index end) {
    const Line& line = lines_[nearer];
    Trapezoid& trapezoid = trapezoids_[line.open];
    trapezoid.keys[end] = now_;
    std::array<double, 2>& depths = trapezoid.depths[end] = {true_depth(nearer), true_depth(line.further)};
    if (depths[0] > depths[1]) depths.fill(depths[std::size_t{line.steepness() > lines_[line.further].steepness()}]);
    *sides_.extend(1) = 2 * line.open + end;
  }

  void keep_open(Index nearer, Index further) {
    Line& line = lines_[nearer];
    if (line.open != none && line.further == further) return;
    close_trapezoid(nearer);
    line.open = static_cast<Index>(trapezoids_.size());
    line.further = further;
    trapezoids_.extend(1)->sources = {edges_[nearer].source, edges_[further].source};
    write_side(nearer, 0);
  }

  void close_trapezoid(Index nearer) {
    if (lines_[nearer].open == none) return;
    write_side(nearer, 1);
    lines_[nearer].open = none;
  }

  LightFrame frame_;
  std::span<const ShadeEdge> edges_;
  Fill fill_ = Fill::light;
  std::vector<Doubt>* doubts_ = nullptr;
  std::vector<Index> starts_;
  Scratch<Stop> stops_;
  Scratch<Line> lines_;
  std::vector<Crossing> crossings_;  ///< A heap.
  double now_ = 0;
  std::vector<Index> order_;  ///< The edges that the ray meets now, nearest first.
  Index first_changed_ = none;
  Index past_changed_ = 0;
  Scratch<Trapezoid> trapezoids_;
  Scratch<Index> sides_;
};

}  // namespace sightline::detail
