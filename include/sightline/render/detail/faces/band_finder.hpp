#pragma once

#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/ground.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace sightline::detail {

/// Finds the wall of each band and the solid walls about it, and drops the bands that face no solid.
template <typename T>
class BandFinder {
 public:
  void find(const SceneStore<T>& store, const Blocking<T>& blocking, double depth, double slack,
            std::vector<Band<T>>& bands) {
    store_ = &store;
    blocking_ = blocking;
    nearby_.clear();
    asked_ = nullptr;
    std::size_t count = 0;
    for (std::size_t first = 0, past = 0; first < bands.size(); first = past) {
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
        if (find_wall(band, slack)) bands[count++] = band;
      }
    }
    bands.resize(count);
  }

  Ground<T> ground() const { return {store_, blocking_.filter.mask}; }

  /// For a band that has its mitres. It is good until the next call.
  std::span<const Wall<T>* const> walls_about(const Band<T>& band, double depth, double slack) {
    if (greater(squared(band.mitres[0]), squared(band.mitres[1])) <= squared(usual_reach))
      return {nearby_.data() + band.first_nearby, band.nearby_count};
    const std::size_t first = nearby_.size();
    search(padded(box_of(Segment<T>{rounded<T>(band.from), rounded<T>(band.to)}),
                  static_cast<T>(unfused((longest_lean + 1) * depth) + unfused(2 * slack))));
    return std::span(nearby_).subspan(first);
  }

 private:
  static constexpr double usual_reach = 1.5;

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void search(const Aabb<T>& box) {
    using L = Lanes<T>;
    const WallIndex<T>& walls = store_->walls();
    const L lower = L::of(box.lower, box.lower);
    const L upper = L::of(box.upper, box.upper);
    for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
      tree->for_each_overlapping(box, [&](Run run) {
        walls.for_each_in(run, [&](const Wall<T>& wall) {
          const L ends = L::load(&wall.a.x);
          const unsigned outside = above(lower, ends) | above(ends, upper) << 4;
          if ((outside & outside >> 2 & 0x33) == 0 && blocking_.is_solid(wall)) nearby_.push_back(&wall);
        });
      });
    }
  }

  bool find_wall(Band<T>& band, double slack) {
    const Real2 middle = (band.from + band.to) * 0.5;
    const bool is_tiles = store_->tile_map(band.edge.body.index) != nullptr;
    for (const Wall<T>* wall : std::span(nearby_).subspan(band.first_nearby, band.nearby_count)) {
      if (wall->body != band.edge.body.index || wall->number() != band.edge.wall) continue;
      const Real2 along = Real2(wall->b) - wall->a;
      if (is_tiles && (dot(along, band.to - band.from) >= 0 ||
                       !padded(box_of(*wall), static_cast<T>(slack / 4)).contains(rounded<T>(middle))))
        continue;
      band.wall = wall;
      band.along = along * (std::copysign(1.0, dot(along, band.to - band.from)) / length(along));
      band.inward = left_of(band.along) * -1;
      band.mitres = {band.inward, band.inward};
      band.length = dot(band.to - band.from, band.along);
      // A stretch of a rounding step has no ends to mitre.
      return band.length > slack / 8 && (is_tiles || is_solid_behind(band, dot(along, band.along) < 0));
    }
    return false;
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
  std::vector<const Wall<T>*> nearby_;
  const Wall<T>* asked_ = nullptr;
  bool answer_ = false;
};

}  // namespace sightline::detail
