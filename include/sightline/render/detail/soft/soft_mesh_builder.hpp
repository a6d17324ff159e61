#pragma once

#include <sightline/geometry/detail/cell_triangles.hpp>
#include <sightline/render/detail/soft/layered_light.hpp>
#include <sightline/render/detail/soft/shading.hpp>
#include <sightline/render/detail/soft/soft_mesh.hpp>

#include <vector>

namespace sightline::detail {

/// Builds a soft light in three steps: find the ground that it reaches, shade that, and write it as triangles.
template <typename T>
class SoftMeshBuilder {
 public:
  Status build(const Scene<T>& scene, View<T> view, T radius, SoftMesh<T>& out) {
    const Status status = first_error(sightline::validate(scene, view), validate(Circle<T>{view.origin, radius}));
    view.penetration = 0;
    refuse(status, view, out);
    if (status != Status::ok) return status;

    const SceneStore<T>& store = SceneAccess::store(scene);
    out.radius = radius;
    out.reach = {view.origin, view.origin};
    if (!slopes(view.filter) || !layers_.build(scene, view, static_cast<double>(radius), out)) {
      sheet_.build(store, {scene.bounds(), view}, view.filter, static_cast<double>(radius));
      shading_.shade(sheet_.mesh(), sheet_.occluders());
      out.texture = {view, sheet_.farthest()};
      write(out);
    }
    out.stamp.finish(store.changes().now());
    return status;
  }

  /// Leaves a light empty, and current for no scene.
  static void refuse(Status status, const View<T>& view, SoftMesh<T>& out) {
    out.vertices.clear();
    out.indices.clear();
    out.wall_edges.clear();

    out.stamp.begin(status, view);
  }

 private:
  SIGHTLINE_DETAIL_NOINLINE SIGHTLINE_DETAIL_HOT void write(SoftMesh<T>& out) {
    const CellMesh& mesh = sheet_.mesh();
    const LightTexture<T> texture = out.texture;
    const Real2* const points = mesh.points().data();
    const Shading::Shares* const shares = shading_.shares().data();
    LightVertex<T>* const vertices = out.vertices.room_for(mesh.point_count());
    const Real2 lamp = flushed(out.stamp.origin());
    const Real2 shift = sheet_.center() - lamp;
    Pair lower = Pair::all(0);
    Pair upper = lower;
    out.vertices.end_at(vertices + triangles_.build(mesh, 0, out.indices, [&](Index point, Index number) {
      const Pair offset = Pair::of(points[point]) + Pair::of(shift);
      lower = lowest(offset, lower);
      upper = highest(offset, upper);
      texture.write_offset(offset, shares[point].coverage(), vertices[number]);
    }));
    Aabb<T> reach;
    (lower + Pair::of(lamp)).store(reach.lower);
    (upper + Pair::of(lamp)).store(reach.upper);
    out.reach = joined(out.reach, reach);

    const auto add_edge = [&](const Wall<T>& wall, Real2 from, Real2 to, std::array<double, 2> coverages) {
      const bool is_turned = dot(to - from, Real2(wall.b) - wall.a) < 0;
      *out.wall_edges.extend(1) = {{(is_turned ? wall.b : wall.a) - lamp, (is_turned ? wall.a : wall.b) - lamp},
                                   {from + shift, to + shift},
                                   coverages};
    };
    for (const Index edge : triangles_.tagged_edges()) {
      add_edge(sheet_.wall(mesh[edge].tag), mesh.start(edge), mesh.end(edge),
               {shares[mesh[edge].from].coverage(), shares[mesh[mesh[edge].next].from].coverage()});
    }
    // A lamp with a radius steps aside from a wall that it is all but on.
    if (out.radius > 0) return;
    for (const Stroke<T>& sliver : sheet_.slivers()) {
      if (!sliver.wall->has(Trait::border)) add_edge(*sliver.wall, sliver.from, sliver.to, {1, 1});
    }
  }

  Sheet<T> sheet_;
  Shading shading_;
  CellTriangles triangles_;
  LayeredLight<T> layers_;
};

}  // namespace sightline::detail
