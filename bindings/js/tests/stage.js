// Works the playground as a person would. A place is [across, down] the canvas, from 0 to 1.

import assert from "node:assert/strict";

const SHADES = {
  dark: ([red, green, blue]) => Math.max(red, green, blue) < 50,
  lit: ([red, green, blue]) => red + green + blue > 130 && red >= blue,
  blue: ([red, , blue]) => blue > 75 && blue > red,
  explored: ([red, , blue]) => red < 70 && blue > 85 && blue < 115,
  red: ([red, green]) => red > 220 && green < 100,
  white: (color) => Math.min(...color) > 240,
};

/** Runs in the page. It reads a copy, since Chromium warns of a canvas that is read often. */
async function readPixel(canvas, [across, down]) {
  for (let i = 0; i < 2; i++) await new Promise(globalThis.requestAnimationFrame);
  const pen = new globalThis.OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(canvas, -Math.floor(across * canvas.width), -Math.floor(down * canvas.height));
  return [...pen.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

export class Stage {
  #fingers;

  constructor(page, { hasTouch = false }) {
    this.page = page;
    this.canvas = page.locator("canvas");
    this.#fingers = hasTouch && page.context().newCDPSession(page);
  }

  async #point(action, place) {
    if (action === "down") await this.canvas.scrollIntoViewIfNeeded();
    const box = await this.canvas.boundingBox();
    const touchPoints = place ? [{ x: box.x + place[0] * box.width, y: box.y + place[1] * box.height }] : [];
    if (this.#fingers) {
      const type = { down: "touchStart", move: "touchMove", up: "touchEnd" }[action];
      await (await this.#fingers).send("Input.dispatchTouchEvent", { type, touchPoints });
    } else {
      for (const { x, y } of touchPoints) await this.page.mouse.move(x, y);
      if (action !== "move") await this.page.mouse[action]();
    }
  }

  /** Presses at the first place, moves through the others, and stays down. */
  async hold(first, ...others) {
    await this.#point("down", first);
    for (const place of others) await this.#point("move", place);
  }

  release() {
    return this.#point("up");
  }

  async drag(...places) {
    await this.hold(...places);
    await this.release();
  }

  /** Presses a link, a button or a choice. */
  async choose(role, name) {
    await this.page.getByRole(role, { name })[this.#fingers ? "tap" : "click"]();
  }

  async set(sliders) {
    for (const [name, value] of Object.entries(sliders)) {
      await this.page.locator(`form:visible [name=${name}]`).fill(String(value));
    }
  }

  async shows(shade, place) {
    return SHADES[shade](await this.canvas.evaluate(readPixel, place));
  }

  /** Takes a place for each shade, such as `{ lit: [0.5, 0.5] }`. */
  async expect(places) {
    for (const [shade, place] of Object.entries(places)) {
      const color = await this.canvas.evaluate(readPixel, place);
      assert.ok(SHADES[shade](color), `(${place}) should be ${shade}, but is rgb(${color})`);
    }
  }

  async waitUntil(condition, message) {
    for (let tries = 0; !(await condition()); tries++) assert.ok(tries < 200, message);
  }
}
