#pragma once

#include <sightline/scene/world.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace sightline {

template <typename T>
class Scene;

namespace detail {
template <typename T>
const World<T>& world_of(const Scene<T>& scene);
template <typename T>
class MirroredBodies;
}  // namespace detail

/// The walls of a level, owned by bodies that may be moved, disabled or removed at any time.
///
/// Points are given in the body's own coordinates, which are the world's until `set_transform` is called.
/// Any number of queries may run at once, but none during an edit.
template <typename T>
class Scene {
  using Points = std::span<const Vec2<T>>;
  using PointList = std::initializer_list<Vec2<T>>;

 public:
  /// Visibility polygons end at the bounds. Walls and rays may pass them.
  explicit Scene(const Aabb<T>& bounds)
      : status_(detail::validate_bounds(bounds)),
        world_(status_ == Status::ok ? detail::flushed(bounds) : Aabb<T>{{0, 0}, {1, 1}}) {}

  Scene(const Scene&) = default;
  Scene(Scene&&) noexcept = default;
  Scene& operator=(const Scene& other) { return *this = Scene(other); }
  Scene& operator=(Scene&&) noexcept = default;
  ~Scene() = default;

  /// Not ok if the bounds were refused, or the scene was moved from. Every call is then refused likewise.
  Status status() const { return world_.walls().mesh().corners.empty() ? Status::invalid_bounds : status_; }

  const Aabb<T>& bounds() const { return world_.bounds(); }
  std::size_t body_count() const { return world_.body_count(); }
  std::size_t wall_count() const { return status() == Status::ok ? world_.walls().size() : 0; }

  /// A thin wall.
  Result<BodyId> add_segment(Vec2<T> a, Vec2<T> b, const BodyOptions& options = {}) {
    return add(Shape::polyline, std::array{a, b}, options);
  }

  /// Thin walls from each point to the next.
  Result<BodyId> add_polyline(Points points, const BodyOptions& options = {}) {
    return add(Shape::polyline, points, options);
  }
  Result<BodyId> add_polyline(PointList points, const BodyOptions& options = {}) {
    return add(Shape::polyline, points, options);
  }

  /// A ring that is solid inside. It may wind either way, and the last point need not repeat the first.
  Result<BodyId> add_polygon(Points points, const BodyOptions& options = {}) {
    return add(Shape::polygon, points, options);
  }
  Result<BodyId> add_polygon(PointList points, const BodyOptions& options = {}) {
    return add(Shape::polygon, points, options);
  }

  /// A ring that is solid outside.
  Result<BodyId> add_room(Points points, const BodyOptions& options = {}) { return add(Shape::room, points, options); }
  Result<BodyId> add_room(PointList points, const BodyOptions& options = {}) {
    return add(Shape::room, points, options);
  }

  /// A solid polygon whose sides are within `tolerance` radii of the circle.
  Result<BodyId> add_circle(const Circle<T>& circle, const BodyOptions& options = {},
                            T tolerance = default_circle_tolerance<T>) {
    const Status refusal = detail::validate(circle, tolerance);
    return refusal == Status::ok ? add_polygon(circle_points(circle, tolerance), options) : refusal;
  }

  /// Several parts under one id and one transform.
  Result<BodyId> add_compound(std::span<const Part<T>> parts, const BodyOptions& options = {}) {
    const Status refusal = validate(parts);
    if (refusal != Status::ok) return refusal;
    return world_.add(sources_of(parts, options), options);
  }
  Result<BodyId> add_compound(std::initializer_list<Part<T>> parts, const BodyOptions& options = {}) {
    return add_compound(std::span<const Part<T>>(parts), options);
  }

  /// A tile map. `layers` has one value for each cell, row after row, in place of the body's; 0 is an empty cell.
  Result<BodyId> add_tiles(const Grid<T>& grid, std::span<const std::uint32_t> layers,
                           const BodyOptions& options = {}) {
    const Status refusal = detail::first_error(validate_room_for(0), detail::validate(grid));
    if (refusal != Status::ok) return refusal;
    if (layers.size() != detail::cell_count(grid)) return Status::wrong_buffer_size;
    const std::size_t count =
        detail::count_tile_walls(layers, static_cast<std::size_t>(grid.columns), limits::walls - wall_count());
    if (validate_room_for(count) != Status::ok) return Status::too_many_walls;
    return world_.add_tiles(grid, layers, count, options);
  }

  /// Changes the layers of one cell. The map stays optimized, and the cost does not grow with its size.
  Status set_tile(BodyId tiles, Cell cell, std::uint32_t layers) {
    const Status refusal = detail::first_error(tile(tiles, cell).error(), validate_room_for(16));
    if (refusal == Status::ok) world_.set_tile(tiles.index, cell, layers);
    return refusal;
  }

