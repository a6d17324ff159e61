#pragma once

#include <sightline/query/detail/wall_gap.hpp>

#include <array>
#include <cmath>

namespace sightline::detail {

/// A disc that moves along a line, and where it must stop for one wall.
///
/// The caller moves it in `T`, which rounds by up to a step in any direction, and does so for thousands of frames. So
/// the gap to a wall is watched in steps:
///
///       3 steps  - - - - - - - -    The skin. A disc stops here.
///       1 step   - - - - - - - -    The floor. A wall is hit only if the disc would go below this.
///       0        ===============
///     -64 steps  - - - - - - - -    Down to here, rounding may have sunk it, and it has to climb to go on.
///                                    So has one that was pushed in until its centre is within 64 steps of the wall.
///
/// Sliding along a slanted wall, the same error comes in every frame, and adds up. So a disc that has sunk is stopped,
/// and gets a normal that is tipped just enough for the slide to bring it back to the skin. A move along an axis has no
/// such error across it. Its floor is just below 0, so a disc fits a corridor of its own width.
template <typename T>
class SweptDisc {
 public:
  struct Stop {
    double distance = unlimited<double>;  ///< It may be past the greatest distance.
    double slope = 0;  ///< How fast the gap grows there. Of two walls at one distance, the lower is hit.
    bool holds_center = false;
    double shortest_move = 0;  ///< If the disc has sunk into the wall, rounding may sink it further in a shorter one.
  };

  SweptDisc(Vec2<T> center, double radius, Real2 direction, double max_distance)
      : center_(center),
        way_(unit(direction)),
        is_along_axis_(direction.x == 0 || direction.y == 0),
        step_(rounding_step<T>(largest_of(center) + unfused((is_float<T> ? 1 : 256) * radius))),
        radius_(greater(radius, 8 * step_)),
        floor_(radius_ + unfused(step_ * (is_along_axis_ ? -2 : 1))),
        max_distance_(max_distance) {}

  /// A shorter move would be mostly rounding.
  double shortest_move() const { return unfused(8 * step_); }

  Real2 way() const { return way_; }

  /// The radius with its skin, once it has gone so far.
  double skin_at(double distance) const { return radius_ + unfused(3 * (step_ + rounding_step<T>(distance))); }

  /// For a wall with some length.
  Stop stop_for(const Segment<T>& wall) const {
    const Approach approach(wall, center_, way_);
    const double gap = approach.gap();
    // From a point on a wall, every way leads off it.
    if (gap == 0) return {.holds_center = true};
    if (gap < floor_) return stop_below_floor(wall, gap, approach.slope());
    const Stop at_floor = approach.entry(floor_, floor_);
    if (at_floor.distance == unlimited<double>) return {};
    // An end has a thinner skin, so that a face wins over a wall that ends on it.
    const double skin = skin_at(at_floor.distance);
    const double end_skin = (unfused(3 * skin) + radius_) / 4;
    const Stop stop = gap <= end_skin ? Stop{0, approach.slope()} : approach.entry(skin, end_skin);
    if (stop.distance > at_floor.distance) return at_floor;
    if (2 * stop.distance >= at_floor.distance) return stop;
    // It all but runs along the wall, so that skin is for much more of a move than it makes.
    return {gap <= skin_at(0) ? 0 : lesser(approach.entry(skin_at(0), skin_at(0)).distance, at_floor.distance),
            stop.slope};
  }

  /// The normal for a wall that stops it at its start.
  Real2 normal_to_slide(const WallGap& gap) const {
    const double along = cross(gap.normal, way_);
    if (gap.normal.x == 0 || gap.normal.y == 0 || along == 0) return gap.normal;
    // The least is more than the caller's rounding in taking the normal's part out of a move.
    const double least_tip = rounding_step<T>(4) / std::abs(along);
    const double climb = gap.distance < floor_ && has_sunk(gap.distance) ? skin_at(0) - gap.distance : 0;
    const double slide = unfused(std::abs(along) * greater(max_distance_, step_));
    const double most = must_climb(gap.distance) ? clamped(2 * step_ / slide, steepest, 0.5) : steepest;
    const double tip = lesser(least_tip + climb / slide, most);
    return unit(gap.normal - left_of(gap.normal) * std::copysign(tip, along));
  }

