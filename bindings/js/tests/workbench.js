// The editor, in the units of its map.

import { play } from "./stage.js";

/** From the manor's units, and pixels to miss by, to a place. The map is turned on a phone. */
export const placesOn =
  ({ hasTouch }) =>
  (x, y, ...miss) => [...(hasTouch ? [1 - y / 600, x / 960] : [x / 960, y / 600]), ...miss];

export const stored = (stage, key = "sightline.map") =>
  stage.page.evaluate((own) => globalThis.localStorage.getItem(own), key);
export const wallsOf = async (stage) => JSON.parse(await stored(stage)).walls;

/** Leaves the map empty, the viewer at (330, 310) with a full cone, and the pen in hand. */
export async function clear(stage) {
  await stage.set({ cone: 360, range: 1200, eye: 2 });
  await stage.choose("Clear map", "Draw");
}

export function onEmptyMap(sentence, use) {
  play("editor", sentence, async (stage) => {
    await clear(stage);
    await use(stage, placesOn(stage));
  });
}

/** Runs in the page. How many dots of the canvas, outside a box of places, are not dark. */
function countBrightOutside([[left, top], [right, bottom]]) {
  const canvas = globalThis.document.querySelector("canvas");
  const { width, height } = canvas;
  const pen = new globalThis.OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  pen.clearRect(left * width, top * height, (right - left) * width, (bottom - top) * height);
  return pen.getImageData(0, 0, width, height).data.filter((value, i) => i % 4 < 3 && value > 62).length;
}

export async function brightOutside(stage, corner, opposite) {
  await stage.ready();
  return stage.page.evaluate(countBrightOutside, [corner, opposite]);
}
