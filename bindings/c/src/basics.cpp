// Statuses, defaults and the workspace.

#include "boundary.hpp"
#include "convert.hpp"

using namespace sightline_c;

const char* sl_status_name(sl_status status) {
  if (status == SL_NOT_FROM_DEFAULTS) return "not_from_defaults";
  if (status == SL_UNKNOWN_OPTION) return "unknown_option";
  if (status == SL_OUT_OF_MEMORY) return "out_of_memory";
  if (status == SL_NULL_POINTER) return "null_pointer";
  if (status < SL_OK || status > UINT8_MAX) return "unknown_status";

  // A cause that is missing here gets a warning, and one with another number in C an error.
#define NAME(name, constant) \
  case sl::Status::name: static_assert(static_cast<int>(sl::Status::name) == (constant)); return #name
  switch (static_cast<sl::Status>(status)) {
    NAME(ok, SL_OK);
    NAME(not_finite, SL_NOT_FINITE);
    NAME(coordinate_too_large, SL_COORDINATE_TOO_LARGE);
    NAME(invalid_bounds, SL_INVALID_BOUNDS);
    NAME(invalid_body, SL_INVALID_BODY);
    NAME(too_few_points, SL_TOO_FEW_POINTS);
    NAME(too_many_walls, SL_TOO_MANY_WALLS);
    NAME(invalid_radius, SL_INVALID_RADIUS);
    NAME(zero_direction, SL_ZERO_DIRECTION);
    NAME(outside_bounds, SL_OUTSIDE_BOUNDS);
    NAME(invalid_range, SL_INVALID_RANGE);
    NAME(invalid_fov, SL_INVALID_FOV);
    NAME(invalid_tolerance, SL_INVALID_TOLERANCE);
    NAME(invalid_epsilon, SL_INVALID_EPSILON);
    NAME(invalid_ray_count, SL_INVALID_RAY_COUNT);
    NAME(invalid_penetration, SL_INVALID_PENETRATION);
    NAME(invalid_clip, SL_INVALID_CLIP);
    NAME(invalid_grid, SL_INVALID_GRID);
    NAME(outside_grid, SL_OUTSIDE_GRID);
    NAME(not_a_tile_map, SL_NOT_A_TILE_MAP);
    NAME(tile_map_turned, SL_TILE_MAP_TURNED);
    NAME(wrong_buffer_size, SL_WRONG_BUFFER_SIZE);
    NAME(index_overflow, SL_INDEX_OVERFLOW);
    NAME(invalid_depth, SL_INVALID_DEPTH);
    NAME(stale_light, SL_STALE_LIGHT);
    NAME(invalid_heights, SL_INVALID_HEIGHTS);
    NAME(sloping_sight, SL_SLOPING_SIGHT);
    NAME(invalid_width, SL_INVALID_WIDTH);
    NAME(other_grid, SL_OTHER_GRID);
    NAME(invalid_window, SL_INVALID_WINDOW);
    NAME(unknown_format, SL_UNKNOWN_FORMAT);
    NAME(later_version, SL_LATER_VERSION);
    NAME(bytes_cut_short, SL_BYTES_CUT_SHORT);
    NAME(bytes_damaged, SL_BYTES_DAMAGED);
    NAME(invalid_slope, SL_INVALID_SLOPE);
    NAME(invalid_distances, SL_INVALID_DISTANCES);
  }
#undef NAME
  return "unknown_status";
}

const char* sl_status_message(sl_status status) {
  if (status == SL_NOT_FROM_DEFAULTS)
    return "a struct was zeroed: start from sl_default_body_options, sl_default_filter, sl_default_view or "
           "sl_default_sun";
  if (status == SL_UNKNOWN_OPTION) return "a shape or rule is unknown, or a reserved word was changed";
  if (status == SL_OUT_OF_MEMORY) return "there is not enough memory";
  if (status == SL_NULL_POINTER) return "a pointer is null";
  if (status < SL_OK || status > UINT8_MAX) return "unknown status";
  return sl::to_string(static_cast<sl::Status>(status));
}

int32_t sl_version() { return SIGHTLINE_VERSION; }

sl_vec2 sl_direction(double angle) { return to_c(sl::Ray<double>::from_angle({0, 0}, angle).direction); }

sl_status sl_grid_cell_at(sl_grid grid, sl_vec2 point, sl_cell* cell) {
  const auto body = [&] {
    const std::optional<sl::Cell> found = from_c(grid).cell_at(from_c(point));
    if (found) *cell = {found->x, found->y};
    return found ? sl::Status::ok : sl::Status::outside_grid;
  };
  return guarded(body, point, Out(cell));
}

static_assert(SL_UNLIMITED == sl::unlimited<double> && SL_FULL_TURN == sl::full_turn<double>);
static_assert(SL_DEFAULT_CIRCLE_TOLERANCE == sl::default_circle_tolerance<double>);
static_assert(SL_DEFAULT_EPSILON == sl::default_epsilon<double>);

sl_body_options sl_default_body_options() { return to_c(sl::BodyOptions{}); }

sl_part sl_default_part() {
  sl_part part{};
  part.shape = SL_SHAPE_POLYGON;
  return part;
}

sl_filter sl_default_filter() {
  sl_filter filter{};
  filter.mask = sl::all_layers;
  filter.reserved[0] = default_mark;
  return filter;
}

sl_view sl_default_view() {
  const sl::View<double> defaults;
  sl_view view{};
  view.facing = to_c(defaults.facing);
  view.range = defaults.range;
  view.fov = defaults.fov;
  view.arc_tolerance = defaults.arc_tolerance;
  view.filter = sl_default_filter();
  view.reserved[0] = default_mark;
  return view;
}

sl_sun sl_default_sun() {
  const sl::Sun<double> defaults;
  return {to_c(defaults.toward), defaults.slope, defaults.height, sl_default_filter(), {default_mark}};
}

sl_status sl_workspace_create(sl_workspace** workspace) { return create(workspace); }
void sl_workspace_destroy(sl_workspace* workspace) { delete workspace; }
