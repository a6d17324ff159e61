#pragma once

#include <sightline/query/solids.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace sightline {
namespace detail {

/// Whether `target` is strictly behind a wall, as seen from `viewer`.
template <typename T>
bool is_behind(const Segment<T>& wall, Real2 viewer, Real2 target) {
  return sign(orient(wall.a, wall.b, viewer)) * sign(orient(wall.a, wall.b, target)) < 0;
}

/// Of the `open` sides of a sight line, those that no wall with `blocks(wall)` shuts before its target.
template <typename T, typename Blocks>
SIGHTLINE_DETAIL_HOT Sides still_open(const WallIndex<T>& walls, const Heading& line, Location start, Sides open,
                                      const Blocks& blocks) {
  double reach = 1;
  const auto offer = [&](const Wall<T>& wall) {
    if (blocks(wall) && is_behind(wall, line.origin, line.tip)) open &= ~line.shut_by(wall);
    if (open == 0) reach = -unlimited<float>;
    return open == 0;
  };
  const Index still = walls.first_still(line, start, reach, blocks).wall;
  if (still < unsure && is_behind(walls[still], line.origin, line.tip)) return 0;
  if (still == unsure) walls.walk_still(line, start, reach, offer);
  if (open != 0) walls.walk_loose(line, reach, offer);
  return open;
}

/// Whether sight gets from a viewer at `start` to `target`, along one of the `open` sides of the line between them.
template <typename T>
bool reaches(const World<T>& world, const Blocking<T>& blocking, Location start, Vec2<T> target, Sides open) {
  if (target == blocking.viewer) return true;
  const Heading line = Heading::toward(blocking.viewer, target);
  open = still_open(world.walls(), line, start, open, blocking);
  return open != 0 && (open & ~dark_sides(world, blocking, line, start)) != 0;
}

}  // namespace detail

/// Whether `to` can be seen from `from`. The line may graze walls on its left or on its right, but not on both.
/// The bounds play no part. Bad input gives false.
template <typename T>
bool line_of_sight(const Scene<T>& scene, Vec2<T> from, Vec2<T> to, const Filter& filter = {}) {
  using namespace detail;
  if (first_error(scene.status(), validate(from), validate(to)) != Status::ok) return false;
  const World<T>& world = world_of(scene);
  from = flushed(from);
  return reaches(world, world.blocking(filter, from, false), world.walls().locate(from), flushed(to), both_sides);
}

/// Which of n points see which. `sees` has n * n entries, and `sees[i * n + j]` becomes 1 if point j is within
/// `range` of point i and in its line of sight, else 0. On bad input all are 0.
template <typename T>
Status sight_matrix(const Scene<T>& scene, std::type_identity_t<std::span<const Vec2<T>>> points,
                    std::span<std::uint8_t> sees, const Filter& filter = {},
                    std::type_identity_t<T> range = unlimited<T>) {
  using namespace detail;
  std::fill(sees.begin(), sees.end(), std::uint8_t{0});
  const std::size_t n = points.size();
  Status status = first_error(scene.status(), validate_reach(range, Status::invalid_range),
                              sees.size() == std::uint64_t{n} * n ? Status::ok : Status::wrong_buffer_size);
  for (const Vec2<T>& point : points) status = first_error(status, validate(point));
  if (status != Status::ok) return status;

  const World<T>& world = world_of(scene);
  for (std::size_t i = 0; i < n; ++i) {
    const Blocking<T> blocking = world.blocking(filter, flushed(points[i]), false);
    const Location start = world.walls().locate(blocking.viewer);
    for (std::size_t j = 0; j < n; ++j) {
      const Vec2<T> target = flushed(points[j]);
      sees[i * n + j] = is_within(blocking.viewer, target, finite_reach(range)) &&
                        reaches(world, blocking, start, target, both_sides);
    }
  }
  return Status::ok;
}

}  // namespace sightline
