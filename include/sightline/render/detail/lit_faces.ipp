#pragma once

// The definitions for `render/lit_faces.hpp`, which includes this.

#include <sightline/render/detail/faces/face_builder.hpp>
#include <sightline/visibility/detail/exact/exact_builder.hpp>
#include <sightline/visibility/detail/polygon_access.hpp>

namespace sightline {

template <typename T>
Status LitFaces<T>::build(const Scene<T>& scene, const VisibilityPolygon<T>& polygon, T depth) {
  if (!begin(scene, polygon.status(), detail::PolygonAccess::is_current(polygon, scene), depth)) return status_;
  const bool is_plain = detail::PolygonAccess::stamp(polygon).bare_view().penetration == 0 && polygon.rays().empty();
  if (!is_plain) {
    View<T> view = polygon.view();
    view.penetration = 0;
    exact_->build(scene, view, plain_);
  }
  builder_->build(detail::SceneAccess::store(scene), is_plain ? polygon : plain_, static_cast<double>(depth));
  return status_;
}

template <typename T>
Status LitFaces<T>::build(const Scene<T>& scene, const VisibleRegion<T>& region, T depth) {
  const detail::RegionParts<T>& parts = detail::RegionAccess::parts(region);
  if (!parts.is_sunlit() && parts.is_whole() && !detail::slopes(region.view().filter))
    return build(scene, parts.hull, depth);
  const bool is_current = parts.is_sunlit() ? region.is_current(scene, parts.sunlight.whole_sun(), parts.sunlight.box)
                                            : region.is_current(scene, region.view());
  if (begin(scene, region.status(), is_current, depth))
    builder_->build(detail::SceneAccess::store(scene), region, static_cast<double>(depth));
  return status_;
}

template <typename T>
Status LitFaces<T>::build(const Scene<T>& scene, const SoftLight<T>& light, T depth) {
  const detail::SoftMesh<T>& mesh = detail::LightAccess::mesh(light);
  if (begin(scene, light.status(), light.is_current(scene, mesh.stamp.view()), depth)) {
    builder_->build(detail::SceneAccess::store(scene), mesh, static_cast<double>(depth));
  }
  return status_;
}

template <typename T>
std::span<const LightVertex<T>> LitFaces<T>::vertices() const {
  return builder_.get() == nullptr ? std::span<const LightVertex<T>>() : builder_.get()->vertices();
}

template <typename T>
std::span<const std::uint32_t> LitFaces<T>::indices() const {
  return builder_.get() == nullptr ? std::span<const std::uint32_t>() : builder_.get()->indices();
}

template <typename T>
T LitFaces<T>::area() const {
  double twice = 0;
  for (std::size_t i = 0; i + 2 < indices().size(); i += 3) {
    const auto corner = [&](std::size_t k) { return detail::Real2(vertices()[indices()[i + k]].position); };
    twice += detail::cross(corner(1) - corner(0), corner(2) - corner(0));
  }
  return static_cast<T>(twice / 2);
}

template <typename T>
bool LitFaces<T>::begin(const Scene<T>& scene, Status light, bool is_current, const T& depth) {
  using namespace detail;
  builder_->clear();
  status_ = first_error(scene.status(), light, validate_coordinate(depth),
                        depth < 0 ? Status::invalid_depth : Status::ok, is_current ? Status::ok : Status::stale_light);
  return status_ == Status::ok && flushed(depth) > 0;
}

SIGHTLINE_DETAIL_COMPILED(class LitFaces<float>);
SIGHTLINE_DETAIL_COMPILED(class LitFaces<double>);

}  // namespace sightline
