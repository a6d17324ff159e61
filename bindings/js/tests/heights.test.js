import assert from "node:assert/strict";
import { test } from "node:test";
import { LitFaces, SoftLight, VisibleRegion } from "sightline";
import { assertClose, at, emptyScene } from "./support.js";

function yardWithCrate(top) {
  const scene = emptyScene();
  const crate = scene.addPolygon([at(40, 40), at(60, 40), at(60, 60), at(40, 60)], { heights: { bottom: 0, top } });
  return { scene, crate };
}

test("a sloping ray gives the exact height of the top that it lands on, and its height at a wall", () => {
  const { scene, crate } = yardWithCrate(0.7);
  const ray = { origin: at(10, 50), direction: at(1, 0) };
  const hits = scene.raycastAll(ray, { range: 80, elevation: { eye: 1.4, target: 0 } });
  assert.deepEqual(
    hits.map((hit) => [hit.body, hit.normal.x]),
    [
      [crate, 0],
      [crate, -1],
    ],
  );
  assert.equal(hits[0].height, 0.7);
  assertClose(hits[1].height, 1.4 * (30 / 80));
  assert.equal(
    scene.raycast({ ...ray, origin: at(50, 50) }, { range: 0, elevation: { eye: 9, target: -9 } }).height,
    0.7,
  );
});

test("the sun casts a shadow that ends", () => {
  const { scene, crate } = yardWithCrate(10);
  const [sun, box] = [{ toward: at(1, 0) }, [0, 0, 100, 100]];
  assert.deepEqual(
    [29, 31].map((x) => scene.inSunlight(sun, at(x, 50))),
    [true, false],
  );
  const lit = new VisibleRegion().buildSunlit(scene, sun, box);
  assertClose(lit.area, 10_000 - 30 * 20);
  assert.deepEqual(
    lit.rings().map((ring) => ring.length),
    [4, 4],
  );
  assertClose(lit.seenFraction({ center: at(30, 50), radius: 5 }), 0.5);
  assertClose(lit.seenFraction({ a: at(20, 50), b: at(60, 50) }), 0.25);
  assertClose(new LitFaces().build(scene, lit, 2).area, 2 * 20);
  assert.equal(lit.isCurrentSunlit(scene, sun, box), true);
  scene.remove(crate);
  assert.equal(lit.isCurrentSunlit(scene, sun, box), false);
  assert.throws(() => lit.buildSunlit(scene, { ...sun, slope: -1 }, box), { code: "invalid_slope" });
  assert.deepEqual(lit.rings(), []);
  assert.throws(() => scene.inSunlight({ direction: at(1, 0) }, at(0, 0)), /write toward/);
});

test("a soft light slopes over a crate", () => {
  const { scene } = yardWithCrate(1);
  const light = new SoftLight().build(scene, { origin: at(30, 50), elevation: { eye: 2, target: 0 } }, 2);
  assert.deepEqual(
    [35, 70, 95].map((x) => light.coverageAt(at(x, 50))),
    [1, 0, 1],
  );
});
