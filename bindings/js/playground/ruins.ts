// The level of the torch scene.

import type { Point } from "sightline";
import { height, type Pen, place, width } from "./demo.js";
import { fillWorld, newLayer } from "./draw.js";
import { regularPolygon, step } from "./geometry.js";

function slab(center: Point, length: number, angle: number): Point[] {
  const corner = (along: number, across: number): Point =>
    step(step(center, angle, (along * length) / 2), angle + Math.PI / 2, 9 * across);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

const colonnade = (down: number): Point[][] =>
  [0.2, 0.35, 0.5, 0.65, 0.8].map((across) => regularPolygon(place(across, down), 17, 20));

export const ruins: Point[][] = [
  ...colonnade(0.27),
  ...colonnade(0.73),
  regularPolygon(place(0.68, 0.5), 38, 4, Math.PI / 4),
  regularPolygon(place(0.25, 0.52), 22, 6, 0.3),
  regularPolygon(place(0.93, 0.14), 26, 5),
  regularPolygon(place(0.07, 0.88), 24, 3, 0.5),
  slab(place(0.08, 0.42), 110, 1.4),
  slab(place(0.3, 0.08), 100, 0.15),
  slab(place(0.62, 0.09), 80, -0.3),
  slab(place(0.92, 0.6), 120, 1.75),
  slab(place(0.44, 0.91), 120, -0.1),
  slab(place(0.76, 0.92), 60, 0.5),
];

/** Flagstones, as they look in full light. */
export function paintFloor(): Pen {
  const [long, short] = [48, 30];
  const pen = newLayer();
  fillWorld(pen, "#9c9690");
  for (let row = 0; row * short < height; row++) {
    for (let x = (-(row % 2) * long) / 2; x < width; x += long) {
      pen.fillStyle = `hsl(30 8% ${String(84 + 10 * Math.random())}%)`;
      pen.fillRect(x, row * short, long - 1, short - 1);
    }
  }
  return pen;
}
