#pragma once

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
  Vec2<T> point{0, 0};
  Vec2<T> normal{0, 0};  ///< Of unit length, and on the side that the ray came from.
  T distance = 0;        ///< From the ray's origin, in world units.
  BodyId body{};
  std::optional<Cell> cell{};  ///< The solid cell, if the body is a tile map.
};

namespace detail {

/// The first wall on a ray for which `blocks(wall)` holds. Walls past `t = reach` may be passed over.
/// Of several at one point it takes the last in the index, wherever they live.
template <typename T, typename Blocks>
SIGHTLINE_DETAIL_INLINE Contact<T> first_contact(const WallIndex<T>& walls, const Heading& ray, Location start,
                                                 double reach, const Blocks& blocks) {
  Contact<T> best;
  const auto offer = [&](const Wall<T>& wall) {
    if (!blocks(wall) || ray.shut_by(wall) == 0) return false;
    const Contact<T> contact{&wall, ray.reach_of(wall)};
    const int order = best.wall == nullptr ? -1 : compare(ray, contact, best);
    if (order < 0 || (order == 0 && contact.wall > best.wall)) best = contact;
    reach = lesser(reach, best.t);
    return true;
  };
  walls.walk_still(ray, start, reach, offer);
  walls.walk_loose(ray, reach, offer);
  return best;
}

/// A checked ray in a scene.
template <typename T>
class Cast {
 public:
  static Status validate(const Scene<T>& scene, const Ray<T>& ray, const T& max_distance) {
    return first_error(scene.status(), detail::validate(ray), validate_reach(max_distance, Status::invalid_range));
  }

  Cast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter, const T& max_distance)
      : world_(world_of(scene)),
        start_(world_.walls().locate(flushed(ray.origin))),
        blocking_(world_.blocking(filter, flushed(ray.origin), false)),
        ray_(Heading::along(blocking_.viewer, ray.direction)),
        scale_(length(ray_.tip)),
        distance_(finite_reach(max_distance)),
        reach_(distance_ / scale_) {}

  std::optional<Hit<T>> first() const {
    const Contact<T> contact = first_contact(world_.walls(), ray_, start_, reach_, blocking_);
    if (contact.wall == nullptr || !is_within(ray_, contact, distance_, reach_)) return std::nullopt;
    return hit_at(contact);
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
    std::sort(hits.begin(), hits.end(), [&](const Hit<T>& a, const Hit<T>& b) {
      const int order = compare(ray_, contact_with(walls[a.body.index]), contact_with(walls[b.body.index]));
      return order != 0 ? order < 0 : a.body.index > b.body.index;
    });

    std::size_t count = 0;
    std::size_t first_here = 0;
    Contact<T> previous;
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const Contact<T> contact = contact_with(walls[hits[i].body.index]);
      if (i > 0 && compare(ray_, previous, contact) != 0) first_here = count;
      previous = contact;
      Hit<T> hit = hit_at(contact);
      if (count > 0) hit.distance = greater(hit.distance, hits[count - 1].distance);
      const auto is_same_body = [&](const Hit<T>& other) { return other.body == hit.body; };
      if (std::none_of(hits.data() + first_here, hits.data() + count, is_same_body)) hits[count++] = hit;
    }
    hits.resize(count);
  }

 private:
  Contact<T> contact_with(const Wall<T>& wall) const { return {&wall, ray_.reach_of(wall)}; }

  SIGHTLINE_DETAIL_INLINE Hit<T> hit_at(const Contact<T>& contact) const {
    const Wall<T>& wall = Wall<T>::of(contact.wall);
    const Real2 along = Real2(wall.b) - wall.a;
    const double outward = std::copysign(1 / length(along), turn(ray_.tail, ray_.tip, wall.a, wall.b));
    Hit<T> hit{ray_.point_on(wall, contact.t), rounded<T>(left_of(along) * outward), static_cast<T>(contact.t * scale_),
               world_.id_of(wall.body)};
    if (const TileMap<T>* tiles = world_.tile_map(wall.body)) hit.cell = tiles->cell_behind(wall, hit.point);
    return hit;
  }

  const World<T>& world_;
  Location start_;
  Blocking<T> blocking_;
  Heading ray_;
  double scale_;
  double distance_;
  double reach_;
};

}  // namespace detail

/// The first wall that a ray meets at a distance above zero and at most `max_distance`. Wall ends count, parallel
/// walls do not, and the bounds are not walls. Bad input gives no hit.
template <typename T>
std::optional<Hit<T>> raycast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter = {},
                              std::type_identity_t<T> max_distance = unlimited<T>) {
  if (detail::Cast<T>::validate(scene, ray, max_distance) != Status::ok) return std::nullopt;
  return detail::Cast<T>(scene, ray, filter, max_distance).first();
}

/// Every hit along a ray, nearest first. A body is hit once at any one point, even where two of its walls meet.
template <typename T>
Status raycast_all(const Scene<T>& scene, const Ray<T>& ray, std::vector<Hit<T>>& hits, const Filter& filter = {},
                   std::type_identity_t<T> max_distance = unlimited<T>) {
  hits.clear();
  const Status status = detail::Cast<T>::validate(scene, ray, max_distance);
  if (status == Status::ok) detail::Cast<T>(scene, ray, filter, max_distance).all(hits);
  return status;
}

}  // namespace sightline
