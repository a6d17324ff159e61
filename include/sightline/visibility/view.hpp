#pragma once

#include <sightline/scene/scene.hpp>

#include <cmath>
#include <limits>
#include <optional>

namespace sightline {

/// A viewer or a light.
template <typename T>
struct View {
  Vec2<T> origin{0, 0};    ///< Within the scene's bounds.
  T range = unlimited<T>;  ///< In world units.
  Vec2<T> facing{1, 0};    ///< The middle of the cone. Any length but zero.
  T fov = full_turn<T>;    ///< The cone's whole opening, in radians.
  Filter filter{};
  T arc_tolerance = static_cast<T>(1e-3);  ///< How far chords may fall inside the range's arc, as a share of the range.
  T penetration = 0;                       ///< How far sight goes into the solid that it meets, in world units.
  /// Sight ends at this box, such as the camera's. If the origin is outside, the box is stretched to hold it.
  std::optional<Aabb<T>> clip{};
};

namespace detail {

template <typename T>
Status validate_view(const Aabb<T>& bounds, const View<T>& view) {
  // A full turn may have been rounded up, in `float` or by hand.
  const double widest = full_turn<double> + 1e-2;
  const Status status = first_error(
      validate(view.origin), validate_reach(view.range, Status::invalid_range), validate_direction(view.facing),
      validate_between(view.fov, 0, widest, Status::invalid_fov), validate_tolerance(view.arc_tolerance),
      validate_between(view.penetration, 0, static_cast<double>(unlimited<T>), Status::invalid_penetration),
      view.clip ? validate(*view.clip, Status::invalid_clip) : Status::ok);
  return first_error(status, bounds.contains(flushed(view.origin)) ? Status::ok : Status::outside_bounds);
}

/// A field of view in turns. Pi is no number of type `T`, so what is within rounding of whole quarters stands for them.
template <typename T>
double turns_in(T fov) {
  const double turns = lesser(static_cast<double>(fov) / full_turn<double>, 1.0);
  const double quarters = unfused(((static_cast<int>(8 * turns) + 1) >> 1) / 4.0);
  return std::abs(turns - quarters) <= quarters * static_cast<double>(std::numeric_limits<T>::epsilon()) ? quarters
                                                                                                         : turns;
}

/// A checked view, in the terms that the builders use.
template <typename T>
struct Outlook {
  Vec2<T> origin{0, 0};
  Aabb<T> bounds;
  Aabb<T> frame;  ///< The bounds, cut down by the clip rectangle.
  bool is_clipped = false;
  double range = 0;
  bool is_ranged = false;  ///< Part of the frame is out of range.
  double radius = 0;       ///< Nothing further off matters.
  double tolerance = 0;
  double penetration = 0;
  bool is_blind = false;  ///< It sees no area at all.
  bool is_cone = false;
  double opening = 1;  ///< The field of view, in turns.
  Real2 facing;        ///< A unit vector.
  Real2 right;         ///< The cone's sides, of any length.
  Real2 left;

  Outlook() = default;

  Outlook(const Aabb<T>& scene_bounds, const View<T>& view)
      : origin(flushed(view.origin)),
        bounds(scene_bounds),
        frame(view.clip ? shared(bounds, joined(flushed(*view.clip), origin)) : bounds),
        is_clipped(view.clip && frame != bounds),
        range(finite_reach(view.range)),
        tolerance(static_cast<double>(view.arc_tolerance)),
        penetration(finite_reach(view.penetration)),
        opening(turns_in(view.fov)),
        facing(unit(tamed(view.facing))) {
    const Real2 lower = Real2(origin) - frame.lower;
    const Real2 upper = Real2(frame.upper) - origin;
    const double farthest = length({greater(lower.x, upper.x), greater(lower.y, upper.y)}) * (1 + 0x1p-20);
    is_ranged = range < farthest;
    radius = lesser(range, farthest);

    // Closer than this to none or to a full turn, the two sides could round past each other.
    const double least_opening = 1e-12 / full_turn<double>;
    is_blind = range < least_coordinate || opening < least_opening || frame.lower.x == frame.upper.x ||
               frame.lower.y == frame.upper.y;
    is_cone = opening < 1 - least_opening;
    if (is_cone) {
      // Scaled like this, an eighth of a turn is (1, 1), and turns a facing of whole numbers without rounding.
      const Real2 way = at_turn(opening / 2);
      const Real2 half = way / greater(std::abs(way.x), way.y);
      right = tamed(turned(tamed(view.facing), {half.x, -half.y}));
      left = tamed(turned(tamed(view.facing), half));
    }
  }
};

}  // namespace detail

/// Why a view would be refused, or `Status::ok`.
template <typename T>
Status validate(const Scene<T>& scene, const View<T>& view) {
  return detail::first_error(scene.status(), detail::validate_view(scene.bounds(), view));
}

}  // namespace sightline
