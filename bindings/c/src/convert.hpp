#pragma once

// Between the C structs and the library's.

#include "boundary.hpp"
#include "handles.hpp"

#include <cmath>
#include <cstddef>
#include <span>
#include <type_traits>

namespace sightline_c {

using Point = sl::Vec2<double>;

/// The library's type whose arrays have the layout of a C type's, so that they cross the boundary without a copy.
template <typename Plain>
struct Twin;
// clang-format off
template <> struct Twin<sl_vec2> { using Type = Point; };
template <> struct Twin<sl_segment> { using Type = sl::Segment<double>; };
template <> struct Twin<sl_ray> { using Type = sl::Ray<double>; };
template <> struct Twin<sl_cell_run> { using Type = sl::CellRun; };
template <> struct Twin<sl_body_id> { using Type = sl::BodyId; };
// clang-format on

template <typename Plain>
using TwinOf = typename Twin<Plain>::Type;

template <typename Plain>
constexpr bool is_twin = sizeof(Plain) == sizeof(TwinOf<Plain>) && alignof(Plain) == alignof(TwinOf<Plain>) &&
                         std::is_standard_layout_v<TwinOf<Plain>>;

template <typename Plain>
std::span<const TwinOf<Plain>> span_of(const Plain* items, std::size_t count) {
  static_assert(is_twin<Plain>);
  return {reinterpret_cast<const TwinOf<Plain>*>(items), count};
}

/// Hands a list out as it is.
template <typename Plain>
void lend(std::span<const TwinOf<Plain>> list, const Plain** items, std::size_t* count) {
  static_assert(is_twin<Plain>);
  *items = reinterpret_cast<const Plain*>(list.data());
  *count = list.size();
}

inline Point from_c(sl_vec2 point) { return {point.x, point.y}; }
inline sl::Segment<double> from_c(const sl_segment& segment) { return {from_c(segment.a), from_c(segment.b)}; }
inline sl::Ray<double> from_c(const sl_ray& ray) { return {from_c(ray.origin), from_c(ray.direction)}; }
inline sl::Aabb<double> from_c(const sl_aabb& box) { return {from_c(box.lower), from_c(box.upper)}; }
inline sl::Circle<double> from_c(const sl_circle& circle) { return {from_c(circle.center), circle.radius}; }
inline sl::Cell from_c(sl_cell cell) { return {cell.x, cell.y}; }
inline sl::BodyId from_c(sl_body_id id) { return {id.index, id.generation}; }

inline sl::Grid<double> from_c(const sl_grid& grid) {
  return {from_c(grid.origin), grid.cell_size, grid.columns, grid.rows};
}

inline sl::BodyOptions from_c(const sl_body_options* options) {
  if (!options) return {};
  return {.layers = options->layers,
          .moving = options->moving,
          .one_way = options->one_way,
          .user = options->user,
          .sensor = options->sensor,
          .terrain = options->terrain,
          .heights = {options->bottom, options->top},
          .blocks_at = {options->blocks_at_least, options->blocks_at_most}};
}

inline sl::Filter from_c(const sl_filter* filter) {
  if (!filter) return {};
  sl::Filter result{.mask = filter->mask, .ignore = span_of(filter->ignore, filter->ignore_count)};
  if (filter->has_elevation) result.elevation = sl::Elevation{filter->eye, filter->target};
  return result;
}

inline sl::View<double> from_c(const sl_view* view) {
  return {.origin = from_c(view->origin),
          .range = view->range,
          .facing = from_c(view->facing),
          .fov = view->fov,
          .filter = from_c(&view->filter),
          .arc_tolerance = view->arc_tolerance,
          .penetration = view->penetration,
          .clip = view->has_clip ? std::optional(from_c(view->clip)) : std::nullopt,
          .side = view->has_side ? std::optional(from_c(view->side)) : std::nullopt};
}

inline sl::Sun<double> from_c(const sl_sun* sun) {
  return {from_c(sun->toward), sun->slope, sun->height, from_c(&sun->filter)};
}

/// The result is kept in `list`.
inline std::span<const sl::View<double>> from_c(Views views, std::vector<sl::View<double>>& list) {
  list.clear();
  for (const sl_view& view : std::span(views.items, views.count)) list.push_back(from_c(&view));
  return list;
}

inline sl_vec2 to_c(Point point) { return {point.x, point.y}; }
inline sl_body_id to_c(sl::BodyId id) { return {id.index, id.generation}; }
inline std::uint32_t to_c(std::uint32_t layers) { return layers; }
inline double to_c(double number) { return number; }

inline sl_body_options to_c(const sl::BodyOptions& options) {
  return {.user = options.user,
          .bottom = options.heights.bottom,
          .top = options.heights.top,
          .layers = options.layers,
          .moving = options.moving,
          .one_way = options.one_way,
          .sensor = options.sensor,
          .terrain = options.terrain,
          .reserved = {default_mark},
          .blocks_at_least = options.blocks_at.least,
          .blocks_at_most = options.blocks_at.most};
}

/// A viewer who looks at this height must not find it inside the solid that was hit.
inline float rounded_toward(double eye, double height) {
  const auto nearest = static_cast<float>(height);
  const bool is_past = height != eye && (eye > height ? double{nearest} < height : double{nearest} > height);
  return is_past ? std::nextafter(nearest, eye > height ? HUGE_VALF : -HUGE_VALF) : nearest;
}

inline sl_hit to_c(const sl::Hit<double>& hit, const sl_filter* filter) {
  const sl::Cell cell = hit.cell.value_or(sl::Cell{0, 0});
  return {.point = to_c(hit.point),
          .normal = to_c(hit.normal),
          .distance = hit.distance,
          .body = to_c(hit.body),
          .cell = {cell.x, cell.y},
          .part = hit.part,
          .wall = hit.wall,
          .has_cell = hit.cell.has_value(),
          .height = filter && filter->has_elevation ? rounded_toward(filter->eye, hit.height) : 0};
}

inline sl_hit to_c(const std::optional<sl::Hit<double>>& hit, const sl_filter* filter) {
  return hit ? to_c(*hit, filter) : sl_hit{};
}

inline sl_placed_wall to_c(const sl::PlacedWall<double>& wall) {
  return {{to_c(wall.segment.a), to_c(wall.segment.b)}, to_c(wall.body), wall.part, wall.wall, wall.one_way};
}

/// For a view that differs from `model` in no more than its place.
inline sl_view to_c(const sl::View<double>& view, sl_view model) {
  model.origin = to_c(view.origin);
  model.side = to_c(view.side.value_or(Point(0)));
  model.has_side = view.side.has_value();
  return model;
}

inline sl_edge to_c(const sl::Edge& edge) {
  static_assert(static_cast<int>(sl::EdgeKind::clip) == SL_EDGE_CLIP);
  return {static_cast<std::int32_t>(edge.kind), to_c(edge.body), edge.part, edge.wall};
}

inline sl_ray_sample to_c(const sl::RaySample<double>& ray) {
  return {to_c(ray.direction), to_c(ray.point), ray.distance, to_c(ray.stopped_by)};
}

inline sl_light_vertex to_c(const sl::LightVertex<double>& vertex) {
  return {to_c(vertex.position), to_c(vertex.uv), vertex.coverage, to_c(vertex.normal)};
}

/// Writes a result's value, if there is anywhere to put it.
template <typename Value, typename Plain>
sl::Status unwrap(const sl::Result<Value>& result, Plain* out) {
  if (out) *out = to_c(*result);
  return result.error();
}

/// Converts a list into `home`, and hands that out.
template <typename List, typename Plain, typename... Context>
void lend_converted(const List& list, std::vector<Plain>& home, const Plain** items, std::size_t* count,
                    Context... context) {
  home.clear();
  for (const auto& item : list) home.push_back(to_c(item, context...));
  *items = home.data();
  if (count) *count = home.size();
}

}  // namespace sightline_c
