#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/cells/block.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A set of cells, in memory that follows its outline. Each band lists only the tiles that differ from the one before,
/// starting from an empty one, so a set has just one form.
///
///     tiles     ....  ..##  ####  ####  ####  ##..  ....  ....
///     onsets          ..##  ####              ##..  ....
class CellTiles {
 public:
  /// From a column of tiles on, up to the next onset. The last of a band has an empty word.
  struct Onset {
    int from = 0;
    Word word = 0;

    friend bool operator==(const Onset&, const Onset&) = default;
  };

  /// Empties the set, and gives it so many rows.
  void reset(int rows) {
    for_each_band([&](int band) { own(band).clear(); });
    bands_.resize(static_cast<std::size_t>(tile_of(rows + tile_side - 1)));
    first_used_ = band_count();
    past_used_ = 0;
  }

  int band_count() const { return static_cast<int>(bands_.size()); }

  /// Those of a band, but for the ones that no longer hold at a column of tiles.
  std::span<const Onset> onsets(int band, int column = -1) const {
    const std::span<const Onset> all = bands_[static_cast<std::size_t>(band)];
    return column < 0 ? all : all.subspan(greater(count_up_to(all, column), std::size_t{1}) - 1);
  }

  /// For those that are not empty.
  template <typename Visit>
  void for_each_block(const Visit& visit) const {
    for_each_band([&](int band) {
      const auto all = onsets(band);
      for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i - 1].word != 0) visit(Block{band, all[i - 1].from, all[i].from, all[i - 1].word});
      }
    });
  }

  /// For a cell of the grid.
  bool contains(Cell cell) const {
    const auto rest = onsets(tile_of(cell.y), tile_of(cell.x));
    return !rest.empty() && rest[0].from <= tile_of(cell.x) && has_cell(rest[0].word, cell);
  }

  /// Takes onsets in the form that a band has.
  void add(int band, std::span<const Onset> others) {
    if (others.empty()) return;
    first_used_ = lesser(first_used_, band);
    past_used_ = greater(past_used_, band + 1);
    if (own(band).empty()) return own(band).assign(others.begin(), others.end());
    merge(own(band), others, {full_word, full_word, full_word});
  }

  /// Each of these three takes another set with as many rows.
  void unite(const CellTiles& other) {
    other.for_each_band([&](int band) { add(band, other.onsets(band)); });
  }

  void subtract(const CellTiles& other) {
    other.for_each_band([&](int band) { merge(own(band), other.onsets(band), {full_word, 0, 0}); });
  }

  void intersect(const CellTiles& other) {
    for_each_band([&](int band) { merge(own(band), other.onsets(band), {0, full_word, 0}); });
  }

  bool operator==(const CellTiles& other) const { return bands_ == other.bands_; }

 private:
  using Band = std::vector<Onset>;

  /// Which cells a merge keeps: those that only this set has, those that both have, and those that only the other has.
  struct Combine {
    Word own;
    Word both;
    Word other;

    Word operator()(Word a, Word b) const { return (a & ~b & own) | (a & b & both) | (~a & b & other); }
  };

  Band& own(int band) { return bands_[static_cast<std::size_t>(band)]; }

  /// For those that may hold a cell.
  template <typename Visit>
  void for_each_band(const Visit& visit) const {
    for (int band = first_used_, past = lesser(past_used_, band_count()); band < past; ++band) visit(band);
  }

  static std::size_t count_up_to(std::span<const Onset> band, int column) {
    const auto is_reached = [&](const Onset& onset) { return onset.from <= column; };
    return static_cast<std::size_t>(std::partition_point(band.begin(), band.end(), is_reached) - band.begin());
  }

  /// Goes through the onsets of both in order, as far as the others go. Which comes next is a coin toss, so each
  /// result is written in any case, and then counted or not.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void merge(Band& band, std::span<const Onset> others,
                                                            Combine combine) {
    const bool keeps_the_rest = combine.own != 0;
    if (band.empty() || others.empty()) return keeps_the_rest ? void() : band.clear();
    const std::size_t first = keeps_the_rest ? count_up_to(band, others[0].from - 1) : 0;
    Onset* const merged = merged_.room_for(band.size() - first + others.size());
    Onset* next = merged;
    const Onset* mine = band.data() + first;
    const Onset* const last = &band.back();
    Word word = first == 0 ? 0 : mine[-1].word;
    Word other_word = 0;
    Word result = word;
    const auto put = [&](int column) {
      *next = {column, combine(word, other_word)};
      next += std::size_t{std::exchange(result, next->word) != next->word};
    };
    const Onset* other = others.data();
    while (mine <= last && other <= &others.back()) {
      const int column = lesser(mine->from, other->from);
      const unsigned is_mine = mine->from == column;
      const unsigned is_other = other->from == column;
      word = choose(is_mine, mine->word, word);
      other_word = choose(is_other, other->word, other_word);
      mine += is_mine;
      other += is_other;
      put(column);
    }
    for (; other <= &others.back(); ++other) other_word = other->word, put(other->from);

    const auto place = [&](std::size_t index) { return band.begin() + static_cast<std::ptrdiff_t>(index); };
    const std::size_t past = keeps_the_rest ? static_cast<std::size_t>(mine - band.data()) : band.size();
    const std::size_t fresh_past = first + static_cast<std::size_t>(next - merged);
    if (fresh_past > past) band.insert(place(past), fresh_past - past, {});
    if (fresh_past < past) band.erase(place(fresh_past), place(past));
    std::copy(merged, next, place(first));
  }

  std::vector<Band> bands_;
  int first_used_ = 0;
  int past_used_ = 0;
  Scratch<Onset> merged_;
};

}  // namespace sightline::detail
