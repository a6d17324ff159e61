#pragma once

#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/geometry/intersect.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

template <typename T>
bool is_clockwise(std::span<const Vec2<T>> ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += cross(Real2(ring[i - 1]) - ring[0], Real2(ring[i]) - ring[0]);
  return area < 0;
}

/// Whether a ring turns one way at every corner and goes round once.
template <typename T>
bool is_convex(std::span<const Vec2<T>> ring) {
  std::size_t corner = ring.size() - 1;
  while (corner > 0 && ring[corner - 1] == ring.back()) --corner;
  if (corner == 0) return false;
  Real2 from = ring.back();
  Real2 before = from - ring[corner - 1];
  int way = 0;
  int reversals = 0;
  for (const Real2 to : ring) {
    if (to == from) continue;
    const Real2 edge = to - std::exchange(from, to);
    const int turn = sign(cross(before, edge));
    if (turn == 0 || turn == -std::exchange(way, turn)) return false;
    reversals += int{(std::exchange(before, edge).x < 0) != (edge.x < 0)};
  }
  return reversals == 2;
}

/// Proves that a ring never crosses itself, so that every wall has the solid on the same side. It may touch itself at
/// its corners.
///
/// The ring is halved again and again, and two stretches are compared only where their boxes overlap. That takes linear
/// time on real outlines. On others, such as a star with long points, it gives up.
template <typename T>
class SimpleRingProof {
 public:
  explicit SimpleRingProof(std::span<const Vec2<T>> ring) {
    corners_.reserve(ring.size() + 1);
    for (const Vec2<T>& point : ring) {
      if (corners_.empty() || flushed(point) != corners_.back()) corners_.push_back(flushed(point));
    }
    if (corners_.back() != corners_.front()) corners_.push_back(corners_.front());
    count_ = corners_.size() - 1;
    comparisons_left_ = 16 * count_;
    boxes_.resize(4 * count_ / leaf_size + 2);
  }

  bool holds() { return count_ > 3 && is_simple({1, 0, count_}); }

 private:
  static constexpr std::size_t leaf_size = 8;

  /// The walls from `first` up to `past`.
  struct Stretch {
    std::size_t box;
    std::size_t first;
    std::size_t past;

    std::size_t size() const { return past - first; }
    Stretch front() const { return {2 * box, first, first + size() / 2}; }
    Stretch back() const { return {2 * box + 1, first + size() / 2, past}; }
  };

  /// Fills in the stretch's boxes too.
  bool is_simple(const Stretch& stretch) {
    Aabb<T>& box = boxes_[stretch.box];
    if (stretch.size() <= leaf_size) {
      box = box_of(wall(stretch.first));
      for (std::size_t i = stretch.first; i < stretch.past; ++i) box = joined(box, corners_[i + 1]);
      return are_apart(stretch, stretch);
    }
    if (!is_simple(stretch.front()) || !is_simple(stretch.back())) return false;
    box = joined(boxes_[stretch.front().box], boxes_[stretch.back().box]);
    return are_apart(stretch.front(), stretch.back());
  }

  /// `p` starts no later than `q`.
  bool are_apart(const Stretch& p, const Stretch& q) {
    if (!overlap(boxes_[p.box], boxes_[q.box])) return true;
    if (comparisons_left_-- == 0) return false;
    if (p.size() > greater(q.size(), leaf_size)) return are_apart(p.front(), q) && are_apart(p.back(), q);
    if (q.size() > leaf_size) return are_apart(p, q.front()) && are_apart(p, q.back());
    for (std::size_t i = p.first; i < p.past; ++i) {
      const Aabb<T> box = box_of(wall(i));
      if (!overlap(box, boxes_[q.box])) continue;
      for (std::size_t j = greater(q.first, i + 2); j < q.past; ++j) {
        if (overlap(box, box_of(wall(j))) && j - i != count_ - 1 && !are_apart(i, j)) return false;
      }
    }
    return true;
  }

  /// For two walls that are not neighbours.
  bool are_apart(std::size_t i, std::size_t j) const {
    const SegmentMeeting<T> meeting = intersect(wall(i), wall(j));
    if (meeting.kind != MeetingKind::point) return meeting.kind == MeetingKind::none;
    const auto ends_on_other = [&](const Segment<T>& own, const Segment<T>& other) {
      return wall_ends_at(own, meeting.shared.a) && lies_on(other, meeting.shared.a);
    };
    if (!ends_on_other(wall(i), wall(j)) || !ends_on_other(wall(j), wall(i))) return false;
    if (corners_[i] != corners_[j]) return true;

    // The ring comes to this corner twice. The second time, it must keep to one side of the first.
    const auto holds_both = [&](Vec2<T> from, Vec2<T> to) {
      return is_in_wedge(corners_[i], from, to, before(j)) && is_in_wedge(corners_[i], from, to, corners_[j + 1]);
    };
    return holds_both(before(i), corners_[i + 1]) || holds_both(corners_[i + 1], before(i));
  }

  /// Strictly within the angle at `apex` that runs counter-clockwise between two points.
  static bool is_in_wedge(Real2 apex, Real2 from, Real2 to, Real2 point) {
    const bool is_after = orient(apex, from, point) > 0;
    const bool is_before = orient(apex, point, to) > 0;
    return orient(apex, from, to) > 0 ? is_after && is_before : is_after || is_before;
  }

  /// With one branch, where `Aabb::overlaps` has four.
  static bool overlap(const Aabb<T>& a, const Aabb<T>& b) {
    const Aabb<T> both = shared(a, b);
    return lesser(both.upper.x - both.lower.x, both.upper.y - both.lower.y) >= 0;
  }

  Segment<T> wall(std::size_t i) const { return {corners_[i], corners_[i + 1]}; }
  Vec2<T> before(std::size_t i) const { return corners_[(i == 0 ? count_ : i) - 1]; }

  std::vector<Vec2<T>> corners_;  ///< The first is the last too.
  std::vector<Aabb<T>> boxes_;
  std::size_t count_ = 0;
  std::size_t comparisons_left_ = 0;
};

/// False if a ring crosses itself, and perhaps if it does not.
template <typename T>
bool is_surely_simple(std::span<const Vec2<T>> ring) {
  return is_convex(ring) || SimpleRingProof<T>(ring).holds();
}

}  // namespace sightline::detail
