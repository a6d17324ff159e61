/// Sightline's C API: exact 2D visibility, in C99. Coordinates are doubles, and angles are radians.
///
/// - A call that can fail returns a status. It then leaves the scene as it was, and its outputs zero or empty.
/// - A null pointer gets SL_NULL_POINTER. The exceptions: null options and filters mean the defaults, an empty array
///   may be null, and so may the `id` that a new body is written to.
/// - Lists and triangles are handed out as pointers into a workspace, and last until that workspace's next call.
/// - Any number of threads may query one scene, each with its own workspace, but none during an edit.
/// - Start options, filters and views from the `sl_default_` functions, and leave their `reserved` words alone. A
///   zeroed one would block nothing, so it gets SL_NOT_FROM_DEFAULTS.
/// - No struct ever changes its size or moves a field. New options take the place of `reserved` words.
/// - A `bool` is one byte.

#ifndef SIGHTLINE_H
#define SIGHTLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(SL_API)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SL_API __attribute__((visibility("default")))
#else
#define SL_API
#endif

// Gives constants the type of the fields that hold them, for the tools that make bindings from this header.
#if defined(__cplusplus)
#define SL_ENUM(type) enum : type
#elif defined(__clang__)
#define SL_ENUM(type) __extension__ enum : type
#else
#define SL_ENUM(type) enum
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Statuses

/// Why a call was refused. Later versions may add causes at either end.
typedef int32_t sl_status;
SL_ENUM(int32_t) {
  SL_NOT_FROM_DEFAULTS = -4,
  SL_UNKNOWN_OPTION = -3,
  SL_OUT_OF_MEMORY = -2,
  SL_NULL_POINTER = -1,
  SL_OK = 0,
  SL_NOT_FINITE,
  SL_COORDINATE_TOO_LARGE,
  SL_INVALID_BOUNDS,
  SL_INVALID_BODY,
  SL_TOO_FEW_POINTS,
  SL_TOO_MANY_WALLS,
  SL_INVALID_RADIUS,
  SL_ZERO_DIRECTION,
  SL_OUTSIDE_BOUNDS,
  SL_INVALID_RANGE,
  SL_INVALID_FOV,
  SL_INVALID_TOLERANCE,
  SL_INVALID_EPSILON,
  SL_INVALID_RAY_COUNT,
  SL_INVALID_PENETRATION,
  SL_INVALID_CLIP,
  SL_INVALID_GRID,
  SL_OUTSIDE_GRID,
  SL_NOT_A_TILE_MAP,
  SL_TILE_MAP_TURNED,
  SL_WRONG_BUFFER_SIZE,
  SL_INDEX_OVERFLOW,
  SL_INVALID_DEPTH,
  SL_STALE_LIGHT,
  SL_INVALID_HEIGHTS,
  SL_SLOPING_SIGHT,
  SL_INVALID_WIDTH,
  SL_OTHER_GRID,
  SL_INVALID_WINDOW,
  SL_UNKNOWN_FORMAT,
  SL_LATER_VERSION,
  SL_BYTES_CUT_SHORT,
  SL_BYTES_DAMAGED,
  SL_INVALID_SLOPE,
  SL_INVALID_DISTANCES
};

/// The cause's name, such as "invalid_body", and the cause in words. The text lasts for ever.
SL_API const char* sl_status_name(sl_status status);
SL_API const char* sl_status_message(sl_status status);

/// The version of the library that is running: 10203 is 1.2.3.
SL_API int32_t sl_version(void);

// Geometry

/// As a range or greatest distance: no limit. Infinity means the same.
#define SL_UNLIMITED 1.7976931348623157e308
#define SL_FULL_TURN 6.283185307179586

typedef struct sl_vec2 {
  double x, y;
} sl_vec2;

typedef struct sl_segment {
  sl_vec2 a, b;
} sl_segment;

typedef struct sl_ray {
  sl_vec2 origin;
  sl_vec2 direction;  ///< Any length but zero.
} sl_ray;

typedef struct sl_aabb {
  sl_vec2 lower, upper;
} sl_aabb;

typedef struct sl_circle {
  sl_vec2 center;
  double radius;
} sl_circle;

/// A turn about (0, 0), then a shift.
typedef struct sl_transform {
  sl_vec2 position;
  sl_vec2 rotation;  ///< (cos, sin). A length other than 1 also scales.
} sl_transform;

