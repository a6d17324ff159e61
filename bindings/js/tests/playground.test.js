import assert from "node:assert/strict";
import { test } from "node:test";
import { pathOf, serve, visit } from "./browser.js";
import { Stage } from "./stage.js";

const address = await serve(pathOf("../../../build/npm/web"));

const DEVICES = {
  "a desktop's mouse": { viewport: { width: 1280, height: 800 } },
  "a phone's touch": { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

/** Tests a scene on each device. */
function play(scene, sentence, use) {
  for (const [name, device] of Object.entries(DEVICES)) {
    test(`${sentence}, with ${name}`, () =>
      visit(address, device, async (page) => {
        const stage = new Stage(page, device);
        await stage.choose("link", scene);
        await page.locator(`form[name=${scene.toLowerCase()}]`).waitFor();
        const pageWidth = await page.locator("html").evaluate(({ scrollWidth }) => scrollWidth);
        assert.equal(pageWidth, device.viewport.width);
        await use(stage, device);
      }));
  }
}

play("Rays", "the fan follows the pointer round a wall", async (stage) => {
  const [before, behind] = [0.62, 0.78].map((across) => [across, 0.48]);
  await stage.expect({ blue: before, dark: behind });
  await stage.drag([0.5, 0.5], [0.9, 0.5]);
  await stage.expect({ dark: before, blue: behind });
});

play("Torch", "the torch casts shadows where it is held, and then wanders off", async (stage) => {
  const [before, behind] = [0.56, 0.8].map((across) => [across, 0.5]);
  await stage.hold([0.45, 0.5]);
  await stage.expect({ lit: before, dark: behind });
  await stage.release();
  await stage.hold([0.5, 0.5], [0.86, 0.5]);
  await stage.expect({ dark: before, lit: behind, white: [0.86, 0.5] });
  await stage.release();
  await stage.waitUntil(async () => !(await stage.shows("white", [0.86, 0.5])), "the torch stays put");
});

play("Physics", "each method is timed and shades the shelf, and the crate can be dragged", async (stage) => {
  await stage.drag([0.18, 0.1], [0.18, 0.04]);
  for (const method of ["Fan", "Vertex rays", "Exact"]) {
    await stage.choose("radio", method);
    await stage.expect({ lit: [0.06, 0.1], dark: [0.18, 0.33], red: [0.18, 0.22] });
    assert.match(await stage.page.locator("label", { hasText: method }).innerText(), /[1-9]\d* µs/);
  }
  await stage.hold([0.18, 0.22], [0.15, 0.15], [0.08, 0.12]);
  await stage.waitUntil(() => stage.shows("red", [0.08, 0.12]), "the crate does not follow");
  await stage.expect({ lit: [0.18, 0.22] });
});

play("Editor", "walls of each kind can be drawn, changed and erased", async (stage) => {
  // The viewer is 0.2 from the wall. From twice its height, the shadow is as long again.
  const [viewer, onWall, behind, farBehind] = [0.2, 0.4, 0.52, 0.72].map((across) => [across, 0.52]);
  async function change(kind, heights = { bottom: 0, top: 5 }) {
    await stage.choose("radio", "Change");
    await stage.choose("radio", kind);
    await stage.set(heights);
    await stage.drag(onWall);
    await stage.choose("button", "Reset fog");
  }

  await stage.choose("button", "Clear map");
  await stage.set({ cone: 360, range: 1200, eye: 2 });
  await stage.drag(viewer);
  await stage.expect({ lit: behind });
  await stage.choose("radio", "Draw");
  await stage.drag([0.4, 0.2], [0.4, 0.8]);
  await stage.expect({ explored: behind });

  for (const [kind, shade] of Object.entries({ Window: "lit", "One-way": "dark", Terrain: "lit" })) {
    await change(kind);
    await stage.expect({ [shade]: behind });
  }
  await change("Wall", { top: 1 });
  await stage.expect({ dark: behind, lit: farBehind });
  await change("Wall", { top: 5, bottom: 1 });
  await stage.expect({ lit: behind, dark: farBehind });

  await change("Door");
  await stage.expect({ dark: behind });
  await stage.choose("radio", "Look");
  for (const shade of ["lit", "explored"]) {
    await stage.drag(onWall);
    await stage.expect({ [shade]: behind });
  }
  await stage.choose("radio", "Erase");
  await stage.drag(onWall);
  await stage.expect({ lit: behind });
});

play("Editor", "the manor's gaps can be closed, and its viewer turned and narrowed", async (stage, { isMobile }) => {
  /** From the units of the map, which is turned on a phone. */
  const at = (x, y) => (isMobile ? [1 - y / 600, x / 960] : [x / 960, y / 600]);
  const pastGap = at(336, 500);
  await stage.expect({ lit: pastGap, dark: at(250, 315) });
  await stage.choose("button", "Close gaps");
  assert.equal(await stage.page.locator("[name=status]").innerText(), "Gaps closed: 3.");
  await stage.expect({ explored: pastGap });

  await stage.drag(at(isMobile ? 434 : 386, 310), at(200, 310));
  await stage.expect({ lit: at(250, 345), explored: at(580, 400) });
  await stage.set({ cone: 20, range: 100 });
  await stage.expect({ lit: at(250, 315), explored: at(250, 345) });
  await stage.expect({ explored: at(200, 315) });
});
