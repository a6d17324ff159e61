import type { Bounds, Point } from "sightline";

export type Pen = CanvasRenderingContext2D;

/** One scene of the playground. Points are in the world's units. */
export interface Demo {
  /** Moves on by so many seconds, and draws. */
  frame(pen: Pen, seconds: number): void;
  press(point: Point): void;
  /** The pointer moved, pressed or not. */
  move(point: Point): void;
  release?(): void;
}

/** The world stands upright on a screen that does, when the page is opened. */
export const isUpright = matchMedia("(max-width: 800px) and (orientation: portrait)").matches;
export const [width, height] = isUpright ? [600, 960] : [960, 600];
export const bounds: Bounds = [0, 0, width, height];

/** The point that is so far across the world and down it, from 0 to 1. */
export function place(across: number, down: number): Point {
  return { x: across * width, y: down * height };
}