/// Square cells in rows. Row 0 and column 0 have the lowest coordinates.
typedef struct sl_grid {
  sl_vec2 origin;    ///< The lower corner of cell (0, 0).
  double cell_size;  ///< In world units.
  int32_t columns, rows;
} sl_grid;

typedef struct sl_cell {
  int32_t x, y;
} sl_cell;

/// (cos, sin) of an angle, with the same bits on every platform.
SL_API sl_vec2 sl_direction(double angle);
/// The cell that holds a point, or SL_OUTSIDE_GRID. A point on a line belongs to the higher cell.
SL_API sl_status sl_grid_cell_at(sl_grid grid, sl_vec2 point, sl_cell* cell);

// Scenes

/// The walls of a level, owned by bodies that may be moved, disabled or removed at any time.
typedef struct sl_scene sl_scene;

/// The scratch memory of queries, and the home of the lists that they give. Keep one for each thread.
typedef struct sl_workspace sl_workspace;

/// Names a body of one scene, or of its clones. It goes stale when the body is removed, and stays so.
typedef struct sl_body_id {
  uint32_t index;       ///< Small and reused, so it can index your own arrays.
  uint32_t generation;  ///< 0 in the null id.
} sl_body_id;

typedef struct sl_body_options {
  uint64_t user;       ///< Yours. Default 0.
  double bottom, top;  ///< The heights of the walls, for queries with an elevation. Default unlimited.
  uint32_t layers;     ///< The body blocks a query whose mask shares a bit with these. Default 1.
  bool moving;         ///< Keeps the body out of `sl_scene_optimize`. It changes speed, never answers.
  bool one_way;        ///< A wall from a to b blocks only viewers p with cross(b - a, p - a) > 0.
  bool sensor;         ///< Blocks nothing, but is found by `sl_solids_at` and `sl_seen_bodies`.
  bool terrain;        ///< Sight passes the first terrain wall that it meets, and stops at the second.
  uint64_t reserved[2];
  /// A wall blocks only a viewer that is so far from it, ends included. Default 0 and SL_UNLIMITED.
  double blocks_at_least, blocks_at_most;
} sl_body_options;

SL_ENUM(int32_t) {
  SL_SHAPE_POLYLINE,  ///< Thin walls between the points.
  SL_SHAPE_POLYGON,   ///< A ring that is solid inside.
  SL_SHAPE_ROOM       ///< A ring that is solid outside.
};

/// One piece of a compound body.
typedef struct sl_part {
  const sl_vec2* points;
  size_t point_count;
  int32_t shape;    ///< Default SL_SHAPE_POLYGON.
  uint32_t layers;  ///< In place of the body's, if `has_layers` is set.
  bool has_layers;
  bool sensor;
  bool one_way;
  uint64_t reserved[2];
} sl_part;

typedef struct sl_scene_info {
  sl_aabb bounds;
  size_t body_count;
  size_t wall_count;
} sl_scene_info;

typedef struct sl_body_info {
  sl_body_options options;  ///< Those that it was added with, and any changes since.
  sl_transform transform;
  bool enabled;
} sl_body_info;

/// How far a circle's polygon may fall inside it, as a share of the radius. This gives 32 sides.
#define SL_DEFAULT_CIRCLE_TOLERANCE 5e-3

SL_API sl_body_options sl_default_body_options(void);
SL_API sl_part sl_default_part(void);

/// Every `_destroy` function takes a null handle too, and does nothing.
SL_API sl_status sl_workspace_create(sl_workspace** workspace);
SL_API void sl_workspace_destroy(sl_workspace* workspace);

/// Visibility ends at the bounds. Walls and rays may pass them.
SL_API sl_status sl_scene_create(sl_aabb bounds, sl_scene** scene);
/// A snapshot, in which ids stay valid.
SL_API sl_status sl_scene_clone(const sl_scene* scene, sl_scene** clone);
SL_API void sl_scene_destroy(sl_scene* scene);

/// Makes queries many times faster, and changes no answer. Call it once a level is loaded, and as often as you like.
SL_API sl_status sl_scene_optimize(sl_scene* scene);
SL_API sl_status sl_scene_get_info(const sl_scene* scene, sl_scene_info* info);
/// Lists every body, disabled ones too, by rising index.
SL_API sl_status sl_scene_bodies(sl_workspace* workspace, const sl_scene* scene, const sl_body_id** ids, size_t* count);

