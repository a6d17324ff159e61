#pragma once

#include <sightline/scene/detail/store.hpp>

#include <algorithm>
#include <queue>
#include <tuple>
#include <unordered_set>
#include <vector>

namespace sightline::detail {

/// The walls about a point, nearest first. It floods the mesh and crosses no wall, so long walls and what is behind
/// them cost nothing.
template <typename T>
class Surroundings {
 public:
  struct Neighbor {
    double distance;
    Segment<T> wall;
  };

  /// Lists the walls through the point, and the others until there are `most`.
  std::span<const Neighbor> of(const WallIndex<T>& walls, Vec2<T> point, double radius, std::size_t most) {
    const Mesh<T>& mesh = walls.mesh();
    const auto distance_to = [&](Real2 a, Real2 b) { return square_root(squared_distance_to(a - point, b - point)); };
    neighbors_.clear();
    const auto add = [&](const Wall<T>& wall) {
      const double distance = lies_on(wall, point) ? 0 : greater(distance_to(wall.a, wall.b), least_coordinate);
      if (distance <= radius && !wall.has(Trait::border)) neighbors_.push_back({distance, wall});
    };
    const auto queue_edge = [&](Index corner) {
      const Real2 from = mesh.position(Mesh<T>::next(corner));
      const Real2 to = mesh.position(Mesh<T>::previous(corner));
      const double distance = distance_to(from, to);
      if (distance <= radius) edges_.push({distance, corner});
    };

    const Location location = walls.locate(point);
    walls.for_each_through(point, location, add);
    const std::size_t own_walls = neighbors_.size();
    edges_ = {};
    entered_.clear();
    mesh.for_each_surrounding_edge(location, [&](Index corner) { entered_.insert(corner / 3), queue_edge(corner); });
    while (!edges_.empty() && neighbors_.size() - own_walls < most) {
      const Index neighbor = mesh.across(edges_.top().corner);
      edges_.pop();
      const Index wall = mesh.find_wall(neighbor, [&](Index own) { return !walls[own].has(Trait::border); });
      if (wall != none) add(walls[wall]);
      if (wall != none || neighbor == none || !entered_.insert(mesh.through(neighbor) / 3).second) continue;
      queue_edge(Mesh<T>::next(mesh.through(neighbor)));
      queue_edge(Mesh<T>::previous(mesh.through(neighbor)));
    }
    is_whole_ = edges_.empty();
    walls.loose().for_each_overlapping(padded(Aabb<T>{point, point}, static_cast<T>(1.01 * radius)),
                                       [&](Run run) { walls.for_each_in(run, add); });

    const auto order = [](const Neighbor& n) {
      return std::tie(n.distance, n.wall.a.x, n.wall.a.y, n.wall.b.x, n.wall.b.y);
    };
    std::sort(neighbors_.begin(), neighbors_.end(),
              [&](const Neighbor& a, const Neighbor& b) { return order(a) < order(b); });
    neighbors_.erase(std::unique(neighbors_.begin(), neighbors_.end(),
                                 [](const Neighbor& a, const Neighbor& b) { return a.wall == b.wall; }),
                     neighbors_.end());
    return neighbors_;
  }

  /// Whether the last list has all the walls within its radius.
  bool is_whole() const { return is_whole_; }

 private:
  /// An edge of the mesh. The nearest is the greatest.
  struct Waiting {
    double distance;
    Index corner;

    bool operator<(const Waiting& other) const {
      return std::tie(other.distance, other.corner) < std::tie(distance, corner);
    }
  };

  std::vector<Neighbor> neighbors_;
  std::priority_queue<Waiting> edges_;
  std::unordered_set<Index> entered_;
  bool is_whole_ = true;
};

}  // namespace sightline::detail
