// Imports types alone, from Sightline and not at all from Matter.js, so it works with any copy of either.

import type { Scene } from "./scene.js";
import type { BodyId, Part, Point } from "./types.js";

/** What the mirror reads of a `Matter.Body`. */
export interface MatterBody {
  readonly position: Point;
  readonly angle: number;
  readonly vertices: readonly Point[];
  readonly parts: readonly MatterBody[];
  readonly isStatic: boolean;
  readonly isSensor: boolean;
  readonly collisionFilter: { readonly category?: number | undefined };
}

/** What the mirror reads of a `Matter.Composite`, such as `engine.world`. */
export interface MatterComposite<Body extends MatterBody = MatterBody> {
  readonly bodies: readonly Body[];
  readonly composites: readonly MatterComposite<Body>[];
}

/** A body's stand-in. Its parts are the body's as they lay in the world when it was made, so a still body is exact. */
interface Twin {
  id: BodyId;
  parts: Part[];
  /** The pose at which the parts were copied, and the last one that was mirrored. */
  start: Pose;
  pose: Pose;
  /** From the first of those to the second. */
  transform: { position: Point; rotation: Point };
  layers: number;
  isStatic: boolean;
  lastSync: number;
}

interface Pose extends Point {
  angle: number;
}

/**
 * Matter.js moves each vertex step by step, so rounding errors add up. Vertices that differ by less than this share of
 * their coordinates count as the same.
 */
const DRIFT = 1e-9;

function isClose(x: number, y: number, point: Point, body: MatterBody): boolean {
  const scale = Math.abs(x) + Math.abs(y) + Math.abs(body.position.x) + Math.abs(body.position.y);
  return Math.abs(x - point.x) + Math.abs(y - point.y) <= DRIFT * scale;
}

/** A compound's first part is its convex hull, which is no obstacle. */
function firstPiece(body: MatterBody): number {
  return body.parts.length > 1 ? 1 : 0;
}

function layersOf(body: MatterBody): number {
  return body.collisionFilter.category ?? 1;
}

function poseOf(body: MatterBody): Pose {
  return { x: body.position.x, y: body.position.y, angle: body.angle };
}

/** The pieces of a concave body meet only to within rounding. Their corners are welded, or light would pass between. */
function partsOf(body: MatterBody): Part[] {
  const corners: Point[] = [];
  return body.parts.slice(firstPiece(body)).map((piece) => {
    const points = piece.vertices.map(({ x, y }) => corners.find((corner) => isClose(x, y, corner, body)) ?? { x, y });
    corners.push(...points);
    return { points, sensor: body.isSensor || piece.isSensor };
  });
}

/** Brings the twin's transform up to date, and returns whether it changed. */
function follow(body: MatterBody, { start, pose, transform }: Twin): boolean {
  if (pose.x === body.position.x && pose.y === body.position.y && pose.angle === body.angle) return false;
  pose.x = body.position.x;
  pose.y = body.position.y;
  pose.angle = body.angle;
  const cos = (transform.rotation.x = Math.cos(pose.angle - start.angle));
  const sin = (transform.rotation.y = Math.sin(pose.angle - start.angle));
  transform.position.x = pose.x - (cos * start.x - sin * start.y);
  transform.position.y = pose.y - (sin * start.x + cos * start.y);
  return true;
}

/** Whether the twin's transform takes its parts to where the body's are. */
function hasSameShape(body: MatterBody, { parts, transform: { position, rotation } }: Twin): boolean {
  const first = firstPiece(body);
  if (body.parts.length - first !== parts.length) return false;
  for (let i = 0; i < parts.length; i++) {
    const { vertices, isSensor } = body.parts[first + i];
    const { points, sensor } = parts[i];
    if (vertices.length !== points.length || sensor !== (body.isSensor || isSensor)) return false;
    for (let k = 0; k < points.length; k++) {
      const x = rotation.x * points[k].x - rotation.y * points[k].y + position.x;
      const y = rotation.y * points[k].x + rotation.x * points[k].y + position.y;
      if (!isClose(x, y, vertices[k], body)) return false;
    }
  }
  return true;
}