/// Points are in the body's own coordinates, which are the world's until it is given a transform.
SL_API sl_status sl_add_segment(sl_scene* scene, sl_segment segment, const sl_body_options* options, sl_body_id* id);
SL_API sl_status sl_add_polyline(sl_scene* scene, const sl_vec2* points, size_t count, const sl_body_options* options,
                                 sl_body_id* id);
/// A ring that is solid inside. It may wind either way.
SL_API sl_status sl_add_polygon(sl_scene* scene, const sl_vec2* points, size_t count, const sl_body_options* options,
                                sl_body_id* id);
/// A ring that is solid outside.
SL_API sl_status sl_add_room(sl_scene* scene, const sl_vec2* points, size_t count, const sl_body_options* options,
                             sl_body_id* id);
SL_API sl_status sl_add_circle(sl_scene* scene, sl_circle circle, double tolerance, const sl_body_options* options,
                               sl_body_id* id);
SL_API sl_status sl_add_compound(sl_scene* scene, const sl_part* parts, size_t count, const sl_body_options* options,
                                 sl_body_id* id);
/// A tile map. `layers` has one value for each cell, row after row; 0 is an empty cell.
SL_API sl_status sl_add_tiles(sl_scene* scene, sl_grid grid, const uint32_t* layers, size_t count,
                              const sl_body_options* options, sl_body_id* id);

SL_API sl_status sl_body_remove(sl_scene* scene, sl_body_id id);
/// Gives a body other parts, and takes its transform away. It keeps its id and its options.
SL_API sl_status sl_body_set_parts(sl_scene* scene, sl_body_id id, const sl_part* parts, size_t count);
/// A tile map can be shifted but not turned.
SL_API sl_status sl_body_set_transform(sl_scene* scene, sl_body_id id, sl_transform transform);
/// A disabled body takes no part in any query. This is the cheap way to open a door.
SL_API sl_status sl_body_set_enabled(sl_scene* scene, sl_body_id id, bool enabled);
SL_API sl_status sl_body_set_layers(sl_scene* scene, sl_body_id id, uint32_t layers);
SL_API sl_status sl_body_set_moving(sl_scene* scene, sl_body_id id, bool moving);
SL_API sl_status sl_body_set_user_data(sl_scene* scene, sl_body_id id, uint64_t user);
SL_API sl_status sl_body_set_tile(sl_scene* scene, sl_body_id id, sl_cell cell, uint32_t layers);

SL_API sl_status sl_body_get_tile(const sl_scene* scene, sl_body_id id, sl_cell cell, uint32_t* layers);
/// Gives SL_INVALID_BODY for a null or stale id.
SL_API sl_status sl_body_get_info(const sl_scene* scene, sl_body_id id, sl_body_info* info);
/// Lists a body's walls in world coordinates.
SL_API sl_status sl_body_walls(sl_workspace* workspace, const sl_scene* scene, sl_body_id id, const sl_segment** walls,
                               size_t* count);

// Rays and sight

/// Which bodies block a query.
typedef struct sl_filter {
  double eye, target;  ///< The height of the sight line at its two ends, if `has_elevation` is set.
  uint32_t mask;       ///< Default: all layers.
  bool has_elevation;  ///< Without it, walls block whatever their heights.
  const sl_body_id* ignore;
  size_t ignore_count;
  uint64_t reserved[4];
} sl_filter;

/// A viewer or a light.
typedef struct sl_view {
  sl_vec2 origin;        ///< Within the scene's bounds.
  sl_vec2 facing;        ///< The middle of the cone. Default (1, 0).
  double range;          ///< In world units. Default SL_UNLIMITED.
  double fov;            ///< The cone's whole opening. Default SL_FULL_TURN.
  double arc_tolerance;  ///< How far chords may fall inside the range's arc, as a share of the range. Default 0.001.
  double penetration;    ///< How far sight goes into the solid that it meets, in world units. Default 0.
  sl_aabb clip;          ///< Sight ends at this box, if `has_clip` is set.
  bool has_clip;
  sl_filter filter;
  uint64_t reserved[1];
  sl_vec2 side;  ///< If `has_side` is set, thin walls through the origin block as they would from a hair this way.
  bool has_side;
} sl_view;

/// A light so far off that its rays are parallel.
typedef struct sl_sun {
  sl_vec2 toward;    ///< From the ground to the sun. Default (1, 0).
  double slope;      ///< How far a ray toward the sun rises in each world unit. Default 1.
  double height;     ///< Of the ground that is lit. Default 0.
  sl_filter filter;  ///< Its elevation plays no part.
  uint64_t reserved[4];
} sl_sun;

