#pragma once

// The definitions for `query/nearby.hpp`, which includes this.

#include <sightline/detail/mesh/flood.hpp>
#include <sightline/query/detail/wall_gap.hpp>

#include <algorithm>
#include <tuple>

namespace sightline {
namespace detail {

/// Whether a segment has a point in a box. Exact.
template <typename T>
bool touches(const Segment<T>& segment, const Aabb<T>& box) {
  if (!box_of(segment).overlaps(box)) return false;
  int sides = 0;
  for (const Segment<T>& side : sides_of(box)) sides += sign(orient(segment.a, segment.b, side.a));
  return std::abs(sides) < 4;
}

}  // namespace detail

template <typename T>
std::optional<Hit<T>> nearest_wall(const Scene<T>& scene, Vec2<T> point, const Filter& filter,
                                   std::type_identity_t<T> max_distance) {
  using namespace detail;
  if (first_error(scene.status(), validate(point), validate_reach(max_distance, Status::invalid_range),
                  validate(filter)) != Status::ok)
    return std::nullopt;
  const SceneStore<T>& store = SceneAccess::store(scene);
  const Blocking<T> blocking = store.blocking(levelled(filter), flushed(point), false);
  const Real2 place = blocking.viewer;
  const Wall<T>* nearest = nullptr;
  double reach = finite_reach(max_distance);
  const auto offset_of = [&](Real2 other) { return Pair::of(other) - Pair::of(place); };
  const auto is_within_reach = [&](Pair a, Pair b) {
    const double square = roomy_square(reach + unfused(0x1p-47 * (taxicab(a) + taxicab(b) + taxicab(place))));
    // Its box and its line must both be, which takes no division and no branch.
    const Pair gap = highest(highest(lowest(a, b), Pair::all(0) - highest(a, b)), Pair::all(0));
    const Pair area = a * swapped(b - a) - swapped(a * swapped(b - a));
    const Pair sizes = sums(gap * gap, (b - a) * (b - a));
    return above(firsts(sizes, area * area), seconds(Pair::all(1), sizes) * square) == 0;
  };
  const auto offer = [&](const Wall<T>& wall) {
    if (wall.a == wall.b || !is_within_reach(offset_of(wall.a), offset_of(wall.b)) || !blocking(wall)) return;
    const double distance = WallGap::of(wall, place).distance;
    if (distance < reach || (distance == reach && (nearest == nullptr || wins_tie(&wall, nearest))))
      nearest = &wall, reach = distance;
  };
  const WallIndex<T>& walls = store.walls();
  const auto search = [&](const BoxTree<T, Run>& tree) {
    search_nearest_first(
        tree, DiscTest<T>(blocking.viewer, reach, {}),
        [&](const Aabb<T>& /*box*/, T square) { return static_cast<double>(square) <= roomy_square(reach); },
        [&](Run run, const Aabb<T>& /*box*/) { walls.for_each_in(run, offer); });
  };
  if (!walls.meshed().empty() && !flood(walls.mesh(), walls.locate(blocking.viewer).corner, offset_of, is_within_reach,
                                        [&](Index wall) { offer(walls[wall]); }))
    search(walls.meshed());
  if (!walls.loose().empty()) search(walls.loose());
  if (nearest == nullptr) return std::nullopt;
  Hit<T> hit = hit_nearest_to(store, filter, *nearest, place);
  hit.distance = static_cast<T>(reach);
  return hit;
}

template <typename T>
Status walls_in(const Scene<T>& scene, const Aabb<T>& box, std::vector<PlacedWall<T>>& walls, const Filter& filter) {
  using namespace detail;
  walls.clear();
  const Status status = first_error(scene.status(), validate(box, Status::invalid_bounds), validate(filter));
  if (status != Status::ok) return status;
  const SceneStore<T>& store = SceneAccess::store(scene);
  const Blocking<T> blocking = store.blocking(levelled(filter), {0, 0}, false).from(Vantage::anywhere);
  store.walls().for_each_near(flushed(box), [&](const Wall<T>& wall) {
    if (wall.a == wall.b || !blocking.stands_at_eye(wall) || !touches(wall, flushed(box))) return;
    walls.push_back(
        {store.whole_wall(wall), store.id_of(wall.body), wall.part(), wall.number(), wall.has(Trait::one_way)});
  });
  std::sort(walls.begin(), walls.end(), [](const PlacedWall<T>& p, const PlacedWall<T>& q) {
    const auto order = [](const PlacedWall<T>& own) {
      const auto& [a, b] = own.segment;
      return std::tie(own.body.index, own.wall, a.x, a.y, b.x, b.y);
    };
    return order(p) < order(q);
  });
  walls.erase(std::unique(walls.begin(), walls.end()), walls.end());
  return status;
}

SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<float>> nearest_wall<float>(const Scene<float>&, Vec2<float>, const Filter&,
                                                                        float));
SIGHTLINE_DETAIL_COMPILED(std::optional<Hit<double>> nearest_wall<double>(const Scene<double>&, Vec2<double>,
                                                                          const Filter&, double));
SIGHTLINE_DETAIL_COMPILED(Status walls_in<float>(const Scene<float>&, const Aabb<float>&,
                                                 std::vector<PlacedWall<float>>&, const Filter&));
SIGHTLINE_DETAIL_COMPILED(Status walls_in<double>(const Scene<double>&, const Aabb<double>&,
                                                  std::vector<PlacedWall<double>>&, const Filter&));

}  // namespace sightline
