#pragma once

#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/geometry/shapes.hpp>

#include <bit>
#include <cstddef>

namespace sightline::detail {

/// A box that is tested against another in one comparison.
template <typename T>
struct PackedBox {
  Lanes<T> bounds;  ///< The lower corner, and the upper one negated.

  static PackedBox of(const Aabb<T>& box) { return {Lanes<T>::of(box.lower, -box.upper)}; }

  static PackedBox of(const Segment<T>& segment) {
    const auto ends = Lanes<T>::load(&segment.a.x);
    return {spliced(lowest(ends, reversed(ends)), Lanes<T>::all(0) - highest(ends, reversed(ends)))};
  }

  Aabb<T> unpacked() const {
    Aabb<T> box;
    bounds.store_first(box.lower);
    reversed(Lanes<T>::all(0) - bounds).store_first(box.upper);
    return box;
  }

  bool overlaps(const PackedBox& other) const { return above(other.bounds, reversed(Lanes<T>::all(0) - bounds)) == 0; }
  friend PackedBox joined(const PackedBox& a, const PackedBox& b) { return {lowest(a.bounds, b.bounds)}; }
};

/// Finds the pairs that overlap in a row of boxes whose neighbours lie close together, as those of an outline do.
///
/// The row is halved again and again, and two stretches are compared only if their boxes overlap. That needs no sort.
template <typename T>
class BoxRow {
 public:
  void clear() { boxes_.clear(); }
  void add(const PackedBox<T>& box) { *boxes_.extend(1) = box; }
  const PackedBox<T>& operator[](std::size_t i) const { return boxes_[i]; }

  /// Calls `visit(i, j)`, with i below j, for as long as that returns true. Returns whether it always did.
  template <typename Visit>
  bool all_pairs(const Visit& visit) {
    covers_.room_for(4 * boxes_.size() / leaf_size + 2);
    return boxes_.size() < 2 || all_within({1, 0, static_cast<Index>(boxes_.size())}, visit);
  }

 private:
  static constexpr Index leaf_size = 6;

  struct Stretch {
    Index cover;
    Index first;
    Index past;

    Index size() const { return past - first; }
    Stretch front() const { return {2 * cover, first, first + size() / 2}; }
    Stretch back() const { return {2 * cover + 1, first + size() / 2, past}; }
  };

  /// Fills in the stretch's covers too.
  template <typename Visit>
  bool all_within(Stretch stretch, const Visit& visit) {
    if (stretch.size() <= leaf_size) {
      PackedBox<T> cover = boxes_[stretch.first];
      for (Index i = stretch.first + 1; i < stretch.past; ++i) cover = joined(cover, boxes_[i]);
      covers_[stretch.cover] = cover;
      return all_between(stretch, stretch, visit);
    }
    if (!all_within(stretch.front(), visit) || !all_within(stretch.back(), visit)) return false;
    covers_[stretch.cover] = joined(covers_[stretch.front().cover], covers_[stretch.back().cover]);
    return all_between(stretch.front(), stretch.back(), visit);
  }

  template <typename Visit>
  bool all_between(Stretch p, Stretch q, const Visit& visit) const {
    if (!covers_[p.cover].overlaps(covers_[q.cover])) return true;
    if (p.size() > greater(q.size(), leaf_size))
      return all_between(p.front(), q, visit) && all_between(p.back(), q, visit);
    if (q.size() > leaf_size) return all_between(p, q.front(), visit) && all_between(p, q.back(), visit);
    for (Index i = p.first; i < p.past; ++i) {
      const PackedBox<T> box = boxes_[i];
      if (!box.overlaps(covers_[q.cover])) continue;
      unsigned bits = 0;
      for (Index j = greater(q.first, i + 1); j < q.past; ++j)
        bits |= unsigned{box.overlaps(boxes_[j])} << (j - q.first);
      for (; bits != 0; bits &= bits - 1) {
        if (!visit(i, q.first + static_cast<Index>(std::countr_zero(bits)))) return false;
      }
    }
    return true;
  }

  Scratch<PackedBox<T>> boxes_;
  Scratch<PackedBox<T>> covers_;
};

}  // namespace sightline::detail
