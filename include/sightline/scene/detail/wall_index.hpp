#pragma once

#include <sightline/detail/mesh/triangulation.hpp>
#include <sightline/detail/mesh/walk.hpp>
#include <sightline/detail/tree/box_search.hpp>
#include <sightline/scene/detail/wall.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sightline::detail {

/// All the walls of a scene. Each has one home: the mesh if it is still and crosses no wall there, else the tree of
/// loose walls. The walls of one part of a body form a chain, and walls 0 to 3 are the bounds.
template <typename T>
class WallIndex {
 public:
  static constexpr Index longest_run = 8;

  /// Loose walls that follow one another in a chain, and share a leaf of the tree.
  struct Run {
    Index first = none;
    std::uint8_t count = 0;
    /// 1 or -1 for a whole ring that only ever winds that way, so that from outside its back is hidden. Else 0.
    std::int8_t winding = 0;
  };

  explicit WallIndex(const Aabb<T>& bounds) {
    for (const Segment<T>& side : sides_of(bounds)) add(Wall<T>::border(side), none);
    loose_.insert(everywhere<T>(), every_wall);
    meshed_ = Triangulation<T>({walls_[0].a, walls_[1].a, walls_[2].a, walls_[3].a}, 4);
    for (Index side = 0; side < 4; ++side) lay(side);
    rebuild({});
  }

  const Wall<T>& operator[](Index wall) const { return walls_[wall]; }
  Wall<T>& operator[](Index wall) { return walls_[wall]; }
  Index index_of(const Wall<T>& wall) const { return static_cast<Index>(&wall - &walls_[0]); }
  Index next(Index wall) const { return chaining_[wall].next; }
  std::size_t size() const { return walls_.size() - 4; }

  /// A number, and a point, that a wall's owner may keep with it.
  Index& note(Index wall) { return chaining_[wall].note; }
  Index note(Index wall) const { return chaining_[wall].note; }
  Vec2<T>& local_end(Index wall) { return chaining_[wall].local_end; }

  const Mesh<T>& mesh() const { return meshed_.mesh(); }
  const BoxTree<T, Run>& loose() const { return loose_; }

  Location locate(Vec2<T> point) const { return meshed_.locate(point); }

  /// Stores a wall after another in its chain, or as a new chain. It has no home yet.
  Index add(const Wall<T>& wall, Index after) {
    const Index added = walls_.add(wall);
    if (added == chaining_.size()) chaining_.emplace_back();
    chaining_[added] = {};
    if (after != none) chaining_[after].next = added;
    return added;
  }

  /// After this, forgetting and adding so many walls cannot throw.
  void prepare(std::size_t forgotten, std::size_t added) {
    walls_.prepare(forgotten, added);
    const std::size_t most_walls = walls_.size() + added;
    reserve_more(chaining_, most_walls - lesser(most_walls, chaining_.size()));
  }

  /// Forgets a chain that has no home. Its slots are left with walls of no length.
  void forget(Index first) {
    for (Index wall = first; wall != none; wall = next(wall)) {
      walls_[wall] = {};
      walls_[wall].set(Trait::disabled, true);
      walls_.release(wall);
    }
  }

  /// Gives up the mesh and the tree, whatever state they are in, and needs no memory to do so. Until `rebuild`, queries
  /// read every wall.
  void drop_homes() {
    if (std::exchange(has_homes_, false)) {
      std::swap(meshed_, spare_mesh_);
      std::swap(loose_, spare_loose_);
    }
    for (Index wall = 0; wall < walls_.slot_count(); ++wall) walls_[wall].set_meshed(wall < 4);
  }

  bool has_homes() const { return has_homes_; }

  /// Takes a chain's walls out of their homes.
  void evict(Index first) {
    for (Index wall = first; wall != none; wall = next(wall)) {
      if (walls_[wall].is_meshed()) meshed_.erase(walls_[wall], wall);
      if (chaining_[wall].leaf != none) loose_.erase(chaining_[wall].leaf);
      walls_[wall].set_meshed(false);
      chaining_[wall].leaf = none;
    }
  }

