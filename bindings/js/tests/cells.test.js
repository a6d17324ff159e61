import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CellSet, Fog, FogOfWar, LitFaces, Triangles, VisibilityPolygon, VisibleRegion } from "sightline";
import { addScreen, assertRefused, at, box, emptyScene } from "./support.js";

const tens = { columns: 10, rows: 10, cellSize: 10 };

test("a team's views each keep their own ignore list, and one outside the bounds sees nothing", () => {
  const scene = emptyScene();
  const screens = [20, 30, 70, 90].map((x) => addScreen(scene, x));
  const views = [
    { origin: at(5, 50), ignore: [screens[0]] },
    { origin: at(-1, 50), ignore: screens },
    { origin: at(95, 50), ignore: [screens[1], screens[3]] },
  ];
  const seen = new CellSet(tens).add(scene, views);
  assert.ok(seen.equals(new CellSet(tens).add([0, 0, 30, 100]).add([70, 0, 100, 100])));
  assert.deepEqual([...scene.seenByAny(views, [at(25, 5), at(50, 5), at(75, 5)])], [1, 0, 1]);
  assert.deepEqual([...scene.seenByAny([], [])], []);

  const fog = new FogOfWar(tens);
  fog.reveal(scene, views);
  assert.ok(fog.visible().equals(seen));
  assertRefused(() => seen.add(scene, [{ origin: at(50, 50) }, { origin: at(5, 5), range: -1 }]), "invalid_range");
  assertRefused(() => seen.add(scene, [{ origin: at(Infinity, 5) }]), "not_finite");
  assert.throws(() => seen.add(scene, [null]), TypeError);
  assert.throws(() => seen.add(at(1, 1)), TypeError);
  assert.equal(seen.count, 60);
});

test("a set takes every shape", () => {
  const scene = emptyScene();
  scene.addPolygon(box(30, -1, 60, 101));
  const view = { origin: at(5, 50) };
  const polygon = new VisibilityPolygon().build(scene, view);
  const countOf = (...shape) => new CellSet(tens).add(...shape).count;
  assert.equal(countOf(polygon), 30);
  assert.equal(countOf(new VisibleRegion().build(scene, view)), 30);
  assert.equal(countOf(new LitFaces().build(scene, polygon, 1)), 10);
  assert.equal(countOf(new LitFaces().build(scene, polygon, 1), "center"), 0);
  assert.equal(countOf({ center: at(45, 45), radius: 10 }), 5);
  assert.equal(countOf({ center: at(45, 45), radius: 10 }, "anyOverlap"), 9);
  assert.equal(countOf({ first: at(2, 3), count: 4 }), 4);
});

test("sets are combined, and read as runs, triangles and textures", () => {
  const wide = new CellSet(tens).add([0, 0, 40, 20]);
  const tall = new CellSet(tens).add([30, 10, 50, 30]);
  assert.equal(new CellSet(wide).unite(tall).count, 11);
  assert.equal(new CellSet(wide).intersect(tall).count, 1);
  assert.deepEqual(wide.subtract(tall).runs(), [
    { first: at(0, 0), count: 4 },
    { first: at(0, 1), count: 3 },
  ]);
  assert.deepEqual(
    [at(25, 15), at(35, 15), at(-5, 0)].map((point) => wide.contains(wide.cellAt(point))),
    [true, false, false],
  );
  assert.equal(new Triangles().append(wide).indexCount, 12);
  assert.deepEqual([...wide.texture({ first: at(-2, 0), columns: 4, rows: 1, cellsPerTexel: 2 })], [0, 255, 191, 0]);
  assertRefused(() => wide.texture({ columns: 0, rows: 1 }), "invalid_window");
  assertRefused(() => wide.unite(new CellSet({ ...tens, rows: 11 })), "other_grid");
  assert.equal(wide.clear().count, 0);
});

test("stored fog loads, is brushed, and is saved as in C++", () => {
  const stored = (name) => readFileSync(new URL(`../../../tests/compatibility/saved/${name}`, import.meta.url));
  const fog = new FogOfWar({ origin: at(-8, 4), cellSize: 0.5, columns: 300, rows: 70 });
  const known = new CellSet(fog.grid).load(stored("cells_1.bin"));
  fog.load(stored("fog_1.bin"));
  assert.deepEqual([fog.at(at(61, 0)), fog.at(at(62, 0)), fog.at(at(70, 0))], [Fog.explored, Fog.visible, Fog.unseen]);
  assert.deepEqual([...fog.save()], [...stored("fog_1.bin")]);
  assert.deepEqual([...fog.explored().save()], [...stored("cells_1.bin")]);
  assertRefused(() => fog.load(fog.save().subarray(0, 60)), "bytes_cut_short");
  assertRefused(() => fog.load(new Uint8Array(0)), "bytes_cut_short");

  const visible = fog.visible();
  fog.forget(known);
  assert.equal(fog.explored().count, 0);
  fog.explore(known);
  fog.reveal(visible);
  assert.deepEqual([...fog.save()], [...stored("fog_1.bin")]);
});

test("a fog is not taken for its grid, and is unseen off it", () => {
  const fog = new FogOfWar(tens);
  for (const make of [() => new FogOfWar(fog), () => new CellSet(fog), () => new FogOfWar(fog.visible())])
    assert.throws(make, { name: "TypeError", message: /write fog\.grid/ });
  assert.equal(fog.at(fog.cellAt(at(-1, 5))), Fog.unseen);
});
