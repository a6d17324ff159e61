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
  scene.setUserData(id, "crate");
  assertClose(cast().x, 70);
  scene.setEnabled(id, false);
  Body.scale(crate, 1, 2);
  assert.deepEqual([cast(), mirror.idOf(crate), scene.userData(id)], [null, id, "crate"]);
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

test("a ray enters a concave body once and leaves it once, wherever it was cut", () => {
  const random = randomNumbers(3);
  for (let i = 0; i < 50; i++) {
    const star = Array.from({ length: 9 + i }, (_, k) => {
      const [angle, radius] = [(2 * Math.PI * k) / (9 + i), random(30, 90)];
      return at(radius * Math.cos(angle), radius * Math.sin(angle));
    });
    const body = Bodies.fromVertices(random(-99, 99), random(-99, 99), [star], {}, false, 0, 0);
    const { scene, mirror, world } = mirrored(body);
    mirror.sync(world);
    const length = (sides) => sides.reduce((sum, { a, b }) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0);
    assertClose(length(scene.walls(mirror.idOf(body))), length(star.map((a, k) => ({ a, b: star.at(k - 1) }))));
  }
});

test("the parts of a compound stay solid where they overlap, and hollow where they go round a hole", () => {
  const tile = (x, y) => Bodies.rectangle(20 * x, 20 * y, 20, 20);
  const frame = [0, 1, 2, 3, 5, 6, 7, 8].map((i) => tile(i % 3, Math.floor(i / 3)));
  const heap = [tile(9, 0), tile(10, 0), tile(10, 0.5)];
  const { scene, mirror, world } = mirrored(Body.create({ parts: [...frame, ...heap] }));
  mirror.sync(world);
  const places = [at(20, 20), at(1, 21), at(41, 21), at(21, 1), at(200, 5), at(180, 5)];
  assert.deepEqual(
    places.map((place) => scene.solidsAt(place).length),
    [0, 1, 1, 1, 1, 1],
  );
  assertClose(scene.visible({ origin: at(20, 20) }).area, 400);
});

test("no sight passes between tiles that touch, at any size or angle, nor after they have moved", () => {
  for (const [size, angle] of [
    [32, 0],
    [25.6, 0],
    [10 / 3, 0],
    [7, 0.4],
  ]) {
    const turned = (x, y) => at(x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle));
    const tiles = Array.from({ length: 60 }, (_, i) => {
      const { x, y } = turned((i + 0.5) * size, i % 2);
      return Bodies.rectangle(x, y, size, size, { isStatic: true, angle });
    });
    const { scene, mirror, world } = mirrored(...tiles);
    for (const shift of [0, 0.1, 0.7]) {
      tiles.forEach((tile, i) => shift && Body.setPosition(tile, turned((i + 0.5) * size + shift, i % 2)));
      mirror.sync(world);
      for (let i = 1; i < 60; i++) {
        const ends = [turned(i * size + shift, -99), turned(i * size + shift, 99)];
        assert.ok(!scene.lineOfSight(...ends), `seam ${i} of size ${size}`);
      }
    }
  }
});

test("a compound blocks if its parts are no sensors, as it collides", () => {
  const parts = [Bodies.rectangle(0, 0, 20, 20), Bodies.rectangle(40, 0, 20, 20)];
  assert.equal(mirrored(Body.create({ parts, isSensor: true })).cast().x, -10);
});

test("syncMoves follows the engine and new bodies, and reads no static one", () => {
  const [floor, crate] = [Bodies.rectangle(0, 100, 400, 20, { isStatic: true }), Bodies.rectangle(0, 0, 20, 20)];
  const { engine, world, scene, mirror } = mirrored(floor, crate);
  const step = () => {
    Engine.update(engine, 1000 / 60);
    const { position } = floor;
    if (mirror.idOf(floor)) Object.defineProperty(floor, "position", { get: assert.fail, configurable: true });
    mirror.syncMoves(world);
    Object.defineProperty(floor, "position", { value: position, writable: true });
  };
  const heightAt = (x) => scene.raycast({ origin: at(x, -400), direction: at(0, 1) })?.point.y;
  for (let i = 0; i < 100; i++) step();
  assertClose(heightAt(0), 70, 0.01);
  Composite.add(world, Bodies.rectangle(100, 0, 20, 20, { isStatic: true }));
  Composite.remove(world, crate);
  step();
  assert.deepEqual([heightAt(0), heightAt(100)], [90, -10]);
  Body.translate(floor, at(0, 50));
  mirror.syncBody(floor);
  assertClose(heightAt(0), 140);
});

test("the scene is optimized for a new static body, and for one that has come to rest", (context) => {
  const [door, crate] = [Bodies.rectangle(0, 0, 9, 90, { isStatic: true }), Bodies.rectangle(99, 0, 9, 9)];
  const { world, scene, mirror } = mirrored(door, crate);
  const { mock } = context.mock.method(scene, "optimize");
  const counts = [null, crate, door, door, null, null].map((body) => {
    if (body) Body.translate(body, at(1, 0));
    mirror.sync(world);
    return mock.callCount();
  });
  assert.deepEqual(counts, [1, 1, 1, 1, 2, 2]);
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
  assert.deepEqual(cast(), { x: 200 - 2 ** -45, body: null });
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

test("syncMoves follows a body that is made static in a collision, until it stops", () => {
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const crate = Bodies.rectangle(100, 118, 20, 20);
  Composite.add(engine.world, [crate, Bodies.rectangle(100, 130, 200, 20, { isStatic: true })]);
  const scene = new Scene([0, 0, 600, 400]);
  const mirror = new MatterMirror(scene);
  for (let frame = 0; frame < 60; frame++) {
    Engine.update(engine, 16);
    if (frame === 0) Body.setStatic(crate, true);
    mirror.syncMoves(engine.world);
  }
  assertClose(scene.raycast({ origin: at(100, 0), direction: at(0, 1) }).distance, crate.position.y - 10);
});
