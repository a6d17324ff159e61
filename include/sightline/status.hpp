#pragma once

#include <cstdint>

namespace sightline {

/// Why a call was refused. A refused call leaves the scene as it was and its output empty.
/// New causes are only ever added at the end.
enum class Status : std::uint8_t {
  ok,
  not_finite,
  coordinate_too_large,
  invalid_bounds,
  invalid_body,
  too_few_points,
  too_many_walls,
  invalid_radius,
  zero_direction,
  outside_bounds,
  invalid_range,
  invalid_fov,
  invalid_tolerance,
  invalid_epsilon,
  invalid_ray_count,
  invalid_penetration,
  invalid_clip,
  invalid_grid,
  outside_grid,
  not_a_tile_map,
  tile_map_turned,
  wrong_buffer_size,
  index_overflow,
  invalid_depth,
  stale_light,
  invalid_heights,
  sloping_sight,
  invalid_width,
  other_grid,
  invalid_window,
  unknown_format,
  later_version,
  bytes_cut_short,
  bytes_damaged,
  invalid_slope,
  invalid_distances,
};

/// The cause in words, for a log or a message.
constexpr const char* to_string(Status status) {
  switch (status) {
    case Status::ok: return "ok";
    case Status::not_finite: return "a number is NaN or infinite";
    case Status::coordinate_too_large: return "a coordinate is past the limit of 1e15";
    case Status::invalid_bounds:
      return "the bounds are empty, inverted, not finite or past 1e15, or the scene was moved from";
    case Status::invalid_body: return "the body id is null or stale";
    case Status::too_few_points: return "too few points: a polyline needs 2, a ring 3, and a compound one part";
    case Status::too_many_walls: return "the scene would pass the limit of 50 million walls or bodies";
    case Status::invalid_radius: return "the radius is negative, or zero for a body";
    case Status::zero_direction: return "a direction, facing, side or rotation is zero";
    case Status::outside_bounds: return "the viewer is outside the bounds";
    case Status::invalid_range: return "the range or greatest distance is negative";
    case Status::invalid_fov: return "the field of view is not between 0 and a full turn (2 pi radians)";
    case Status::invalid_tolerance: return "the tolerance is not between 1e-9 and 1";
    case Status::invalid_epsilon: return "epsilon is not above 0 and at most 1 radian";
    case Status::invalid_ray_count: return "the count of rays or views is not between 1 and 4194304";
    case Status::invalid_penetration: return "the penetration is negative";
    case Status::invalid_clip: return "the clip rectangle is inverted";
    case Status::invalid_grid: return "the grid has no cells, too many, or cells too small for their coordinates";
    case Status::outside_grid: return "the cell is outside the grid";
    case Status::not_a_tile_map: return "the body is not a tile map";
    case Status::tile_map_turned: return "a tile map can be shifted but not turned";
    case Status::wrong_buffer_size: return "a buffer's size or stride does not fit the data";
    case Status::index_overflow: return "the index type is too narrow for this many vertices";
    case Status::invalid_depth: return "the depth is negative";
    case Status::stale_light: return "the polygon or light is of another scene, or is no longer current";
    case Status::invalid_heights: return "the bottom is above the top";
    case Status::sloping_sight: return "the eye and the target are at different heights, which takes a VisibleRegion";
    case Status::invalid_width: return "the width is negative";
    case Status::other_grid: return "the cells are of another grid";
    case Status::invalid_window:
      return "the texture window is empty, or its texels are too large or too far from the grid";
    case Status::unknown_format: return "the bytes are not saved cells or fog, or are the one and not the other";
    case Status::later_version: return "the bytes were saved by a later release";
    case Status::bytes_cut_short: return "the saved bytes are cut short";
    case Status::bytes_damaged: return "the saved bytes are damaged";
    case Status::invalid_distances: return "the least distance is negative, or above the most";
    case Status::invalid_slope: return "the slope of the sun is negative";
  }
  return "unknown status";
}

/// A value, or the reason that there is none. As a `bool` it says whether there is one, whatever the value is.
template <typename Value>
class Result {
 public:
  Result(Value value) : value_(value) {}
  Result(Status error) : error_(error) {}

  explicit operator bool() const { return error_ == Status::ok; }

  /// The value. After a failure it is a default one, such as the null id.
  Value operator*() const { return value_; }

  const Value* operator->() const { return &value_; }

  Status error() const { return error_; }

 private:
  Value value_{};
  Status error_ = Status::ok;
};

}  // namespace sightline
