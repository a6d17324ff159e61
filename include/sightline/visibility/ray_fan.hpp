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
    const double cone_share = count == 1 ? 0 : i / (count - 1.0) - 0.5;
    const Real2 way = turned(outlook.facing, at_angle(outlook.fov * (outlook.is_cone ? cone_share : 1.0 * i / count)));
    // Pi is not a double, but a ray meant to run along an axis should.
    return {std::abs(way.x) < 1e-15 ? 0 : way.x, std::abs(way.y) < 1e-15 ? 0 : way.y};
  }

  Sampler<T> sampler_;
  std::vector<Shot<T>> shots_;
};

}  // namespace sightline::detail
