#pragma once

#include <sightline/geometry/detail/cell_mesh.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/faces/ground.hpp>
#include <sightline/render/detail/faces/known_walls.hpp>
#include <sightline/render/detail/faces/tile_bands.hpp>
#include <sightline/visibility/polygon.hpp>

namespace sightline::detail {

/// Starts a band behind each stretch that faces a solid, and finds its wall.
template <typename T>
class BandFinder {
 public:
  BandFinder(const SceneStore<T>& store, const Stamp<T>& light, double depth, KnownWalls<T>& known_walls)
      : store_(store),
        known_walls_(known_walls),
        blocking_(store.blocking(light.filter(), flushed(light.origin()), false)),
        tiles_(store, blocking_.filter.mask, depth),
        depth_(depth) {
    known_walls_.start_light(store, depth);
  }

  /// Fills in a band. Returns false if the stretch faces no solid.
  bool start(Band<T>& band, Pair from, Pair to, const Edge& edge) {
    if (edge.body.index != body_) enter(edge.body.index);
    from.store(band.from);
    to.store(band.to);
    band.body = edge.body.index;
    band.wall_number = edge.wall;
    band.more_walls = 0;
    band.wall = nullptr;
    band.slack = slack_for<T>(from, to, depth_);
    band.first_ramp = band.ramp_count = band.hub_number = 0;
    band.last_intruder = band.last_rival = none;
    band.is_clear = true;
    band.vicinity = {};
    return tiles_.orient(band, to - from) || find_wall(band, to - from);
  }

  Ground<T> ground() const { return {&store_, blocking_.filter.mask}; }
  const Blocking<T>& blocking() const { return blocking_; }
  const TileBands<T>& tiles() const { return tiles_; }

  /// The walls of a tile map have no numbers, so there it is one that passes the band's middle and faces the viewer.
  bool is_own(const Wall<T>& wall, const Band<T>& band) const {
    if (wall.body != band.body || wall.number() != band.wall_number) return false;
    return !ground().is_tiles(wall) ||
           (dot(Real2(wall.b) - wall.a, band.to - band.from) < 0 &&
            box_of(wall).overlaps(about_middle(band, band.slack / 4)) && blocking_.admits(wall));
  }

 private:
  void enter(Index body) {
    body_ = body;
    first_wall_ = store_.first_wall_of(body);
    judged_part_ = none;
    tiles_.enter(body);
    known_walls_.enter(store_.body(body));
  }

  /// Most bodies have their walls in a row of slots, which runs backwards if another has used them.
  const Wall<T>* wall_of(const Band<T>& band) const {
    const WallIndex<T>& walls = store_.walls();
    for (const Index slot : {first_wall_ + band.wall_number, first_wall_ - band.wall_number}) {
      if (slot < walls.slot_count() && walls[slot].body == body_ && walls[slot].number() == band.wall_number)
        return &walls[slot];
    }
    return search_for_wall(band);
  }

  static Aabb<T> about_middle(const Band<T>& band, double margin) {
    const Vec2<T> middle = rounded<T>((band.from + band.to) * 0.5);
    return padded(Aabb<T>{middle, middle}, static_cast<T>(margin));
  }

  SIGHTLINE_DETAIL_NOINLINE const Wall<T>* search_for_wall(const Band<T>& band) const {
    const Wall<T>* found = nullptr;
    store_.walls().for_each_near(about_middle(band, band.slack),
                                 [&](const Wall<T>& wall) { found = is_own(wall, band) ? &wall : found; });
    return found;
  }

  /// Gives a band its wall, and turns it along that. Returns false if it faces no solid.
  bool find_wall(Band<T>& band, Pair stretch) {
    band.wall = wall_of(band);
    if (band.wall == nullptr) return false;
    band.is_clear = !band.wall->has(Trait::one_way);
    const Pair extent = Pair::of(band.wall->b) - Pair::of(band.wall->a);
    const Pair terms = extent * stretch;
    const Pair way = terms + swapped(terms);
    band.turn_along(flipped(extent, way) / root(extent * extent + swapped(extent * extent)), stretch);
    const bool is_on_solid_side = (way.first() < 0) == band.wall->has_solid_on_left();
    if (band.length > 4 * band.slack) [[likely]] {
      if (!faces_solid(band, is_on_solid_side)) return false;
      if (is_on_solid_side) band.vicinity = known_walls_.look_up(ground(), band);
      return true;
    }
    // So short a band is always searched, and a stretch of a rounding step has no ends to mitre.
    return std::abs(way.first()) > taxicab(extent) * band.slack / 8 && faces_solid(band, is_on_solid_side);
  }

  /// A viewer inside a solid sees no solid behind its outline. With one-way walls that differs from place to place, and
  /// is left to `FarSide`.
  bool faces_solid(const Band<T>& band, bool is_on_solid_side) {
    if (band.wall->part() == judged_part_) return is_part_solid_;
    const Wall<T>& wall = *band.wall;
    if (!blocking_.is_solid(wall)) return false;
    if (wall.has(Trait::one_way) || ground().is_tiles(wall)) return true;
    const Real2 middle = (band.from + band.to) * 0.5;
    const Real2 way = middle == Real2(blocking_.viewer) ? band.inward : middle - blocking_.viewer;
    judged_part_ = wall.part();
    return is_part_solid_ = ground().is_outside(wall, blocking_.viewer, is_on_solid_side, way);
  }

  const SceneStore<T>& store_;
  KnownWalls<T>& known_walls_;
  Blocking<T> blocking_;
  TileBands<T> tiles_;
  double depth_;

  // Bands in a row are mostly of one body, and of one part of it.
  Index body_ = none;
  Index first_wall_ = none;
  Index judged_part_ = none;
  bool is_part_solid_ = false;
};

}  // namespace sightline::detail
