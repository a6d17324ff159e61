import assert from "node:assert/strict";
import { test } from "node:test";
import { addScreen, assertClose, at, box, emptyScene, randomNumbers, seenArea } from "./support.js";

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

test("hits that are rounded to floats stay in the room", () => {
  const random = randomNumbers(7);
  const hall = emptyScene();
  // Thin walls, so a point on one would see both sides. Two corners are floats, and one is sharp.
  const corners = [at(10, 10), at(90, 10), at(95.3, 91.7), at(70.1, 40.3), at(10, 60.1)];
  hall.addPolyline([...corners, corners[0]]);
  hall.addPolygon(box(30.1, 20.1, 35.1, 25.1), { heights: { bottom: 0, top: 1 } });
  const rays = new Float64Array(4 * 600);
  for (let i = 0; i < 600; i++) {
    const origin = i % 2 ? at(20, 20) : at(random(15, 28), random(15, 35));
    const aim = i % 3 ? at(random(0, 100), random(0, 100)) : corners[i % 5];
    rays.set([origin.x, origin.y, aim.x - origin.x, aim.y - origin.y], 4 * i);
  }
  for (const options of [{}, { range: 200, elevation: { eye: 2, target: -12 } }]) {
    const [wide, narrow] = [new Float64Array(3000), new Float32Array(3000)];
    hall.raycastMany(rays, wide, options);
    hall.raycastMany(rays, narrow, options);
    for (let i = 0; i < 3000; i += 5) {
      const point = at(narrow[i], narrow[i + 1]);
      assert.ok(Math.hypot(point.x - wide[i], point.y - wide[i + 1]) < 1e-2);
      for (const outside of [at(5, 5), at(99, 50), at(50, 99), at(50, 1), at(1, 30)])
        assert.equal(hall.lineOfSight(point, outside, { elevation: { eye: 2, target: 2 } }), false);
    }
  }
  const whole = new Float32Array(5);
  scene.raycastMany(Float32Array.of(10, 50, 1, 0), whole);
  assert.deepEqual([...whole.subarray(0, 2)], [40, 50]);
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
