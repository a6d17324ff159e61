#pragma once

#include <sightline/visibility/sampler.hpp>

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
    shots_.clear();
    std::size_t past_seam = 0;
    for (int i = 0; i < count && sampler_.is_ready(); ++i) {
      Shot<T> shot = Shot<T>::along(direction(i, count));
      sampler_.cast(shot);
      if (i > 0 && shot.key < shots_.back().key - key_doubt) past_seam = shots_.size();
      shots_.push_back(shot);
    }
    return sampler_.close(shots_, past_seam, polygon);
  }

 private:
  Real2 direction(int i, int count) const {
    const Outlook<T>& outlook = sampler_.outlook();
    if (!outlook.is_cone) return turned(outlook.facing, at_turn(static_cast<double>(i) / count));
    if (count == 1) return outlook.facing;
    if (i == 0 || i == count - 1) return i == 0 ? outlook.right : outlook.left;
    return turned(outlook.facing, at_turn(outlook.opening * (2 * i - (count - 1)) / (2 * (count - 1))));
  }

  Sampler<T> sampler_;
  std::vector<Shot<T>> shots_;
};

}  // namespace sightline::detail
