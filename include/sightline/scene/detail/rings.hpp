#pragma once

#include <sightline/geometry/detail/box_row.hpp>
#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/geometry/intersect.hpp>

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

/// Whether a ring is so thin that rounding may have misled `is_clockwise`.
template <typename T>
bool is_hairline(std::span<const Vec2<T>> ring) {
  double area = 0;
  double size = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Real2 from = Real2(ring[i - 1]) - ring[0];
    const Real2 to = Real2(ring[i]) - ring[0];
    area += cross(from, to);
    size += unfused(taxicab(from) * taxicab(to));
  }
  return std::abs(area) <= 0x1p-30 * size;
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
/// Only walls whose boxes overlap are compared, and real outlines have few of those. On others, such as a star with
/// long points, it gives up.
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
  }

  bool holds() const {
    if (count_ <= 3) return false;
    BoxRow<T> boxes;
    for (std::size_t i = 0; i < count_; ++i) boxes.add(box_of(wall(i)));
    std::size_t pairs_left = 16 * count_;
    return boxes.all_pairs([&](std::size_t i, std::size_t j) {
      return j - i == 1 || j - i == count_ - 1 || (pairs_left-- > 0 && are_apart(i, j));
    });
  }

 private:
  /// For two walls that are not neighbours.
  SIGHTLINE_DETAIL_NOINLINE bool are_apart(std::size_t i, std::size_t j) const {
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

  Segment<T> wall(std::size_t i) const { return {corners_[i], corners_[i + 1]}; }
  Vec2<T> before(std::size_t i) const { return corners_[(i == 0 ? count_ : i) - 1]; }

  std::vector<Vec2<T>> corners_;  ///< The first is the last too.
  std::size_t count_ = 0;
};

/// False if a ring crosses itself, and perhaps if it does not.
template <typename T>
bool is_surely_simple(std::span<const Vec2<T>> ring) {
  return !is_hairline(ring) && (is_convex(ring) || SimpleRingProof<T>(ring).holds());
}

}  // namespace sightline::detail
