import assert from "node:assert/strict";
import { test } from "node:test";
import { CellSet, FogOfWar, LitFaces, toPath2D, Triangles, VisibilityPolygon, VisibleRegion } from "sightline";
import { addScreen, assertClose, assertRefused, at, box, emptyScene, seenArea } from "./support.js";

const GRID = { columns: 100, rows: 100 };

/** The area of the triangles of one colour. */
function areaIn({ vertices, colors, indices, indexCount }, color) {
  let twice = 0;
  for (let i = 0; i < indexCount; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => at(...vertices.subarray(indices[i + k] * Triangles.stride)));
    const own = [...colors.subarray(4 * indices[i], 4 * indices[i] + 4)];
    if (String(own) === String(color)) twice += (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }
  return twice / 2;
}

/** Stands in for a Path2D, and adds up the signed areas of its rings. */
class AreaPath {
  area = 0;
  moveTo(x, y) {
    this.start = this.last = at(x, y);
  }
  lineTo(x, y) {
    this.area += (this.last.x * y - this.last.y * x) / 2;
    this.last = at(x, y);
  }
  closePath() {
    this.lineTo(this.start.x, this.start.y);
  }
}

test("many polygons are built in one call", () => {
  const scene = emptyScene();
  const screen = addScreen(scene, 40);
  const views = [{ origin: at(10, 50) }, { origin: at(200, 50) }, { origin: at(90, 50), ignore: [screen] }];
  const polygons = views.map(() => new VisibilityPolygon().build(scene, { origin: at(90, 50) }));
  VisibilityPolygon.buildMany(scene, views, polygons);
  assert.deepEqual(
    polygons.map((polygon) => polygon.area),
    [4000, 0, 10000],
  );
  assertRefused(() => VisibilityPolygon.buildMany(scene, views, polygons.slice(1)), "wrong_buffer_size");
});

test("each light's triangles have its colour", () => {
  const scene = emptyScene();
  addScreen(scene, 40, { heights: { top: 1 } });
  const triangles = new Triangles().append(scene.visible({ origin: at(10, 50) }), 0xff0000).appendLights(scene, [
    { origin: at(-5, 50), color: 0x00ff00 },
    { origin: at(90, 50), radius: 1, color: [0, 0, 2, 0.5] },
    { origin: at(30, 50), elevation: { eye: 2, target: 0 } },
  ]);
  assertClose(areaIn(triangles, [1, 0, 0, 1]), 4000, 1e-6);
  assert.equal(areaIn(triangles, [0, 1, 0, 1]), 0);
  assertClose(areaIn(triangles, [0, 0, 2, 0.5]), 6000, 1e-6);
  assertClose(areaIn(triangles, [1, 1, 1, 1]), 9000, 1e-6);

  const { vertexCount } = triangles;
  assert.throws(() => triangles.appendLights(scene, [{ origin: at(1, 1), color: "red" }]), /color must be 0xRRGGBB/);
  assertRefused(() => triangles.appendLights(scene, [{ origin: at(1, 1), radius: -1 }]), "invalid_radius");
  assert.equal(triangles.vertexCount, vertexCount);
});

test("what visible returns stands for a polygon, whatever has happened since", () => {
  const scene = emptyScene();
  const wall = scene.addPolygon(box(40, -1, 45, 101));
  const view = { origin: at(10, 50) };
  const west = scene.visible(view);
  view.origin.x = 90;
  const east = scene.visible(view);
  const corner = scene.visible({ origin: at(10, 10), facing: 1.25 * Math.PI, fov: Math.PI / 2 });
  const nothing = scene.visible({ origin: at(-10, 10) });
  const counts = () => [west, east, corner, nothing].map((seen) => new CellSet(GRID).add(seen).count);
  assert.deepEqual(counts(), [4000, 5500, 100, 0]);
  assertClose(new LitFaces().build(scene, west, 2).area, 200, 0.05);

  scene.remove(wall);
  assert.deepEqual(counts(), [4000, 5500, 100, 0]);
  assertRefused(() => new LitFaces().build(scene, west, 2), "stale_light");
  scene.dispose();
  const fog = new FogOfWar(GRID);
  fog.reveal(west);
  assert.equal(fog.visible().count, 4000);
  assert.throws(() => fog.reveal({ ...west }), TypeError);
});

test("polygons, regions, cells and faces become paths", () => {
  const scene = emptyScene();
  scene.addPolygon(box(40, -1, 45, 101));
  scene.addSegment(at(20, -1), at(20, 101), { heights: { top: 1 } });
  const view = { origin: at(10, 50), elevation: { eye: 2, target: 0 } };
  const polygon = new VisibilityPolygon().build(scene, { origin: at(90, 50), clip: [0, 20, 100, 80] });
  const areaOf = (shape) => toPath2D(shape, new AreaPath()).area;
  assertClose(areaOf(polygon), 55 * 60);
  assertClose(areaOf(scene.visible({ origin: at(10, 50) })), 2000);
  assertClose(areaOf(new VisibleRegion().build(scene, view)), 3000);
  assertClose(areaOf(new CellSet(GRID).add(scene, [view])), 3000);
  assertClose(areaOf(new LitFaces().build(scene, polygon, 2)), 120);
  assert.throws(() => areaOf(scene), /shape must be/);
});

test("a facing may be an angle", () => {
  assertClose(seenArea(emptyScene(), at(30, 20), { facing: Math.PI / 2, fov: Math.PI }), 8000);
  assertRefused(() => seenArea(emptyScene(), at(30, 20), { facing: NaN, fov: 1 }), "not_finite");
});

test("a body can be turned alone, or moved alone", () => {
  const scene = emptyScene();
  const door = scene.addSegment(at(0, 0), at(10, 0));
  const end = () => Object.values(scene.walls(door)[0].b).map(Math.round);
  scene.setTransform(door, { position: at(20, 30), rotation: at(2, 0) });
  scene.setAngle(door, Math.PI / 2);
  assert.deepEqual(end(), [20, 50]);
  scene.setPosition(door, at(5, 5));
  assert.deepEqual(end(), [5, 25]);
});

test("what visible returns has lit faces after an edit that leaves it as it was", () => {
  const scene = emptyScene();
  scene.addPolygon(box(40, 0, 45, 100));
  const west = scene.visible({ origin: at(10, 50) });
  scene.addSegment(at(80, 10), at(80, 20));
  scene.visible({ origin: at(90, 50) });
  assertClose(new LitFaces().build(scene, west, 2).area, 200);
});
