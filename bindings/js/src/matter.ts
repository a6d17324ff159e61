// Imports types alone, from Sightline and not at all from Matter.js, so it works with any copy of either.

import { DRIFT, firstPiece, partsOf } from "./matter/parts.js";
import type { MatterBody, MatterComposite, PhaserWorld } from "./matter/types.js";
import type { Scene } from "./scene.js";
import type { BodyId, Part, Point } from "./types.js";

export type { MatterBody, MatterComposite, PhaserWorld };

interface Pose extends Point {
  angle: number;
}

/** A body as it lay in the world when its parts were made. */
interface Copy {
  pieces: Part[];
  /** The pose at that time, and the last one that was mirrored. */
  start: Pose;
  pose: Pose;
  /** From the first of those to the second. */
  transform: { position: Point; rotation: Point };
  /** The body had never moved, so its parts may be exact, and must be made again if it does. */
  isInPlace: boolean;
}

/** A body's stand-in. */
interface Twin {
  id: BodyId;
  copy: Copy;
  layers: number;
  isStatic: boolean;
  lastSync: number;
}

function layersOf(body: MatterBody): number {
  return body.collisionFilter.category ?? 1;
}

function poseOf(body: MatterBody): Pose {
  return { x: body.position.x, y: body.position.y, angle: body.angle };
}

/** Matter.js reads `isSensor` from a compound's parts alone. */
function copyOf(body: MatterBody, isInPlace: boolean): Copy {
  const pieces = body.parts
    .slice(firstPiece(body))
    .map(({ vertices = [], isSensor }) => ({ points: vertices.map(({ x, y }) => ({ x, y })), sensor: isSensor }));
  const transform = { position: { x: 0, y: 0 }, rotation: { x: 1, y: 0 } };
  return { pieces, start: poseOf(body), pose: poseOf(body), transform, isInPlace };
}

function hasMoved(body: MatterBody, { pose }: Copy): boolean {
  return pose.x !== body.position.x || pose.y !== body.position.y || pose.angle !== body.angle;
}

/** Matter.js goes on pushing a body that is made static in a collision, until the push has died away. */
function isFixed({ isStatic, position: { x, y }, positionImpulse: push = { x: 0, y: 0 } }: MatterBody): boolean {
  return isStatic && x + push.x === x && y + push.y === y;
}

/** Brings the copy's pose and transform up to date. */
function follow(body: MatterBody, { start, pose, transform }: Copy): void {
  pose.x = body.position.x;
  pose.y = body.position.y;
  pose.angle = body.angle;
  const cos = (transform.rotation.x = Math.cos(pose.angle - start.angle));
  const sin = (transform.rotation.y = Math.sin(pose.angle - start.angle));
  transform.position.x = pose.x - (cos * start.x - sin * start.y);
  transform.position.y = pose.y - (sin * start.x + cos * start.y);
}

/** Whether the copy's transform takes its pieces to where the body's are. */
function hasSameShape(body: MatterBody, { pieces, transform: { position, rotation } }: Copy): boolean {
  const first = firstPiece(body);
  if (body.parts.length - first !== pieces.length) return false;
  const size = Math.abs(body.position.x) + Math.abs(body.position.y);
  for (let i = 0; i < pieces.length; i++) {
    const { vertices, isSensor } = body.parts[first + i];
    const { points, sensor } = pieces[i];
    if (vertices?.length !== points.length || sensor !== isSensor) return false;
    for (let k = 0; k < points.length; k++) {
      const x = rotation.x * points[k].x - rotation.y * points[k].y + position.x;
      const y = rotation.y * points[k].x + rotation.x * points[k].y + position.y;
      const miss = Math.abs(x - vertices[k].x) + Math.abs(y - vertices[k].y);
      if (!(miss <= DRIFT * (Math.abs(x) + Math.abs(y) + size))) return false;
    }
  }
  return true;
}

/** A composite keeps its list of all bodies until one is added or removed. */
function keptListOf(world: MatterComposite): unknown {
  return (world as { cache?: { allBodies?: unknown } }).cache?.allBodies;
}

/**
 * Keeps a scene in step with a Matter.js world. Call `sync` or `syncMoves` once a frame, after updating the engine.
 *
 * Each body becomes one compound body, with its collision category as layers, and keeps its id while it changes. The
 * scene may hold other bodies too. It is optimized when a static body is new, or has come to rest after a change.
 */
export class MatterMirror<Body extends MatterBody = MatterBody> {
  readonly #scene: Scene;
  readonly #twins = new Map<Body, Twin>();
  readonly #bodies = new Map<BodyId, Body>();
  readonly #dynamic = new Set<Body>();
  /** The static bodies that changed in the last frame or in this one, each with its frame. */
  readonly #restless = new Map<Twin, number>();
  #hasNewStatics = false;
  #frame = 0;
  #seen = 0;
  #list: unknown;
  #refusal: Error | undefined;

  constructor(scene: Scene) {
    if (typeof (scene as Partial<Scene> | undefined)?.addCompound !== "function") {
      throw new TypeError("scene must be a Scene");
    }
    this.#scene = scene;
  }

  /**
   * Mirrors whatever was added, removed, moved or reshaped, in nested composites too. It reads every vertex.
   * A body that the scene refuses is left out, the rest are mirrored, and the first refusal is thrown.
   */
  sync(world: MatterComposite<Body> | PhaserWorld): void {
    this.#matchBodies(this.#composite(world), true);
    this.#endFrame();
  }