/**
 * Keeps a scene in step with a Matter.js world. Call `sync` once a frame, after updating the engine.
 *
 * Each body becomes one compound body, with its collision category as layers. The scene may hold other bodies too.
 */
export class MatterMirror<Body extends MatterBody = MatterBody> {
  readonly #scene: Scene;
  readonly #twins = new Map<Body, Twin>();
  readonly #bodies = new Map<BodyId, Body>();
  #syncs = 0;
  #seen = 0;
  #refusal: Error | undefined;

  constructor(scene: Scene) {
    if (typeof (scene as Partial<Scene> | undefined)?.addCompound !== "function") {
      throw new TypeError("scene must be a Scene");
    }
    this.#scene = scene;
  }

  /**
   * Mirrors whatever was added, removed, moved or reshaped, in nested composites too. It needs no listeners.
   * A body that the scene refuses is left out, the rest are mirrored, and the first refusal is thrown.
   */
  sync(world: MatterComposite<Body>): void {
    if (!Array.isArray((world as Partial<typeof world> | undefined)?.composites)) {
      throw new TypeError("world must be a Matter.js composite, such as engine.world");
    }
    this.#syncs++;
    this.#seen = 0;
    this.#visit(world);
    if (this.#seen < this.#twins.size) this.#dropUnseen();
    const refusal = this.#refusal;
    this.#refusal = undefined;
    if (refusal) throw refusal;
  }

  /** Null if the body is not mirrored. A body gets a new id when its shape or its sensors change. */
  idOf(body: Body): BodyId | null {
    return this.#twins.get(body)?.id ?? null;
  }

  /** Null if the id is not that of a mirrored body. */
  bodyOf(id: BodyId): Body | null {
    return this.#bodies.get(id) ?? null;
  }

  #visit(composite: MatterComposite<Body>): void {
    for (const body of composite.bodies) {
      try {
        const twin = this.#update(body);
        if (twin.lastSync !== this.#syncs) this.#seen++;
        twin.lastSync = this.#syncs;
      } catch (error) {
        this.#refusal ??= error as Error;
        this.#drop(body);
      }
    }
    for (const child of composite.composites) this.#visit(child);
  }

  #update(body: Body): Twin {
    const twin = this.#twins.get(body);
    if (!twin || !this.#scene.contains(twin.id)) return this.#replace(body);
    const hasMoved = follow(body, twin);
    if (!hasSameShape(body, twin)) return this.#replace(body);
    if (hasMoved) this.#scene.setTransform(twin.id, twin.transform);
    if (twin.layers !== layersOf(body)) this.#scene.setLayers(twin.id, (twin.layers = layersOf(body)));
    if (twin.isStatic !== body.isStatic) this.#scene.setMoving(twin.id, !(twin.isStatic = body.isStatic));
    return twin;
  }

  #replace(body: Body): Twin {
    this.#drop(body);
    const parts = partsOf(body);
    const layers = layersOf(body);
    const twin: Twin = {
      id: this.#scene.addCompound(parts, { layers, moving: !body.isStatic }),
      parts,
      start: poseOf(body),
      pose: poseOf(body),
      transform: { position: { x: 0, y: 0 }, rotation: { x: 1, y: 0 } },
      layers,
      isStatic: body.isStatic,
      lastSync: 0,
    };
    this.#twins.set(body, twin);
    this.#bodies.set(twin.id, body);
    return twin;
  }

  #dropUnseen(): void {
    for (const [body, twin] of this.#twins) {
      if (twin.lastSync !== this.#syncs) this.#drop(body);
    }
  }

  #drop(body: Body): void {
    const twin = this.#twins.get(body);
    if (!twin) return;
    this.#twins.delete(body);
    this.#bodies.delete(twin.id);
    if (this.#scene.contains(twin.id)) this.#scene.remove(twin.id);
  }
}
