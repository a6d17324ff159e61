#pragma once

#include <sightline/geometry/detail/scratch.hpp>
#include <sightline/render/detail/triangle_fan.hpp>
#include <sightline/visibility/detail/borders.hpp>
#include <sightline/visibility/detail/stamp.hpp>

#include <array>
#include <cstdint>

namespace sightline::detail {

/// An edge of a soft light or a region that lies along a wall, for lit faces. Its points are measured from the lamp,
/// and not rounded.
struct WallEdge {
  std::array<Real2, 2> wall;  ///< Run with the light on the left, as the edge is.
  std::array<Real2, 2> ends;
  std::array<double, 2> coverages{};
};

/// Adds the sides of a region that lie along walls, as measured from `lamp`.
template <typename T>
void add_wall_edges(const RegionParts<T>& region, Real2 lamp, double coverage, Scratch<WallEdge>& edges) {
  const Real2 shift = region.casters.frame.origin() - lamp;
  for (const LitGround::Piece& piece : region.ground.pieces.items()) {
    const Segment<T>& wall = region.faces[piece.sources[1]];
    const auto corners = region.ground.corners_of(piece);
    const Span seen = span_within(region.range(), corners[1], corners[2]);
    if (wall.a == wall.b || seen.empty()) continue;
    *edges.extend(1) = {
        {wall.a - lamp, wall.b - lamp},
        {between(corners[1], corners[2], seen.from) + shift, between(corners[1], corners[2], seen.to) + shift},
        {coverage, coverage}};
  }
}

/// A soft light as it is kept.
template <typename T>
struct SoftMesh {
  Scratch<LightVertex<T>> vertices;
  Scratch<std::uint32_t> indices;
  Scratch<WallEdge> wall_edges;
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
