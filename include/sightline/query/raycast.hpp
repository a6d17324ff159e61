#pragma once

#include <sightline/query/hit_point.hpp>
#include <sightline/scene/scene.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

namespace sightline {

/// Where a ray meets a wall.
template <typename T>
struct Hit {
  /// On the wall, or rounded to its near side. For the first hit of a ray, `line_of_sight` holds from the origin to
  /// here.
  Vec2<T> point{0, 0};
  Vec2<T> normal{0, 0};  ///< Of unit length, facing the ray. At a corner, that of the wall met more squarely.
  T distance = 0;        ///< From the ray's origin, in world units.
  BodyId body{};
  std::optional<Cell> cell{};  ///< The solid cell of the unrounded hit, if the body is a tile map.
};

namespace detail {

/// The order of contacts: by distance, then the squarest, so that a corner's normal does not depend on a ring's
/// winding, and then the last in the index.
template <typename T>
bool comes_first(const Heading& ray, const Contact<T>& p, const Contact<T>& q) {
  int order = compare(ray, p, q);
  if (order == 0) order = -compare_slants(ray, *p.wall, *q.wall);
  return order != 0 ? order < 0 : p.wall > q.wall;
}

/// Looks for a contact before `best` among the loose walls, and among the still ones too if `with_still`.
/// `notice(wall)` is shown all the walls that are looked at.
template <typename T, typename Blocks, typename Notice>
SIGHTLINE_DETAIL_NOINLINE Contact<T> nearer_contact(const WallIndex<T>& walls, const Heading& ray, Location start,
                                                    double reach, const Blocks& blocks, Contact<T> best,
                                                    bool with_still, const Notice& notice) {
  if (best.wall != nullptr) reach = lesser(reach, best.t);
  const auto offer = [&](const Wall<T>& wall) {
    notice(wall);
    if (ray.shut_by(wall) == 0 || !blocks(wall)) return false;
    const Contact<T> contact{&wall, ray.reach_of(wall)};
    if (best.wall == nullptr || comes_first(ray, contact, best)) best = contact;
    reach = lesser(reach, best.t);
    return true;
  };
  if (with_still) walls.walk_still(ray, start, reach, offer);
  walls.walk_loose(ray, reach, offer);
  return best;
}

/// The first wall on a ray for which `blocks(wall)` holds. Walls past `t = reach` may be passed over.
template <Rays Kind = Rays::scattered, typename T, typename Blocks>
Contact<T> first_contact(const WallIndex<T>& walls, const Heading& ray, Location start, double reach,
                         const Blocks& blocks) {
  const Index still = walls.template first_still<Kind>(ray, start, reach, blocks).wall;
  const Contact<T> found = still < unsure ? Contact<T>{&walls[still], ray.reach_of(walls[still])} : Contact<T>{};
  if (still != unsure && walls.loose().empty()) return found;
  return nearer_contact(walls, ray, start, reach, blocks, found, still == unsure, [](const Wall<T>& /*wall*/) {});
}

template <typename T>
Status validate_cast(const Scene<T>& scene, const Ray<T>& ray, const T& max_distance) {
  return first_error(scene.status(), validate(ray), validate_reach(max_distance, Status::invalid_range));
}

template <typename T>
void describe_hit(const World<T>& world, const Heading& ray, const Wall<T>& wall, const Impact<T>& impact,
                  Hit<T>& hit) {
  const Real2 along = Real2(wall.b) - wall.a;
  hit.point = impact.point;
  hit.normal = rounded<T>(left_of(along) / std::copysign(length(along), impact.slant));
  hit.distance = static_cast<T>(impact.t * length(ray.direction()));
  hit.body = world.id_of(wall.body);
  if (const TileMap<T>* tiles = world.tile_map(wall.body)) hit.cell = tiles->cell_behind(wall, ray, impact.point);
}

/// A checked ray in a scene, in full generality.
template <typename T>
class Cast {
 public:
  Cast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter, const T& max_distance)
      : world_(world_of(scene)),
        blocking_(world_.blocking(filter, flushed(ray.origin), false)),
        ray_(Heading::along(blocking_.viewer, ray.direction)),
        distance_(finite_reach(max_distance)),
        reach_(distance_ / length(ray_.tip)),
        start_(world_.walls().locate(blocking_.viewer)) {}

  void first(std::optional<Hit<T>>& hit) const {
    const WallIndex<T>& walls = world_.walls();
    // A wall just past the greatest distance may still be close enough to the hit for rounding to reach it.
    const double reach = reach_ + 4 * impact_error<T> * (taxicab(ray_.origin) + distance_) / length(ray_.tip);
    const Passage<T> passage = walls.first_still(ray_, start_, reach, blocking_);
    SpanningWalls<T> spanning(ray_);
    Contact<T> contact;
    if (passage.wall < unsure) {
      contact = contact_with(walls[passage.wall]);
      spanning.offer(*contact.wall);
    }
    contact = nearer_contact(walls, ray_, start_, reach, blocking_, contact, passage.wall == unsure,
                             [&](const Wall<T>& wall) { blocking_.admits(wall) ? spanning.offer(wall) : void(); });
    if (contact.wall == nullptr || !is_within(ray_, contact, distance_, reach_)) return;

    const Wall<T>& wall = Wall<T>::of(contact.wall);
    describe_hit(world_, ray_, wall, impact_on(ray_, wall), hit.emplace());
    if (!keeps_to_passage(walls.mesh(), passage, ray_, hit->point) || !spanning.are_clear_of(hit->point, wall)) {
      hit->point = point_in_sight(wall);
    }
  }

