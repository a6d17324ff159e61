#pragma once

#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/ground.hpp>
#include <sightline/render/detail/faces/tile_bands.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace sightline::detail {

/// Finds the wall of each band and the solid walls about it, and drops the bands that face no solid.
template <typename T>
class BandFinder {
 public:
  using Walls = std::span<const Wall<T>* const>;

  void find(const SceneStore<T>& store, const Blocking<T>& blocking, const TileBands<T>& tiles, double depth,
            double slack, Scratch<Band<T>>& bands) {
    store_ = &store;
    blocking_ = blocking;
    nearby_.clear();
    asked_ = nullptr;
    std::size_t count = 0;
    const auto keep = [&](std::size_t band) {
      if (count++ != band) bands[count - 1] = bands[band];
    };
    for (std::size_t first = 0, past = 0; first < bands.size(); first = past) {
      if (tiles.orient(bands[first], slack)) {
        keep(past++);
        continue;
      }
      // A few bands in a row share one search, which is wide enough for the mitre of a square corner.
      Aabb<T> box = box_of(Segment<T>{rounded<T>(bands[first].from), rounded<T>(bands[first].to)});
      for (++past; past < lesser(bands.size(), first + 4) && bands[past].from == bands[past - 1].to; ++past)
        box = joined(box, rounded<T>(bands[past].to));
      const auto first_nearby = static_cast<Index>(nearby_.size());
      search(padded(box, static_cast<T>(unfused(usual_reach * depth) + unfused(2 * slack))));
      for (std::size_t i = first; i < past; ++i) {
        Band<T>& band = bands[i];
        band.first_nearby = first_nearby;
        band.nearby_count = static_cast<Index>(nearby_.size()) - first_nearby;
        band.wall = own_wall(band, nearby_.items().subspan(first_nearby), slack);
        if (band.wall != nullptr && orient(band, slack)) keep(i);
      }
    }
    bands.retract(bands.size() - count);
  }

  Ground<T> ground() const { return {store_, blocking_.filter.mask}; }

  /// For a band that has its mitres. It is good until the next call. A band that has no wall yet is given it.
  Walls walls_about(Band<T>& band, double depth, double slack) {
    const double reach = std::sqrt(greater(squared(band.mitres[0]), squared(band.mitres[1])));
    if (band.wall != nullptr && reach <= usual_reach)
      return nearby_.items().subspan(band.first_nearby, band.nearby_count);
    const std::size_t first = nearby_.size();
    search(padded(box_of(Segment<T>{rounded<T>(band.from), rounded<T>(band.to)}),
                  static_cast<T>(unfused(reach * depth) + unfused(2 * slack))));
    if (band.wall == nullptr) band.wall = own_wall(band, nearby_.items().subspan(first), slack);
    return nearby_.items().subspan(first);
  }

 private:
  static constexpr double usual_reach = 1.5;

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void search(const Aabb<T>& box) {
    using L = Lanes<T>;
    const WallIndex<T>& walls = store_->walls();
    const L lower = L::of(box.lower, box.lower);
    const L upper = L::of(box.upper, box.upper);
    const auto take = [&](Run run, const Aabb<T>& /*box*/) {
      walls.for_each_in(run, [&](const Wall<T>& wall) {
        const L ends = L::load(&wall.a.x);
        const unsigned outside = above(lower, ends) | above(ends, upper) << 4;
        const bool is_solid =
            Blocking<T>::surely_blocks(wall, blocking_.filter) ? wall.is_solid() : blocking_.is_solid(wall);
        *nearby_.extend(1) = &wall;
        nearby_.retract(unsigned{(outside & outside >> 2 & 0x33) != 0} | unsigned{!is_solid});
      });
      return true;
    };
    const auto test = [&](const auto& node) { return node.overlapping(box); };
    for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
      if (!tree->empty() && !search_few(*tree, test, take))
        tree->for_each_overlapping(box, [&](Run run) { take(run, box); });
    }
  }

  /// Null if it is not among these.
  const Wall<T>* own_wall(const Band<T>& band, Walls walls, double slack) const {
    using L = Lanes<T>;
    const bool is_tiles = store_->tile_map(band.edge.body.index) != nullptr;
    const Vec2<T> middle = rounded<T>((band.from + band.to) * 0.5);
    const Aabb<T> about = padded(Aabb<T>{middle, middle}, static_cast<T>(slack / 4));
    // The walls of a tile map have no numbers, so there it is the first that passes the middle and faces the viewer.
    const auto is_own = [&](const Wall<T>& wall) {
      const unsigned is_named = unsigned{wall.body == band.edge.body.index} & unsigned{wall.number() == band.edge.wall};
      if (!is_tiles) return is_named;
      const L ends = L::load(&wall.a.x);
      const unsigned outside =
          above(L::of(about.lower, about.lower), ends) | above(ends, L::of(about.upper, about.upper)) << 4;
      const Pair terms = (Pair::of(wall.b) - Pair::of(wall.a)) * Pair::of(band.to - band.from);
      return is_named & unsigned{(outside & outside >> 2 & 0x33) == 0} & above(Pair::all(0), terms + swapped(terms));
    };
    const Wall<T>* wall = nullptr;
    for (std::size_t i = walls.size(); i-- > 0;) wall = choose(is_own(*walls[i]), walls[i], wall);
    return wall;
  }

  /// Turns a band along its wall. Returns false if it faces no solid.
  bool orient(Band<T>& band, double slack) {
    const Real2 along = Real2(band.wall->b) - band.wall->a;
    band.turn_along(along * (std::copysign(1.0, dot(along, band.to - band.from)) / length(along)));
    // A stretch of a rounding step has no ends to mitre.
    return band.length > slack / 8 &&
           (ground().is_tiles(*band.wall) || is_solid_behind(band, dot(along, band.along) < 0));
  }

  /// A viewer inside a solid sees no solid behind its outline. With one-way walls that differs from place to place, and
  /// is left to `FarSide`.
  bool is_solid_behind(const Band<T>& band, bool is_on_left) {
    const Wall<T>& wall = *band.wall;
    const Real2 middle = (band.from + band.to) * 0.5;
    const bool seems_so = is_on_left == wall.has_solid_on_left();
    if (wall.has(Trait::one_way)) return true;
    if (asked_ != nullptr && asked_->shares_part_with(wall)) return answer_;
    if (middle == Real2(blocking_.viewer)) return false;
    asked_ = &wall;
    return answer_ = ground().is_outside(wall, blocking_.viewer, seems_so, middle - blocking_.viewer);
  }

  const SceneStore<T>* store_ = nullptr;
  Blocking<T> blocking_{};
  Scratch<const Wall<T>*> nearby_;
  const Wall<T>* asked_ = nullptr;
  bool answer_ = false;
};

}  // namespace sightline::detail
