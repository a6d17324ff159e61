// A map as the editor keeps it, and its stored form, which docs/formats.md describes.

import { type Bounds, CellSet, type Point } from "sightline";
import { KINDS, type Wall } from "./walls.js";

export interface Viewer {
  origin: Point;
  /** In radians. */
  angle: number;
  /** The three sliders. The cone is in degrees. */
  range: number;
  cone: number;
  eye: number;
}

export interface EditorMap {
  name: string;
  bounds: Bounds;
  walls: readonly Wall[];
  viewer: Viewer;
  /** The saved bytes of the explored cells, or none if nothing is explored. */
  fog?: Uint8Array;
}

export const FORMAT = "sightline-map";
const VERSION = 1;
const MOST_WALLS = 20_000;
const LARGEST = 1e6;

/** An empty set, with about a cell for each dot of a screen. Stored maps depend on this grid. */
export function fogOver([left, top, right, bottom]: Bounds): CellSet {
  const cellSize = Math.max(right - left, bottom - top) / 1920;
  const [columns, rows] = [right - left, bottom - top].map((length) => Math.ceil(length / cellSize));
  return new CellSet({ origin: { x: left, y: top }, cellSize, columns, rows });
}

export function writeMap({ fog, ...map }: EditorMap): string {
  const text = fog && btoa(Array.from(fog, (byte) => String.fromCharCode(byte)).join(""));
  return JSON.stringify({ format: FORMAT, version: VERSION, ...map, fog: text });
}

type Fields = Partial<Record<string, unknown>>;

function demand(holds: boolean, name: string, expected: string): asserts holds {
  if (!holds) throw new Error(`${name} must be ${expected}`);
}

function fieldsOf(value: unknown, name: string): Fields {
  demand(typeof value === "object" && value !== null, name, "an object");
  return value;
}

function numberOf(value: unknown, name: string, least = -LARGEST): number {
  demand(
    typeof value === "number" && value >= least && value <= LARGEST,
    name,
    `a number from ${String(least)} to a million`,
  );
  return value;
}

function pointOf(value: unknown, name: string): Point {
  const { x, y } = fieldsOf(value, name);
  return { x: numberOf(x, `${name}.x`), y: numberOf(y, `${name}.y`) };
}

function wallOf(value: unknown, i: number): Wall {
  const name = `walls[${String(i)}]`;
  const fields = fieldsOf(value, name);
  const { kind } = fields;
  demand(
    typeof kind === "string" && Object.hasOwn(KINDS, kind),
    `${name}.kind`,
    `one of ${Object.keys(KINDS).join(", ")}`,
  );
  const bottom = numberOf(fields.bottom, `${name}.bottom`);
  const wall: Wall = {
    a: pointOf(fields.a, `${name}.a`),
    b: pointOf(fields.b, `${name}.b`),
    kind: kind as Wall["kind"],
    bottom,
    top: numberOf(fields.top, `${name}.top`, bottom),
  };
  for (const flag of ["isOpen", "isJoin", "oneWay"] as const) if (fields[flag]) wall[flag] = true;
  if (fields.blocksAt !== undefined) {
    const given = fieldsOf(fields.blocksAt, `${name}.blocksAt`);
    const least = numberOf(given.least ?? 0, `${name}.blocksAt.least`, 0);
    wall.blocksAt =
      given.most === undefined ? { least } : { least, most: numberOf(given.most, `${name}.blocksAt.most`, least) };
  }
  return wall;
}

function viewerOf(value: unknown): Viewer {
  const fields = fieldsOf(value, "viewer");
  const [range, cone, eye] = ["range", "cone", "eye"].map((key) => numberOf(fields[key], `viewer.${key}`, 0));
  demand(cone <= 360, "viewer.cone", "at most 360");
  return {
    origin: pointOf(fields.origin, "viewer.origin"),
    angle: numberOf(fields.angle, "viewer.angle"),
    range,
    cone,
    eye,
  };
}

function fogOf(text: unknown, bounds: Bounds): Uint8Array {
  demand(typeof text === "string" && /^[\w+/]*=*$/.test(text), "fog", "in base 64");
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  fogOver(bounds).load(bytes).dispose();
  return bytes;
}

/** Takes parsed JSON, and throws an error that names the field unless all of it can be used. */
export function readMap(json: unknown): EditorMap {
  const { format, version, name, bounds, walls, viewer, fog } = fieldsOf(json, "the map");
  demand(format === FORMAT, "format", FORMAT);
  if (numberOf(version, "version", 1) > VERSION) throw new Error("it is from a later version of the editor");
  demand(typeof name === "string", "name", "text");
  demand(Array.isArray(bounds) && bounds.length === 4, "bounds", "four numbers");
  const [left, top] = [0, 1].map((i) => numberOf(bounds[i], "bounds"));
  const box: Bounds = [left, top, numberOf(bounds[2], "bounds", left + 1), numberOf(bounds[3], "bounds", top + 1)];
  demand(Array.isArray(walls) && walls.length <= MOST_WALLS, "walls", "a list of at most 20,000");
  return {
    name,
    bounds: box,
    walls: walls.map(wallOf),
    viewer: viewerOf(viewer),
    fog: fog === undefined ? fog : fogOf(fog, box),
  };
}
