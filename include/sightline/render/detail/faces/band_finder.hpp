#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/ground.hpp>
#include <sightline/render/detail/faces/tile_bands.hpp>

namespace sightline::detail {

/// Finds the wall of each band, and drops the bands that face no solid.
template <typename T>
class BandFinder {
 public:
  BandFinder(const SceneStore<T>& store, const View<T>& view, double depth)
      : store_(store),
        blocking_(store.blocking(view.filter, flushed(view.origin), false)),
        tiles_(store, view.filter.mask, depth),
        depth_(depth) {}

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void find(Scratch<Band<T>>& bands) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      Band<T>& band = bands[i];
      band.slack =
          unfused(2 * grain<T> * (taxicab(absolute(Pair::of(band.from)) + absolute(Pair::of(band.to))) + depth_)) +
          least_coordinate;
      if (!tiles_.orient(band) && !find_wall(band)) continue;
      if (count++ != i) bands[count - 1] = band;
    }
    bands.retract(bands.size() - count);
  }

  Ground<T> ground() const { return {&store_, blocking_.filter.mask}; }
  const Blocking<T>& blocking() const { return blocking_; }
  const TileBands<T>& tiles() const { return tiles_; }

  /// The walls of a tile map have no numbers, so there it is one that passes the band's middle and faces the viewer.
  bool is_own(const Wall<T>& wall, const Band<T>& band) const {
    if (wall.body != band.edge.body.index || wall.number() != band.edge.wall) return false;
    return !ground().is_tiles(wall) ||
           (dot(Real2(wall.b) - wall.a, band.to - band.from) < 0 &&
            box_of(wall).overlaps(about_middle(band, band.slack / 4)) && blocking_.admits(wall));
  }

 private:
  static Aabb<T> about_middle(const Band<T>& band, double margin) {
    const Vec2<T> middle = rounded<T>((band.from + band.to) * 0.5);
    return padded(Aabb<T>{middle, middle}, static_cast<T>(margin));
  }

  SIGHTLINE_DETAIL_NOINLINE const Wall<T>* search_for_wall(const Band<T>& band) const {
    const WallIndex<T>& walls = store_.walls();
    const Wall<T>* found = nullptr;
    for (const BoxTree<T, Run>* tree : {&walls.meshed(), &walls.loose()}) {
      tree->for_each_overlapping(about_middle(band, band.slack), [&](Run run) {
        walls.for_each_in(run, [&](const Wall<T>& wall) { found = is_own(wall, band) ? &wall : found; });
      });
    }
    return found;
  }

  /// Gives a band its wall, and turns it along that. Returns false if it faces no solid.
  bool find_wall(Band<T>& band) {
    band.wall = store_.guess_wall(band.edge.body.index, band.edge.wall);
    if (band.wall == nullptr) band.wall = search_for_wall(band);
    if (band.wall == nullptr) return false;
    const Pair extent = Pair::of(band.wall->b) - Pair::of(band.wall->a);
    const Pair terms = extent * (Pair::of(band.to) - Pair::of(band.from));
    const Pair way = terms + swapped(terms);
    band.turn_along(flipped(extent, way) / root(extent * extent + swapped(extent * extent)));
    // A stretch of a rounding step has no ends to mitre.
    if (std::abs(way.first()) <= taxicab(extent) * band.slack / 8) return false;
    if (asked_ != nullptr && asked_->shares_part_with(*band.wall)) return answer_;
    return blocking_.is_solid(*band.wall) && (ground().is_tiles(*band.wall) || is_solid_behind(band, way.first() < 0));
  }

  /// A viewer inside a solid sees no solid behind its outline. With one-way walls that differs from place to place, and
  /// is left to `FarSide`.
  bool is_solid_behind(const Band<T>& band, bool is_on_left) {
    const Wall<T>& wall = *band.wall;
    const Real2 middle = (band.from + band.to) * 0.5;
    const bool seems_so = is_on_left == wall.has_solid_on_left();
    if (wall.has(Trait::one_way)) return true;
    const Real2 way = middle == Real2(blocking_.viewer) ? band.inward : middle - blocking_.viewer;
    asked_ = &wall;
    return answer_ = ground().is_outside(wall, blocking_.viewer, seems_so, way);
  }

  const SceneStore<T>& store_;
  Blocking<T> blocking_;
  TileBands<T> tiles_;
  double depth_;
  const Wall<T>* asked_ = nullptr;
  bool answer_ = false;
};

}  // namespace sightline::detail
