// Times one visibility polygon in the package, in the C++ library and in the JavaScript peers, and checks the areas.
// usage: node bench/main.js [--maps FOLDER] [--filter PATTERN] [--seconds SECONDS]

import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { init, VisibilityPolygon } from "../dist/index.js";
import { runNative, sceneOf } from "../native/index.js";
import { phaserRaycaster, visibilityPolygon } from "./peers.js";

/** @import { Point } from "../dist/index.js" */
/** @import { Level } from "../native/index.js" */
/** @import { Outline } from "./peers.js" */
/** @typedef {{ level: Level, viewpoints: Point[], areas: number[], microseconds: number }} Reference */

const GENERATED = ["pillars_400", "boulders_1k", "boulders_10k", "tile_caves_128"];
const ROUNDS = 5;
/** phaser-raycaster takes quadratic time: seconds for each polygon, at this size. */
const MOST_WALLS_FOR_PHASER = 5000;

function cpuMicroseconds() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/**
 * The least processor time of one item, in microseconds, over passes through them all. Noise only ever adds.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => unknown} work
 * @param {number} seconds
 */
function time(items, work, seconds) {
  let best = Infinity;
  const end = performance.now() + 1000 * seconds;
  do {
    const start = cpuMicroseconds();
    for (const item of items) work(item);
    best = Math.min(best, cpuMicroseconds() - start);
  } while (performance.now() < end);
  return best / items.length;
}

/** @param {Outline} outline */
function areaOf(outline) {
  const points = outline.map((point) => (Array.isArray(point) ? { x: point[0], y: point[1] } : point));
  let twice = 0;
  points.forEach((a, i) => {
    const b = points[(i + 1) % points.length];
    twice += a.x * b.y - a.y * b.x;
  });
  return Math.abs(twice) / 2;
}

/**
 * A peer is too slow for every viewpoint. It warms up on as many as it has time for, and is timed on those.
 * @param {(viewpoint: Point) => Outline} outlineFrom
 * @param {Reference} reference
 * @param {number} seconds
 */
function race(outlineFrom, { viewpoints, areas }, seconds) {
  let count = 0;
  let right = 0;
  const end = performance.now() + 1000 * seconds;
  do {
    if (Math.abs(areaOf(outlineFrom(viewpoints[count])) / areas[count] - 1) < 0.01) right++;
  } while (++count < viewpoints.length && performance.now() < end);
  return { microseconds: time(viewpoints.slice(0, count), outlineFrom, 2 * seconds), right, count };
}

/**
 * @param {string} source
 * @param {number} seconds
 */
function measure(source, seconds) {
  /** @type {(share: number) => Reference} */
  const measureNative = (share) => /** @type {Reference} */ (runNative("measure", source, String(share)));
  const reference = measureNative(0);
  const scene = sceneOf(reference.level);
  const views = reference.viewpoints.map((origin) => ({ origin }));
  if (!views.every((view, i) => scene.visible(view).area === reference.areas[i])) {
    throw new Error(`${source}: an area differs from the C++ library's`);
  }

  const polygon = new VisibilityPolygon();
  const coordinates = new Float64Array(8 * scene.wallCount + 16);
  /** @type {(view: { origin: Point }) => number} */
  const build = (view) => polygon.build(scene, view).writeVertices(coordinates);
  const visible = scene.visible.bind(scene);
  let [native, reused, objects] = [Infinity, Infinity, Infinity];
  // In turns, so that a noisy spell falls on all three.
  for (let round = 0; round < ROUNDS; round++) {
    const share = seconds / ROUNDS;
    native = Math.min(native, measureNative(share).microseconds);
    reused = Math.min(reused, time(views, build, share));
    objects = Math.min(objects, time(views, visible, share));
  }

  const walls = scene.bodies().flatMap((id) => scene.walls(id));
  const entrants = walls.length <= MOST_WALLS_FOR_PHASER ? [visibilityPolygon, phaserRaycaster] : [visibilityPolygon];
  const peers = entrants.map((peer) => race(peer(reference.level, walls), reference, seconds));
  scene.dispose();
  polygon.dispose();
  return { name: parse(source).name, walls: walls.length, native, reused, objects, peers };
}

/** @param {(string | number)[]} cells */
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
/** @param {number} value */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

async function main() {
  const text = /** @type {const} */ ({ type: "string" });
  const { values } = parseArgs({ options: { maps: text, filter: text, seconds: text } });
  const { maps = "", filter = "", seconds = "1" } = values;
  if (!(Number(seconds) >= 0)) throw new Error(`--seconds: expected a number from 0 up, found '${seconds}'`);
  const files = maps ? readdirSync(maps).filter((name) => /\.(wkt|map)$/.test(name)) : [];
  const sources = [...GENERATED, ...files.map((name) => join(maps, name))].filter((name) => RegExp(filter).test(name));
  if (sources.length === 0) throw new Error(`--filter: no level matches '${filter}'`);

  await init();
  console.log("Microseconds for one polygon. In brackets: a peer's areas that are within 1% of the exact one.\n");
  const times = ["C++", "`build`", "`visible`", "visibility-polygon", "phaser-raycaster"];
  printRow(["Level", "Walls", ...times, "`build` / C++", "`visible` / C++", "Better peer / `visible`"]);
  console.log(`|---${"|---:".repeat(9)}|`);
  for (const source of sources) {
    const { name, walls, native, reused, objects, peers } = measure(source, Number(seconds));
    const [first, second = "not run"] = peers.map(
      (peer) => `${rounded(peer.microseconds)} (${peer.right}/${peer.count})`,
    );
    const better = Math.min(...peers.map((peer) => peer.microseconds));
    const ratios = [reused / native, objects / native, better / objects];
    printRow([name, walls, ...[native, reused, objects].map(rounded), first, second, ...ratios.map(rounded)]);
  }
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});
