#pragma once

#include <sightline/visibility/polygon.hpp>

namespace sightline {

/// A vertex of a light's mesh, for you to turn into your own kind.
template <typename T>
struct LightVertex {
  Vec2<T> position{0, 0};
  /// In a square texture from (0, 0) to (1, 1) that just holds the range's circle, with u rising along the facing.
  /// If the range is unlimited, the circle passes through the farthest vertex. In sunlight, the texture covers the box.
  Vec2<T> uv{0, 0};
  T coverage = 1;        ///< The share of the light that gets here. Below 1 only in a soft shadow's penumbra.
  Vec2<T> normal{0, 0};  ///< On a lit face, of unit length and out of the wall. Zero on the floor.
};

}  // namespace sightline
