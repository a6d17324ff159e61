#pragma once

#include <sightline/geometry/detail/impact.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>
#include <sightline/visibility/detail/region/ring_writer.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// Cuts a `LitGround` by the chords of the range, rounds it, and writes it as triangles and as rings.
template <typename T>
class MeshWriter {
 public:
  /// `range` is null if nothing is out of range. Nothing rounds out of `box`.
  SIGHTLINE_DETAIL_NOINLINE void write(const LitGround& ground, const LightFrame& frame, const RangeCircle<T>* range,
                                       const Aabb<T>& box, RegionMesh<T>& out) {
    ground_ = &ground;
    frame_ = frame;
    range_ = range;
    box_ = box;
    out_ = &out;
    offsets_.clear();
    rings_.clear();
    twice_area_ = 0;
    find_stand_ins();
    for (const LitGround::Piece& piece : ground.pieces.items()) add_piece(piece);
    for (const auto& [from, to] : ground.rays.items()) {
      if (points_[from].stand_in != points_[to].stand_in) rings_.add(vertex_of(from), vertex_of(to), none);
    }
    rings_.write(out);
    out.area = static_cast<T>(greater(twice_area_ / 2, 0.0));
  }

 private:
  struct Point {
    double excess;   ///< How much deeper it is than the chords. It is below zero if it is within them.
    Index stand_in;  ///< The first point that is in the same place, once it has been pulled in to the chords.
    Index vertex;
  };

  /// A chord's end. Their numbers go on to a full turn.
  Place chord_end(std::size_t i) const {
    const auto ends = range_->directions();
    const OutlinePoint& end = ends[i < ends.size() ? i : 0];
    return {i < ends.size() ? end.key : last_key, -1 / (taxicab(end.point) * range_->disc().radius)};
  }

  static double depth_between(Place a, Place b, double key) {
    return (unfused(a.depth * (b.key - key)) + unfused(b.depth * (key - a.key))) / (b.key - a.key);
  }

  double depth_of_chords(double key) const {
    const std::size_t next = range_->count_up_to(key);
    return depth_between(chord_end(next - 1), chord_end(next), key);
  }

  void find_stand_ins() {
    const auto given = ground_->points.items();
    points_.clear();
    Point* const points = points_.extend(given.size());
    Index apex = none;
    for (Index i = 0; i < given.size(); ++i) {
      const auto [key, depth] = given[i].place;
      const bool is_apex = LightFrame::is_apex(depth);
      points[i] = {range_ == nullptr || is_apex ? -1 : depth - depth_of_chords(key), i, none};
      if (is_apex && apex == none) points[apex = i].vertex = add_vertex({});
      if (is_apex) points[i].stand_in = apex;
      if (i > 0 && points[i - 1].excess >= 0 && given[i - 1].place.key == key)
        points[i].stand_in = points[i - 1].stand_in;
    }
  }

  Index add_vertex(Real2 offset) {
    *offsets_.extend(1) = offset;
    *out_->vertices.extend(1) = kept_in(box_, frame_.origin() + offset);
    return static_cast<Index>(offsets_.size() - 1);
  }

  Index vertex_of(Index point) {
    const LitGround::Point& given = ground_->points[points_[point].stand_in];
    Point& own = points_[points_[point].stand_in];
    if (own.vertex == none)
      own.vertex = add_vertex(own.excess <= 0 ? given.offset
                                              : frame_.offset_of({given.place.key, depth_of_chords(given.place.key)}));
    return own.vertex;
  }

  /// Lists the vertices of a stretch of a row, unless it is all out of range.
  void list_side(Index first, Index last, Scratch<Index>& side) {
    side.clear();
    if (points_[first].excess >= 0) return;
    *side.extend(1) = vertex_of(first);
    for (Index point = first; point < last && points_[point].excess < 0; ++point)
      *side.extend(1) = vertex_of(point + 1);
  }

  void add_piece(const LitGround::Piece& piece) {
    const auto [near_right, far_right, far_left, near_left] = piece.corners;
    list_side(near_right, far_right, right_);
    list_side(near_left, far_left, left_);
    Index line = piece.sources[1];
    if (points_[far_right].excess >= 0 || points_[far_left].excess >= 0) line = follow_chords(piece);
    if (right_.size() == 0 || left_.size() == 0) return;
    rings_.add(right_.items().back(), left_.items().back(), line);
    rings_.add(left_[0], right_[0], piece.sources[0]);
    zip(right_.items(), left_.items());
  }

