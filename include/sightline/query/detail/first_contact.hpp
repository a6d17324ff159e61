#pragma once

#include <sightline/geometry/detail/tie.hpp>
#include <sightline/scene/detail/blocking.hpp>
#include <sightline/scene/detail/wall_index.hpp>

namespace sightline::detail {

/// The order of two walls that a ray meets at one point: the squarest, so that a corner's normal does not depend on a
/// ring's winding, and then the winner of the tie.
template <typename T>
bool comes_first_at_a_point(const ExactRay& ray, const Segment<T>& p, const Segment<T>& q) {
  const int order = compare_slants(ray, p, q);
  return order != 0 ? order > 0 : wins_tie(&p, &q);
}

template <typename T>
bool comes_first(const ExactRay& ray, const Contact<T>& p, const Contact<T>& q) {
  const int order = compare(ray, p, q);
  return order != 0 ? order < 0 : comes_first_at_a_point(ray, *p.wall, *q.wall);
}

/// Looks for a contact before `best` among the loose walls, and among the still ones too if `with_mesh`.
/// `notice(wall)` is shown all the walls that are looked at.
template <typename T, typename Blocks, typename Notice>
SIGHTLINE_DETAIL_NOINLINE Contact<T> nearer_contact(const WallIndex<T>& walls, const ExactRay& ray, Location start,
                                                    double reach, const Blocks& blocks, Contact<T> best, bool with_mesh,
                                                    const Notice& notice) {
  if (best.wall != nullptr) reach = lesser(reach, best.t);
  const auto offer = [&](const Wall<T>& wall) {
    notice(wall);
    if (ray.shut_by(wall) == 0 || !blocks(wall)) return false;
    const Contact<T> contact{&wall, ray.reach_of(wall)};
    if (best.wall == nullptr || comes_first(ray, contact, best)) best = contact;
    reach = lesser(reach, best.t);
    return true;
  };
  if (with_mesh) walls.walk_mesh(ray, start, reach, offer);
  walls.walk_loose(ray, reach, offer);
  return best;
}

/// The first wall on a ray for which `blocks(wall)` holds. Walls past `t = reach` may be passed over.
template <typename T, typename Blocks>
Contact<T> first_contact(const WallIndex<T>& walls, const ExactRay& ray, Location start, double reach,
                         const Blocks& blocks) {
  const Index still = walls.first_in_mesh(ray, start, reach, blocks).wall;
  const Contact<T> found = still < unsure ? Contact<T>{&walls[still], ray.reach_of(walls[still])} : Contact<T>{};
  if (still != unsure && walls.loose().empty()) return found;
  return nearer_contact(walls, ray, start, reach, blocks, found, still == unsure, [](const Wall<T>& /*wall*/) {});
}

template <typename T>
bool is_terrain(const Contact<T>& contact) {
  return contact.wall != nullptr && Wall<T>::of(contact.wall).has(Trait::terrain);
}

/// Where a ray stops whose first contact is with terrain. All the terrain at that point counts as one.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE Contact<T> contact_past(const WallIndex<T>& walls, const ExactRay& ray, Location start,
                                                  double reach, const Blocking<T>& blocking,
                                                  const Contact<T>& terrain) {
  return first_contact(walls, ray, start, reach, [&](const Wall<T>& wall) {
    return blocking(wall) &&
           (!wall.has(Trait::terrain) || compare(ray, Contact<T>{&wall, ray.reach_of(wall)}, terrain) > 0);
  });
}

}  // namespace sightline::detail
