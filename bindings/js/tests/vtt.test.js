import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { fromFoundry, fromUvtt } from "sightline/vtt";
import { assertClose, assertRefused, at, emptyScene, seenArea } from "./support.js";

const textOf = (name) => readFileSync(new URL(`../../../tests/examples/tabletop/${name}`, import.meta.url), "utf8");
const open = (name, options) => (name.endsWith("vtt") ? fromUvtt : fromFoundry)(JSON.parse(textOf(name)), options);

test("the readers give the areas that view_map does", () => {
  const cases = textOf("areas.txt").match(/^[a-z].*/gm);
  assert.ok(cases.length > 20);
  for (const line of cases) {
    const [name, area, ...args] = line.split(" ");
    const text = { type: "string" };
    const { from, level, eye } = parseArgs({ args, options: { from: text, level: text, eye: text } }).values;
    const map = open(name, { level });
    const view = map.sightFrom(at(...from.split(",").map(Number)));
    if (eye) view.elevation = { eye: Number(eye), target: Number(eye) };
    assert.equal(Math.floor(map.scene.visible(view).area + 1e-6), Number(area), line);
  }
});

test("one wall may be terrain to one sense, plain to another and nothing to a third", () => {
  const reach = (name) => {
    const { scene, masks } = open(name);
    return Object.values(masks).map((mask) => seenArea(scene, at(50, 500), { mask }) / 1000);
  };
  assert.deepEqual(reach("kinds.json"), [400, 200, 800, 300]);
  assert.deepEqual(reach("old.json"), [400, 400, 400, 200]);
});

test("a door opens and shuts for every sense", () => {
  const { scene, masks, doors } = open("kinds.json");
  const [gate, secret] = doors;
  assert.deepEqual([gate.id, gate.open, secret.open, secret.locked, secret.secret], ["gate", true, false, true, true]);
  gate.open = false;
  for (const mask of Object.values(masks)) assert.equal(seenArea(scene, at(50, 500), { mask }), 100000);
  assert.equal(scene.userData(scene.raycast({ origin: at(50, 500), direction: at(1, 0) }).body), gate);

  const room = open("room.dd2vtt");
  assert.ok(!room.scene.lineOfSight(at(2.5, 2.25), at(3.5, 2.25)));
  room.doors[0].open = true;
  assert.ok(room.scene.lineOfSight(at(2.5, 2.25), at(3.5, 2.25)));
});

test("lights are views, in the file's own coordinates", () => {
  const { scene, lights, notes } = open("kinds.json");
  const [cone, unwalled] = lights;
  assert.deepEqual([lights.length, cone.range, cone.bright, cone.color], [2, 40, 20, 0xff8000]);
  assert.match(notes[0], /Hidden lights/);
  assertClose(scene.visible(cone).area, 400 * Math.PI, 0.002);
  assert.ok(scene.canSee(cone, at(80, 500)) && scene.canSee(unwalled, at(240, 500)));
  assert.equal(open("old.json").lights[0].color, 0x0000ff);
  assert.deepEqual([open("storeys.json").lights.length, open("storeys.json", { level: "down" }).lights.length], [0, 1]);
  assert.deepEqual(open("room.dd2vtt").lights, [
    { origin: at(4, 2), range: 0.5, bright: 0.25, mask: 2, color: 0xeccd8b },
  ]);
  assert.match(open("windows.json").notes[0], /Attenuation is not applied/);
});

test("keys may have any letter case, and numbers may be in quotes", () => {
  const { scene } = fromFoundry({ Width: "10", HEIGHT: 10, padding: 0, Walls: [{ C: ["4", 0, 4, 10] }] });
  assert.equal(seenArea(scene, at(1, 1)), 40);
});

test("a bad file gets an error that names the field", () => {
  const wall = (fields) => ({ walls: [{ c: [0, 0, 1, 1] }, { c: [0, 0, 1, 1], ...fields }] });
  for (const [read, json, message] of [
    [fromFoundry, wall({ c: [0, 0, 1] }), "walls[1].c needs 4 numbers, and has 3"],
    [fromFoundry, wall({ c: [0, 0, 1, null] }), "walls[1].c[3] must be a number, but is nothing"],
    [fromFoundry, wall({ sight: 1 }), "walls[1].sight must be one of 20, 0, 10, 30, 40, but is 1"],
    [fromFoundry, wall({ light: 30, threshold: { light: -1 } }), "walls[1].threshold.light must be a number above 0"],
    [fromFoundry, { ...wall(), lights: [{ x: 1, config: { dim: 1 } }] }, "lights[0].y must be a number"],
    [fromFoundry, { walls: {} }, "walls must be a list, but is an object"],
    [fromFoundry, { walls: [] }, "no walls and no size"],
    [fromFoundry, "{}", "JSON.parse"],
    [fromFoundry, null, "the file must be an object"],
    [fromFoundry, { line_of_sight: [] }, "use fromUvtt"],
    [fromFoundry, { tilewidth: 16 }, "Tiled"],
    [fromUvtt, { type: "FeatureCollection", features: [] }, "GeoJSON"],
    [fromUvtt, { line_of_sight: [[at(1, 1e20)]] }, "line_of_sight[0][0].y must be a number within 5e14"],
    [fromUvtt, { line_of_sight: [], portals: [{ bounds: [] }] }, "portals[0].bounds needs 2 points"],
  ]) {
    assert.throws(
      () => read(json),
      (error) => error.code === "invalid_map" && error.message.includes(message),
      message,
    );
  }
  assert.throws(() => open("storeys.json", { level: "Roof" }), /one of 'Taproom' \(down\), 'Attic' \(up\)/);
});

test("a proximity wall keeps its distances", () => {
  const scene = emptyScene();
  const id = scene.addSegment(at(0, 0), at(1, 0), { blocksAt: { least: 2 } });
  assert.deepEqual(scene.body(id).blocksAt, { least: 2, most: Infinity });
  assertRefused(() => scene.addSegment(at(0, 0), at(1, 0), { blocksAt: { least: 2, most: 1 } }), "invalid_distances");
});

test("older sources of darkness are left out, and older lights may pass walls", () => {
  const read = (light) => fromFoundry({ width: 1000, height: 1000, walls: [], lights: [{ x: 400, y: 500, ...light }] });
  assert.deepEqual(read({ config: { dim: 20, luminosity: -0.5 } }).lights, []);
  assert.deepEqual(
    ["u", "l"].map((t) => read({ t, dim: 20 }).lights[0].mask),
    [0, 2],
  );
  assert.match(read({ config: { dim: 20, darkness: { min: 0.5, max: 1 } } }).notes[0], /however dark/);
});

test("a map takes back its own level, and refuses one that is given wrongly", () => {
  assert.equal(open("kinds.json", { level: open("kinds.json").level }).level, null);
  assert.throws(() => open("storeys.json", "down"), /options must be an object/);
  assert.throws(() => open("storeys.json", { level: 0 }), /options\.level must be/);
});
