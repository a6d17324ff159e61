// The C API of sightline.h, as WebAssembly exports it. A struct that C passes by value is passed by its address, and
// one that C returns is written to the first argument.

type At = number;
type Status = number;
type Create = (handle: At) => Status;
type Destroy = (handle: At) => void;
export type AddPoints = (scene: At, points: At, count: number, options: At, id: At) => Status;
type SetValue = (scene: At, id: At, value: number) => Status;
type Cut = (workspace: At, light: At, mesh: At) => Status;
type Build = (workspace: At, scene: At, view: At, result: At) => Status;
type BuildWith = (workspace: At, scene: At, view: At, setting: number, result: At) => Status;
type Measure = (handle: At, result: At) => Status;
type Ask = (handle: At, target: At, result: At) => Status;
type IsCurrent = (handle: At, scene: At, view: At, result: At) => Status;
type List = (workspace: At, handle: At, items: At, count: At) => Status;
type BuildFaces = (scene: At, light: At, depth: number, faces: At) => Status;
type Reveal = (fog: At, seen: At) => Status;
type AddShape = (cells: At, shape: At, rule: number) => Status;
type WithCells = (handle: At, cells: At) => Status;
type AskOfRing = (handle: At, points: At, count: number, result: At) => Status;
type ListViews = (workspace: At, scene: At, shape: At, view: At, count: number, views: At) => Status;
type Load = (handle: At, bytes: At, size: number) => Status;

export interface Api {
  memory: { buffer: ArrayBuffer; grow: (pages: number) => number };
  _initialize: () => void;
  malloc: (bytes: number) => At;
  free: Destroy;

  sl_status_name: (status: Status) => At;
  sl_status_message: (status: Status) => At;
  sl_direction: (result: At, angle: number) => void;
  sl_grid_cell_at: Ask;
  sl_default_body_options: (result: At) => void;
  sl_default_part: (result: At) => void;
  sl_default_view: (result: At) => void;
  sl_workspace_create: Create;

  sl_scene_create: (bounds: At, scene: At) => Status;
  sl_scene_clone: Measure;
  sl_scene_destroy: Destroy;
  sl_scene_optimize: (scene: At) => Status;
  sl_scene_get_info: Measure;
  sl_add_segment: (scene: At, segment: At, options: At, id: At) => Status;
  sl_add_polyline: AddPoints;
  sl_add_polygon: AddPoints;
  sl_add_room: AddPoints;
  sl_add_compound: AddPoints;
  sl_add_circle: (scene: At, circle: At, tolerance: number, options: At, id: At) => Status;
  sl_add_tiles: (scene: At, grid: At, layers: At, count: number, options: At, id: At) => Status;
  sl_body_remove: (scene: At, id: At) => Status;
  sl_body_set_parts: (scene: At, id: At, parts: At, count: number) => Status;
  sl_body_set_transform: SetValue;
  sl_body_set_enabled: SetValue;
  sl_body_set_layers: SetValue;
  sl_body_set_moving: SetValue;
  sl_body_set_tile: (scene: At, id: At, cell: At, layers: number) => Status;
  sl_body_get_tile: (scene: At, id: At, cell: At, layers: At) => Status;
  sl_body_get_info: Ask;
  sl_body_walls: (workspace: At, scene: At, id: At, walls: At, count: At) => Status;

  sl_raycast: (scene: At, ray: At, range: number, filter: At, hit: At) => Status;
  sl_raycast_many: (workspace: At, scene: At, rays: At, count: number, range: number, filter: At, hits: At) => Status;
  sl_raycast_all: (workspace: At, scene: At, ray: At, range: number, filter: At, hits: At, count: At) => Status;
  sl_line_of_sight: (scene: At, from: At, to: At, filter: At, sees: At) => Status;
  sl_sight_matrix: (workspace: At, scene: At, points: At, count: number, range: number, filter: At, sees: At) => Status;
  sl_default_sun: (sun: At) => void;
  sl_in_sunlight: (scene: At, sun: At, point: At, isLit: At) => Status;
  sl_can_see: (scene: At, view: At, point: At, sees: At) => Status;
  sl_seen_by_any: (
    workspace: At,
    scene: At,
    views: At,
    viewCount: number,
    targets: At,
    targetCount: number,
    flags: At,
  ) => Status;
  sl_seen_bodies: (workspace: At, scene: At, view: At, alsoLayers: number, ids: At, count: At) => Status;
  sl_solids_at: (workspace: At, scene: At, point: At, filter: At, ids: At, count: At) => Status;
  sl_find_gaps: (workspace: At, scene: At, width: number, filter: At, gaps: At, count: At) => Status;

  sl_cast_circle: (scene: At, circle: At, direction: At, range: number, filter: At, hit: At) => Status;
  sl_nearest_wall: (scene: At, point: At, range: number, filter: At, hit: At) => Status;
  sl_walls_in: (workspace: At, scene: At, box: At, filter: At, walls: At, count: At) => Status;
  sl_box_views: ListViews;
  sl_circle_views: ListViews;