  void all(std::vector<Hit<T>>& hits) const {
    // The hits are their own scratch memory: until they are in order, each holds just its wall, in `body.index`.
    const WallIndex<T>& walls = world_.walls();
    const auto collect = [&](const Wall<T>& wall) {
      if (blocking_(wall) && ray_.shut_by(wall) != 0 && is_within(ray_, contact_with(wall), distance_, reach_)) {
        hits.push_back({.body = {walls.index_of(wall), 0}});
      }
      return false;
    };
    walls.walk_still(ray_, start_, reach_, collect);
    walls.walk_loose(ray_, reach_, collect);
    const auto contact_of = [&](const Hit<T>& hit) { return contact_with(walls[hit.body.index]); };
    const auto body_of = [&](const Hit<T>& hit) { return walls[hit.body.index].body; };
    const auto sort = [&](bool by_body) {
      std::sort(hits.begin(), hits.end(), [&](const Hit<T>& a, const Hit<T>& b) {
        return by_body && body_of(a) != body_of(b) ? body_of(a) < body_of(b)
                                                   : comes_first(ray_, contact_of(a), contact_of(b));
      });
    };
    const auto is_repeat = [&](const Hit<T>& a, const Hit<T>& b) {
      return body_of(a) == body_of(b) && compare(ray_, contact_of(a), contact_of(b)) == 0;
    };
    sort(true);
    hits.erase(std::unique(hits.begin(), hits.end(), is_repeat), hits.end());
    sort(false);

    T reached = 0;
    for (Hit<T>& hit : hits) {
      const Wall<T>& wall = walls[hit.body.index];
      describe_hit(world_, ray_, wall, careful_impact_on(ray_, wall), hit);
      if (&hit == hits.data()) hit.point = point_in_sight(wall);
      hit.distance = reached = greater(hit.distance, reached);
    }
  }

 private:
  Contact<T> contact_with(const Wall<T>& wall) const { return {&wall, ray_.reach_of(wall)}; }

  Vec2<T> point_in_sight(const Wall<T>& wall) const {
    return HitPointSearch<T>(world_, blocking_, ray_, start_, wall).find();
  }

  const World<T>& world_;
  Blocking<T> blocking_;
  Heading ray_;
  double distance_;
  double reach_;
  Location start_;
};

template <typename T>
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void cast_any_ray(const Scene<T>& scene, const Ray<T>& ray,
                                                                 const Filter& filter, T max_distance,
                                                                 std::optional<Hit<T>>& hit) {
  Cast<T>(scene, ray, filter, max_distance).first(hit);
}

}  // namespace detail

/// The first wall that a ray meets at a distance above zero and at most `max_distance`. Wall ends count, parallel
/// walls do not, and the bounds are not walls. Bad input gives no hit.
template <typename T>
SIGHTLINE_DETAIL_HOT std::optional<Hit<T>> raycast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter = {},
                                                   std::type_identity_t<T> max_distance = unlimited<T>) {
  using namespace detail;
  std::optional<Hit<T>> hit;
  if (validate_cast(scene, ray, max_distance) != Status::ok) [[unlikely]] {
    return hit;
  }

  // Most rays have no limit, no loose walls to look at and no close calls. They are so short that set-up would show.
  const World<T>& world = world_of(scene);
  const WallIndex<T>& walls = world.walls();
  const Vec2<T> origin = flushed(ray.origin);
  if (max_distance >= unlimited<T> && walls.loose().empty() && is_plain(ray.direction)) [[likely]] {
    const Passage<T> passage = walls.first_still(origin, ray.direction, walls.locate(origin), unlimited<T>,
                                                 world.blocking(filter, origin, false));
    if (passage.wall == none) return hit;
    if (passage.wall != unsure) [[likely]] {
      const Heading heading{origin, {0, 0}, ray.direction};
      const Wall<T>& wall = walls[passage.wall];
      describe_hit(world, heading, wall, impact_on(heading, wall), hit.emplace());
      if (keeps_to_passage(walls.mesh(), passage, heading, hit->point)) [[likely]] {
        return hit;
      }
    }
  }
  cast_any_ray(scene, ray, filter, max_distance, hit);
  return hit;
}

/// Every hit along a ray, nearest first. A body is hit once at any one point, even where two of its walls meet.
template <typename T>
Status raycast_all(const Scene<T>& scene, const Ray<T>& ray, std::vector<Hit<T>>& hits, const Filter& filter = {},
                   std::type_identity_t<T> max_distance = unlimited<T>) {
  hits.clear();
  const Status status = detail::validate_cast(scene, ray, max_distance);
  if (status == Status::ok) detail::Cast<T>(scene, ray, filter, max_distance).all(hits);
  return status;
}

}  // namespace sightline
