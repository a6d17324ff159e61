#pragma once

#include <sightline/geometry/detail/exact_ray.hpp>
#include <sightline/scene/detail/heights.hpp>

#include <cmath>
#include <cstdint>

namespace sightline::detail {

/// For a wall that a line crosses just as it is at a level.
enum class Instant : std::uint8_t { just_before, just_after };

/// A ray with a height, which changes evenly along it. It is within a body's heights from one *level* to another:
///
///     eye o-._
///             `-._  entry
///           +-----`-._-------+  top
///           |         `-._   |
///           +-------------`-.+  bottom
///                        exit `-._
///
/// Every level is a `finite_height`. Its comparisons are exact.
class SlopingLine {
 public:
  ExactRay ray;

  SlopingLine() = default;

  /// At the target's height at the ray's tip, where it ends.
  static SlopingLine to_tip(const ExactRay& ray, const Elevation& elevation) {
    return {ray, flushed(elevation.eye), {flushed(elevation.eye), flushed(elevation.target)}, to_the_tip, true};
  }

  /// The same at a distance. If that is 0, the line goes straight up or down.
  static SlopingLine over(const ExactRay& ray, const Elevation& elevation, double distance) {
    return {ray, flushed(elevation.eye), {flushed(elevation.eye), flushed(elevation.target)}, flushed(distance), true};
  }

  /// It has no end.
  static SlopingLine rising(const ExactRay& ray, double height, double slope) {
    return {ray, flushed(height), {0, flushed(slope)}, 1, false};
  }

  double eye() const { return eye_; }
  /// 1 if it rises, -1 if it falls, and else 0.
  int way() const { return way_; }
  double entry(const Heights& heights) const { return finite_height(way_ > 0 ? heights.bottom : heights.top); }
  double exit(const Heights& heights) const { return finite_height(way_ > 0 ? heights.top : heights.bottom); }

  /// Whether it gets to a level after its start, and whether it does before its end.
  bool is_ahead(double level) const { return way_ * sign(level - eye_) > 0; }
  bool is_before_end(double level) const { return way_ * sign((has_end_ ? rise_.y : endless_height) - level) > 0; }

  /// Whether it is within some heights anywhere between its start and its end.
  bool passes(const Heights& heights) const { return is_ahead(exit(heights)) && is_before_end(entry(heights)); }

  /// Where it is at a level, but for rounding.
  double t_at(double level) const { return unfused((level - eye_) * pace_); }

  /// Negative if it crosses a wall before it is at a level, and zero if just there. It crosses past its origin.
  template <typename T>
  int compare(const Segment<T>& wall, double level) const {
    if (!is_ahead(level)) return 1;
    if (std::abs(level) == endless_height) return -1;
    const double gap = ray.reach_of(wall) - t_at(level);
    return std::abs(gap) > t_error_bound * t_at(level) ? sign(gap) : compare_exactly(wall.a, wall.b, level);
  }

  template <typename T>
  bool has_passed(const Segment<T>& wall, double level, Instant instant) const {
    return compare(wall, level) < int{instant == Instant::just_after};
  }

  template <typename T>
  bool crosses_within(const Segment<T>& wall, const Heights& heights) const {
    if (way_ == 0 || turn(ray.tail, ray.tip, wall.a, wall.b) == 0) return holds(heights, eye_);
    return compare(wall, entry(heights)) >= 0 && compare(wall, exit(heights)) <= 0;
  }

  /// Calls `visit(level)` in order for the top and the bottom of a prism, if the line goes through their heights. It
  /// does so too if it starts at one and heads inward.
  template <typename Visit>
  void for_each_level_passed(const Heights& heights, const Visit& visit) const {
    const double in = entry(heights);
    const double out = exit(heights);
    if (!is_ahead(out)) return;
    if ((is_ahead(in) || in == eye_) && is_before_end(in)) visit(in);
    if (out != in && is_before_end(out)) visit(out);
  }

 private:
  static constexpr double to_the_tip = -1;

  SlopingLine(const ExactRay& along, double eye, Real2 rise, double run, bool has_end)
      : ray(along), eye_(eye), rise_(rise), run_(run), way_(sign(rise.y - rise.x)), has_end_(has_end) {
    if (way_ != 0) pace_ = (run == to_the_tip ? 1 : run / length(ray.direction())) / (rise.y - rise.x);
  }

  /// The wall is at t = area / slant, and the level at t = climb / rise, times run / |direction| if there is a run.
  SIGHTLINE_DETAIL_COLD int compare_exactly(Real2 a, Real2 b, double level) const {
    const auto direction = exact_delta(ray.tail, ray.tip);
    const auto [climb, rise] = exact_delta({eye_, rise_.x}, {level, rise_.y});
    const BigFloat at_wall = cross(exact_delta(ray.origin, a), exact_delta(a, b)) * rise;
    const BigFloat at_level = cross(direction, exact_delta(a, b)) * climb;
    if (run_ == to_the_tip) return (at_wall - at_level).sign() * at_level.sign();
    const BigFloat scaled = at_level * BigFloat(run_);
    return (at_wall * at_wall * dot(direction, direction) - scaled * scaled).sign();
  }

  double eye_ = 0;
  Real2 rise_;       ///< It climbs by the unrounded `y - x` over its run.
  double run_ = 0;   ///< In world units.
  double pace_ = 0;  ///< How far `t` goes for each unit of height.
  int way_ = 0;
  bool has_end_ = true;
};

}  // namespace sightline::detail