  sl_spread_create: Create;
  sl_spread_destroy: Destroy;
  sl_spread_build: (scene: At, view: At, spread: At) => Status;
  sl_spread_distance_to: Ask;
  sl_spread_path_to: (workspace: At, spread: At, point: At, points: At, count: At) => Status;
  sl_spread_is_current: IsCurrent;

  sl_polygon_create: Create;
  sl_polygon_destroy: Destroy;
  sl_polygon_build: Build;
  sl_polygon_build_many: (workspace: At, scene: At, views: At, count: number, jobs: 0, polygons: At) => Status;
  sl_polygon_build_vertex_rays: BuildWith;
  sl_polygon_build_ray_fan: BuildWith;
  sl_polygon_vertices: (polygon: At, vertices: At, count: At) => Status;
  sl_polygon_edges: List;
  sl_polygon_rays: List;
  sl_polygon_area: Measure;
  sl_polygon_contains: Ask;
  sl_polygon_circle_fraction: Ask;
  sl_polygon_segment_fraction: Ask;
  sl_polygon_box_fraction: Ask;
  sl_polygon_ring_fraction: AskOfRing;
  sl_polygon_is_current: IsCurrent;
  sl_polygon_triangles: Cut;

  sl_region_create: Create;
  sl_region_destroy: Destroy;
  sl_region_build: Build;
  sl_region_build_sunlit: (workspace: At, scene: At, sun: At, box: At, region: At) => Status;
  sl_region_is_current_sunlit: (region: At, scene: At, sun: At, box: At, isCurrent: At) => Status;
  sl_region_ring_count: Measure;
  sl_region_ring: (region: At, index: number, points: At, count: At) => Status;
  sl_region_circle_fraction: Ask;
  sl_region_segment_fraction: Ask;
  sl_region_box_fraction: Ask;
  sl_region_ring_fraction: AskOfRing;
  sl_region_area: Measure;
  sl_region_contains: Ask;
  sl_region_is_current: IsCurrent;
  sl_region_triangles: Cut;

  sl_soft_light_create: Create;
  sl_soft_light_destroy: Destroy;
  sl_soft_light_build_with: BuildWith;
  sl_soft_light_coverage_at: Ask;
  sl_soft_light_is_current: (light: At, scene: At, view: At, radius: number, result: At) => Status;
  sl_soft_light_triangles: Cut;

  sl_faces_create: Create;
  sl_faces_destroy: Destroy;
  sl_faces_build: BuildFaces;
  sl_faces_build_region: BuildFaces;
  sl_faces_build_soft: BuildFaces;
  sl_faces_area: Measure;
  sl_faces_triangles: Cut;

  sl_cells_create: (grid: At, cells: At) => Status;
  sl_cells_clone: Measure;
  sl_cells_destroy: Destroy;
  sl_cells_clear: (cells: At) => Status;
  sl_cells_add_views: (cells: At, scene: At, views: At, count: number, rule: number, jobs: 0) => Status;
  sl_cells_add_polygon: AddShape;
  sl_cells_add_region: AddShape;
  sl_cells_add_faces: AddShape;
  sl_cells_add_spread: AddShape;
  sl_cells_add_circle: AddShape;
  sl_cells_add_box: AddShape;
  sl_cells_add_run: (cells: At, run: At) => Status;
  sl_cells_unite: WithCells;
  sl_cells_intersect: WithCells;
  sl_cells_subtract: WithCells;
  sl_cells_equal: Ask;
  sl_cells_contains: Ask;
  sl_cells_count: Measure;
  sl_cells_runs: List;
  sl_cells_triangles: Cut;
  sl_cells_write_texture: (cells: At, window: At, texels: At, size: number, stride: number) => Status;
  sl_cells_save: List;
  sl_cells_load: Load;

  sl_triangles_create: Create;
  sl_triangles_clear: (triangles: At) => Status;
  sl_triangles_add_lights: (all: At, scene: At, views: At, radii: At, colors: At, count: number, jobs: 0) => Status;
  sl_triangles_get: Measure;

  sl_fog_create: (grid: At, rule: number, fog: At) => Status;
  sl_fog_destroy: Destroy;
  sl_fog_begin_frame: (fog: At) => Status;
  sl_fog_reveal_polygon: Reveal;
  sl_fog_reveal_region: Reveal;
  sl_fog_reveal_faces: Reveal;
  sl_fog_explore: (fog: At, cell: At) => Status;
  sl_fog_reveal_views: (fog: At, scene: At, views: At, count: number, jobs: 0) => Status;
  sl_fog_reveal_cells: WithCells;
  sl_fog_explore_cells: WithCells;
  sl_fog_forget_cells: WithCells;
  sl_fog_get_visible: WithCells;
  sl_fog_get_explored: WithCells;
  sl_fog_save: List;
  sl_fog_load: Load;
  sl_fog_cells: (fog: At, cells: At, count: At) => Status;
}
