// Rays and sight lines.

#include "boundary.hpp"
#include "convert.hpp"

using namespace sightline_c;

sl_status sl_raycast(const sl_scene* scene, sl_ray ray, double max_distance, const sl_filter* filter, sl_hit* hit) {
  const auto body = [&] { *hit = to_c(sl::raycast(*scene, from_c(ray), from_c(filter), max_distance), filter); };
  return guarded(body, scene, Optional(filter), Out(hit), ray.origin, Heading{ray.direction}, Reach{max_distance});
}

sl_status sl_raycast_many(sl_workspace* workspace, const sl_scene* scene, const sl_ray* rays, size_t count,
                          double max_distance, const sl_filter* filter, const sl_hit** hits) {
  const auto body = [&] {
    auto& found = workspace->first_hits;
    const sl::Status status = sl::raycast_many(*scene, span_of(rays, count), found, from_c(filter), max_distance);
    if (status == sl::Status::ok) lend_converted(found, workspace->hits, hits, nullptr, filter);
    return status;
  };
  return guarded(body, workspace, scene, Array{rays, count}, Optional(filter), Out(hits));
}

sl_status sl_raycast_all(sl_workspace* workspace, const sl_scene* scene, sl_ray ray, double max_distance,
                         const sl_filter* filter, const sl_hit** hits, size_t* count) {
  const auto body = [&] {
    auto& found = workspace->hits_along_ray;
    const sl::Status status = sl::raycast_all(*scene, from_c(ray), found, from_c(filter), max_distance);
    lend_converted(found, workspace->hits, hits, count, filter);
    return status;
  };
  return guarded(body, workspace, scene, Optional(filter), Out(hits), Out(count));
}

sl_status sl_line_of_sight(const sl_scene* scene, sl_vec2 from, sl_vec2 to, const sl_filter* filter, bool* sees) {
  const auto body = [&] { *sees = sl::line_of_sight(*scene, from_c(from), from_c(to), from_c(filter)); };
  return guarded(body, scene, from, to, Optional(filter), Out(sees));
}

sl_status sl_sight_matrix(sl_workspace* workspace, const sl_scene* scene, const sl_vec2* points, size_t count,
                          double range, const sl_filter* filter, const uint8_t** sees) {
  const auto body = [&]() -> sl_status {
    if (count > 0 && count > SIZE_MAX / count) return SL_OUT_OF_MEMORY;
    workspace->sees.resize(count * count);
    const sl::Status status = sl::sight_matrix(*scene, span_of(points, count), workspace->sees, from_c(filter), range);
    if (status == sl::Status::ok) *sees = workspace->sees.data();
    return code(status);
  };
  return guarded(body, workspace, scene, Array{points, count}, Optional(filter), Out(sees));
}

sl_status sl_seen_by_any(sl_workspace* workspace, const sl_scene* scene, const sl_view* views, size_t view_count,
                         const sl_vec2* targets, size_t target_count, const uint8_t** flags) {
  const Views team{views, view_count};
  const auto body = [&] {
    const sl::Status status =
        sl::seen_by_any(*scene, from_c(team, workspace->views), span_of(targets, target_count), workspace->sees);
    if (status == sl::Status::ok) *flags = workspace->sees.data();
    return status;
  };
  return guarded(body, workspace, scene, team, Array{targets, target_count}, Out(flags));
}

sl_status sl_can_see(const sl_scene* scene, const sl_view* view, sl_vec2 point, bool* sees) {
  const auto body = [&] {
    const sl::View<double> viewer = from_c(view);
    *sees = sl::can_see(*scene, viewer, from_c(point));
    return *sees ? sl::Status::ok : sl::validate(*scene, viewer);
  };
  return guarded(body, scene, view, point, Out(sees));
}

sl_status sl_in_sunlight(const sl_scene* scene, const sl_sun* sun, sl_vec2 point, bool* is_lit) {
  const auto body = [&] {
    *is_lit = sl::in_sunlight(*scene, from_c(sun), from_c(point));
    return *is_lit ? sl::Status::ok : sl::validate_sun(*scene, from_c(sun));
  };
  return guarded(body, scene, sun, point, Out(is_lit));
}

sl_status sl_seen_bodies(sl_workspace* workspace, const sl_scene* scene, const sl_view* view, uint32_t also_layers,
                         const sl_body_id** ids, size_t* count) {
  const auto body = [&] {
    const sl::Status status = workspace->builder.seen_bodies(*scene, from_c(view), workspace->found, also_layers);
    workspace->ids.swap(workspace->found);
    lend(workspace->ids, ids, count);
    return status;
  };
  return guarded(body, workspace, scene, view, Out(ids), Out(count));
}

sl_status sl_solids_at(sl_workspace* workspace, const sl_scene* scene, sl_vec2 point, const sl_filter* filter,
                       const sl_body_id** ids, size_t* count) {
  const auto body = [&] {
    const sl::Status status = sl::solids_at(*scene, from_c(point), workspace->found, from_c(filter));
    workspace->ids.swap(workspace->found);
    lend(workspace->ids, ids, count);
    return status;
  };
  return guarded(body, workspace, scene, Optional(filter), Out(ids), Out(count));
}

sl_status sl_find_gaps(sl_workspace* workspace, const sl_scene* scene, double width, const sl_filter* filter,
                       const sl_segment** gaps, size_t* count) {
  const auto body = [&] {
    const sl::Status status = sl::find_gaps(*scene, width, workspace->segments, from_c(filter));
    lend(workspace->segments, gaps, count);
    return status;
  };
  return guarded(body, workspace, scene, Optional(filter), Out(gaps), Out(count));
}
