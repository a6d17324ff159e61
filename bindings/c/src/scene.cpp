// Making, changing and reading a scene.

#include "boundary.hpp"
#include "convert.hpp"

using namespace sightline_c;

namespace {

/// Adds the body that `add(options)` makes.
template <typename Add, typename... Arguments>
sl_status add_body(const sl_body_options* options, sl_body_id* id, const Add& add, const Arguments&... arguments) {
  if (id) *id = {};
  return guarded([&] { return unwrap(add(from_c(options)), id); }, Optional(options), arguments...);
}

sl_status check_parts(const sl_part* parts, std::size_t count) {
  if (count > 0 && !parts) return SL_NULL_POINTER;
  for (const sl_part& part : std::span(parts, count)) {
    const bool is_known = part.shape >= SL_SHAPE_POLYLINE && part.shape <= SL_SHAPE_ROOM;
    const sl_status status = first_error(check_unused(part.reserved), is_known ? SL_OK : SL_UNKNOWN_OPTION,
                                         check(Array{part.points, part.point_count}));
    if (status != SL_OK) return status;
  }
  return SL_OK;
}

std::vector<sl::Part<double>> parts_of(std::span<const sl_part> parts) {
  static_assert(static_cast<int>(sl::Shape::room) == SL_SHAPE_ROOM);
  std::vector<sl::Part<double>> result;
  for (const sl_part& part : parts) {
    const auto points = span_of(part.points, part.point_count);
    result.push_back({.shape = static_cast<sl::Shape>(part.shape),
                      .points = {points.begin(), points.end()},
                      .sensor = part.sensor,
                      .one_way = part.one_way,
                      .layers = part.has_layers ? std::optional(part.layers) : std::nullopt});
  }
  return result;
}

}  // namespace

sl_status sl_scene_create(sl_aabb bounds, sl_scene** scene) { return create(scene, from_c(bounds)); }

sl_status sl_scene_clone(const sl_scene* scene, sl_scene** clone) {
  return guarded([&] { return create(clone, *scene); }, scene, Out(clone));
}

void sl_scene_destroy(sl_scene* scene) { delete scene; }

sl_status sl_scene_optimize(sl_scene* scene) {
  return guarded([&] { scene->optimize(); }, scene);
}

sl_status sl_scene_get_info(const sl_scene* scene, sl_scene_info* info) {
  const auto body = [&] {
    *info = {{to_c(scene->bounds().lower), to_c(scene->bounds().upper)}, scene->body_count(), scene->wall_count()};
  };
  return guarded(body, scene, Out(info));
}

sl_status sl_scene_bodies(sl_workspace* workspace, const sl_scene* scene, const sl_body_id** ids, size_t* count) {
  const auto body = [&] {
    const sl::Status status = scene->bodies(workspace->ids);
    lend(workspace->ids, ids, count);
    return status;
  };
  return guarded(body, workspace, scene, Out(ids), Out(count));
}

sl_status sl_add_segment(sl_scene* scene, sl_segment segment, const sl_body_options* options, sl_body_id* id) {
  const auto add = [&](const auto& given) { return scene->add_segment(from_c(segment.a), from_c(segment.b), given); };
  return add_body(options, id, add, scene);
}

sl_status sl_add_polyline(sl_scene* scene, const sl_vec2* points, size_t count, const sl_body_options* options,
                          sl_body_id* id) {
  const auto add = [&](const auto& given) { return scene->add_polyline(span_of(points, count), given); };
  return add_body(options, id, add, scene, Array{points, count});
}

sl_status sl_add_polygon(sl_scene* scene, const sl_vec2* points, size_t count, const sl_body_options* options,
                         sl_body_id* id) {
  const auto add = [&](const auto& given) { return scene->add_polygon(span_of(points, count), given); };
  return add_body(options, id, add, scene, Array{points, count});
}

sl_status sl_add_room(sl_scene* scene, const sl_vec2* points, size_t count, const sl_body_options* options,
                      sl_body_id* id) {
  const auto add = [&](const auto& given) { return scene->add_room(span_of(points, count), given); };
  return add_body(options, id, add, scene, Array{points, count});
}

