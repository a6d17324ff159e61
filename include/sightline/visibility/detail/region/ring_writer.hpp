#pragma once

#include <sightline/visibility/detail/region/region_parts.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Links the sides of a region's outline into rings.
template <typename T>
class RingWriter {
 public:
  void clear() { sides_.clear(); }

  /// From one vertex to another. Sides that follow one another become one if they have the same `line`.
  void add(Index from, Index to, Index line) {
    if (from != to) *sides_.extend(1) = {from, to, line};
  }

  /// As many sides leave each vertex as come to it, so a walk along unused ones ends where it began.
  void write(RegionMesh<T>& out) {
    leaving_.assign(out.vertices.size(), none);
    for (Index i = 0; i < sides_.size(); ++i) sides_[i].other = std::exchange(leaving_[sides_[i].from], i);
    for (Index start = 0; start < leaving_.size(); ++start) {
      if (leaving_[start] == none) continue;
      Vec2<T>* const first = out.ring_points.room_for(sides_.size() + 1);
      Vec2<T>* past = first;
      const auto add_corner = [&](Index vertex) {
        if (past == first || past[-1] != out.vertices[vertex]) *past++ = out.vertices[vertex];
      };
      const Side* const opening = &sides_[leaving_[start]];
      const Side* last = opening;
      for (Index vertex = start; leaving_[vertex] != none; vertex = last->to) {
        const Side& side = sides_[leaving_[vertex]];
        leaving_[vertex] = side.other;
        if (turns(*std::exchange(last, &side), side)) add_corner(vertex);
      }
      if (turns(*last, *opening)) add_corner(start);
      if (past - first > 1 && past[-1] == *first) --past;
      if (past - first < 3) continue;
      out.ring_points.end_at(past);
      *out.ring_ends.extend(1) = static_cast<Index>(out.ring_points.size());
    }
  }

 private:
  struct Side {
    Index from = 0;
    Index to = 0;
    Index line = 0;
    Index other = none;  ///< Another that starts where it does.
  };

  /// The lamp is vertex 0, and all its rays meet there.
  static bool turns(const Side& before, const Side& after) {
    return &before != &after && (before.line != after.line || after.from == 0);
  }

  Scratch<Side> sides_;
  std::vector<Index> leaving_;  ///< For each vertex, an unused side that starts there.
};

}  // namespace sightline::detail
