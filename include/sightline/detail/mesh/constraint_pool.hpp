#pragma once

#include <sightline/detail/pool.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// One of the walls on an edge of a mesh. They form a list in the order of `wins_tie`, and only the first uses
/// `beyond`.
struct Constraint {
  std::array<Index, 2> beyond{none, none};  ///< The corner that a neighbour from each side leads to.
  Index wall = none;
  Index next = none;
};

/// Keeps a wall's first constraint at the wall's own index where it can. Most walls have just one, so a query can start
/// loading the wall before it has read the constraint.
class ConstraintPool {
 public:
  void reserve_homes(Index wall_count) {
    homes_ = wall_count;
    pool_.reserve(wall_count + wall_count / 16);
    while (pool_.slot_count() < wall_count) pool_.take();
  }

  Index add(const Constraint& constraint) {
    if (constraint.wall >= homes_ || pool_[constraint.wall].wall != none) return pool_.add(constraint);
    pool_[constraint.wall] = constraint;
    return constraint.wall;
  }

  void release(Index constraint) {
    pool_[constraint].wall = none;
    if (constraint >= homes_) pool_.release(constraint);
  }

  Constraint& operator[](Index constraint) { return pool_[constraint]; }
  const Constraint& operator[](Index constraint) const { return pool_[constraint]; }

  /// How many constraints are not at home.
  std::size_t extra_count() const { return pool_.size() - homes_; }

 private:
  Pool<Constraint> pool_;
  Index homes_ = 0;
};

}  // namespace sightline::detail
