#pragma once

#include <sightline/render/detail/faces/band_finder.hpp>
#include <sightline/render/detail/faces/links.hpp>
#include <sightline/render/detail/faces/run_search.hpp>
#include <sightline/render/detail/faces/short_run.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Finds the solid walls that touch each band, but for its own. A block of bands shares one search.
template <typename T>
class Intruders {
 public:
  /// A tile's band that needs the search gets its own wall too.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void find(const BandFinder<T>& finder, std::span<Band<T>> bands,
                                                           const BandBoxes<T>& boxes, double depth) {
    links_.clear();
    const WallIndex<T>& walls = finder.ground().store->walls();
    for (std::size_t first = 0; first < bands.size(); first += BoxBlock<T>::width) {
      const std::span<Band<T>> block = bands.subspan(first, lesser(bands.size() - first, BoxBlock<T>::width));
      const std::uint64_t wanted = outline(block, finder.tiles(), depth);
      touches_.clear();
      for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
        if (wanted == 0 || tree->empty()) continue;
        const auto found = search_.find(*tree, boxes.block_of(first), wanted);
        for (const auto& each : found) prefetch_from<0, 64, 128, 192, 255>(&walls[0], each.run.first);
        for (const auto& [run, reached] : found) {
          if (run.count > Run::longest && run.step != 0) [[unlikely]] {
            test_ring(walls, run, block, boxes.block_of(first), reached);
          } else {
            test_run(walls, run, block, reached);
          }
        }
      }
      for (const auto& [wall, band] : touches_.items()) {
        if (band->wall == nullptr && finder.is_own(*wall, *band)) {
          band->wall = wall;
        } else if (wall != band->wall && finder.blocking().is_solid(*wall) && !passes_by(*wall, *band, depth)) {
          links_.add(wall, band->last_intruder);
          band->is_clear = false;
        }
      }
    }
  }

  /// In an order that does not depend on the trees. It is good until the next call.
  std::span<const Wall<T>* const> of(const Band<T>& band) { return links_.sorted(band.last_intruder); }

 private:
  struct Touch {
    const Wall<T>* wall;
    Band<T>* band;
  };

  /// Returns a bit for each band that needs the search.
  std::uint64_t outline(std::span<const Band<T>> block, const TileBands<T>& tiles, double depth) {
    std::uint64_t wanted = ~std::uint64_t{0} >> (BoxBlock<T>::width - block.size());
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (block[i].wall == nullptr && tiles.holds(block[i])) {
        wanted ^= std::uint64_t{1} << i;
      } else {
        outlines_[i].set(block[i], depth);
      }
    }
    return wanted;
  }

  /// Whether a band is well to one side of a wall's line.
  static bool passes_by(const Wall<T>& wall, const Band<T>& band, double depth) {
    const std::array corners{band.from, band.to, band.tip(0, depth).real(), band.tip(1, depth).real()};
    const auto [is_right, is_left] = sides_of(corners, {wall.a, Real2(wall.b) - wall.a}, -band.slack);
    return is_right || is_left;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void test_run(const WallIndex<T>& walls, Run run,
                                                               std::span<Band<T>> block, std::uint64_t bands) {
    if (!ShortRun<T>::suits(run)) return test_each_wall(walls, run, block, bands);
    const ShortRun<T> chain(walls, run);
    Touch* next = touches_.room_for(Run::longest * block.size());
    for (; bands != 0; bands &= bands - 1) {
      const auto number = static_cast<Index>(std::countr_zero(bands));
      auto touching = chain.touching(outlines_[number]) & ~chain.only(block[number].wall);
      for (; touching != 0; touching &= touching - 1) *next++ = {chain.first_of(touching), &block[number]};
    }
    touches_.end_at(next);
  }

  /// A whole ring is tested in parts, since a band touches the boxes of few of them.
  SIGHTLINE_DETAIL_NOINLINE void test_ring(const WallIndex<T>& walls, Run ring, std::span<Band<T>> block,
                                           const BoxBlock<T>& boxes, std::uint64_t bands) {
    Run part = ring;
    for (Index wall = ring.first; ring.count > 0; ring.count -= part.count) {
      part.first = wall;
      part.count = lesser<std::uint8_t>(ring.count, Run::longest);
      Aabb<T> box{walls[wall].a, walls[wall].a};
      for (Index i = 0; i < part.count; ++i, wall += static_cast<Index>(ring.step)) box = joined(box, walls[wall].b);
      if (const std::uint64_t reached = bands & boxes.touching(box); reached != 0)
        test_run(walls, part, block, reached);
    }
  }

  SIGHTLINE_DETAIL_NOINLINE void test_each_wall(const WallIndex<T>& walls, Run run, std::span<Band<T>> block,
                                                std::uint64_t bands) {
    walls.for_each_in(run, [&](const Wall<T>& wall) {
      for (std::uint64_t left = bands; left != 0; left &= left - 1) {
        const auto number = static_cast<Index>(std::countr_zero(left));
        if (outlines_[number].touches(wall)) *touches_.extend(1) = {&wall, &block[number]};
      }
    });
  }

  std::array<BandOutline<T>, BoxBlock<T>::width> outlines_{};
  RunSearch<T> search_;
  Scratch<Touch> touches_;
  Links<const Wall<T>*> links_;
};

}  // namespace sightline::detail
