// Works the playground as a person would. A place is [across, down] the canvas, from 0 to 1.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathOf, serve, visit } from "./browser.js";

const SHADES = {
  shaded: ([red, green, blue]) => blue > green && green > red && blue < 110,
  stone: (color) => String(color) === "35,38,56",
  dark: ([red, green, blue]) => Math.max(red, green, blue) < 50,
  lit: ([red, green, blue]) => red + green + blue > 130 && red >= blue,
  blue: ([red, , blue]) => blue > 75 && blue > red,
  explored: ([red, , blue]) => red < 70 && blue > 85 && blue < 115,
  red: ([red, green]) => red > 220 && green < 100,
  white: (color) => Math.min(...color) > 240,
};

/** Runs in the page. It reads a copy, since Chromium warns of a canvas that is read often. */
async function readPixel([across, down]) {
  const canvas = globalThis.document.querySelector("canvas");
  for (let i = 0; i < 2; i++) await new Promise(globalThis.requestAnimationFrame);
  const pen = new globalThis.OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(canvas, -Math.floor(across * canvas.width), -Math.floor(down * canvas.height));
  return [...pen.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

/** Runs in the page. The middle of the link, button or choice that shows with a text. */
function findControl(text) {
  const control = [...globalThis.document.querySelectorAll("nav a, button, label")].find(
    (own) => own.checkVisibility({ visibilityProperty: true }) && own.textContent.trim().startsWith(text),
  );
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Stage {
  #fingers;

  constructor(page, { hasTouch = false }) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.#fingers = hasTouch && page.context().newCDPSession(page);
  }

  async ready() {
    await this.page.waitForSelector('body[aria-busy="false"]');
    await this.page.evaluate(readPixel, [0, 0]);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  box(selector = "canvas") {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  text(name) {
    return this.page.$eval(`form:not([hidden]) output[name=${name}]`, (output) => output.value);
  }

  /** Takes points of the window. A mouse goes to the first. */
  async point(action, ...touchPoints) {
    if (this.#fingers) {
      const type = { down: "touchStart", move: "touchMove", up: "touchEnd", cancel: "touchCancel" }[action];
      await (await this.#fingers).send("Input.dispatchTouchEvent", { type, touchPoints });
    } else {
      for (const { x, y } of touchPoints) await this.page.mouse.move(Math.round(x), Math.round(y));
      if (action !== "move") await this.page.mouse[action]();
    }
  }

  /** A place may have two more numbers: the pixels by which the hand misses it. */
  async inWindow([across, down, right = 0, lower = 0]) {
    const box = await this.box();
    return { x: box.x + across * box.width + right, y: box.y + down * box.height + lower };
  }

  /** Presses at the first place, moves through the others, and stays down. */
  async hold(first, ...others) {
    await this.point("down", await this.inWindow(first));
    await this.move(...others);
  }

  async move(...places) {
    for (const place of places) await this.point("move", await this.inWindow(place));
  }

  release() {
    return this.point("up");
  }

  async drag(...places) {
    await this.hold(...places);
    await this.release();
  }

  /** Presses links, buttons or choices. */
  async choose(...texts) {
    for (const text of texts) {
      await this.point("down", await this.page.evaluate(findControl, text));
      await this.release();
      await this.ready();
    }
  }

  async set(sliders) {
    for (const [name, value] of Object.entries(sliders)) {
      const slide = (input, to) =>
        Object.assign(input, { value: to }).dispatchEvent(new globalThis.Event("input", { bubbles: true }));
      await this.page.$eval(`form:not([hidden]) input[name=${name}]`, slide, value);
    }
  }

  async shows(shade, place) {
    return SHADES[shade](await this.page.evaluate(readPixel, place));
  }

  /** Takes a place for each shade, such as `{ lit: [0.5, 0.5] }`. */
  async expect(places) {
    for (const [shade, place] of Object.entries(places)) {
      const color = await this.page.evaluate(readPixel, place);
      assert.ok(SHADES[shade](color), `(${place}) should be ${shade}, but is rgb(${color})`);
    }
  }

  async waitUntil(condition, message) {
    for (let tries = 0; !(await condition()); tries++) {
      assert.ok(tries < 200, message);
      await this.ready();
    }
  }
}

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const DEVICES = { "a mouse": DESKTOP, "a phone's touch": PHONE, "a mouse in Firefox": { ...DESKTOP, isFirefox: true } };

export const address = await serve(pathOf("../../../build/npm/web"));

export function onStage(screen, device, use) {
  return visit(`${address}#${screen}`, device, async (page) => {
    const stage = new Stage(page, device);
    await stage.ready();
    await use(stage);
  });
}

/** Tests a screen on each device. */
export function play(screen, sentence, use) {
  for (const [name, device] of Object.entries(DEVICES))
    test(`${sentence}, with ${name}`, () => onStage(screen, device, use));
}
