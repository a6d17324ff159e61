#pragma once

#include <sightline/scene/change_map.hpp>
#include <sightline/scene/tile_map.hpp>
#include <sightline/scene/wall_index.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// One chain of walls, or one tile map.
template <typename T>
struct PartRecord {
  Vec2<T> local_start{0, 0};  ///< Each wall keeps its own local end.
  Index first_wall = none;
  Index wall_count = 0;
  Index next = none;        ///< Of the same body.
  Index solid_leaf = none;  ///< In the tree of solids.
  Shape shape = Shape::polyline;
};

template <typename T>
struct BodyRecord {
  Transform<T> transform;
  std::uint64_t user = 0;
  T radius = 0;  ///< No local coordinate is larger.
  Index first_part = none;
  Index tile_map = none;
  bool is_enabled = true;
  bool is_moving = false;
};

/// The state behind a scene, and the edits to it. `Scene` has checked every argument.
template <typename T>
class World {
 public:
  explicit World(const Aabb<T>& bounds) : bounds_(bounds), walls_(bounds), changes_(bounds) {}

  const Aabb<T>& bounds() const { return bounds_; }
  const WallIndex<T>& walls() const { return walls_; }
  const ChangeMap<T>& changes() const { return changes_; }
  const BoxTree<T, Index>& solids() const { return solids_; }
  const PartRecord<T>& part(Index index) const { return parts_[index]; }
  const BodyRecord<T>& body(Index index) const { return bodies_[index]; }
  std::size_t body_count() const { return bodies_.size(); }

  /// Null unless the body is a tile map.
  const TileMap<T>* tile_map(Index body) const {
    return tile_maps_.size() == 0 || bodies_[body].tile_map == none ? nullptr : &tile_maps_[bodies_[body].tile_map];
  }

  /// Generations are odd while their body lives.
  bool holds(BodyId id) const {
    return id.index < generations_.size() && generations_[id.index] == id.generation && id.generation % 2 == 1;
  }
  BodyId id_of(Index body) const { return {body, generations_[body]}; }

  Blocking<T> blocking(const Filter& filter, Vec2<T> viewer, bool borders_block) const {
    return {filter, viewer, generations_.data(), borders_block};
  }

  BodyId add_body(const BodyOptions& options) {
    const Index body = bodies_.add({.transform = {}, .user = options.user, .is_moving = options.moving});
    if (body == generations_.size()) generations_.push_back(0);
    ++generations_[body];
    return id_of(body);
  }

  void add_part(Index body, Shape shape, std::span<const Vec2<T>> points, const BodyOptions& options) {
    const Index index = new_part(body, shape);
    PartRecord<T>& record = parts_[index];
    Wall<T> wall = model_wall(body, index, options);
    wall.b = record.local_start = flushed(points[0]);
    Aabb<T> box{wall.b, wall.b};
    Index last = none;
    for (std::size_t i = 1; i < points.size() + std::size_t{wall.is_solid}; ++i) {
      wall.a = wall.b;
      wall.b = flushed(points[i < points.size() ? i : 0]);
      // A room that is a single point keeps one wall, since it is solid everywhere.
      if (wall.a == wall.b && (shape != Shape::room || i < points.size() || last != none)) continue;
      last = walls_.add(wall, last);
      walls_.local_end(last) = wall.b;
      if (record.wall_count++ == 0) record.first_wall = last;
      box = joined(box, wall.b);
    }
    bodies_[body].radius = greater(bodies_[body].radius, static_cast<T>(magnitude(box)));
    walls_.loosen(record.first_wall);
    changes_.mark(box);

    // A small moving polygon is always one leaf of the loose tree, and can be found there.
    const bool is_one_leaf =
        options.moving && shape == Shape::polygon && record.wall_count <= WallIndex<T>::longest_run;
    if (wall.is_solid && record.wall_count > 0 && !is_one_leaf) {
      record.solid_leaf = solids_.insert(shape == Shape::room ? everywhere() : box, body);
    }
  }

  /// Returns false, with nothing added, if the walls would be too many.
  bool add_tiles(Index body, const Grid<T>& grid, std::span<const std::uint32_t> layers, const BodyOptions& options) {
    const Index index = new_part(body, Shape::polygon);
    TileMap<T> tiles(grid, layers, model_wall(body, index, options));
    if (walls_.size() + tiles.count_walls() > limits::walls) return false;
    tiles.build(walls_, grid.origin);
    parts_[index].solid_leaf = solids_.insert(tiles.box(), body);
    changes_.mark(tiles.box());
    bodies_[body].tile_map = tile_maps_.add(std::move(tiles));
    return true;
  }

  void set_tile(Index body, Cell cell, std::uint32_t layers) {
    TileMap<T>& tiles = tile_maps_[bodies_[body].tile_map];
    if (tiles.layers(cell) == layers) return;
    tiles.set(walls_, cell, layers);
    changes_.mark(tiles.box(cell));
  }

  void set_transform(Index body, const Transform<T>& transform) {
    BodyRecord<T>& record = bodies_[body];
    if (record.transform == transform) return;
    record.transform = transform;
    if (record.tile_map == none) {
      for (Index index = record.first_part; index != none; index = parts_[index].next) move(parts_[index], record);
      return;
    }
    TileMap<T>& tiles = tile_maps_[record.tile_map];
    changes_.mark(tiles.box());
    tiles.build(walls_, transform.apply(tiles.grid().origin));
    changes_.mark(tiles.box());
    solids_.move(parts_[record.first_part].solid_leaf, tiles.box());
  }

