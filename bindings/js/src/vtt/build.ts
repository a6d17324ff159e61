// Turns what a reader found into a scene.

import { type Bounds, type Point, Scene } from "../index.js";
import type { Field } from "./field.js";
import type { Door, Sense, TabletopMap, Wall } from "./types.js";

export const MASKS = Object.freeze({ sight: 1, light: 2, sound: 4, move: 8 });
export const SENSES = Object.keys(MASKS) as Sense[];

export interface WallPlan extends Omit<Wall, "bodies"> {
  door?: Pick<Door, "open" | "locked" | "secret">;
}

export interface Plan extends Pick<TabletopMap, "lights" | "gridSize" | "gridDistance" | "levels" | "level" | "notes"> {
  walls: WallPlan[];
  /** The map's own sheet, and the picture on it, if the file gives a size. */
  sheet?: Bounds;
  picture?: Bounds;
  endsAtPicture: boolean;
}

/** The sheet and any walls that lie off it. With no sheet, the walls get a margin. */
function boundsOf({ walls, sheet }: Plan, file: Field): Bounds {
  if (!sheet && walls.length === 0) file.fail("the file has no walls and no size");
  let [left, top, right, bottom] = sheet ?? [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of walls.flatMap(({ a, b }) => [a, b])) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const margin = sheet ? 0 : Math.max(right - left, bottom - top) / 50;
  if (Math.min(right - left, bottom - top) + 2 * margin < 1e-9) file.fail("the map has no area");
  if (Math.max(right, bottom) > 1e15) file.fail("the map's size is past the limit of 1e15");
  return [left - margin, top - margin, right + margin, bottom + margin];
}

/** Senses that a wall treats alike share a body. */
function addBodies(scene: Scene, wall: Wall): void {
  const { a, b, blocks, oneWay, heights } = wall;
  const kinds = SENSES.map((sense) => JSON.stringify(blocks[sense]));
  SENSES.forEach((sense, i) => {
    if (!blocks[sense] || kinds.indexOf(kinds[i]) < i) return;
    const layers = SENSES.reduce((sum, other, k) => sum + (kinds[k] === kinds[i] ? MASKS[other] : 0), 0);
    wall.bodies.push(scene.addSegment(a, b, { ...blocks[sense], layers, oneWay, heights, user: wall }));
  });
}

function hang(scene: Scene, wall: Wall, { open, locked, secret }: NonNullable<WallPlan["door"]>): Door {
  let isOpen = false;
  Object.defineProperty(wall, "open", {
    enumerable: true,
    get: () => isOpen,
    set(value: boolean) {
      for (const body of wall.bodies) scene.setEnabled(body, !value);
      isOpen = value;
    },
  });
  return Object.assign(wall, { open, locked, secret });
}

export function buildMap(plan: Plan, file: Field): TabletopMap {
  const bounds = boundsOf(plan, file);
  const scene = new Scene(bounds);
  const doors: Door[] = [];
  const walls = plan.walls.map(({ door, ...rest }) => {
    const wall: Wall = { ...rest, bodies: [] };
    addBodies(scene, wall);
    if (door) doors.push(hang(scene, wall, door));
    return wall;
  });
  scene.optimize();

  const { lights, gridSize, gridDistance, levels, level, notes, picture = bounds, endsAtPicture } = plan;
  const isInPicture = ({ x, y }: Point): boolean =>
    x >= picture[0] && x <= picture[2] && y >= picture[1] && y <= picture[3];
  const sightFrom: TabletopMap["sightFrom"] = (origin) => ({
    origin,
    mask: MASKS.sight,
    clip: endsAtPicture && isInPicture(origin) ? picture : undefined,
  });
  return {
    scene,
    masks: MASKS,
    walls,
    doors,
    lights,
    picture,
    gridSize,
    gridDistance,
    levels,
    level,
    notes,
    sightFrom,
  };
}

/** Refuses what is not the format that a reader takes, and says what it is. */
export function requireFormat(file: Field, format: "Foundry" | "Uvtt"): void {
  if (typeof file.value === "string") file.fail("this is text: give it to JSON.parse first");
  if (!file.isObject) file.expect("an object");
  const has = (name: string): boolean => !file.get(name).isAbsent;
  const found = has("line_of_sight") || has("resolution") ? "Uvtt" : has("walls") ? "Foundry" : null;
  if (found === format) return;
  if (found) file.fail(`this is a ${found === "Uvtt" ? "Universal VTT file" : "Foundry scene"}: use from${found}`);
  if (has("tilewidth"))
    file.fail("this is a Tiled map, which does not say what blocks sight: give a layer to addTiles");
  if (has("features") || has("geometry") || has("geometries") || has("coordinates"))
    file.fail("this is GeoJSON: give its rings to addPolygon or addRoom");
  file.fail("this JSON is neither a Foundry scene, with 'walls', nor Universal VTT, with 'line_of_sight'");
}

/** The last six hexadecimal digits of a colour, or white if it is absent. */
export function colorOf(field: Field): number {
  const digits = /^#?(?:[\da-f]{2})?([\da-f]{6})$/i.exec(field.string().trim() || "ffffff");
  return digits ? parseInt(digits[1], 16) : field.expect("a colour in hexadecimal digits");
}
