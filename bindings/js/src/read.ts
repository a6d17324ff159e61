// Copies the C API's structs out of the engine's memory, so that results outlast any later call.

import type { BodyTable } from "./bodies.js";
import { check, f32, f64, slot, u32, u8 } from "./engine.js";
import { BODY_INFO, EDGE, HIT, OPTIONS, PLACED_WALL, POINT, RAY_SAMPLE } from "./layout.js";
import type { BodyInfo, Edge, Hit, PlacedWall, Point, RaySample, Segment } from "./types.js";

const EDGE_KINDS = ["wall", "shadow", "range", "coneSide", "bounds", "clip"] as const;

// Each of these five takes the status of a call that wrote to `slot.result`, and for a list to `slot.count`.

export function resultFlag(status: number): boolean {
  check(status);
  return u8[slot.result] !== 0;
}

export function resultNumber(status: number): number {
  check(status);
  return f64[slot.result >> 3];
}

export function resultList<Item>(status: number, size: number, read: (at: number) => Item): Item[] {
  check(status);
  const first = u32[slot.result >> 2];
  const list = new Array<Item>(u32[slot.count >> 2]);
  for (let i = 0; i < list.length; i++) list[i] = read(first + i * size);
  return list;
}

export function resultBytes(status: number): Uint8Array {
  check(status);
  const first = u32[slot.result >> 2];
  return u8.slice(first, first + u32[slot.count >> 2]);
}

/** A `resultList` of points, with no call for each. */
export function resultPoints(status: number): Point[] {
  check(status);
  const numbers = f64;
  const points = new Array<Point>(u32[slot.count >> 2]);
  for (let i = 0, at = u32[slot.result >> 2] >> 3; i < points.length; i++, at += 2) {
    points[i] = { x: numbers[at], y: numbers[at + 1] };
  }
  return points;
}

export function readPoint(at: number): Point {
  return { x: f64[at >> 3], y: f64[(at >> 3) + 1] };
}

export function readSegment(at: number): Segment {
  return { a: readPoint(at), b: readPoint(at + POINT) };
}

/** Null after a miss. */
export function readHit(at: number, bodies: BodyTable): Hit | null {
  const body = bodies.read(at + HIT.body);
  if (!body) return null;
  return {
    point: readPoint(at + HIT.point),
    normal: readPoint(at + HIT.normal),
    distance: f64[(at + HIT.distance) >> 3],
    body,
    cell: u8[at + HIT.hasCell] ? { x: u32[(at + HIT.cell) >> 2], y: u32[((at + HIT.cell) >> 2) + 1] } : null,
    part: u32[(at + HIT.part) >> 2],
    wall: u32[(at + HIT.wall) >> 2],
    height: f32[(at + HIT.height) >> 2],
  };
}

export function readPlacedWall(at: number, bodies: BodyTable): PlacedWall | null {
  const body = bodies.read(at + PLACED_WALL.body);
  if (!body) return null;
  return {
    ...readSegment(at + PLACED_WALL.segment),
    body,
    part: u32[(at + PLACED_WALL.part) >> 2],
    wall: u32[(at + PLACED_WALL.wall) >> 2],
    oneWay: u8[at + PLACED_WALL.oneWay] !== 0,
  };
}

export function readEdge(at: number, bodies: BodyTable): Edge {
  return {
    kind: EDGE_KINDS[u32[(at + EDGE.kind) >> 2]],
    body: bodies.read(at + EDGE.body),
    part: u32[(at + EDGE.part) >> 2],
    wall: u32[(at + EDGE.wall) >> 2],
  };
}

export function readRaySample(at: number, bodies: BodyTable): RaySample {
  return {
    direction: readPoint(at + RAY_SAMPLE.direction),
    point: readPoint(at + RAY_SAMPLE.point),
    distance: f64[(at + RAY_SAMPLE.distance) >> 3],
    stoppedBy: readEdge(at + RAY_SAMPLE.stoppedBy, bodies),
  };
}

export function readBodyInfo(at: number, user: unknown): BodyInfo {
  const options = at + BODY_INFO.options;
  return {
    layers: u32[(options + OPTIONS.layers) >> 2],
    moving: u8[options + OPTIONS.moving] !== 0,
    oneWay: u8[options + OPTIONS.oneWay] !== 0,
    sensor: u8[options + OPTIONS.sensor] !== 0,
    terrain: u8[options + OPTIONS.terrain] !== 0,
    heights: { bottom: f64[(options + OPTIONS.bottom) >> 3], top: f64[(options + OPTIONS.top) >> 3] },
    blocksAt: { least: f64[(options + OPTIONS.blocksAtLeast) >> 3], most: f64[(options + OPTIONS.blocksAtMost) >> 3] },
    user,
    position: readPoint(at + BODY_INFO.position),
    rotation: readPoint(at + BODY_INFO.rotation),
    enabled: u8[at + BODY_INFO.enabled] !== 0,
  };
}
