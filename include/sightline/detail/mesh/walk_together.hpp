#pragma once

#include <sightline/detail/mesh/plain_walk.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace sightline::detail {

/// How many walks go together. It is enough to hide a load from memory, and few enough to stay in the nearest cache.
inline constexpr std::size_t batch_size = 128;

/// Takes each of a batch of walks to its first constraint, or as far as it is sure. A single walk waits for each
/// triangle, and then guesses wrongly whether it is the last. Here every walk crosses one in each round, so their loads
/// overlap, and those that go on are picked out with no branch.
template <typename T>
void walk_together(const Mesh<T>& mesh, std::span<PlainWalk<T>> walks) {
  SIGHTLINE_ASSERT(walks.size() <= batch_size);
  std::array<PlainWalk<T>*, batch_size> going;  // NOLINT(*-member-init): written before it is read
  std::size_t count = 0;
  const auto keep_if_going = [&](PlainWalk<T>& walk) {
    prefetch(mesh.corners.data(), Mesh<T>::is_constrained(walk.neighbor()) ? 0 : walk.neighbor());
    going[count] = &walk;
    count += std::size_t{!Mesh<T>::is_constrained(walk.neighbor())} & std::size_t{walk.is_sure()};
  };
  for (PlainWalk<T>& walk : walks) keep_if_going(walk);
  while (count > 1) {
    for (PlainWalk<T>* walk : std::span(going.data(), std::exchange(count, 0))) {
      walk->step(mesh);
      keep_if_going(*walk);
    }
  }
}

}  // namespace sightline::detail
