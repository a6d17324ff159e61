import { type Point, Triangles } from "sightline";
import type { Pen } from "./demo.js";
import { fill, outline } from "./draw.js";
import { turn } from "./geometry.js";

type Corner = Point & { coverage: number };

const grey = (coverage: number): string =>
  `rgb(${String(255 * coverage)} ${String(255 * coverage)} ${String(255 * coverage)})`;

/** Coverage is linear over a triangle, so it is a gradient from the darkest corner, straight uphill to the brightest. */
function slopeOf(pen: Pen, [low, middle, high]: Corner[]): CanvasGradient {
  const [toMiddle, toHigh] = [middle.coverage - low.coverage, high.coverage - low.coverage];
  const x = toMiddle * (high.y - low.y) - toHigh * (middle.y - low.y);
  const y = toHigh * (middle.x - low.x) - toMiddle * (high.x - low.x);
  const run = (toHigh * turn(low, middle, high)) / (x * x + y * y);
  const gradient = pen.createLinearGradient(low.x, low.y, low.x + run * x, low.y + run * y);
  gradient.addColorStop(0, grey(low.coverage));
  gradient.addColorStop(1, grey(high.coverage));
  return gradient;
}

/** Adds a mesh's coverage to the picture, in greys. Added up, the smoothed edges of neighbours leave no seam. */
export function addCoverage(pen: Pen, { vertices, indices, indexCount }: Triangles): void {
  const whole = new Path2D();
  pen.globalCompositeOperation = "lighter";
  for (let i = 0; i < indexCount; i += 3) {
    const corners = [0, 1, 2].map((k) => {
      const first = indices[i + k] * Triangles.stride;
      return { x: vertices[first], y: vertices[first + 1], coverage: vertices[first + 4] };
    });
    const path = outline(corners);
    const [low, middle, high] = corners.sort((a, b) => a.coverage - b.coverage);
    if (low.coverage > 0.998) whole.addPath(path);
    else if (high.coverage - low.coverage < 0.002) fill(pen, path, grey(low.coverage));
    else if (turn(low, middle, high) !== 0) fill(pen, path, slopeOf(pen, corners));
  }
  fill(pen, whole, "#fff");
}
