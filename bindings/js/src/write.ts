// Writes JavaScript's values as the C API's structs. Types are checked here, and values by the engine.

import type { BodyTable } from "./bodies.js";
import { api, f64, Scratch, slot, u32, u8 } from "./engine.js";
import { SightlineError, wrongType } from "./errors.js";
import { FILTER, GRID, ID, OPTIONS, PART, POINT, SUN, VIEW } from "./layout.js";
import { spellings } from "./spelling.js";
import type {
  BodyId,
  BodyOptions,
  Bounds,
  Cell,
  Circle,
  Filter,
  Grid,
  Part,
  Point,
  Reach,
  Sun,
  Transform,
  View,
} from "./types.js";

/** The array argument of a call. */
export const items = new Scratch();
const ignored = new Scratch();

const SHAPES = ["polyline", "polygon", "room"];

function refuseNumber(value: unknown, name: string): never {
  throw wrongType(name, "a number", value);
}

/** Short enough that it is always inlined. A call would box the number, which is garbage. */
export function number(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuseNumber(value, name);
}

/** A count or a place. One past 32 bits is clamped, for the engine to refuse, and does not wrap round. */
export function whole(value: number, name: string): number {
  if (!Number.isInteger(value)) throw wrongType(name, "a whole number", value);
  return Math.max(-1, Math.min(value, 0x7fffffff));
}

/** Layers, signed as `~2` is or unsigned as `0xffffffff` is. */
export function bits(value: number, name: string): number {
  if (value !== (value | 0) && value !== value >>> 0) throw wrongType(name, "a whole number of 32 bits", value);
  return value | 0;
}

/** Tile editors write -1 for an empty tile, and as layers that would be all of them. Either guess may be wrong. */
export function tileLayers(value: number, name: string): number {
  if (value === -1) throw wrongType(name, "0 for an empty tile, or 0xffffffff for one on all layers", value);
  return bits(value, name);
}

export function flag(value: unknown): number {
  return value ? 1 : 0;
}

export function requireObject(value: unknown, name: string, expected = "an object"): void {
  if (typeof value !== "object" || value === null) throw wrongType(name, expected, value);
}

export function requireArray(value: unknown, name: string): void {
  if (!Array.isArray(value)) throw wrongType(name, "an array", value);
}

function notAPoint(point: unknown, name: string): TypeError {
  if (typeof point !== "object" || point === null || Array.isArray(point))
    return wrongType(name, "an {x, y} point", point);
  const { x, y } = point as Partial<Point>;
  return typeof x === "number" ? wrongType(`${name}.y`, "a number", y) : wrongType(`${name}.x`, "a number", x);
}

// Each writer returns the address that it wrote to.

export function writePoint(at: number, point: Point | undefined, name: string): number {
  // `point?.x` would box the number.
  if (!point || typeof point.x !== "number" || typeof point.y !== "number") throw notAPoint(point, name);
  f64[at >> 3] = point.x;
  f64[(at >> 3) + 1] = point.y;
  return at;
}

/** Two points in a row, as in a segment or a ray. */
export function writePair(at: number, a: Point, nameOfA: string, b: Point, nameOfB: string): number {
  writePoint(at + POINT, b, nameOfB);
  return writePoint(at, a, nameOfA);
}

export function writeCircle(at: number, circle: Circle): number {
  requireObject(circle, "circle");
  f64[(at + POINT) >> 3] = number(circle.radius, "radius");
  return writePoint(at, circle.center, "center");
}

export function writeCell(at: number, cell: Cell): number {
  requireObject(cell, "cell", "an {x, y} cell");
  u32[at >> 2] = whole(cell.x, "cell.x");
  u32[(at >> 2) + 1] = whole(cell.y, "cell.y");
  return at;
}

export function writeBounds(at: number, bounds: Bounds | undefined, name: string): number {
  if (bounds?.length !== 4) throw wrongType(name, "[minX, minY, maxX, maxY]", bounds);
  for (let i = 0; i < 4; i++) f64[(at >> 3) + i] = number(bounds[i], name);
  return at;
}

export function writeId(at: number, id: BodyId | undefined, name: string): number {
  if (typeof id?.generation !== "number") throw wrongType(name, "a body's id", id);
  u32[at >> 2] = id.index;
  u32[(at >> 2) + 1] = id.generation;
  return at;
}