 private:
  /// The most that a normal is tipped by, in radians, unless the slide is so short that it could not climb a step.
  static constexpr double steepest = 1.0 / 32;

  bool has_sunk(double gap) const { return gap > radius_ - unfused(64 * step_) || gap < unfused(64 * step_); }
  bool must_climb(double gap) const { return has_sunk(gap) && gap < radius_ - step_; }

  /// Rounding never turns a coordinate's move round, so a move that leads off the wall in x and in y is always safe.
  SIGHTLINE_DETAIL_NOINLINE Stop stop_below_floor(const Segment<T>& wall, double gap, double slope) const {
    const Real2 normal = WallGap::of(wall, center_).normal;
    const bool is_safe = max_distance_ == 0 || lesser(way_.x * normal.x, way_.y * normal.y) >= 0;
    if (is_along_axis_ || is_safe || !has_sunk(gap)) return slope < 0 ? Stop{0, slope} : Stop{};
    const double least_slope = step_ / greater(max_distance_, step_);
    if (slope < (must_climb(gap) ? least_slope : lesser(least_slope, steepest / 2))) return {0, slope};
    return {.shortest_move = must_climb(gap) ? step_ / slope : 0};
  }

  /// The centre's line beside one wall.
  class Approach {
   public:
    Approach(const Segment<T>& wall, Real2 center, Real2 way) : ends_{wall.a - center, wall.b - center}, way_(way) {
      const Real2 edge = Real2(wall.b) - wall.a;
      const double size = length(edge);
      const double height = accurate_cross<T>(wall.a, wall.b, wall.a, center) / size;
      span_ = {dot(ends_[0], edge) / size, dot(ends_[1], edge) / size};
      height_ = std::abs(height);
      run_ = dot(edge, way) / size;
      rise_ = unfused(std::copysign(1.0, height) * cross(edge, way)) / size;
    }

    /// At the start, and how fast it grows there.
    double gap() const { return is_beside(0) ? height_ : length(end_toward(0)); }
    double slope() const { return is_beside(0) ? rise_ : -dot(end_toward(0), way_) / gap(); }

    /// Where the centre first gets within one radius of the wall's face, or another of its end.
    Stop entry(double radius, double end_radius) const {
      if (height_ >= radius && rise_ >= 0) return {};
      const double at_face = height_ > radius ? (radius - height_) / rise_ : 0;
      if (is_beside(unfused(at_face * run_))) return {at_face, rise_};
      const Real2 end = end_toward(unfused(at_face * run_));
      const double aside = std::abs(cross(way_, end));
      if (aside >= end_radius || dot(way_, end) <= 0) return {};
      const double half_chord = square_root((end_radius - aside) * (end_radius + aside));
      return {greater(dot(way_, end) - half_chord, 0.0), -half_chord / end_radius};
    }

   private:
    /// For a place along the wall, measured from the centre's start.
    bool is_beside(double place) const { return span_[0] <= place && place <= span_[1]; }
    Real2 end_toward(double place) const { return ends_[place < span_[0] ? 0 : 1]; }

    std::array<Real2, 2> ends_;
    Real2 way_;
    std::array<double, 2> span_{};  ///< The places of the ends.
    double height_ = 0;
    double run_ = 0;  ///< The way's part along the wall, and its part away from it.
    double rise_ = 0;
  };

  Real2 center_;
  Real2 way_;
  bool is_along_axis_;
  double step_;
  double radius_;  ///< At least a few steps, so that the centre never gets to a wall.
  double floor_;
  double max_distance_;
};

}  // namespace sightline::detail
