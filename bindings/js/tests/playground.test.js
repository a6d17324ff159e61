import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit } from "./browser.js";
import { folder, write } from "./installed.js";
import { address, DESKTOP, onStage, PHONE, play } from "./stage.js";

const SCREENS = ["Torch", "Rays", "Physics", "Sun", "Team", "Editor"];

const pictureOf = (stage) => stage.page.$eval("canvas", (canvas) => canvas.toDataURL());

/** Runs in the page. In how many of so many frames the crate's colour shows in the upper half of the canvas. */
async function countFramesWithCrate(frames) {
  const canvas = globalThis.document.querySelector("canvas");
  const [width, height] = [canvas.width, canvas.height >> 1];
  const pen = new globalThis.OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  let count = 0;
  for (let i = 0; i < frames; i++) {
    await new Promise(globalThis.requestAnimationFrame);
    pen.drawImage(canvas, 0, 0);
    if (new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer).includes(0xff4f52f0)) count++;
  }
  return count;
}

play("rays", "the fan follows the pointer round a wall", async (stage) => {
  const [before, behind] = [0.62, 0.78].map((across) => [across, 0.48]);
  await stage.expect({ blue: before, dark: behind });
  await stage.drag([0.45, 0.5], [0.9, 0.5]);
  await stage.expect({ dark: before, blue: behind });
});

play("torch", "the torch casts shadows where it is held, and then wanders off", async (stage) => {
  const [before, behind] = [0.56, 0.8].map((across) => [across, 0.5]);
  await stage.choose("Motion");
  await stage.drag([0.45, 0.5]);
  await stage.expect({ lit: before, dark: behind });
  await stage.drag([0.45, 0.5], [0.86, 0.5]);
  await stage.expect({ dark: before, lit: behind, white: [0.86, 0.5] });
  await stage.choose("Motion");
  await stage.waitUntil(async () => !(await stage.shows("white", [0.86, 0.5])), "the torch stays put");
});

test("the torch's glow stops at a wall, and it is drawn at the screen's density", () =>
  onStage("torch", { ...DESKTOP, deviceScaleFactor: 3, reducedMotion: "reduce" }, async (stage) => {
    const { width } = await stage.box();
    assert.equal(await stage.page.$eval("canvas", (canvas) => canvas.width), 3 * width);
    // The block's west face is 27 units from its middle, and the world is about as wide in units as in pixels.
    await stage.set({ flame: 14 });
    await stage.drag([0.68, 0.5, -34, 0]);
    await stage.expect({ stone: [0.68 - 17 / width, 0.5], lit: [0.68 - 60 / width, 0.5] });
  }));

play("physics", "each method is timed and shades the shelf, and the crate can be dragged", async (stage) => {
  await stage.choose("Motion");
  await stage.drag([0.18, 0.04]);
  for (const [method, name] of Object.entries({ Fan: "fan", "Vertex rays": "corners", Exact: "exact" })) {
    await stage.choose(method);
    await stage.expect({ lit: [0.06, 0.1], dark: [0.18, 0.33], red: [0.18, 0.22] });
    assert.match(await stage.text(name), /[1-9]\d* µs/);
  }
  // The hand misses the crate by a few pixels.
  await stage.hold([0.18, 0.22, stage.hasTouch ? -26 : -32, 0], [0.15, 0.15], [0.06, 0.1]);
  await stage.waitUntil(() => stage.shows("lit", [0.18, 0.22]), "the crate does not follow");
  await stage.expect({ white: [0.18, 0.04] });
});

test("a body that is held at the bottom edge stays in the hand", () =>
  onStage("physics", { ...DESKTOP, reducedMotion: "reduce" }, async (stage) => {
    // Held from above its top, it hangs wholly out of the world.
    await stage.hold([0.18, 0.22, 0, -36], [0.04, 0.15], [0.03, 0.6], [0.03, 1.1]);
    await stage.waitUntil(async () => (await stage.page.evaluate(countFramesWithCrate, 5)) === 0, "the crate stays up");
    assert.equal(await stage.page.evaluate(countFramesWithCrate, 180), 0);
    await stage.move([0.03, 0.9]);
    await stage.waitUntil(() => stage.shows("red", [0.03, 0.95]), "the crate is lost");
  }));