function writeRun(at: number, points: readonly Point[]): number {
  for (let i = 0; i < points.length; i++) writePoint(at + i * POINT, points[i], "each point");
  return at;
}

export function writePoints(points: readonly Point[]): number {
  requireArray(points, "points");
  return writeRun(items.reserve(points.length * POINT), points);
}

/** The parts, followed by their points. */
export function writeParts(parts: readonly Part[]): number {
  requireArray(parts, "parts");
  let pointCount = 0;
  for (const part of parts) {
    requireObject(part, "each part");
    spellings.part.check(part);
    requireArray(part.points, "a part's points");
    pointCount += part.points.length;
  }
  const first = items.reserve(parts.length * PART.size + pointCount * POINT);
  let points = first + parts.length * PART.size;
  parts.forEach((part, i) => {
    const at = first + i * PART.size;
    api.sl_default_part(at);
    u32[(at + PART.points) >> 2] = writeRun(points, part.points);
    u32[(at + PART.count) >> 2] = part.points.length;
    if (part.shape !== undefined) u32[(at + PART.shape) >> 2] = choice(part.shape, SHAPES, "shape");
    if (part.layers !== undefined) u32[(at + PART.layers) >> 2] = bits(part.layers, "layers");
    u8[at + PART.hasLayers] = flag(part.layers !== undefined);
    u8[at + PART.sensor] = flag(part.sensor);
    u8[at + PART.oneWay] = flag(part.oneWay);
    points += part.points.length * POINT;
  });
  return first;
}

/** The number of a name, in one of C's enumerations. */
export function choice(value: string, names: readonly string[], name: string): number {
  if (!names.includes(value)) throw new SightlineError("unknown_option", `${name} must be one of ${names.join(", ")}`);
  return names.indexOf(value);
}

const ZERO: Point = { x: 0, y: 0 };

export function writeGrid(at: number, grid: Grid): number {
  requireObject(grid, "grid");
  spellings.grid.check(grid);
  writePoint(at + GRID.origin, grid.origin ?? ZERO, "origin");
  f64[(at + GRID.cellSize) >> 3] = number(grid.cellSize ?? 1, "cellSize");
  u32[(at + GRID.columns) >> 2] = whole(grid.columns, "columns");
  u32[(at + GRID.rows) >> 2] = whole(grid.rows, "rows");
  return at;
}

export function writeTransform(at: number, transform: Transform): number {
  requireObject(transform, "transform");
  spellings.transform.check(transform);
  // A bare point would pass for the transform that does nothing.
  if ("x" in transform && !transform.position) throw wrongType("position", "an {x, y} point", undefined);
  if (transform.rotation) writePoint(at + POINT, transform.rotation, "rotation");
  else api.sl_direction(at + POINT, number(transform.angle ?? 0, "angle"));
  return writePoint(at, transform.position ?? ZERO, "position");
}

export function writeOptions(options: BodyOptions): number {
  requireObject(options, "options");
  spellings.body.check(options);
  const at = slot.options;
  api.sl_default_body_options(at);
  if (options.heights !== undefined) {
    requireObject(options.heights, "heights");
    spellings.heights.check(options.heights);
  }
  f64[(at + OPTIONS.bottom) >> 3] = number(options.heights?.bottom ?? -Infinity, "heights.bottom");
  f64[(at + OPTIONS.top) >> 3] = number(options.heights?.top ?? Infinity, "heights.top");
  if (options.blocksAt !== undefined) {
    requireObject(options.blocksAt, "blocksAt");
    spellings.distances.check(options.blocksAt);
  }
  f64[(at + OPTIONS.blocksAtLeast) >> 3] = number(options.blocksAt?.least ?? 0, "blocksAt.least");
  f64[(at + OPTIONS.blocksAtMost) >> 3] = number(options.blocksAt?.most ?? Infinity, "blocksAt.most");
  if (options.layers !== undefined) u32[(at + OPTIONS.layers) >> 2] = bits(options.layers, "layers");
  u8[at + OPTIONS.moving] = flag(options.moving);
  u8[at + OPTIONS.oneWay] = flag(options.oneWay);
  u8[at + OPTIONS.sensor] = flag(options.sensor);
  u8[at + OPTIONS.terrain] = flag(options.terrain);
  return at;
}

