#pragma once

#include <sightline/geometry/detail/impact.hpp>
#include <sightline/query/detail/sight_line.hpp>
#include <sightline/query/detail/solid_edges.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <optional>

// `impact_on` keeps a hit's point on the near side of the wall that was hit. But rounding also moves it sideways, and
// that may put it behind a corner that the ray grazed, or through the next wall of a room. And a viewer on
// a wall sees both its sides, so the point may stay on one only if that is the outside of a solid.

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

/// Takes an impact off its wall, unless that is the outside of a solid. No other wall passes through its point. Returns
/// false if only the scene can tell.
template <typename T>
bool keep_to_near_side(const Wall<T>& wall, Impact<T>& impact) {
  if (wall.has_solid_behind(impact.slant) || !impact.is_on_wall) [[likely]] {
    return true;
  }
  if (wall.is_solid() && !wall.has(Trait::terrain) && !wall.is_side_trusted()) return false;
  impact.point = stepped_off(wall, impact);
  return true;
}

/// The same for the first wall of a ray, which may be the one that its passage through the mesh ended at.
template <typename T>
bool keep_to_near_side(const WallIndex<T>& walls, const Passage<T>& passage, const Wall<T>& wall, Impact<T>& impact) {
  const bool is_shared = wall.is_meshed() && walls.is_shared_with_solid(passage.neighbor);
  return !(is_shared && impact.is_on_wall) && keep_to_near_side(wall, impact);
}

/// Finds the point for a hit by asking the scene, where the quick proofs above fail.
template <typename T>
class HitPointSearch {
 public:
  /// For a ray that has gone through other walls, `previous` is the point of its hit on the last of those.
  HitPointSearch(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& ray, Location start,
                 const Wall<T>& wall, std::optional<Vec2<T>> previous = {})
      : store_(store), blocking_(blocking), ray_(ray), start_(start), wall_(wall), previous_(previous) {}

  /// Tries the numbers round the hit, and then round places further and further back. The origin is the last resort.
  SIGHTLINE_DETAIL_COLD Vec2<T> find() const {
    const Impact<T> impact = careful_impact_on(ray_, wall_);
    if (is_safe(impact.point)) return impact.point;
    const Vec2<T> in_front = stepped_off(wall_, impact);
    if (impact.is_on_wall && is_valid(in_front) && is_safe(in_front)) return in_front;
    constexpr auto epsilon = static_cast<double>(std::numeric_limits<T>::epsilon());
    constexpr std::array<Real2, 9> steps{
        {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
    const Aabb<T> valid = padded(Aabb<T>{}, static_cast<T>(limits::coordinate));
    const double distance = impact.t * length(ray_.direction());
    const double least_step =
        greater(greater(epsilon * magnitude(Aabb<T>{impact.point, impact.point}), 0x1p-52 * distance), 2 * least<T>);
    for (double back = least_step; back < 0x1p60 * distance; back += back) {
      const Real2 place = ray_.at(impact.t / (1 + back / distance));
      for (const Real2 step : steps) {
        const Vec2<T> point = kept_in(valid, place + step * least_step);
        if (point != blocking_.viewer && is_safe(point)) return point;
      }
    }
    return blocking_.viewer;
  }

 private:
  bool is_safe(Vec2<T> point) const {
    if (point == blocking_.viewer) return true;
    if (is_behind(wall_, ray_.origin, point) || (!blocking_.is_solid(wall_) && lies_on(wall_, point))) return false;
    return (previous_ ? follows_previous(point) : is_in_sight(point)) && !changes_sides(point) && !is_cornered(point) &&
           sees_one_side(store_, blocking_, ray_, point);
  }

  bool is_in_sight(Vec2<T> point) const {
    const ExactRay line = ExactRay::toward(ray_.origin, point);
    const Sides open = sides_left_open_in_full(store_.walls(), line, start_, Shutter<T>(both_sides), blocking_, {});
    return open != 0 && (open & ~dark_sides(store_, blocking_, line, start_)) != 0;
  }

  /// Whether the only walls between the previous hit and the point are those that the ray has gone through.
  bool follows_previous(Vec2<T> point) const {
    const Contact<T> contact{&wall_, ray_.reach_of(wall_)};
    const auto blocks = [&](const Wall<T>& wall) {
      return blocking_(wall) && (ray_.shut_by(wall) == 0 || compare(ray_, {&wall, ray_.reach_of(wall)}, contact) >= 0);
    };
    const WallIndex<T>& walls = store_.walls();
    return point == *previous_ || sides_left_open(walls, ExactRay::toward(*previous_, point), walls.locate(*previous_),
                                                  both_sides, blocks) != 0;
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
  const Wall<T>& wall_;
  std::optional<Vec2<T>> previous_;
};

}  // namespace sightline::detail
