#pragma once

#include <sightline/visibility/view.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

namespace sightline::detail {

/// A field of view in turns. Pi is no number of type `T`, so what is within rounding of whole quarters stands for them.
template <typename T>
double turns_in(T fov) {
  const double turns = lesser(static_cast<double>(fov) / full_turn<double>, 1.0);
  const double quarters = unfused(((static_cast<int>(8 * turns) + 1) >> 1) / 4.0);
  return std::abs(turns - quarters) <= quarters * static_cast<double>(std::numeric_limits<T>::epsilon()) ? quarters
                                                                                                         : turns;
}

/// Whether `a` asks the same as `b` would with the ignore list `ignored`. Their fields are unpacked by position, so a
/// new one cannot be left out.
template <typename T>
bool is_same_view(const View<T>& a, const View<T>& b, std::span<const BodyId> ignored) {
  const auto fields_of = [](const View<T>& view) {
    const auto& [origin, range, facing, fov, filter, arc_tolerance, penetration, clip, side] = view;
    [[maybe_unused]] const auto& [mask, ignore, elevation] = filter;
    return std::tie(origin, range, facing, fov, mask, elevation, arc_tolerance, penetration, clip, side);
  };
  return fields_of(a) == fields_of(b) &&
         std::equal(ignored.begin(), ignored.end(), a.filter.ignore.begin(), a.filter.ignore.end());
}

/// Why a view can have no polygon, or `Status::ok`.
template <typename T>
Status validate_level(const Scene<T>& scene, const View<T>& view) {
  const Status status = sightline::validate(scene, view);
  return status == Status::ok && slopes(view.filter) ? Status::sloping_sight : status;
}

/// A checked view, in the terms that the builders use.
template <typename T>
struct CheckedView {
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
  std::optional<Real2> side;

  CheckedView() = default;

  CheckedView(const Aabb<T>& scene_bounds, const View<T>& view)
      : origin(flushed(view.origin)),
        bounds(scene_bounds),
        frame(view.clip ? shared(bounds, joined(flushed(*view.clip), origin)) : bounds),
        is_clipped(view.clip && frame != bounds),
        range(finite_reach(view.range)),
        tolerance(static_cast<double>(view.arc_tolerance)),
        penetration(slopes(view.filter) ? 0 : finite_reach(view.penetration)),
        opening(turns_in(view.fov)),
        facing(unit(safely_scaled(view.facing))),
        side(view.side) {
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
      right = safely_scaled(turned(safely_scaled(view.facing), {half.x, -half.y}));
      left = safely_scaled(turned(safely_scaled(view.facing), half));
    }
  }
};

}  // namespace sightline::detail
