// A frame of lights in one buffer.

#include "boundary.hpp"
#include "convert.hpp"
#include "jobs.hpp"

using namespace sightline_c;

namespace sightline_c {

inline sl_float_vertex narrowed(const sl_light_vertex& vertex, std::uint32_t color) {
  const auto f = [](double number) { return static_cast<float>(number); };
  const auto& [position, uv, coverage, normal] = vertex;
  return {f(position.x), f(position.y), f(uv.x), f(uv.y), f(coverage), f(normal.x), f(normal.y), color};
}

struct FloatMesh {
  std::vector<sl_float_vertex> vertices;
  std::vector<std::uint32_t> indices;

  void cut_to(std::size_t vertex_count, std::size_t index_count) {
    vertices.resize(vertex_count);
    indices.resize(index_count);
  }

  /// Takes the indices of `count` vertices that are about to be added.
  sl::Status add_indices(std::span<const std::uint32_t> own, std::size_t count) {
    if (count > UINT32_MAX - vertices.size()) return sl::Status::index_overflow;
    for (const std::uint32_t index : own) indices.push_back(static_cast<std::uint32_t>(vertices.size()) + index);
    return sl::Status::ok;
  }
};

/// Builds the lights of one job.
struct Lighter {
  sl::VisibilityBuilder<double> builder;
  sl::VisibilityPolygon<double> polygon;
  sl::VisibleRegion<double> region;
  sl::SoftLight<double> soft;
  FloatMesh mesh;

  sl::Status add(const sl_scene& scene, const sl::View<double>& view, double radius, std::uint32_t color,
                 FloatMesh& to) {
    const auto append = [&](sl::Status status, const auto& light) {
      const auto make_vertex = [&](const auto& vertex) { return narrowed(to_c(vertex), color); };
      return status == sl::Status::ok ? sl::append_triangles(light, to.vertices, to.indices, make_vertex) : status;
    };
    if (radius != 0) return append(soft.build(scene, view, radius), soft);
    const sl::Status status = builder.exact(scene, view, polygon);
    return status == sl::Status::sloping_sight ? append(builder.exact(scene, view, region), region)
                                               : append(status, polygon);
  }
};

}  // namespace sightline_c

struct sl_triangles {
  FloatMesh mesh;
  std::vector<Lighter> lighters;
};

namespace {

/// Runs `add`, and takes back what it added unless it succeeds.
template <typename Add, typename... Arguments>
sl_status extend(sl_triangles* triangles, const Add& add, const Arguments&... arguments) {
  if (!triangles) return SL_NULL_POINTER;
  const std::size_t vertex_count = triangles->mesh.vertices.size();
  const std::size_t index_count = triangles->mesh.indices.size();
  const sl_status status = guarded([&] { return add(triangles->mesh); }, arguments...);
  if (status != SL_OK) triangles->mesh.cut_to(vertex_count, index_count);
  return status;
}

}  // namespace

sl_status sl_triangles_create(sl_triangles** triangles) { return create(triangles); }
void sl_triangles_destroy(sl_triangles* triangles) { delete triangles; }

sl_status sl_triangles_clear(sl_triangles* triangles) {
  return guarded([&] { triangles->mesh.cut_to(0, 0); }, triangles);
}

sl_status sl_triangles_add_lights(sl_triangles* triangles, const sl_scene* scene, const sl_view* views,
                                  const double* radii, const uint32_t* colors, size_t count, const sl_jobs* jobs) {
  const auto add = [&](FloatMesh& all) {
    for (Lighter& lighter : triangles->lighters) lighter.mesh.cut_to(0, 0);
    sl::Status status = share_out(jobs, count, triangles->lighters, [&](Lighter& lighter, std::size_t i) {
      return lighter.add(*scene, from_c(&views[i]), radii ? radii[i] : 0, colors ? colors[i] : UINT32_MAX,
                         jobs ? lighter.mesh : all);
    });
    for (const Lighter& lighter : triangles->lighters) {
      if (status == sl::Status::ok) status = all.add_indices(lighter.mesh.indices, lighter.mesh.vertices.size());
      all.vertices.insert(all.vertices.end(), lighter.mesh.vertices.begin(), lighter.mesh.vertices.end());
    }
    return status;
  };
  return extend(triangles, add, scene, Views{views, count}, Optional(jobs));
}

sl_status sl_triangles_add_mesh(sl_triangles* triangles, const sl_mesh* mesh, uint32_t color) {
  if (!mesh) return SL_NULL_POINTER;
  const auto add = [&](FloatMesh& all) {
    const sl::Status status = all.add_indices({mesh->indices, mesh->index_count}, mesh->vertex_count);
    for (const sl_light_vertex& vertex : std::span(mesh->vertices, mesh->vertex_count))
      all.vertices.push_back(narrowed(vertex, color));
    return status;
  };
  return extend(triangles, add, Array{mesh->vertices, mesh->vertex_count}, Array{mesh->indices, mesh->index_count});
}

sl_status sl_triangles_get(const sl_triangles* triangles, sl_float_mesh* mesh) {
  const auto body = [&] {
    const auto& [vertices, indices] = triangles->mesh;
    *mesh = {vertices.data(), vertices.size(), indices.data(), indices.size()};
  };
  return guarded(body, triangles, Out(mesh));
}
