import assert from "node:assert/strict";
import { test } from "node:test";
import { CellSet, Spread, VisibilityPolygon, VisibleRegion } from "sightline";
import { addScreen, assertClose, assertRefused, at, emptyScene, seenArea } from "./support.js";

test("a disc stops at a wall, and walls are found by nearness", () => {
  const scene = emptyScene();
  const screen = addScreen(scene, 50, { oneWay: true });
  const disc = { center: at(10, 20), radius: 2 };
  const hit = scene.castCircle(disc, at(3, 0), { elevation: { eye: 0.7, target: 0.7 } });
  assert.deepEqual([hit.body, hit.normal.x, hit.height], [screen, -1, 0.7]);
  assertClose(hit.distance, 38);
  assert.equal(scene.castCircle(disc, at(3, 0), { range: 37 }), null);
  assertRefused(() => scene.castCircle(disc, at(0, 0)), "zero_direction");
  assertRefused(() => scene.castCircle({ ...disc, radius: -1 }, at(1, 0)), "invalid_radius");

  assert.equal(scene.nearestWall(at(10, 20)).distance, 40);
  assert.equal(scene.nearestWall(at(60, 20)), null);
  assert.deepEqual(scene.wallsIn([40, 40, 50, 50]), [
    { a: at(50, -1), b: at(50, 101), body: screen, part: 0, wall: 0, oneWay: true },
  ]);
});

test("a token looks from its own side of a wall, and measures cover", () => {
  const scene = emptyScene();
  addScreen(scene, 30);
  assertClose(seenArea(scene, at(30, 50), { side: at(-1, 0) }), 3000);
  assertRefused(() => seenArea(scene, at(30, 50), { side: at(0, 0) }), "zero_direction");

  const views = scene.outlineViews([20, 40, 30, 50], { mask: 1 }, 4);
  assert.deepEqual(views[2], { mask: 1, origin: at(30, 50), side: at(-5, -5) });
  const disc = scene.outlineViews({ center: at(35, 50), radius: 10 });
  assert.equal(new CellSet({ columns: 10, rows: 10, cellSize: 10 }).add(scene, disc).count, 70);
  assert.deepEqual(scene.outlineViews({ center: at(-5, 50), radius: 10 }), []);

  for (const seen of [new VisibilityPolygon(), new VisibleRegion()]) {
    seen.build(scene, views[2]);
    assertClose(seen.seenFraction([25, 0, 45, 10]), 0.25);
    assertClose(seen.seenFraction([at(20, 0), at(40, 0), at(20, 20)]), 0.75);
    assertRefused(() => seen.seenFraction([]), "too_few_points");
  }
});

test("a noise goes round a wall", () => {
  const scene = emptyScene();
  const wall = scene.addSegment(at(50, 0), at(50, 50));
  const view = { origin: at(20, 10), range: 101 };
  const noise = new Spread().build(scene, view);
  assert.deepEqual([noise.distanceTo(at(80, 10)), noise.distanceTo(at(90, 10))], [100, Infinity]);
  assert.deepEqual(noise.pathTo(at(80, 10)), [at(20, 10), at(50, 50), at(80, 10)]);
  assert.equal(new CellSet({ origin: at(75, 5), columns: 2, rows: 1, cellSize: 10 }).add(noise).count, 1);
  assert.equal(noise.isCurrent(scene, view), true);
  scene.remove(wall);
  assert.equal(noise.isCurrent(scene, view), false);
  assert.deepEqual(noise.build(scene, { origin: at(-1, 0) }).pathTo(at(5, 5)), []);
  assertRefused(() => noise.build(scene, { ...view, elevation: { eye: 1, target: 0 } }), "sloping_sight");
});
