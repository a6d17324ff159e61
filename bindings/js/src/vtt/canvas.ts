// Where a Foundry VTT scene's picture lies on its canvas. examples/levels/foundry_canvas.hpp does the same in C++.

import type { Bounds } from "../index.js";
import type { Field } from "./field.js";

type Pair = [number, number];

export interface FoundryGrid {
  /** In pixels, as it is stored and as it is from side to side. */
  size: number;
  across: number;
  distance: number;
  pixelsPerUnit: number;
  /** Before version 10, a hex's size was from corner to corner, and it was padded as a square is. */
  padding: "square" | "rows" | "columns";
}

export function gridOf(scene: Field): FoundryGrid {
  const grid = scene.get("grid");
  const isNew = grid.isObject;
  const size = (isNew ? grid.get("size") : grid).positive(100);
  const distance = (isNew ? grid.get("distance") : scene.get("gridDistance")).positive(1);
  const type = (isNew ? grid.get("type") : scene.get("gridType")).code(1, 0, 2, 3, 4, 5);
  const isLegacy = type >= 2 && (!isNew || scene.get("flags").get("core").get("legacyHex").boolean(false));
  const across = isLegacy ? size * (Math.sqrt(3) / 2) : size;
  const padding = type < 2 || isLegacy ? "square" : type < 4 ? "rows" : "columns";
  return { size, across, distance, pixelsPerUnit: across / distance, padding };
}

/** Foundry multiplies by the inverse, which may round otherwise than a division. */
const stepsIn = (length: number, step: number): number => Math.ceil(length * (1 / step));

/** The margin and the canvas for rows of hexes. Those interlock, so a row adds three quarters of a hex's height. */
function hexPadding([width, height]: Pair, share: number, across: number): [Pair, Pair] {
  const tall = (2 * across) / Math.sqrt(3);
  const row = 0.75 * tall;
  const [hexes, rows] = [stepsIn(share * width, across), stepsIn(share * height, row)];
  // After an odd number of rows, half a hex more brings the picture's corner to the same place in its hex.
  const stagger = (rows % 2) * across;
  const wholeSteps = (length: number, step: number): number => Math.round(length * (1 / step)) * step;
  return [
    [hexes * across + stagger / 2, rows * row],
    [
      wholeSteps(width + 2 * Math.round(hexes / (1 / across)) + stagger, across),
      wholeSteps(height + 2 * Math.round(rows / (1 / row)), row) + tall / 4,
    ],
  ];
}

function paddingOf(size: Pair, share: number, grid: FoundryGrid): Pair[] {
  if (grid.padding === "square" || share === 0) {
    const [x, y] = size.map((length) => stepsIn(share * length, grid.size) * grid.size);
    return [
      [x, y],
      [size[0] + 2 * x, size[1] + 2 * y],
    ];
  }
  const turned = ([x, y]: Pair): Pair => (grid.padding === "columns" ? [y, x] : [x, y]);
  return hexPadding(turned(size), share, grid.size).map(turned);
}

export function canvasOf(scene: Field, grid: FoundryGrid): { sheet?: Bounds; picture?: Bounds } {
  if (scene.get("width").isAbsent || scene.get("height").isAbsent) return {};
  const size: Pair = [scene.get("width").positive(), scene.get("height").positive()];
  const share = scene.get("padding").number(0.25);
  if (share < 0 || share > 1) scene.get("padding").expect("a number from 0 to 1");
  const [margin, canvas] = paddingOf(size, share, grid);
  // Versions 10 to 13 keep the picture's shift with the background.
  const [x, y] = ["X", "Y"].map(
    (axis, i) =>
      margin[i] -
      scene
        .get(`shift${axis}`)
        .or(scene.get("background").get(`offset${axis}`))
        .number(0),
  );
  return { sheet: [0, 0, ...canvas], picture: [x, y, x + size[0], y + size[1]] };
}
