#pragma once

#include <sightline/geometry/detail/eight_boxes.hpp>
#include <sightline/geometry/detail/scratch.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// A row of boxes whose neighbours lie close together, as those of an outline do.
template <typename T>
class BoxRow {
 public:
  void clear() { leaves_.clear(), count_ = 0; }
  Index size() const { return count_; }
  Aabb<T> operator[](Index i) const { return leaves_[i / 8].box(i % 8); }

  void add(const Aabb<T>& box) {
    EightBoxes<T>& leaf = count_ % 8 == 0 ? *leaves_.extend(1) : leaves_[count_ / 8];
    leaf.set_box(count_ % 8, box);
    leaf.count = count_++ % 8 + 1;
  }

  /// Starts again with the boxes of some segments. It reads on to a multiple of eight.
  void assign(const Segment<T>* segments, Index count) {
    leaves_.clear();
    count_ = count;
    for (Index first = 0; first < count; first += 8) {
      EightBoxes<T>& leaf = *leaves_.extend(1);
      leaf.count = lesser(count - first, Index{8});
      for (const Index slot : {0U, 4U}) {
        const auto [ax, ay, bx, by] = Lanes<T>::transposed(segments + first + slot);
        lowest(ax, bx).store(&leaf.xs[0][slot]);
        lowest(ay, by).store(&leaf.ys[0][slot]);
        highest(ax, bx).store(&leaf.xs[1][slot]);
        highest(ay, by).store(&leaf.ys[1][slot]);
      }
    }
  }

  /// Calls `visit(i)`, in order, for each that overlaps a box. It tests them all.
  template <typename Visit>
  void for_each_overlapping(const Aabb<T>& box, const Visit& visit) const {
    for (Index first = 0; first < count_; first += 64) {
      std::uint64_t bits = 0;
      for (Index i = first; i < lesser(count_, first + 64); i += 8)
        bits |= std::uint64_t{leaves_[i / 8].overlapping(box)} << (i - first);
      for (; bits != 0; bits &= bits - 1) visit(first + static_cast<Index>(std::countr_zero(bits)));
    }
  }

  /// Calls `visit(i, j)`, with i below j, for the pairs that overlap, as long as that returns true. Returns whether it
  /// always did.
  ///
  /// The row is halved again and again, and two stretches are compared only if their boxes overlap. That needs no sort.
  template <typename Visit>
  bool all_pairs(const Visit& visit) {
    const Index leaf_count = (count_ + 7) / 8;
    covers_.room_for(4 * std::size_t{leaf_count});
    return count_ < 2 || all_within({1, 0, leaf_count}, visit);
  }

 private:
  /// Of leaves.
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
    if (stretch.size() == 1) {
      covers_[stretch.cover] = leaves_[stretch.first].cover();
      return all_in_leaves(stretch.first, stretch.first, visit);
    }
    if (!all_within(stretch.front(), visit) || !all_within(stretch.back(), visit)) return false;
    covers_[stretch.cover] = joined(covers_[stretch.front().cover], covers_[stretch.back().cover]);
    return all_between(stretch.front(), stretch.back(), visit);
  }

  template <typename Visit>
  bool all_between(Stretch p, Stretch q, const Visit& visit) const {
    if (!covers_[p.cover].overlaps(covers_[q.cover])) return true;
    if (p.size() > q.size()) return all_between(p.front(), q, visit) && all_between(p.back(), q, visit);
    if (q.size() > 1) return all_between(p, q.front(), visit) && all_between(p, q.back(), visit);
    return all_in_leaves(p.first, q.first, visit);
  }

  template <typename Visit>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool all_in_leaves(Index p, Index q, const Visit& visit) const {
    // A byte for each box of p. Within one leaf, only the bits above the diagonal count.
    std::uint64_t bits = 0;
    for (Index slot = 0; slot < leaves_[p].count; ++slot)
      bits |= std::uint64_t{leaves_[q].overlapping(leaves_[p].box(slot))} << 8 * slot;
    if (p == q) bits &= 0x0080'C0E0'F0F8'FCFE;
    for (; bits != 0; bits &= bits - 1) {
      const auto bit = static_cast<Index>(std::countr_zero(bits));
      if (!visit(8 * p + bit / 8, 8 * q + bit % 8)) return false;
    }
    return true;
  }

  Scratch<EightBoxes<T>> leaves_;
  Index count_ = 0;
  Scratch<Aabb<T>> covers_;
};

}  // namespace sightline::detail
