#pragma once

#include <sightline/geometry/detail/predicates.hpp>
#include <sightline/geometry/detail/validate.hpp>

#include <array>
#include <cmath>

namespace sightline::detail {

/// A point as a light has it.
struct Place {
  double key = 0;    ///< Which of its rays the point is on. It rises to the left.
  double depth = 0;  ///< How far along that ray.
};

/// Coordinates in which a light's rays are parallel, and straight lines stay straight. So one sweep serves a lamp and
/// the sun.
///
/// For a lamp, the key is the `angle_key`, and the depth is -1 over the taxicab distance. Lines bend on the axes, where
/// the key is a whole number. For the sun, they are plain distances across its rays and along them.
class LightFrame {
 public:
  /// The depth of a lamp itself.
  static constexpr double apex = -1e200;
  /// No wall is nearer to a lamp.
  static constexpr double least_depth = -1e150;

  LightFrame() = default;

  static LightFrame about_lamp(Real2 lamp, double radius) {
    LightFrame frame;
    frame.origin_ = lamp;
    frame.depths_ = {apex, -1 / (unfused(1.5 * radius) + least_coordinate)};
    return frame;
  }

  template <typename T>
  static LightFrame under_sun(Real2 toward, const Aabb<T>& box) {
    LightFrame frame;
    frame.origin_ = box.lower;
    frame.away_ = safely_scaled(toward) * -1;
    frame.is_lamp_ = false;
    frame.keys_ = frame.depths_ = {0, 0};
    for (const Segment<T>& side : sides_of(box)) {
      const auto [key, depth] = frame.place_of(side.a);
      frame.keys_ = {lesser(frame.keys_[0], key), greater(frame.keys_[1], key)};
      frame.depths_ = {lesser(frame.depths_[0], depth), greater(frame.depths_[1], depth)};
    }
    frame.size_ = unfused(taxicab(Real2(box.upper) - box.lower) * taxicab(frame.away_));
    return frame;
  }

  bool is_lamp() const { return is_lamp_; }
  /// The lamp, or a corner of the sun's box.
  Real2 origin() const { return origin_; }
  /// The spans that hold all that matters.
  const std::array<double, 2>& keys() const { return keys_; }
  const std::array<double, 2>& depths() const { return depths_; }

  /// Rounding moves a key, or a depth, by a few times 2^-53 of these.
  double key_scale() const { return is_lamp_ ? last_key : size_; }
  double depth_scale(double depth) const { return std::abs(depth) + size_; }

  Place place_of(Real2 point) const {
    const Real2 offset = point - origin_;
    if (!is_lamp_) return {cross(away_, offset), dot(away_, offset)};
    return offset == Real2() ? Place{0, apex} : Place{angle_key(offset), -1 / taxicab(offset)};
  }

  /// The inverse, as an offset from the origin.
  Real2 offset_of(Place place) const {
    if (!is_lamp_) return (away_ * place.depth + left_of(away_) * place.key) / squared(away_);
    return is_apex(place.depth) ? Real2() : vector_of_key(place.key) / -place.depth;
  }

  static bool is_apex(double depth) { return depth < apex / 2; }

  std::array<Place, 2> ray_at(double key) const { return {{{key, depths_[0]}, {key, depths_[1]}}}; }

  /// The way that the light goes at a key.
  Real2 way_at(double key) const { return is_lamp_ ? vector_of_key(key) : away_; }

  /// Positive if the light is on the left of the line from `a` to `b`, and zero if that is one of its rays. Exact.
  double side_of(Real2 a, Real2 b) const { return is_lamp_ ? orient(a, b, origin_) : turn({}, away_, a, b); }

  /// Where a shadow falls, from what is at a depth and at `t` on the lines to the light.
  double cast(double depth, double t) const {
    return is_lamp_ ? unfused(depth * t) : depth + unfused(t * squared(away_));
  }

  /// The `t` for which that is the same depth.
  double t_of_ground() const { return is_lamp_ ? 1 : 0; }

  /// Whether rounding leaves no more than that, as it does at noon.
  bool is_on_ground(double t) const { return is_lamp_ ? t == 1 : cast(size_, t) == size_; }

  /// The depth of a line with the lamp on its left, where that crosses an axis.
  double depth_on_axis(Real2 a, Real2 b, double key) const {
    const double depth = -cross(vector_of_key(key), b - a) / accurate_cross<double>(origin_, a, a, b);
    return clamped(depth, least_depth, greater(place_of(a).depth, place_of(b).depth));
  }

  /// How far a key is through the span. Past a lamp's seam, that is more than 1.
  double share_of(double key) const {
    return (key - keys_[0]) / (keys_[1] - keys_[0] + least_coordinate * least_coordinate);
  }

  /// The keys of a line with the light on its left, so that they rise. They go on past a lamp's seam.
  std::array<double, 2> keys_between(double from, double to) const {
    return {from, is_lamp_ && from - to > 1 ? to + last_key : greater(from, to)};
  }

 private:
  Real2 origin_;
  Real2 away_;
  bool is_lamp_ = true;
  std::array<double, 2> keys_{0, last_key};
  std::array<double, 2> depths_{apex, 0};
  double size_ = 0;
};

}  // namespace sightline::detail
