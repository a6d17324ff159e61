#pragma once

// The definitions for `query/line_of_sight.hpp`, which includes this.

#include <sightline/detail/mesh/walk_together.hpp>
#include <sightline/query/detail/sight_line.hpp>
#include <sightline/scene/detail/access.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace sightline {

template <typename T>
bool line_of_sight(const Scene<T>& scene, Vec2<T> from, Vec2<T> to, const Filter& filter) {
  using namespace detail;
  if (first_error(scene.status(), validate(from), validate(to), validate(filter)) != Status::ok) return false;
  const SceneStore<T>& store = SceneAccess::store(scene);
  from = flushed(from);
  to = flushed(to);
  if (const auto sees = sees_on_sketch(store.walls(), from, to, filter)) return *sees;
  return reaches(store, store.blocking(filter, from, false), store.walls().locate(from), to, both_sides);
}

template <typename T>
Status sight_matrix(const Scene<T>& scene, std::type_identity_t<std::span<const Vec2<T>>> points,
                    std::span<std::uint8_t> sees, const Filter& filter, std::type_identity_t<T> range) {
  using namespace detail;
  std::fill(sees.begin(), sees.end(), std::uint8_t{0});
  const std::size_t n = points.size();
  Status status = first_error(scene.status(), validate_reach(range, Status::invalid_range), validate(filter),
                              sees.size() == std::uint64_t{n} * n ? Status::ok : Status::wrong_buffer_size);
  for (const Vec2<T>& point : points) status = first_error(status, validate(point));
  if (status != Status::ok) return status;

  const SceneStore<T>& store = SceneAccess::store(scene);
  const WallIndex<T>& walls = store.walls();
  std::array<PlainWalk<T>, batch_size> walks;
  std::array<std::size_t, batch_size> targets{};
  for (std::size_t i = 0; i < n; ++i) {
    const Blocking<T> blocking = store.blocking(filter, flushed(points[i]), false);
    const Location start = walls.locate(blocking.viewer);
    for (std::size_t j = 0; j < n;) {
      std::size_t count = 0;
      for (; j < n && count < batch_size; ++j) {
        if (!is_within(blocking.viewer, flushed(points[j]), finite_reach(range))) continue;
        walks[count] = walls.start_walk(ExactRay::toward(blocking.viewer, flushed(points[j])), start);
        targets[count++] = j;
      }
      walk_together(walls.mesh(), std::span(walks.data(), count));
      for (std::size_t k = 0; k < count; ++k)
        sees[i * n + targets[k]] = reaches(store, blocking, start, flushed(points[targets[k]]), both_sides, walks[k]);
    }
  }
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(bool line_of_sight<float>(const Scene<float>&, Vec2<float>, Vec2<float>, const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status sight_matrix<float>(const Scene<float>&, std::span<const Vec2<float>>,
                                                     std::span<std::uint8_t>, const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(bool line_of_sight<double>(const Scene<double>&, Vec2<double>, Vec2<double>, const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status sight_matrix<double>(const Scene<double>&, std::span<const Vec2<double>>,
                                                      std::span<std::uint8_t>, const Filter&, double));

}  // namespace sightline
