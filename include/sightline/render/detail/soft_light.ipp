#pragma once

// The definitions for `render/soft_light.hpp`, which includes this.

#include <sightline/render/detail/soft/soft_mesh_builder.hpp>

namespace sightline {

template <typename T>
Status SoftLight<T>::build(const Scene<T>& scene, View<T> view, T radius) {
  return builder_->build(scene, view, radius, mesh_);
}

template <typename T>
T SoftLight<T>::coverage_at(Vec2<T> point) const {
  using namespace detail;
  if (validate(point) != Status::ok || !mesh_.reach.contains(point)) return 0;
  point = flushed(point);
  // A point on an edge is taken to be just to one side of it, and then just to the other. So it is counted once between
  // two triangles, and counts right at a wall.
  std::array<double, 2> sums{};
  for (std::size_t i = 0; i < indices().size(); i += 3) {
    const auto corner = [&](std::size_t k) -> const LightVertex<T>& {
      return mesh_.vertices[mesh_.indices[i + k % 3]];
    };
    if (!joined(box_of(Segment<T>{corner(0).position, corner(1).position}), corner(2).position).contains(point))
      continue;
    std::array<bool, 2> is_inside{true, true};
    double area = 0;
    double weighted = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      const Real2 from = flushed(corner(k + 1).position);
      const Real2 to = flushed(corner(k + 2).position);
      const double weight = accurate_cross<T>(point, from, point, to);
      is_inside[0] = is_inside[0] && (weight > 0 || (weight == 0 && comes_before(from, to)));
      is_inside[1] = is_inside[1] && (weight > 0 || (weight == 0 && comes_before(to, from)));
      area += weight;
      weighted += unfused(weight * static_cast<double>(corner(k).coverage));
    }
    for (std::size_t side = 0; side < 2; ++side) sums[side] += is_inside[side] ? weighted / area : 0;
  }
  return static_cast<T>(lesser(greater(sums[0], sums[1]), 1.0));
}

template <typename T>
bool SoftLight<T>::is_current(const Scene<T>& scene, View<T> view, T radius) const {
  view.penetration = detail::validate_between(view.penetration, 0, static_cast<double>(unlimited<T>),
                                              Status::invalid_penetration) == Status::ok
                         ? 0
                         : view.penetration;
  return detail::is_finite(radius) && radius == mesh_.radius && !mesh_.was_moved_from() &&
         mesh_.stamp.is_current(scene, view,
                                [&] { return detail::padded(mesh_.reach, mesh_.stamp.bulge(scene.bounds())); });
}

template <typename T>
Status SoftLightBuilder<T>::build(const Scene<T>& scene, const View<T>& view, T radius, SoftLight<T>& light) {
  return builder_->build(scene, view, radius, detail::LightAccess::mesh(light));
}

SIGHTLINE_DETAIL_COMPILED(class SoftLightBuilder<float>);
SIGHTLINE_DETAIL_COMPILED(class SoftLightBuilder<double>);
SIGHTLINE_DETAIL_COMPILED(class SoftLight<float>);
SIGHTLINE_DETAIL_COMPILED(class SoftLight<double>);

}  // namespace sightline
