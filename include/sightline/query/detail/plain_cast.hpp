#pragma once

#include <sightline/query/detail/cast.hpp>
#include <sightline/query/detail/hit_point.hpp>

#include <array>
#include <optional>
#include <span>

namespace sightline::detail {

/// Casts the rays that come close to no tie and meet no terrain, which nearly all are, and hands the others to a
/// `Cast`. The answers are the same.
template <typename T>
class PlainCaster {
 public:
  /// The scene and the distance have been checked. The filter is not copied, which would show in the time of a ray.
  PlainCaster(const Scene<T>& scene, const Filter& filter, T max_distance)
      : scene_(scene), store_(SceneAccess::store(scene)), filter_(filter), max_distance_(max_distance) {}

  /// The first corner of a triangle close to the ray's origin, or `none` if the ray is not plain or not valid.
  Index hint(const Ray<T>& ray) const {
    return is_plain(ray.direction) && is_plain_origin(ray.origin) ? store_.walls().hint(ray.origin) : none;
  }

  PlainWalk<T> start(const Ray<T>& ray, Index hint) const {
    if (hint == none) [[unlikely]] {
      return {};
    }
    const Mesh<T>& mesh = store_.walls().mesh();
    return {mesh, mesh.locate_quickly(ray.origin, hint), ray.origin, ray.direction};
  }

  /// `hit` is empty.
  void finish(const Ray<T>& ray, const PlainWalk<T>& walk, std::optional<Hit<T>>& hit) const {
    if (!(store_.walls().loose().empty() ? finish_simply(ray, walk, hit) : finish_generally(ray, walk, hit)))
      cast_with_care(ray, hit);
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE void cast_with_care(const Ray<T>& ray, std::optional<Hit<T>>& hit) const {
    if (validate(ray) == Status::ok) cast_any_ray(scene_, ray, filter_, max_distance_, hit);
  }

  auto blocking_from(Vec2<T> origin) const {
    return [this, origin](const Wall<T>& wall) {
      if (Blocking<T>::surely_blocks(wall, filter_)) [[likely]] {
        return true;
      }
      return blocking_in_full(origin)(wall);
    };
  }

  SIGHTLINE_DETAIL_NOINLINE Blocking<T> blocking_in_full(Vec2<T> origin) const {
    return store_.blocking(levelled(filter_), origin, false);
  }

  /// Most rays have no loose walls to look at. They are so short that set-up would show.
  bool finish_simply(const Ray<T>& given, PlainWalk<T> walk, std::optional<Hit<T>>& hit) const {
    const WallIndex<T>& walls = store_.walls();
    const ExactRay ray{walk.origin(), {0, 0}, given.direction};
    const bool is_limited = max_distance_ < unlimited<T> && walk.is_sure();
    const RayLimit limit = is_limited ? RayLimit::of<T>(ray, max_distance_) : RayLimit{};
    const Passage<T> passage =
        walls.finish(walk, is_limited ? walls.limit_of(ray, limit.reach) : unlimited<T>, blocking_from(walk.origin()));
    if (passage.wall >= unsure) return passage.wall == none;
    const Wall<T>& wall = walls[passage.wall];
    const Impacts<T> impacts(ray.origin, wall);
    const Impact<T> impact = impacts.of(ray);
    if (is_limited && !limit.holds<T>(ray, {&wall, impact.t})) return true;
    if (wall.has(Trait::terrain) || !keeps_to_passage(walls.mesh(), passage, ray, impact)) return false;
    describe_hit(store_, ray, wall, impacts, impact, hit.emplace());
    return true;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT bool finish_generally(const Ray<T>& given, PlainWalk<T> walk,
                                                                       std::optional<Hit<T>>& hit) const {
    if (!walk.is_sure()) return false;
    const WallIndex<T>& walls = store_.walls();
    const auto blocking = blocking_from(walk.origin());
    const ExactRay ray{walk.origin(), {0, 0}, given.direction};
    const bool is_limited = max_distance_ < unlimited<T>;
    const RayLimit limit = is_limited ? RayLimit::of<T>(ray, max_distance_) : RayLimit{0, 0, 1e60};
    const Passage<T> passage =
        walls.finish(walk, is_limited ? walls.limit_of(ray, limit.reach) : unlimited<T>, blocking);
    if (passage.wall == unsure) return false;
    SpanningWalls<T> spanning(ray);
    Contact<T> contact;
    double reach = limit.reach;
    const auto offer = [&](const Wall<T>& wall) {
      const Contact<T> rival{&wall, ray.reach_of(wall)};
      if (rival.t <= 0 || (contact.wall != nullptr && !comes_first(ray, rival, contact))) return;
      contact = rival;
      reach = lesser(reach, rival.t);
    };
    if (passage.wall != none) {
      contact = {&walls[passage.wall], ray.reach_of(walls[passage.wall])};
      reach = lesser(reach, contact.t);
    }
    walls.walk_loose(ray, reach, [&](const Wall<T>& wall) {
      const bool takes_part = Blocking<T>::surely_blocks(wall, filter_) || blocking_in_full(walk.origin()).admits(wall);
      if (takes_part && spanning.offer(wall) && blocking(wall)) offer(wall);
    });
    if (spanning.has_close_call()) return false;
    if (contact.wall == nullptr || (is_limited && !limit.holds(ray, contact))) return true;
    if (Wall<T>::of(contact.wall).has(Trait::terrain)) return false;
    const Impacts<T> impacts(ray.origin, *contact.wall);
    const Impact<T> impact = impacts.of(ray);
    if (passage.wall != none && contact.wall != &walls[passage.wall]) spanning.offer(walls[passage.wall]);
    if (!keeps_to_passage(walls.mesh(), passage, ray, impact) || !spanning.are_clear_of(impact.point, *contact.wall))
      return false;
    describe_hit(store_, ray, Wall<T>::of(contact.wall), impacts, impact, hit.emplace());
    return true;
  }

  const Scene<T>& scene_;
  const SceneStore<T>& store_;
  const Filter& filter_;
  T max_distance_;
};

}  // namespace sightline::detail
