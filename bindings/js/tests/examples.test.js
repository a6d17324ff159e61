// The examples, on the real libraries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { colorsAt, pathOf, serve, visit } from "./browser.js";

const address = await serve(pathOf(".."));
const open = (name, use) => visit(`${address}examples/${name}/`, { viewport: { width: 800, height: 500 } }, use);

/** Waits until `holds` is true of the colours at some places. */
async function until(page, places, holds) {
  for (let tries = 0; ; tries++) {
    const colors = await colorsAt(page, ...places);
    if (holds(colors)) return;
    assert.ok(tries < 40, `the page shows ${JSON.stringify(colors.slice(0, 8))}`);
  }
}

const block = (x, y, step) =>
  Array.from({ length: 100 }, (_, i) => [x + step * (i % 10), y + step * Math.floor(i / 10)]);
const brightest = (colors) => Math.max(...colors.flat());

test("in p5.js, the fan follows the mouse round a wall", () =>
  open("p5", async (page) => {
    const places = [...block(500, 235, 1), ...block(620, 235, 1)];
    await until(page, places, (colors) => brightest(colors.slice(0, 100)) > 150 && brightest(colors.slice(100)) < 40);
    await page.mouse.move(700, 240);
    await until(page, places, (colors) => brightest(colors.slice(0, 100)) < 40 && brightest(colors.slice(100)) > 150);
  }));

test("in Phaser, the lights fill the cellar and keep out of its shut room", () =>
  open("phaser", (page) =>
    until(page, [...block(200, 100, 30), ...block(612, 40, 15)], (colors) => {
      const shut = brightest(colors.slice(100));
      return colors.slice(0, 100).filter((color) => brightest(color) > 80).length > 50 && shut > 0 && shut < 30;
    }),
  ));

test("in PixiJS, a door opens a room, and the fog remembers it after a reload", () =>
  open("pixi", async (page) => {
    const [unseen, explored, lit] = ["14,17,32", "52,60,96", "224,189,124"];
    const shows = (shades) =>
      until(
        page,
        [
          [450, 250],
          [150, 400],
        ],
        (colors) => String(colors) === String(shades),
      );
    await shows([unseen, unseen]);
    await page.mouse.click(350, 250);
    await shows([lit, unseen]);
    // The window is clear from one square away.
    await page.mouse.move(125, 225);
    await page.mouse.down();
    await page.mouse.move(200, 280, { steps: 3 });
    await page.mouse.up();
    await shows([lit, lit]);
    await page.reload();
    await shows([explored, explored]);
  }));