  /// The layers of one cell.
  Result<std::uint32_t> tile(BodyId tiles, Cell cell) const {
    if (!contains(tiles)) return Status::invalid_body;
    const detail::TileMap<T>* map = world_.tile_map(tiles.index);
    if (map == nullptr) return Status::not_a_tile_map;
    if (!map->grid().contains(cell)) return Status::outside_grid;
    return map->layers(cell);
  }

  /// Places a body. A tile map can be shifted, which rebuilds its walls, but not turned.
  Status set_transform(BodyId id, const Transform<T>& transform) {
    const Status refusal = contains(id) ? validate(id, transform) : Status::invalid_body;
    if (refusal == Status::ok) world_.set_transform(id.index, transform);
    return refusal;
  }

  /// A disabled body takes no part in any query. This is the cheap way to open a door.
  Status set_enabled(BodyId id, bool enabled) {
    if (!contains(id)) return Status::invalid_body;
    world_.set_enabled(id.index, enabled);
    return Status::ok;
  }

  Status remove(BodyId id) {
    if (!contains(id)) return Status::invalid_body;
    world_.remove(id.index);
    return Status::ok;
  }

  /// Triangulates the bodies that are not `moving`, which makes queries many times faster and changes no answer.
  /// Call it once a level is loaded. Bodies that are added or moved later take the slower path until the next call.
  void optimize() {
    if (status() == Status::ok) world_.optimize();
  }

  /// False for a null or stale id. An id from an unrelated scene cannot be told from one of this scene's.
  bool contains(BodyId id) const { return world_.holds(id); }

  Result<Transform<T>> transform(BodyId id) const { return field(id, &Record::transform); }
  Result<std::uint64_t> user_data(BodyId id) const { return field(id, &Record::user); }

  /// False for a null or stale id too.
  bool is_enabled(BodyId id) const { return *field(id, &Record::is_enabled); }

 private:
  friend const detail::World<T>& detail::world_of<T>(const Scene&);
  friend class detail::MirroredBodies<T>;
  using Record = detail::BodyRecord<T>;

  template <typename Value>
  Result<Value> field(BodyId id, Value Record::* member) const {
    if (!contains(id)) return Status::invalid_body;
    return world_.body(id.index).*member;
  }

  Status validate_room_for(std::size_t walls) const {
    const bool fits = walls <= limits::walls - wall_count() && body_count() < limits::walls;
    return detail::first_error(status(), fits ? Status::ok : Status::too_many_walls);
  }

  static Status validate(Shape shape, Points points) {
    if (points.size() < (shape == Shape::polyline ? 2U : 3U)) return Status::too_few_points;
    for (const Vec2<T>& point : points) {
      if (detail::validate(point) != Status::ok) return detail::validate(point);
    }
    return Status::ok;
  }

  Status validate(std::span<const Part<T>> parts) const {
    std::size_t point_count = 0;
    for (const Part<T>& part : parts) point_count += part.points.size();
    Status refusal =
        detail::first_error(validate_room_for(point_count), parts.empty() ? Status::too_few_points : Status::ok);
    for (const Part<T>& part : parts) refusal = refusal == Status::ok ? validate(part.shape, part.points) : refusal;
    return refusal;
  }

  static std::vector<detail::PartSource<T>> sources_of(std::span<const Part<T>> parts, const BodyOptions& options) {
    std::vector<detail::PartSource<T>> sources;
    sources.reserve(parts.size());
    for (const Part<T>& part : parts) {
      BodyOptions own = options;
      own.layers = part.layers.value_or(options.layers);
      own.sensor = options.sensor || part.sensor;
      own.one_way = options.one_way || part.one_way;
      sources.push_back({part.shape, part.points, own});
    }
    return sources;
  }

  Status validate(BodyId id, const Transform<T>& transform) const {
    using namespace detail;
    const Status numbers = first_error(detail::validate(transform.position), detail::validate(transform.rotation),
                                       validate_direction(transform.rotation));
    if (numbers != Status::ok) return numbers;
    if (const TileMap<T>* tiles = world_.tile_map(id.index)) {
      Grid<T> shifted = tiles->grid();
      shifted.origin = transform.apply(shifted.origin);
      return transform.rotation == Vec2<T>{1, 0} ? detail::validate(shifted) : Status::tile_map_turned;
    }
    const double swing = unfused(static_cast<double>(world_.body(id.index).radius) * taxicab(transform.rotation));
    const double shift = magnitude(Aabb<T>{transform.position, transform.position});
    return shift + swing <= limits::coordinate ? Status::ok : Status::coordinate_too_large;
  }

  Result<BodyId> add(Shape shape, Points points, const BodyOptions& options) {
    Status refusal = validate_room_for(points.size());
    if (refusal == Status::ok) refusal = validate(shape, points);
    if (refusal != Status::ok) return refusal;
    const detail::PartSource<T> part{shape, points, options};
    return world_.add({&part, 1}, options);
  }

  Status status_;
  detail::World<T> world_;
};

template <typename T>
const detail::World<T>& detail::world_of(const Scene<T>& scene) {
  return scene.world_;
}

}  // namespace sightline
