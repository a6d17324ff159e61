import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { Fog, FogOfWar, Triangles, VisibilityPolygon } from "sightline";
import { addScreen, assertClose, assertRefused, at, box, emptyScene } from "./support.js";

const view = { origin: at(10, 50) };

/** The engine's memory is an array buffer, which V8 counts as external. */
const externalBytes = () => getHeapStatistics().external_memory;

test("results outlast later calls, their scene, and the growth of the memory", () => {
  const scene = emptyScene();
  addScreen(scene, 40);
  const seen = new VisibilityPolygon().build(scene, view);
  const fog = new FogOfWar({ columns: 2, rows: 1, cellSize: 50 });
  fog.reveal(seen);
  const { vertices, indices } = new Triangles().append(seen);
  const results = [scene.visible(view), scene.sightMatrix([view.origin, at(90, 50)]), fog.cells(), vertices, indices];
  const copies = structuredClone(results);

  scene.visible({ origin: at(90, 50) });
  scene.sightMatrix([view.origin, view.origin]);
  scene.dispose();
  const before = externalBytes();
  new FogOfWar({ columns: 8000, rows: 8000 }).dispose();
  assert.ok(externalBytes() > before + 50e6, "the memory has grown");

  assert.deepEqual(results, copies);
  assertClose(seen.area, 4000);
  assert.deepEqual(fog.cells(), Uint8Array.of(Fog.visible, Fog.unseen));
});

test("dispose frees the memory, and any later use throws", () => {
  // Together these are twice as large as the memory can be.
  for (let i = 0; i < 64; i++) new FogOfWar({ columns: 8192, rows: 8192 }).dispose();

  const scene = emptyScene();
  const id = addScreen(scene, 40);
  const seen = new VisibilityPolygon();
  scene.dispose();
  scene.dispose();
  assertRefused(() => scene.visible(view), "disposed");
  assertRefused(() => scene.userData(id), "disposed");
  assertRefused(() => seen.build(scene, view), "disposed");
  seen.dispose();
  assertRefused(() => seen.area, "disposed");
});

test("a game loop makes no garbage", () => {
  const scene = emptyScene();
  const crate = scene.addPolygon(box(-5, -5, 5, 5), { moving: true });
  const pose = { position: at(50.5, 50.5), angle: 0.5 };
  const guard = { origin: at(10.5, 50.5), range: 70.5, fov: 1.5, ignore: [addScreen(scene, 20)] };
  const seen = new VisibilityPolygon();
  const triangles = new Triangles();
  const fog = new FogOfWar({ columns: 4, rows: 4, cellSize: 25 });
  const [coordinates, hits, cells] = [new Float32Array(400), new Float64Array(5), new Uint8Array(16)];
  const rays = Float64Array.of(30, 50, 1, 0);

  function play(frames) {
    for (let i = 0; i < frames; i++) {
      pose.angle += 0.01;
      scene.setTransform(crate, pose);
      seen.build(scene, guard).writeVertices(coordinates);
      seen.contains(pose.position);
      triangles.clear().append(seen);
      scene.lineOfSight(guard.origin, pose.position);
      scene.raycastMany(rays, hits);
      scene.raycastMany(rays, coordinates);
      fog.beginFrame();
      fog.reveal(seen);
      fog.cells(cells);
    }
  }

  /** Infinite if there was so much that the collector ran. */
  function bytesPerFrame(frames) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    play(frames);
    const after = getHeapStatistics().used_heap_size;
    return profiler.stop().statistics.length > 0 ? Infinity : (after - before) / frames;
  }

  // Numbers are boxed until the optimizing compiler has had its turn. The smallest object has 12 bytes.
  let least = Infinity;
  for (let round = 0; round < 30 && least >= 1; round++) least = Math.min(least, bytesPerFrame(10_000));
  assert.ok(least < 1, `${least} bytes for each frame`);
});

test("the memory grows in a few large steps", async (context) => {
  const { mock } = context.mock.method(globalThis.WebAssembly.Memory.prototype, "grow");
  const fresh = await import(`${import.meta.resolve("sightline")}?growth`);
  await fresh.init();
  // 64 MB in all, which is 2 MB grown by half nine times.
  const fogs = Array.from({ length: 1024 }, () => new fresh.FogOfWar({ columns: 256, rows: 256 }));
  assert.ok(mock.callCount() > 0 && mock.callCount() < 12, `${mock.callCount()} steps`);
  for (const fog of fogs) fog.dispose();
});
