#pragma once

#include <sightline/geometry/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

/// The tutorials' loops, as a baseline. They are in float with no care for exactness.
namespace bench::textbook {

using Point = sightline::Vec2<float>;
using Walls = std::span<const sightline::Segment<float>>;

/// In multiples of the direction, or infinity.
inline float closest_hit(const sightline::Ray<float>& ray, Walls walls) {
  float best = std::numeric_limits<float>::infinity();
  for (const auto& wall : walls) {
    const Point edge = wall.b - wall.a;
    const Point offset = wall.a - ray.origin;
    const float slant = ray.direction.x * edge.y - ray.direction.y * edge.x;
    if (slant == 0) continue;
    const float t = (offset.x * edge.y - offset.y * edge.x) / slant;
    const float u = (offset.x * ray.direction.y - offset.y * ray.direction.x) / slant;
    if (u >= 0 && u <= 1 && t > 0 && t < best) best = t;
  }
  return best;
}

/// The area of the polygon from three rays for each corner, each tested against every wall.
inline double vertex_rays_area(Point viewer, std::span<const Point> corners, Walls walls) {
  std::vector<std::pair<float, Point>> hits;
  for (const Point corner : corners) {
    const float angle = std::atan2(corner.y - viewer.y, corner.x - viewer.x);
    for (const float nudge : {-1e-4F, 0.0F, 1e-4F}) {
      const auto ray = sightline::Ray<float>::from_angle(viewer, angle + nudge);
      const float distance = closest_hit(ray, walls);
      if (std::isfinite(distance)) hits.emplace_back(angle + nudge, ray.direction * distance);
    }
  }
  std::sort(hits.begin(), hits.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  double twice = 0;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const Point a = hits[i].second;
    const Point b = hits[(i + 1) % hits.size()].second;
    twice += double{a.x * b.y - a.y * b.x};
  }
  return twice / 2;
}

}  // namespace bench::textbook
