#pragma once

// The definitions for `visibility/batch.hpp`, which includes this.

namespace sightline {

template <typename T>
std::size_t VisibilityBatch<T>::built_count() const {
  std::size_t count = 0;
  for (const Worker& worker : workers_) count += worker.built;
  return count;
}

template <typename T>
template <typename Run>
Status VisibilityBatch<T>::build(const Scene<T>& scene, std::span<const View<T>> views,
                                 std::span<VisibilityPolygon<T>> polygons, Run& run, bool keeps_current) {
  if (workers_.empty()) workers_.emplace_back();  // It was moved from.
  for (Worker& worker : workers_) worker.built = 0;
  if (views.size() != polygons.size()) {
    for (auto& polygon : polygons) detail::PolygonWriter<T>(polygon, Status::wrong_buffer_size, {}).finish(false, {});
    return Status::wrong_buffer_size;
  }
  run(workers_.size(), [&](std::size_t job) {
    Worker& worker = workers_[job];
    for (std::size_t first = job * turn_length; first < views.size(); first += workers_.size() * turn_length) {
      for (std::size_t i = first; i < detail::lesser(first + turn_length, views.size()); ++i) {
        if (keeps_current && polygons[i].rays().empty() && polygons[i].is_current(scene, views[i])) continue;
        build_one(worker, scene, views[i], polygons[i]);
        ++worker.built;
      }
    }
  });
  Status status = Status::ok;
  for (const VisibilityPolygon<T>& polygon : polygons) status = detail::first_error(status, polygon.status());
  return status;
}

template <typename T>
void VisibilityBatch<T>::build_one(Worker& worker, const Scene<T>& scene, const View<T>& view,
                                   VisibilityPolygon<T>& polygon) {
  worker.builder.build(scene, view, polygon);
}

SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<float>);
SIGHTLINE_DETAIL_COMPILED(class VisibilityBatch<double>);

}  // namespace sightline
