#pragma once

#include <sightline/scene/detail/differences.hpp>
#include <sightline/scene/detail/joints.hpp>
#include <sightline/scene/detail/rings.hpp>
#include <sightline/scene/detail/store.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A part as it is handed over, with the body's options applied.
template <typename T>
struct PartSource {
  Shape shape = Shape::polyline;
  std::span<const Vec2<T>> points;
  BodyOptions options;
  bool has_own_layers = false;
  bool is_simple_ring = shape != Shape::polyline && is_surely_simple(points);
};

/// The edits to a scene. `Scene` has checked every argument.
///
/// An edit survives running out of memory. It first takes all that the records of bodies and walls need, so that
/// changing them cannot fail. The indexes say nothing that the records do not, so if their update fails they are
/// dropped, and the next edit builds them again.
template <typename T>
class SceneEditor : public SceneStore<T> {
  using Store = SceneStore<T>;

 public:
  using Parts = std::span<const PartSource<T>>;
  using Store::for_each_body, Store::for_each_chain, Store::has_floor, Store::id_of, Store::tile_map;

  explicit SceneEditor(const Aabb<T>& bounds) : Store(bounds) {}

  /// Before it takes another scene's place, as a snapshot does that is restored. What was built from that one then
  /// stays current where the two are alike. If something was built from this one, it keeps its own record.
  void inherit_changes(SceneEditor& replaced) noexcept {
    if (changes_.is_watched() || !replaced.changes_.is_watched() || bounds_ != replaced.bounds_) return;
    replaced.changes_.fit_as(changes_);
    Differences<T>(replaced, *this, replaced.changes_).mark_all();
    changes_ = std::move(replaced.changes_);
  }

  static std::size_t point_count(Parts parts) {
    std::size_t count = 0;
    for (const PartSource<T>& part : parts) count += part.points.size();
    return count;
  }

  BodyId add(Parts parts, const BodyOptions& options) {
    prepare(none, parts.size(), point_count(parts));
    const Index body = new_body(options);
    make_parts(body, parts);
    return place_new(body);
  }

  /// The same for an adapter.
  BodyId add_marked(Parts parts, const BodyOptions& options, const Provenance& provenance) {
    provenances_.resize(std::size_t{bodies_.slot_count()} + 1);
    const BodyId id = add(parts, options);
    provenances_[id.index] = provenance;
    return id;
  }

  BodyId add_tiles(const Grid<T>& grid, std::span<const std::uint32_t> layers, std::size_t wall_count,
                   const BodyOptions& options) {
    TileMap<T> tiles(grid, layers, wall_count);
    tile_maps_.prepare(1, 1);
    prepare(none, 1, wall_count);
    const Index body = new_body(options);
    bodies_[body].first_part = parts_.add({.shape = Shape::polygon, .has_own_layers = true});
    Wall<T> model = model_wall(body, 0, options, true);
    model.trust_side();
    tiles.set_model(model);
    tiles.make_walls(walls_, grid.origin);
    bodies_[body].tile_map = tile_maps_.add(std::move(tiles));
    return place_new(body);
  }

  /// Gives a body other parts, and takes its transform away. It keeps its id.
  void reshape(Index body, Parts parts, bool is_moving, const Provenance& provenance) {
    prepare(body, parts.size(), point_count(parts));
    reindex([&] {
      displace(body);
      forget_parts(body);
      BodyRecord<T>& record = bodies_[body];
      record = {.transform = {}, .options = record.options, .is_enabled = record.is_enabled};
      record.options.moving = is_moving;
      make_parts(body, parts);
      if (body < provenances_.size()) provenances_[body] = provenance;
      place(body);
    });
  }

