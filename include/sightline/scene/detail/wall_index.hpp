#pragma once

#include <sightline/detail/mesh/plain_walk.hpp>
#include <sightline/detail/mesh/triangulation.hpp>
#include <sightline/detail/mesh/walk.hpp>
#include <sightline/detail/tree/ray_search.hpp>
#include <sightline/detail/tree/short_ray_search.hpp>
#include <sightline/scene/detail/wall_chains.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// Walls that follow one another in a chain. They share a leaf of a tree, and are in the mesh all together or not at
/// all.
struct Run {
  static constexpr Index longest = 8;
  static constexpr Index longest_ring = 63;  ///< A moving ring with a `winding`, such as a circle, is kept whole.

  Index first = none;
  std::uint8_t count = 0;
  /// 1 or -1 for a whole ring that only ever winds that way, so that from outside its back is hidden. Else 0.
  std::int8_t winding = 0;
  bool is_still = false;
  Index ticket = none;  ///< If it is waiting for the mesh.
};

/// Finds walls for queries. Each run is either loose, in a tree, or in the mesh. Those are in a tree of their own too,
/// for the queries that the mesh is bad at. The bounds are in the mesh alone.
template <typename T>
class WallIndex : public WallChains<T> {
 public:
  using WallChains<T>::next;

  const Mesh<T>& mesh() const { return triangulation_.mesh(); }
  const Sketch<T>& sketch() const { return triangulation_.sketch(); }
  const BoxTree<T, Run>& meshed() const { return meshed_; }
  const BoxTree<T, Run>& loose() const { return loose_; }

  /// The first corner of a triangle close to a point.
  Index hint(Vec2<T> point) const { return triangulation_.hint(point); }
  Location locate(Vec2<T> point) const { return triangulation_.locate(point); }

  /// The same for an end of a wall, which mostly needs no search.
  Location locate(Vec2<T> end, const Wall<T>& wall) const {
    const Index facing = mesh().constraints.corner_facing(this->index_of(wall));
    if (facing == none) return locate(end);
    const Index before = Mesh<T>::previous(facing);
    const Index corner = choose(is_equal(mesh().point(before), end), before, Mesh<T>::next(facing));
    return is_equal(mesh().point(corner), end) ? Location{corner, Location::on_vertex} : locate(end);
  }

  /// Starts loading the triangles on both sides of a wall. No beam has been through those inside a solid.
  void prefetch_sides(const Wall<T>& wall) const {
    const Index slot = this->index_of(wall);
    if (mesh().constraints.corner_facing(slot) == none) return;
    for (const Index corner : mesh().constraints.beyond(slot)) prefetch_from<0, 64, -64>(mesh().corners.data(), corner);
  }

  /// False after running out of memory. The loose tree then has one leaf, which stands for every wall.
  bool has_homes() const { return has_homes_; }

  template <typename Visit>
  void for_each_in(Run run, const Visit& visit) const {
    const bool is_every_wall = run.count == 0;
    if (is_every_wall) [[unlikely]] {
      return for_each_of_a_body(visit);
    }
    for (Index wall = run.first; run.count > 0; wall = next(wall), --run.count) visit(walls_[wall]);
  }

  /// Calls `visit(wall)` for each wall that overlaps a box, and for the rest of their runs.
  template <typename Visit>
  void for_each_near(const Aabb<T>& box, const Visit& visit) const {
    for (const BoxTree<T, Run>* tree : {&meshed_, &loose_})
      tree->for_each_overlapping(box, [&](Run run) { for_each_in(run, visit); });
  }

