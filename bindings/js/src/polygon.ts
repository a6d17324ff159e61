import { BodyTable } from "./bodies.js";
import { api, check, f64, slot, u32, workspace } from "./engine.js";
import { SightlineError, wrongType } from "./errors.js";
import { fractionSeen } from "./fraction.js";
import { Handle } from "./handle.js";
import { EDGE, RAY_SAMPLE } from "./layout.js";
import { readEdge, readRaySample, resultFlag, resultList, resultNumber, resultPoints } from "./read.js";
import { addressOfScene, type Scene } from "./scene.js";
import { team, writeTeam } from "./team.js";
import type { Edge, Point, RaySample, Target, View } from "./types.js";
import { items, number, requireArray, requireRoom, whole, writePoint, writeView } from "./write.js";

/** The region that a view sees, star-shaped about its origin. Keep one and rebuild it, to reuse its memory. */
export class VisibilityPolygon extends Handle {
  #bodies = new BodyTable();

  constructor() {
    super((result) => api.sl_polygon_create(result), "sl_polygon_destroy");
  }

  /** The exact polygon. This is the fastest method, and the one to use. */
  build(scene: Scene, view: View): this {
    return this.#built(
      api.sl_polygon_build(workspace, addressOfScene(scene), writeView(view, scene.table), this.address),
      scene,
    );
  }

  /** Builds `polygons[i]` for `views[i]`, in one call. */
  static buildMany(scene: Scene, views: readonly View[], polygons: readonly VisibilityPolygon[]): void {
    const from = addressOfScene(scene);
    requireArray(polygons, "polygons");
    writeTeam(scene, views);
    if (polygons.length !== views.length) throw new SightlineError("wrong_buffer_size", "each view needs one polygon");
    const handles = items.reserve(4 * team.count);
    for (let i = 0, kept = 0; i < polygons.length; i++) {
      const polygon = polygons[i];
      if (!(polygon instanceof VisibilityPolygon)) throw wrongType("each of polygons", "a VisibilityPolygon", polygon);
      polygon.#bodies = scene.table;
      if (kept < team.count && team.kept[kept] === i) u32[(handles >> 2) + kept++] = polygon.address;
      else polygon.build(scene, views[i]);
    }
    check(api.sl_polygon_build_many(workspace, from, team.address, team.count, 0, handles));
  }

  /** An approximation from three rays for each corner, `epsilon` radians apart. */
  buildVertexRays(scene: Scene, view: View, epsilon = 1e-4): this {
    const from = addressOfScene(scene);
    const angle = number(epsilon, "epsilon");
    return this.#built(
      api.sl_polygon_build_vertex_rays(workspace, from, writeView(view, scene.table), angle, this.address),
      scene,
    );
  }

  /** An approximation from `count` evenly spread rays. */
  buildRayFan(scene: Scene, view: View, count = 360): this {
    const from = addressOfScene(scene);
    const rays = whole(count, "count");
    return this.#built(
      api.sl_polygon_build_ray_fan(workspace, from, writeView(view, scene.table), rays, this.address),
      scene,
    );
  }

  get area(): number {
    return resultNumber(api.sl_polygon_area(this.address, slot.result));
  }

  get vertexCount(): number {
    check(api.sl_polygon_vertices(this.address, slot.result, slot.count));
    return u32[slot.count >> 2];
  }

  /** A copy of the outline, by rising angle about the origin. */
  vertices(): Point[] {
    return resultPoints(api.sl_polygon_vertices(this.address, slot.result, slot.count));
  }

  /** Writes the outline as x, y, x, y… to the start of your array, and returns the number of vertices. */
  writeVertices(coordinates: Float64Array | Float32Array): number {
    const count = this.vertexCount;
    requireRoom(coordinates, 2 * count, "coordinates");
    const first = u32[slot.result >> 2] >> 3;
    const numbers = f64;
    for (let i = 0; i < 2 * count; i++) coordinates[i] = numbers[first + i];
    return count;
  }

  /** Edge i runs from vertex i to the next. */
  edges(): Edge[] {
    const status = api.sl_polygon_edges(workspace, this.address, slot.result, slot.count);
    return resultList(status, EDGE.size, (at) => readEdge(at, this.#bodies));
  }

  /** The rays behind an approximation. An exact polygon has none. */
  rays(): RaySample[] {
    const status = api.sl_polygon_rays(workspace, this.address, slot.result, slot.count);
    return resultList(status, RAY_SAMPLE.size, (at) => readRaySample(at, this.#bodies));
  }

  contains(point: Point): boolean {
    return resultFlag(api.sl_polygon_contains(this.address, writePoint(slot.first, point, "point"), slot.result));
  }

  /** The share of a disc's, a box's or a ring's area, or of a segment's length, that is seen. */
  seenFraction(target: Target): number {
    return fractionSeen("polygon", this.address, target);
  }

  /** False if building it again for this view could give another result. */
  isCurrent(scene: Scene, view: View): boolean {
    return resultFlag(
      api.sl_polygon_is_current(this.address, addressOfScene(scene), writeView(view, scene.table), slot.result),
    );
  }

  #built(status: number, scene: Scene): this {
    check(status);
    this.#bodies = scene.table;
    return this;
  }
}
