#pragma once

#include <sightline/query/detail/cast.hpp>
#include <sightline/query/detail/hit_point.hpp>

#include <array>
#include <optional>
#include <span>

namespace sightline::detail {

/// Casts the rays that come close to no tie and meet no terrain, which nearly all are, and hands the others to a
/// `Cast`. The answers are the same.
///
/// There are three walks, each slower than the one before and sure of more. None guesses: it gives the exact answer, or
/// hands the ray on with nothing written.
///
///     finish_on_sketch  -- take_over -->  finish_plainly  -- cast_with_care -->  Cast
///     16-bit integers                     T, with error bounds                   exact
///
/// Take a shot across a room. The sketch steps it from triangle to triangle, up to an edge with one ordinary wall, and
/// that is the hit. If it passes a door post too closely for integers, or the wall is an open door, or a loose wall is
/// about, `take_over` goes on from the edge that it had reached, so no step is taken twice. If it goes right through
/// the post's corner, or meets terrain, no error bound can help, and `Cast` starts again from the origin. A ray that is
/// not valid, or whose numbers are too large or small for the bounds, gets no `hint` and goes straight there.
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

  void start(const Ray<T>& ray, Index hint, SketchedWalk<T>& walk) const {
    walk.reached = unsure;
    if (hint == none) [[unlikely]] {
      return;
    }
    walk.ray = {store_.walls().sketch(), ray.origin, ray.direction};
    if (walk.ray.is_on_grid()) walk.reached = walk.ray.first_exit(store_.walls().mesh(), ray.origin, hint);
  }

  /// `hit` is empty. Most rays need only the sketch.
  void finish(const Ray<T>& ray, Index close_by, const SketchedWalk<T>& walk, std::optional<Hit<T>>& hit) const {
    if (close_by == none) return PlainCaster(*this).cast_with_care(ray, hit);
    Index neighbor = walk.reached;
    if (neighbor == unsure || !finish_on_sketch(ray, walk.ray, neighbor, hit)) [[unlikely]] {
      PlainCaster(*this).take_over(ray, walk.ray, close_by, neighbor, hit);
    }
  }

  /// `hint`, `start` and `finish` in one call, for a ray that is not in a batch.
  void cast_alone(const Ray<T>& ray, std::optional<Hit<T>>& hit) const {
    const Index close_by = hint(ray);
    SketchedWalk<T> walk;
    start(ray, close_by, walk);
    finish(ray, close_by, walk, hit);
  }

 private:
  /// Returns true if the ray has no loose wall about, and ends at its range or on an ordinary wall. If not, `neighbor`
  /// is left where it has got to.
  bool finish_on_sketch(const Ray<T>& given, const SketchedRay<T>& sketched, Index& neighbor,
                        std::optional<Hit<T>>& hit) const {
    const WallIndex<T>& walls = store_.walls();
    const ExactRay ray{given.origin, {0, 0}, given.direction};
    const bool is_limited = max_distance_ < unlimited<T>;
    const RayLimit limit = is_limited ? RayLimit::of<T>(ray, max_distance_) : RayLimit{};
    if (is_limited ? walls.template advance<true>(sketched, neighbor, limit.reach * squared(ray.tip))
                   : walls.template advance<false>(sketched, neighbor, 0))
      return !walls.loose().may_overlap(padded(Aabb<T>{given.origin, given.origin}, max_distance_));

    const Wall<T>* const wall = walls.only_wall_on(neighbor);
    if (wall == nullptr || !Blocking<T>::surely_blocks(*wall, filter_)) return false;
    // The hit's point is in its wall's box or on the way to the origin, however it rounds.
    if (!walls.loose().empty()) [[unlikely]] {
      if (walls.loose().may_overlap(joined(box_of(*wall), given.origin))) return false;
    }
    const Impacts<T> impacts(ray.origin, *wall);
    Impact<T> impact = impacts.of(ray);
    if (!keep_to_near_side(*wall, impact)) return false;
    if (!is_limited || limit.holds<T>(ray, {wall, impact.t}))
      describe_hit(store_, ray, *wall, impacts, impact, hit.emplace());
    return true;
  }

  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void take_over(const Ray<T>& ray, SketchedRay<T> sketched,
                                                                Index close_by, Index neighbor,
                                                                std::optional<Hit<T>>& hit) const {
    const Mesh<T>& mesh = store_.walls().mesh();
    const PlainWalk<T> walk =
        neighbor == unsure ? PlainWalk<T>(mesh, mesh.locate_quickly(ray.origin, close_by), ray.origin, ray.direction)
                           : PlainWalk<T>(sketched, neighbor, ray.origin, ray.direction);
    if (!finish_plainly(ray, walk, sketched, hit)) cast_with_care(ray, hit);
  }

