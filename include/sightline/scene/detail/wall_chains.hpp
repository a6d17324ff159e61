#pragma once

#include <sightline/detail/pool.hpp>
#include <sightline/geometry/detail/boxes.hpp>
#include <sightline/scene/detail/wall.hpp>

#include <cstddef>
#include <vector>

namespace sightline::detail {

/// All the walls of a scene. Those of one part of a body form a chain, and walls 0 to 3 are the bounds.
template <typename T>
class WallChains {
 public:
  const Wall<T>& operator[](Index wall) const { return walls_[wall]; }
  Wall<T>& operator[](Index wall) { return walls_[wall]; }
  Index index_of(const Wall<T>& wall) const { return static_cast<Index>(&wall - &walls_[0]); }
  Index next(Index wall) const { return chaining_[wall].next; }
  std::size_t size() const { return walls_.size() - 4; }
  Index slot_count() const { return walls_.slot_count(); }

  /// A number, and a point, that a wall's owner may keep with it.
  Index& note(Index wall) { return chaining_[wall].note; }
  Index note(Index wall) const { return chaining_[wall].note; }
  Vec2<T>& local_end(Index wall) { return chaining_[wall].local_end; }

  Aabb<T> box_of_chain(Index first) const {
    Aabb<T> box = box_of(walls_[first]);
    for (Index wall = first; wall != none; wall = next(wall)) box = joined(box, walls_[wall].b);
    return box;
  }

  /// Stores a wall after another in its chain, or as a new chain. It has no home yet.
  Index add(const Wall<T>& wall, Index after) {
    const Index added = walls_.add(wall);
    if (added == chaining_.size()) chaining_.emplace_back();
    chaining_[added] = {};
    if (after != none) chaining_[after].next = added;
    return added;
  }

  /// Cuts a wall that has no home and has not moved at a point. Its second piece comes next, under the same number.
  void split(Index wall, Vec2<T> point) {
    const Chaining whole = chaining_[wall];
    const Index second = add(Wall<T>(walls_[wall]), wall);
    chaining_[second] = whole;
    walls_[second].a = walls_[wall].b = chaining_[wall].local_end = point;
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

  /// Visits every wall, and removed ones too, which are disabled.
  template <typename Visit>
  void for_each_slot(const Visit& visit) const {
    for (Index wall = 0; wall < walls_.slot_count(); ++wall) visit(walls_[wall]);
  }

 protected:
  struct Chaining {
    Index next = none;
    Index leaf = none;  ///< In the tree, if a run starts with this wall.
    Index note = 0;
    Vec2<T> local_end{0, 0};
  };

  void shrink_to_fit() {
    walls_.shrink_to_fit();
    chaining_.shrink_to_fit();
  }

  Pool<Wall<T>> walls_;
  std::vector<Chaining> chaining_;
};

}  // namespace sightline::detail