  void set_tile(Index body, Cell cell, std::uint32_t layers) {
    TileMap<T>& tiles = tile_maps_[bodies_[body].tile_map];
    if (tiles.layers(cell) == layers) return;
    restore_indexes();
    const auto change = tiles.plan(walls_, cell, layers);
    if (takes_part(body)) changes_.mark(tiles.box(cell), change_of<T>(*this, body, tiles.layers(cell) | layers));
    reindex([&] { tiles.apply(walls_, change, !bodies_[body].options.moving); });
  }

  /// Refuses a body that would need more joints than the scene has room for.
  Status set_transform(Index body, const Transform<T>& transform) {
    BodyRecord<T>& record = bodies_[body];
    if (record.transform == transform) return Status::ok;
    if (record.tile_map != none) return shift_tiles(body, transform), Status::ok;
    if (!record.motion.has_moved() && !make_joints(body)) return Status::too_many_walls;
    restore_indexes();
    reindex([&] {
      bool is_loose = true;
      if (!record.options.moving)
        for_each_chain(body, [&](Index first) { is_loose = is_loose && walls_.is_all_loose(first); });
      if (!is_loose) for_each_chain(body, [&](Index first) { walls_.evict(first); });
      const Wait reason = walls_.note_move(record.motion);
      record.transform = transform;
      for_each_part(body, [&](PartRecord<T>& part) { move(part, transform); });
      for_each_part(body, [&](PartRecord<T>& part) {
        is_loose ? walls_.refit(part.first_wall, reason) : walls_.place(part.first_wall, true, reason);
        if (part.solid_leaf != none) tree_of(part).move(part.solid_leaf, box_of_solid(part));
      });
    });
    return Status::ok;
  }

  void set_enabled(Index body, bool enabled) {
    BodyRecord<T>& record = bodies_[body];
    if (record.is_enabled == enabled) return;
    mark(body);
    record.is_enabled = enabled;
    if (record.tile_map != none) tile_maps_[record.tile_map].set(Trait::disabled, !enabled);
    for_each_chain(body, [&](Index first) {
      for (Index wall = first; wall != none; wall = walls_.next(wall)) walls_[wall].set(Trait::disabled, !enabled);
    });
    mark(body);
  }

  void set_layers(Index body, std::uint32_t layers) {
    if (std::exchange(bodies_[body].options.layers, layers) == layers) return;
    mark(body);
    for_each_part(body, [&](const PartRecord<T>& part) {
      for (Index wall = part.has_own_layers ? none : part.first_wall; wall != none; wall = walls_.next(wall))
        walls_[wall].layers = layers;
    });
    mark(body);
  }

  void set_moving(Index body, bool moving) {
    if (bodies_[body].options.moving == moving) return;
    restore_indexes();
    reindex([&] {
      displace(body);
      bodies_[body].options.moving = moving;

      place(body);
    });
  }

  void set_user_data(Index body, std::uint64_t user) { bodies_[body].options.user = user; }

  void remove(Index body) {
    prepare(body, 0, 0);
    reindex([&] { displace(body), forget(body); });
  }

  void optimize() {
    restore_indexes();
    walls_.end_round();
    if (!walls_.wants_rebuild()) return reindex([&] { walls_.settle_all(); });
    reindex([&] { walls_.rebuild(); });
    Aabb<T> area = {bounds_.upper, bounds_.lower};
    highest_level_ = -endless_height;
    for_each_body([&](Index body) { area = joined(area, box_of_body(body)), note_levels(bodies_[body].options); });
    // A level in a corner of generous bounds would share a few cells of the change map.
    const bool is_cornered = area.overlaps(bounds_) && 2 * half_perimeter(area) < half_perimeter(bounds_);
    changes_.fit(is_cornered && half_perimeter(area) > 0 ? area : bounds_, walls_.size());

    bodies_.shrink_to_fit();
    parts_.shrink_to_fit();
    solids_.shrink_to_fit();
  }

