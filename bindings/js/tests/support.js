import assert from "node:assert/strict";
import { init, Scene } from "sightline";

await init();

export const at = (x, y) => ({ x, y });
export const box = (left, top, right, bottom) => [at(left, top), at(right, top), at(right, bottom), at(left, bottom)];

export const emptyScene = () => new Scene([0, 0, 100, 100]);

/** A wall across the whole of `emptyScene`, drawn towards rising y. */
export const addScreen = (scene, x, options) => scene.addSegment(at(x, -1), at(x, 101), options);

export const seenArea = (scene, origin, options) => scene.visible({ origin, ...options }).area;

export function assertClose(value, expected, share = 1e-9) {
  assert.ok(Math.abs(value - expected) <= share * Math.abs(expected), `${value} is not close to ${expected}`);
}

export function assertRefused(call, code) {
  assert.throws(call, { name: "SightlineError", code, message: RegExp(`^${code}: .`) });
}

/** xorshift32, so that a failure can be repeated. */
export function randomNumbers(seed) {
  let state = seed;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((high - low) * (state >>> 0)) / 2 ** 32;
  };
}
