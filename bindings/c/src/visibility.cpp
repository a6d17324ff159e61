// Polygons and regions.

#include "boundary.hpp"
#include "convert.hpp"
#include "jobs.hpp"

using namespace sightline_c;

sl_status sl_polygon_create(sl_polygon** polygon) { return create(polygon); }
void sl_polygon_destroy(sl_polygon* polygon) { delete polygon; }

sl_status sl_polygon_build(sl_workspace* workspace, const sl_scene* scene, const sl_view* view, sl_polygon* polygon) {
  const auto body = [&] { return workspace->builder.exact(*scene, from_c(view), *polygon); };
  return rebuild(polygon, body, workspace, scene, view);
}

sl_status sl_polygon_build_many(sl_workspace* workspace, const sl_scene* scene, const sl_view* views, size_t count,
                                const sl_jobs* jobs, sl_polygon* const* polygons) {
  sl_status status = check(Array{static_cast<const void*>(polygons), count});
  for (std::size_t i = 0; i < count && status == SL_OK; ++i) status = check(polygons[i]);
  if (status != SL_OK) return status;
  status = first_error(check(workspace), check(scene), check(Views{views, count}), check(Optional(jobs)));
  const auto build = [&](auto& builder, std::size_t i) {
    return builder.exact(*scene, from_c(&views[i]), *polygons[i]);
  };
  return guarded([&] {
    if (status == SL_OK) return code(share_out(jobs, count, workspace->job_builders, build));
    for (sl_polygon* polygon : std::span(polygons, count)) *polygon = sl_polygon();
    return status;
  });
}

sl_status sl_polygon_build_vertex_rays(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                       double epsilon, sl_polygon* polygon) {
  const auto body = [&] { return workspace->builder.vertex_rays(*scene, from_c(view), *polygon, epsilon); };
  return rebuild(polygon, body, workspace, scene, view);
}

sl_status sl_polygon_build_ray_fan(sl_workspace* workspace, const sl_scene* scene, const sl_view* view, int32_t count,
                                   sl_polygon* polygon) {
  const auto body = [&] { return workspace->builder.ray_fan(*scene, from_c(view), *polygon, count); };
  return rebuild(polygon, body, workspace, scene, view);
}

sl_status sl_polygon_vertices(const sl_polygon* polygon, const sl_vec2** vertices, size_t* count) {
  return guarded([&] { lend(polygon->vertices(), vertices, count); }, polygon, Out(vertices), Out(count));
}

sl_status sl_polygon_edges(sl_workspace* workspace, const sl_polygon* polygon, const sl_edge** edges, size_t* count) {
  const auto body = [&] { lend_converted(polygon->edges(), workspace->edges, edges, count); };
  return guarded(body, workspace, polygon, Out(edges), Out(count));
}

sl_status sl_polygon_rays(sl_workspace* workspace, const sl_polygon* polygon, const sl_ray_sample** rays,
                          size_t* count) {
  const auto body = [&] { lend_converted(polygon->rays(), workspace->rays, rays, count); };
  return guarded(body, workspace, polygon, Out(rays), Out(count));
}

sl_status sl_polygon_area(const sl_polygon* polygon, double* area) {
  return guarded([&] { *area = polygon->area(); }, polygon, Out(area));
}

sl_status sl_polygon_contains(const sl_polygon* polygon, sl_vec2 point, bool* contains) {
  return guarded([&] { *contains = polygon->contains(from_c(point)); }, polygon, point, Out(contains));
}

sl_status sl_polygon_circle_fraction(const sl_polygon* polygon, sl_circle target, double* fraction) {
  return guarded([&] { return unwrap(sl::seen_fraction(*polygon, from_c(target)), fraction); }, polygon, Out(fraction));
}

sl_status sl_polygon_box_fraction(const sl_polygon* polygon, sl_aabb target, double* fraction) {
  return guarded([&] { return unwrap(sl::seen_fraction(*polygon, from_c(target)), fraction); }, polygon, Out(fraction));
}