  /**
   * The same for what the engine moves, and for bodies that are added or removed. A static body costs nothing, and a
   * sleeping one next to nothing. If you change either of those yourself, follow that with `syncBody`.
   */
  syncMoves(world: MatterComposite<Body> | PhaserWorld): void {
    const composite = this.#composite(world);
    if (!this.#list || this.#list !== keptListOf(composite)) this.#matchBodies(composite, false);
    for (const body of this.#dynamic) {
      const twin = this.#twins.get(body);
      if (!body.isSleeping || !twin || hasMoved(body, twin.copy)) this.#tryUpdate(body);
      if (isFixed(body)) this.#dynamic.delete(body);
    }
    this.#endFrame();
  }

  /** Mirrors a change that you have made to a body of the world. */
  syncBody(body: Body): void {
    this.#tryUpdate(body);
    this.#throwRefusal();
  }

  /** Null if the body is not mirrored. */
  idOf(body: Body): BodyId | null {
    return this.#twins.get(body)?.id ?? null;
  }

  /** Null if the id is not that of a mirrored body. */
  bodyOf(id: BodyId): Body | null {
    return this.#bodies.get(id) ?? null;
  }

  #composite(world: MatterComposite<Body> | PhaserWorld): MatterComposite<Body> {
    if (Array.isArray((world as Partial<MatterComposite> | undefined)?.composites))
      return world as MatterComposite<Body>;
    throw new TypeError(
      "world must be a Matter.js composite, such as engine.world or Phaser's matter.world.localWorld",
    );
  }

  /** Leaves one twin for each body of the world. */
  #matchBodies(world: MatterComposite<Body>, updatesAll: boolean): void {
    this.#list = keptListOf(world);
    this.#seen = 0;
    this.#visit(world, updatesAll);
    if (this.#seen === this.#twins.size) return;
    for (const [body, twin] of this.#twins) {
      if (twin.lastSync !== this.#frame) this.#drop(body);
    }
  }

  #visit(composite: MatterComposite<Body>, updatesAll: boolean): void {
    for (const body of composite.bodies) {
      const twin = (updatesAll ? undefined : this.#twins.get(body)) ?? this.#tryUpdate(body);
      if (!twin || twin.lastSync === this.#frame) continue;
      twin.lastSync = this.#frame;
      this.#seen++;
    }
    for (const child of composite.composites) this.#visit(child, updatesAll);
  }

  #tryUpdate(body: Body): Twin | undefined {
    try {
      const twin = this.#twins.get(body);
      return twin && this.#scene.contains(twin.id) ? this.#update(body, twin) : this.#add(body);
    } catch (error) {
      this.#refusal ??= error as Error;
      this.#list = undefined; // So that it is tried again.
      this.#drop(body);
      return undefined;
    }
  }

  #add(body: Body): Twin {
    this.#drop(body);
    const copy = copyOf(body, true);
    const layers = layersOf(body);
    const id = this.#scene.addCompound(partsOf(copy.pieces, true), { layers, moving: !body.isStatic });
    const twin = { id, copy, layers, isStatic: body.isStatic, lastSync: -1 };
    this.#twins.set(body, twin);
    this.#bodies.set(id, body);
    this.#classify(body);
    return twin;
  }

  #update(body: Body, twin: Twin): Twin {
    const isMoved = hasMoved(body, twin.copy);
    if (isMoved) follow(body, twin.copy);
    const isStale = (isMoved && twin.copy.isInPlace) || !hasSameShape(body, twin.copy);
    if (isStale) {
      twin.copy = copyOf(body, twin.copy.isInPlace && !isMoved);
      this.#scene.setParts(twin.id, partsOf(twin.copy.pieces, twin.copy.isInPlace));
    } else if (isMoved) {
      this.#scene.setTransform(twin.id, twin.copy.transform);
    }
    if (body.isStatic && (isMoved || isStale)) this.#restless.set(twin, this.#frame);
    if (twin.layers !== layersOf(body)) this.#scene.setLayers(twin.id, (twin.layers = layersOf(body)));
    if (twin.isStatic !== body.isStatic) {
      this.#scene.setMoving(twin.id, !(twin.isStatic = body.isStatic));
      this.#classify(body);
    }
    return twin;
  }

  #classify(body: Body): void {
    if (isFixed(body)) this.#dynamic.delete(body);
    else this.#dynamic.add(body);
    this.#hasNewStatics ||= body.isStatic;
  }

  #drop(body: Body): void {
    const twin = this.#twins.get(body);
    if (!twin) return;
    this.#twins.delete(body);
    this.#bodies.delete(twin.id);
    this.#dynamic.delete(body);
    if (this.#scene.contains(twin.id)) this.#scene.remove(twin.id);
  }

  /** A static body that is moved in every frame is better left out of `optimize`, so a change counts once it is over. */
  #endFrame(): void {
    for (const [twin, frame] of this.#restless) {
      if (frame !== this.#frame) this.#hasNewStatics = this.#restless.delete(twin);
    }
    this.#frame++;
    if (this.#hasNewStatics) this.#scene.optimize();
    this.#hasNewStatics = false;
    this.#throwRefusal();
  }

  #throwRefusal(): void {
    const refusal = this.#refusal;
    this.#refusal = undefined;
    if (refusal) throw refusal;
  }
}
