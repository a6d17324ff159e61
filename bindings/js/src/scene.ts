import type { AddPoints } from "./api.js";
import { BodyTable } from "./bodies.js";
import { api, check, f64, slot, u32, u8, workspace } from "./engine.js";
import { wrongType } from "./errors.js";
import { Handle } from "./handle.js";
import { BODY_INFO, HIT, ID, PLACED_WALL, POINT, SCENE_INFO, SEGMENT, VIEW } from "./layout.js";
import { outlineOf } from "./outline.js";
import { castBatch } from "./ray-batch.js";
import { readBodyInfo, readHit, readPlacedWall, readPoint, readSegment, resultFlag, resultList } from "./read.js";
import { team, writeTeam } from "./team.js";
import type {
  BodyId,
  BodyInfo,
  BodyOptions,
  Bounds,
  Cell,
  Circle,
  Filter,
  Grid,
  Hit,
  Outline,
  Part,
  PlacedWall,
  Point,
  Ray,
  Reach,
  Segment,
  Sun,
  Transform,
  View,
} from "./types.js";
import {
  bits,
  flag,
  items,
  number,
  rangeOf,
  requireObject,
  tileLayers,
  whole,
  writeBounds,
  writeCell,
  writeCircle,
  writeFilter,
  writeGrid,
  writeOptions,
  writePair,
  writeParts,
  writePoint,
  writePoints,
  writeSun,
  writeTransform,
  writeView,
} from "./write.js";

const DEFAULTS = Object.freeze({});
const DEFAULT_CIRCLE_TOLERANCE = 5e-3;

function writeRay(ray: Ray): number {
  requireObject(ray, "ray");
  return writePair(slot.first, ray.origin, "origin", ray.direction, "direction");
}

/** @internal The `edits` of a scene that has been disposed of. */
export const DISPOSED = Infinity;

/** The walls of a level, owned by bodies that may be moved, disabled or removed at any time. */
export class Scene extends Handle {
  /** @internal */
  readonly table: BodyTable;
  /** @internal Counts the calls that may have changed an answer. */
  edits = 0;

  /** Visibility ends at the bounds, and walls and rays may pass them. Given a scene, it makes a snapshot of that. */
  constructor(from: Bounds | Scene) {
    super(
      (result) =>
        from instanceof Scene
          ? api.sl_scene_clone(from.address, result)
          : api.sl_scene_create(writeBounds(slot.first, from, "bounds"), result),
      "sl_scene_destroy",
    );
    this.table = from instanceof Scene ? from.table.copy() : new BodyTable();
  }

  override dispose(): void {
    this.edits = DISPOSED;
    super.dispose();
  }

  get bounds(): Bounds {
    const first = this.#info() >> 3;
    return [f64[first], f64[first + 1], f64[first + 2], f64[first + 3]];
  }