  /// Calls `visit(wall)`, perhaps twice, for each wall through `point`, which is at `location`.
  template <typename Visit>
  void for_each_through(Vec2<T> point, Location location, const Visit& visit) const {
    mesh().for_each_edge_at(location, [&](Index neighbor) {
      mesh().find_wall(neighbor, [&](Index wall) { return visit(walls_[wall]), false; });
    });
    if (loose_.empty()) return;
    const auto call = [](const void* own, const Wall<T>& wall) { (*static_cast<const Visit*>(own))(wall); };
    for_each_loose_through(point, call, &visit);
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

  /// Starts loading the wall that is likely to be on a neighbour, if that is a constraint. Halving it gives
  /// `constraint_of` but for the flag, which `prefetch` wraps away.
  void prefetch_wall(Index neighbor) const {
    prefetch(&walls_[0], (neighbor & every_bit_if(Mesh<T>::is_constrained(neighbor))) / 2);
  }

  /// `SketchedRay::advance`, for a ray that may be at a constraint already.
  template <bool IsLimited>
  bool advance(const SketchedRay<T>& ray, Index& neighbor, double limit) const {
    return !Mesh<T>::is_constrained(neighbor) &&
           ray.template advance<IsLimited>(mesh(), neighbor, limit, [&](Index edge) { prefetch_wall(edge); });
  }

  /// Null unless a neighbour is a constraint that is at home.
  const Wall<T>* only_wall_on(Index neighbor) const {
    const Index constraint = Mesh<T>::constraint_of(neighbor);
    return ConstraintPool::is_home(constraint) ? &walls_[constraint] : nullptr;
  }

  /// Whether a constraint of the mesh has several walls, and some outline a solid.
  bool is_shared_with_solid(Index neighbor) const {
    Index count = 0;
    bool has_solid = false;
    return mesh().find_wall(neighbor, [&](Index wall) {
      has_solid = has_solid || walls_[wall].is_solid();
      return ++count > 1 && has_solid;
    }) != none;
  }

  /// The first wall on a constraint of the mesh for which `blocks(wall)` holds, or `none`.
  template <typename Blocks>
  Index first_on(Index neighbor, const Blocks& blocks) const {
    return mesh().find_wall(neighbor, [&](Index wall) { return blocks(walls_[wall]); });
  }

  /// The first wall of the mesh with `blocks(wall)` that a ray crosses, `none`, or `unsure` if it takes `walk_mesh`.
  template <typename Blocks>
  Passage<T> first_in_mesh(const ExactRay& ray, Location start, double reach, const Blocks& blocks) const {
    PlainWalk<T> plain = start_walk(ray, start);
    return finish(plain, limit_of(ray, reach), blocks);
  }

  PlainWalk<T> start_walk(const ExactRay& ray, Location start) const {
    if (!is_plain(rounded<double>(ray.direction()))) return {};
    return {mesh(), start, rounded<T>(ray.origin), rounded<T>(ray.direction())};
  }

  /// The same for a walk that has started.
  template <typename Blocks>
  Passage<T> finish(PlainWalk<T>& plain, T limit, const Blocks& blocks) const {
    return finish(plain, sketch_of(plain), limit, blocks);
  }

  template <typename Blocks>
  Passage<T> finish(PlainWalk<T>& plain, const SketchedRay<T>& sketched, T limit, const Blocks& blocks) const {
    return plain.finish(mesh(), sketched, limit, [&](Index neighbor) { return first_on(neighbor, blocks); });
  }

  /// For the rest of a walk, unless that is likely to be over.
  SketchedRay<T> sketch_of(const PlainWalk<T>& plain) const {
    if (Mesh<T>::is_constrained(plain.neighbor())) return {};
    return {sketch(), plain.origin(), plain.direction()};
  }

  static T limit_of(const ExactRay& ray, double reach) {
    return static_cast<T>(lesser(reach * squared(ray.direction()), static_cast<double>(unlimited<T>)));
  }

  /// Calls `visit(wall)` once for each loose wall close to a ray up to `t = reach`, which the visitor may lower.
  template <typename Visit>
  void walk_loose(const ExactRay& ray, const double& reach, const Visit& visit) const {
    if (loose_.empty()) return;
    FewWalls few;  // NOLINT(*-member-init): written before it is read
    const std::size_t count = gather_loose(ray, reach, few);
    if (count > few.size()) [[unlikely]] {
      return walk_many_loose(ray, reach, visit);
    }
    for (std::size_t i = 0; i < count; ++i) visit(*few[i]);
  }

 protected:
  using FewWalls = std::array<const Wall<T>*, Run::longest_ring + 24>;

  /// A wall is seldom found, so one copy of this serves every visitor. That is quicker to compile.
  SIGHTLINE_DETAIL_NOINLINE void for_each_loose_through(Vec2<T> point, void (*call)(const void*, const Wall<T>&),
                                                        const void* visit) const {
    loose_.for_each_overlapping({point, point}, [&](Run run) {
      for_each_in(run, [&](const Wall<T>& wall) {
        if (wall.a != wall.b && lies_on(wall, point)) call(visit, wall);
      });
    });
  }

  /// Lists the loose walls that are close to a short ray. Returns how many, or more than there is room for.
  std::size_t gather_loose(const ExactRay& ray, double reach, FewWalls& few) const {
    if (!has_homes_ || reach * taxicab(ray.direction()) > limits::coordinate) return none;
    const Corridor<T> corridor(ray);
    std::size_t count = 0;
    const bool is_whole = search_few(loose_, SlabTest<T>(ray, reach), [&](Run run, const Aabb<T>& /*box*/) {
      for (Index wall = run.first; run.count > 0; wall = next(wall), --run.count) {
        few[count] = &walls_[wall];
        count += std::size_t{!corridor.passes_by(walls_[wall])};
      }
      return count + Run::longest_ring <= few.size();
    });
    return is_whole ? count : none;
  }

  template <typename Visit>
  SIGHTLINE_DETAIL_NOINLINE void walk_many_loose(const ExactRay& ray, const double& reach, const Visit& visit) const {
    const Corridor<T> corridor(ray);
    search_along(loose_, ray, reach, [&](Run run) {
      for_each_in(run, [&](const Wall<T>& wall) { corridor.passes_by(wall) ? void() : void(visit(wall)); });
    });
  }

  template <typename Visit>
  SIGHTLINE_DETAIL_COLD void for_each_of_a_body(const Visit& visit) const {
    for (Index wall = 4; wall < walls_.slot_count(); ++wall) visit(walls_[wall]);
  }

  using WallChains<T>::walls_;

  Triangulation<T> triangulation_;
  BoxTree<T, Run> meshed_;
  BoxTree<T, Run> loose_;
  bool has_homes_ = false;
};

}  // namespace sightline::detail
