#pragma once

#include <sightline/geometry/detail/impact.hpp>
#include <sightline/query/detail/sight_line.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <limits>

// `impact_on` keeps a hit's point on the near side of the wall that was hit. But rounding also moves it sideways, and
// that may put it behind a corner that the ray grazed, or through the next wall of a room.

namespace sightline::detail {

/// Whether a point is ahead of the edge behind a ray's origin, which runs from a corner on its left to one on its
/// right.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool is_ahead_of_start(const Mesh<T>& mesh, Index start, Index lefts, Vec2<T> point) {
  const Index from = start + static_cast<Index>(std::countr_zero(lefts & ~(lefts >> 1 | lefts << 2)));
  return mesh.vertices.orient(mesh.point(from), mesh.point(Mesh<T>::next(from)), point) > 0;
}

/// Whether the line from `origin` to the rounded point of a hit crosses just the edges of the mesh that the ray did.
///
/// Both keep within a corridor about the ray. If every vertex on the way is outside it, then every edge on the way
/// spans it, and the only other way out is backwards.
template <typename T>
bool keeps_to_passage(const Mesh<T>& mesh, const Passage<T>& passage, const ExactRay& ray, const Impact<T>& impact) {
  const double half_width = error_of(impact, ray);
  const auto clearance = static_cast<double>(passage.clearance);
  if (clearance <= half_width * taxicab(Pair::of(ray.direction()))) return false;

  // The edge behind the origin spans the ray with that clearance, and is at most twice `start_size` long. That bounds
  // its slant, and so how far the hit is from it.
  return impact.t * clearance > 2 * half_width * static_cast<double>(passage.start_size) ||
         is_ahead_of_start(mesh, passage.start, passage.lefts, impact.point);
}

/// Finds the point for a hit by asking the scene, where the quick proofs above fail.
template <typename T>
class HitPointSearch {
 public:
  HitPointSearch(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& ray, Location start,
                 const Segment<T>& wall)
      : store_(store),
        blocking_(blocking),
        ray_(ray),
        start_(start),
        wall_(wall),
        starts_in_dark_(dark_sides(store, blocking, ray, start) == both_sides) {}

  /// Tries the numbers round the hit, and then round places further and further back. The origin is the last resort.
  SIGHTLINE_DETAIL_COLD Vec2<T> find() const {
    const Impact<T> impact = careful_impact_on(ray_, wall_);
    if (is_safe(impact.point)) return impact.point;
    constexpr auto epsilon = static_cast<double>(std::numeric_limits<T>::epsilon());
    constexpr std::array<Real2, 9> steps{
        {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
    const Aabb<T> valid = padded(Aabb<T>{}, static_cast<T>(limits::coordinate));
    const double distance = impact.t * length(ray_.direction());
    const double grain =
        greater(greater(epsilon * magnitude(Aabb<T>{impact.point, impact.point}), 0x1p-52 * distance), 2 * least<T>);
    for (double back = grain; back < 0x1p60 * distance; back += back) {
      const Real2 place = ray_.at(impact.t / (1 + back / distance));
      for (const Real2 step : steps) {
        const Vec2<T> point = kept_in(valid, place + step * grain);
        if (point != blocking_.viewer && is_safe(point)) return point;
      }
    }
    return blocking_.viewer;
  }

 private:
  bool is_safe(Vec2<T> point) const {
    if (point == blocking_.viewer) return true;
    if (is_behind(wall_, ray_.origin, point)) return false;
    const ExactRay line = ExactRay::toward(ray_.origin, point);
    const Sides open = sides_left_open_in_full(store_.walls(), line, start_, both_sides, blocking_, {});
    const Sides dark = open == 0 || starts_in_dark_ ? 0 : dark_sides(store_, blocking_, line, start_);
    return (open & ~dark) != 0 && !changes_sides(point) && !is_cornered(point);
  }

  /// A thin wall through the origin blocks nothing, but the point belongs on the side of it that the ray leaves by.
  bool changes_sides(Vec2<T> point) const {
    bool changes = false;
    store_.walls().for_each_through(blocking_.viewer, start_, [&](const Wall<T>& wall) {
      changes |= blocking_.admits(wall) &&
                 sign(turn(wall.a, wall.b, ray_.tail, ray_.tip)) * sign(orient(wall.a, wall.b, point)) < 0;
    });
    return changes;
  }

  /// Whether the point is on another wall, which juts out in front of the one that was hit. A ray that went on from
  /// there would not meet that wall, since it would be at a distance of zero.
  bool is_cornered(Vec2<T> point) const {
    const int near_side = sign(orient(wall_.a, wall_.b, ray_.origin));
    const auto is_in_front = [&](Vec2<T> end) {
      return sign(orient(wall_.a, wall_.b, end)) == near_side && ray_.side(end) != 0;
    };
    bool juts = false;
    store_.walls().for_each_through(point, store_.walls().locate(point), [&](const Wall<T>& wall) {
      juts |= blocking_(wall) && (is_in_front(wall.a) || is_in_front(wall.b));
    });
    return juts;
  }

  const SceneStore<T>& store_;
  const Blocking<T>& blocking_;
  const ExactRay& ray_;
  Location start_;
  const Segment<T>& wall_;
  bool starts_in_dark_;  ///< The ray goes straight into a solid, so nothing on it is in sight.
};

}  // namespace sightline::detail
