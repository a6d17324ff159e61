#pragma once

// The definitions for `render/triangles.hpp`, which includes this.

#include <sightline/render/detail/cells/runs.hpp>
#include <sightline/render/detail/triangle_fan.hpp>

#include <limits>
#include <type_traits>

namespace sightline {
namespace detail {

template <typename T, typename PutVertex, typename PutIndex>
void put_mesh(const VisibilityPolygon<T>& polygon, const PutVertex& put_vertex, const PutIndex& put_index) {
  if (polygon.empty()) return;
  const auto texture = LightTexture<T>::of(polygon);
  for (const Vec2<T>& position : polygon.vertices()) put_vertex(texture.vertex(position));
  put_vertex(texture.vertex(polygon.origin()));
  for_each_triangle(polygon, [&](auto... corners) { (put_index(corners), ...); });
}

template <typename T, typename PutVertex, typename PutIndex>
void put_mesh(const VisibleRegion<T>& region, const PutVertex& put_vertex, const PutIndex& put_index) {
  const auto texture = LightTexture<T>::of(region);
  for (const Vec2<T>& position : region.vertices()) put_vertex(texture.vertex(position));
  for (const std::uint32_t index : region.indices()) put_index(index);
}

template <typename T, typename PutVertex, typename PutIndex>
void put_mesh(const CellSet<T>& cells, const PutVertex& put_vertex, const PutIndex& put_index) {
  const Grid<T>& grid = cells.grid();
  std::size_t count = 0;
  for_each_rectangle(CellAccess::tiles(cells), [&](Cell first, Cell past) {
    for (const Cell corner : {first, Cell{past.x, first.y}, past, Cell{first.x, past.y}})
      put_vertex(LightVertex<T>{grid.box(corner).lower, Vec2<T>(corner) / Vec2<T>(grid.columns, grid.rows)});
    for (const unsigned corner : {0U, 1U, 2U, 0U, 2U, 3U}) put_index(count + corner);
    count += 4;
  });
}

/// For what keeps its vertices ready.
template <typename Light, typename PutVertex, typename PutIndex>
void put_mesh(const Light& light, const PutVertex& put_vertex, const PutIndex& put_index) {
  for (const auto& vertex : light.vertices()) put_vertex(vertex);
  for (const std::uint32_t index : light.indices()) put_index(index);
}

/// Unlike `mesh_size`, this does not walk a polygon's fan.
template <typename Light>
std::size_t vertex_count(const Light& light) {
  return light.vertices().size();
}

template <typename T>
std::size_t vertex_count(const VisibilityPolygon<T>& polygon) {
  return polygon.empty() ? 0 : polygon.vertices().size() + 1;
}

template <typename T>
std::size_t vertex_count(const CellSet<T>& cells) {
  std::size_t count = 0;
  for_each_rectangle(CellAccess::tiles(cells), [&](Cell /*first*/, Cell /*past*/) { count += 4; });
  return count;
}

template <typename IndexType>
bool can_index(std::size_t first, std::size_t count) {
  const auto last = static_cast<std::uint64_t>((std::numeric_limits<IndexType>::max)());
  return count == 0 || (first <= last && count - 1 <= last - first);
}

}  // namespace detail

template <typename T>
MeshSize mesh_size(const VisibilityPolygon<T>& polygon) {
  MeshSize size{detail::vertex_count(polygon), 0};
  detail::for_each_triangle(polygon, [&](std::size_t, std::size_t, std::size_t) { size.indices += 3; });
  return size;
}

template <typename T>
MeshSize mesh_size(const SoftLight<T>& light) {
  return {light.vertices().size(), light.indices().size()};
}

template <typename T>
MeshSize mesh_size(const LitFaces<T>& faces) {
  return {faces.vertices().size(), faces.indices().size()};
}

template <typename T>
MeshSize mesh_size(const VisibleRegion<T>& region) {
  return {region.vertices().size(), region.indices().size()};
}

template <typename T>
MeshSize mesh_size(const CellSet<T>& cells) {
  const std::size_t vertices = detail::vertex_count(cells);
  return {vertices, vertices / 4 * 6};
}

template <typename Light, typename Vertices, typename Indices, typename MakeVertex>
Result<MeshSize> write_triangles(const Light& light, Vertices&& vertices, Indices&& indices,
                                 const MakeVertex& make_vertex, std::size_t first_index) {
  using IndexType = std::remove_reference_t<decltype(indices[0])>;
  const MeshSize size = mesh_size(light);
  if (size.vertices > std::size(vertices) || size.indices > std::size(indices)) return Status::wrong_buffer_size;
  if (!detail::can_index<IndexType>(first_index, size.vertices)) return Status::index_overflow;
  MeshSize done;
  detail::put_mesh(
      light, [&](const auto& vertex) { vertices[done.vertices++] = make_vertex(vertex); },
      [&](std::size_t index) { indices[done.indices++] = static_cast<IndexType>(first_index + index); });
  return size;
}

template <typename Light, typename Vertices, typename Indices, typename MakeVertex>
Status append_triangles(const Light& light, Vertices& vertices, Indices& indices, const MakeVertex& make_vertex) {
  using IndexType = typename Indices::value_type;
  const std::size_t first_index = vertices.size();
  if (!detail::can_index<IndexType>(first_index, detail::vertex_count(light))) return Status::index_overflow;
  detail::put_mesh(
      light, [&](const auto& vertex) { vertices.push_back(make_vertex(vertex)); },
      [&](std::size_t index) { indices.push_back(static_cast<IndexType>(first_index + index)); });
  return Status::ok;
}

}  // namespace sightline
