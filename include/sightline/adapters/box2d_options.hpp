#pragma once

#include <sightline/scene/body.hpp>

namespace sightline {

/// How a mirror of either Box2D turns shapes into walls.
template <typename T>
struct Box2dOptions {
  /// Circles and rounded corners become polygons within this many radii of them.
  T circle_tolerance = default_circle_tolerance<T>;

  /// Box2D lets shapes rest a hair apart, and light would pass between them. So each solid grows by 0.02 m in
  /// Box2D 2.4, which is two skins, and by the linear slop of 0.005 m in Box2D 3. Edges, segments and chains stay thin.
  bool skin = true;
};

}  // namespace sightline
