#include "team.hpp"

#include <libtcod/fov.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>

namespace bench {
namespace {

/// Each viewer has its own window of the map ready, which spares libtcod clearing the whole of it.
class TcodFog {
 public:
  TcodFog(const levels::Level& level, const Team& team, int range)
      : level_(level), range_(range), cells_(level.tiles.size()) {
    for (const auto& view : team.views) {
      const sl::Cell place = *team.fog.grid().cell_at(view.origin);
      const sl::Cell first{std::max(place.x - range, 0), std::max(place.y - range, 0)};
      const sl::Cell past{std::min(place.x + range + 1, level.grid.columns),
                          std::min(place.y + range + 1, level.grid.rows)};
      TCOD_Map* const map = TCOD_map_new(past.x - first.x, past.y - first.y);
      windows_.push_back({{map, TCOD_map_delete}, first, place - first});
      for (int i = 0; i < map->nbcells; ++i)
        map->cells[i].transparent =
            level.tiles[level.tile_index(first + sl::Cell{i % map->width, i / map->width})] == 0;
    }
  }

  void reveal(TCOD_fov_algorithm_t method) {
    std::fill(cells_.begin(), cells_.end(), 0);
    for (const auto& [map, first, viewer] : windows_) {
      benchmark::DoNotOptimize(TCOD_map_compute_fov(map.get(), viewer.x, viewer.y, range_, false, method));
      const TCOD_MapCell* seen = map->cells;
      for (int y = 0, width = map->width; y < map->height; ++y, seen += width) {
        std::uint8_t* const row = &cells_[level_.tile_index(first + sl::Cell{0, y})];
        for (int x = 0; x < width; ++x) row[x] |= std::uint8_t{seen[x].fov};
      }
    }
  }

  std::ptrdiff_t count() const { return std::count(cells_.begin(), cells_.end(), 1); }

 private:
  struct Window {
    std::unique_ptr<TCOD_Map, void (*)(TCOD_Map*)> map;
    sl::Cell first;
    sl::Cell viewer;
  };

  const levels::Level& level_;
  int range_;
  std::vector<Window> windows_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace

Pass libtcod_fog(Suite& suite, const levels::Level& level, int range) {
  Team ours(level, range);
  const auto theirs = std::make_shared<TcodFog>(level, ours, range);
  auto least = std::chrono::steady_clock::duration::max();
  TCOD_fov_algorithm_t quickest = FOV_SHADOW;
  for (int round = 0; round < 5; ++round) {
    for (const auto method : {FOV_SHADOW, FOV_RESTRICTIVE, FOV_SYMMETRIC_SHADOWCAST}) {
      const auto start = std::chrono::steady_clock::now();
      theirs->reveal(method);
      const auto time = std::chrono::steady_clock::now() - start;
      if (time < least) least = time, quickest = method;
    }
  }
  // Its rules are not the same, so the fogs differ along their edges.
  ours.reveal();
  theirs->reveal(quickest);
  suite.expect(
      8 * std::abs(theirs->count() - static_cast<std::ptrdiff_t>(ours.fog.visible().count())) <= theirs->count(),
      "libtcod sees about as many cells at a range of " + std::to_string(range));
  return [theirs, quickest] { theirs->reveal(quickest); };
}

}  // namespace bench
