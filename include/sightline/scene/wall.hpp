#pragma once

#include <sightline/geometry/predicates.hpp>
#include <sightline/scene/body.hpp>

#include <cstdint>

namespace sightline::detail {

/// All that a query needs to know of a wall. It is half a cache line for `float`.
template <typename T>
struct Wall : Segment<T> {
  enum Flag : std::uint8_t {
    off = 1,  ///< Its body is disabled.
    sensor = 2,
    one_way = 4,
    border = 8,  ///< A side of the bounds or of a clip rectangle, which has no body.
    clip = 16,   ///< That border is a clip rectangle's.
  };

  std::uint32_t layers = 0;
  Index body = 0;
  Index part = 0;
  std::uint8_t flags = 0;
  bool is_solid = false;  ///< It outlines a polygon, a room or tiles.
  bool is_meshed = false;

  /// The geometry classes hand back the segments that they were given.
  static const Wall& of(const Segment<T>* segment) { return static_cast<const Wall&>(*segment); }
};

/// Decides which walls block one viewer.
template <typename T>
struct Blocking {
  Filter filter;
  Vec2<T> viewer;
  const std::uint32_t* generations = nullptr;  ///< Of each body.
  bool borders_block = false;

  bool operator()(const Wall<T>& wall) const {
    if (wall.flags == 0 && filter.ignore.empty()) [[likely]] {
      return (wall.layers & filter.mask) != 0;
    }
    return blocks_slowly(wall);
  }

  /// Whether the wall's body takes part in the query, whichever side the viewer is on.
  bool admits(const Wall<T>& wall) const {
    const bool is_inert = (wall.flags & (Wall<T>::off | Wall<T>::sensor | Wall<T>::border)) != 0;
    return !is_inert && (wall.layers & filter.mask) != 0 && !ignores(wall.body);
  }

  bool ignores(Index body) const {
    bool found = false;
    for (const BodyId& id : filter.ignore) found |= id.index == body && id.generation == generations[body];
    return found;
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE bool blocks_slowly(const Wall<T>& wall) const {
    if ((wall.flags & Wall<T>::border) != 0) return borders_block;
    return admits(wall) && ((wall.flags & Wall<T>::one_way) == 0 || orient(wall.a, wall.b, viewer) > 0);
  }
};

}  // namespace sightline::detail
