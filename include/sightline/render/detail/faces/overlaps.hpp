#pragma once

#include <sightline/render/detail/faces/band_boxes.hpp>
#include <sightline/render/detail/faces/links.hpp>

#include <bit>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Finds the rivals of each band: those that may overlap it.
template <typename T>
class Overlaps {
 public:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void find(std::span<Band<T>> bands, const BandBoxes<T>& boxes,
                                                           double depth) {
    find_sweeps(bands, depth);
    rivals_.clear();
    for (Index row = 0; row < boxes.row_count(); ++row) {
      add_rivals(bands, row, row, pairs_within(boxes.row(row)) & apart_within(row));
      if (row == 0) continue;
      boxes.for_each_row_at(row, [&](Index other) {
        if (other < row) add_rivals(bands, row, other, pairs_between(boxes, row, other));
      });
    }
  }

  /// Calls `visit(number)` for each rival of a band. Its neighbours come first, since they take the most from it.
  template <typename Visit>
  void for_each_rival(const Band<T>& band, Index number, const Visit& visit) {
    for (const Index step : rivals_.sorted(band.last_rival))
      visit(step % 2 == 0 ? number - step / 2 : number + step / 2);
  }

 private:
  static constexpr Index width = BoxRow<T>::width;

  /// One bit for each of the eight points of the compass that a direction is less than a right angle from.
  static unsigned headings_of(Real2 direction) {
    const Pair straight = Pair::of(direction);
    const Pair diagonal = straight + flipped(swapped(straight), Pair::of(1, -1));
    const Pair least = Pair::all(1e-3);
    const Pair most = Pair::all(-1e-3);
    return above(straight, least) | above(most, straight) << 2 | above(diagonal, least) << 4 |
           above(most, diagonal) << 6;
  }

  /// Mitred bands with a heading in common sweep the ground once, so they cannot overlap.
  void find_sweeps(std::span<const Band<T>> bands, double depth) {
    Index* const first_apart = first_apart_.room_for(bands.size() + width);
    Index start = 0;
    Index is_mitred = 0;
    unsigned common = 0;
    for (Index i = 0; i < bands.size(); ++i) {
      const unsigned own = headings_of(bands[i].along) & every_bit_if(bands[i].has_back(depth));
      common &= own & every_bit_if(is_mitred != 0);
      start = choose(common, start, i);
      common = choose(common, common, own);
      first_apart[i] = lesser(start, i - is_mitred);
      is_mitred = bands[i].is_mitred_to_next;
    }
  }

  /// A byte for each band of a row, with a bit for each earlier band whose box touches its own.
  static std::uint64_t pairs_within(const BoxRow<T>& row) {
    std::uint64_t pairs = 0;
    for (Index i = 1; i <= 4; ++i) pairs |= std::uint64_t{row.four_touching(row.box(i), 0)} << i * width;
    if (row.count > 5) {
      for (Index i = 5; i < width; ++i) pairs |= std::uint64_t{row.touching(row.box(i))} << i * width;
    }
    constexpr std::uint64_t earlier = 0x7f3f'1f0f'0703'0100;
    return pairs & earlier & ~std::uint64_t{0} >> (width - row.count) * width;
  }

  /// The same for the bands of a row that are before each one's sweep.
  std::uint64_t apart_within(Index row) const {
    std::uint64_t pairs = 0;
    for (Index i = 1; i < width; ++i) {
      const Index limit = clamped(first_apart_[row * width + i], row * width, (row + 1) * width) - row * width;
      pairs |= std::uint64_t{(1U << limit) - 1} << i * width;
    }
    return pairs;
  }

  std::uint64_t pairs_between(const BandBoxes<T>& boxes, Index row, Index other) const {
    std::uint64_t pairs = 0;
    for (unsigned bits = boxes.row(row).touching(boxes.row(other).whole); bits != 0; bits &= bits - 1) {
      const auto i = static_cast<Index>(std::countr_zero(bits));
      const Index limit = clamped(first_apart_[row * width + i], other * width, (other + 1) * width) - other * width;
      pairs |= std::uint64_t{boxes.row(other).touching(boxes.row(row).box(i)) & ((1U << limit) - 1)} << i * width;
    }
    return pairs;
  }

  void add_rivals(std::span<Band<T>> bands, Index row, Index other_row, std::uint64_t pairs) {
    for (; pairs != 0; pairs &= pairs - 1) {
      const auto bit = static_cast<Index>(std::countr_zero(pairs));
      const Index band = row * width + bit / width;
      const Index other = other_row * width + bit % width;
      if (other == 0 && band + 1 == bands.size() && bands[band].is_mitred_to_next) continue;
      rivals_.add(2 * (band - other), bands[band].last_rival);
      rivals_.add(2 * (band - other) + 1, bands[other].last_rival);
    }
  }

  Scratch<Index> first_apart_;  ///< A band does not overlap those from this one up to itself.
  Links<Index> rivals_;         ///< Twice the distance in the list, and one more for a later band.
};

}  // namespace sightline::detail
