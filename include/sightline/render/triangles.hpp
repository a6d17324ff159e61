#pragma once

#include <sightline/render/cell_set.hpp>
#include <sightline/render/light_vertex.hpp>
#include <sightline/render/lit_faces.hpp>
#include <sightline/render/soft_light.hpp>
#include <sightline/visibility/region.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

// Writes a `VisibilityPolygon`, a `VisibleRegion`, a `SoftLight`, `LitFaces` or a `CellSet` as indexed triangles,
// counter-clockwise when y is up. A set becomes rectangles, with a `uv` that runs from 0 to 1 across its grid.

namespace sightline {

struct MeshSize {
  std::size_t vertices = 0;
  std::size_t indices = 0;
};

/// How much room `write_triangles` needs.
template <typename T>
MeshSize mesh_size(const VisibilityPolygon<T>& polygon);

template <typename T>
MeshSize mesh_size(const SoftLight<T>& light);
template <typename T>
MeshSize mesh_size(const LitFaces<T>& faces);
template <typename T>
MeshSize mesh_size(const VisibleRegion<T>& region);
template <typename T>
MeshSize mesh_size(const CellSet<T>& cells);

/// Fills the start of two buffers of fixed size, such as arrays or spans of mapped GPU memory, and returns how much it
/// wrote. `make_vertex(LightVertex<T>)` gives your vertex, and `first_index` is added to each index.
template <typename Light, typename Vertices, typename Indices, typename MakeVertex>
Result<MeshSize> write_triangles(const Light& light, Vertices&& vertices, Indices&& indices,
                                 const MakeVertex& make_vertex, std::size_t first_index = 0);

/// Adds to the end of two containers with `push_back`, so that many lights can share one draw call.
template <typename Light, typename Vertices, typename Indices, typename MakeVertex>
Status append_triangles(const Light& light, Vertices& vertices, Indices& indices, const MakeVertex& make_vertex);

}  // namespace sightline

#include <sightline/render/detail/triangles.ipp>
