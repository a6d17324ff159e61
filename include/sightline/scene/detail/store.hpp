#pragma once

#include <sightline/scene/detail/blocking.hpp>
#include <sightline/scene/detail/change_map.hpp>
#include <sightline/scene/detail/generations.hpp>
#include <sightline/scene/detail/records.hpp>
#include <sightline/scene/detail/tile_map.hpp>
#include <sightline/scene/detail/wall_homes.hpp>

#include <cstddef>
#include <cstdint>

#include <vector>

namespace sightline::detail {

struct SceneAccess;

/// The state behind a scene, as queries read it. Only a `SceneEditor` changes it.
template <typename T>
class SceneStore {
 public:
  const Aabb<T>& bounds() const { return bounds_; }
  const WallIndex<T>& walls() const { return walls_; }
  const ChangeMap<T>& changes() const { return changes_; }
  /// Differs from that of any copy, and changes when the scene is assigned to.
  std::uint64_t identity() const { return identity_.value(); }

  const BodyRecord<T>& body(Index index) const { return bodies_[index]; }
  std::size_t body_count() const { return bodies_.size() - lesser(retired_slots_, bodies_.size()); }

  std::size_t wall_count() const { return walls_.size() - joint_count_; }
  const PartRecord<T>& part(Index index) const { return parts_[index]; }
  /// For a wall that is no border and no tile's.
  const PartRecord<T>& part_of(const Wall<T>& wall) const { return parts_[walls_.note(walls_.index_of(wall))]; }

  /// A wall with its pieces joined again, if joints have split it.
  Segment<T> whole_wall(const Wall<T>& piece) const {
    if (bodies_[piece.body].joint_count == 0) return piece;
    Index own = part_of(piece).first_wall;
    while (walls_[own].number() != piece.number()) own = walls_.next(own);
    Segment<T> whole = walls_[own];
    for (; own != none && walls_[own].number() == piece.number(); own = walls_.next(own)) whole.b = walls_[own].b;
    return whole;
  }

  /// Null unless the body is a tile map.
  const TileMap<T>* tile_map(Index body) const {
    return tile_maps_.is_unused() || bodies_[body].tile_map == none ? nullptr : &tile_maps_[bodies_[body].tile_map];
  }

  bool holds(BodyId id) const { return generations_.holds(id); }
  bool has_terrain() const { return terrain_bodies_ > 0; }
  /// A partial wall blocks some viewers and not others: it is one-way, or has `blocks_at`.
  bool has_partial_walls() const { return partial_bodies_ > 0; }
  /// Whether some room has a top or a bottom.
  bool has_low_rooms() const { return low_rooms_ > 0; }
  /// No top or bottom is higher, unless it is endless.
  double highest_level() const { return highest_level_; }
  bool has_endless_tops() const { return topless_bodies_ > 0; }
  /// Leads from a box to the bodies that may hold it, but for the polygons that are one run.
  const BoxTree<T, Index>& solids() const { return solids_; }

  BodyId id_of(Index body) const { return generations_.id_of(body); }
  const std::uint32_t* generations() const { return generations_.data(); }

  Blocking<T> blocking(const Filter& filter, Vec2<T> viewer, bool borders_block) const {
    return {filter, viewer, this, borders_block, viewer};
  }

  /// The same for a query that asks about many walls. It holds until `marks` is used again.
  Blocking<T> blocking(const Filter& filter, Vec2<T> viewer, bool borders_block, IgnoreMarks& marks) const {
    Blocking<T> marked = blocking(filter, viewer, borders_block);
    if (filter.ignore.size() > IgnoreMarks::few) {
      marks.assign(filter.ignore, {generations_.data(), bodies_.slot_count()});
      marked.ignored = &marks;
    }
    return marked;
  }

