#pragma once

// The definitions for `visibility/batch.hpp`, which includes this.

#include <sightline/visibility/detail/exact/exact_builder.hpp>

namespace sightline {

template <typename T>

Status VisibilityBatch<T>::build(const Scene<T>& scene, std::span<const View<T>> views,
                                 std::span<VisibilityPolygon<T>> polygons, detail::JobRunner run, bool keeps_current) {
  jobs_.forget();
  if (views.size() != polygons.size()) {
    for (auto& polygon : polygons) detail::refuse<T>(polygon, Status::wrong_buffer_size, {});
    return Status::wrong_buffer_size;
  }
  jobs_.share(views.size(), run, [&](detail::ExactBuilder<T>& builder, std::size_t i) {
    const bool is_kept = keeps_current && polygons[i].rays().empty() && polygons[i].is_current(scene, views[i]);
    if (!is_kept) builder.build(scene, views[i], polygons[i]);
    return !is_kept;
  });
  Status status = Status::ok;
  for (const VisibilityPolygon<T>& polygon : polygons) status = detail::first_error(status, polygon.status());
  return status;
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<double>);

}  // namespace sightline