play("sun", "shadows turn with the hour, and the walker knows whether it is in one", async (stage) => {
  await stage.choose("Motion");
  const [west, east] = [0.38, 0.62].map((across) => [across, 0.5]);
  await stage.set({ hour: 6 });
  await stage.expect({ shaded: west, lit: [0.5, 0.96] });
  await stage.drag(west);
  await stage.ready();
  assert.equal(await stage.text("walker"), "In the shade");
  await stage.set({ hour: 12 });
  await stage.expect({ lit: east, shaded: [0.5, 0.4] });
  assert.equal(await stage.text("walker"), "In the sun");
});

test("the team lifts the fog, and forgets it on request", () =>
  onStage("team", { ...DESKTOP, reducedMotion: "reduce" }, async (stage) => {
    const corner = [0.9, 0.85];
    await stage.expect({ dark: corner, lit: [0.43, 0.55] });
    await stage.hold([0.52, 0.5], [0.86, 0.85]);
    await stage.expect({ lit: corner });
    await stage.move([0.52, 0.5]);
    await stage.release();
    await stage.expect({ explored: corner });
    await stage.choose("Reset fog");
    await stage.expect({ dark: corner });
    assert.match(await stage.text("spotted"), /^[1-9] of 10$/);
  }));

test("each screen has its own title, and stands still under reduced motion", () =>
  onStage("torch", { ...DESKTOP, reducedMotion: "reduce" }, async (stage) => {
    for (const screen of SCREENS) {
      await stage.choose(screen);
      assert.equal(await stage.page.title(), `${screen} · Sightline`);
      const first = await pictureOf(stage);
      for (let i = 0; i < 3; i++) await stage.ready();
      assert.ok(first === (await pictureOf(stage)), `${screen} moves`);
    }
  }));

test("going back ends a drag", () =>
  onStage("rays", DESKTOP, async (stage) => {
    await stage.choose("Editor", "Clear map", "Draw");
    await stage.hold([0.2, 0.2], [0.2, 0.8]);
    await stage.page.goBack();
    await stage.ready();
    await stage.release();
    await stage.page.goForward();
    await stage.move([0.1, 0.8], [0.2, 0.8]);
    await stage.expect({ dark: [0.2, 0.5] });
  }));

test("the scene and its controls fit one screen, on a tablet and on a phone either way up", () =>
  onStage("torch", { ...PHONE, reducedMotion: "reduce" }, async (stage) => {
    for (const [width, height] of [
      [390, 844],
      [844, 390],
      [768, 1024],
      [1024, 768],
    ]) {
      await stage.page.setViewportSize({ width, height });
      for (const screen of SCREENS) {
        await stage.choose(screen);
        const [canvas, aside] = [await stage.box(), await stage.box("aside")];
        const where = `${screen} at ${width} by ${height}`;
        assert.ok(Math.max(canvas.bottom, aside.bottom) <= height && aside.right <= width, where);
        assert.ok(canvas.width * canvas.height > 0.35 * width * height, where);
        assert.ok(await stage.page.$eval("aside", (own) => own.scrollHeight <= own.clientHeight), where);
      }
    }
  }));

test("a swipe scrolls the page, and leaves the viewer where it is", () =>
  onStage("editor", PHONE, async (stage) => {
    const before = await pictureOf(stage);
    const { x, y } = await stage.inWindow([0.2, 0.9]);
    await stage.point("down", { x, y });
    for (let i = 1; i <= 6; i++) await stage.point("move", { x, y: y - 30 * i });
    await stage.release();
    await stage.waitUntil(() => stage.page.evaluate(() => globalThis.scrollY > 50), "the page does not scroll");
    assert.ok(before === (await pictureOf(stage)));
  }));

test("the footer's sample runs as it is, and its links lead to the docs", async () => {
  await visit(address, DESKTOP, async (page) => {
    write("sample.html", await page.locator("footer pre").textContent());
    await page.getByRole("link", { name: "JavaScript manual" }).click();
    await page.getByRole("link", { name: "rules of sight" }).click();
    await page.getByRole("heading", { name: "The rules of sight" }).waitFor();
  });
  // The wall hides a trapezoid from 100 high to 400 over a length of 300, and the strip of 100 behind that.
  await visit(`${await serve(folder)}sample.html`, {}, (page) => page.getByText("area of 125000.").waitFor());
});
