#pragma once

#include <sightline/render/detail/faces/band_boxes.hpp>
#include <sightline/render/detail/faces/links.hpp>

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace sightline::detail {

/// Finds the rivals of each band: those that may overlap it.
template <typename T>
class Overlaps {
 public:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void find(std::span<Band<T>> bands, const BandBoxes<T>& boxes,
                                                           double depth) {
    suspects_.clear();
    for (Index row = 0; row < boxes.row_count(); ++row) {
      add_suspects(bands, row, row, pairs_within(boxes.row(row)));
      if (row == 0) continue;
      boxes.for_each_row_before(
          row, [&](Index other) { add_suspects(bands, row, other, pairs_between(boxes.row(row), boxes.row(other))); });
    }
    rivals_.clear();
    bool has_sweeps = false;
    for (const auto& [row, other, pairs] : suspects_.items()) {
      // Neighbours that are not mitred are in no sweep.
      const bool are_neighbors = (pairs & ~neighbors(row, other)) == 0;
      if (!are_neighbors && !std::exchange(has_sweeps, true)) find_sweeps(bands, depth);
      add_rivals(bands, row, other, are_neighbors ? pairs : pairs & apart(row, other));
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

  /// The bands of two rows that may overlap.
  struct Suspects {
    Index row;
    Index other;          ///< No later than `row`.
    std::uint64_t pairs;  ///< A byte for each band of `row`, with a bit for each earlier one of `other`.
  };

  /// One bit for each of the eight points of the compass that a direction is less than a right angle from.
  static unsigned headings_of(Real2 direction) {
    const Pair straight = Pair::of(direction);
    const Pair diagonal = straight + flipped(swapped(straight), Pair::of(1, -1));
    const auto ways = Lanes<float>::of(straight, diagonal);
    return above(ways, Lanes<float>::all(1e-3F)) | above(Lanes<float>::all(-1e-3F), ways) << 4;
  }

  /// Mitred bands with a heading in common sweep the ground once, so they cannot overlap.
  void find_sweeps(std::span<const Band<T>> bands, double depth) {
    Index* const first_apart = first_apart_.room_for(bands.size() + width);
    Index start = 0;
    Index is_mitred = 0;
    unsigned common = 0;
    Index i = 0;
    for (const Band<T>& band : bands) {
      const unsigned own = headings_of(band.along) & every_bit_if(band.has_back(depth));
      common &= own & every_bit_if(is_mitred != 0);
      start = choose(common, start, i);
      common = choose(common, common, own);
      first_apart[i] = lesser(start, i - is_mitred - band.hub_number);
      is_mitred = band.is_mitred_to_next;
      ++i;
    }
  }

  /// The pairs whose boxes touch.
  static std::uint64_t pairs_within(const BoxRow<T>& row) {
    std::uint64_t pairs = 0;
    for (Index i = 1; i <= 4; ++i) pairs |= std::uint64_t{row.four_touching(row.box(i), 0)} << i * width;
    if (row.count > 5) {
      for (Index i = 5; i < width; ++i) pairs |= std::uint64_t{row.touching(row.box(i))} << i * width;
    }
    constexpr std::uint64_t earlier = 0x7f3f'1f0f'0703'0100;
    return pairs & earlier & ~std::uint64_t{0} >> (width - row.count) * width;
  }

  static std::uint64_t pairs_between(const BoxRow<T>& row, const BoxRow<T>& other) {
    std::uint64_t pairs = 0;
    for (unsigned bits = row.touching(other.whole); bits != 0; bits &= bits - 1) {
      const auto i = static_cast<Index>(std::countr_zero(bits));
      pairs |= std::uint64_t{other.touching(row.box(i))} << i * width;
    }
    return pairs;
  }

  /// The pairs in which one band follows the other.
  static std::uint64_t neighbors(Index row, Index other) {
    return other == row ? 0x4020'1008'0402'0100 : std::uint64_t{other + 1 == row} << (width - 1);
  }

  /// The pairs in which one band is mitred to the other.
  static std::uint64_t mitred(std::span<const Band<T>> bands, Index row, Index other) {
    const auto bit_if_mitred = [](const Band<T>& band) { return std::uint64_t{band.is_mitred_to_next}; };
    const std::span<const Band<T>> own =
        bands.subspan(row * width, lesser<std::size_t>(width, bands.size() - row * width));
    std::uint64_t pairs = 0;
    if (other == row) {
      for (std::size_t i = own.size() - 1; i-- > 0;) pairs = pairs << (width + 1) | bit_if_mitred(own[i]) << width;
    } else if (other + 1 == row) {
      pairs = bit_if_mitred(bands[row * width - 1]) << (width - 1);
    }
    const bool closes_outline = other == 0 && &own.back() == &bands.back();
    return closes_outline ? pairs | bit_if_mitred(own.back()) << (own.size() - 1) * width : pairs;
  }

  /// Mitred pairs are left out first, since for many lights that leaves none.
  void add_suspects(std::span<const Band<T>> bands, Index row, Index other, std::uint64_t touching) {
    const std::uint64_t pairs = touching & ~mitred(bands, row, other);
    if (pairs != 0) *suspects_.extend(1) = {row, other, pairs};
  }

  /// The pairs that are not in one sweep.
  std::uint64_t apart(Index row, Index other) const {
    std::uint64_t pairs = 0;
    for (Index i = 0; i < width; ++i) {
      const Index limit = clamped(first_apart_[row * width + i], other * width, (other + 1) * width) - other * width;
      pairs |= std::uint64_t{(1U << limit) - 1} << i * width;
    }
    return pairs;
  }

  void add_rivals(std::span<Band<T>> bands, Index row, Index other_row, std::uint64_t pairs) {
    for (; pairs != 0; pairs &= pairs - 1) {
      const auto bit = static_cast<Index>(std::countr_zero(pairs));
      const Index band = row * width + bit / width;
      const Index other = other_row * width + bit % width;
      rivals_.add(2 * (band - other), bands[band].last_rival);
      rivals_.add(2 * (band - other) + 1, bands[other].last_rival);
    }
  }

  Scratch<Suspects> suspects_;
  Scratch<Index> first_apart_;  ///< A band does not overlap those from this one up to itself.
  Links<Index> rivals_;         ///< Twice the distance in the list, and one more for a later band.
};

}  // namespace sightline::detail