  /// Carries the right side on along the far end of a piece that the chords cut. A side that is out of range becomes
  /// the point where the near edge crosses them. Returns the line that leads on to the left side.
  ///
  ///        +--+--__
  ///       /         `+-- -- -- +
  ///      +            \        |     The chords bound a convex polygon, so each edge is within them for one stretch.
  ///     left           `-------+ right
  Index follow_chords(const LitGround::Piece& piece) {
    const auto excess_of = [&](std::size_t corner) { return points_[piece.corners[corner]].excess; };
    const auto excess_at = [&](Place chord, std::size_t from, std::size_t to) {
      const auto end = [&](std::size_t corner, double key) {
        return Place{key, ground_->points[piece.corners[corner]].place.depth};
      };
      return depth_between(end(from, piece.keys[0]), end(to, piece.keys[1]), chord.key) - chord.depth;
    };
    Place reached{piece.keys[0], depth_of_chords(piece.keys[0])};
    Real2 before(excess_of(0), excess_of(1));
    for (std::size_t next = range_->count_up_to(reached.key);; ++next) {
      const Place end = chord_end(next);
      const bool is_last = end.key >= piece.keys[1];
      const Real2 after =
          is_last ? Real2(excess_of(3), excess_of(2)) : Real2(excess_at(end, 0, 3), excess_at(end, 1, 2));
      const Index chord = none - static_cast<Index>(next);
      const auto add_crossing = [&](double from, double to) {
        const double key = reached.key + unfused((lesser(end.key, piece.keys[1]) - reached.key) * (from / (from - to)));
        return add_vertex(frame_.offset_of({key, depth_between(reached, end, key)}));
      };
      const auto go_to = [&](Index vertex, Index line) {
        if (right_.size() > 0) rings_.add(right_.items().back(), vertex, line);
        *right_.extend(1) = vertex;
      };
      if (before.x >= 0 && after.x < 0 && right_.size() == 0) go_to(add_crossing(before.x, after.x), chord);
      if ((before.y >= 0) != (after.y >= 0) && right_.size() > 0)
        go_to(add_crossing(before.y, after.y), after.y < 0 ? chord : piece.sources[1]);
      if (before.x < 0 && after.x >= 0 && left_.size() == 0)
        return *left_.extend(1) = add_crossing(before.x, after.x), chord;
      if (is_last) return after.y < 0 ? piece.sources[1] : chord;
      if (after.x < 0 && after.y >= 0)
        go_to(add_vertex(range_->directions()[next].point * range_->disc().radius), chord);
      reached = end;
      before = after;
    }
  }

  /// Zips the two sides of a convex cell together, always across the shorter gap.
  void zip(std::span<const Index> rights, std::span<const Index> lefts) {
    const Real2* const at = &offsets_[0];
    std::uint32_t* next = out_->indices.room_for(3 * (rights.size() + lefts.size()));
    const Index* right = rights.data();
    const Index* left = lefts.data();
    while (right != &rights.back() || left != &lefts.back()) {
      const bool goes_right =
          left == &lefts.back() ||
          (right != &rights.back() && taxicab(at[right[1]] - at[*left]) < taxicab(at[left[1]] - at[*right]));
      next[0] = *right;
      next[2] = *left;
      next[1] = *++(goes_right ? right : left);
      twice_area_ += cross(at[next[1]] - at[next[0]], at[next[2]] - at[next[0]]);
      next += next[0] != next[2] ? 3 : 0;
    }
    out_->indices.end_at(next);
  }

  const LitGround* ground_ = nullptr;
  LightFrame frame_;
  const RangeCircle<T>* range_ = nullptr;
  Aabb<T> box_;
  RegionMesh<T>* out_ = nullptr;
  Scratch<Point> points_;
  Scratch<Real2> offsets_;  ///< Of each vertex.
  Scratch<Index> right_;
  Scratch<Index> left_;
  RingWriter<T> rings_;
  double twice_area_ = 0;
};

}  // namespace sightline::detail