/// Where a ray meets a wall, or the top or the bottom of a solid. For those two, `normal` and `wall` are zero. After a
/// miss it is all zero, so its body is the null id.
typedef struct sl_hit {
  sl_vec2 point;   ///< A rounding step in front of the wall, or on it if it is the outside of a solid.
  sl_vec2 normal;  ///< Of unit length, facing the ray.
  double distance;
  sl_body_id body;
  sl_cell cell;   ///< The solid cell of a tile map, if `has_cell` is set.
  uint32_t part;  ///< Which part of a compound body.
  uint32_t wall;  ///< Which of `sl_body_walls`. 0 for a tile map.
  bool has_cell;
  float height;  ///< Of the ray, if it has an elevation. It is rounded toward the eye.
} sl_hit;

SL_API sl_filter sl_default_filter(void);
SL_API sl_view sl_default_view(void);
SL_API sl_sun sl_default_sun(void);

/// The first wall that a ray meets. It is at distance 0 only if the ray starts on a solid and heads in.
/// With an elevation, its height runs from `eye` to `target` at `max_distance`. A miss is SL_OK.
SL_API sl_status sl_raycast(const sl_scene* scene, sl_ray ray, double max_distance, const sl_filter* filter,
                            sl_hit* hit);
/// Lists one hit or miss for each ray, in less time than casting each. A bad ray misses.
SL_API sl_status sl_raycast_many(sl_workspace* workspace, const sl_scene* scene, const sl_ray* rays, size_t count,
                                 double max_distance, const sl_filter* filter, const sl_hit** hits);
/// Lists every hit along a ray, nearest first.
SL_API sl_status sl_raycast_all(sl_workspace* workspace, const sl_scene* scene, sl_ray ray, double max_distance,
                                const sl_filter* filter, const sl_hit** hits, size_t* count);

SL_API sl_status sl_line_of_sight(const sl_scene* scene, sl_vec2 from, sl_vec2 to, const sl_filter* filter, bool* sees);
/// Lists count * count bytes. Byte `i * count + j` is 1 if point i sees point j within `range`.
SL_API sl_status sl_sight_matrix(sl_workspace* workspace, const sl_scene* scene, const sl_vec2* points, size_t count,
                                 double range, const sl_filter* filter, const uint8_t** sees);
/// Whether a view sees a point, without building its polygon.
SL_API sl_status sl_can_see(const sl_scene* scene, const sl_view* view, sl_vec2 point, bool* sees);
/// Whether the half line from a point toward the sun meets nothing.
SL_API sl_status sl_in_sunlight(const sl_scene* scene, const sl_sun* sun, sl_vec2 point, bool* is_lit);
/// Lists a byte for each target: 1 if any of the views can see it.
SL_API sl_status sl_seen_by_any(sl_workspace* workspace, const sl_scene* scene, const sl_view* views, size_t view_count,
                                const sl_vec2* targets, size_t target_count, const uint8_t** flags);
/// Lists the bodies of which a view sees some wall. Those that do not block it count if they are on `also_layers`.
SL_API sl_status sl_seen_bodies(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                uint32_t also_layers, const sl_body_id** ids, size_t* count);
/// Lists the bodies with a solid part that holds a point.
SL_API sl_status sl_solids_at(sl_workspace* workspace, const sl_scene* scene, sl_vec2 point, const sl_filter* filter,
                              const sl_body_id** ids, size_t* count);
/// Lists segments that close each near miss between walls, of at most `width`.
SL_API sl_status sl_find_gaps(sl_workspace* workspace, const sl_scene* scene, double width, const sl_filter* filter,
                              const sl_segment** gaps, size_t* count);

// Things with a size. Terrain counts as any wall does, and with an elevation they are at the height of the eye.

/// A wall as it stands in the world.
typedef struct sl_placed_wall {
  sl_segment segment;
  sl_body_id body;
  uint32_t part, wall;
  bool one_way;
} sl_placed_wall;

/// The first wall that a moving disc touches. The hit has how far its centre may go, the contact, and the normal from
/// there to the centre. A disc that starts on or across a wall hits it at 0, unless it is moving away.
SL_API sl_status sl_cast_circle(const sl_scene* scene, sl_circle circle, sl_vec2 direction, double max_distance,
                                const sl_filter* filter, sl_hit* hit);
/// The nearest wall that would block a viewer at a point. With none within `max_distance`, it is a miss.
SL_API sl_status sl_nearest_wall(const sl_scene* scene, sl_vec2 point, double max_distance, const sl_filter* filter,
                                 sl_hit* hit);