  SIGHTLINE_DETAIL_NOINLINE void cast_with_care(const Ray<T>& ray, std::optional<Hit<T>>& hit) const {
    if (validate(ray) == Status::ok) cast_any_ray(scene_, ray, filter_, max_distance_, hit);
  }

  SIGHTLINE_DETAIL_NOINLINE Blocking<T> blocking_from(Vec2<T> origin) const {
    return store_.blocking(levelled(filter_), origin, false);
  }

  /// These return false if they are unsure.
  bool finish_plainly(const Ray<T>& given, PlainWalk<T> walk, const SketchedRay<T>& sketched,
                      std::optional<Hit<T>>& hit) const {
    const WallIndex<T>& walls = store_.walls();
    const ExactRay ray{walk.origin(), {0, 0}, given.direction};
    const bool is_limited = max_distance_ < unlimited<T> && walk.is_sure();
    const RayLimit limit = is_limited ? RayLimit::of<T>(ray, max_distance_) : RayLimit{0, 0, 1e60};
    const auto blocks = [&](const Wall<T>& wall) {
      if (Blocking<T>::surely_blocks(wall, filter_)) [[likely]] {
        return true;
      }
      return blocking_from(given.origin)(wall);
    };
    const Passage<T> passage =
        walls.finish(walk, sketched, is_limited ? walls.limit_of(ray, limit.reach) : unlimited<T>, blocks);
    if (passage.wall == unsure) return false;
    if (!walls.loose().empty()) return finish_among_loose(given, passage, limit, hit);
    return passage.wall == none ||
           land(ray, passage, limit, walls[passage.wall], hit, [](const Impact<T>& /*impact*/) { return true; });
  }

  bool finish_among_loose(const Ray<T>& given, const Passage<T>& passage, const RayLimit& limit,
                          std::optional<Hit<T>>& hit) const {
    const WallIndex<T>& walls = store_.walls();
    const ExactRay ray{given.origin, {0, 0}, given.direction};
    const Blocking<T> blocking = store_.blocking(levelled(filter_), given.origin, false);
    SpanningWalls<T> spanning(ray);
    const Wall<T>* first = passage.wall == none ? nullptr : &walls[passage.wall];
    double reach = first == nullptr ? limit.reach : lesser(limit.reach, spanning.add(*first));
    walls.walk_loose(ray, reach, [&](const Wall<T>& wall) {
      if (!blocking.admits(wall) || !spanning.spans(wall)) return;
      const double t = spanning.add(wall);
      if (!blocking(wall)) return;
      // Whether it is behind the origin, or the nearest so far, is a coin toss. A near tie is not clear, and so unsure.
      const double ahead = t + unless_above(Pair::all(t), Pair::all(0), Pair::all(1e100)).first();
      first = choose(ahead < reach, &wall, first);
      reach = lesser(ahead, reach);
    });
    if (first == nullptr) return !spanning.has_close_call();
    return land(ray, passage, limit, *first, hit,
                [&](const Impact<T>& impact) { return spanning.are_clear_of(impact); });
  }

  /// Ends a ray on its first wall, if that is within the limit. `is_clear(impact)` answers for the loose walls.
  template <typename IsClear>
  bool land(const ExactRay& ray, const Passage<T>& passage, const RayLimit& limit, const Wall<T>& wall,
            std::optional<Hit<T>>& hit, const IsClear& is_clear) const {
    const Impacts<T> impacts(ray.origin, wall);
    Impact<T> impact = impacts.of(ray);
    if (!is_clear(impact)) return false;
    if (max_distance_ < unlimited<T> && !limit.holds<T>(ray, {&wall, impact.t})) return true;
    if (wall.has(Trait::terrain) || !keeps_to_passage(store_.walls().mesh(), passage, ray, impact) ||
        !keep_to_near_side(store_.walls(), passage, wall, impact))
      return false;
    describe_hit(store_, ray, wall, impacts, impact, hit.emplace());
    return true;
  }

  const Scene<T>& scene_;
  const SceneStore<T>& store_;
  const Filter& filter_;
  T max_distance_;
};

/// A function of its own for each kind of ray: unless it `IsLimited`, all that deals with the range drops out.
template <bool IsLimited, typename T>
SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT std::optional<Hit<T>> first_hit(const Scene<T>& scene, const Ray<T>& ray,
                                                                               const Filter& filter, T max_distance) {
  std::optional<Hit<T>> hit;
  PlainCaster<T>(scene, filter, IsLimited ? max_distance : unlimited<T>).cast_alone(ray, hit);
  return hit;
}

}  // namespace sightline::detail
