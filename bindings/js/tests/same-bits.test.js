import assert from "node:assert/strict";
import { test } from "node:test";
import { FogOfWar, LitFaces, SoftLight, Triangles, VisibilityPolygon, VisibleRegion } from "sightline";
import { runNative, sceneOf } from "../native/index.js";
import { at } from "./support.js";

function meshOf(light) {
  const { vertices, vertexCount, indices, indexCount } = new Triangles(new Float64Array(0)).append(light);
  const vertex = (_, i) => [...vertices.subarray(i * Triangles.stride, (i + 1) * Triangles.stride)];
  return { vertices: Array.from({ length: vertexCount }, vertex), indices: [...indices.subarray(0, indexCount)] };
}

/** The questions of native/answers.cpp. */
function ask(scene, view, target) {
  const seen = new VisibilityPolygon();
  const fan = seen.buildRayFan(scene, view, 24).rays();
  const vertexRaysArea = seen.buildVertexRays(scene, view).area;
  seen.build(scene, view);
  const fog = new FogOfWar({ origin: at(...scene.bounds), cellSize: 3, columns: 12, rows: 10 });
  fog.reveal(seen);
  const ray = { origin: view.origin, direction: at(target.x - view.origin.x, target.y - view.origin.y) };
  return {
    fan,
    vertexRaysArea,
    visible: scene.visible(view),
    edges: seen.edges(),
    triangles: meshOf(seen),
    fraction: seen.seenFraction({ center: view.origin, radius: 9 }),
    fog: [...fog.cells()],
    faces: meshOf(new LitFaces().build(scene, seen, 0.3)),
    soft: meshOf(new SoftLight().build(scene, view, 0.2)),
    hit: scene.raycast(ray, view),
    hits: scene.raycastAll(ray, view),
    seenBodies: scene.seenBodies(view),
    region: meshOf(new VisibleRegion().build(scene, { ...view, elevation: { eye: 3.5, target: 0.25 } })),
  };
}

// JSON keeps every bit of a double, and a strict comparison tells even 0 from -0.
test("every kind of query gives the same bits as the C++ library", () => {
  const scenes = runNative("answers");
  assert.equal(scenes.flatMap(({ queries }) => queries).length, 90);
  for (const { level, extras, queries, gaps } of scenes) {
    const scene = sceneOf(level);
    for (const { points, options, transform } of extras) {
      scene.setTransform(scene.addPolygon(points, options), transform);
    }
    for (const { view, target, answers } of queries) assert.deepEqual(ask(scene, view, target), answers);
    assert.deepEqual(scene.findGaps(0.5), gaps);
  }
});
