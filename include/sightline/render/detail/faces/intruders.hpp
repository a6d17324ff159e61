#pragma once

#include <sightline/render/detail/faces/band_boxes.hpp>
#include <sightline/render/detail/faces/band_finder.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Finds the solid walls that touch each band, but for its own. A row of bands shares one search.
template <typename T>
class Intruders {
 public:
  /// A tile's band that needs the search gets its own wall too.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void find(const BandFinder<T>& finder, std::span<Band<T>> bands,
                                                           const BandBoxes<T>& boxes, double depth) {
    links_.clear();
    depth_ = static_cast<T>(depth);
    for (Index row = 0; row < boxes.row_count(); ++row) {
      const std::span<Band<T>> own = bands.subspan(std::size_t{row} * BoxRow<T>::width, boxes.row(row).count);
      find_touches(finder, own, boxes.row(row));
      for (const auto& [wall, number] : touches_.items()) {
        Band<T>& band = own[number];
        if (band.wall == nullptr && finder.is_own(*wall, band)) {
          band.wall = wall;
        } else if (finder.blocking().is_solid(*wall) && !passes_by(*wall, band, depth)) {
          const Index earlier = std::exchange(band.last_intruder, static_cast<Index>(links_.size()));
          *links_.extend(1) = {wall, earlier};
        }
      }
    }
  }

  /// In an order that does not depend on the trees. It is good until the next call.
  std::span<const Wall<T>* const> of(const Band<T>& band) {
    listed_.clear();
    for (Index link = band.last_intruder; link != none; link = links_[link].earlier)
      listed_.push_back(links_[link].wall);
    std::sort(listed_.begin(), listed_.end());
    return listed_;
  }

 private:
  using L = Lanes<T>;
  using FourWalls = std::array<L, 4>;

  /// A band's four sides.
  struct Outline {
    Vec2<T> from{};
    Vec2<T> along{};
    Vec2<T> leans{};
    T length = 0;
    T slack = 0;
    T end_slack = 0;  ///< So small that a wall at one end is not past the other.
    const Wall<T>* wall = nullptr;

    void set(const Band<T>& band) {
      Pair::of(band.from).store(from);
      Pair::of(band.along).store(along);
      Pair::of(band.leans[0], band.leans[1]).store(leans);
      length = static_cast<T>(band.length);
      slack = static_cast<T>(band.slack);
      end_slack = static_cast<T>(lesser(band.slack, band.length / 2));
      wall = band.wall;
    }

    /// One bit for each wall that has both ends past one side, or all but on it. A wall on the face is not clear.
    unsigned clear_of(const FourWalls& walls, T depth) const {
      const auto place_of = [&](L x, L y) {
        const L east = x - L::all(from.x);
        const L north = y - L::all(from.y);
        return std::array{east * L::all(along.x) + north * L::all(along.y),
                          east * L::all(along.y) - north * L::all(along.x)};
      };
      const auto [a_along, a_behind] = place_of(walls[0], walls[1]);
      const auto [b_along, b_behind] = place_of(walls[2], walls[3]);
      const auto [start, end] = std::array{L::all(leans.x), L::all(leans.y)};
      const L in_front = L::all(-2 * slack) - highest(a_behind, b_behind);
      const L beyond = lowest(a_behind, b_behind) - L::all(depth);
      const L before = lowest(a_behind * start - a_along, b_behind * start - b_along);
      const L after = lowest(a_along - a_behind * end, b_along - b_behind * end) - L::all(length);
      return above(highest(in_front, beyond), L::all(-slack)) | above(highest(before, after), L::all(-end_slack));
    }
  };

  /// A node or a leaf, and a bit for each band that its box touches.
  struct Reached {
    Index index;
    std::uint32_t bands;
  };

  struct Touch {
    const Wall<T>* wall;
    Index band;
  };

  struct Link {
    const Wall<T>* wall;
    Index earlier;
  };

  void find_touches(const BandFinder<T>& finder, std::span<const Band<T>> bands, const BoxRow<T>& boxes) {
    touches_.clear();
    std::uint32_t wanted = 0;
    for (Index i = 0; i < bands.size(); ++i) {
      if (bands[i].wall == nullptr && finder.tiles().holds(bands[i])) continue;
      wanted |= std::uint32_t{1} << i;
      outlines_[i].set(bands[i]);
    }
    const WallIndex<T>& walls = finder.ground().store->walls();
    for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
      if (wanted == 0 || tree->empty()) continue;
      for (const auto& [leaf, reached] : search(*tree, boxes, wanted)) test_run(walls, tree->item(leaf), reached);
    }
  }

  /// Whether a band is well to one side of a wall's line.
  static bool passes_by(const Wall<T>& wall, const Band<T>& band, double depth) {
    const std::array corners{band.from, band.to, band.tip(0, depth).real(), band.tip(1, depth).real()};
    const auto [is_right, is_left] = sides_of(corners, {wall.a, Real2(wall.b) - wall.a}, -band.slack);
    return is_right || is_left;
  }

  /// Returns the leaves. It goes level by level, so they come last.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::span<const Reached> search(const BoxTree<T, Run>& tree,
                                                                                 const BoxRow<T>& boxes,
                                                                                 std::uint32_t wanted) {
    reached_.clear();
    *reached_.extend(1) = {tree.root(), wanted};
    std::size_t done = 0;
    for (Index levels = tree.node(tree.root()).height + 1; levels > 0; --levels) {
      for (const std::size_t end = reached_.size(); done < end; ++done) {
        const auto& node = tree.node(reached_[done].index);
        Reached* next = reached_.room_for(BoxTree<T, Run>::width);
        for (unsigned bits = node.overlapping(boxes.whole); bits != 0; bits &= bits - 1) {
          const auto slot = static_cast<Index>(std::countr_zero(bits));
          const std::uint32_t bands = boxes.touching(node.box(slot), boxes.count) & wanted;
          *next = {node.children[slot], bands};
          next += std::size_t{bands != 0};
        }
        reached_.end_at(next);
      }
    }
    return reached_.items().subspan(done);
  }

  void test_run(const WallIndex<T>& walls, Run run, std::uint32_t bands) {
    std::array<const Wall<T>*, 8> gathered{};
    Index count = 0;
    walls.for_each_in(run, [&](const Wall<T>& wall) {
      gathered[count++] = &wall;
      if (count == gathered.size()) test(gathered, std::exchange(count, 0), bands);
    });
    if (count > 0) test(gathered, count, bands);
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void test(const std::array<const Wall<T>*, 8>& walls, Index count,
                                                           std::uint32_t bands) {
    const auto four_from = [&](Index first) {
      const auto wall = [&](Index i) -> const Segment<T>& { return *walls[lesser(first + i, count - 1)]; };
      return L::transposed(std::array{wall(0), wall(1), wall(2), wall(3)}.data());
    };
    const FourWalls first = four_from(0);
    const FourWalls second = four_from(4);
    for (; bands != 0; bands &= bands - 1) {
      const auto band = static_cast<Index>(std::countr_zero(bands));
      const Outline& outline = outlines_[band];
      const unsigned clear = outline.clear_of(first, depth_) | (count > 4 ? outline.clear_of(second, depth_) << 4 : 0);
      // Whether its own wall is among these is a coin toss, so that is struck off with no branch.
      unsigned own = 0;
      for (Index i = 0; i < walls.size(); ++i) own |= unsigned{walls[i] == outline.wall} << i;
      for (unsigned bits = ~(clear | own) & ((1U << count) - 1); bits != 0; bits &= bits - 1)
        *touches_.extend(1) = {walls[static_cast<Index>(std::countr_zero(bits))], band};
    }
  }

  T depth_ = 0;
  std::array<Outline, BoxRow<T>::width> outlines_{};
  Scratch<Reached> reached_;
  Scratch<Touch> touches_;
  Scratch<Link> links_;
  std::vector<const Wall<T>*> listed_;
};

}  // namespace sightline::detail
