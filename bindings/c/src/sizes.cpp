// Things with a size, and spreads.

#include "boundary.hpp"
#include "convert.hpp"

using namespace sightline_c;

namespace {

template <typename Shape>
sl_status views_of(sl_workspace* workspace, const sl_scene* scene, const Shape& shape, const sl_view* view,
                   int32_t count, const sl_view** views) {
  const auto body = [&] {
    const sl::Status status = sl::outline_views(*scene, from_c(shape), from_c(view), workspace->views, count);
    if (status == sl::Status::ok) lend_converted(workspace->views, workspace->outline_views, views, nullptr, *view);
    return status;
  };
  return guarded(body, workspace, scene, view, Out(views));
}

}  // namespace

sl_status sl_cast_circle(const sl_scene* scene, sl_circle circle, sl_vec2 direction, double max_distance,
                         const sl_filter* filter, sl_hit* hit) {
  const auto body = [&] {
    *hit = to_c(sl::cast_circle(*scene, from_c(circle), from_c(direction), from_c(filter), max_distance), filter);
  };
  return guarded(body, scene, Optional(filter), Out(hit), circle, Heading{direction}, Reach{max_distance});
}

sl_status sl_nearest_wall(const sl_scene* scene, sl_vec2 point, double max_distance, const sl_filter* filter,
                          sl_hit* hit) {
  const auto body = [&] { *hit = to_c(sl::nearest_wall(*scene, from_c(point), from_c(filter), max_distance), filter); };
  return guarded(body, scene, Optional(filter), Out(hit), point, Reach{max_distance});
}

sl_status sl_walls_in(sl_workspace* workspace, const sl_scene* scene, sl_aabb box, const sl_filter* filter,
                      const sl_placed_wall** walls, size_t* count) {
  const auto body = [&] {
    const sl::Status status = sl::walls_in(*scene, from_c(box), workspace->found_walls, from_c(filter));
    lend_converted(workspace->found_walls, workspace->walls, walls, count);
    return status;
  };
  return guarded(body, workspace, scene, Optional(filter), Out(walls), Out(count));
}

sl_status sl_box_views(sl_workspace* workspace, const sl_scene* scene, sl_aabb box, const sl_view* view, int32_t count,
                       const sl_view** views) {
  return views_of(workspace, scene, box, view, count, views);
}

sl_status sl_circle_views(sl_workspace* workspace, const sl_scene* scene, sl_circle disc, const sl_view* view,
                          int32_t count, const sl_view** views) {
  return views_of(workspace, scene, disc, view, count, views);
}

sl_status sl_spread_create(sl_spread** spread) { return create(spread); }
void sl_spread_destroy(sl_spread* spread) { delete spread; }

sl_status sl_spread_build(const sl_scene* scene, const sl_view* view, sl_spread* spread) {
  return rebuild(spread, [&] { return spread->build(*scene, from_c(view)); }, scene, view);
}

sl_status sl_spread_distance_to(const sl_spread* spread, sl_vec2 point, double* distance) {
  const auto body = [&] { *distance = spread->distance_to(from_c(point)).value_or(HUGE_VAL); };
  return guarded(body, spread, point, Out(distance));
}

sl_status sl_spread_path_to(sl_workspace* workspace, const sl_spread* spread, sl_vec2 point, const sl_vec2** points,
                            size_t* count) {
  const auto body = [&] {
    spread->path_to(from_c(point), workspace->points);
    lend(workspace->points, points, count);
  };
  return guarded(body, workspace, spread, point, Out(points), Out(count));
}

sl_status sl_spread_is_current(const sl_spread* spread, const sl_scene* scene, const sl_view* view, bool* is_current) {
  const auto body = [&] { *is_current = spread->is_current(*scene, from_c(view)); };
  return guarded(body, spread, scene, view, Out(is_current));
}
