#pragma once

#include <sightline/render/detail/faces/band.hpp>
#include <sightline/scene/detail/store.hpp>

#include <cstdint>

namespace sightline::detail {

/// The grid tells which way a tile's band runs and that it faces a solid. One that is no deeper than a tile lies in the
/// row of solid cells behind its face, so it needs no search for walls, only a look at the cell that a mitre leans
/// into.
template <typename T>
class TileBands {
 public:
  TileBands(const SceneStore<T>& store, std::uint32_t mask, double depth) : store_(store), mask_(mask), depth_(depth) {}

  /// Turns a band along its face, if it is one of these and is seen from outside.
  bool orient(Band<T>& band, Pair way) const {
    const TileMap<T>* const tiles = store_.tile_map(band.body);
    if (tiles == nullptr) return false;
    const BodyOptions& options = store_.body(band.body).options;
    if (options.one_way || options.terrain) return false;
    band.turn_along(if_above(absolute(way), swapped(absolute(way)), flipped(Pair::all(1), way)), way);
    return band.length > 4 * band.slack &&
           !is_solid(*tiles, (band.from + band.to) * 0.5 - band.inward * (size_of(*tiles) / 2));
  }

  /// Whether such a band is in solid cells with its mitres too.
  bool holds(const Band<T>& band) const {
    const TileMap<T>& tiles = *store_.tile_map(band.body);
    const double slack = band.slack;
    // A mitre that leans outward by no more than a cell runs through two at most.
    const auto holds_mitre = [&](Real2 corner, Real2 outward, double run) {
      const Real2 middle = corner + band.inward * (size_of(tiles) / 2);
      return run <= slack || (run <= size_of(tiles) && is_solid(tiles, middle + outward * (run / 2)) &&
                              is_solid(tiles, middle + outward * (run - slack)));
    };
    return depth_ <= size_of(tiles) && holds_mitre(band.from, band.along * -1, -band.leans[0] * depth_) &&
           holds_mitre(band.to, band.along, band.leans[1] * depth_);
  }

 private:
  static double size_of(const TileMap<T>& tiles) { return static_cast<double>(tiles.grid().cell_size); }

  bool is_solid(const TileMap<T>& tiles, Real2 point) const { return (tiles.layers_about(point) & mask_) != 0; }

  const SceneStore<T>& store_;
  std::uint32_t mask_;
  double depth_;
};

}  // namespace sightline::detail
