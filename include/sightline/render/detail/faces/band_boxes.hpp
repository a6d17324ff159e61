#pragma once

#include <sightline/geometry/detail/lanes.hpp>
#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/faces/band.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// A few boxes side by side, to be tested all at once.
template <typename T>
struct BoxRow {
  static constexpr Index width = 8;

  std::array<T, width> west{};
  std::array<T, width> south{};
  std::array<T, width> east{};
  std::array<T, width> north{};
  Aabb<T> whole;
  Index count = 0;
  unsigned in_use = 0;  ///< A bit for each.

  template <typename BoxOf>
  void fill(std::size_t first, std::size_t end, const BoxOf& box_of) {
    Aabb<T> all{Vec2<T>(unlimited<T>), Vec2<T>(-unlimited<T>)};
    count = static_cast<Index>(lesser<std::size_t>(width, end - first));
    in_use = (1U << count) - 1;
    for (std::size_t i = 0; i < count; ++i) {
      const Aabb<T> one = box_of(first + i);
      west[i] = one.lower.x;
      south[i] = one.lower.y;
      east[i] = one.upper.x;
      north[i] = one.upper.y;
      all = joined(all, one);
    }
    whole = all;
  }

  Aabb<T> box(Index i) const { return {{west[i], south[i]}, {east[i], north[i]}}; }

  /// One bit for each that overlaps `other`. They have some slack, so it is no matter if they only touch.
  unsigned touching(const Aabb<T>& other) const {
    return (four_touching(other, 0) | four_touching(other, 4) << 4) & in_use;
  }

  /// The same for the four from `i`, in use or not.
  unsigned four_touching(const Aabb<T>& other, Index i) const {
    using L = Lanes<T>;
    const L gap_x = highest(L::load(&west[i]) - L::all(other.upper.x), L::all(other.lower.x) - L::load(&east[i]));
    const L gap_y = highest(L::load(&south[i]) - L::all(other.upper.y), L::all(other.lower.y) - L::load(&north[i]));
    return above(L::all(0), highest(gap_x, gap_y));
  }
};

/// Up to 64 boxes, in rows.
template <typename T>
struct BoxBlock {
  static constexpr std::size_t width = std::size_t{BoxRow<T>::width} * BoxRow<T>::width;

  std::array<BoxRow<T>, BoxRow<T>::width> rows{};
  BoxRow<T> covers;  ///< A box for each row.

  template <typename BoxOf>
  void fill(std::size_t count, const BoxOf& box_of) {
    covers.fill(0, (count + rows.size() - 1) / rows.size(), [&](std::size_t i) {
      rows[i].fill(i * BoxRow<T>::width, count, box_of);
      return rows[i].whole;
    });
  }

  /// One bit for each that overlaps `other`.
  std::uint64_t touching(const Aabb<T>& other) const {
    std::uint64_t bits = 0;
    for (unsigned numbers = covers.touching(other); numbers != 0; numbers &= numbers - 1)
      bits |= touching_in(static_cast<Index>(std::countr_zero(numbers)), other);
    return bits;
  }

  /// The same for those of one row.
  std::uint64_t touching_in(Index row, const Aabb<T>& other) const {
    return std::uint64_t{rows[row].touching(other)} << row * BoxRow<T>::width;
  }
};

/// The boxes of a light's bands. They come in the order of an outline, so a tree over that order is tight.
template <typename T>
class BandBoxes {
 public:
  static constexpr Index width = BoxRow<T>::width;

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void fill(std::span<const Band<T>> bands, double depth) {
    rows_.clear();
    level_count_ = 0;
    add_level(bands.size(), [&](std::size_t i) {
      const Band<T>& band = bands[i];
      const Pair from = Pair::of(band.from);
      const Pair to = Pair::of(band.to);
      const std::array tips{band.tip(0, depth), band.tip(1, depth)};
      Aabb<T> box;
      (lowest(lowest(from, to), lowest(tips[0], tips[1])) - Pair::all(band.slack)).store(box.lower);
      (highest(highest(from, to), highest(tips[0], tips[1])) + Pair::all(band.slack)).store(box.upper);
      return box;
    });
    row_count_ = static_cast<Index>(rows_.size());
    if (row_count_ <= few_rows) return;
    for (Index first = 0; rows_.size() - first > 1; first = levels_[level_count_ - 1])
      add_level(rows_.size() - first, [&](std::size_t i) { return rows_[first + i].whole; });
  }

  Aabb<T> box(Index band) const { return rows_[band / width].box(band % width); }

  /// Band i is in row i / `width`.
  Index row_count() const { return row_count_; }
  const BoxRow<T>& row(Index number) const { return rows_[number]; }

  /// Calls `visit(number)` for each earlier row whose box may touch that of `row`.
  template <typename Visit>
  void for_each_row_before(Index row, const Visit& visit) const {
    if (row_count_ > few_rows) return descend(level_count_ - 1, 0, row, visit);
    for (Index earlier = 0; earlier < row; ++earlier) visit(earlier);
  }

 private:
  /// So few are sooner gone through than given a tree.
  static constexpr Index few_rows = 3;

  template <typename BoxOf>
  void add_level(std::size_t count, const BoxOf& box_of) {
    levels_[level_count_++] = static_cast<Index>(rows_.size());
    for (std::size_t first = 0; first < count; first += width) rows_.extend(1)->fill(first, count, box_of);
  }

  template <typename Visit>
  void descend(Index level, Index number, Index row, const Visit& visit) const {
    if (level == 0) return number < row ? visit(number) : void();
    const BoxRow<T>& parent = rows_[levels_[level] + number];
    for (unsigned bits = parent.touching(rows_[row].whole); bits != 0; bits &= bits - 1)
      descend(level - 1, number * width + static_cast<Index>(std::countr_zero(bits)), row, visit);
  }

  Scratch<BoxRow<T>> rows_;
  std::array<Index, 11> levels_{};  ///< The first row of each. A box on one level holds a row of the level below.
  Index level_count_ = 0;
  Index row_count_ = 0;
};

}  // namespace sightline::detail
