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

  /// The bands that follow are of this body.
  void enter(Index body) {
    const BodyOptions& options = store_.body(body).options;
    tiles_ = options.one_way || options.terrain ? nullptr : store_.tile_map(body);
    is_viewer_outside_ = false;
  }

  /// Turns a band along its face, if it is one of these and is seen from outside.
  bool orient(Band<T>& band, Pair way) {
    if (tiles_ == nullptr) return false;
    band.turn_along(if_above(absolute(way), swapped(absolute(way)), flipped(Pair::all(1), way)), way);
    if (band.length <= 4 * band.slack) return false;
    is_viewer_outside_ =
        is_viewer_outside_ || !is_solid(*tiles_, Pair::of(band.from) + way * 0.5 - half_cell(*tiles_, band));
    return is_viewer_outside_;
  }

  /// Whether such a band is in solid cells with its mitres too.
  bool holds(const Band<T>& band) const {
    const TileMap<T>& tiles = *store_.tile_map(band.body);
    // A mitre that leans outward by no more than a cell runs through one at most, besides the band's own.
    const auto holds_mitre = [&](Real2 corner, double outward, double lean) {
      const double run = unfused(outward * lean * depth_);
      if (run <= band.slack) return true;
      const Pair tip = Pair::of(corner) + Pair::of(band.along) * (outward * (run - band.slack));
      return run <= size_of(tiles) && is_solid(tiles, tip + half_cell(tiles, band));
    };
    return depth_ <= size_of(tiles) && holds_mitre(band.from, -1, band.leans[0]) &&
           holds_mitre(band.to, 1, band.leans[1]);
  }

 private:
  static double size_of(const TileMap<T>& tiles) { return static_cast<double>(tiles.grid().cell_size); }
  static Pair half_cell(const TileMap<T>& tiles, const Band<T>& band) {
    return Pair::of(band.inward) * (size_of(tiles) / 2);
  }

  bool is_solid(const TileMap<T>& tiles, Pair point) const { return (tiles.layers_about(point) & mask_) != 0; }

  const SceneStore<T>& store_;
  std::uint32_t mask_;
  double depth_;
  const TileMap<T>* tiles_ = nullptr;
  bool is_viewer_outside_ = false;
};

}  // namespace sightline::detail
