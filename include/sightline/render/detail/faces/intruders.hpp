#pragma once

#include <sightline/render/detail/faces/band_finder.hpp>
#include <sightline/render/detail/faces/core.hpp>
#include <sightline/render/detail/faces/links.hpp>
#include <sightline/render/detail/faces/run_search.hpp>
#include <sightline/render/detail/faces/short_run.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Finds the solid walls that touch each band, but for its own, unless the band is known to be in solid ground. A block
/// of the others shares one search.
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
      block_.fill(numbers.size(), [&](std::size_t i) {
        bands_[i] = &bands[numbers[i]];
        outlines_[i].set(*bands_[i], depth);
        return boxes.box(numbers[i]);
      });
      find_touches(finder.ground().store->walls());
      for (const auto& [wall, band] : touches_.items()) {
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
  struct Touch {
    const Wall<T>* wall;
    Band<T>* band;
  };

  /// Lists those of one block, and returns them.
  std::span<const Index> add_doubted(std::span<const Band<T>> bands, std::size_t first, const BandFinder<T>& finder,
                                     double depth) {
    const std::size_t end = lesser(first + BoxBlock<T>::width, bands.size());
    Index* const listed = doubted_.room_for(bands.size() - doubted_.size());
    Index* next = listed;
    for (std::size_t i = first; i < end; ++i) {
      *next = static_cast<Index>(i);
      next += std::size_t{!(bands[i].wall == nullptr ? finder.tiles().holds(bands[i]) : bands[i].is_held)};
    }
    Core<T> core(*finder.ground().store);
    next = std::remove_if(listed, next, [&](Index number) { return core.holds(bands[number], depth); });
    doubted_.end_at(next);
    return {listed, next};
  }

  void find_touches(const WallIndex<T>& walls) {
    touches_.clear();
    for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
      if (tree->empty()) continue;
      const auto found = search_.find(*tree, block_);
      for (const auto& each : found) prefetch_from<0, 64, 128, 192, 255>(&walls[0], each.run.first);
      for (const auto& [run, reached] : found) {
        if (run.count > Run::longest && run.step != 0) [[unlikely]] {
          test_ring(walls, run, reached);
        } else {
          test_run(walls, run, reached);
        }
      }
    }
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void test_run(const WallIndex<T>& walls, Run run,
                                                               std::uint64_t bands) {
    if (!ShortRun<T>::suits(run)) return test_each_wall(walls, run, bands);
    const ShortRun<T> chain(walls, run);
    Touch* next = touches_.room_for(Run::longest * BoxBlock<T>::width);
    for (; bands != 0; bands &= bands - 1) {
      const auto number = static_cast<Index>(std::countr_zero(bands));
      auto touching = chain.touching(outlines_[number]) & ~chain.only(bands_[number]->wall);
      for (; touching != 0; touching &= touching - 1) *next++ = {chain.first_of(touching), bands_[number]};
    }
    touches_.end_at(next);
  }

  /// A whole ring is tested in parts, since a band touches the boxes of few of them.
  SIGHTLINE_DETAIL_NOINLINE void test_ring(const WallIndex<T>& walls, Run ring, std::uint64_t bands) {
    Run part = ring;
    for (Index wall = ring.first; ring.count > 0; ring.count -= part.count) {
      part.first = wall;
      part.count = lesser<std::uint8_t>(ring.count, Run::longest);
      Aabb<T> box{walls[wall].a, walls[wall].a};
      for (Index i = 0; i < part.count; ++i, wall += static_cast<Index>(ring.step)) box = joined(box, walls[wall].b);
      if (const std::uint64_t reached = bands & block_.touching(box); reached != 0) test_run(walls, part, reached);
    }
  }

  SIGHTLINE_DETAIL_NOINLINE void test_each_wall(const WallIndex<T>& walls, Run run, std::uint64_t bands) {
    walls.for_each_in(run, [&](const Wall<T>& wall) {
      for (std::uint64_t left = bands; left != 0; left &= left - 1) {
        const auto number = static_cast<Index>(std::countr_zero(left));
        if (outlines_[number].touches(wall)) *touches_.extend(1) = {&wall, bands_[number]};
      }
    });
  }

  Scratch<Index> doubted_;
  BoxBlock<T> block_;
  std::array<Band<T>*, BoxBlock<T>::width> bands_{};
  std::array<BandOutline<T>, BoxBlock<T>::width> outlines_{};
  RunSearch<T> search_;
  Scratch<Touch> touches_;
  Links<const Wall<T>*> links_;
};

}  // namespace sightline::detail
