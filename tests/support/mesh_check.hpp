#pragma once

#include <sightline/scene/detail/access.hpp>

#include <cmath>
#include <string>
#include <vector>

namespace support {

/// The first invariant of a scene's mesh that does not hold, or an empty string.
template <typename T>
std::string mesh_fault(const sightline::Scene<T>& scene) {
  using namespace sightline::detail;
  using M = Mesh<T>;
  const WallIndex<T>& walls = SceneAccess::store(scene).walls();
  const M& mesh = walls.mesh();
  std::vector<double> covered;
  walls.for_each_slot([&](const Wall<T>& /*wall*/) { covered.push_back(0); });

  std::string fault;
  const auto require = [&](bool holds, const char* otherwise) {
    if (!holds && fault.empty()) fault = otherwise;
  };
  int outer_edges = 0;
  for (Index corner = 0; corner < mesh.corners.size() && fault.empty(); ++corner) {
    const auto from = mesh.point(M::next(corner));
    const auto to = mesh.point(M::previous(corner));
    const Index neighbor = mesh.across(corner);
    require(orient(from, to, mesh.point(corner)) > 0, "a triangle is flat or clockwise");
    require(neighbor == mesh.corners[M::next(corner)].onward[M::left], "the two copies of a neighbor differ");
    if (neighbor == none) {
      ++outer_edges;
      continue;
    }
    const Index twin = mesh.through(neighbor);
    require(mesh.through(mesh.across(twin)) == corner, "a neighbor is not returned");
    require(mesh.point(M::next(twin)) == to && mesh.point(M::previous(twin)) == from, "neighbours share no edge");
    Index above = none;
    mesh.find_wall(neighbor, [&](Index wall) {
      require(wall < above, "an edge's walls are out of order");
      require(walls[wall].is_meshed() && lies_on(walls[wall], from) && lies_on(walls[wall], to),
              "a wall is on a wrong edge");
      covered[wall] += taxicab(Real2(to) - from);
      above = wall;
      return false;
    });
  }
  require(outer_edges == 4, "the mesh has a hole");
  walls.for_each_slot([&](const Wall<T>& wall) {
    const double both_sides = wall.is_meshed() ? 2 * taxicab(Real2(wall.b) - wall.a) : 0;
    require(std::abs(covered[walls.index_of(wall)] - both_sides) <= 1e-9 * both_sides, "edges do not cover a wall");
  });
  return fault;
}

}  // namespace support
