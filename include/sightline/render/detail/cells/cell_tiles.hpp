#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/render/detail/cells/block.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A set of cells, in memory that follows its outline. Only the tiles that the outline passes through have words. Full
/// tiles are kept as ranges, and empty ones not at all, so a set has just one form.
class CellTiles {
 public:
  /// Tiles of one band, from `from` up to `past`: one that has words, or any number that are full.
  struct Stretch {
    int from = 0;
    int past = 0;
    Index tile = none;
  };

  /// Empties the set, and gives it so many rows.
  void reset(int rows) {
    bands_.resize(static_cast<std::size_t>(tile_of(rows + tile_side - 1)));
    for (Band& band : bands_) band.clear();
    tiles_.clear();
    free_ = none;
  }

  int band_count() const { return static_cast<int>(bands_.size()); }

  /// Those of a band that are not wholly before a column of tiles, in order.
  std::span<const Stretch> stretches(int band, int from = 0) const {
    const Band& all = bands_[static_cast<std::size_t>(band)];
    return std::span(all).subspan(count_before(all, from));
  }

  Block block(int band, const Stretch& stretch) const {
    return {band, stretch.from, stretch.past, stretch.tile == full ? &full_tile : &tiles_[stretch.tile]};
  }

  template <typename Visit>
  void for_each_block(const Visit& visit) const {
    for (int band = 0; band < band_count(); ++band) {
      for (const Stretch& stretch : stretches(band)) visit(block(band, stretch));
    }
  }

  /// For a cell of the grid.
  bool contains(Cell cell) const {
    const auto rest = stretches(tile_of(cell.y), tile_of(cell.x));
    if (rest.empty() || rest[0].from > tile_of(cell.x)) return false;
    return rest[0].tile == full || (tiles_[rest[0].tile][place_in_tile(cell.y)] >> place_in_tile(cell.x) & 1) != 0;
  }

  void add(const Block& block) {
    apply(block, full, [](Word own, Word other) { return own | other; });
  }

  void remove(const Block& block) {
    apply(block, absent, [](Word own, Word other) { return own & ~other; });
  }

  /// Each of these three takes another set with as many rows.
  void unite(const CellTiles& other) {
    other.for_each_block([&](const Block& block) { add(block); });
  }

  void subtract(const CellTiles& other) {
    other.for_each_block([&](const Block& block) { remove(block); });
  }

  void intersect(const CellTiles& other) {
    for (int band = 0; band < band_count(); ++band) {
      int reached = 0;
      for (const Stretch& stretch : other.stretches(band)) {
        if (reached < stretch.from) replace(band, {reached, stretch.from, absent});
        reached = stretch.past;
        if (stretch.tile == full) continue;
        Tile outside = other.tiles_[stretch.tile];
        for (Word& word : outside) word = ~word;
        remove({band, stretch.from, stretch.past, &outside});
      }
      replace(band, {reached, limits::grid_side, absent});
    }
  }

  bool operator==(const CellTiles& other) const {
    const auto is_same = [&](const Stretch& a, const Stretch& b) {
      return a.from == b.from && a.past == b.past && *block(0, a).words == *other.block(0, b).words;
    };
    return std::equal(
        bands_.begin(), bands_.end(), other.bands_.begin(), other.bands_.end(),
        [&](const Band& a, const Band& b) { return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same); });
  }

 private:
  using Band = std::vector<Stretch>;

  // In place of a tile's index.
  static constexpr Index full = none;
  static constexpr Index absent = none - 1;

  static constexpr Tile empty_tile{};
  static constexpr Tile full_tile = [] {
    Tile tile{};
    for (Word& word : tile) word = full_word;
    return tile;
  }();

  static bool is_all(const Tile& tile, Word value) {
    return std::all_of(tile.begin(), tile.end(), [&](Word word) { return word == value; });
  }

  static std::size_t count_before(const Band& band, int column) {
    const auto is_before = [&](const Stretch& stretch) { return stretch.past <= column; };
    return static_cast<std::size_t>(std::partition_point(band.begin(), band.end(), is_before) - band.begin());
  }

  /// Moves the cells of a block toward a `goal`, which is `full` or `absent`.
  template <typename Combine>
  void apply(const Block& block, Index goal, const Combine& combine) {
    if (block.past_row - block.first_row == tile_side && is_all(*block.words, full_word))
      return replace(block.band, {block.from, block.past, goal});
    for (int column = block.from; column < block.past; ++column) {
      const auto rest = stretches(block.band, column);
      Index index = rest.empty() || rest[0].from > column ? absent : rest[0].tile;
      if (index == goal) continue;
      if (index >= absent) {
        index = new_tile(index == full ? full_tile : empty_tile);
        replace(block.band, {column, column + 1, index});
      }
      Word* const own = tiles_[index].data();
      const Word* const other = block.words->data();
      for (std::size_t row = block.first_row, past = block.past_row; row < past; ++row)
        own[row] = combine(own[row], other[row]);
      if ((own[0] == 0 || own[0] == full_word) && is_all(tiles_[index], own[0]))
        replace(block.band, {column, column + 1, own[0] == 0 ? absent : full});
    }
  }

  Index new_tile(const Tile& words) {
    if (free_ == none) return tiles_.push_back(words), static_cast<Index>(tiles_.size() - 1);
    const Index index = free_;
    free_ = static_cast<Index>(tiles_[index][0]);
    tiles_[index] = words;
    return index;
  }

  /// Puts a stretch in place of whatever is there, and joins it to full neighbours if it is full.
  SIGHTLINE_DETAIL_NOINLINE void replace(int band_index, Stretch with) {
    Band& band = bands_[static_cast<std::size_t>(band_index)];
    reserve_more(band, 2);
    auto first = band.begin() + static_cast<std::ptrdiff_t>(count_before(band, with.from));
    auto last = first;
    for (; last != band.end() && last->from < with.past; ++last) {
      if (last->tile != full) tiles_[last->tile][0] = std::exchange(free_, last->tile);
    }
    if (with.tile == full) {
      if (first != band.begin() && first[-1].tile == full && first[-1].past == with.from) --first;
      if (last != band.end() && last->tile == full && last->from == with.past) ++last;
      if (first != last) with = {lesser(with.from, first->from), greater(with.past, last[-1].past), full};
    }
    // Only a full stretch can stick out.
    const Stretch before{first == last ? with.from : first->from, with.from, full};
    const Stretch after{with.past, first == last ? with.past : last[-1].past, full};
    auto place = band.erase(first, last);
    for (const Stretch& part : {after, with, before}) {
      if (part.from < part.past && part.tile != absent) place = band.insert(place, part);
    }
  }

  std::vector<Band> bands_;
  std::vector<Tile> tiles_;
  Index free_ = none;  ///< A tile that is not in use. Its first word leads to the next.
};

}  // namespace sightline::detail
