#pragma once

#include <sightline/detail/tree/ray_search.hpp>
#include <sightline/geometry/intersect.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

// Each vertex of a body that moves is rounded on its own. Walls that share a vertex stay together, but an end that lies
// on the middle of another wall may come away from it. So before a body first moves, that wall gets a vertex there too.
//
//     +-------+-------+        +-------o-------+
//             |           ->           |
//             |                        |

namespace sightline::detail {

/// A point within a wall, at which it is to have a vertex.
template <typename T>
struct Joint {
  Index wall = 0;
  Vec2<T> point{0, 0};

  friend bool operator==(const Joint&, const Joint&) = default;
};

/// A wall that crosses another is joined to it too, if it pokes through by no more than this share of its length.
inline constexpr double shortest_safe_overshoot = 0x1p-10;

/// The points are in the wall's box, so their order along its longer axis is exact.
template <typename T>
SIGHTLINE_DETAIL_NOINLINE bool is_earlier_along(const Segment<T>& wall, Vec2<T> p, Vec2<T> q) {
  const Real2 along = Real2(wall.b) - wall.a;
  const int axis = std::abs(along.x) >= std::abs(along.y) ? 0 : 1;
  if (p[axis] == q[axis]) return comes_before(p, q);
  return (p[axis] > q[axis]) == (wall.b[axis] > wall.a[axis]);
}

/// The joints of some walls, wall after wall and from each one's end to its start. It stops once it has over `most`.
template <typename T>
std::vector<Joint<T>> find_joints(std::span<const Segment<T>> walls, std::size_t most) {
  struct End {
    Index wall = 0;
    Vec2<T> point{0, 0};
  };
  const auto overshoot_of = [&](Index wall) {
    return shortest_safe_overshoot * length(Real2(walls[wall].b) - walls[wall].a);
  };
  BoxTree<T, End> ends;
  for (Index i = 0; i < walls.size(); ++i) {
    for (const Vec2<T> end : {walls[i].a, walls[i].b})
      ends.insert(padded(Aabb<T>{end, end}, static_cast<T>(2 * overshoot_of(i))), {i, end});
  }

  std::vector<Joint<T>> joints;
  const auto join = [&](Index wall, Vec2<T> point) {
    if (!wall_ends_at(walls[wall], point)) joints.push_back({wall, point});
  };
  for (Index i = 0; i < walls.size() && joints.size() <= most; ++i) {
    const Segment<T>& wall = walls[i];
    if (wall.a == wall.b) continue;
    search_along(ends, ExactRay::toward(wall.a, wall.b), 1, [&](const End& end) {
      if (wall_ends_at(wall, end.point)) return;
      if (lies_on(wall, end.point)) return join(i, end.point);
      if (squared_distance_to(Real2(wall.a) - end.point, Real2(wall.b) - end.point) > squared(overshoot_of(end.wall)))
        return;
      // Whichever wall finds the other, they cross at the same rounded point.
      const SegmentMeeting<T> meeting = intersect(walls[lesser(i, end.wall)], walls[greater(i, end.wall)]);
      if (meeting.kind == MeetingKind::point) join(i, meeting.shared.a), join(end.wall, meeting.shared.a);
    });
  }

  std::sort(joints.begin(), joints.end(), [&](const Joint<T>& p, const Joint<T>& q) {
    return p.wall != q.wall ? p.wall < q.wall : is_earlier_along(walls[p.wall], p.point, q.point);
  });
  joints.erase(std::unique(joints.begin(), joints.end()), joints.end());
  return joints;
}

}  // namespace sightline::detail