/// Lists the walls that touch a box.
SL_API sl_status sl_walls_in(sl_workspace* workspace, const sl_scene* scene, sl_aabb box, const sl_filter* filter,
                             const sl_placed_wall** walls, size_t* count);
/// These two list `count` copies of a view, round the outline of a box or a disc. Each has its side, and none is beyond
/// a wall from the centre.
SL_API sl_status sl_box_views(sl_workspace* workspace, const sl_scene* scene, sl_aabb box, const sl_view* view,
                              int32_t count, const sl_view** views);
SL_API sl_status sl_circle_views(sl_workspace* workspace, const sl_scene* scene, sl_circle disc, const sl_view* view,
                                 int32_t count, const sl_view** views);

// Polygons

/// The region that a view sees, star-shaped about its origin. Rebuild one to reuse its memory. It outlives its scene.
typedef struct sl_polygon sl_polygon;

SL_ENUM(int32_t) { SL_EDGE_WALL, SL_EDGE_SHADOW, SL_EDGE_RANGE, SL_EDGE_CONE_SIDE, SL_EDGE_BOUNDS, SL_EDGE_CLIP };

/// What made an edge of a polygon, or stopped a ray.
typedef struct sl_edge {
  int32_t kind;
  sl_body_id body;  ///< Null unless the kind is SL_EDGE_WALL.
  uint32_t part, wall;
} sl_edge;

typedef struct sl_ray_sample {
  sl_vec2 direction;  ///< Of unit length.
  sl_vec2 point;      ///< Where it ended.
  double distance;
  sl_edge stopped_by;
} sl_ray_sample;

/// Your job system. `run` calls `job(data, i)` once for each i below `count`, on any threads, and returns when all have
/// finished. A call that takes one does its work itself if that is null.
typedef struct sl_jobs {
  void (*run)(void* context, size_t count, void (*job)(void* data, size_t i), void* data);
  void* context;
} sl_jobs;

/// The angle between a corner's ray and the two beside it.
#define SL_DEFAULT_EPSILON 1e-4

SL_API sl_status sl_polygon_create(sl_polygon** polygon);
SL_API void sl_polygon_destroy(sl_polygon* polygon);

/// The exact polygon. This is the fastest method, and the one to use.
SL_API sl_status sl_polygon_build(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                  sl_polygon* polygon);
/// Builds `polygons[i]` for `views[i]`. No polygon is listed twice. It returns the first refusal, and builds the
/// others.
SL_API sl_status sl_polygon_build_many(sl_workspace* workspace, const sl_scene* scene, const sl_view* views,
                                       size_t count, const sl_jobs* jobs, sl_polygon* const* polygons);
/// The two classic approximations: three rays for each corner, and `count` evenly spread rays.
SL_API sl_status sl_polygon_build_vertex_rays(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                              double epsilon, sl_polygon* polygon);
SL_API sl_status sl_polygon_build_ray_fan(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                          int32_t count, sl_polygon* polygon);

/// The outline, by rising angle. It lasts until the polygon is rebuilt.
SL_API sl_status sl_polygon_vertices(const sl_polygon* polygon, const sl_vec2** vertices, size_t* count);
/// Edge i runs from vertex i to the next.
SL_API sl_status sl_polygon_edges(sl_workspace* workspace, const sl_polygon* polygon, const sl_edge** edges,
                                  size_t* count);
/// The rays behind an approximation. An exact polygon has none.
SL_API sl_status sl_polygon_rays(sl_workspace* workspace, const sl_polygon* polygon, const sl_ray_sample** rays,
                                 size_t* count);
SL_API sl_status sl_polygon_area(const sl_polygon* polygon, double* area);
SL_API sl_status sl_polygon_contains(const sl_polygon* polygon, sl_vec2 point, bool* contains);
/// The share of a disc's, a box's or a ring's area, or of a segment's length, that is seen.
SL_API sl_status sl_polygon_circle_fraction(const sl_polygon* polygon, sl_circle target, double* fraction);
SL_API sl_status sl_polygon_segment_fraction(const sl_polygon* polygon, sl_segment target, double* fraction);
SL_API sl_status sl_polygon_box_fraction(const sl_polygon* polygon, sl_aabb target, double* fraction);
SL_API sl_status sl_polygon_ring_fraction(const sl_polygon* polygon, const sl_vec2* points, size_t count,
                                          double* fraction);
