#pragma once

#include <sightline/render/detail/faces/band_boxes.hpp>
#include <sightline/render/detail/faces/patch.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

namespace sightline::detail {

/// A patch, and a rival for some of its ground.
using Pairing = std::array<Index, 2>;

/// Finds the patches that overlap.
template <typename T>
class Overlaps {
 public:
  /// Each pair both ways round, sorted by patch. Its neighbours come first, since they take the most from it.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::span<const Pairing> find(std::span<const Band<T>> bands,
                                                                               const BandBoxes<T>& boxes,
                                                                               std::span<const Patch> patches,
                                                                               double depth) {
    find_sweeps(bands, depth);
    pairs_.clear();
    suspects_.clear();
    for (Index row = 0; row < boxes.row_count(); ++row) {
      boxes.for_each_row_at(row, [&](Index other) {
        if (other <= row) add_suspects(boxes, row, other);
      });
    }
    for (const auto& [band, first, earlier] : suspects_.items()) {
      for (std::uint32_t bits = earlier; bits != 0; bits &= bits - 1) {
        const Index other = first + static_cast<Index>(std::countr_zero(bits));
        if (other != 0 || band + 1 != bands.size() || !bands[band].is_mitred_to_next)
          add_pairs(bands[band], bands[other], patches);
      }
    }
    const auto order = [](const Pairing& pair) {
      const Index distance = greater(pair[0], pair[1]) - lesser(pair[0], pair[1]);
      return std::uint64_t{pair[0]} << 32 | (std::uint64_t{distance} << 1 | std::uint64_t{pair[0] < pair[1]});
    };
    std::sort(pairs_.begin(), pairs_.end(), [&](const Pairing& p, const Pairing& q) { return order(p) < order(q); });
    return pairs_;
  }

 private:
  /// A band, and a bit for each of those from `first` whose boxes touch its own.
  struct Suspects {
    Index band;
    Index first;
    std::uint32_t earlier;
  };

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
    Index* const first_apart = first_apart_.room_for(bands.size());
    Index start = 0;
    Index is_mitred = 0;
    unsigned common = 0;
    for (Index i = 0; i < bands.size(); ++i) {
      const unsigned own = headings_of(bands[i].along) & every_bit_if(bands[i].keeps_shape(depth));
      common &= own & every_bit_if(is_mitred != 0);
      start = choose(common, start, i);
      common = choose(common, common, own);
      first_apart[i] = lesser(start, i - is_mitred);
      is_mitred = bands[i].is_mitred_to_next;
    }
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void add_suspects(const BandBoxes<T>& boxes, Index row, Index other) {
    constexpr Index width = BoxRow<T>::width;
    const BoxRow<T>& own = boxes.row(row);
    const BoxRow<T>& others = boxes.row(other);
    Suspects* next = suspects_.room_for(width);
    for (std::uint32_t bits = own.touching(others.whole, own.count); bits != 0; bits &= bits - 1) {
      const auto i = static_cast<Index>(std::countr_zero(bits));
      const Index limit = clamped(first_apart_[row * width + i], other * width, (other + 1) * width) - other * width;
      *next = {row * width + i, other * width, others.touching(own.box(i), limit)};
      next += std::size_t{next->earlier != 0};
    }
    suspects_.end_at(next);
  }

  void add_pairs(const Band<T>& band, const Band<T>& other, std::span<const Patch> patches) {
    const double slack = greater(band.slack, other.slack) / 4;
    for (Index p = band.first_patch; p < band.first_patch + band.patch_count; ++p) {
      for (Index q = other.first_patch; q < other.first_patch + other.patch_count; ++q) {
        if (is_beyond_a_side(patches[p], patches[q], slack) || is_beyond_a_side(patches[q], patches[p], slack))
          continue;
        pairs_.push_back({p, q});
        pairs_.push_back({q, p});
      }
    }
  }

  static bool is_beyond_a_side(const Patch& patch, const Patch& other, double slack) {
    for (Index i = 0; i < other.count; ++i) {
      if (is_outside(patch.outline(), other.side(i), slack)) return true;
    }
    return false;
  }

  Scratch<Index> first_apart_;  ///< A band does not overlap those from this one up to itself.
  Scratch<Suspects> suspects_;
  std::vector<Pairing> pairs_;
};

}  // namespace sightline::detail