  /// Calls `visit(body)`, perhaps twice, for each body with a solid part that may hold a point, rooms with a floor
  /// aside.
  template <typename Visit>
  void for_each_solid_near(Vec2<T> point, const Visit& visit) const {
    if (!walls_.has_homes()) return for_each_body(visit);
    solids_.for_each_overlapping({point, point}, visit);
    for (const BoxTree<T, Run>* tree : {&walls_.loose(), &walls_.meshed()}) {
      tree->for_each_overlapping({point, point}, [&](const Run& run) {
        const Wall<T>& wall = walls_[run.first];
        if (wall.is_solid() && tile_map(wall.body) == nullptr && part_of(wall).solid_leaf == none) visit(wall.body);
      });
    }
  }

  /// Whether a part is a room whose inside is floor to the other rooms, which a sensor's is not.
  bool has_floor(const PartRecord<T>& part) const {
    return part.shape == Shape::room && !walls_[part.first_wall].has(Trait::sensor);
  }

  bool is_low_room(const PartRecord<T>& part) const {
    return has_floor(part) && walls_[part.first_wall].has(Trait::heights);
  }

  /// `has_floor` for the part of a wall that is no border.
  bool is_room(const Wall<T>& wall) const { return tile_map(wall.body) == nullptr && has_floor(part_of(wall)); }
  bool has_many_rooms() const { return rooms_.size() > 1 || !walls_.has_homes(); }

  /// Calls `visit(first wall)` for each such room whose floor may overlap a box.
  template <typename Visit>
  void for_each_room_near(const Aabb<T>& box, const Visit& visit) const {
    if (walls_.has_homes()) return rooms_.for_each_overlapping(box, [&](Index first) { visit(walls_[first]); });
    for_each_body([&](Index body) {
      for_each_chain(body, [&](Index first) { is_room(walls_[first]) ? void(visit(walls_[first])) : void(); });
    });
  }

  /// Calls `visit(body)` by rising index.
  template <typename Visit>
  void for_each_body(const Visit& visit) const {
    for (Index body = 0; body < bodies_.slot_count(); ++body) {
      if (bodies_[body].first_part != none) visit(body);
    }
  }

  Provenance provenance(Index body) const { return body < provenances_.size() ? provenances_[body] : Provenance{}; }

  /// Calls `visit(first wall)` for each chain of a body's walls, in the order of its parts.
  template <typename Visit>
  void for_each_chain(Index body, const Visit& visit) const {
    if (const TileMap<T>* tiles = tile_map(body)) {
      for (const Index wall : tiles->walls()) visit(wall);
    }
    for (Index index = bodies_[body].first_part; index != none; index = parts_[index].next) {
      if (parts_[index].first_wall != none) visit(parts_[index].first_wall);
    }
  }

  template <typename Visit>
  void for_each_wall(Index body, const Visit& visit) const {
    for_each_chain(body, [&](Index first) {
      for (Index wall = first; wall != none; wall = walls_.next(wall)) visit(walls_[wall]);
    });
  }

 protected:
  explicit SceneStore(const Aabb<T>& bounds) : bounds_(bounds), walls_(bounds), changes_(bounds) {}

  Aabb<T> bounds_;
  WallHomes<T> walls_;
  Pool<BodyRecord<T>> bodies_;
  Generations<> generations_;
  std::size_t retired_slots_ = 0;  ///< Of `bodies_`, whose generations have run out.
  std::size_t terrain_bodies_ = 0;
  std::size_t partial_bodies_ = 0;
  std::size_t topless_bodies_ = 0;
  std::size_t low_rooms_ = 0;
  double highest_level_ = -endless_height;
  std::size_t joint_count_ = 0;
  std::vector<Provenance> provenances_;  ///< By body. Empty unless an adapter is in use.
  Pool<PartRecord<T>> parts_;
  Pool<TileMap<T>> tile_maps_;
  BoxTree<T, Index> solids_;
  BoxTree<T, Index> rooms_;  ///< Leads to the first wall of each room whose floor may hold it.
  ChangeMap<T> changes_;
  SceneIdentity identity_;
};

}  // namespace sightline::detail
