import assert from "node:assert/strict";
import { test } from "node:test";
import Matter from "matter-js";
import decomp from "poly-decomp";
import { Scene } from "sightline";
import { MatterMirror } from "sightline/matter";
import { assertClose, assertRefused, at, randomNumbers } from "./support.js";

const { Bodies, Body, Common, Composite, Engine, Query } = Matter;
Common.setDecomp(decomp);

/** A concave ring, with its mouth towards falling x. */
const cup = [at(0, 0), at(60, 0), at(60, 60), at(0, 60), at(0, 50), at(50, 50), at(50, 10), at(0, 10)];

function mirrored(...bodies) {
  const engine = Engine.create();
  const scene = new Scene([-500, -500, 500, 500]);
  const mirror = new MatterMirror(scene);
  Composite.add(engine.world, bodies);
  /** Syncs, and casts a ray along x from x = -400. */
  const cast = (y = 0, filter = {}) => {
    mirror.sync(engine.world);
    const hit = scene.raycast({ origin: at(-400, y), direction: at(1, 0) }, filter);
    return hit && { x: hit.point.x, body: mirror.bodyOf(hit.body) };
  };
  return { engine, world: engine.world, scene, mirror, cast };
}

test("a body is followed as it is moved, turned, scaled and removed", () => {
  const crate = Bodies.rectangle(0, 0, 40, 20);
  const { world, scene, mirror, cast } = mirrored(crate);
  assert.deepEqual(cast(), { x: -20, body: crate });
  const id = mirror.idOf(crate);
  Body.setPosition(crate, at(100, 0));
  Body.setAngle(crate, Math.PI / 2);
  assertClose(cast().x, 90);
  assert.equal(mirror.idOf(crate), id);
  Body.scale(crate, 3, 1);
  assertClose(cast().x, 70);
  Composite.remove(world, crate);
  assert.deepEqual([cast(), mirror.idOf(crate), mirror.bodyOf(id), scene.bodyCount], [null, null, null, 0]);
});

test("a compound blocks with its parts, and not with its hull", () => {
  const pair = Body.create({ parts: [Bodies.rectangle(0, -30, 20, 20), Bodies.rectangle(0, 30, 20, 20)] });
  const { cast } = mirrored(pair);
  assert.equal(cast(0), null);
  assert.deepEqual(cast(30), { x: -10, body: pair });
});

test("a concave body is hollow, and no light passes between its pieces", () => {
  const random = randomNumbers(1);
  for (let i = 0; i < 50; i++) {
    const body = Bodies.fromVertices(random(-99, 99), random(-99, 99), [cup], {}, false, 0.01, 0);
    assert.ok(body.parts.length > 3);
    const { scene, mirror, world } = mirrored(body);
    const { min } = body.bounds;
    const mouth = at(min.x + 1, min.y + 30);
    const angle = random(0, 7);
    Body.rotate(body, angle, mouth);
    mirror.sync(world);
    // The cone takes in the whole bottom of the cup, and ends on its sides.
    const view = { origin: mouth, facing: at(Math.cos(angle), Math.sin(angle)), fov: Math.PI / 2 };
    const { vertices, area } = scene.visible(view);
    assertClose(area, 49 * 40 - 20 * 20);
    assert.ok(vertices.every(({ x, y }) => Math.hypot(x - mouth.x, y - mouth.y) < 53));
  }
});

test("sensors block nothing, and categories are layers", () => {
  const sensor = Bodies.rectangle(-100, 0, 20, 20, { isSensor: true });
  const glass = Bodies.rectangle(0, 0, 20, 20, { collisionFilter: { category: 4 } });
  const parts = [Bodies.rectangle(80, 0, 20, 20, { isSensor: true }), Bodies.rectangle(100, 0, 20, 20)];
  const { scene, mirror, cast } = mirrored(sensor, glass, Body.create({ parts }));
  assert.equal(cast().body, glass);
  assert.deepEqual(scene.solidsAt(at(-100, 0)), [mirror.idOf(sensor)]);
  assert.equal(cast(0, { mask: ~4 }).x, 90);
  glass.collisionFilter.category = 2;
  assert.equal(cast(0, { mask: ~4 }).body, glass);
  sensor.isSensor = false;
  assert.equal(cast().body, sensor);
});

test("nested composites come and go, and the scene's own bodies stay", () => {
  const ball = Bodies.circle(0, 0, 10);
  const outer = Composite.add(Composite.create(), Composite.add(Composite.create(), ball));
  const { world, scene, cast } = mirrored(outer);
  scene.addSegment(at(200, -5), at(200, 5));
  assert.equal(cast().body, ball);
  Composite.remove(world, outer);
  assert.deepEqual(cast(), { x: 200, body: null });
});

test("only static bodies are offered to optimize()", () => {
  const crate = Bodies.rectangle(0, 0, 40, 20);
  const { world, scene, mirror } = mirrored(crate);
  for (const isStatic of [false, true, false]) {
    Body.setStatic(crate, isStatic);
    mirror.sync(world);
    assert.equal(scene.body(mirror.idOf(crate)).moving, !isStatic);
  }
});

test("a broken body is reported, and the others are still mirrored", () => {
  const [broken, sound] = [Bodies.rectangle(0, 0, 20, 20), Bodies.rectangle(100, 0, 20, 20)];
  const { world, scene, mirror, engine } = mirrored(broken, sound);
  Body.setPosition(broken, at(NaN, 0));
  assertRefused(() => mirror.sync(world), "not_finite");
  assert.deepEqual(scene.bodies(), [mirror.idOf(sound)]);
  assert.throws(() => mirror.sync(engine), /world must be a Matter.js composite/);
  assert.throws(() => new MatterMirror(engine), /scene must be a Scene/);
});

test("while a heap tumbles, the scene and Matter.js agree on what is where", () => {
  const random = randomNumbers(2);
  const heap = Array.from({ length: 30 }, (_, i) => {
    const [x, y] = [random(-100, 100), -70 * i];
    return i % 3 === 0 ? Bodies.fromVertices(x, y, [cup]) : Bodies.polygon(x, y, 3 + (i % 5), 25);
  });
  const bodies = [...heap, Bodies.rectangle(0, 200, 2000, 40, { isStatic: true })];
  const { engine, world, scene, mirror } = mirrored(...bodies);
  mirror.sync(world);
  scene.optimize();
  const ids = scene.bodies();
  let inside = 0;
  for (let step = 0; step < 400; step++) {
    Engine.update(engine, 1000 / 60);
    mirror.sync(world);
    for (let i = 0; i < 20; i++) {
      const point = at(random(-200, 200), random(-100, 220));
      const expected = Query.point(bodies, point).map((body) => mirror.idOf(body));
      assert.deepEqual(new Set(scene.solidsAt(point)), new Set(expected));
      inside += expected.length;
    }
  }
  assert.ok(inside > 1000);
  assert.deepEqual(scene.bodies(), ids, "no body was built again");
});
