#pragma once

#include <sightline/visibility/detail/sampling/sampler.hpp>

#include <cmath>
#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Evenly spread rays: from the facing once round, or from a cone's right side to its left.
template <typename T>
class RayFan {
 public:
  Status build(const Scene<T>& scene, const View<T>& view, int count, VisibilityPolygon<T>& polygon) {
    sampler_.start(scene, view, count >= 1 && count <= limits::rays ? Status::ok : Status::invalid_ray_count);
    rays_.clear();
    std::size_t past_seam = 0;
    for (int i = 0; i < count && sampler_.is_ready(); ++i) {
      AimedRay<T> aimed = AimedRay<T>::along(direction(i, count));
      sampler_.cast(aimed);
      if (i > 0 && aimed.key < rays_.back().key - key_error_bound) past_seam = rays_.size();
      rays_.push_back(aimed);
    }
    return sampler_.close(rays_, past_seam, polygon);
  }

 private:
  Real2 direction(int i, int count) const {
    const CheckedView<T>& checked = sampler_.checked();
    if (!checked.is_cone) return turned(checked.facing, at_turn(static_cast<double>(i) / count));
    if (count == 1) return checked.facing;
    if (i == 0 || i == count - 1) return i == 0 ? checked.right : checked.left;
    return turned(checked.facing, at_turn(checked.opening * (2 * i - (count - 1)) / (2 * (count - 1))));
  }

  Sampler<T> sampler_;
  std::vector<AimedRay<T>> rays_;
};

}  // namespace sightline::detail