 private:
  /// Runs `work`, and then `undo` if that throws.
  template <typename Work, typename Undo>
  static void attempt(const Work& work, const Undo& undo) {
    struct Guard {
      const Undo* undo;
      ~Guard() {
        if (undo != nullptr) (*undo)();
      }
    } guard{&undo};
    work();
    guard.undo = nullptr;
  }

  /// Runs an update of the indexes, and drops them if it throws.
  template <typename Update>
  void reindex(const Update& update) {
    attempt([&] { update(), walls_.finish_edit(); }, [&] { walls_.drop(); });
  }

  /// If memory runs out, nobody gets the body's id. So the body goes.
  BodyId place_new(Index body) {
    attempt([&] { reindex([&] { place(body); }); }, [&] { forget(body); });
    return id_of(body);
  }

  /// The body is in no index.
  void forget(Index body) {
    forget_parts(body);
    terrain_bodies_ -= std::size_t{bodies_[body].options.terrain};
    topless_bodies_ -= std::size_t{is_topless(bodies_[body].options)};
    bodies_[body] = {};
    if (body < provenances_.size()) provenances_[body] = {};
    generations_.end(body) ? bodies_.release(body) : void(++retired_slots_);
  }

  /// For a body that has not moved. Returns false, and makes none, if there are too many.
  SIGHTLINE_DETAIL_NOINLINE bool make_joints(Index body) {
    const PartRecord<T>& first = parts_[bodies_[body].first_part];
    if (first.next == none && (first.wall_count < 2 || walls_[first.first_wall].is_side_trusted())) return true;
    std::vector<Index> places;
    std::vector<Segment<T>> segments;
    this->for_each_wall(body, [&](const Wall<T>& wall) {
      if (!wall.has(Trait::sensor)) places.push_back(walls_.index_of(wall)), segments.push_back(wall);
    });
    const std::size_t room = limits::walls - lesser(limits::walls, walls_.size());
    const std::vector<Joint<T>> joints = find_joints<T>(segments, room);
    if (joints.empty() || joints.size() > room) return joints.empty();

    prepare(body, 0, joints.size());
    reindex([&] {
      displace(body);
      for (const auto& [wall, point] : joints) {
        walls_.split(places[wall], point);
        ++parts_[walls_.note(places[wall])].wall_count;
      }
      bodies_[body].joint_count += static_cast<Index>(joints.size());
      joint_count_ += joints.size();
      place(body);
    });
    return true;
  }

  void restore_indexes() {
    if (!walls_.has_homes()) [[unlikely]] {
      rebuild_dropped_indexes();
    }
  }

  SIGHTLINE_DETAIL_COLD void rebuild_dropped_indexes() {
    reindex([&] {
      walls_.restore();
      solids_ = rooms_ = {};
      for_each_body([&](Index body) { place(body); });
      if (walls_.is_optimized()) walls_.rebuild();
    });
  }

  /// Takes the memory to make so many parts and walls, and to forget `old_body`. If that is `none`, it takes the memory
  /// to add a body and to forget it again.
  void prepare(Index old_body, std::size_t new_parts, std::size_t new_walls) {
    restore_indexes();
    bodies_.prepare(1, old_body == none ? 1 : 0);
    std::size_t old_parts = 0;
    std::size_t old_walls = 0;
    if (old_body == none) {
      old_parts = new_parts;
      old_walls = new_walls;
      generations_.prepare();
    } else if (const TileMap<T>* tiles = tile_map(old_body)) {
      old_parts = 1;
      old_walls = tiles->walls().size();
      tile_maps_.prepare(1, 0);
    } else {
      for_each_part(old_body, [&](const PartRecord<T>& part) { ++old_parts, old_walls += part.wall_count; });
    }
    parts_.prepare(old_parts, new_parts);
    walls_.prepare(old_walls, new_walls);
  }

  static bool is_topless(const BodyOptions& options) { return finite_height(options.heights.top) == endless_height; }

  void note_levels(const BodyOptions& options) {
    const double level = finite_height(is_topless(options) ? options.heights.bottom : options.heights.top);
    highest_level_ = greater(highest_level_, level);
  }