sl_status sl_polygon_ring_fraction(const sl_polygon* polygon, const sl_vec2* points, size_t count, double* fraction) {
  const auto body = [&] { return unwrap(sl::seen_fraction(*polygon, span_of(points, count)), fraction); };
  return guarded(body, polygon, Array{points, count}, Out(fraction));
}

sl_status sl_polygon_segment_fraction(const sl_polygon* polygon, sl_segment target, double* fraction) {
  return guarded([&] { return unwrap(sl::seen_fraction(*polygon, from_c(target)), fraction); }, polygon, Out(fraction));
}

sl_status sl_polygon_is_current(const sl_polygon* polygon, const sl_scene* scene, const sl_view* view,
                                bool* is_current) {
  const auto body = [&] { *is_current = polygon->is_current(*scene, from_c(view)); };
  return guarded(body, polygon, scene, view, Out(is_current));
}

sl_status sl_region_create(sl_region** region) { return create(region); }
void sl_region_destroy(sl_region* region) { delete region; }

sl_status sl_region_build(sl_workspace* workspace, const sl_scene* scene, const sl_view* view, sl_region* region) {
  const auto body = [&] { return workspace->builder.exact(*scene, from_c(view), *region); };
  return rebuild(region, body, workspace, scene, view);
}

sl_status sl_region_area(const sl_region* region, double* area) {
  return guarded([&] { *area = region->area(); }, region, Out(area));
}

sl_status sl_region_contains(const sl_region* region, sl_vec2 point, bool* contains) {
  return guarded([&] { *contains = region->contains(from_c(point)); }, region, point, Out(contains));
}

sl_status sl_region_is_current(const sl_region* region, const sl_scene* scene, const sl_view* view, bool* is_current) {
  const auto body = [&] { *is_current = region->is_current(*scene, from_c(view)); };
  return guarded(body, region, scene, view, Out(is_current));
}

sl_status sl_region_build_sunlit(sl_workspace* workspace, const sl_scene* scene, const sl_sun* sun, sl_aabb box,
                                 sl_region* region) {
  const auto body = [&] { return workspace->builder.exact(*scene, from_c(sun), from_c(box), *region); };
  return rebuild(region, body, workspace, scene, sun);
}

sl_status sl_region_is_current_sunlit(const sl_region* region, const sl_scene* scene, const sl_sun* sun, sl_aabb box,
                                      bool* is_current) {
  const auto body = [&] { *is_current = region->is_current(*scene, from_c(sun), from_c(box)); };
  return guarded(body, region, scene, sun, Out(is_current));
}

sl_status sl_region_ring_count(const sl_region* region, size_t* count) {
  return guarded([&] { *count = region->ring_count(); }, region, Out(count));
}

sl_status sl_region_ring(const sl_region* region, size_t index, const sl_vec2** points, size_t* count) {
  return guarded([&] { lend(region->ring(index), points, count); }, region, Out(points), Out(count));
}

sl_status sl_region_circle_fraction(const sl_region* region, sl_circle target, double* fraction) {
  return guarded([&] { return unwrap(sl::seen_fraction(*region, from_c(target)), fraction); }, region, Out(fraction));
}

sl_status sl_region_box_fraction(const sl_region* region, sl_aabb target, double* fraction) {
  return guarded([&] { return unwrap(sl::seen_fraction(*region, from_c(target)), fraction); }, region, Out(fraction));
}

sl_status sl_region_ring_fraction(const sl_region* region, const sl_vec2* points, size_t count, double* fraction) {
  const auto body = [&] { return unwrap(sl::seen_fraction(*region, span_of(points, count)), fraction); };
  return guarded(body, region, Array{points, count}, Out(fraction));
}

sl_status sl_region_segment_fraction(const sl_region* region, sl_segment target, double* fraction) {
  return guarded([&] { return unwrap(sl::seen_fraction(*region, from_c(target)), fraction); }, region, Out(fraction));
}
