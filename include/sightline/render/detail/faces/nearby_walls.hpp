#pragma once

#include <sightline/geometry/detail/box_row.hpp>
#include <sightline/render/detail/faces/far_side.hpp>

#include <algorithm>
#include <span>

namespace sightline::detail {

/// Finds the walls of solids that touch each band. Bands that lie close together share one search of the scene.
///
/// Whether a wall is kept is a coin toss at each stage, so each is written and then counted or not.
template <typename T>
class NearbyWalls {
 public:
  /// Searches for band `first`, and for as many of those after it as are close by. Returns the band after those.
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT Index search(const WallIndex<T>& walls, const BoxRow<T>& boxes,
                                                              Index first) {
    Aabb<T> cover = boxes[first];
    T sizes = half_perimeter(cover);
    Index past = first + 1;
    for (; past < lesser(boxes.size(), first + most_bands); ++past) {
      sizes += half_perimeter(boxes[past]);
      if (half_perimeter(joined(cover, boxes[past])) > sparsest * sizes) break;
      cover = joined(cover, boxes[past]);
    }
    runs_.clear();
    add_runs(walls.meshed(), cover);
    add_runs(walls.loose(), cover);
    list_walls(walls, cover);
    return past;
  }

  /// For a band of the last search. Walls that only lie along its sides or its back are left out.
  std::span<WallInBand<T>> touching(const Band& band, const Aabb<T>& box, double depth, const Blocking<T>& blocking) {
    const Pair lamp = Pair::of(blocking.viewer);
    const Pair margin = Pair::all(band.error());
    const Pair before_face = Pair::of(2 * band.error(), 0);
    WallInBand<T>* const first = touching_.room_for(boxes_.size() + 1);
    WallInBand<T>* next = first;
    boxes_.for_each_overlapping(box, [&](Index i) {
      const Pair a = Pair::of(found_[i]->a) - lamp;
      const Pair b = Pair::of(found_[i]->b) - lamp;
      const auto [x, y] = band.places_of(firsts(a, b), seconds(a, b));
      const auto [deep, wide] = band.reach_within(x, y, depth);
      firsts(x, y).store(next->a);
      seconds(x, y).store(next->b);
      next->wall = found_[i];
      next += std::size_t{above(lowest(deep + before_face, wide), margin) == 3};
    });
    const auto is_idle = [&](const auto& own) {
      return !blocking.is_solid(*own.wall) && !blocking.bounds_floor(*own.wall);
    };
    return {first, std::remove_if(first, next, is_idle)};
  }

 private:
  using L = Lanes<T>;

  static constexpr Index most_bands = 16;
  /// Bands share a search while its box is at most so many times the size of theirs in a row.
  static constexpr T sparsest = 2;

  void add_runs(const BoxTree<T, Run>& tree, const Aabb<T>& box) {
    const auto overlapping = [&](const auto& node) { return node.overlapping(box); };
    const auto add = [&](Run run, const Aabb<T>& /*own*/ = {}) { return *runs_.extend(1) = run, true; };
    // The first search gives up, if at all, before it comes to any leaf.
    if (!tree.empty() && !search_few(tree, overlapping, add)) tree.for_each_overlapping(box, add);
  }

  void list_walls(const WallIndex<T>& walls, const Aabb<T>& box) {
    const L sides = L::of(box.lower, box.upper);
    Index count = 0;
    for (const Run run : runs_.items()) {
      const std::size_t room = count + (run.count == 0 ? walls.slot_count() : run.count);
      const Wall<T>** const found = found_.room_for(room);
      Segment<T>* const segments = segments_.room_for(room);
      walls.for_each_in(run, [&](const Wall<T>& wall) {
        const L ends = L::load(&wall.a.x);
        found[count] = &wall;
        ends.store(&segments[count].a.x);
        const L lower = lowest(ends, reversed(ends));
        const L upper = highest(ends, reversed(ends));
        count += Index{above(spliced(sides, lower), spliced(upper, sides)) == 0};
      });
    }
    boxes_.assign(segments_.room_for(count + 8), count);
  }

  Scratch<Run> runs_;
  Scratch<const Wall<T>*> found_;
  Scratch<Segment<T>> segments_;  ///< Of those that were found.
  BoxRow<T> boxes_;
  Scratch<WallInBand<T>> touching_;
};

}  // namespace sightline::detail
