#pragma once

#include <sightline/render/detail/faces/band_finder.hpp>
#include <sightline/render/detail/faces/core.hpp>
#include <sightline/render/detail/faces/links.hpp>
#include <sightline/render/detail/faces/touches.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace sightline::detail {

/// Finds the solid walls that touch each band, but for its own, unless the band is known to be in solid ground.
template <typename T>
class Intruders {
 public:
  /// A tile's band that needs the search gets its own wall too.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void find(const BandFinder<T>& finder, std::span<Band<T>> bands,
                                                           const BandBoxes<T>& boxes, double depth) {
    links_.clear();
    doubted_.clear();
    // A block has no bands from beyond its own stretch, so that knowing more walls never takes more memory.
    for (std::size_t first = 0; first < bands.size(); first += BoxBlock<T>::width) {
      const auto numbers = add_doubted(bands, first, finder, depth);
      if (numbers.empty()) continue;
      for (const auto& [wall, band] : touches_.find(finder.ground().store->walls(), bands, numbers, boxes, depth)) {
        if (band->wall == nullptr && finder.is_own(*wall, *band)) {
          band->wall = wall;
        } else if (wall != band->wall && finder.blocking().is_solid(*wall) && !band->is_beside(*wall, depth)) {
          links_.add(wall, band->last_intruder);
          band->is_clear = band->is_clear && (band->goes_over(*wall) || !finder.ground().may_end(*wall, band->body));
        }
      }
    }
  }

  /// The numbers of the bands that needed the search. All others are clear.
  std::span<const Index> doubted() const { return doubted_.items(); }

  /// In an order that does not depend on the trees. It is good until the next call.
  std::span<const Wall<T>* const> of(const Band<T>& band) { return links_.sorted(band.last_intruder); }

 private:
  /// Lists those of one block, and returns them.
  std::span<const Index> add_doubted(std::span<const Band<T>> bands, std::size_t first, const BandFinder<T>& finder,
                                     double depth) {
    const std::size_t end = lesser(first + BoxBlock<T>::width, bands.size());
    Index* const listed = doubted_.room_for(bands.size() - doubted_.size());
    Index* next = listed;
    for (std::size_t i = first; i < end; ++i) {
      *next = static_cast<Index>(i);
      next += std::size_t{!(bands[i].wall == nullptr ? finder.tiles().holds(bands[i]) : bands[i].vicinity.is_thick())};
    }
    Core<T> core(*finder.ground().store);
    next = std::remove_if(listed, next, [&](Index number) { return core.holds(bands[number], depth); });
    doubted_.end_at(next);
    return {listed, next};
  }

  Scratch<Index> doubted_;
  Touches<T> touches_;
  Links<const Wall<T>*> links_;
};

}  // namespace sightline::detail
