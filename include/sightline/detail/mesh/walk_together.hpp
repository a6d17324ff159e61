#pragma once

#include <sightline/detail/mesh/plain_walk.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace sightline::detail {

/// How many walks go together. It is enough to hide a load from memory, and few enough to stay in the nearest cache.
inline constexpr std::size_t batch_size = 128;

/// So few walks are left to finish alone. Their rounds are so short that loads meet the stores of the round before, and
/// a processor that has seen that makes the same loads wait in long rounds too.
inline constexpr std::size_t stragglers = 6;

/// Takes each of a batch of walks toward its first constraint. A single walk waits for each triangle, and then guesses
/// wrongly whether it is the last. Here every walk crosses one in each round, so their loads overlap, and those that go
/// on are picked out with no branch. A `Walk` has the `neighbor` and `step` of a `SketchedWalk`.
template <typename T, typename Walk>
void walk_together(const Mesh<T>& mesh, std::span<Walk> walks) {
  SIGHTLINE_ASSERT(walks.size() <= batch_size);
  std::array<Walk*, batch_size> going;  // NOLINT(*-member-init): written before it is read
  std::size_t count = 0;
  const auto* const corners = mesh.corners.data();
  const auto keep_if_going = [&](Walk& walk) {
    const Index neighbor = walk.neighbor();
    prefetch(corners, neighbor);
    going[count] = &walk;
    count += std::size_t{!Mesh<T>::is_constrained(neighbor)};
  };
  for (Walk& walk : walks) keep_if_going(walk);
  // A sight line may have passed its target long before its first constraint.
  for (int round = 0; count > stragglers && round < 64; ++round) {
    for (Walk* walk : std::span(going.data(), std::exchange(count, 0))) {
      if (walk->step(mesh, corners)) keep_if_going(*walk);
    }
  }
}

}  // namespace sightline::detail
