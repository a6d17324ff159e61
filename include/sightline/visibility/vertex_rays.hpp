#pragma once

#include <sightline/geometry/closest_hit.hpp>
#include <sightline/geometry/intersect.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/query/solids.hpp>
#include <sightline/visibility/detail/engines.hpp>
#include <sightline/visibility/polygon.hpp>

#include <cstddef>
#include <span>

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
  Status aim(const Scene<T>& scene, const View<T>& view, T epsilon = default_epsilon<T>);

  /// The same for thin walls with no scene. The view's filter and penetration play no part.
  Status aim(std::span<const Segment<T>> walls, const Aabb<T>& bounds, const View<T>& view,
             T epsilon = default_epsilon<T>);

  /// Step 2: finds each ray's closest hit.
  void cast();

  /// Step 3: sorts the rays by angle, from just past -pi to pi.
  void sort();

  /// Step 4: adds a ray wherever two neighbours hit walls that cross between them. No wall ends there, so the first
  /// three steps cut such a corner off. Only crossings that can be seen are ever looked at.
  void add_crossings();

  /// Step 5: joins the hits. Returns what `aim` did.
  Status close(VisibilityPolygon<T>& polygon);

  std::size_t ray_count() const;

  /// Before `cast`, only its direction means anything. Past `ray_count()` it is a default sample.
  RaySample<T> ray(std::size_t i) const;

 private:
  detail::OnDemand<detail::VertexCaster<T>, detail::Holds::results> caster_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/visibility/detail/vertex_rays.ipp>
#endif
