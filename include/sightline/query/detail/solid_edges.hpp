#pragma once

#include <sightline/query/detail/fill.hpp>
#include <sightline/query/detail/first_contact.hpp>

#include <array>
#include <cstddef>
#include <optional>

// What the walls through one point make of the ground about it. Each leads away from the point in one or two spokes.
//
//              |  thin
//              |
//     =========o---------        The spoke to the east has solid ground on its right, and the one to the west on its
//     ##################         left. The one to the north has none on either.

namespace sightline::detail {

/// For two rays from one point.
inline bool go_one_way(const ExactRay& p, const ExactRay& q) {
  return p.side(q.tip) == 0 && dot(p.direction(), q.direction()) > 0;
}

/// Calls `visit(wall, spoke, dark sides)`, perhaps twice, for each spoke of the walls through the viewer that `counts`.
template <typename T, typename Counts, typename Visit>
void for_each_spoke(const SceneStore<T>& store, const Blocking<T>& blocking, Location location, const Counts& counts,
                    const Visit& visit) {
  // Each answer reads all the walls there. A pile of bodies has many, but they lead off in only a few directions.
  std::array<ExactRay, 8> asked{};
  std::array<Sides, 8> answers{};
  std::size_t count = 0;
  const auto dark_sides_of = [&](const ExactRay& spoke) {
    for (std::size_t i = 0; i < lesser(count, asked.size()); ++i) {
      if (go_one_way(asked[i], spoke)) return answers[i];
    }
    const std::size_t slot = count++ % asked.size();
    asked[slot] = spoke;
    return answers[slot] = dark_sides(store, blocking, spoke, location);
  };
  store.walls().for_each_through(blocking.viewer, location, [&](const Wall<T>& wall) {
    if (!counts(wall)) return;
    for (const Vec2<T> end : {wall.a, wall.b}) {
      const ExactRay spoke = ExactRay::toward(blocking.viewer, end);
      if (end != blocking.viewer) visit(wall, spoke, dark_sides_of(spoke));
    }
  });
}

/// The wall by which a ray enters solid ground as it starts, or null if it does not start on an outline and head in.
///
/// That is the squarest of those that part open ground from solid and that the ray heads behind, so a ray that bounces
/// off it turns toward the open. Only where the origin has no open ground about it is any other wall named.
template <typename T>
const Wall<T>* wall_entered(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& ray,
                            Location start) {
  if (dark_sides(store, blocking, ray, start) != both_sides) return nullptr;
  const Wall<T>* best = nullptr;
  int best_rank = -1;
  for_each_spoke(
      store, blocking, start, [&](const Wall<T>& wall) { return blocking.is_solid(wall); },
      [&](const Wall<T>& wall, const ExactRay& spoke, Sides dark) {
        const double lean = turn(spoke.tail, spoke.tip, ray.tail, ray.tip);
        const int rank = lean == 0 ? 0 : dark == (lean > 0 ? left_side : right_side) ? 2 : 1;
        if (rank > best_rank || (rank == best_rank && comes_first_at_a_point<T>(ray, wall, *best))) {
          best = &wall;
          best_rank = rank;
        }
      });
  return best;
}

/// Whether a viewer on walls sees on one side of them alone, which is the side that `ray` has come to it from. Walls
/// that the ray ran along have it on both their sides, and do not count.
template <typename T>
bool sees_one_side(const SceneStore<T>& store, const Blocking<T>& blocking, const ExactRay& ray, Vec2<T> viewer) {
  Blocking<T> there = blocking;
  there.viewer = viewer;
  const Location location = store.walls().locate(viewer);
  // Each wedge of open ground starts at a spoke with open ground on its left. There may be one wedge.
  std::optional<ExactRay> opening;
  bool is_one_wedge = true;
  const auto counts = [&](const Wall<T>& wall) {
    return is_one_wedge &&
           (blocking.is_solid(wall) || (blocking(wall) && (ray.side(wall.a) != 0 || ray.side(wall.b) != 0)));
  };
  for_each_spoke(store, there, location, counts, [&](const Wall<T>& /*wall*/, const ExactRay& spoke, Sides dark) {
    if ((dark & left_side) != 0) return;
    if (!opening) opening = spoke;
    is_one_wedge = is_one_wedge && dark == right_side && go_one_way(*opening, spoke);
  });
  return is_one_wedge && dark_sides(store, there, ExactRay::toward(viewer, ray.origin), location) != both_sides;
}

}  // namespace sightline::detail
