// The JavaScript libraries that the package is compared with.

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** @import { Point, Segment } from "../dist/index.js" */
/** @import { Level } from "../native/index.js" */
/** @typedef {(Point | [number, number])[]} Outline */
/**
 * Does all that it can ahead of time, and returns a function from a viewpoint to an outline.
 * @typedef {(level: Level, walls: Segment[]) => (viewpoint: Point) => Outline} Peer
 */

const load = createRequire(import.meta.url);

/** @type {Peer} */
export function visibilityPolygon({ bounds: [left, bottom, right, top], outlines }, walls) {
  const { breakIntersections, compute, convertToSegments } = load(
    "visibility-polygon/dist/visibility-polygon.cjs.production.min.js",
  );
  /** @type {(x: number, y: number) => number[]} */
  const at = (x, y) => [x, y];
  const frame = convertToSegments([[at(left, bottom), at(right, bottom), at(right, top), at(left, top)]]);
  const all = [...frame, ...walls.map(({ a, b }) => [at(a.x, a.y), at(b.x, b.y)])];
  const mayCross = outlines.some(({ shape }) => shape === "polyline");
  const segments = mayCross ? breakIntersections(all) : all;
  return ({ x, y }) => compute([x, y], segments);
}

/** Phaser as a whole needs a browser. The plugin needs only its geometry, which does not. */
function loadRaycaster() {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL("node_modules/phaser-raycaster/src/raycaster-core.js", import.meta.url))],
    bundle: true,
    format: "cjs",
    external: ["phaser"],
    write: false,
    logLevel: "error",
  });
  const phaser = { Geom: load("phaser/src/geom"), Math: load("phaser/src/math") };
  const module = { exports: { Raycaster: /** @type {any} */ (undefined) } };
  new Function("module", "require", outputFiles[0].text)(module, () => phaser);
  return { ...phaser, ...module.exports };
}

const { Geom, Raycaster } = loadRaycaster();

/**
 * What the plugin reads of a shape in a Phaser scene. Its box is worked out once, where Phaser would at every call.
 * @param {"Polygon" | "Line"} type
 * @param {object} geom
 * @param {readonly Point[]} points
 */
function gameObject(type, geom, points) {
  const box = Geom.Rectangle.FromPoints(points);
  const data = new Map();
  const size = { displayWidth: 0, displayHeight: 0, scaleX: 1, scaleY: 1 };
  const placement = { x: 0, y: 0, originX: 0, originY: 0, rotation: 0, ...size };
  return { type, geom, data, closePath: true, getBounds: () => Geom.Rectangle.Clone(box), ...placement };
}

/** @type {Peer} */
export function phaserRaycaster({ bounds: [left, bottom, right, top], outlines }, walls) {
  const hasRingsOnly = outlines.length > 0 && outlines.every(({ shape }) => shape !== "polyline");
  const objects = hasRingsOnly
    ? outlines.map(({ points }) => gameObject("Polygon", { points }, points))
    : walls.map(({ a, b }) => gameObject("Line", new Geom.Line(a.x, a.y, b.x, b.y), [a, b]));
  const boundingBox = new Geom.Rectangle(left, bottom, right - left, top - bottom);
  const ray = new Raycaster({ autoUpdate: false, boundingBox, objects }).createRay();
  return ({ x, y }) => ray.setOrigin(x, y).castCircle();
}
