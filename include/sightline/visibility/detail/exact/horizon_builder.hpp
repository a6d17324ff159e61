#pragma once

#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/exact/expansion.hpp>
#include <sightline/visibility/detail/exact/notice.hpp>
#include <sightline/visibility/detail/exact/wall_merger.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace sightline::detail {

/// Seen from outside, the back walls of a solid are hidden and can be skipped. Sight that goes into it needs them.
enum class BackWalls : std::uint8_t { skipped, needed };

/// Finds a viewer's horizon: that of the still walls by triangular expansion, then the loose walls merged in.
template <typename T>
class HorizonBuilder {
 public:
  using Piece = typename Horizon<T>::Piece;

  explicit HorizonBuilder(BackWalls back_walls) : back_walls_(back_walls) {}

  /// Prepares for any number of runs from one viewer.
  void start(const WallIndex<T>& walls, Viewpoint<T>& viewpoint, const CheckedView<T>& checked, Location location) {
    walls_ = &walls;
    viewpoint_ = &viewpoint;
    expansion_.start(walls.mesh(), viewpoint, location,
                     checked.is_ranged || checked.is_clipped || back_walls_ == BackWalls::needed);
    is_clipped_ = checked.is_clipped;
    if (is_clipped_) borders_ = borders_of(checked);
  }

  /// The nearest wall with `blocks(wall)` in each direction of `sectors`, if it is within `radius`. Every wall with
  /// some length in sight, but for those through the viewer, is shown to `notice`, as are a few more.
  template <typename Blocks>
  SIGHTLINE_DETAIL_NOINLINE std::span<const Piece> run(std::span<const Sector<T>> sectors, double radius,
                                                       const Blocks& blocks, Notice<T> notice) {
    const WallIndex<T>& walls = *walls_;
    const bool is_complete = expansion_.run(walls.mesh(), *viewpoint_, sectors, radius,
                                            Stopper<Blocks>{walls, blocks, {walls, notice}}, horizon_);
    merger_.start(*viewpoint_, horizon_);
    if (!is_complete || !walls.loose().empty()) {
      for (Index side = 0; side < 4 && !is_complete; ++side) merger_.merge(walls[side]);
      const Wedge<T> wedge = wedge_around(sectors);
      if (!is_complete) search(walls.meshed(), radius, wedge, blocks, notice);
      search(walls.loose(), radius, wedge, blocks, notice);
      merger_.finish();
    }
    for (std::size_t i = 0; i < 4 && is_clipped_; ++i) merger_.merge(borders_[i], true);
    return horizon_.close(*viewpoint_);
  }

 private:
  struct Graze {
    const WallIndex<T>& walls;
    Notice<T> notice;

    void operator()(Index neighbor) const { notice.on_edge(walls, neighbor); }
  };

  template <typename Blocks>
  struct Stopper {
    const WallIndex<T>& walls;
    Blocks blocks;
    Graze graze;
    const Wall<T>* first_wall = &walls[0];

    const Segment<T>* operator()(Index neighbor) const {
      graze(neighbor);
      const Index own = Mesh<T>::constraint_of(neighbor);
      if (ConstraintPool::is_home(own)) [[likely]] {
        return blocks(first_wall[own]) ? first_wall + own : nullptr;
      }
      const Index wall = walls.first_on(neighbor, blocks);
      return wall == none ? nullptr : first_wall + wall;
    }
  };

  /// An angle is at least its difference of keys. So this margin covers the keys' own error, and the three roundings to
  /// `T` in each product that `Wedge` compares.
  static Wedge<T> wedge_around(std::span<const Sector<T>> sectors) {
    constexpr double margin = 0x1p-18;
    if (sectors.empty() || sectors.back().to.key - sectors.front().from.key > 1.5) return {};
    return {rounded<T>(vector_of_key(sectors.front().from.key - margin)),
            rounded<T>(vector_of_key(sectors.back().to.key + margin))};
  }

  /// Merges the walls of a tree, but for those in boxes that are hidden by then. If there are many, it goes from the
  /// nearest to the farthest.
  template <typename Blocks>
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void search(const BoxTree<T, Run>& tree, double radius,
                                                             const Wedge<T>& wedge, const Blocks& blocks,
                                                             Notice<T> notice) {
    const DiscTest<T> test(viewpoint_->viewer(), radius, wedge);
    const auto add = [&](Run run, const Aabb<T>& box) {
      const int hidden_side = back_walls_ == BackWalls::needed || box.contains(viewpoint_->viewer()) ? 0 : run.winding;
      merger_.add(*walls_, run, box, hidden_side, [&](const Wall<T>& wall) { return notice(wall), blocks(wall); });
    };
    const auto merge = [&](Run run, const Aabb<T>& box) { add(run, box), merger_.flush(); };
    const auto take = [&](Run run, const Aabb<T>& box) {
      // A crate is merged in less time than it takes to find out whether it shows.
      const bool is_short = run.count <= 4;
      if (!is_short && !horizon_.turn_to(*viewpoint_, box)) return true;
      add(run, box);
      if (!is_short) merger_.flush();
      return true;
    };
    const bool is_done = tree.empty() || search_few(tree, test, take);
    merger_.flush();
    if (is_done) return;
    search_nearest_first(
        tree, test, [&](const Aabb<T>& box, T /*distance*/) { return !horizon_.hides(*viewpoint_, box); }, merge);
  }

  BackWalls back_walls_;
  const WallIndex<T>* walls_ = nullptr;
  Viewpoint<T>* viewpoint_ = nullptr;
  Expansion<T> expansion_;
  Horizon<T> horizon_;
  WallMerger<T> merger_;
  Borders<T> borders_;
  bool is_clipped_ = false;
};

}  // namespace sightline::detail
