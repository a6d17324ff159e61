#pragma once

#include <sightline/geometry/closest_hit.hpp>
#include <sightline/geometry/intersect.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/query/solids.hpp>
#include <sightline/visibility/detail/exact/range_circle.hpp>
#include <sightline/visibility/detail/sampling/sampler.hpp>
#include <sightline/visibility/polygon.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace sightline {

/// The angle between a corner's ray and the two beside it, in radians.
template <typename T>
inline constexpr T default_epsilon = static_cast<T>(1e-4);

/// The classic way to a visibility polygon, one step at a time. Its outline can only bend at a wall's end, so aim a
/// ray at each, and one just to either side to find out what lies behind:
///
///            .  .
///             . .              1. aim     2. cast     3. sort
///     ---------+.
///              ...             Then add the corners where walls cross, and close the polygon.
///               ...
///                 o viewer
///
/// `VisibilityBuilder::vertex_rays` runs all the steps. Between them, `ray(i)` shows the work so far. After `aim`, a
/// step first takes any that were left out. The rays point into the scene, so edit it, or the view's ignore list, or
/// copy this, only once you are done with them.
template <typename T>
class VertexRays {
 public:
  /// Step 1: aims at every unique wall end and corner of the bounds, and `epsilon` radians to each side.
  Status aim(const Scene<T>& scene, const View<T>& view, T epsilon = default_epsilon<T>) {
    return aim_at_corners(sampler_.start(scene, view, validate(epsilon)), epsilon);
  }

  /// The same for thin walls with no scene. The view's filter and penetration play no part.
  Status aim(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
             T epsilon = default_epsilon<T>) {
    return aim_at_corners(sampler_.start(walls, bounds, view, validate(epsilon)), epsilon);
  }

  /// Step 2: finds each ray's closest hit.
  void cast() {
    if (!advance_to(Step::cast)) return;
    sampler_.cast(rays_);
    // From a viewer on the bounds, rounding can tip a ray along them out of the world.
    std::erase_if(rays_, [](const AimedRay& aimed) { return aimed.is_dark; });
  }

  /// Step 3: sorts the rays by angle, from just past -pi to pi.
  void sort() {
    cast();
    if (advance_to(Step::sort)) sorter_.sort(rays_);
  }

  /// Step 4: adds a ray wherever two neighbours hit walls that cross between them. No wall ends there, so the first
  /// three steps cut such a corner off. Only crossings that can be seen are ever looked at.
  void add_crossings();

  /// Step 5: joins the hits. Returns what `aim` did.
  Status close(VisibilityPolygon<T>& polygon) {
    add_crossings();
    return sampler_.close(rays_, 0, polygon);
  }

  std::size_t ray_count() const { return rays_.size(); }

  /// Before `cast`, only its direction means anything. Past `ray_count()` it is a default sample.
  RaySample<T> ray(std::size_t i) const {
    if (i >= rays_.size()) return {};
    AimedRay aimed = rays_[i];
    aimed.is_dark = done_ == Step::aim;
    return sampler_.sample_of(aimed);
  }

 private:
  using Real2 = detail::Real2;
  using AimedRay = detail::AimedRay<T>;

  enum class Step : std::uint8_t { aim, cast, sort, add_crossings };

  /// False if the step has been taken already.
  bool advance_to(Step step) { return std::exchange(done_, detail::greater(done_, step)) < step; }

  static Status validate(const T& epsilon);

  Status aim_at_corners(Status status, T epsilon);

  /// Leaves the unique wall ends in range in `waiting_`. Sorting them by angle puts repeats side by side.
  void find_corners();

  /// A range adds corners of its own: the ends of its chords, and the points where walls pass out of it.
  void aim_at_range();

  void aim_three(const AimedRay& middle);

  void keep_if_lit(const AimedRay& aimed);

  void find_crossings();
  std::optional<AimedRay> crossing_between(const AimedRay& right, const AimedRay& left);

  Step done_ = Step::aim;
  detail::Sampler<T> sampler_;
  detail::RaySorter<T> sorter_;
  detail::RangeCircle<T> range_;
  Real2 nudge_;  ///< The cosine and sine of epsilon.
  std::vector<AimedRay> rays_;
  std::vector<AimedRay> waiting_;
  std::vector<AimedRay> crossings_;
};

}  // namespace sightline

#include <sightline/visibility/detail/vertex_rays.ipp>
