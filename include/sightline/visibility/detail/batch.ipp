#pragma once

// The definitions for `visibility/batch.hpp`, which includes this.

namespace sightline {

template <typename T>
template <typename Seen, typename IsKept>
Status VisibilityBatch<T>::share(const Scene<T>& scene, std::span<const View<T>> views, std::span<Seen> results,
                                 detail::JobRunner run, const IsKept& is_kept) {
  jobs_.forget();
  if (views.size() != results.size()) {
    for (Seen& result : results) detail::refuse<T>(result, Status::wrong_buffer_size, {});
    return Status::wrong_buffer_size;
  }
  jobs_.share(views.size(), run, [&](VisibilityBuilder<T>& builder, std::size_t i) {
    if (is_kept(i)) return false;
    builder.exact(scene, views[i], results[i]);
    return true;
  });
  Status status = Status::ok;
  for (const Seen& result : results) status = detail::first_error(status, result.status());
  return status;
}

template <typename T>
Status VisibilityBatch<T>::build(const Scene<T>& scene, std::span<const View<T>> views,
                                 std::span<VisibilityPolygon<T>> polygons, detail::JobRunner run, bool keeps_current) {
  return share(scene, views, polygons, run, [&](std::size_t i) {
    return keeps_current && polygons[i].rays().empty() && polygons[i].is_current(scene, views[i]);
  });
}

template <typename T>
Status VisibilityBatch<T>::build(const Scene<T>& scene, std::span<const View<T>> views,
                                 std::span<VisibleRegion<T>> regions, detail::JobRunner run, bool keeps_current) {
  return share(scene, views, regions, run,
               [&](std::size_t i) { return keeps_current && regions[i].is_current(scene, views[i]); });
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<double>);

}  // namespace sightline