  Index new_body(const BodyOptions& options) {
    note_levels(options);
    topless_bodies_ += std::size_t{is_topless(options)};
    terrain_bodies_ += std::size_t{options.terrain};
    return generations_.begin(bodies_.add({.transform = {}, .options = options})).index;
  }

  void make_parts(Index body, Parts parts) {
    Index part_count = 0;
    Index wall_count = 0;
    Index last_part = none;
    for (const auto& [shape, points, options, has_own_layers, is_simple_ring] : parts) {
      const Index index = parts_.add({.shape = shape, .has_own_layers = has_own_layers});
      (last_part == none ? bodies_[body].first_part : parts_[last_part].next) = index;
      last_part = index;
      PartRecord<T>& record = parts_[index];
      Wall<T> wall = model_wall(body, part_count++, options, shape != Shape::polyline);
      if (shape != Shape::polyline) {
        if (is_clockwise(points) == (shape == Shape::polygon)) wall.put_solid_on_right();
        if (is_simple_ring) wall.trust_side();
      }
      wall.b = record.local_start = flushed(points[0]);
      Aabb<T> box{wall.b, wall.b};
      Index last = none;
      for (std::size_t i = 1; i < points.size() + std::size_t{wall.is_solid()}; ++i) {
        wall.a = wall.b;
        wall.b = flushed(points[i < points.size() ? i : 0]);
        // A room that is a single point keeps one wall, since it is solid everywhere.
        if (wall.a == wall.b && (shape != Shape::room || i < points.size() || last != none)) continue;
        wall.set_number(wall_count++);
        last = walls_.add(wall, last);
        walls_.note(last) = index;
        walls_.local_end(last) = wall.b;
        if (record.wall_count++ == 0) record.first_wall = last;
        box = joined(box, wall.b);
      }
      low_rooms_ += std::size_t{this->is_low_room(record)};
      bodies_[body].radius = greater(bodies_[body].radius, static_cast<T>(magnitude(box)));
    }
  }

  /// The body is in no index.
  void forget_parts(Index body) {
    partial_bodies_ -= std::size_t{std::exchange(bodies_[body].has_partial_walls, false)};
    BodyRecord<T>& record = bodies_[body];
    for_each_part(body, [&](const PartRecord<T>& part) { low_rooms_ -= std::size_t{this->is_low_room(part)}; });
    for_each_chain(body, [&](Index first) { walls_.forget(first); });
    joint_count_ -= record.joint_count;
    if (record.tile_map != none) {
      tile_maps_[record.tile_map] = {};
      tile_maps_.release(record.tile_map);
    }
    for (Index index = record.first_part; index != none; index = parts_[index].next) parts_.release(index);
  }

  /// Puts a body into the indexes.
  SIGHTLINE_DETAIL_NOINLINE void place(Index body, Wait reason = Wait::fresh) {
    mark(body);
    for_each_chain(body, [&](Index first) { walls_.place(first, !bodies_[body].options.moving, reason); });
    place_solids(body);
  }

  void place_solids(Index body) {
    const TileMap<T>* const tiles = tile_map(body);
    for_each_part(body, [&](PartRecord<T>& part) {
      part.solid_leaf = none;
      // A small polygon is always one leaf of a tree of walls, and can be found there.
      const bool is_one_leaf = part.shape == Shape::polygon && part.wall_count <= Run::longest;
      if (tiles != nullptr) {
        part.solid_leaf = solids_.insert(tiles->box(), body);
      } else if (part.shape != Shape::polyline && part.wall_count > 0 && !is_one_leaf) {
        part.solid_leaf = tree_of(part).insert(box_of_solid(part), has_floor(part) ? part.first_wall : body);
      }
    });
  }

  BoxTree<T, Index>& tree_of(const PartRecord<T>& part) { return has_floor(part) ? rooms_ : solids_; }

