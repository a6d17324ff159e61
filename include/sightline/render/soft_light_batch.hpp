#pragma once

#include <sightline/render/soft_light.hpp>
#include <sightline/visibility/detail/jobs.hpp>

#include <cstddef>
#include <span>

namespace sightline {

/// Builds many soft lights at once, as `VisibilityBatch` does polygons, and with the same kind of `run`.
template <typename T>
class SoftLightBatch {
 public:
  explicit SoftLightBatch(std::size_t job_count) : jobs_(job_count) {}

  /// Builds `lights[i]` for `views[i]` and `radii[i]`. Returns the first refusal, and each light's `status()` has its
  /// own.
  template <typename Run>
  Status build(const Scene<T>& scene, std::span<const View<T>> views, std::span<const T> radii,
               std::span<SoftLight<T>> lights, Run&& run) {
    return update(scene, views, radii, lights, detail::JobRunner::to(detail::calling(run)), false);
  }

  /// Like `build`, but leaves alone the lights for which `is_current` holds.
  template <typename Run>
  Status refresh(const Scene<T>& scene, std::span<const View<T>> views, std::span<const T> radii,
                 std::span<SoftLight<T>> lights, Run&& run) {
    return update(scene, views, radii, lights, detail::JobRunner::to(detail::calling(run)), true);
  }

  /// How many lights the last call built.
  std::size_t built_count() const { return jobs_.built_count(); }

 private:
  using Builder = detail::SoftMeshBuilder<T>;

  Status update(const Scene<T>& scene, std::span<const View<T>> views, std::span<const T> radii,
                std::span<SoftLight<T>> lights, detail::JobRunner run, bool keeps_current);

  detail::Jobs<Builder> jobs_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/render/detail/soft_light_batch.ipp>
#endif
