#pragma once

#include <sightline/detail/mesh/cavity.hpp>
#include <sightline/detail/mesh/delaunay.hpp>
#include <sightline/detail/mesh/insertion_order.hpp>
#include <sightline/detail/mesh/locator.hpp>
#include <sightline/detail/mesh/reorder.hpp>
#include <sightline/detail/mesh/vertex_removal.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace sightline::detail {

/// A constrained Delaunay triangulation that constructs no points. A wall is split only at existing vertices,
/// collinear walls share edges, and a wall that crosses another is turned away.
template <typename T>
class Triangulation {
 public:
  Triangulation() = default;

  /// Triangulates at least two distinct points, with no walls yet.
  Triangulation(std::vector<Vec2<T>> points, Index wall_count) {
    sort_for_insertion(points);
    mesh_.corners.reserve(6 * points.size() + 64);
    mesh_.constraints.reserve_homes(wall_count);
    Index hint = 0;
    for (const Vec2<T>& point : points) hint = delaunay_.add_vertex(mesh_, point, hint);
    locator_.build(mesh_, points);
    located_corners_ = mesh_.corners.size();
  }

  const Mesh<T>& mesh() const { return mesh_; }

  Location locate(Vec2<T> point) const { return mesh_.locate_quickly(point, locator_.hint(point)); }

  /// Stores the triangles in an order that suits queries, now that the walls are laid.
  void compact() { locator_.renumber(reorder_by_rooms(mesh_)); }

  void add_vertex(Vec2<T> point) {
    delaunay_.add_vertex(mesh_, point, locator_.hint(point));
    if (mesh_.corners.size() > 4 * located_corners_) rebuild_locator();
  }

  /// Removes the vertex at `point`, if there is one, no wall ends there, and it is easily done.
  void drop_vertex(Vec2<T> point) {
    const Location location = locate(point);
    if (location.kind == Location::on_vertex)
      removal_.remove(mesh_, delaunay_, location.corner, static_cast<Index>(located_corners_));
  }

  /// Lays a wall between two different vertices. Returns false, and leaves no trace of it, if it cannot be laid.
  SIGHTLINE_DETAIL_NOINLINE bool insert(Segment<T> segment, Index wall) {
    Index corner = leaving(segment);
    for (bool first_edge = true;; first_edge = false) {
      const Vec2<T> here = mesh_.point(corner);
      const bool is_edge = orient(here, mesh_.point(M::next(corner)), segment.b) == 0;
      const Index edge = is_edge ? M::previous(corner) : cavity_.carve(mesh_, corner, segment.b);

      // Walls that overlap in a staircase would fill memory by the square of their number.
      const bool is_surplus = edge != none && !first_edge && M::is_constrained(mesh_.across(edge)) &&
                              mesh_.constraints.extra_count() > mesh_.corners.size() / 2 + 1024;
      if (edge == none || is_surplus) {
        if (!first_edge) erase({segment.a, here}, wall);
        return false;
      }

      const Vec2<T> reached = mesh_.point(M::previous(edge));
      add_wall(mesh_, edge, wall);
      if (!is_edge) delaunay_.improve(mesh_, cavity_.triangles());
      if (reached == segment.b) return true;
      corner = facing(mesh_.locate(reached, edge).corner, segment.b, none);
    }
  }

  /// Lifts a wall that was laid on `segment`. Its vertices stay.
  SIGHTLINE_DETAIL_NOINLINE void erase(Segment<T> segment, Index wall) {
    for (Index corner = leaving(segment);; corner = facing(M::next(corner), segment.b, none)) {
      remove_wall(mesh_, M::previous(corner), wall);
      if (mesh_.point(M::next(corner)) == segment.b) return;
    }
  }

 private:
  using M = Mesh<T>;

  /// Turns about a vertex to the corner whose triangle holds the way to `target`, or has it as its right edge.
  Index facing(Index corner, Vec2<T> target, Index most_turns) const {
    const Vec2<T> here = mesh_.point(corner);
    bool is_past_right = orient(here, mesh_.point(M::next(corner)), target) >= 0;
    for (; most_turns > 0; --most_turns) {
      const bool is_past_left = orient(here, mesh_.point(M::previous(corner)), target) >= 0;
      if (is_past_right && !is_past_left) return corner;
      is_past_right = is_past_left;
      corner = mesh_.around(corner);
    }
    return none;
  }

  /// The corner at `segment.a` that faces `segment.b`. The ends are swapped if `a` is the hub of a large fan.
  Index leaving(Segment<T>& segment) const {
    const Index corner = facing(locate(segment.a).corner, segment.b, 32);
    if (corner != none) return corner;
    std::swap(segment.a, segment.b);
    return facing(locate(segment.a).corner, segment.b, none);
  }

  void rebuild_locator() {
    // A sample will do, and a mesh has six corners for each vertex.
    std::vector<Vec2<T>> points;
    for (Index corner = 0; corner < mesh_.corners.size(); corner += 5) {
      if (!mesh_.is_outermost(corner)) points.push_back(mesh_.point(corner));
    }
    if (!points.empty()) locator_.build(mesh_, points);
    located_corners_ = mesh_.corners.size();
  }

  M mesh_;
  Locator<T> locator_;
  std::size_t located_corners_ = 0;
  Delaunay<T> delaunay_;
  Cavity<T> cavity_;
  VertexRemoval<T> removal_;
};

}  // namespace sightline::detail
