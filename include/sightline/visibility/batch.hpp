#pragma once

#include <sightline/query/solids.hpp>
#include <sightline/visibility/builder.hpp>
#include <sightline/visibility/detail/jobs.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline {

/// Builds the exact polygons or regions of many views at once, on any job system. Results do not depend on the number
/// of jobs.
///
/// `run(count, job)` must call `job(i)` once for each i below `count`, in any order and on any threads, and return when
/// all have finished. `ThreadPool` does that with `std::thread`.
template <typename T>
class VisibilityBatch {
 public:
  /// The work is cut into `job_count` jobs, each with its own scratch memory. Use one or a few for each core.
  explicit VisibilityBatch(std::size_t job_count) : jobs_(job_count) {}

  /// Builds `polygons[i]` for `views[i]`. Returns the first refusal, and each polygon's `status()` has its own.
  template <typename Run>
  Status exact(const Scene<T>& scene, std::span<const View<T>> views, std::span<VisibilityPolygon<T>> polygons,
               Run&& run) {
    return build(scene, views, polygons, detail::JobRunner::to(detail::calling(run)), false);
  }

  /// Like `exact`, but leaves alone the exact polygons for which `is_current` holds.
  template <typename Run>
  Status refresh(const Scene<T>& scene, std::span<const View<T>> views, std::span<VisibilityPolygon<T>> polygons,
                 Run&& run) {
    return build(scene, views, polygons, detail::JobRunner::to(detail::calling(run)), true);
  }

  /// The same two for regions.
  template <std::convertible_to<std::span<VisibleRegion<T>>> Regions, typename Run>
  Status exact(const Scene<T>& scene, std::span<const View<T>> views, Regions&& regions, Run&& run) {
    return build(scene, views, regions, detail::JobRunner::to(detail::calling(run)), false);
  }

  template <std::convertible_to<std::span<VisibleRegion<T>>> Regions, typename Run>
  Status refresh(const Scene<T>& scene, std::span<const View<T>> views, Regions&& regions, Run&& run) {
    return build(scene, views, regions, detail::JobRunner::to(detail::calling(run)), true);
  }

  /// How many the last call built.
  std::size_t built_count() const { return jobs_.built_count(); }

 private:
  Status build(const Scene<T>& scene, std::span<const View<T>> views, std::span<VisibilityPolygon<T>> polygons,
               detail::JobRunner run, bool keeps_current);

  Status build(const Scene<T>& scene, std::span<const View<T>> views, std::span<VisibleRegion<T>> regions,
               detail::JobRunner run, bool keeps_current);
  template <typename Seen, typename IsKept>
  Status share(const Scene<T>& scene, std::span<const View<T>> views, std::span<Seen> results, detail::JobRunner run,
               const IsKept& is_kept);

  detail::Jobs<VisibilityBuilder<T>> jobs_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/batch.ipp>
#endif