  get bodyCount(): number {
    return u32[(this.#info() + SCENE_INFO.bodyCount) >> 2];
  }

  get wallCount(): number {
    return u32[(this.#info() + SCENE_INFO.wallCount) >> 2];
  }

  /** A thin wall. Points are in the body's own coordinates, which are the world's until `setTransform` is called. */
  addSegment(a: Point, b: Point, options: BodyOptions = DEFAULTS): BodyId {
    const segment = writePair(slot.first, a, "a", b, "b");
    return this.table.add(api.sl_add_segment(this.#edited(), segment, writeOptions(options), slot.id), options.user);
  }

  /** Thin walls from each point to the next. */
  addPolyline(points: readonly Point[], options: BodyOptions = DEFAULTS): BodyId {
    return this.#add(api.sl_add_polyline, writePoints(points), points.length, options);
  }

  /** A ring that is solid inside. It may wind either way. */
  addPolygon(points: readonly Point[], options: BodyOptions = DEFAULTS): BodyId {
    return this.#add(api.sl_add_polygon, writePoints(points), points.length, options);
  }

  /** A ring that is solid outside. */
  addRoom(points: readonly Point[], options: BodyOptions = DEFAULTS): BodyId {
    return this.#add(api.sl_add_room, writePoints(points), points.length, options);
  }

  /** Several parts under one id and one transform. */
  addCompound(parts: readonly Part[], options: BodyOptions = DEFAULTS): BodyId {
    return this.#add(api.sl_add_compound, writeParts(parts), parts.length, options);
  }

  /** A solid polygon whose sides are within `tolerance` radii of the circle. The default gives 32 sides. */
  addCircle(circle: Circle, options: BodyOptions & { tolerance?: number } = DEFAULTS): BodyId {
    const given = writeOptions(options);
    const tolerance = number(options.tolerance ?? DEFAULT_CIRCLE_TOLERANCE, "tolerance");
    const status = api.sl_add_circle(this.#edited(), writeCircle(slot.first, circle), tolerance, given, slot.id);
    return this.table.add(status, options.user);
  }

  /** A tile map. `layers` has one value for each cell, row after row, and 0 is an empty cell. */
  addTiles(grid: Grid, layers: ArrayLike<number>, options: BodyOptions = DEFAULTS): BodyId {
    requireObject(layers, "layers", "an array");
    const count = number(layers.length, "layers.length");
    const cells = items.reserve(count * 4);
    for (let i = 0; i < count; i++) u32[(cells >> 2) + i] = tileLayers(layers[i], "each of layers");
    const status = api.sl_add_tiles(
      this.#edited(),
      writeGrid(slot.first, grid),
      cells,
      count,
      writeOptions(options),
      slot.id,
    );
    return this.table.add(status, options.user);
  }

  remove(id: BodyId): void {
    const status = api.sl_body_remove(this.#edited(), this.table.write(id));
    // If memory ran out, the body may be gone all the same.
    if (status !== 0 && api.sl_body_get_info(this.address, slot.id, slot.result) === 0) check(status);
    this.table.remove(id);
  }

  /** Gives a body other parts, and takes its transform away. It keeps its id and its options. */
  setParts(id: BodyId, parts: readonly Part[]): void {
    const first = writeParts(parts);
    check(api.sl_body_set_parts(this.#edited(), this.table.write(id), first, parts.length));
  }

  /** Places a body: what `transform` leaves out goes back to its default. A tile map can be shifted but not turned. */
  setTransform(id: BodyId, transform: Transform): void {
    check(api.sl_body_set_transform(this.#edited(), this.table.write(id), writeTransform(slot.first, transform)));
  }

  /** Moves a body, and keeps its angle and its scale. */
  setPosition(id: BodyId, position: Point): void {
    const transform = this.#transformOf(id);
    check(api.sl_body_set_transform(this.#edited(), slot.id, writePoint(transform, position, "position")));
  }

  /** Turns a body to an angle, and keeps its position and its scale. */
  setAngle(id: BodyId, angle: number): void {
    const transform = this.#transformOf(id);
    const rotation = (transform + POINT) >> 3;
    const length = Math.sqrt(f64[rotation] ** 2 + f64[rotation + 1] ** 2);
    // A rounded sine and cosine are no scale, and must not build up to one.
    const scale = Math.abs(length - 1) < 1e-15 ? 1 : length;
    api.sl_direction(transform + POINT, number(angle, "angle"));
    f64[rotation] *= scale;
    f64[rotation + 1] *= scale;
    check(api.sl_body_set_transform(this.#edited(), slot.id, transform));
  }

  #transformOf(id: BodyId): number {
    check(api.sl_body_get_info(this.address, this.table.write(id), slot.result));
    return slot.result + BODY_INFO.position;
  }

  /** A disabled body takes no part in any query. This is the cheap way to open a door. */
  setEnabled(id: BodyId, enabled: boolean): void {
    check(api.sl_body_set_enabled(this.#edited(), this.table.write(id), flag(enabled)));
  }

  /** Parts and tiles that have layers of their own keep them. */
  setLayers(id: BodyId, layers: number): void {
    check(api.sl_body_set_layers(this.#edited(), this.table.write(id), bits(layers, "layers")));
  }

  setMoving(id: BodyId, moving: boolean): void {
    check(api.sl_body_set_moving(this.#edited(), this.table.write(id), flag(moving)));
  }

  setUserData(id: BodyId, user: unknown): void {
    this.#liveTable().setUser(id, user);
  }

  setTile(id: BodyId, cell: Cell, layers: number): void {
    const place = writeCell(slot.first, cell);
    check(api.sl_body_set_tile(this.#edited(), this.table.write(id), place, tileLayers(layers, "layers")));
  }

  /** Makes queries many times faster, and changes no answer. Call it once a level is loaded, and as often as you like. */
  optimize(): void {
    check(api.sl_scene_optimize(this.address));
  }

  /** False for a removed body, and for one of another scene. */
  contains(id: BodyId): boolean {
    return this.#liveTable().has(id);
  }

  /** Every body, disabled ones too, by rising index. */
  bodies(): BodyId[] {
    return this.#liveTable().all();
  }

  body(id: BodyId): BodyInfo {
    check(api.sl_body_get_info(this.address, this.table.write(id), slot.result));
    return readBodyInfo(slot.result, this.table.user(id));
  }

  userData(id: BodyId): unknown {
    return this.#liveTable().user(id);
  }

  /** A body's walls, in world coordinates. */
  walls(id: BodyId): Segment[] {
    const status = api.sl_body_walls(workspace, this.address, this.table.write(id), slot.result, slot.count);
    return resultList(status, SEGMENT, readSegment);
  }

  /** The layers of one cell of a tile map. */
  tile(id: BodyId, cell: Cell): number {
    check(api.sl_body_get_tile(this.address, this.table.write(id), writeCell(slot.first, cell), slot.result));
    return u32[slot.result >> 2];
  }

  /**
   * The exact outline of what a view sees, as plain data that any call takes in place of a polygon. A `VisibilityPolygon`
   * can do more, and makes no garbage.
   */
  visible(view: View): Outline {
    return outlineOf(this, view);
  }

  /**
   * The first wall that a ray meets, or null. The bounds are not walls. The distance is 0 only if the ray starts on a
   * solid and heads in. With an elevation, its height runs from `eye` to `target` at its range.
   */
  raycast(ray: Ray, options: Reach = DEFAULTS): Hit | null {
    check(api.sl_raycast(this.address, writeRay(ray), rangeOf(options), writeFilter(options, this.table), slot.result));
    const hit = readHit(slot.result, this.table);
    return hit && this.#withHeight(hit, options);
  }

  /**
   * The first wall that a disc touches as it moves, or null. The hit has how far its centre may go, the contact, and the
   * normal from there to the centre. A disc that starts on or across a wall hits it at 0, unless it is moving away.
   */
  castCircle(circle: Circle, direction: Point, options: Reach = DEFAULTS): Hit | null {
    const disc = writeCircle(slot.first, circle);
    const way = writePoint(slot.second, direction, "direction");
    check(api.sl_cast_circle(this.address, disc, way, rangeOf(options), writeFilter(options, this.table), slot.result));
    return this.#levelHit(options);
  }

  /** The nearest wall that would block a viewer at a point, or null if there is none in range. */
  nearestWall(point: Point, options: Reach = DEFAULTS): Hit | null {
    const place = writePoint(slot.first, point, "point");
    check(api.sl_nearest_wall(this.address, place, rangeOf(options), writeFilter(options, this.table), slot.result));
    return this.#levelHit(options);
  }

  #levelHit({ elevation }: Filter): Hit | null {
    const hit = readHit(slot.result, this.table);
    if (hit && elevation) hit.height = elevation.eye;
    return hit;
  }

  /** The walls that touch a box, whole. */
  wallsIn(box: Bounds, filter: Filter = DEFAULTS): PlacedWall[] {
    const place = writeBounds(slot.first, box, "box");
    const status = api.sl_walls_in(
      workspace,
      this.address,
      place,
      writeFilter(filter, this.table),
      slot.result,
      slot.count,
    );
    return resultList(status, PLACED_WALL.size, (at) => readPlacedWall(at, this.table)).filter((wall) => wall !== null);
  }

  /**
   * The views of a large token: `count` copies of `view`, round the outline of a box or a disc. Each has its side, and
   * none is beyond a wall from the centre. There are none if the centre is outside the bounds.
   */
  outlineViews(shape: Bounds | Circle, view: Omit<View, "origin"> = DEFAULTS, count = 8): View[] {
    requireObject(shape, "shape", "a box or a circle");
    requireObject(view, "view");
    const [list, place] =
      "center" in shape
        ? [api.sl_circle_views, writeCircle(slot.first, shape)]
        : [api.sl_box_views, writeBounds(slot.first, shape, "box")];
    const model = writeView({ ...view, origin: { x: 0, y: 0 } }, this.table);
    const status = list(workspace, this.address, place, model, whole(count, "count"), slot.result);
    u32[slot.count >> 2] = status === 0 ? count : 0;
    return resultList(status, VIEW.size, (at) => ({
      ...view,
      origin: readPoint(at + VIEW.origin),
      ...(u8[at + VIEW.hasSide] ? { side: readPoint(at + VIEW.side) } : {}),
    }));
  }

  /** Every hit along a ray, nearest first. */
  raycastAll(ray: Ray, options: Reach = DEFAULTS): Hit[] {
    const range = rangeOf(options);
    const filter = writeFilter(options, this.table);
    const status = api.sl_raycast_all(workspace, this.address, writeRay(ray), range, filter, slot.result, slot.count);
    const hits = resultList(status, HIT.size, (at) => readHit(at, this.table)).filter((hit) => hit !== null);
    return hits.map((hit) => this.#withHeight(hit, options));
  }

  /** The C struct has room for only 32 bits of a height, and a unit must stand exactly on the top that it finds. */
  #withHeight(hit: Hit, { elevation, range = Infinity }: Reach): Hit {
    if (!elevation) return hit;
    const { eye, target } = elevation;
    const { bottom, top } = this.body(hit.body).heights;
    const height = hit.distance === 0 ? eye : eye + (target - eye) * (hit.distance / range);
    const isCap = hit.normal.x === 0 && hit.normal.y === 0;
    const level = Math.abs(hit.height - top) <= Math.abs(hit.height - bottom) ? top : bottom;
    hit.height = isCap ? level : Math.min(Math.max(height, bottom), top);
    return hit;
  }

  /**
   * Casts many rays, and makes no garbage. `rays` has four numbers for each: its origin and its direction. `hits` gets
   * five: the point, the normal and the distance, which is `Infinity` after a miss or a bad ray. If `options` has an
   * array `bodies`, that gets each hit's body or null. A point in a `Float32Array` is rounded toward open ground,
   * which takes longer. A sloping ray's height at a hit is `eye + (target - eye) * distance / maxDistance`.
   */
  raycastMany(
    rays: Float64Array | Float32Array,
    hits: Float64Array | Float32Array,
    options: Reach & { bodies?: (BodyId | null)[] } = DEFAULTS,
  ): void {
    castBatch(this, rays, hits, options);
  }

  /** Whether `to` can be seen from `from`. The bounds play no part. */
  lineOfSight(from: Point, to: Point, filter: Filter = DEFAULTS): boolean {
    const ends = writePair(slot.first, from, "from", to, "to");
    return resultFlag(
      api.sl_line_of_sight(this.address, ends, ends + POINT, writeFilter(filter, this.table), slot.result),
    );
  }

  /** Which of n points see which: byte `i * n + j` is 1 if point i sees point j. */
  sightMatrix(points: readonly Point[], options: Reach = DEFAULTS): Uint8Array {
    const given = writePoints(points);
    const count = points.length;
    check(
      api.sl_sight_matrix(
        workspace,
        this.address,
        given,
        count,
        rangeOf(options),
        writeFilter(options, this.table),
        slot.result,
      ),
    );
    const first = u32[slot.result >> 2];
    return u8.slice(first, first + count * count);
  }

  /** Whether a view sees a point, without building its polygon. */
  canSee(view: View, point: Point): boolean {
    return resultFlag(
      api.sl_can_see(this.address, writeView(view, this.table), writePoint(slot.first, point, "point"), slot.result),
    );
  }

  /** Whether the half line from a point toward the sun meets nothing. */
  inSunlight(sun: Sun, point: Point): boolean {
    return resultFlag(
      api.sl_in_sunlight(this.address, writeSun(sun, this.table), writePoint(slot.first, point, "point"), slot.result),
    );
  }

  /** A byte for each target: 1 if any of the views can see it. The cost follows the pairs that are in range. */
  seenByAny(views: readonly View[], targets: readonly Point[]): Uint8Array {
    writeTeam(this, views);
    const given = writePoints(targets);
    check(api.sl_seen_by_any(workspace, this.address, team.address, team.count, given, targets.length, slot.result));
    const first = u32[slot.result >> 2];
    return u8.slice(first, first + targets.length);
  }

  /** The bodies of which a view sees some wall. Those that do not block it count if they are on `alsoLayers`. */
  seenBodies(view: View, alsoLayers = 0): BodyId[] {
    const also = bits(alsoLayers, "alsoLayers");
    return this.#ids(
      api.sl_seen_bodies(workspace, this.address, writeView(view, this.table), also, slot.result, slot.count),
    );
  }

  /** The bodies with a solid part that holds a point. */
  solidsAt(point: Point, filter: Filter = DEFAULTS): BodyId[] {
    const place = writePoint(slot.first, point, "point");
    return this.#ids(
      api.sl_solids_at(workspace, this.address, place, writeFilter(filter, this.table), slot.result, slot.count),
    );
  }

  /** Segments that close each near miss between walls, of at most `width`. Add them, and no sight passes there. */
  findGaps(width: number, filter: Filter = DEFAULTS): Segment[] {
    const given = writeFilter(filter, this.table);
    const status = api.sl_find_gaps(workspace, this.address, number(width, "width"), given, slot.result, slot.count);
    return resultList(status, SEGMENT, readSegment);
  }

  #add(add: AddPoints, first: number, count: number, options: BodyOptions): BodyId {
    return this.table.add(add(this.#edited(), first, count, writeOptions(options), slot.id), options.user);
  }

  #edited(): number {
    this.edits++;
    return this.address;
  }

  #ids(status: number): BodyId[] {
    return resultList(status, ID, (at) => this.table.read(at)).filter((id) => id !== null);
  }

  #info(): number {
    check(api.sl_scene_get_info(this.address, slot.result));
    return slot.result;
  }

  #liveTable(): BodyTable {
    this.requireLive();
    return this.table;
  }
}

/** @internal The address of an argument that must be a scene. The engine would misread any other handle. */
export function addressOfScene(scene: unknown): number {
  if (scene instanceof Scene) return scene.address;
  throw wrongType("scene", "a Scene", scene);
}
