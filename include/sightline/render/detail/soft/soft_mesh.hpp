#pragma once

#include <sightline/render/detail/triangle_fan.hpp>
#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/stamp.hpp>

#include <cstdint>
#include <vector>

namespace sightline::detail {

/// A soft light as it is kept.
template <typename T>
struct SoftMesh {
  /// An edge of the mesh that lies along a wall.
  struct Foot {
    Segment<T> wall;
    Edge edge;
    Index from;  ///< Its vertices.
    Index to;
  };

  std::vector<LightVertex<T>> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Foot> feet;
  LightTexture<T> texture;
  Stamp<T> stamp;
  T radius = 0;
  Aabb<T> reach{};            ///< Holds all the ground that was looked at.
  bool has_vertices = false;  ///< Or had, until it was moved from.
};

/// The engine's way to what a light keeps.
struct LightAccess {
  template <typename Light>
  static auto& mesh(Light& light) {
    return light.mesh_;
  }
};

}  // namespace sightline::detail
