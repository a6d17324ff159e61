import type { Bounds, Point } from "../index.js";
import { buildMap, colorOf, MASKS, requireFormat, SENSES, type WallPlan } from "./build.js";
import { Field } from "./field.js";
import type { Light, TabletopMap } from "./types.js";

/** An object's outline that ends within this many squares of its start is meant as a loop. */
const LOOP_SLACK = 0.1;

const pointOf = (point: Field): Point => ({ x: point.get("x").number(), y: point.get("y").number() });

function wallBetween(a: Point, b: Point): WallPlan {
  return {
    id: "",
    a,
    b,
    blocks: Object.fromEntries(SENSES.map((sense) => [sense, { terrain: false }])),
    oneWay: false,
  };
}

function wallsOf(line: Field, isObject: boolean): WallPlan[] {
  const points = line.items().map(pointOf);
  if (isObject && points.length > 2) {
    const last = points[points.length - 1];
    const miss = Math.hypot(last.x - points[0].x, last.y - points[0].y);
    if (miss > 0 && miss <= LOOP_SLACK) points.push(points[0]);
  }
  return points.slice(1).map((b, i) => wallBetween(points[i], b));
}

/** The format cannot tell a window from an open door. */
function doorOf(portal: Field): WallPlan {
  const ends = portal.get("bounds").items().map(pointOf);
  if (ends.length !== 2) portal.fail(`${portal.path}.bounds needs 2 points, and has ${String(ends.length)}`);
  const open = !portal.get("closed").boolean(true);
  return { ...wallBetween(ends[0], ends[1]), door: { open, locked: false, secret: false } };
}

function lightOf(light: Field): Light {
  const range = light.get("range").number();
  if (range < 0) light.get("range").expect("a number from 0 up");
  const mask = light.get("shadows").boolean(true) ? MASKS.light : 0;
  return { origin: pointOf(light.get("position")), range, bright: range / 2, mask, color: colorOf(light.get("color")) };
}

function pictureOf(resolution: Field): Bounds | undefined {
  if (resolution.isAbsent) return undefined;
  const origin = resolution.get("map_origin");
  const { x, y } = origin.isAbsent ? { x: 0, y: 0 } : pointOf(origin);
  const size = resolution.get("map_size");
  return [x, y, x + size.get("x").positive(), y + size.get("y").positive()];
}

/** Reads the parsed JSON of a Universal VTT file (`.dd2vtt`, `.uvtt` or `.df2vtt`), in squares of its grid. */
export function fromUvtt(json: unknown): TabletopMap {
  const file = new Field(json);
  requireFormat(file, "Uvtt");
  const list = (name: string): Field[] => file.get(name).items();
  const walls = [
    ...list("line_of_sight").flatMap((line) => wallsOf(line, false)),
    ...list("objects_line_of_sight").flatMap((line) => wallsOf(line, true)),
    ...list("portals").map(doorOf),
  ];
  const picture = pictureOf(file.get("resolution"));
  const lights = list("lights").map(lightOf);
  return buildMap(
    {
      sheet: picture,
      picture,
      endsAtPicture: false,
      walls,
      lights,
      gridSize: 1,
      gridDistance: 1,
      levels: [],
      level: null,
      notes: [],
    },
    file,
  );
}