sl_status sl_add_circle(sl_scene* scene, sl_circle circle, double tolerance, const sl_body_options* options,
                        sl_body_id* id) {
  const auto add = [&](const auto& given) { return scene->add_circle(from_c(circle), given, tolerance); };
  return add_body(options, id, add, scene);
}

sl_status sl_add_compound(sl_scene* scene, const sl_part* parts, size_t count, const sl_body_options* options,
                          sl_body_id* id) {
  if (id) *id = {};
  if (const sl_status status = check_parts(parts, count); status != SL_OK) return status;
  const auto add = [&](const auto& given) { return scene->add_compound(parts_of({parts, count}), given); };
  return add_body(options, id, add, scene);
}

sl_status sl_add_tiles(sl_scene* scene, sl_grid grid, const uint32_t* layers, size_t count,
                       const sl_body_options* options, sl_body_id* id) {
  const auto add = [&](const auto& given) { return scene->add_tiles(from_c(grid), {layers, count}, given); };
  return add_body(options, id, add, scene, Array{layers, count});
}

sl_status sl_body_remove(sl_scene* scene, sl_body_id id) {
  return guarded([&] { return scene->remove(from_c(id)); }, scene);
}

sl_status sl_body_set_parts(sl_scene* scene, sl_body_id id, const sl_part* parts, size_t count) {
  if (const sl_status status = check_parts(parts, count); status != SL_OK) return status;
  return guarded([&] { return scene->set_parts(from_c(id), parts_of({parts, count})); }, scene);
}

sl_status sl_body_set_transform(sl_scene* scene, sl_body_id id, sl_transform transform) {
  const sl::Transform<double> placed{from_c(transform.position), from_c(transform.rotation)};
  return guarded([&] { return scene->set_transform(from_c(id), placed); }, scene);
}

sl_status sl_body_set_enabled(sl_scene* scene, sl_body_id id, bool enabled) {
  return guarded([&] { return scene->set_enabled(from_c(id), enabled); }, scene);
}

sl_status sl_body_set_layers(sl_scene* scene, sl_body_id id, uint32_t layers) {
  return guarded([&] { return scene->set_layers(from_c(id), layers); }, scene);
}

sl_status sl_body_set_moving(sl_scene* scene, sl_body_id id, bool moving) {
  return guarded([&] { return scene->set_moving(from_c(id), moving); }, scene);
}

sl_status sl_body_set_user_data(sl_scene* scene, sl_body_id id, uint64_t user) {
  return guarded([&] { return scene->set_user_data(from_c(id), user); }, scene);
}

sl_status sl_body_set_tile(sl_scene* scene, sl_body_id id, sl_cell cell, uint32_t layers) {
  return guarded([&] { return scene->set_tile(from_c(id), from_c(cell), layers); }, scene);
}

sl_status sl_body_get_tile(const sl_scene* scene, sl_body_id id, sl_cell cell, uint32_t* layers) {
  return guarded([&] { return unwrap(scene->tile(from_c(id), from_c(cell)), layers); }, scene, Out(layers));
}

sl_status sl_body_get_info(const sl_scene* scene, sl_body_id id, sl_body_info* info) {
  const auto body = [&] {
    const auto transform = scene->transform(from_c(id));
    if (transform) {
      *info = {to_c(*scene->options(from_c(id))),
               {to_c(transform->position), to_c(transform->rotation)},
               scene->is_enabled(from_c(id))};
    }
    return transform.error();
  };
  return guarded(body, scene, Out(info));
}

sl_status sl_body_walls(sl_workspace* workspace, const sl_scene* scene, sl_body_id id, const sl_segment** walls,
                        size_t* count) {
  const auto body = [&] {
    const sl::Status status = scene->walls(from_c(id), workspace->segments);
    lend(workspace->segments, walls, count);
    return status;
  };
  return guarded(body, workspace, scene, Out(walls), Out(count));
}
