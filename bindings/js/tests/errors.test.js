import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FogOfWar,
  LitFaces,
  Scene,
  SightlineError,
  SoftLight,
  Triangles,
  VisibilityPolygon,
  VisibleRegion,
} from "sightline";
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

test("an id of another scene matches nothing in ignore, and a snapshot's does", () => {
  const scene = emptyScene();
  const [own, foreign] = [addScreen(scene, 40), addScreen(emptyScene(), 40)];
  assert.equal(scene.lineOfSight(origin, at(90, 50), { ignore: [foreign] }), false);
  assertClose(new VisibilityPolygon().build(scene, { origin, ignore: [foreign] }).area, 4000);
  assert.equal(new Scene(scene).lineOfSight(origin, at(90, 50), { ignore: [own] }), true);
});

test("a viewer outside the bounds sees nothing", () => {
  const scene = emptyScene();
  addScreen(scene, 40);
  const view = { origin: at(-1, 50) };
  const fog = new FogOfWar({ columns: 9, rows: 9 });
  const [seen, region, light] = [new VisibilityPolygon(), new VisibleRegion(), new SoftLight()].map((result) =>
    result.build(scene, { origin }, 1).build(scene, view, 1),
  );
  const faces = new LitFaces().build(scene, seen, 1);
  for (const result of [seen, region, faces]) fog.reveal(result);
  for (const result of [seen, region, light, faces]) assert.equal(new Triangles().append(result).indexCount, 0);
  assert.deepEqual(scene.visible(view), { vertices: [], area: 0 });
  assert.deepEqual([scene.canSee(view, origin), scene.seenBodies(view), Math.max(...fog.cells())], [false, [], 0]);
  assert.equal(seen.seenFraction({ center: origin, radius: 1 }), 0);
});

test("a misspelt option is named, and a game's own fields are let through", () => {
  const scene = emptyScene();
  const mistakes = [
    [() => scene.visible({ origin, filter: { mask: 1 } }), /^filter is not an option here: write mask, ignore/],
    [() => scene.visible({ origin, arc_tolerance: 0.1 }), /write arcTolerance$/],
    [() => scene.raycast({ origin, direction: origin }, { max_distance: 1 }), /write range$/],
    [() => scene.lineOfSight(origin, origin, { maks: 1 }), /write mask$/],
    [() => addScreen(scene, 1, { one_way: true }), /write oneWay$/],
    [() => scene.visible({ origin, sides: origin }), /write side$/],
    [() => new Triangles().appendLights(scene, [{ origin, colour: 0 }]), /write color$/],
    [() => addScreen(scene, 1, { layer: 2 }), /write layers$/],
    [() => addScreen(scene, 1, { heights: [0, 1] }), /write \{bottom, top\}$/],
    [() => scene.addCompound([{ points: [origin, origin], oneway: true }]), /write oneWay$/],
    [() => new FogOfWar({ columns: 1, rows: 1, cell_size: 8 }), /write cellSize$/],
    [() => scene.addTiles({ columns: 2, rows: 1 }, [1, -1]), /must be 0 for an empty tile.* but is -1$/],
  ];
  for (const [call, message] of mistakes) assert.throws(call, { name: "TypeError", message });
  assert.equal(scene.bodyCount, 0);
  addScreen(scene, 40, scene.body(addScreen(scene, 60)));
  assertClose(seenArea(scene, origin, { color: "red", mass: 1, fog: 2, rage: 3 }), 4000);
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
