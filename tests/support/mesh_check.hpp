#pragma once

#include <sightline/scene/detail/access.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

namespace support {

/// Without the mesh's own shortcuts for crossings.
template <typename T>
bool is_on_line(const sightline::detail::Mesh<T>& mesh, const sightline::Segment<T>& wall, sightline::Vec2<T> vertex) {
  if (!mesh.vertices.is_crossing(vertex)) return sightline::detail::lies_on(wall, vertex);
  return mesh.vertices.crossing(vertex).exact_side(wall.a, wall.b, wall.a) == 0;
}

/// Whether a corner's dot is off the grid, or the whole units of its place.
template <typename T>
bool is_sketched(const sightline::detail::Sketch<T>& sketch, std::size_t corner, sightline::detail::Real2 position) {
  if (sketch.dots() == nullptr) return true;
  const auto [x, y] = sketch.place_of(sightline::detail::Pair::of(position)).real();
  const sightline::detail::Dot dot = sketch.dots()[corner];
  return !dot.is_on_grid() || (dot.x() == std::llround(std::floor(x)) && dot.y() == std::llround(std::floor(y)));
}

/// The first invariant of a scene's mesh that does not hold, or an empty string.
template <typename T>
std::string mesh_fault(const sightline::Scene<T>& scene) {
  using namespace sightline::detail;
  using M = Mesh<T>;
  const WallIndex<T>& walls = SceneAccess::store(scene).walls();
  const M& mesh = walls.mesh();
  std::string fault;
  const auto require = [&](bool holds, const char* otherwise) {
    if (!holds && fault.empty()) fault = otherwise;
  };
  // A vertex on a wall has two of its edges, or one if the wall ends there.
  std::map<std::tuple<Index, T, T>, int> ends;
  std::set<std::pair<T, T>> needed;
  std::map<std::pair<T, T>, std::set<Index>> walls_at;
  int outer_edges = 0;
  std::size_t free_corners = 0;
  for (Index corner = 0; corner < mesh.corners.size() && fault.empty(); ++corner) {
    if (!mesh.is_in_use(corner - corner % 3)) {
      ++free_corners;
      continue;
    }
    const auto from = mesh.point(M::next(corner));
    const auto to = mesh.point(M::previous(corner));
    const Index neighbor = mesh.across(corner);
    require(mesh.is_counter_clockwise(corner), "a triangle is flat or clockwise");
    require(neighbor == mesh.corners[M::next(corner)].onward[M::left], "the two copies of a neighbour differ");
    require(is_sketched(walls.sketch(), corner, mesh.position(corner)), "the sketch is out of date");
    if (neighbor == none) {
      ++outer_edges;
      continue;
    }
    const Index twin = mesh.through(neighbor);
    require(mesh.through(mesh.across(twin)) == corner, "a neighbour is not mutual");
    require(mesh.point(M::next(twin)) == to && mesh.point(M::previous(twin)) == from, "neighbours share no edge");
    if (!mesh.is_outermost(M::next(corner))) walls_at[{from.x, from.y}];
    Index above = none;
    mesh.find_wall(neighbor, [&](Index wall) {
      require(wall < above, "an edge's walls are out of order");
      require(walls[wall].is_meshed() && is_on_line(mesh, walls[wall], from) && is_on_line(mesh, walls[wall], to),
              "a wall is on a wrong edge");
      ++ends[{wall, from.x, from.y}];
      walls_at[{from.x, from.y}].insert(wall);
      above = wall;
      return false;
    });
  }
  require(outer_edges == 4, "the mesh has a hole");
  require(free_corners == 3 * mesh.free_triangles.size(), "a triangle is neither used nor free");

  walls.for_each_slot([&](const Wall<T>& wall) {
    if (!wall.is_meshed() || wall.a == wall.b) return;
    for (const auto end : {wall.a, wall.b}) {
      ++ends[{walls.index_of(wall), end.x, end.y}];
      needed.insert({end.x, end.y});
    }
  });
  for (const auto& [place, count] : ends) require(count == 2, "edges do not cover a wall");
  for (const auto& [vertex, through] : walls_at) {
    const auto crosses_first = [&, &own = through](Index wall) {
      return turn(walls[wall].a, walls[wall].b, walls[*own.begin()].a, walls[*own.begin()].b) != 0;
    };
    require(needed.contains(vertex) || std::any_of(through.begin(), through.end(), crosses_first),
            "a vertex has outlived its walls");
  }

  std::size_t homeless = walls.size();
  for (const auto* tree : {&walls.meshed(), &walls.loose()}) {
    tree->for_each_overlapping(everywhere<T>(), [&](const Run& run) {
      walls.for_each_in(run, [&](const Wall<T>& wall) {
        --homeless;
        require(wall.is_meshed() == (tree == &walls.meshed()), "a wall is in the wrong tree");
      });
    });
  }
  require(homeless == 0 || !walls.has_homes(), "a wall has no home, or two");
  return fault;
}

}  // namespace support
