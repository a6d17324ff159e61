#pragma once

#include <sightline/visibility/polygon.hpp>

#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// Where a polygon's next slice and vertex go. It checks for no room, and is small enough for a loop to keep a copy in
/// registers. It copies field by field, since a struct that has just been made is slow to load whole.
template <typename T>
struct Pen {
  Slice<T>* next_slice = nullptr;
  Vec2<T>* next_vertex = nullptr;
  Edge* next_edge = nullptr;

  void slice(const Direction<T>& start, const Segment<T>& limit) {
    next_slice->start.key = start.key;
    next_slice->start.point = start.point;
    next_slice->start.derived = start.derived;
    next_slice->limit = limit;
    ++next_slice;
  }

  /// A vertex, and the edge that leaves it.
  void vertex(Vec2<T> point, const Edge& edge) {
    *next_vertex++ = point;
    copy(edge, *next_edge++);
  }

  static void copy(const Edge& from, Edge& to) {
    to.kind = from.kind;
    to.body = from.body;
    to.part = from.part;
    to.wall = from.wall;
  }

  /// The same for an edge on a body's wall. The load in the middle keeps GCC from gathering the fields in a vector.
  void vertex_on(const Wall<T>& wall, Vec2<T> point, const std::uint32_t* generations) {
    *next_vertex++ = point;

    next_edge->kind = EdgeKind::wall;
    next_edge->wall = wall.number();
    next_edge->body.index = wall.body;
    next_edge->body.generation = generations[wall.body];
    next_edge->part = wall.part();
    ++next_edge;
  }

  /// Takes back the last vertex, or none.
  void step_back(std::size_t count) {
    next_vertex -= count;
    next_edge -= count;
  }

  /// An edge that faces the viewer. A shadow leads on from it, unless the next stroke `is_joined` to it. That is a coin
  /// toss, so the shadow is written in any case.
  void stroke(Vec2<T> from, Vec2<T> to, const Edge& edge, bool is_joined) {
    step_back(std::size_t{is_joined});
    vertex(from, edge);
    vertex(to, {});
  }
};

}  // namespace sightline::detail
