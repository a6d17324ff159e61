// Soft lights, lit faces and triangles.

#include "boundary.hpp"
#include "convert.hpp"

using namespace sightline_c;

namespace {

/// `Light` is the library's own class, by which it chooses how to cut triangles.
template <typename Light>
sl_status triangles(sl_workspace* workspace, const Light* light, sl_mesh* mesh) {
  const auto body = [&] {
    auto& vertices = workspace->vertices;
    auto& indices = workspace->indices;
    vertices.clear();
    indices.clear();
    const sl::Status status = sl::append_triangles(*light, vertices, indices, [](const auto& v) { return to_c(v); });
    *mesh = {vertices.data(), vertices.size(), indices.data(), indices.size()};
    return status;
  };
  return guarded(body, workspace, light, Out(mesh));
}

}  // namespace

sl_status sl_soft_light_create(sl_soft_light** light) { return create(light); }
void sl_soft_light_destroy(sl_soft_light* light) { delete light; }

sl_status sl_soft_light_build(const sl_scene* scene, const sl_view* view, double radius, sl_soft_light* light) {
  return rebuild(light, [&] { return light->build(*scene, from_c(view), radius); }, scene, view);
}

sl_status sl_soft_light_build_with(sl_workspace* workspace, const sl_scene* scene, const sl_view* view, double radius,
                                   sl_soft_light* light) {
  const auto body = [&] { return workspace->soft_builder.build(*scene, from_c(view), radius, *light); };
  return rebuild(light, body, workspace, scene, view);
}

sl_status sl_soft_light_coverage_at(const sl_soft_light* light, sl_vec2 point, double* coverage) {
  return guarded([&] { *coverage = light->coverage_at(from_c(point)); }, light, point, Out(coverage));
}

sl_status sl_soft_light_is_current(const sl_soft_light* light, const sl_scene* scene, const sl_view* view,
                                   double radius, bool* is_current) {
  const auto body = [&] { *is_current = light->is_current(*scene, from_c(view), radius); };
  return guarded(body, light, scene, view, Out(is_current));
}

sl_status sl_faces_create(sl_faces** faces) { return create(faces); }
void sl_faces_destroy(sl_faces* faces) { delete faces; }

sl_status sl_faces_build(const sl_scene* scene, const sl_polygon* polygon, double depth, sl_faces* faces) {
  return rebuild(faces, [&] { return faces->build(*scene, *polygon, depth); }, scene, polygon);
}

sl_status sl_faces_build_region(const sl_scene* scene, const sl_region* region, double depth, sl_faces* faces) {
  return rebuild(faces, [&] { return faces->build(*scene, *region, depth); }, scene, region);
}

sl_status sl_faces_build_soft(const sl_scene* scene, const sl_soft_light* light, double depth, sl_faces* faces) {
  return rebuild(faces, [&] { return faces->build(*scene, *light, depth); }, scene, light);
}

sl_status sl_faces_area(const sl_faces* faces, double* area) {
  return guarded([&] { *area = faces->area(); }, faces, Out(area));
}

sl_status sl_polygon_triangles(sl_workspace* workspace, const sl_polygon* polygon, sl_mesh* mesh) {
  return triangles<sl::VisibilityPolygon<double>>(workspace, polygon, mesh);
}

sl_status sl_region_triangles(sl_workspace* workspace, const sl_region* region, sl_mesh* mesh) {
  return triangles<sl::VisibleRegion<double>>(workspace, region, mesh);
}

sl_status sl_soft_light_triangles(sl_workspace* workspace, const sl_soft_light* light, sl_mesh* mesh) {
  return triangles<sl::SoftLight<double>>(workspace, light, mesh);
}

sl_status sl_faces_triangles(sl_workspace* workspace, const sl_faces* faces, sl_mesh* mesh) {
  return triangles<sl::LitFaces<double>>(workspace, faces, mesh);
}

sl_status sl_cells_triangles(sl_workspace* workspace, const sl_cells* cells, sl_mesh* mesh) {
  return triangles<sl::CellSet<double>>(workspace, cells, mesh);
}
