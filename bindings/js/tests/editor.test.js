// Drawing with an unsteady hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onStage, PHONE, play } from "./stage.js";
import { brightOutside, clear, onEmptyMap, placesOn, wallsOf } from "./workbench.js";

const distanceFrom = ({ a, b }, { x, y }) =>
  Math.abs((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / Math.hypot(b.x - a.x, b.y - a.y);
const kindsOf = async (stage) => (await wallsOf(stage)).map(({ kind }) => kind).sort();

onEmptyMap("a room whose corners miss is sealed, and dark outside", async (stage, at) => {
  await stage.drag(at(203, 166), at(330, 170, 0, 2), at(473, 193));
  await stage.drag(at(473, 193, 3, 2), at(460, 437));
  await stage.drag(at(460, 437, -3, 2), at(188, 410));
  await stage.drag(at(188, 410, -2, -3), at(203, 166, -2, 3));
  assert.equal((await wallsOf(stage)).length, 4);
  assert.equal(await brightOutside(stage, at(165, 145), at(495, 460)), 0);

  // A wall that stops short of two slanting ones shuts off half the room.
  await stage.drag(at(400, 190), at(395, 424));
  await stage.expect({ dark: at(435, 300), lit: at(260, 300) });
  const walls = await wallsOf(stage);
  assert.equal(walls.length, 5);
  assert.ok(distanceFrom(walls[0], walls[4].a) < 1e-9 && distanceFrom(walls[2], walls[4].b) < 1e-9);
});

onEmptyMap("an end that is near the grid lands on it", async (stage, at) => {
  await stage.drag(at(600, 120, 2, -1), at(600, 480, -2, 1));
  assert.deepEqual(
    (await wallsOf(stage)).map(({ a, b }) => [a, b]),
    [
      [
        { x: 600, y: 120 },
        { x: 600, y: 480 },
      ],
    ],
  );
});

onEmptyMap("a door, a window or a one-way wall takes the place of a stretch of wall", async (stage, at) => {
  const behind = at(620, 310);
  await stage.drag(at(490, 20), at(530, 580));
  for (const [kind, shade] of Object.entries({ Window: "lit", "One-way": "dark", Door: "dark" })) {
    await stage.choose(kind);
    await stage.drag(at(506, 250, 2, -2), at(515, 370, -3, 2));
    await stage.expect({ [shade]: behind, dark: at(615, 75) });
    assert.equal((await wallsOf(stage)).length, 3);
  }
  await stage.choose("Look");
  for (const shade of ["lit", "explored"]) {
    await stage.drag(at(511, 310, 2, 2));
    await stage.expect({ [shade]: behind });
  }
});

onEmptyMap("walls can be changed to each kind and height", async (stage, at) => {
  // The viewer is 150 from the wall. From twice its height, the shadow is as long again.
  const [onWall, behind, farBehind] = [480, 560, 700].map((x) => at(x, 315));
  await stage.drag(at(480, 120), at(480, 480));
  await stage.choose("Change");
  for (const [kind, heights, shades] of [
    ["Terrain", {}, { lit: behind }],
    ["Wall", { top: 1 }, { dark: behind, lit: farBehind }],
    ["Wall", { top: 5, bottom: 1 }, { lit: behind, dark: farBehind }],
  ]) {
    await stage.choose(kind);
    assert.match(await stage.text("kindLine"), RegExp(kind, "i"));
    await stage.set(heights);
    await stage.drag(onWall);
    await stage.expect(shades);
  }
});

onEmptyMap("a slip erases one wall, and a quick drag all that it crosses", async (stage, at) => {
  await stage.drag(at(60, 60), at(180, 60));
  await stage.drag(at(180, 60), at(180, 180));
  for (let x = 480; x <= 840; x += 90) await stage.drag(at(x, 120), at(x, 480));
  await stage.choose("Erase");
  // It presses the first wall, and slips across the second.
  await stage.drag(at(180, 60, -3, 1), at(180, 60, -1, 1), at(180, 60, 2, 1));
  assert.equal((await wallsOf(stage)).length, 6);
  await stage.drag(at(420, 300), at(900, 330));
  assert.equal((await wallsOf(stage)).length, 1);
  await stage.choose("Undo");
  assert.equal((await wallsOf(stage)).length, 6);
});

play("editor", "edits are undone and redone, by button and by key", async (stage) => {
  const at = placesOn(stage);
  const garden = at(700, 290);
  await stage.drag(at(330, 310), at(330, 310, 20, 20), at(130, 340));
  await stage.set({ range: 100 });
  await stage.choose("Clear map");
  await stage.expect({ dark: garden });
  await stage.choose("Undo");
  const { length } = await wallsOf(stage);
  assert.ok(length > 50);
  await stage.expect({ explored: garden });
  await stage.choose("Redo");
  assert.equal((await wallsOf(stage)).length, 0);

  const { keyboard } = stage.page;
  await keyboard.down("Control");
  for (const [key, count] of [
    ["z", length],
    ["z", length],
    ["y", 0],
  ]) {
    await keyboard.press(key);
    assert.equal((await wallsOf(stage)).length, count);
  }
});

onEmptyMap("a gap is closed with the kind of its walls, and the join goes with them", async (stage, at) => {
  const { width } = await stage.box();
  const gap = (10 * (stage.hasTouch ? 600 : 960)) / width;
  const wall = (kind, top, x, from, to) => ({ a: { x, y: from }, b: { x, y: to }, kind, bottom: 0, top });
  const pairs = [
    ["window", 5, 480],
    ["wall", 1, 720],
  ].flatMap((own) => [wall(...own, 0, 300), wall(...own, 300 + gap, 600)]);
  await stage.page.evaluate((walls) => {
    const { localStorage } = globalThis;
    localStorage.setItem(
      "sightline.map",
      JSON.stringify({ ...JSON.parse(localStorage.getItem("sightline.map")), walls }),
    );
  }, pairs);
  await stage.reload();
  await stage.choose("Close gaps");
  const joins = (await wallsOf(stage)).filter(({ isJoin }) => isJoin);
  assert.deepEqual(joins.map(({ kind, top }) => `${kind} ${top}`).sort(), ["wall 1", "window 5"]);
  await stage.choose("Erase");
  await stage.drag(at(480, 100));
  assert.deepEqual(await kindsOf(stage), ["wall", "wall", "wall", "window"]);
});

onEmptyMap("a door opens when it is pressed from close by, and the viewer stays", async (stage, at) => {
  await stage.drag(at(338, 20), at(338, 580));
  await stage.choose("Door");
  await stage.drag(at(338, 250), at(338, 370));
  await stage.choose("Look");
  await stage.drag(at(340, 310), at(340, 310, 1, 1));
  await stage.expect({ lit: at(500, 330) });
  await stage.drag(at(340, 310));
  await stage.expect({ explored: at(500, 330), lit: at(200, 330) });
});

onEmptyMap("a loop becomes a boulder", async (stage, at) => {
  const loop = Array.from({ length: 23 }, (_, i) =>
    at(600 + 70 * Math.cos(0.27 * i), 310 + 60 * Math.sin(0.27 * i), i % 2, 0),
  );
  await stage.drag(...loop);
  const walls = await wallsOf(stage);
  assert.ok(walls.length >= 6);
  assert.deepEqual(walls.at(-1).b, walls[0].a);
  await stage.expect({ dark: at(610, 315), lit: at(480, 315) });
});

onEmptyMap("Escape drops a stroke", async (stage, at) => {
  await stage.hold(at(480, 120), at(480, 480));
  await stage.page.keyboard.press("Escape");
  await stage.move(at(480, 500));
  await stage.release();
  assert.deepEqual(await wallsOf(stage), []);
});

test("a cancelled touch or a pinch drops a stroke", () =>
  onStage("editor", PHONE, async (stage) => {
    const at = placesOn(stage);
    await clear(stage);
    await stage.hold(at(480, 120), at(480, 480));
    await stage.point("cancel");
    await stage.hold(at(480, 120), at(480, 480));
    const fingers = [
      { ...(await stage.inWindow(at(480, 480))), id: 0 },
      { ...(await stage.inWindow(at(700, 300))), id: 1 },
    ];
    await stage.point("down", ...fingers);
    await stage.release();
    assert.deepEqual(await wallsOf(stage), []);
  }));

onEmptyMap("keys walk the viewer as far as a wall, and open a door", async (stage, at) => {
  await stage.choose("Door");
  await stage.drag(at(390, 20), at(390, 580));
  const { keyboard } = stage.page;
  await keyboard.down(stage.hasTouch ? "ArrowDown" : "d");
  await stage.waitUntil(
    () => stage.shows("white", at(381, 310)).then(async (is) => is && !(await stage.shows("white", at(366, 310)))),
    "it does not walk",
  );
  for (let i = 0; i < 5; i++) await stage.expect({ dark: at(500, 400) });
  await keyboard.press("e");
  await stage.expect({ lit: at(500, 400) });
});

play("editor", "the manor's gaps can be closed, and its viewer turned and narrowed", async (stage) => {
  const at = placesOn(stage);
  const pastGap = at(336, 500);
  await stage.expect({ lit: pastGap, dark: at(250, 315) });
  await stage.choose("Close gaps");
  assert.equal(await stage.text("status"), "Gaps closed: 3.");
  await stage.expect({ dark: pastGap });

  await stage.drag(stage.hasTouch ? at(330, 310, 0, 50) : at(330, 310, 50, 0), at(200, 310));
  await stage.expect({ lit: at(250, 345), explored: at(580, 400) });
  await stage.set({ cone: 20, range: 100 });
  await stage.expect({ explored: at(250, 345) });
  await stage.expect({ explored: at(200, 315) });
});
