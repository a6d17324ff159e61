import { type BodyId, type BodyOptions, type Bounds, type Point, Scene, type Segment } from "sightline";
import { distanceToSegment, nearest } from "../geometry.js";

/** The layer that stops sight. Windows are on another, so they still stop a walker and count when gaps are closed. */
export const OPAQUE = 1;

/** The side of a square of the map's grid. */
export const SQUARE = 30;

/** Points that are closer than this were meant to be one, and rounding has parted them. */
export const HAIR = 1e-3;

export const KINDS = {
  wall: { color: "#e9eaf2", options: {}, line: "A wall blocks sight. If it is low, its shadow ends." },
  door: { color: "#ff8a4c", options: {}, line: "A door blocks sight until it is opened." },
  window: { color: "#6fd3ff", options: { layers: 2 }, line: "A window stops a walker, and not sight." },
  oneWay: { color: "#c792ff", options: { oneWay: true }, line: "A one-way wall is seen through from its ticks." },
  terrain: { color: "#7fd67f", options: { terrain: true }, line: "Sight passes terrain once, and not twice." },
} satisfies Record<string, { color: string; options: BodyOptions; line: string }>;

export type Kind = keyof typeof KINDS;

export interface Style {
  kind: Kind;
  bottom: number;
  top: number;
}

/** The height of the rooms, in metres. */
export const CEILING = 5;
export const PLAIN: Style = { kind: "wall", bottom: 0, top: CEILING };

export interface Wall extends Segment, Style {
  isOpen?: boolean;
  /** It closes a gap, and follows the walls at its ends. */
  isJoin?: boolean;
  /** A tabletop's wall may have these beside its kind. */
  oneWay?: boolean;
  blocksAt?: BodyOptions["blocksAt"];
}

export function nearestWall(walls: readonly Wall[], point: Point, reach: number): Wall | undefined {
  return nearest(walls, reach, (wall) => distanceToSegment(point, wall));
}

function optionsOf({ kind, bottom, top, oneWay, blocksAt }: Wall): BodyOptions {
  // A window that is clear only from some distances is opaque from the others.
  const layers = blocksAt ? { layers: OPAQUE } : {};
  return { oneWay, blocksAt, heights: { bottom, top }, ...KINDS[kind].options, ...layers };
}

/** A scene with every door shut, and the id of each wall. */
export function shutScene(bounds: Bounds, walls: readonly Wall[]): [Scene, BodyId[]] {
  const scene = new Scene(bounds);
  return [scene, walls.map((wall) => scene.addSegment(wall.a, wall.b, optionsOf(wall)))];
}

export function sceneOf(bounds: Bounds, walls: readonly Wall[]): Scene {
  const [scene, ids] = shutScene(bounds, walls);
  // An end that was snapped to a slanting wall may have been rounded off it, and light would find that slit.
  for (const { a, b } of scene.findGaps(HAIR)) scene.addSegment(a, b);
  for (const [i, { isOpen }] of walls.entries()) scene.setEnabled(ids[i], !isOpen);
  scene.optimize();
  return scene;
}
