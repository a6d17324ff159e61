#pragma once

// The definitions for `visibility/batch.hpp`, which includes this.

namespace sightline {

template <typename T>
template <typename Run>
Status VisibilityBatch<T>::build(const Scene<T>& scene, std::span<const View<T>> views,
                                 std::span<VisibilityPolygon<T>> polygons, Run& run, bool keeps_current) {
  jobs_.forget();
  if (views.size() != polygons.size()) {
    for (auto& polygon : polygons) detail::PolygonWriter<T>(polygon, Status::wrong_buffer_size, {}).finish(false, {});
    return Status::wrong_buffer_size;
  }
  jobs_.share(views.size(), run, [&](detail::ExactBuilder<T>& builder, std::size_t i) {
    const bool is_kept = keeps_current && polygons[i].rays().empty() && polygons[i].is_current(scene, views[i]);
    if (!is_kept) build_one(builder, scene, views[i], polygons[i]);
    return !is_kept;
  });
  Status status = Status::ok;
  for (const VisibilityPolygon<T>& polygon : polygons) status = detail::first_error(status, polygon.status());
  return status;
}

template <typename T>
void VisibilityBatch<T>::build_one(detail::ExactBuilder<T>& builder, const Scene<T>& scene, const View<T>& view,
                                   VisibilityPolygon<T>& polygon) {
  builder.build(scene, view, polygon);
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<double>);

}  // namespace sightline
