#pragma once

#include <sightline/query/detail/first_contact.hpp>
#include <sightline/query/detail/hit_point.hpp>
#include <sightline/query/detail/spanning_walls.hpp>
#include <sightline/query/hit.hpp>
#include <sightline/scene/detail/access.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace sightline::detail {

template <typename T>
Status validate_cast(const Scene<T>& scene, const Ray<T>& ray, const T& max_distance) {
  return first_error(scene.status(), validate(ray), validate_reach(max_distance, Status::invalid_range));
}

template <typename T>
void name_wall(const SceneStore<T>& store, const Wall<T>& wall, Hit<T>& hit) {
  hit.body = store.id_of(wall.body);
  hit.part = wall.part();
  hit.wall = wall.number();
}

template <typename T>
void describe_hit(const SceneStore<T>& store, const ExactRay& ray, const Wall<T>& wall, const Impacts<T>& impacts,
                  const Impact<T>& impact, Hit<T>& hit) {
  hit.point = impact.point;
  impacts.describe(ray, impact, hit.normal, hit.distance);
  name_wall(store, wall, hit);
  if (const TileMap<T>* tiles = store.tile_map(wall.body)) hit.cell = tiles->cell_behind(wall, ray, impact.point);
}

/// How far a ray goes.
struct RayLimit {
  double distance;
  double t;
  double reach;  ///< A wall just past `t` may still be close enough to a hit for rounding to reach it.

  template <typename T>
  static RayLimit of(const ExactRay& ray, const T& max_distance) {
    const double distance = finite_reach(max_distance);
    const double scale = 1 / length(ray.direction());
    const double margin = unfused(4 * impact_error<T> * (taxicab(ray.origin) + distance));
    return {distance, unfused(distance * scale), unfused((distance + margin) * scale)};
  }

  template <typename T>
  bool holds(const ExactRay& ray, const Contact<T>& contact) const {
    return is_within(ray, contact, distance, t);
  }
};

