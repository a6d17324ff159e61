#pragma once

#include <sightline/geometry/detail/layout_check.hpp>
#include <sightline/geometry/grid.hpp>
#include <sightline/scene/body.hpp>
#include <sightline/scene/detail/editor.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace sightline {

/// The walls of a level, owned by bodies that may be moved, disabled or removed at any time.
///
/// Points are given in the body's own coordinates, which are the world's until `set_transform` is called.
/// Any number of queries may run at once, but none during an edit. A copy is a snapshot, in which ids stay valid.
/// Assigning it back counts as an edit of just the bodies and tiles that differ.
template <typename T>
class Scene {
  using Points = std::span<const Vec2<T>>;
  using PointList = std::initializer_list<Vec2<T>>;

 public:
  /// Visibility polygons end at the bounds. Walls and rays may pass them.
  explicit Scene(const Aabb<T>& bounds);

  Scene(const Scene& other);
  Scene(Scene&& other) noexcept;
  Scene& operator=(const Scene& other);
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// Not ok if the bounds were refused, or the scene was moved from. Every call is then refused likewise.
  Status status() const { return store_.walls().mesh().corners.empty() ? Status::invalid_bounds : status_; }

  const Aabb<T>& bounds() const { return store_.bounds(); }
  std::size_t body_count() const { return store_.body_count(); }
  std::size_t wall_count() const { return status() == Status::ok ? store_.wall_count() : 0; }

  /// A thin wall.
  Result<BodyId> add_segment(Vec2<T> a, Vec2<T> b, const BodyOptions& options = {});

  /// Thin walls from each point to the next.
  Result<BodyId> add_polyline(Points points, const BodyOptions& options = {});
  Result<BodyId> add_polyline(PointList points, const BodyOptions& options = {});

  /// A ring that is solid inside. It may wind either way, and the last point need not repeat the first.
  Result<BodyId> add_polygon(Points points, const BodyOptions& options = {});
  Result<BodyId> add_polygon(PointList points, const BodyOptions& options = {});

  /// A ring that is solid outside.
  Result<BodyId> add_room(Points points, const BodyOptions& options = {}) { return add(Shape::room, points, options); }
  Result<BodyId> add_room(PointList points, const BodyOptions& options = {});

  /// A solid polygon whose sides are within `tolerance` radii of the circle.
  Result<BodyId> add_circle(const Circle<T>& circle, const BodyOptions& options = {},
                            T tolerance = default_circle_tolerance<T>);

  /// Several parts under one id and one transform.
  Result<BodyId> add_compound(std::span<const Part<T>> parts, const BodyOptions& options = {});
  Result<BodyId> add_compound(std::initializer_list<Part<T>> parts, const BodyOptions& options = {});

  /// A tile map. `layers` has one value for each cell, row after row, in place of the body's; 0 is an empty cell.
  Result<BodyId> add_tiles(const Grid<T>& grid, std::span<const std::uint32_t> layers, const BodyOptions& options = {});

  /// Changes the layers of one cell. The map stays optimized, and the cost does not grow with its size.
  Status set_tile(BodyId tiles, Cell cell, std::uint32_t layers);

  /// The layers of one cell.
  Result<std::uint32_t> tile(BodyId tiles, Cell cell) const;

  /// Gives a body other parts, and takes its transform away. It keeps its id and its options, and stays disabled if it
  /// is.
  Status set_parts(BodyId id, std::span<const Part<T>> parts);

  /// Places a body. Those of its walls that touch go on touching, however their ends are rounded. A tile map can be
  /// shifted, which rebuilds its walls, but not turned.
  Status set_transform(BodyId id, const Transform<T>& transform);

  /// A disabled body takes no part in any query. This is the cheap way to open a door.
  Status set_enabled(BodyId id, bool enabled);

  Status remove(BodyId id);

  /// Gives a body other layers. Parts and tiles that have layers of their own keep them.
  Status set_layers(BodyId id, std::uint32_t layers);

  /// Changes the hint `BodyOptions::moving`, as when a crate comes to rest.
  Status set_moving(BodyId id, bool moving);

  Status set_user_data(BodyId id, std::uint64_t user);

  /// Triangulates the bodies that are not `moving`, which makes queries many times faster and changes no answer.
  /// Call it once a level is loaded. After that, each edit takes in a few of the bodies that were added or moved before
  /// it. A further call takes in the rest, at a cost in proportion to them, so it may be made in every frame.
  /// It leaves out a body that keeps moving from one call to the next, until that has lain still for 32 calls.
  void optimize();

  /// False for a null or stale id. An id from an unrelated scene cannot be told from one of this scene's.
  bool contains(BodyId id) const { return store_.holds(id); }

  /// Lists every body, disabled ones too, by rising index.
  Status bodies(std::vector<BodyId>& ids) const;

  /// Lists a body's walls in world coordinates: part after part, in the order of the points. A point that repeats the
  /// one before it makes no wall. A tile map's walls come in no particular order.
  Status walls(BodyId id, std::vector<Segment<T>>& segments) const;

  /// Those that the body was added with, and any changes since.
  Result<BodyOptions> options(BodyId id) const { return field(id, &Record::options); }

  Result<Transform<T>> transform(BodyId id) const { return field(id, &Record::transform); }
  Result<std::uint64_t> user_data(BodyId id) const {
    return contains(id) ? Result<std::uint64_t>(options(id)->user) : Status::invalid_body;
  }

  /// False for a null or stale id too.
  bool is_enabled(BodyId id) const { return *field(id, &Record::is_enabled); }

 private:
  friend struct detail::SceneAccess;
  using Record = detail::BodyRecord<T>;

  template <typename Value>
  Result<Value> field(BodyId id, Value Record::* member) const {
    if (!contains(id)) return Status::invalid_body;
    return store_.body(id.index).*member;
  }

  Status validate_room_for(std::size_t walls) const;

  static Status validate(Shape shape, Points points);

  Status validate(std::span<const Part<T>> parts) const;

  static std::vector<detail::PartSource<T>> sources_of(std::span<const Part<T>> parts, const BodyOptions& options);

  Status validate(BodyId id, const Transform<T>& transform) const;

  Result<BodyId> add(Shape shape, Points points, const BodyOptions& options);

  Status status_;
  detail::SceneEditor<T> store_;
};

}  // namespace sightline

#if defined(SIGHTLINE_DETAIL_HAS_ENGINE)
#include <sightline/scene/detail/scene.ipp>
#endif
