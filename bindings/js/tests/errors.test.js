import assert from "node:assert/strict";
import { test } from "node:test";
import { FogOfWar, LitFaces, Scene, SightlineError, SoftLight, Triangles, VisibilityPolygon } from "sightline";
import { addScreen, assertClose, assertRefused, at, emptyScene, seenArea } from "./support.js";

const origin = at(10, 50);

test("a refusal names its cause, and leaves the scene as it was", () => {
  const scene = emptyScene();
  const screen = addScreen(scene, 40);
  const removed = addScreen(scene, 20);
  const stale = new VisibilityPolygon().build(scene, { origin });
  scene.remove(removed);
  const refusals = {
    invalid_bounds: () => new Scene([0, 0, -1, 1]),
    not_finite: () => scene.addSegment(at(NaN, 0), origin),
    coordinate_too_large: () => scene.lineOfSight(origin, at(1e16, 0)),
    too_few_points: () => scene.addPolygon([origin, at(0, 0)]),
    invalid_body: () => scene.setEnabled(removed, true),
    invalid_heights: () => addScreen(scene, 20, { heights: { bottom: 2, top: 1 } }),
    invalid_grid: () => new FogOfWar({ columns: 2 ** 32 + 1, rows: 2 ** 32 + 1 }),
    not_a_tile_map: () => scene.setTile(screen, at(0, 0), 1),
    unknown_option: () => scene.addCompound([{ points: [origin, origin], shape: "blob" }]),
    outside_bounds: () => scene.visible({ origin: at(-1, 0) }),
    invalid_fov: () => scene.visible({ origin, fov: 90 }),
    invalid_range: () => scene.raycast({ origin, direction: at(1, 0) }, { range: -1 }),
    zero_direction: () => scene.raycast({ origin, direction: at(0, 0) }),
    invalid_radius: () => new SoftLight().build(scene, { origin }, -1),
    sloping_sight: () => scene.visible({ origin, elevation: { eye: 2, target: 0 } }),
    stale_light: () => new LitFaces().build(scene, stale, 1),
    wrong_buffer_size: () => stale.writeVertices(new Float32Array(2)),
    out_of_memory: () => scene.sightMatrix(Array(46_340).fill(origin)),
  };
  for (const [code, call] of Object.entries(refusals)) assertRefused(call, code);
  assert.throws(refusals.invalid_body, SightlineError);
  assert.deepEqual(scene.bodies(), [screen]);
  assertClose(seenArea(scene, origin), 4000);
});

test("an id of another scene is refused", () => {
  const scene = emptyScene();
  addScreen(scene, 40);
  assertRefused(() => scene.remove(addScreen(emptyScene(), 40)), "invalid_body");
});

test("a value of the wrong type is named", () => {
  const scene = emptyScene();
  const id = addScreen(scene, 40);
  const mistakes = [
    [() => new Scene(600, 400), "bounds must be [minX, minY, maxX, maxY], but is 600"],
    [() => scene.visible(origin), "origin must be an {x, y} point, but is undefined"],
    [() => scene.visible({ origin, range: "250" }), "range must be a number, but is string"],
    [() => scene.addPolygon([[0, 0]]), "each point must be an {x, y} point, but is an array"],
    [() => scene.addSegment({ x: 1 }, origin), "a.y must be a number, but is undefined"],
    [() => scene.setLayers(id, 1.5), "layers must be a whole number of 32 bits, but is 1.5"],
    [() => scene.setTransform(id, origin), "position must be an {x, y} point, but is undefined"],
    [() => scene.remove(0), "id must be a body's id, but is 0"],
    [() => scene.raycastMany([], []), "rays must be a Float64Array or a Float32Array, but is an array"],
    [() => new VisibilityPolygon().build(new SoftLight(), { origin }), "scene must be a Scene, but is object"],
    [() => new Triangles().append(scene), /^light must be a VisibilityPolygon/],
  ];
  for (const [call, message] of mistakes) assert.throws(call, { name: "TypeError", message });
});

test("the engine must be loaded first", async () => {
  const fresh = await import(`${import.meta.resolve("sightline")}?fresh`);
  assertRefused(() => new fresh.Scene([0, 0, 1, 1]), "not_initialized");
  await Promise.all([fresh.init(), fresh.init()]);
  assert.equal(new fresh.Scene([0, 0, 2, 3]).visible({ origin: at(1, 1) }).area, 6);
});