  void set_enabled(Index body, bool enabled) {
    BodyRecord<T>& record = bodies_[body];
    if (record.is_enabled == enabled) return;
    record.is_enabled = enabled;
    mark(body);
    if (record.tile_map != none) tile_maps_[record.tile_map].toggle(Wall<T>::off);
    for_each_chain(body, [&](Index first) {
      for (Index wall = first; wall != none; wall = walls_.next(wall)) walls_[wall].flags ^= Wall<T>::off;
    });
  }

  void remove(Index body) {
    BodyRecord<T>& record = bodies_[body];
    mark(body);
    for_each_chain(body, [&](Index first) { walls_.remove(first); });
    if (record.tile_map != none) {
      tile_maps_[record.tile_map] = {};
      tile_maps_.release(record.tile_map);
    }
    for (Index index = record.first_part; index != none; index = parts_[index].next) {
      if (parts_[index].solid_leaf != none) solids_.erase(parts_[index].solid_leaf);
      parts_.release(index);
    }
    record = {};
    ++generations_[body];
    bodies_.release(body);
  }

  void optimize() {
    std::vector<Index> still;
    Aabb<T> area = {bounds_.upper, bounds_.lower};
    for (Index body = 0; body < bodies_.slot_count(); ++body) {
      if (bodies_[body].first_part != none) area = joined(area, box_of_body(body));
      if (bodies_[body].is_moving) continue;
      for_each_chain(body, [&](Index first) { still.push_back(first); });
      if (bodies_[body].tile_map != none) tile_maps_[bodies_[body].tile_map].keep_meshed();
    }
    walls_.rebuild(still);
    for (Index body = 0; body < bodies_.slot_count(); ++body) {
      for_each_chain(body, [&](Index first) { walls_.loosen(first); });
    }
    // A level in a corner of generous bounds would share a few cells of the change map.
    const bool is_cornered = area.overlaps(bounds_) && 2 * half_perimeter(area) < half_perimeter(bounds_);
    changes_.fit(is_cornered && half_perimeter(area) > 0 ? area : bounds_, walls_.size());
    bodies_.shrink_to_fit();
    parts_.shrink_to_fit();
    solids_.shrink_to_fit();
  }

 private:
  static Aabb<T> everywhere() { return padded(Aabb<T>{}, static_cast<T>(2 * limits::coordinate)); }

  Index new_part(Index body, Shape shape) {
    const Index index = parts_.add({.next = bodies_[body].first_part, .shape = shape});
    bodies_[body].first_part = index;
    return index;
  }

  Wall<T> model_wall(Index body, Index part_index, const BodyOptions& options) const {
    const int flags = (options.sensor ? Wall<T>::sensor : 0) | (options.one_way ? Wall<T>::one_way : 0);
    const bool is_solid = parts_[part_index].shape != Shape::polyline;
    return {{}, options.layers, body, part_index, static_cast<std::uint8_t>(flags), is_solid};
  }

  template <typename Visit>
  void for_each_chain(Index body, const Visit& visit) const {
    if (const TileMap<T>* tiles = tile_map(body)) {
      for (const Index wall : tiles->walls()) visit(wall);
    }
    for (Index index = bodies_[body].first_part; index != none; index = parts_[index].next) {
      if (parts_[index].first_wall != none) visit(parts_[index].first_wall);
    }
  }

  Aabb<T> box_of_body(Index body) const {
    if (const TileMap<T>* tiles = tile_map(body)) return tiles->box();
    const Vec2<T> start = bodies_[body].transform.apply(parts_[bodies_[body].first_part].local_start);
    Aabb<T> box{start, start};
    for_each_chain(body, [&](Index first) {
      for (Index wall = first; wall != none; wall = walls_.next(wall)) box = joined(box, box_of(walls_[wall]));
    });
    return box;
  }

  void mark(Index body) { changes_.mark(box_of_body(body)); }

  void move(const PartRecord<T>& record, const BodyRecord<T>& owner) {
    if (record.first_wall == none) return;
    // A still chain may have walls in the mesh, and odd runs between them.
    if (!owner.is_moving) walls_.evict(record.first_wall);

    // Each vertex is worked out once and handed on, so that no rounding can open a gap between two walls.
    const Vec2<T> start = flushed(owner.transform.apply(record.local_start));
    Aabb<T> before = box_of(walls_[record.first_wall]);
    Aabb<T> after{start, start};
    Vec2<T> end = start;
    for (Index index = record.first_wall; index != none; index = walls_.next(index)) {
      Wall<T>& wall = walls_[index];
      const Vec2<T> local = walls_.local_end(index);
      before = joined(before, wall.b);
      wall.a = end;
      wall.b = end = local == record.local_start ? start : flushed(owner.transform.apply(local));
      after = joined(after, end);
    }
    walls_.loosen(record.first_wall);
    if (record.solid_leaf != none && record.shape != Shape::room) solids_.move(record.solid_leaf, after);
    changes_.mark(before);
    changes_.mark(after);
  }

  Aabb<T> bounds_;
  WallIndex<T> walls_;
  Pool<BodyRecord<T>> bodies_;
  std::vector<std::uint32_t> generations_;
  Pool<PartRecord<T>> parts_;
  Pool<TileMap<T>> tile_maps_;
  BoxTree<T, Index> solids_;  ///< Leads from a point to the bodies that may hold it.
  ChangeMap<T> changes_;
};

}  // namespace sightline::detail