  Aabb<T> box_of_solid(const PartRecord<T>& part) const {
    return part.shape == Shape::room && !has_floor(part) ? everywhere<T>() : walls_.box_of_chain(part.first_wall);
  }

  /// Takes a body out of the indexes.
  void displace(Index body) {
    mark(body);
    for_each_chain(body, [&](Index first) { walls_.evict(first); });
    for_each_part(body, [&](PartRecord<T>& part) {
      if (part.solid_leaf != none) tree_of(part).erase(std::exchange(part.solid_leaf, none));
    });
  }

  void shift_tiles(Index body, const Transform<T>& transform) {
    TileMap<T>& tiles = tile_maps_[bodies_[body].tile_map];
    prepare(body, 0, 0);
    reindex([&] {
      displace(body);
      bodies_[body].transform = transform;
      tiles.forget_walls(walls_);
      tiles.make_walls(walls_, transform.apply(tiles.grid().origin));
      place(body, walls_.note_move(bodies_[body].motion));
    });
  }

  template <typename Visit>
  void for_each_part(Index body, const Visit& visit) {
    for (Index index = bodies_[body].first_part; index != none; index = parts_[index].next) visit(parts_[index]);
  }

  Wall<T> model_wall(Index body, Index part, const BodyOptions& options, bool is_solid) {
    const bool is_partial = (traits_of(options) & (only(Trait::one_way) | only(Trait::proximity))) != 0;
    if (is_partial && !std::exchange(bodies_[body].has_partial_walls, true)) ++partial_bodies_;
    Wall<T> wall({}, options.layers, body, part, traits_of(options), is_solid);
    wall.set(Trait::disabled, !bodies_[body].is_enabled);
    return wall;
  }

  Aabb<T> box_of_body(Index body) const {
    if (const TileMap<T>* tiles = tile_map(body)) return tiles->box();
    const Vec2<T> start = bodies_[body].transform.apply(parts_[bodies_[body].first_part].local_start);
    Aabb<T> box{start, start};
    for_each_chain(body, [&](Index first) { box = joined(box, walls_.box_of_chain(first)); });
    return box;
  }

  bool takes_part(Index body) const { return bodies_[body].is_enabled && !bodies_[body].options.sensor; }

  void mark(Index body) { mark_body<T>(*this, body, changes_); }

  void move(const PartRecord<T>& record, const Transform<T>& transform) {
    if (record.first_wall == none) return;
    // Each vertex is worked out once and handed on, so that no rounding can open a gap between two walls.
    const Vec2<T> start = flushed(transform.apply(record.local_start));
    Aabb<T> before = box_of(walls_[record.first_wall]);
    Aabb<T> after{start, start};
    Vec2<T> end = start;
    for (Index index = record.first_wall; index != none; index = walls_.next(index)) {
      Wall<T>& wall = walls_[index];
      const Vec2<T> local = walls_.local_end(index);
      before = joined(before, wall.b);
      wall.a = end;
      wall.b = end = local == record.local_start ? start : flushed(transform.apply(local));
      after = joined(after, end);
    }

    const Wall<T>& first = walls_[record.first_wall];
    const auto mark_box = [&](const Aabb<T>& box) {
      changes_.mark(box, change_of<T>(*this, first.body, layers_in_play(first)));
    };
    // After a short step, one box does for both places.
    before.overlaps(after) ? mark_box(joined(before, after)) : (mark_box(before), mark_box(after));
  }

  using Store::bounds_, Store::walls_, Store::bodies_, Store::generations_, Store::retired_slots_,
      Store::terrain_bodies_, Store::partial_bodies_, Store::topless_bodies_, Store::low_rooms_, Store::highest_level_,
      Store::joint_count_, Store::rooms_, Store::provenances_, Store::parts_, Store::tile_maps_, Store::solids_,
      Store::changes_;
};

}  // namespace sightline::detail