/// False if building it again for this view could give another result.
SL_API sl_status sl_polygon_is_current(const sl_polygon* polygon, const sl_scene* scene, const sl_view* view,
                                       bool* is_current);

// Regions

/// What a view sees when its eye and target are at different heights, or what the sun lights of a box. It can have
/// holes and islands.
typedef struct sl_region sl_region;

SL_API sl_status sl_region_create(sl_region** region);
SL_API void sl_region_destroy(sl_region* region);
SL_API sl_status sl_region_build(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                 sl_region* region);
SL_API sl_status sl_region_build_sunlit(sl_workspace* workspace, const sl_scene* scene, const sl_sun* sun, sl_aabb box,
                                        sl_region* region);
/// The outline, as rings that have the region on their left. A ring lasts until the region is rebuilt, and is empty
/// past the last.
SL_API sl_status sl_region_ring_count(const sl_region* region, size_t* count);
SL_API sl_status sl_region_ring(const sl_region* region, size_t index, const sl_vec2** points, size_t* count);
SL_API sl_status sl_region_area(const sl_region* region, double* area);
SL_API sl_status sl_region_contains(const sl_region* region, sl_vec2 point, bool* contains);
SL_API sl_status sl_region_circle_fraction(const sl_region* region, sl_circle target, double* fraction);
SL_API sl_status sl_region_segment_fraction(const sl_region* region, sl_segment target, double* fraction);
SL_API sl_status sl_region_box_fraction(const sl_region* region, sl_aabb target, double* fraction);
SL_API sl_status sl_region_ring_fraction(const sl_region* region, const sl_vec2* points, size_t count,
                                         double* fraction);
SL_API sl_status sl_region_is_current_sunlit(const sl_region* region, const sl_scene* scene, const sl_sun* sun,
                                             sl_aabb box, bool* is_current);
SL_API sl_status sl_region_is_current(const sl_region* region, const sl_scene* scene, const sl_view* view,
                                      bool* is_current);

// Spreads

/// The shortest way round walls from a view's origin, to all that is within its range of walking.
typedef struct sl_spread sl_spread;

SL_API sl_status sl_spread_create(sl_spread** spread);
SL_API void sl_spread_destroy(sl_spread* spread);
SL_API sl_status sl_spread_build(const sl_scene* scene, const sl_view* view, sl_spread* spread);
/// The distance is infinite for a point that it does not reach.
SL_API sl_status sl_spread_distance_to(const sl_spread* spread, sl_vec2 point, double* distance);
/// Lists the origin, each corner on the way, and the point. The list is empty if it does not reach that.
SL_API sl_status sl_spread_path_to(sl_workspace* workspace, const sl_spread* spread, sl_vec2 point,
                                   const sl_vec2** points, size_t* count);
SL_API sl_status sl_spread_is_current(const sl_spread* spread, const sl_scene* scene, const sl_view* view,
                                      bool* is_current);

// Soft lights and lit faces

/// The mesh of a round light with soft shadows.
typedef struct sl_soft_light sl_soft_light;

SL_API sl_status sl_soft_light_create(sl_soft_light** light);
SL_API void sl_soft_light_destroy(sl_soft_light* light);
/// `radius` is that of the glowing disc, in world units.
SL_API sl_status sl_soft_light_build(const sl_scene* scene, const sl_view* view, double radius, sl_soft_light* light);
/// The same with a workspace's scratch memory, which is several times the mesh. Each light then holds only its mesh.
SL_API sl_status sl_soft_light_build_with(sl_workspace* workspace, const sl_scene* scene, const sl_view* view,
                                          double radius, sl_soft_light* light);
/// The share of the light that gets to a point, from 0 to 1.
SL_API sl_status sl_soft_light_coverage_at(const sl_soft_light* light, sl_vec2 point, double* coverage);
SL_API sl_status sl_soft_light_is_current(const sl_soft_light* light, const sl_scene* scene, const sl_view* view,
                                          double radius, bool* is_current);

/// The faces of the solids that a light falls on: a band of constant depth behind each seen stretch of outline.
typedef struct sl_faces sl_faces;

SL_API sl_status sl_faces_create(sl_faces** faces);
SL_API void sl_faces_destroy(sl_faces* faces);
/// The polygon, region or light must be current for the scene.
SL_API sl_status sl_faces_build(const sl_scene* scene, const sl_polygon* polygon, double depth, sl_faces* faces);
SL_API sl_status sl_faces_build_region(const sl_scene* scene, const sl_region* region, double depth, sl_faces* faces);
SL_API sl_status sl_faces_build_soft(const sl_scene* scene, const sl_soft_light* light, double depth, sl_faces* faces);
SL_API sl_status sl_faces_area(const sl_faces* faces, double* area);

