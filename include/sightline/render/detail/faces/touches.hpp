#pragma once

#include <sightline/render/detail/faces/run_search.hpp>
#include <sightline/render/detail/faces/short_run.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Finds the walls that may touch each of a block of bands. They share one search of each tree, but those that have a
/// list of the meshed walls near them need only the loose one.
template <typename T>
class Touches {
 public:
  struct Touch {
    const Wall<T>* wall;
    Band<T>* band;
  };

  std::span<const Touch> find(const WallIndex<T>& walls, std::span<Band<T>> bands, std::span<const Index> numbers,
                              const BandBoxes<T>& boxes, double depth) {
    touches_.clear();
    // Those with lists fill the block from its back.
    std::size_t unlisted = 0;
    std::size_t first_listed = numbers.size();
    for (const Index number : numbers) {
      Band<T>& band = bands[number];
      const bool is_listed =
          band.vicinity.is_listed() && greater(-band.leans[0], band.leans[1]) <= Vicinity::widest_lean;
      const std::size_t i = is_listed ? --first_listed : unlisted++;
      bands_[i] = &band;
      outlines_[i].set(band, depth);
    }
    const auto search = [&](const BoxTree<T, Run>& tree, std::size_t count) {
      if (count == 0 || tree.empty()) return;
      block_.fill(count, [&](std::size_t i) { return boxes.box(static_cast<Index>(bands_[i] - bands.data())); });
      test_tree(walls, tree);
    };
    search(walls.meshed(), unlisted);
    search(walls.loose(), numbers.size());
    for (std::size_t i = unlisted; i < numbers.size(); ++i) test_list(*bands_[i], outlines_[i]);
    return touches_.items();
  }

 private:
  /// A wall on it may have left the mesh since, and given its slot to another.
  void test_list(Band<T>& band, const BandOutline<T>& outline) {
    Touch* next = touches_.room_for(Vicinity::width);
    band.vicinity.for_each(*band.wall, [&](const Wall<T>& wall) {
      *next = {&wall, &band};
      next += std::size_t{wall.is_meshed() && outline.touches(wall)};
    });
    touches_.end_at(next);
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void test_tree(const WallIndex<T>& walls,
                                                                const BoxTree<T, Run>& tree) {
    const auto found = search_.find(tree, block_);
    for (const auto& each : found) prefetch_from<0, 64, 128, 192, 255>(&walls[0], each.run.first);
    for (const auto& [run, reached] : found) {
      if (run.count > Run::longest && run.step != 0) [[unlikely]] {
        test_ring(walls, run, reached);
      } else {
        test_run(walls, run, reached);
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

  BoxBlock<T> block_;
  std::array<Band<T>*, BoxBlock<T>::width> bands_{};
  std::array<BandOutline<T>, BoxBlock<T>::width> outlines_{};
  RunSearch<T> search_;
  Scratch<Touch> touches_;
};

}  // namespace sightline::detail
