#pragma once

#include <sightline/detail/pool.hpp>

#include <array>
#include <cstddef>

namespace sightline::detail {

/// One of the walls on an edge of a mesh. They form a list by falling wall index, and only the first uses `beyond`.
struct Fence {
  std::array<Index, 2> beyond{none, none};  ///< The corner that a link from each side leads to.
  Index wall = none;
  Index next = none;
};

/// Keeps a wall's first fence at the wall's own index where it can. Most walls have just one, so a query can start
/// loading the wall before it has read the fence.
class FencePool {
 public:
  void reserve_homes(Index wall_count) {
    homes_ = wall_count;
    pool_.reserve(wall_count + wall_count / 16);
    while (pool_.slot_count() < wall_count) pool_.take();
  }

  Index add(const Fence& fence) {
    if (fence.wall >= homes_ || pool_[fence.wall].wall != none) return pool_.add(fence);
    pool_[fence.wall] = fence;
    return fence.wall;
  }

  void release(Index fence) {
    pool_[fence].wall = none;
    if (fence >= homes_) pool_.release(fence);
  }

  Fence& operator[](Index fence) { return pool_[fence]; }
  const Fence& operator[](Index fence) const { return pool_[fence]; }

  /// How many fences are not at home.
  std::size_t extra_count() const { return pool_.size() - homes_; }

 private:
  Pool<Fence> pool_;
  Index homes_ = 0;
};

}  // namespace sightline::detail
