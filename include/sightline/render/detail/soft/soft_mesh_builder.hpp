#pragma once

#include <sightline/geometry/detail/cell_triangles.hpp>
#include <sightline/render/detail/soft/shading.hpp>
#include <sightline/render/detail/soft/soft_mesh.hpp>

#include <vector>

namespace sightline::detail {

/// Builds a soft light in three steps: find the ground that it reaches, shade that, and write it as triangles.
template <typename T>
class SoftMeshBuilder {
 public:
  Status build(const Scene<T>& scene, View<T> view, T radius, SoftMesh<T>& out) {
    const Status status = first_error(validate_level(scene, view), validate(Circle<T>{view.origin, radius}));
    view.penetration = 0;
    refuse(status, view, out);
    if (status != Status::ok) return status;

    const SceneStore<T>& store = SceneAccess::store(scene);
    const CheckedView<T> checked(scene.bounds(), view);
    sheet_.build(store, checked, view.filter, static_cast<double>(radius));
    shading_.shade(sheet_.mesh(), sheet_.occluders());
    out.radius = radius;
    out.texture = {view, sheet_.farthest()};
    write(store, out);
    out.stamp.finish(store.changes().now());
    return status;
  }

  /// Leaves a light empty, and current for no scene.
  static void refuse(Status status, const View<T>& view, SoftMesh<T>& out) {
    out.vertices.clear();
    out.indices.clear();
    out.feet.clear();
    out.has_vertices = false;
    out.stamp.begin(status, view);
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void write(const SceneStore<T>& store, SoftMesh<T>& out) {
    const CellMesh& mesh = sheet_.mesh();
    out.reach = {out.stamp.origin(), out.stamp.origin()};
    for (Index point = 0; point < mesh.point_count(); ++point)
      out.reach = joined(out.reach, rounded<T>(mesh.point(point)));
    vertex_at_.assign(mesh.point_count(), none);
    for (Index cell = 0; cell < mesh.cell_count(); ++cell) {
      if (mesh.cell(cell).is_hidden) continue;
      const auto vertex_at = [&](Index edge) {
        const Index point = mesh[edge].from;
        if (vertex_at_[point] == none) {
          vertex_at_[point] = static_cast<Index>(out.vertices.size());
          out.vertices.push_back(
              out.texture.vertex(rounded<T>(mesh.point(point)), static_cast<T>(shading_.coverage(point))));
        }
        return vertex_at_[point];
      };
      mesh.for_each_edge(cell, [&](Index edge) {
        const Index from = vertex_at(edge);
        if (mesh[edge].tag == none) return;
        const Wall<T>& wall = sheet_.wall(mesh[edge].tag);
        if (wall.is_solid()) out.feet.push_back({wall, edge_of(store, wall), from, vertex_at(mesh[edge].next)});
      });
      for_each_triangle(mesh, cell, [&](auto... edges) { (out.indices.push_back(vertex_at_[mesh[edges].from]), ...); });
    }
    out.has_vertices = !out.vertices.empty();
  }

  Sheet<T> sheet_;
  Shading shading_;
  std::vector<Index> vertex_at_;
};

}  // namespace sightline::detail
