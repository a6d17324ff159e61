#pragma once

// The definitions for `query/line_of_sight.hpp`, which includes this.

#include <sightline/query/detail/sight_table.hpp>
#include <sightline/scene/detail/access.hpp>

#include <algorithm>
#include <cstddef>

namespace sightline {

template <typename T>
bool line_of_sight(const Scene<T>& scene, Vec2<T> from, Vec2<T> to, const Filter& filter) {
  using namespace detail;
  if (first_error(scene.status(), validate(from), validate(to), validate(filter)) != Status::ok) return false;
  return sees_point(SceneAccess::store(scene), flushed(from), flushed(to), filter);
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

  SightTable<T>(SceneAccess::store(scene), points, sees, filter, finite_reach(range)).fill();
  return Status::ok;
}

SIGHTLINE_DETAIL_COMPILED(bool line_of_sight<float>(const Scene<float>&, Vec2<float>, Vec2<float>, const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status sight_matrix<float>(const Scene<float>&, std::span<const Vec2<float>>,
                                                     std::span<std::uint8_t>, const Filter&, float));
SIGHTLINE_DETAIL_COMPILED(bool line_of_sight<double>(const Scene<double>&, Vec2<double>, Vec2<double>, const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status sight_matrix<double>(const Scene<double>&, std::span<const Vec2<double>>,
                                                      std::span<std::uint8_t>, const Filter&, double));

}  // namespace sightline