// Triangles

typedef struct sl_light_vertex {
  sl_vec2 position;
  sl_vec2 uv;       ///< In a square texture that just holds the range's circle, with u rising along the facing.
  double coverage;  ///< The share of the light that gets here.
  sl_vec2 normal;   ///< On a lit face, of unit length and out of the wall. Zero on the floor.
} sl_light_vertex;

/// Indexed triangles in a workspace, counter-clockwise when y is up.
typedef struct sl_mesh {
  const sl_light_vertex* vertices;
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
} sl_mesh;

SL_API sl_status sl_polygon_triangles(sl_workspace* workspace, const sl_polygon* polygon, sl_mesh* mesh);
SL_API sl_status sl_region_triangles(sl_workspace* workspace, const sl_region* region, sl_mesh* mesh);
SL_API sl_status sl_soft_light_triangles(sl_workspace* workspace, const sl_soft_light* light, sl_mesh* mesh);
SL_API sl_status sl_faces_triangles(sl_workspace* workspace, const sl_faces* faces, sl_mesh* mesh);

// Sets of cells

/// When a cell counts as seen: if its centre is, or if any of its area is.
SL_ENUM(int32_t) {
  SL_CELL_CENTER,
  SL_CELL_ANY_OVERLAP
};

/// A set of the cells of one grid. Its time and memory follow its outline. A refused call leaves it as it was.
typedef struct sl_cells sl_cells;

/// Cells that follow one another along a row.
typedef struct sl_cell_run {
  sl_cell first;
  int32_t count;
} sl_cell_run;

/// A texture that shows part of a grid. It may reach past the grid.
typedef struct sl_texture_window {
  sl_cell first;            ///< The lowest cell of the first texel.
  int32_t columns, rows;    ///< Of texels.
  int32_t cells_per_texel;  ///< Along each side.
} sl_texture_window;

SL_API sl_status sl_cells_create(sl_grid grid, sl_cells** cells);
SL_API sl_status sl_cells_clone(const sl_cells* cells, sl_cells** clone);
SL_API void sl_cells_destroy(sl_cells* cells);
SL_API sl_status sl_cells_clear(sl_cells* cells);

/// Adds all that any of the views sees.
SL_API sl_status sl_cells_add_views(sl_cells* cells, const sl_scene* scene, const sl_view* views, size_t count,
                                    int32_t cell_rule, const sl_jobs* jobs);
SL_API sl_status sl_cells_add_polygon(sl_cells* cells, const sl_polygon* polygon, int32_t cell_rule);
SL_API sl_status sl_cells_add_region(sl_cells* cells, const sl_region* region, int32_t cell_rule);
SL_API sl_status sl_cells_add_faces(sl_cells* cells, const sl_faces* faces, int32_t cell_rule);
SL_API sl_status sl_cells_add_spread(sl_cells* cells, const sl_spread* spread, int32_t cell_rule);
SL_API sl_status sl_cells_add_circle(sl_cells* cells, sl_circle circle, int32_t cell_rule);
SL_API sl_status sl_cells_add_box(sl_cells* cells, sl_aabb box, int32_t cell_rule);
SL_API sl_status sl_cells_add_run(sl_cells* cells, sl_cell_run run);

/// Each of these three takes a set on the same grid.
SL_API sl_status sl_cells_unite(sl_cells* cells, const sl_cells* other);
SL_API sl_status sl_cells_intersect(sl_cells* cells, const sl_cells* other);
SL_API sl_status sl_cells_subtract(sl_cells* cells, const sl_cells* other);

SL_API sl_status sl_cells_equal(const sl_cells* cells, const sl_cells* other, bool* are_equal);
SL_API sl_status sl_cells_contains(const sl_cells* cells, sl_cell cell, bool* contains);
SL_API sl_status sl_cells_count(const sl_cells* cells, size_t* count);
/// Lists the set row after row, and from left to right.
SL_API sl_status sl_cells_runs(sl_workspace* workspace, const sl_cells* cells, const sl_cell_run** runs, size_t* count);
/// Rectangles, with a `uv` that runs from 0 to 1 across the grid.
SL_API sl_status sl_cells_triangles(sl_workspace* workspace, const sl_cells* cells, sl_mesh* mesh);
/// Gives texel `y * stride + x` the share of its cells that are in the set, from 0 to 255. There is room for `size`.
SL_API sl_status sl_cells_write_texture(const sl_cells* cells, sl_texture_window window, uint8_t* texels, size_t size,
                                        size_t stride);

