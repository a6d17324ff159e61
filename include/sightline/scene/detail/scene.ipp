#pragma once

// The definitions for `scene/scene.hpp`, which includes this.

namespace sightline {

template <typename T>
Scene<T>::Scene(const Aabb<T>& bounds)
    : status_(detail::validate_bounds(bounds)),
      store_(status_ == Status::ok ? detail::flushed(bounds) : Aabb<T>{{0, 0}, {1, 1}}) {}

template <typename T>
Scene<T>::Scene(const Scene& other) = default;

template <typename T>
Scene<T>::Scene(Scene&& other) noexcept = default;

template <typename T>
Scene<T>& Scene<T>::operator=(const Scene& other) {
  return *this = Scene(other);
}

template <typename T>
Scene<T>& Scene<T>::operator=(Scene&& other) noexcept {
  if (this == &other) return *this;
  if (status() == Status::ok && other.status() == Status::ok) other.store_.inherit_changes(store_);
  status_ = other.status_;
  store_ = std::move(other.store_);
  return *this;
}

template <typename T>
Scene<T>::~Scene() = default;

template <typename T>
Result<BodyId> Scene<T>::add_segment(Vec2<T> a, Vec2<T> b, const BodyOptions& options) {
  return add(Shape::polyline, std::array{a, b}, options);
}

template <typename T>
Result<BodyId> Scene<T>::add_polyline(Points points, const BodyOptions& options) {
  return add(Shape::polyline, points, options);
}

template <typename T>
Result<BodyId> Scene<T>::add_polyline(PointList points, const BodyOptions& options) {
  return add(Shape::polyline, points, options);
}

template <typename T>
Result<BodyId> Scene<T>::add_polygon(Points points, const BodyOptions& options) {
  return add(Shape::polygon, points, options);
}

template <typename T>
Result<BodyId> Scene<T>::add_polygon(PointList points, const BodyOptions& options) {
  return add(Shape::polygon, points, options);
}

template <typename T>
Result<BodyId> Scene<T>::add_room(PointList points, const BodyOptions& options) {
  return add(Shape::room, points, options);
}

template <typename T>
Result<BodyId> Scene<T>::add_circle(const Circle<T>& circle, const BodyOptions& options, T tolerance) {
  const Status refusal = detail::validate(circle, tolerance);
  return refusal == Status::ok ? add_polygon(circle_points(circle, tolerance), options) : refusal;
}

template <typename T>
Result<BodyId> Scene<T>::add_compound(std::span<const Part<T>> parts, const BodyOptions& options) {
  const Status refusal = detail::first_error(validate(parts), detail::validate(options));
  if (refusal != Status::ok) return refusal;
  return store_.add(sources_of(parts, options), options);
}

template <typename T>
Result<BodyId> Scene<T>::add_compound(std::initializer_list<Part<T>> parts, const BodyOptions& options) {
  return add_compound(std::span<const Part<T>>(parts), options);
}

template <typename T>
Result<BodyId> Scene<T>::add_tiles(const Grid<T>& grid, std::span<const std::uint32_t> layers,
                                   const BodyOptions& options) {
  const Status refusal = detail::first_error(validate_room_for(0), detail::validate(grid), detail::validate(options));
  if (refusal != Status::ok) return refusal;
  if (layers.size() != detail::cell_count(grid)) return Status::wrong_buffer_size;
  const std::size_t count =
      detail::count_tile_walls(layers, static_cast<std::size_t>(grid.columns), limits::walls - wall_count());
  if (validate_room_for(count) != Status::ok) return Status::too_many_walls;
  return store_.add_tiles(grid, layers, count, options);
}

template <typename T>
Status Scene<T>::set_tile(BodyId tiles, Cell cell, std::uint32_t layers) {
  const Status refusal = detail::first_error(tile(tiles, cell).error(), validate_room_for(16));
  if (refusal == Status::ok) store_.set_tile(tiles.index, cell, layers);
  return refusal;
}

template <typename T>
Result<std::uint32_t> Scene<T>::tile(BodyId tiles, Cell cell) const {
  if (!contains(tiles)) return Status::invalid_body;
  const detail::TileMap<T>* map = store_.tile_map(tiles.index);
  if (map == nullptr) return Status::not_a_tile_map;
  if (!map->grid().contains(cell)) return Status::outside_grid;
  return map->layers(cell);
}

template <typename T>
Status Scene<T>::set_transform(BodyId id, const Transform<T>& transform) {
  const Status refusal = contains(id) ? validate(id, transform) : Status::invalid_body;
  return refusal == Status::ok ? store_.set_transform(id.index, transform) : refusal;
}

template <typename T>
Status Scene<T>::set_parts(BodyId id, std::span<const Part<T>> parts) {
  const Status refusal = contains(id) ? validate(parts) : Status::invalid_body;
  if (refusal != Status::ok) return refusal;
  const BodyOptions own = *options(id);
  // An adapter that made the body must make it again.
  detail::Provenance provenance = store_.provenance(id.index);
  provenance.version = 0;
  store_.reshape(id.index, sources_of(parts, own), own.moving, provenance);
  return Status::ok;
}

template <typename T>
Status Scene<T>::set_enabled(BodyId id, bool enabled) {
  if (!contains(id)) return Status::invalid_body;
  store_.set_enabled(id.index, enabled);
  return Status::ok;
}

template <typename T>
Status Scene<T>::remove(BodyId id) {
  if (!contains(id)) return Status::invalid_body;
  store_.remove(id.index);
  return Status::ok;
}

template <typename T>
Status Scene<T>::set_layers(BodyId id, std::uint32_t layers) {
  if (!contains(id)) return Status::invalid_body;
  store_.set_layers(id.index, layers);
  return Status::ok;
}

template <typename T>
Status Scene<T>::set_moving(BodyId id, bool moving) {
  if (!contains(id)) return Status::invalid_body;
  store_.set_moving(id.index, moving);
  return Status::ok;
}

template <typename T>
Status Scene<T>::set_user_data(BodyId id, std::uint64_t user) {
  if (!contains(id)) return Status::invalid_body;
  store_.set_user_data(id.index, user);
  return Status::ok;
}

template <typename T>
void Scene<T>::optimize() {
  if (status() == Status::ok) store_.optimize();
}

template <typename T>
Status Scene<T>::bodies(std::vector<BodyId>& ids) const {
  ids.clear();
  store_.for_each_body([&](detail::Index body) { ids.push_back(store_.id_of(body)); });
  return status();
}

template <typename T>
Status Scene<T>::walls(BodyId id, std::vector<Segment<T>>& segments) const {
  segments.clear();
  if (!contains(id)) return Status::invalid_body;
  store_.for_each_wall(id.index, [&](const detail::Wall<T>& wall) {
    const bool is_later_piece = store_.body(id.index).joint_count > 0 && wall.number() < segments.size();
    is_later_piece ? void(segments.back().b = wall.b) : segments.push_back(wall);
  });
  return Status::ok;
}

template <typename T>
Status Scene<T>::validate_room_for(std::size_t walls) const {
  const bool fits = walls <= limits::walls - wall_count() && body_count() < limits::walls;
  return detail::first_error(status(), fits ? Status::ok : Status::too_many_walls);
}

template <typename T>
Status Scene<T>::validate(Shape shape, Points points) {
  if (points.size() < (shape == Shape::polyline ? 2U : 3U)) return Status::too_few_points;
  for (const Vec2<T>& point : points) {
    if (detail::validate(point) != Status::ok) return detail::validate(point);
  }
  return Status::ok;
}

template <typename T>
Status Scene<T>::validate(std::span<const Part<T>> parts) const {
  std::size_t point_count = 0;
  for (const Part<T>& part : parts) point_count += part.points.size();
  Status refusal =
      detail::first_error(validate_room_for(point_count), parts.empty() ? Status::too_few_points : Status::ok);
  for (const Part<T>& part : parts) refusal = refusal == Status::ok ? validate(part.shape, part.points) : refusal;
  return refusal;
}

template <typename T>
std::vector<detail::PartSource<T>> Scene<T>::sources_of(std::span<const Part<T>> parts, const BodyOptions& options) {
  std::vector<detail::PartSource<T>> sources;
  sources.reserve(parts.size());
  for (const Part<T>& part : parts) {
    BodyOptions own = options;
    own.layers = part.layers.value_or(options.layers);
    own.sensor = options.sensor || part.sensor;
    own.one_way = options.one_way || part.one_way;
    sources.push_back({part.shape, part.points, own, part.layers.has_value()});
  }
  return sources;
}

template <typename T>
Status Scene<T>::validate(BodyId id, const Transform<T>& transform) const {
  using namespace detail;
  const Status numbers = first_error(detail::validate(transform.position), detail::validate(transform.rotation),
                                     validate_direction(transform.rotation));
  if (numbers != Status::ok) return numbers;
  if (const TileMap<T>* tiles = store_.tile_map(id.index)) {
    Grid<T> shifted = tiles->grid();
    shifted.origin = transform.apply(shifted.origin);
    return transform.rotation == Vec2<T>{1, 0} ? detail::validate(shifted) : Status::tile_map_turned;
  }
  const double swing = unfused(static_cast<double>(store_.body(id.index).radius) * taxicab(transform.rotation));
  const double shift = magnitude(Aabb<T>{transform.position, transform.position});
  return shift + swing <= limits::coordinate ? Status::ok : Status::coordinate_too_large;
}

template <typename T>
Result<BodyId> Scene<T>::add(Shape shape, Points points, const BodyOptions& options) {
  Status refusal = detail::first_error(validate_room_for(points.size()), detail::validate(options));
  if (refusal == Status::ok) refusal = validate(shape, points);
  if (refusal != Status::ok) return refusal;
  const detail::PartSource<T> part{shape, points, options};
  return store_.add({&part, 1}, options);
}

SIGHTLINE_DETAIL_COMPILED(class Scene<float>);
SIGHTLINE_DETAIL_COMPILED(class Scene<double>);

}  // namespace sightline
