#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/triangle_fan.hpp>
#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/stamp.hpp>

#include <cstdint>

namespace sightline::detail {

/// A soft light as it is kept.
template <typename T>
struct SoftMesh {
  /// An edge of the mesh that lies along a wall.
  struct Foot {
    Segment<T> wall;
    Edge edge;
    Index from = 0;  ///< Its vertices.
    Index to = 0;
  };

  Scratch<LightVertex<T>> vertices;
  Scratch<std::uint32_t> indices;
  Scratch<Foot> feet;
  LightTexture<T> texture;
  Stamp<T> stamp;
  T radius = 0;
  Aabb<T> reach{};  ///< Holds all the ground that was looked at.

  bool was_moved_from() const { return vertices.items().size() != vertices.size(); }
};

/// The engine's way to what a light keeps.
struct LightAccess {
  template <typename Light>
  static auto& mesh(Light& light) {
    return light.mesh_;
  }
};

}  // namespace sightline::detail