/// Lists bytes that every later release can load into a set on the same grid, on any platform.
SL_API sl_status sl_cells_save(sl_workspace* workspace, const sl_cells* cells, const uint8_t** bytes, size_t* size);
SL_API sl_status sl_cells_load(sl_cells* cells, const uint8_t* bytes, size_t size);

// A frame of lights

/// The triangles of any number of lights, in one buffer that a GPU can take. A refused call leaves it as it was.
typedef struct sl_triangles sl_triangles;

/// An `sl_light_vertex` in 32 bytes.
typedef struct sl_float_vertex {
  float x, y, u, v, coverage, normal_x, normal_y;
  uint32_t color;  ///< As it was given for the light, such as four bytes of RGBA or an index.
} sl_float_vertex;

typedef struct sl_float_mesh {
  const sl_float_vertex* vertices;
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
} sl_float_mesh;

SL_API sl_status sl_triangles_create(sl_triangles** triangles);
SL_API void sl_triangles_destroy(sl_triangles* triangles);
SL_API sl_status sl_triangles_clear(sl_triangles* triangles);
/// Builds and adds a light for each view, which may slope. It is soft if its radius is above 0. `radii` and `colors`
/// have one for each view, or are null for hard lights with every bit of their colour set.
SL_API sl_status sl_triangles_add_lights(sl_triangles* triangles, const sl_scene* scene, const sl_view* views,
                                         const double* radii, const uint32_t* colors, size_t count,
                                         const sl_jobs* jobs);
/// Adds what one of the `_triangles` functions gave.
SL_API sl_status sl_triangles_add_mesh(sl_triangles* triangles, const sl_mesh* mesh, uint32_t color);
/// The mesh lasts until the triangles are changed.
SL_API sl_status sl_triangles_get(const sl_triangles* triangles, sl_float_mesh* mesh);

// Fog

/// Fog of war. Each frame, call `sl_fog_begin_frame` and then reveal what the viewers see. A refused call leaves it as
/// it was.
typedef struct sl_fog sl_fog;

/// What is known of a cell. The values are brightnesses, so the cells can be uploaded as a texture.
SL_ENUM(uint8_t) {
  SL_FOG_UNSEEN = 0,
  SL_FOG_EXPLORED = 128,
  SL_FOG_VISIBLE = 255
};

SL_API sl_status sl_fog_create(sl_grid grid, int32_t cell_rule, sl_fog** fog);
SL_API void sl_fog_destroy(sl_fog* fog);
/// Turns what is visible into explored.
SL_API sl_status sl_fog_begin_frame(sl_fog* fog);
SL_API sl_status sl_fog_reveal_polygon(sl_fog* fog, const sl_polygon* polygon);
SL_API sl_status sl_fog_reveal_region(sl_fog* fog, const sl_region* region);
SL_API sl_status sl_fog_reveal_faces(sl_fog* fog, const sl_faces* faces);
SL_API sl_status sl_fog_reveal_views(sl_fog* fog, const sl_scene* scene, const sl_view* views, size_t count,
                                     const sl_jobs* jobs);
SL_API sl_status sl_fog_reveal_cells(sl_fog* fog, const sl_cells* cells);
/// These two make unseen cells explored.
SL_API sl_status sl_fog_explore(sl_fog* fog, sl_cell cell);
SL_API sl_status sl_fog_explore_cells(sl_fog* fog, const sl_cells* cells);
/// Makes cells unseen, visible ones too.
SL_API sl_status sl_fog_forget_cells(sl_fog* fog, const sl_cells* cells);
/// These two copy into a set on the same grid. The explored cells include the visible ones.
SL_API sl_status sl_fog_get_visible(const sl_fog* fog, sl_cells* cells);
SL_API sl_status sl_fog_get_explored(const sl_fog* fog, sl_cells* cells);
SL_API sl_status sl_fog_save(sl_workspace* workspace, const sl_fog* fog, const uint8_t** bytes, size_t* size);
SL_API sl_status sl_fog_load(sl_fog* fog, const uint8_t* bytes, size_t size);
/// One byte for each cell, row after row. They last as long as the fog, and change with it.
SL_API sl_status sl_fog_cells(const sl_fog* fog, const uint8_t** cells, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
