#pragma once

#include <sightline/visibility/detail/sampling/sampler.hpp>

#include <cstddef>
#include <vector>

namespace sightline::detail {

/// Evenly spread rays: from the facing once round, or from a cone's right side to its left.
template <typename T>
class RayFan {
 public:
  /// `count` has been checked.
  Status build(const Scene<T>& scene, const View<T>& view, int count, VisibilityPolygon<T>& polygon) {
    if (sampler_.start(scene, view, Status::ok) != Status::ok) return sampler_.close({}, 0, polygon);
    // A fan that has only moved keeps its rays, and one that has turned keeps their angles.
    const bool is_spread = turns_.size() == static_cast<std::size_t>(count) && view.fov == fov_;
    if (!is_spread) spread(count, view.fov);
    if (rays_.size() != turns_.size() || view.facing != facing_) aim(view.facing);
    sampler_.cast(rays_);
    return sampler_.close(rays_, past_seam_, polygon);
  }

 private:
  void spread(int count, T fov) {
    const CheckedView<T>& checked = sampler_.checked();
    rays_.clear();
    turns_.resize(static_cast<std::size_t>(count));
    fov_ = fov;
    for (int i = 0; i < count; ++i) {
      const double share = checked.is_cone && count > 1 ? checked.opening * (2 * i - (count - 1)) / (2 * (count - 1))
                                                        : static_cast<double>(i) / count;
      turns_[static_cast<std::size_t>(i)] = at_turn(share);
    }
  }

  SIGHTLINE_DETAIL_HOT void aim(Vec2<T> facing) {
    const CheckedView<T>& checked = sampler_.checked();
    rays_.resize(turns_.size());
    facing_ = facing;
    for (std::size_t i = 0; i < rays_.size(); ++i)
      rays_[i] = AimedRay<T>::along_unit(turned(checked.facing, turns_[i]));
    if (checked.is_cone && rays_.size() > 1) {
      rays_.front() = AimedRay<T>::along(checked.right);
      rays_.back() = AimedRay<T>::along(checked.left);
    }
    past_seam_ = 0;
    for (std::size_t i = 1; i < rays_.size(); ++i) {
      if (rays_[i].key < rays_[i - 1].key - key_error_bound) past_seam_ = i;
    }
  }

  Sampler<T> sampler_;
  std::vector<Real2> turns_;  ///< The cosine and sine of each ray's angle from the facing.
  T fov_ = 0;
  std::vector<AimedRay<T>> rays_;
  Vec2<T> facing_{0, 0};
  std::size_t past_seam_ = 0;
};

}  // namespace sightline::detail