  /// Puts those of a chain's walls that are not in the mesh into the tree, or refits them there after a move.
  void loosen(Index first) {
    for (Index wall = first; wall != none;) {
      if (walls_[wall].is_meshed()) {
        wall = next(wall);
        continue;
      }
      Run run{wall, 0, 0};
      Aabb<T> box{walls_[wall].a, walls_[wall].a};
      for (; wall != none && !walls_[wall].is_meshed() && run.count < longest_run; wall = next(wall), ++run.count) {
        box = joined(box, walls_[wall].b);
      }
      if (run.first == first && wall == none) run.winding = winding_of(first);
      Index& leaf = chaining_[run.first].leaf;
      if (leaf == none) {
        leaf = loose_.insert(box, run);
      } else {
        loose_.item(leaf) = run;
        loose_.move(leaf, box);
      }
    }
  }

  /// Gives a chain of one wall a home in the mesh as it stands, or in the tree if it crosses something.
  void settle(Index wall) {
    meshed_.add_vertex(walls_[wall].a);
    meshed_.add_vertex(walls_[wall].b);
    lay(wall);
    loosen(wall);
  }

  /// Tells the mesh that a wall which ended at `point` may have gone.
  void tidy(Vec2<T> point) { meshed_.drop_vertex(point); }

  /// Makes a new mesh of the `still` chains and an empty tree. Every chain must then be loosened.
  SIGHTLINE_DETAIL_NOINLINE void rebuild(std::span<const Index> still) {
    std::vector<Index> candidates;
    std::vector<Vec2<T>> points{walls_[0].a, walls_[1].a, walls_[2].a, walls_[3].a};
    for (const Index first : still) {
      for (Index wall = first; wall != none; wall = next(wall)) {
        if (walls_[wall].a != walls_[wall].b) candidates.push_back(wall);
        points.push_back(walls_[wall].a);
        if (next(wall) == none && walls_[wall].b != walls_[first].a) points.push_back(walls_[wall].b);
      }
    }
    for (Index wall = 0; wall < walls_.slot_count(); ++wall) {
      walls_[wall].set_meshed(false);
      chaining_[wall].leaf = none;
    }
    if (!has_homes_) {
      spare_mesh_ = meshed_;
      spare_loose_ = loose_;
      has_homes_ = true;
    }
    loose_ = {};
    walls_.shrink_to_fit();
    chaining_.shrink_to_fit();
    meshed_ = Triangulation<T>(std::move(points), walls_.slot_count());
    for (Index side = 0; side < 4; ++side) lay(side);
    for (const Index wall : longest_first(candidates)) lay(wall);
    meshed_.compact();
  }

  /// Visits every wall, and removed ones too, which are disabled.
  template <typename Visit>
  void for_each_slot(const Visit& visit) const {
    for (Index wall = 0; wall < walls_.slot_count(); ++wall) visit(walls_[wall]);
  }

  template <typename Visit>
  void for_each_in(Run run, const Visit& visit) const {
    const bool is_every_wall = run.count == 0;
    if (is_every_wall) [[unlikely]] {
      return for_each_of_a_body(visit);
    }
    for (Index wall = run.first; run.count > 0; wall = next(wall), --run.count) visit(walls_[wall]);
  }

  /// Calls `visit(wall)`, perhaps twice, for each wall through `point`, which is at `location`.
  template <typename Visit>
  void for_each_through(Vec2<T> point, Location location, const Visit& visit) const {
    mesh().for_each_edge_at(location, [&](Index neighbor) {
      mesh().find_wall(neighbor, [&](Index wall) { return visit(walls_[wall]), false; });
    });
    loose_.for_each_overlapping({point, point}, [&](Run run) {
      for_each_in(run, [&](const Wall<T>& wall) {
        if (wall.a != wall.b && lies_on(wall, point)) visit(wall);
      });
    });
  }

  /// Calls `visit(wall)`, perhaps twice, for each wall of the mesh that touches a ray up to `t = reach`, nearest
  /// first, and for a few that do not. A true answer ends the walk once the walls at that point have been offered.
  template <typename Visit>
  SIGHTLINE_DETAIL_NOINLINE void walk_mesh(const ExactRay& ray, Location start, double reach,
                                           const Visit& visit) const {
    const auto on_constraint = [&](Index neighbor) {
      return mesh().find_wall(neighbor, [&](Index wall) { return visit(walls_[wall]); }) != none;
    };
    const auto on_vertex = [&](Index corner) {
      bool is_done = false;
      mesh().for_each_edge_at({corner, Location::on_vertex},
                              [&](Index neighbor) { is_done |= on_constraint(neighbor); });
      return is_done;
    };
    walk(mesh(), start, ray, left_side, reach, on_constraint, on_vertex);
  }

