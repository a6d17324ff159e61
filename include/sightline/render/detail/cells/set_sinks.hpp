#pragma once

#include <sightline/render/detail/cells/cell_tiles.hpp>

#include <cstddef>
#include <span>
#include <vector>

// Two ways for the blocks of a scan to get into a set.

namespace sightline::detail {

/// Gathers blocks that follow one another in a band, and adds them at once.
class BandSink {
 public:
  void start(CellTiles& out) {
    out_ = &out;
    onsets_.clear();
  }

  void add(std::span<const Block> blocks) {
    for (const Block& block : blocks) add(block);
  }

  void add(const Block& block) {
    if (onsets_.size() > 0 && (block.band != last_.band || block.from < last_.past)) finish();
    const bool touches = onsets_.size() > 0 && block.from == last_.past;
    onsets_.retract(std::size_t{touches});
    CellTiles::Onset* next = onsets_.room_for(2);
    *next = {block.from, block.word};
    next += std::size_t{!touches || block.word != last_.word};
    *next = {block.past, 0};
    onsets_.end_at(next + 1);
    last_ = block;
  }

  SIGHTLINE_DETAIL_NOINLINE void finish() {
    out_->add(last_.band, onsets_.items());
    onsets_.clear();
  }

 private:
  CellTiles* out_ = nullptr;
  Scratch<CellTiles::Onset> onsets_;
  Block last_{};
};

/// Has a word for every tile of a grid, which is quicker where many shapes overlap.
class GridSink {
 public:
  static std::size_t tile_count(Cell size) {
    return static_cast<std::size_t>(tile_of(size.x) + 1) * static_cast<std::size_t>(tile_of(size.y) + 1);
  }

  void start(Cell size) {
    width_ = tile_of(size.x) + 1;
    words_.assign(tile_count(size), 0);
  }

  bool has(Cell cell) const { return has_cell(words_[index_of(tile_of(cell.y), tile_of(cell.x))], cell); }

  void add(std::span<const Block> blocks) {
    for (const Block block : blocks) {
      Word* word = &words_[index_of(block.band, block.from)];
      for (int count = block.past - block.from; count > 0; --count) *word++ |= block.word;
    }
  }

  void finish(BandSink& out) const {
    for (int band = 0; index_of(band, 0) < words_.size(); ++band) {
      const Word* const words = &words_[index_of(band, 0)];
      for (int from = 0, past = 0; from < width_; from = past) {
        while (past < width_ && words[past] == words[from]) ++past;
        if (words[from] != 0) out.add(Block{band, from, past, words[from]});
      }
    }
  }

 private:
  std::size_t index_of(int band, int column) const {
    return offset_of({column, band}, static_cast<std::size_t>(width_));
  }

  std::vector<Word> words_;
  int width_ = 0;
};

}  // namespace sightline::detail
