#pragma once

// The definitions for `render/soft_light_batch.hpp`, which includes this.

namespace sightline {

template <typename T>

Status SoftLightBatch<T>::update(const Scene<T>& scene, std::span<const View<T>> views, std::span<const T> radii,
                                 std::span<SoftLight<T>> lights, detail::JobRunner run, bool keeps_current) {
  jobs_.forget();
  if (views.size() != lights.size() || radii.size() != lights.size()) {
    for (SoftLight<T>& light : lights) Builder::refuse(Status::wrong_buffer_size, {}, detail::LightAccess::mesh(light));
    return Status::wrong_buffer_size;
  }
  jobs_.share(views.size(), run, [&](Builder& builder, std::size_t i) {
    const bool is_kept = keeps_current && lights[i].is_current(scene, views[i], radii[i]);
    if (!is_kept) builder.build(scene, views[i], radii[i], detail::LightAccess::mesh(lights[i]));
    return !is_kept;
  });
  Status status = Status::ok;
  for (const SoftLight<T>& light : lights) status = detail::first_error(status, light.status());
  return status;
}

SIGHTLINE_DETAIL_COMPILED(class SoftLightBatch<float>);
SIGHTLINE_DETAIL_COMPILED(class SoftLightBatch<double>);

}  // namespace sightline
