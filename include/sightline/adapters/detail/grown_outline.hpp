#pragma once

#include <sightline/geometry/detail/real2.hpp>
#include <sightline/geometry/detail/trigonometry.hpp>
#include <sightline/geometry/detail/validate.hpp>
#include <sightline/scene/body.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace sightline::detail {

/// The outline of all that is within `radius + skin` of a core: a point, a segment, or a convex ring that runs
/// counter-clockwise. With no skin its corners are on the arcs. With one its sides touch them, so that it holds the
/// whole shape. Empty if the radius is past the limits.
template <typename T>
std::vector<Vec2<T>> grown_outline(std::span<const Vec2<T>> core, T radius, T skin, T tolerance) {
  std::vector<Vec2<T>> corners(core.begin(), core.end());
  if (validate_coordinate(radius) != Status::ok) return {};
  const double reach = static_cast<double>(radius) + static_cast<double>(skin);
  if (reach <= 0 || !std::all_of(core.begin(), core.end(), is_valid<T>)) return corners;
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
  if (corners.size() == 1 && skin == 0) return circle_points<T>({corners[0], radius}, tolerance);

  // A bare skin is too thin for its arcs to show, so it is mitred, and a box keeps to four walls.
  const double widest_step = full_turn<double> / (radius > 0 ? chord_count(static_cast<double>(tolerance)) : 3);
  const std::size_t count = corners.size();
  const auto normal_after = [&](std::size_t i) {
    return count == 1 ? Real2{0, -1} : left_of(unit(Real2(corners[i % count]) - corners[(i + 1) % count]));
  };
  std::vector<Vec2<T>> outline;
  for (std::size_t i = 0; i < count; ++i) {
    const Real2 start = normal_after(i + count - 1);
    const double turn = count == 1 ? full_turn<double> : std::abs(angle_between(start, normal_after(i)));
    const auto steps = greater(Index{1}, static_cast<Index>(std::ceil(turn / widest_step)));
    const double step = turn / steps;
    const auto add = [&](double steps_in, double distance) {
      outline.push_back(rounded<T>(Real2(corners[i]) + turned(start, at_angle(unfused(steps_in * step))) * distance));
    };
    for (Index j = 0; j <= steps && skin == 0; ++j) add(j, reach);
    for (Index j = 0; j < steps && skin != 0; ++j) add(j + 0.5, reach / at_angle(step / 2).x);
  }
  return outline;
}

}  // namespace sightline::detail