  /// The first wall on a constraint of the mesh for which `blocks(wall)` holds, or `none`.
  template <typename Blocks>
  Index first_on(Index neighbor, const Blocks& blocks) const {
    prefetch(&walls_[0], Mesh<T>::constraint_of(neighbor));
    return mesh().find_wall(neighbor, [&](Index wall) { return blocks(walls_[wall]); });
  }

  /// The first wall of the mesh with `blocks(wall)` that a ray crosses, `none`, or `unsure` if it takes `walk_mesh`.
  template <Rays Kind = Rays::scattered, typename Blocks>
  Passage<T> first_in_mesh(const ExactRay& ray, Location start, double reach, const Blocks& blocks) const {
    if (!is_plain(ray.direction())) return {};
    const auto limit = static_cast<T>(lesser(reach * squared(ray.direction()), static_cast<double>(unlimited<T>)));
    return first_in_mesh<Kind>(rounded<T>(ray.origin), rounded<T>(ray.direction()), start, limit, blocks);
  }

  template <Rays Kind = Rays::scattered, typename Blocks>
  Passage<T> first_in_mesh(Vec2<T> origin, Vec2<T> direction, Location start, T limit, const Blocks& blocks) const {
    return first_crossed<Kind>(mesh(), start, origin, direction, limit,
                               [&](Index neighbor) { return first_on(neighbor, blocks); });
  }

  /// Calls `visit(wall)` once for each loose wall close to a ray up to `t = reach`, which the visitor may lower.
  template <typename Visit>
  void walk_loose(const ExactRay& ray, const double& reach, const Visit& visit) const {
    if (!loose_.empty()) search_along(loose_, ray, reach, [&](Run run) { for_each_in(run, visit); });
  }

 private:
  struct Chaining {
    Index next = none;
    Index leaf = none;  ///< In the tree, if a run starts with this wall.
    Index note = 0;
    Vec2<T> local_end{0, 0};
  };

  static constexpr Run every_wall{};

  template <typename Visit>
  SIGHTLINE_DETAIL_COLD void for_each_of_a_body(const Visit& visit) const {
    for (Index wall = 4; wall < walls_.slot_count(); ++wall) visit(walls_[wall]);
  }

  void lay(Index wall) { walls_[wall].set_meshed(meshed_.insert(walls_[wall], wall)); }

  /// A ring whose fan of triangles all turn one way has no negative winding number, so a ray from outside first
  /// meets a wall that faces it.
  std::int8_t winding_of(Index first) const {
    const Vec2<T> hub = walls_[first].a;
    if (next(first) == none || walls_[first].has_any(traits_with<&TraitEffects::opens_rings>)) return 0;
    int turns = 0;
    int triangles = 0;
    Index wall = next(first);
    for (; next(wall) != none; wall = next(wall), ++triangles)
      turns += sign(orient(walls_[wall].a, walls_[wall].b, hub));
    return static_cast<std::int8_t>(walls_[wall].b == hub && std::abs(turns) == triangles ? sign(turns) : 0);
  }

  /// Of two walls that cross, the mesh should keep the longer. Sorting by the exponent of the length is close
  /// enough, takes linear time, and leaves neighbours together.
  std::vector<Index> longest_first(const std::vector<Index>& walls) const {
    const auto rank = [&](Index wall) {
      const auto size = static_cast<float>(taxicab(Real2(walls_[wall].b) - walls_[wall].a));
      return 255 - (magnitude_bits(size) >> 23);
    };
    std::array<Index, 257> starts{};
    for (const Index wall : walls) ++starts[rank(wall) + 1];
    for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
    std::vector<Index> sorted(walls.size());
    for (const Index wall : walls) sorted[starts[rank(wall)]++] = wall;
    return sorted;
  }

  Pool<Wall<T>> walls_;
  std::vector<Chaining> chaining_;
  Triangulation<T> meshed_;
  BoxTree<T, Run> loose_;
  // Kept ready for `drop_homes`: a mesh of the bounds alone, and a tree whose one leaf is `every_wall`.
  Triangulation<T> spare_mesh_;
  BoxTree<T, Run> spare_loose_;
  bool has_homes_ = false;
};

}  // namespace sightline::detail
