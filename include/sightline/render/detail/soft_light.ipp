#pragma once

// The definitions for `render/soft_light.hpp`, which includes this.

namespace sightline {

template <typename T>
Status SoftLight<T>::build(const Scene<T>& scene, View<T> view, T radius) {
  return mesh_.build(scene, view, radius);
}

SIGHTLINE_DETAIL_COMPILED(class SoftLight<float>);
SIGHTLINE_DETAIL_COMPILED(class SoftLight<double>);

}  // namespace sightline
