import assert from "node:assert/strict";
import { test } from "node:test";
import { addScreen, assertClose, at, box, emptyScene, seenArea } from "./support.js";

const scene = emptyScene();
const crate = scene.addPolygon(box(40, 40, 60, 60));
const viewer = at(10, 50);
const east = { origin: viewer, direction: at(2, 0) };

test("a ray meets the crate, or misses", () => {
  const hit = scene.raycast(east);
  assert.equal(hit.body, crate);
  assert.deepEqual([hit.point, hit.normal.x, hit.distance, hit.wall, hit.cell], [at(40, 50), -1, 30, 3, null]);
  assert.equal(scene.raycast(east, { range: 29 }), null);
  assert.equal(scene.raycast(east, { ignore: [crate] }), null);
  const distances = scene.raycastAll(east).map(({ distance }) => distance);
  assert.deepEqual(distances, [30, 50]);
});

test("many rays are cast between typed arrays", () => {
  const rays = Float32Array.of(10, 50, 1, 0, 10, 50, -1, 0, 50, 95, 0, -3);
  const hits = new Float64Array(15);
  const bodies = [];
  scene.raycastMany(rays, hits, { bodies });
  assert.deepEqual([hits[0], hits[1], hits[2], hits[4]], [40, 50, -1, 30]);
  assert.deepEqual([hits[9], hits[13], hits[14]], [Infinity, 1, 35]);
  assert.deepEqual(bodies, [crate, null, crate]);
});

test("the crate hides what is behind it", () => {
  const points = [viewer, at(90, 50), at(10, 90)];
  assert.equal(scene.lineOfSight(viewer, points[1]), false);
  assert.equal(scene.lineOfSight(viewer, points[1], { mask: 2 }), true);
  assert.deepEqual(scene.sightMatrix(points, { range: 50 }), Uint8Array.of(1, 0, 1, 0, 1, 0, 1, 0, 1));
  assert.equal(scene.canSee({ origin: viewer, fov: 1 }, points[2]), false);
  assert.equal(scene.canSee({ origin: viewer, fov: 1, facing: at(0, 1) }, points[2]), true);
});

test("a view's range, cone, clip and penetration shape what it sees", () => {
  assertClose(seenArea(scene, viewer, { range: 8, arcTolerance: 1e-6 }), Math.PI * 64, 1e-5);
  assertClose(seenArea(scene, viewer, { facing: at(-1, 0), fov: Math.PI / 2 }), 100);
  assertClose(seenArea(scene, viewer, { clip: [5, 45, 90, 55] }), 35 * 10);
  assert.equal(scene.canSee({ origin: viewer, penetration: 2 }, at(41, 50)), true);
  assert.equal(scene.canSee({ origin: viewer, penetration: 2 }, at(43, 50)), false);
});

test("bodies that do not block are seen if their layer is asked for", () => {
  const hall = emptyScene();
  const rug = hall.addPolygon(box(20, 45, 25, 55), { sensor: true, layers: 2 });
  const screen = addScreen(hall, 70);
  addScreen(hall, 80);
  assert.deepEqual(hall.seenBodies({ origin: viewer }), [screen]);
  assert.deepEqual(new Set(hall.seenBodies({ origin: viewer }, 2)), new Set([rug, screen]));
});

test("a closed gap lets no sight through", () => {
  const hall = emptyScene();
  hall.addSegment(at(40, -10), at(40, 49));
  hall.addSegment(at(40, 50), at(40, 110));
  assert.ok(seenArea(hall, viewer) > 4100);
  assert.deepEqual(hall.findGaps(0.5), []);
  for (const { a, b } of hall.findGaps(2)) hall.addSegment(a, b);
  assertClose(seenArea(hall, viewer), 4000);
});
