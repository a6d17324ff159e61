import assert from "node:assert/strict";
import { test } from "node:test";
import { Scene } from "sightline";
import { addScreen, assertClose, at, box, emptyScene, seenArea } from "./support.js";

const viewer = at(10, 50);

test("a crate hides the trapezium behind it", () => {
  const scene = new Scene([0, 0, 600, 400]);
  scene.addPolygon(box(200, 150, 300, 250));
  scene.optimize();
  const { vertices, area } = scene.visible({ origin: at(100, 200) });
  // The shadow widens from 100 at x = 200 to 400 at x = 500.
  assert.equal(area, 600 * 400 - (300 * (100 + 400)) / 2 - 100 * 400);
  const names = vertices.map(({ x, y }) => `${x},${y}`).sort();
  assert.deepEqual(names, ["0,0", "0,400", "200,150", "200,250", "500,0", "500,400"]);
  assert.deepEqual([scene.bounds, scene.bodyCount, scene.wallCount], [[0, 0, 600, 400], 1, 4]);
});

test("polylines, rooms and circles block", () => {
  const scene = emptyScene();
  scene.addPolyline([at(40, 0), at(40, 70), at(0, 70)]);
  assertClose(seenArea(scene, viewer), 40 * 70);
  scene.addRoom(box(5, 45, 25, 55));
  assertClose(seenArea(scene, viewer), 20 * 10);
  const circle = scene.addCircle({ center: at(10, 50), radius: 2 });
  assert.equal(scene.walls(circle).length, 32);
  assertClose(seenArea(scene, viewer), 16 * 2 * 2 * Math.sin(Math.PI / 16));
  assert.ok(scene.walls(scene.addCircle({ center: at(80, 80), radius: 2 }, { tolerance: 1e-4 })).length > 200);
});

test("each part of a compound has its own shape, layers and kind", () => {
  const scene = emptyScene();
  const screen = (x) => ({ points: [at(x, -1), at(x, 101)], shape: "polyline" });
  const parts = [
    { ...screen(20), sensor: true },
    { ...screen(30), layers: 2 },
    { ...screen(40), oneWay: true },
  ];
  const id = scene.addCompound([...parts, { points: box(70, -1, 80, 101) }]);
  assertClose(seenArea(scene, viewer), 3000);
  assertClose(seenArea(scene, viewer, { mask: ~2 }), 4000);
  assertClose(seenArea(scene, at(50, 50), { mask: 1 }), 7000);
  assert.deepEqual(scene.solidsAt(at(75, 50)), [id]);
  assert.equal(scene.raycast({ origin: viewer, direction: at(1, 0) }).part, 1);
});

test("one-way walls, sensors, terrain and heights let sight through as they should", () => {
  const areaWith = (options, origin, view) => {
    const scene = emptyScene();
    addScreen(scene, 30, options);
    addScreen(scene, 60, options);
    return seenArea(scene, origin, view);
  };
  assertClose(areaWith({ oneWay: true }, viewer), 3000);
  assertClose(areaWith({ oneWay: true }, at(90, 50)), 10000);
  assertClose(areaWith({ sensor: true }, viewer), 10000);
  assertClose(areaWith({ terrain: true }, viewer), 6000);
  const level = (height) => ({ elevation: { eye: height, target: height } });
  const beam = { heights: { bottom: 2, top: 3 } };
  assertClose(areaWith(beam, viewer, level(1)), 10000);
  assertClose(areaWith(beam, viewer, level(2.5)), 3000);
  assertClose(areaWith(beam, viewer, level(4)), 10000);
});

test("each edit shows in the next query", () => {
  const scene = emptyScene();
  const id = addScreen(scene, 30);
  scene.optimize();
  scene.setEnabled(id, false);
  assertClose(seenArea(scene, viewer), 10000);
  scene.setEnabled(id, true);
  scene.setTransform(id, { position: at(15, 0) });
  assertClose(seenArea(scene, viewer), 4500);
  scene.setTransform(id, { position: at(100, 40), angle: Math.PI / 2 });
  assertClose(seenArea(scene, viewer), 7000);
  scene.setLayers(id, 0x80000000);
  assertClose(seenArea(scene, viewer, { mask: 0x7fffffff }), 10000);
  assertClose(seenArea(scene, viewer, { ignore: [id] }), 10000);
  assertClose(seenArea(scene, viewer), 7000);
  scene.remove(id);
  assertClose(seenArea(scene, viewer), 10000);
  assert.deepEqual([scene.contains(id), scene.bodies()], [false, []]);
});

test("a body can be read back", () => {
  const scene = emptyScene();
  const user = { name: "gate" };
  const reach = { heights: { bottom: 1, top: 2 }, blocksAt: { least: 3, most: 40 } };
  const given = { layers: 6, oneWay: true, sensor: false, terrain: true, ...reach, user };
  const id = scene.addSegment(at(1, 0), at(2, 0), given);
  const transform = { position: at(10, 20), rotation: at(0, 2) };
  scene.setTransform(id, transform);
  scene.setMoving(id, true);
  assert.deepEqual(scene.body(id), { ...given, ...transform, moving: true, enabled: true });
  assert.deepEqual(scene.walls(id), [{ a: at(10, 22), b: at(10, 24) }]);
  assert.equal(scene.userData(id), user);
  scene.setUserData(id, 7);
  assert.equal(scene.userData(id), 7);
  assert.equal(scene.bodies()[0], id);
});

test("a tile map can be dug, and names the cell that is hit", () => {
  const scene = emptyScene();
  const id = scene.addTiles({ columns: 3, rows: 2, cellSize: 10, origin: at(20, 35) }, [0, 0, 0, 0, 1, 4]);
  const cellHit = () => scene.raycast({ origin: viewer, direction: at(1, 0) }).cell;
  assert.deepEqual(cellHit(), at(1, 1));
  scene.setTile(id, at(1, 1), 0);
  assert.deepEqual(cellHit(), at(2, 1));
  assert.deepEqual([scene.tile(id, at(1, 1)), scene.tile(id, at(2, 1))], [0, 4]);
});

test("a snapshot keeps its ids, and goes its own way", () => {
  const scene = emptyScene();
  const id = addScreen(scene, 30, { user: "screen" });
  const snapshot = new Scene(scene);
  scene.remove(id);
  scene.dispose();
  assertClose(seenArea(snapshot, viewer), 3000);
  assert.equal(snapshot.userData(id), "screen");
});
