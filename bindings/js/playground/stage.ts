import type { Bounds, Point } from "sightline";
import type { Pen } from "./demo.js";
import { penOf } from "./draw.js";
import { clamp } from "./geometry.js";

/** The canvas, as large as the page has room for and at the screen's own density. */
export class Stage {
  readonly pen: Pen;
  isTurned = false;
  /** The world's units in one CSS pixel. */
  pixel = 1;
  #bounds: Bounds = [0, 0, 1, 1];

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly room: HTMLElement,
  ) {
    this.pen = penOf(canvas);
  }

  get aspect(): number {
    return clamp(this.room.clientWidth / Math.max(this.room.clientHeight, 1), 0.55, 2);
  }

  /** Sizes the canvas for a world, and sets the pen to its units. A world is turned if that makes it much larger. */
  fit(bounds: Bounds): void {
    const [left, top, right, bottom] = (this.#bounds = bounds);
    const zoom = (wide: number, high: number): number =>
      Math.min(Math.max(this.room.clientWidth, 1) / wide, Math.max(this.room.clientHeight, 1) / high);
    const [width, height] = [right - left, bottom - top];
    this.isTurned = zoom(height, width) > 1.15 * zoom(width, height) && width > height;
    const [wide, high] = this.isTurned ? [height, width] : [width, height];
    this.pixel = 1 / zoom(wide, high);

    const { canvas } = this;
    const [columns, rows] = [wide, high].map((length) => Math.max(Math.round(length / this.pixel), 1));
    Object.assign(canvas.style, { width: `${String(columns)}px`, height: `${String(rows)}px` });
    const [dotsAcross, dotsDown] = [columns, rows].map((count) => Math.round(count * devicePixelRatio));
    if (canvas.width !== dotsAcross || canvas.height !== dotsDown)
      [canvas.width, canvas.height] = [dotsAcross, dotsDown];
    const [x, y] = [dotsAcross / wide, dotsDown / high];
    if (this.isTurned) this.pen.setTransform(0, y, -x, 0, x * bottom, -y * left);
    else this.pen.setTransform(x, 0, 0, y, -x * left, -y * top);
  }

  /** The nearest point of the world. */
  pointOf({ clientX, clientY }: PointerEvent): Point {
    const box = this.canvas.getBoundingClientRect();
    const across = clamp((clientX - box.left) / box.width, 0, 1);
    const down = clamp((clientY - box.top) / box.height, 0, 1);
    const [x, y] = this.isTurned ? [down, 1 - across] : [across, down];
    const [left, top, right, bottom] = this.#bounds;
    return { x: Math.min(left + x * (right - left), right), y: Math.min(top + y * (bottom - top), bottom) };
  }
}
