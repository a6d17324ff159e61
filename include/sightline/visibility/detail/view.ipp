#pragma once

// The definitions for `visibility/view.hpp`, which includes this.

#include <sightline/geometry/detail/validate.hpp>

namespace sightline {
namespace detail {

template <typename T>
Status validate_view(const Aabb<T>& bounds, const View<T>& view) {
  // A full turn may have been rounded up, in `float` or by hand.
  const double widest = full_turn<double> + 1e-2;
  const Status status = first_error(
      validate(view.origin), validate_reach(view.range, Status::invalid_range), validate_direction(view.facing),
      validate_between(view.fov, 0, widest, Status::invalid_fov), validate_tolerance(view.arc_tolerance),
      validate_between(view.penetration, 0, static_cast<double>(unlimited<T>), Status::invalid_penetration),
      view.clip ? validate(*view.clip, Status::invalid_clip) : Status::ok, validate(view.filter),
      view.side ? validate_direction(*view.side) : Status::ok);
  return first_error(status, bounds.contains(flushed(view.origin)) ? Status::ok : Status::outside_bounds);
}

}  // namespace detail

template <typename T>
Status validate(const Scene<T>& scene, const View<T>& view) {
  return detail::first_error(scene.status(), detail::validate_view(scene.bounds(), view));
}

}  // namespace sightline
