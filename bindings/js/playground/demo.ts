import type { Bounds, Point } from "sightline";

export type Pen = CanvasRenderingContext2D;

/** What a pressed pointer does until it lets go. */
export interface Drag {
  move(point: Point): void;
  end?(): void;
  /** In place of `end`, after Escape, a pinch or a change of screen. */
  cancel?(): void;
}

/** Lengths in the world's units that follow the screen. */
export interface Scale {
  /** Of one CSS pixel. */
  pixel: number;
  /** How near the pointer must be to what it picks. A finger gets more. */
  reach: number;
}

export interface Tick {
  seconds: number;
  /** Whether things may move of their own accord. */
  animates: boolean;
  pixel: number;
  /** The picture is turned by a quarter, to fit an upright screen. */
  isTurned: boolean;
}

/** One screen of the playground. Points are in the world's units. */
export interface Demo {
  readonly bounds: Bounds;
  /** Moves on, and draws. */
  frame(pen: Pen, tick: Tick): void;
  /** Takes hold of what is at a point, if anything is. */
  grab(point: Point, scale: Scale): Drag | undefined;
  /** Brings something to a point where there was nothing to grab. A finger must tap, since a swipe scrolls the page. */
  summon(point: Point): Drag;
  hover?(point: Point): void;
}

/** A world of a fixed area, in the shape of the room that the page has for it. */
export class World {
  readonly width: number;
  readonly height: number;
  readonly bounds: Bounds;

  constructor(aspect: number) {
    this.width = Math.round(760 * Math.sqrt(aspect));
    this.height = Math.round(760 / Math.sqrt(aspect));
    this.bounds = [0, 0, this.width, this.height];
  }

  /** The point that is so far across the world and down it, from 0 to 1. */
  place(across: number, down: number): Point {
    return { x: across * this.width, y: down * this.height };
  }

  get corners(): Point[] {
    return [this.place(0, 0), this.place(1, 0), this.place(1, 1), this.place(0, 1)];
  }
}