/// A checked ray in a scene, in full generality.
template <typename T>
class Cast {
 public:
  /// It is level, unless it is a `shot`. It knows nothing of caps.
  Cast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter, const T& max_distance,
       const SlopingLine* shot = nullptr)
      : store_(SceneAccess::store(scene)),
        blocking_(store_.blocking(levelled(filter), flushed(ray.origin), false)),
        ray_(ExactRay::along(blocking_.viewer, ray.direction)),
        limit_(RayLimit::of(ray_, max_distance)),
        start_(store_.walls().locate(blocking_.viewer)) {
    blocking_.shot = shot;
  }

  /// Returns the wall that was hit, or null.
  const Wall<T>* first(std::optional<Hit<T>>& hit) const {
    if (const Wall<T>* entered = wall_entered(store_, blocking_, ray_, start_))
      return describe_entry(*entered, hit.emplace()), entered;
    const WallIndex<T>& walls = store_.walls();

    const Passage<T> passage = walls.first_in_mesh(ray_, start_, limit_.reach, blocking_);
    SpanningWalls<T> spanning(ray_);
    Contact<T> contact;
    if (passage.wall < unsure) {
      contact = contact_with(walls[passage.wall]);
      spanning.add(*contact.wall);
    }
    contact = nearer_contact(walls, ray_, start_, limit_.reach, blocking_, contact, passage.wall == unsure,
                             [&](const Wall<T>& wall) {
                               if (blocking_.admits(wall) && spanning.spans(wall)) spanning.add(wall);
                             });
    if (is_terrain(contact)) return go_past(contact, hit);
    if (contact.wall == nullptr || !limit_.holds(ray_, contact)) return nullptr;

    const Wall<T>& wall = Wall<T>::of(contact.wall);
    const Impacts<T> impacts(ray_.origin, wall);
    Impact<T> impact = impacts.of(ray_);
    const bool is_settled = keeps_to_passage(walls.mesh(), passage, ray_, impact) && spanning.are_clear_of(impact) &&
                            keep_to_near_side(walls, passage, wall, impact);
    describe_hit(store_, ray_, wall, impacts, impact, hit.emplace());
    if (!is_settled) hit->point = HitPointSearch<T>(store_, blocking_, ray_, start_, wall).find();
    return &wall;
  }

  void all(std::vector<Hit<T>>& hits) const {
    // The hits are their own scratch memory: until they are in order, each holds just its wall, in `body.index`.
    const WallIndex<T>& walls = store_.walls();
    const auto collect = [&](const Wall<T>& wall) {
      if (ray_.shut_by(wall) != 0 && blocking_(wall) && limit_.holds(ray_, contact_with(wall))) {
        hits.push_back({.body = {walls.index_of(wall), 0}});
      }
      return false;
    };
    walls.walk_mesh(ray_, start_, limit_.t, collect);
    walls.walk_loose(ray_, limit_.t, collect);
    const auto contact_of = [&](const Hit<T>& hit) { return contact_with(walls[hit.body.index]); };
    const auto body_of = [&](const Hit<T>& hit) { return walls[hit.body.index].body; };
    const auto sort = [&](bool by_body) {
      std::sort(hits.begin(), hits.end(), [&](const Hit<T>& a, const Hit<T>& b) {
        return by_body && body_of(a) != body_of(b) ? body_of(a) < body_of(b)
                                                   : comes_first(ray_, contact_of(a), contact_of(b));
      });
    };
    const auto is_at_or_past = [&](const Hit<T>& a, const Hit<T>& b) {
      return compare(ray_, contact_of(a), contact_of(b)) >= 0;
    };
    const auto is_repeat = [&](const Hit<T>& a, const Hit<T>& b) {
      return body_of(a) == body_of(b) && compare(ray_, contact_of(a), contact_of(b)) == 0;
    };
    // The mesh gives its walls in order.
    if (std::adjacent_find(hits.begin(), hits.end(), is_at_or_past) != hits.end()) {
      sort(true);
      hits.erase(std::unique(hits.begin(), hits.end(), is_repeat), hits.end());
      sort(false);
    }

    const Wall<T>* const entered = wall_entered(store_, blocking_, ray_, start_);
    if (entered != nullptr) describe_entry(*entered, *hits.emplace(hits.begin()));
    std::optional<Vec2<T>> previous = entered != nullptr ? std::optional(blocking_.viewer) : std::nullopt;
    T reached = 0;
    for (std::size_t i = entered != nullptr ? 1 : 0; i < hits.size(); ++i) {
      Hit<T>& hit = hits[i];
      const bool is_last_here = i + 1 == hits.size() || !is_at_or_past(hit, hits[i + 1]);
      const Wall<T>& wall = walls[hit.body.index];
      describe_hit(store_, ray_, wall, {ray_.origin, wall}, careful_impact_on(ray_, wall), hit);
      hit.point = HitPointSearch<T>(store_, blocking_, ray_, start_, wall, previous).find();
      hit.distance = reached = greater(hit.distance, reached);
      if (is_last_here) previous = hit.point;
    }
  }

 private:
  Contact<T> contact_with(const Wall<T>& wall) const { return {&wall, ray_.reach_of(wall)}; }

  SIGHTLINE_DETAIL_NOINLINE const Wall<T>* go_past(const Contact<T>& terrain, std::optional<Hit<T>>& hit) const {
    const WallIndex<T>& walls = store_.walls();
    const Contact<T> contact = contact_past(walls, ray_, start_, limit_.reach, blocking_, terrain);
    if (contact.wall == nullptr || !limit_.holds(ray_, contact)) return nullptr;
    const Wall<T>& wall = Wall<T>::of(contact.wall);
    describe_hit(store_, ray_, wall, {ray_.origin, wall}, careful_impact_on(ray_, wall), hit.emplace());

    // A ray passes the very point where two terrain walls cross, and sight does not. No point behind that is in sight.
    Shutter<T> shutter(both_sides);
    const auto offer = [&](const Wall<T>& met) {
      if (blocking_(met) && ray_.shut_by(met) != 0 && compare(ray_, contact_with(met), contact) < 0)
        shutter.meet(met, ray_.shut_by(met));
      return false;
    };
    walls.walk_mesh(ray_, start_, terrain.t, offer);
    walls.walk_loose(ray_, terrain.t, offer);
    hit->point =
        HitPointSearch<T>(store_, shutter.open() == 0 ? blocking_.without_terrain() : blocking_, ray_, start_, wall)
            .find();
    return &wall;
  }

  /// The hit of a ray that starts on `wall`, and heads into solid ground.
  SIGHTLINE_DETAIL_COLD void describe_entry(const Wall<T>& wall, Hit<T>& hit) const {
    name_wall(store_, wall, hit);
    hit.point = blocking_.viewer;
    const int slant = sign(turn(ray_.tail, ray_.tip, wall.a, wall.b));
    const Real2 normal = slant == 0 ? ray_.direction() * -1 : left_of(Real2(wall.b) - wall.a) * slant;
    hit.normal = flushed(rounded<T>(unit(normal)));
    if (const TileMap<T>* tiles = store_.tile_map(wall.body))
      hit.cell = tiles->cell_entered(wall, ray_, blocking_.filter.mask);
  }

  const SceneStore<T>& store_;
  Blocking<T> blocking_;
  ExactRay ray_;
  RayLimit limit_;
  Location start_;
};

template <typename T>
SIGHTLINE_DETAIL_NOINLINE void cast_any_ray(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter,
                                            T max_distance, std::optional<Hit<T>>& hit) {
  Cast<T>(scene, ray, filter, max_distance).first(hit);
}

}  // namespace sightline::detail
