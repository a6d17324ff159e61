#pragma once

#include <sightline/query/detail/caps.hpp>
#include <sightline/query/detail/cast.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <vector>

namespace sightline::detail {

template <typename T>
bool is_sloping_ray(const Filter& filter, const T& max_distance) {
  return slopes(filter) && max_distance < unlimited<T>;
}

/// A checked ray that slopes. It stops at the walls that it meets within their heights, and at caps.
template <typename T>
class SlopingCast {
 public:
  SlopingCast(const Scene<T>& scene, const Ray<T>& ray, const Filter& filter, const T& max_distance)
      : store_(SceneAccess::store(scene)),
        blocking_(store_.blocking(filter, flushed(ray.origin), false)),
        distance_(static_cast<double>(max_distance)),
        line_(SlopingLine::over(ExactRay::along(blocking_.viewer, ray.direction), *filter.elevation, distance_)),
        start_(store_.walls().locate(blocking_.viewer)),
        walls_(scene, ray, filter, max_distance, &line_) {}

  SlopingCast(const SlopingCast&) = delete;
  SlopingCast& operator=(const SlopingCast&) = delete;

  SIGHTLINE_DETAIL_NOINLINE std::optional<Hit<T>> first() const {
    std::optional<Hit<T>> hit;
    const Wall<T>* const wall = walls_.first(hit);
    if (hit) add_height(*hit);
    if (hit && hit->distance == 0) return hit;
    const Cap cap = first_cap(hit ? static_cast<double>(hit->distance) : distance_);
    if (cap.wall == nullptr || (hit && line_.compare(*wall, cap.level) <= 0)) return hit;
    hit = describe(cap);
    keep_in_sight(*hit);
    return hit;
  }

  SIGHTLINE_DETAIL_NOINLINE void all(std::vector<Hit<T>>& hits) const {
    walls_.all(hits);
    for (Hit<T>& hit : hits) add_height(hit);
    const Cap first = first_cap(distance_);
    if (first.wall == nullptr) return;
    for_each_cap_within(distance_, [&](const Cap& cap, Sides /*shut*/) {
      if (is_before(cap.level, first.level)) return;
      Hit<T> hit = describe(cap);
      const auto is_before_hit = [&](const Hit<T>& other) {
        return other.distance != hit.distance ? other.distance < hit.distance
               : other.height != hit.height   ? is_before(other.height, hit.height)
                                              : other.body < hit.body;
      };
      // A rim is hit once, as a wall.
      const auto is_same = [&](const Hit<T>& other) {
        return other.body == hit.body &&
               (other.normal == hit.normal ? other.height == hit.height : is_close(other.distance, hit.distance));
      };
      const auto place = std::partition_point(hits.begin(), hits.end(), is_before_hit);
      if (std::any_of(hits.begin(), hits.end(), is_same)) return;
      if (place == hits.begin()) keep_in_sight(hit);
      hits.insert(place, hit);
    });
  }

 private:
  struct Cap {
    const Wall<T>* wall = nullptr;
    double level = 0;
  };

  static bool is_close(T a, T b) { return std::abs(a - b) <= 4 * std::numeric_limits<T>::epsilon() * a; }
  bool is_before(double level, double other) const { return line_.way() * sign(other - level) > 0; }

  template <typename Visit>
  void for_each_cap_within(double distance, const Visit& visit) const {
    for_each_cap(store_, blocking_, line_, start_, RayLimit::of(line_.ray, static_cast<T>(distance)).reach,
                 [&](const Wall<T>& wall, double level, Sides shut) { visit(Cap{&wall, level}, shut); });
  }

  /// A ray may graze the rim of a cap as a sight line may, so it stops once both its sides are shut.
  Cap first_cap(double distance) const {
    std::array<Cap, 2> firsts{};
    for_each_cap_within(distance, [&](const Cap& cap, Sides shut) {
      for (const Sides side : {left_side, right_side}) {
        Cap& best = firsts[side - 1];
        if ((shut & side) != 0 && (best.wall == nullptr || is_before(cap.level, best.level) ||
                                   (cap.level == best.level && part_key(*cap.wall) < part_key(*best.wall))))
          best = cap;
      }
    });
    if (firsts[0].wall == nullptr && firsts[1].wall == nullptr) return {};
    // One that sets out along a solid's outline has that side shut from the start.
    const Sides dark = dark_sides(store_, blocking_, line_.ray, start_);
    if (dark == left_side || dark == right_side) return firsts[(both_sides ^ dark) - 1];
    if (firsts[0].wall == nullptr || firsts[1].wall == nullptr) return {};
    return firsts[std::size_t{is_before(firsts[0].level, firsts[1].level)}];
  }

  void add_height(Hit<T>& hit) const {
    const double share = hit.distance == 0 ? 0 : lesser(static_cast<double>(hit.distance) / distance_, 1.0);
    const Heights heights = finite_heights(store_.body(hit.body.index).options.heights);
    const double height = line_.eye() + unfused((blocking_.filter.elevation->target - line_.eye()) * share);
    hit.height = clamped(height, heights.bottom, heights.top);
  }

  Vec2<T> point_at(double t) const {
    return kept_in(padded(Aabb<T>{}, static_cast<T>(limits::coordinate)), line_.ray.at(t));
  }

  Hit<T> describe(const Cap& cap) const {
    const double t = std::abs(line_.t_at(cap.level));
    Hit<T> hit{.point = point_at(t),
               .distance = static_cast<T>(lesser(t * length(line_.ray.direction()), distance_)),
               .body = store_.id_of(cap.wall->body),
               .part = cap.wall->part(),
               .height = cap.level};
    if (const TileMap<T>* tiles = store_.tile_map(cap.wall->body))
      hit.cell = tiles->solid_cell_by(hit.point, blocking_.filter.mask);
    return hit;
  }

  /// Rounding may have carried the point past a wall that stands on the cap.
  void keep_in_sight(Hit<T>& hit) const {
    Blocking<T> looking = blocking_;
    looking.filter.elevation->target = hit.height;
    const auto is_safe = [&] {
      bool is_on_wall = false;
      store_.walls().for_each_through(hit.point, store_.walls().locate(hit.point), [&](const Wall<T>& wall) {
        is_on_wall |= looking.admits(wall) && !wall.is_solid() && holds(looking.heights_of(wall), hit.height);
      });
      return !is_on_wall && reaches(store_, looking, start_, hit.point, both_sides);
    };
    // If a few steps do not help, it is not rounding that hides the point.
    const Hit<T> given = hit;
    const double step = static_cast<double>(std::numeric_limits<T>::epsilon()) *
                        (taxicab(hit.point) + static_cast<double>(hit.distance));
    for (int steps = 1; steps <= 256; steps *= 2) {
      if (hit.point == blocking_.viewer || is_safe()) return;
      hit.point = point_at(greater(line_.t_at(hit.height) - steps * step / length(line_.ray.direction()), 0.0));
    }
    hit = given;
  }

  const SceneStore<T>& store_;
  Blocking<T> blocking_;
  double distance_;
  SlopingLine line_;
  Location start_;
  Cast<T> walls_;
};

}  // namespace sightline::detail
