import type { Bounds, Segment } from "sightline";
import type { Pen } from "../demo.js";
import { lines, stroke } from "../draw.js";
import { angleOf, distance, step } from "../geometry.js";
import { CEILING, KINDS, SQUARE, type Wall } from "./walls.js";

export function drawGrid(pen: Pen, [left, top, right, bottom]: Bounds, pixel: number): void {
  if (SQUARE < 4 * pixel) return;
  const grid: Segment[] = [];
  for (let x = SQUARE * Math.ceil(left / SQUARE); x < right; x += SQUARE)
    grid.push({ a: { x, y: top }, b: { x, y: bottom } });
  for (let y = SQUARE * Math.ceil(top / SQUARE); y < bottom; y += SQUARE)
    grid.push({ a: { x: left, y }, b: { x: right, y } });
  stroke(pen, lines(grid), "#8890c018", pixel);
}

/** On the side from which a one-way wall can be seen through. */
function ticksOf({ a, b }: Wall, size: number): Segment[] {
  const angle = angleOf(a, b);
  return Array.from({ length: Math.min(Math.ceil(distance(a, b) / (2 * size)), 200) }, (_, i) => {
    const foot = step(a, angle, Math.min((2 * i + 1) * size, distance(a, b)));
    return { a: foot, b: step(foot, angle - Math.PI / 2, size) };
  });
}

/** A wall that does not reach from the floor to the ceiling is thin, and an open door dotted. */
export function drawWalls(pen: Pen, walls: readonly Wall[], pixel: number): void {
  const unit = Math.max(1, 0.6 * pixel);
  const isFull = ({ bottom, top }: Wall): boolean => bottom === 0 && top === CEILING;
  for (const [kind, { color }] of Object.entries(KINDS)) {
    const own = walls.filter((wall) => wall.kind === kind);
    const extra = kind === "door" ? 2 : 0;
    stroke(pen, lines(own.filter((wall) => !wall.isOpen && isFull(wall))), color, (4 + extra) * unit);
    stroke(pen, lines(own.filter((wall) => !wall.isOpen && !isFull(wall))), color, (2 + extra) * unit);
    pen.setLineDash([unit, 9 * unit]);
    stroke(pen, lines(own.filter((wall) => wall.isOpen)), color, 5 * unit);
    pen.setLineDash([]);
    const oneWay = own.filter((wall) => kind === "oneWay" || wall.oneWay);
    stroke(pen, lines(oneWay.flatMap((wall) => ticksOf(wall, 8 * unit))), color, 1.5 * unit);
  }
}