/** Null for the defaults. */
export function writeFilter(filter: Filter, bodies: BodyTable): number {
  requireObject(filter, "options");
  spellings.query.check(filter);
  const isDefault = filter.mask === undefined && filter.ignore === undefined && filter.elevation === undefined;
  return isDefault ? 0 : resetView(filter, bodies);
}

/** Resets the view's slot, and fills in its filter. */
function resetView(filter: Filter, bodies: BodyTable): number {
  api.sl_default_view(slot.view);
  return fillFilter(slot.view + VIEW.filter, filter, bodies);
}

function fillFilter(at: number, filter: Filter, bodies: BodyTable): number {
  const { mask, ignore, elevation } = filter;
  if (mask !== undefined) u32[(at + FILTER.mask) >> 2] = bits(mask, "mask");
  if (elevation !== undefined) {
    requireObject(elevation, "elevation", "{eye, target}");
    f64[(at + FILTER.eye) >> 3] = number(elevation.eye, "elevation.eye");
    f64[(at + FILTER.target) >> 3] = number(elevation.target, "elevation.target");
    u8[at + FILTER.hasElevation] = 1;
  }
  if (ignore !== undefined) {
    requireArray(ignore, "ignore");
    const ids = ignored.reserve(ignore.length * ID);
    for (let i = 0; i < ignore.length; i++) {
      const id = writeId(ids + i * ID, ignore[i], "each of ignore");
      // The engine cannot tell another scene's id from one of its own, so it gets the null id.
      if (!bodies.has(ignore[i])) u32[(id >> 2) + 1] = 0;
    }
    u32[(at + FILTER.ignore) >> 2] = ids;
    u32[(at + FILTER.ignoreCount) >> 2] = ignore.length;
  }
  return at;
}

export function writeView(view: View, bodies: BodyTable): number {
  requireObject(view, "view");
  spellings.query.check(view);
  resetView(view, bodies);
  const at = slot.view;
  writePoint(at + VIEW.origin, view.origin, "origin");
  if (typeof view.facing === "number") api.sl_direction(at + VIEW.facing, view.facing);
  else if (view.facing !== undefined) writePoint(at + VIEW.facing, view.facing, "facing");
  if (view.range !== undefined) f64[(at + VIEW.range) >> 3] = number(view.range, "range");
  if (view.fov !== undefined) f64[(at + VIEW.fov) >> 3] = number(view.fov, "fov");
  if (view.arcTolerance !== undefined) f64[(at + VIEW.arcTolerance) >> 3] = number(view.arcTolerance, "arcTolerance");
  if (view.penetration !== undefined) f64[(at + VIEW.penetration) >> 3] = number(view.penetration, "penetration");
  if (view.clip !== undefined) {
    writeBounds(at + VIEW.clip, view.clip, "clip");
    u8[at + VIEW.hasClip] = 1;
  }
  if (view.side !== undefined) {
    writePoint(at + VIEW.side, view.side, "side");
    u8[at + VIEW.hasSide] = 1;
  }
  return at;
}

export function rangeOf(reach: Reach): number {
  requireObject(reach, "options");
  return number(reach.range ?? Infinity, "range");
}

export function writeSun(sun: Sun, bodies: BodyTable): number {
  requireObject(sun, "sun");
  spellings.sun.check(sun);
  const at = slot.view;
  api.sl_default_sun(at);
  fillFilter(at + SUN.filter, sun, bodies);
  writePoint(at + SUN.toward, sun.toward, "toward");
  if (sun.slope !== undefined) f64[(at + SUN.slope) >> 3] = number(sun.slope, "slope");
  if (sun.height !== undefined) f64[(at + SUN.height) >> 3] = number(sun.height, "height");
  return at;
}

/** Checks a typed array that results are written to. */
export function requireRoom(array: unknown, length: number, name: string): void {
  if (!(array instanceof Float64Array || array instanceof Float32Array)) {
    throw wrongType(name, "a Float64Array or a Float32Array", array);
  }
  if (array.length < length) {
    throw new SightlineError("wrong_buffer_size", `${name} needs room for ${String(length)} numbers`);
  }
}
