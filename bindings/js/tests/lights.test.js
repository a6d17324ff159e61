import assert from "node:assert/strict";
import { test } from "node:test";
import { Fog, FogOfWar, LitFaces, SoftLight, Triangles, VisibilityPolygon, VisibleRegion } from "sightline";
import { addScreen, assertClose, at, box, emptyScene } from "./support.js";

const view = { origin: at(10, 50) };

function areaOf({ vertices, indices, indexCount }) {
  let twice = 0;
  for (let i = 0; i < indexCount; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => at(...vertices.subarray(indices[i + k] * Triangles.stride).slice(0, 2)));
    twice += (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }
  return twice / 2;
}

test("a polygon answers questions, and knows when it is out of date", () => {
  const scene = emptyScene();
  const screen = addScreen(scene, 40);
  const seen = new VisibilityPolygon().build(scene, view);
  assertClose(seen.area, 4000);
  assert.deepEqual([seen.contains(at(39, 5)), seen.contains(at(41, 5))], [true, false]);
  assertClose(seen.seenFraction({ center: at(40, 20), radius: 5 }), 0.5);
  assertClose(seen.seenFraction({ a: at(30, 20), b: at(70, 20) }), 0.25);
  const kinds = seen.edges().map(({ kind, body }) => (body === screen ? `${kind} of screen` : kind));
  assert.deepEqual(kinds.sort(), ["bounds", "bounds", "bounds", "wall of screen"]);

  const coordinates = new Float64Array(8);
  assert.equal(seen.writeVertices(coordinates), 4);
  assert.deepEqual([...coordinates], seen.vertices().flatMap(Object.values));

  assert.equal(seen.isCurrent(scene, view), true);
  scene.remove(screen);
  assert.equal(seen.isCurrent(scene, view), false);
});

test("the two approximations give their rays", () => {
  const scene = emptyScene();
  const seen = new VisibilityPolygon().buildRayFan(scene, { origin: at(50, 50) }, 4);
  assertClose(seen.area, 5000);
  assert.deepEqual(
    seen.rays().map(({ distance, stoppedBy }) => [distance, stoppedBy.kind]),
    Array(4).fill([50, "bounds"]),
  );
  addScreen(scene, 40);
  assertClose(seen.buildVertexRays(scene, view).area, 4000, 1e-3);
  assert.ok(seen.rays().length >= 6);
});

test("a low wall's shadow ends", () => {
  const scene = emptyScene();
  addScreen(scene, 30, { heights: { top: 1 } });
  // From twice the wall's height, the shadow is as long as the wall is far.
  const raised = { ...view, elevation: { eye: 2, target: 0 } };
  const region = new VisibleRegion().build(scene, raised);
  assertClose(region.area, 8000);
  assertClose(areaOf(new Triangles().append(region)), 8000, 1e-6);
  assert.deepEqual([region.contains(at(49, 50)), region.contains(at(51, 50))], [false, true]);
  assert.deepEqual([region.isCurrent(scene, raised), region.isCurrent(scene, view)], [true, false]);

  const fog = new FogOfWar({ columns: 5, rows: 1, cellSize: 20 });
  fog.reveal(new VisibleRegion().build(scene, { ...view, elevation: { eye: 1.9, target: 0 } }));
  assert.deepEqual([fog.at(at(2, 0)), fog.at(at(3, 0))], [Fog.unseen, Fog.visible]);
});

test("half of a soft light gets past a corner that is in line with its centre", () => {
  const scene = emptyScene();
  scene.addSegment(at(40, -1), at(40, 50));
  const light = new SoftLight().build(scene, view, 3);
  assertClose(light.coverageAt(at(80, 50)), 0.5, 0.02);
  assert.deepEqual([light.coverageAt(at(80, 70)), light.coverageAt(at(80, 30))], [1, 0]);
  assert.deepEqual([light.isCurrent(scene, view, 3), light.isCurrent(scene, view, 4)], [true, false]);
});

test("a room's faces are lit to a constant depth, and share a mesh with its floor", () => {
  const scene = emptyScene();
  scene.addRoom(box(5, 25, 95, 75));
  const seen = new VisibilityPolygon().build(scene, view);
  const faces = new LitFaces().build(scene, seen, 3);
  assertClose(faces.area, 96 * 56 - 90 * 50);
  const triangles = new Triangles().append(seen).append(faces);
  assertClose(areaOf(triangles), 96 * 56);
  assertClose(areaOf(triangles.clear().append(seen)), 90 * 50);
  assertClose(faces.build(scene, new SoftLight().build(scene, view, 1), 3).area, 96 * 56 - 90 * 50);
});

test("fog remembers what was seen", () => {
  const scene = emptyScene();
  scene.addPolygon(box(27, -1, 60, 101));
  const grid = { columns: 4, rows: 1, cellSize: 25 };
  const seen = new VisibilityPolygon().build(scene, view);
  const { unseen, explored, visible } = Fog;

  const fog = new FogOfWar(grid);
  fog.reveal(seen);
  assert.deepEqual(fog.cells(), Uint8Array.of(visible, unseen, unseen, unseen));
  fog.beginFrame();
  fog.reveal(new LitFaces().build(scene, seen, 15));
  fog.explore(at(3, 0));
  assert.deepEqual(fog.cells(), Uint8Array.of(explored, visible, unseen, explored));

  const generous = new FogOfWar(grid, "anyOverlap");
  generous.reveal(seen);
  assert.deepEqual(generous.cells(), Uint8Array.of(visible, visible, unseen, unseen));
});

test("a point of the world has a cell of the fog", () => {
  const fog = new FogOfWar({ columns: 4, rows: 4, cellSize: 8, origin: at(-8, 0) });
  assert.deepEqual([fog.cellAt(at(0, 7.5)), fog.cellAt(at(24, 0))], [at(1, 0), null]);
});
