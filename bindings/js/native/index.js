// Runs the native program, and loads the levels that it describes.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Scene } from "sightline";

/** @import { Bounds, Grid, Part } from "sightline" */
/** @typedef {{ bounds: Bounds, outlines: Part[], grid: Grid, tiles: number[] }} Level */

const built = fileURLToPath(new URL("../../../build/npm-native/sightline_native", import.meta.url));

/**
 * @param {string[]} words
 * @returns {unknown}
 */
export function runNative(...words) {
  return JSON.parse(execFileSync(built, words, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" }));
}

/** @param {Level} level */
export function sceneOf({ bounds, outlines, grid, tiles }) {
  const scene = new Scene(bounds);
  for (const outline of outlines) scene.addCompound([outline]);
  if (tiles.length > 0) scene.addTiles(grid, tiles);
  scene.optimize();
  return scene;
}
