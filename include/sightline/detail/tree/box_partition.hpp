#pragma once

#include <sightline/geometry/detail/lanes.hpp>

#include <array>

namespace sightline::detail {

/// A child of a node in a box tree.
template <typename T>
struct BoxEntry {
  Aabb<T> box;
  Index child = none;
};

/// Parts a few boxes into two groups with the least perimeter, which is the chance that a ray meets one.
template <typename T, Index Most>
class BoxPartition {
  static_assert(Most % 4 == 0 && Most <= 16);

 public:
  void add(const BoxEntry<T>& entry) { entries_[size_++] = entry; }
  Index size() const { return size_; }
  const BoxEntry<T>& operator[](Index i) const { return entries_[i]; }

  /// Puts the first group first, and returns its size. Each gets at least `fewest`.
  Index arrange(Index fewest) {
    const Entries given = entries_;
    Index best = 0;
    T least = 0;
    for (const int axis : {0, 1}) {
      const Entries sorted = sorted_along(given, axis);
      std::array<T, Most> tails{};
      Aabb<T> box = sorted[size_ - 1].box;
      for (Index i = size_; i-- > fewest;) tails[i] = half_perimeter(box = joined(box, sorted[i].box));
      box = sorted[0].box;
      bool is_better = false;
      for (Index count = 1; count + fewest <= size_; ++count) {
        box = joined(box, sorted[count - 1].box);
        const T cost = half_perimeter(box) + tails[count];
        if (count >= fewest && (best == 0 || cost < least)) best = count, least = cost, is_better = true;
      }
      if (is_better) entries_ = sorted;
    }
    return best;
  }

 private:
  using Entries = std::array<BoxEntry<T>, Most>;

  Entries sorted_along(const Entries& given, int axis) const {
    using L = Lanes<T>;
    std::array<T, Most> places{};
    for (Index i = 0; i < Most; ++i) places[i] = given[i].box.lower[axis] + given[i].box.upper[axis];
    Entries sorted{};
    // Each goes after those that are lower, or level and earlier. Counting them has none of a sort's branches.
    for (Index i = 0; i < size_; ++i) {
      unsigned lower = 0;
      unsigned higher = 0;
      for (Index j = 0; j < Most; j += 4) {
        lower |= above(L::all(places[i]), L::load(&places[j])) << j;
        higher |= above(L::load(&places[j]), L::all(places[i])) << j;
      }
      const unsigned before = (lower & ((1U << size_) - 1)) | (~higher & ((1U << i) - 1));
      sorted[count_of_eight(before & 255) + count_of_eight(before >> 8)] = given[i];
    }
    return sorted;
  }

  Entries entries_{};
  Index size_ = 0;
};

}  // namespace sightline::detail
